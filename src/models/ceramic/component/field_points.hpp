#pragma once

#include <algorithm>
#include <functional>

#include "ceramic/stress_spectrum.hpp"
#include "models/ceramic/component/stress_tensor.hpp"

namespace sherd {

/// A part's stresses, and which of it can break.
struct Component {
  PartStresses stresses;
  /// The whole part is this many mirror images or sectors.
  double copies = 1;
  /// Empty, or for each cell whether its risk is left out.
  std::vector<bool> left_out;
  /// Outer faces but for those on planes of symmetry.
  std::vector<CellFace> surface;

  [[nodiscard]] bool has_surface() const {
    return !surface.empty() || std::ranges::any_of(stresses.areas, [](double area) { return area > 0; });
  }
  [[nodiscard]] std::size_t cell_count() const {
    return stresses.site == PartStresses::Site::rows ? stresses.values.size() : stresses.mesh.cells.size();
  }
  [[nodiscard]] bool counts(std::size_t cell) const { return left_out.empty() || !left_out[cell]; }
};

struct FieldPoint {
  /// Or the row of a table.
  std::size_t cell = 0;
  /// mm^3 or mm^2, in the whole part.
  double size = 0;
  LocalStress stress;
  /// On the surface of a mesh; else zero.
  Vector3 normal{};
};

/// A quadrature rule for the risk of flaws of about that Weibull modulus, at that load factor.
class FieldPoints {
 public:
  /// With a `cycle_ratio`, it follows the worse of `load` and that share of it.
  FieldPoints(const Component& part, double load, double cycle_ratio = 1);

  /// The largest principal stress.
  [[nodiscard]] double peak() const { return peak_; }
  /// For each of the part's values.
  [[nodiscard]] const std::vector<double>& largest() const { return largest_; }
  void visit(FlawKind flaws, double modulus, const std::function<void(const FieldPoint&)>& visit) const;

 private:
  /// The lowest and highest of `largest` in a cell.
  [[nodiscard]] std::pair<double, double> range_in(std::size_t cell) const;

  const Component& part_;
  double load_;
  double low_load_;
  std::vector<double> largest_;
  double peak_ = 0;
};

}  // namespace sherd
