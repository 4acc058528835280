#include "models/ceramic/component/component_risk.hpp"

#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "core/errors.hpp"
#include "models/ceramic/component/mesh_quality.hpp"

namespace sherd {

/// Whoever assesses a part may never have seen what `calibrate` said.
static std::vector<std::string> warnings_about(const Component& part, const FlawRisk& flaws,
                                               const Service& service) {
  std::vector<std::string> warnings;
  if (const CalibratedMaterial* material = flaws.calibrated()) warnings = material->calibration().notes;
  std::erase_if(warnings, [](const std::string& note) { return !note.starts_with("Warning"); });
  if (service.criterion.kind == Criterion::Kind::largest)
    warnings.emplace_back(
        "Warning: the largest principal stress alone understates the risk of biaxial stress.");
  if (service.proof_load > 0) {
    const LoadedPart proved(part, {service.criterion}, flaws.moduli(), service.proof_load);
    const double broken = probability_of(flaws.hazard(proved.at(service.proof_load)).interval.estimate);
    if (broken > 0.5)
      warnings.push_back(fmt::format(
          "Warning: the proof test breaks {:.3g} % of the parts, and the result holds only for the rest.",
          100 * broken));
  }
  return warnings;
}

ComponentRisk::ComponentRisk(const Component& part, const FlawRisk& flaws, const Service& service,
                             double load)
    : part(part),
      flaws(flaws),
      service(service),
      load(load),
      loaded(part, service, flaws.moduli(), load),
      hazard(flaws.hazard(loaded.at(load))),
      shares(part.cell_count()) {
  std::array<double, 2> by_kind = flaws.hazard_by_kind(loaded.spectra(), hazard.hypothesis);
  for (const FlawKind kind : flaw_kinds) {
    double& own = by_kind[std::to_underlying(kind)];
    own = loaded.spectra().of(kind).empty() ? 0 : std::clamp(own, 1e-300, 1e300);
  }
  surface_share = by_kind[1] > 0 ? by_kind[1] / (by_kind[0] + by_kind[1]) : 0;
  modulus = flaws.moduli()[by_kind[1] > by_kind[0] ? 1 : 0];
  for (const FlawKind kind : flaw_kinds) {
    const std::vector<double>& risks = loaded.cell_risks(kind);
    const double total = std::accumulate(risks.begin(), risks.end(), 0.0);
    for (std::size_t cell = 0; cell < risks.size() && total > 0; ++cell)
      shares[cell] += by_kind[std::to_underlying(kind)] / (by_kind[0] + by_kind[1]) * risks[cell] / total;
  }
}

double ComponentRisk::checked_mesh_error(double tolerance) const {
  const PartStresses& field = part.stresses;
  if (field.site == PartStresses::Site::rows) return NAN;
  const MeshQuality quality = mesh_quality(field, load, shares, modulus, surface_share);
  if (quality.error <= tolerance) return quality.error;
  const Vector3 at = cell_centre(field.mesh, quality.worst_cell);
  const std::string place =
      fmt::format("element {} at {:.4g},{:.4g},{:.4g}",
                  field.labels.empty() ? static_cast<std::int64_t>(quality.worst_cell) + 1
                                       : field.labels[quality.worst_cell],
                  at[0], at[1], at[2]);
  if (quality.singular)
    refuse(
        "no result: the risk sits at a singular point, {}, where the stress comes to a cusp. At a point "
        "load, sharp corner or clamped edge it has no limit: spread the load or round the corner, or, if it "
        "is only an idealisation, give --leave-out X,Y,Z,RADIUS. If the real shape is smooth there, refine "
        "the mesh",
        place);
  refuse(
      "no result: the mesh is too coarse where the risk is, most of all in {}; the estimated error in stress "
      "is {:.1f} %, and --mesh-tolerance is {:g} %. Refine it there{}; if that does not help, a sharp "
      "corner, load or support makes the stress singular",
      place, 100 * quality.error, 100 * tolerance,
      field.site == PartStresses::Site::cells ? ", or export stresses at the nodes" : "");
}

Json ComponentRisk::result(double failure_probability, double mesh_tolerance) const {
  double mesh_error = checked_mesh_error(mesh_tolerance);
  const double allowable = allowable_load(loaded, flaws, failure_probability, load);
  // With fixed stresses, the risk may lie elsewhere at the allowable load.
  if (!part.stresses.fixed.empty() && allowable > 0 && std::isfinite(allowable))
    mesh_error = std::max(mesh_error,
                          ComponentRisk(part, flaws, service, allowable).checked_mesh_error(mesh_tolerance));
  Json found{{"failure_probability", probability_of(hazard.design)}};
  if (const CalibratedMaterial* material = flaws.calibrated())
    found.update({{"median_failure_probability", probability_of(hazard.interval.estimate)},
                  {"lower_failure_probability", probability_of(hazard.interval.lower)},
                  {"upper_failure_probability", probability_of(hazard.interval.upper)},
                  {"flaws", material->calibration().hypotheses[hazard.hypothesis].label()}});
  const double peak = loaded.points().peak();
  found.update({{"load_factor", load},
                {"pf", failure_probability},
                {"allowable_load_factor", allowable},
                {"peak_stress_mpa", peak}});
  for (const FlawKind kind : flaw_kinds) {
    const double own = flaws.moduli()[std::to_underlying(kind)];
    if (own == 0) continue;
    const StressSpectrum& lines = loaded.spectra().of(kind);
    double size = 0;
    for (std::size_t i = 0; i < lines.ratios().size(); ++i)
      size += lines.sizes()[i] * std::pow(lines.ratios()[i] / peak, own);
    found[kind == FlawKind::volume ? "effective_volume_mm3" : "effective_area_mm2"] =
        size / service.criterion.of_uniaxial({{1}, {1}}, kind).effective_size(own);
    found[name_of(kind) + "_modulus"] = own;
  }
  if (!part.stresses.mesh.cells.empty() && peak > 0)
    found["likeliest_origin_mm"] =
        cell_centre(part.stresses.mesh, std::ranges::max_element(shares) - shares.begin());
  found.update({{"mesh_error", mesh_error}, {"symmetry", part.copies}, {"read", part.stresses.account}});
  if (part.stresses.site == PartStresses::Site::cells)
    found["note"] =
        "The stresses are one for each element, which understates the risk, above all that of the surface.";
  if (part.stresses.site == PartStresses::Site::rows)
    found["note"] =
        "A table's rows are summed as they are, which understates the risk, and their mesh cannot be "
        "checked.";
  found["warnings"] = warnings_about(part, flaws, service);
  return found;
}

}  // namespace sherd
