#include "models/ceramic/component/loaded_part.hpp"

#include <Eigen/Eigenvalues>
#include <cmath>

#include "ceramic/spectrum_builder.hpp"

namespace sherd {
namespace {

/// A surface crack feels only the stresses in the surface.
Matrix3 felt_stress(const FieldPoint& point, double load) {
  Matrix3 tensor = point.stress.at(load);
  const Vector3& n = point.normal;
  if (n == Vector3{}) return tensor;
  const Vector3 traction{dot(tensor[0], n), dot(tensor[1], n), dot(tensor[2], n)};
  const double normal = dot(traction, n);
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < 3; ++j) tensor[i][j] += (normal * n[j] - traction[j]) * n[i] - traction[i] * n[j];
  return tensor;
}

/// On a surface, the principal stress across it goes last.
bool across_is_second(const Vector3& principal, FlawKind flaws) {
  return flaws == FlawKind::surface && std::abs(principal[1]) < std::abs(principal[2]);
}

/// Gathers cracks by the inert strength that they need in service, and had in the proof test.
class ExposureBuilder {
 public:
  explicit ExposureBuilder(const Service& service) : service_(service) {}

  void add(double size, double high, double low, double proof) {
    const double needed = service_.growth ? service_.growth->inert_stress(high, low) : high;
    if (needed <= proof) return;
    loaded_.add(size, needed);
    proved_.add(size, proof);
  }

  /// Each crack keeps its plane, though the principal axes turn with the load when some stresses are fixed.
  void add(const FieldPoint& point, FlawKind flaws, double load) {
    const auto as_matrix = [&](double factor) {
      return Eigen::Matrix3d(felt_stress(point, factor)[0].data());
    };
    const std::array<Eigen::Matrix3d, 3> states{as_matrix(load), as_matrix(load * service_.cycle_ratio),
                                                as_matrix(service_.proof_load)};
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
    solver.computeDirect(states[0]);
    // A load that relieves the fixed stresses is worst at the low end of its cycle, and may shut cracks that
    // open there.
    const bool cyclic = service_.cycle_ratio < 1;
    if (cyclic &&
        principal_stresses(felt_stress(point, load * service_.cycle_ratio))[0] > solver.eigenvalues()[2])
      solver.computeDirect(states[1]);
    Eigen::Matrix3d axes = solver.eigenvectors().rowwise().reverse();
    Vector3 principal{solver.eigenvalues()[2], solver.eigenvalues()[1], solver.eigenvalues()[0]};
    if (across_is_second(principal, flaws)) {
      std::swap(principal[1], principal[2]);
      axes.col(1).swap(axes.col(2));
    }
    const Criterion& criterion = service_.criterion;
    criterion.find_planes(cyclic ? Vector3{1, 1, 1} : principal, flaws, planes_);
    const bool has_other_states = service_.proof_load > 0 || cyclic;
    const int mirrors = has_other_states && criterion.kind == Criterion::Kind::batdorf ? 4 : 1;
    for (const CrackPlane& plane : planes_) {
      for (int mirror = 0; mirror < mirrors; ++mirror) {
        const Eigen::Vector3d n =
            axes * Eigen::Vector3d(plane.normal[0], mirror % 2 == 0 ? plane.normal[1] : -plane.normal[1],
                                   mirror < 2 ? plane.normal[2] : -plane.normal[2]);
        const auto felt = [&](const Eigen::Matrix3d& state) {
          return criterion.effective_stress(n.dot(state * n), (state * n).squaredNorm());
        };
        const double at_load = felt(states[0]);
        const double at_low = felt(states[1]);
        add(point.size * plane.weight / mirrors, std::max(at_load, at_low), std::min(at_load, at_low),
            service_.proof_load > 0 ? felt(states[2]) : 0);
      }
    }
  }

  void store(FlawKind flaws, Exposure& exposure) const {
    exposure.loaded.of(flaws) = loaded_.spectrum();
    exposure.proved.of(flaws) = proved_.spectrum();
  }

 private:
  const Service& service_;
  SpectrumBuilder loaded_;
  SpectrumBuilder proved_;
  std::vector<CrackPlane> planes_;
};

}  // namespace

LoadedPart::LoadedPart(const Component& part, Service service, Moduli moduli, double load)
    : part_(part), service_(std::move(service)), moduli_(moduli), load_(load), points_(part, load) {
  std::vector<CrackPlane> planes;
  for (const FlawKind flaws : flaw_kinds) {
    const double modulus = moduli[static_cast<int>(flaws)];
    if (modulus == 0) continue;
    std::vector<double>& risks = cell_risks_[static_cast<int>(flaws)];
    risks.resize(part.cell_count());
    SpectrumBuilder builder;
    points_.visit(flaws, modulus, [&](const FieldPoint& point) {
      Vector3 principal = principal_stresses(felt_stress(point, load));
      if (across_is_second(principal, flaws)) std::swap(principal[1], principal[2]);
      service_.criterion.find_planes(principal, flaws, planes);
      for (const CrackPlane& plane : planes)
        builder.add(point.size * plane.weight, service_.criterion.effective_stress(principal, plane));
      for (const double stress : principal)
        if (stress > 0.01 * points_.peak())
          risks[point.cell] += point.size * std::pow(stress / points_.peak(), modulus);
    });
    spectra_.of(flaws) = builder.spectrum();
  }
}

Exposure LoadedPart::at(double load) const {
  Exposure exposure;
  const auto points = part_.stresses.fixed.empty()
                          ? std::nullopt
                          : std::optional<FieldPoints>(std::in_place, part_, load, service_.cycle_ratio);
  for (const FlawKind flaws : flaw_kinds) {
    const double modulus = moduli_[static_cast<int>(flaws)];
    if (modulus == 0) continue;
    ExposureBuilder builder(service_);
    if (points)
      points->visit(flaws, modulus, [&](const FieldPoint& point) { builder.add(point, flaws, load); });
    const StressSpectrum& lines = spectra_.of(flaws);
    for (std::size_t i = 0; i < lines.ratios().size() && !points; ++i) {
      const double unit = lines.ratios()[i] / load_;
      builder.add(lines.sizes()[i], unit * load, unit * load * service_.cycle_ratio,
                  unit * service_.proof_load);
    }
    builder.store(flaws, exposure);
  }
  return exposure;
}

}  // namespace sherd
