#include "models/ceramic/component/field_points.hpp"

#include <algorithm>
#include <map>

#include "fem/graded_quadrature.hpp"
#include "numerics/gauss_rule.hpp"

namespace sherd {
namespace {

using Site = PartStresses::Site;
using NodeWeights = std::array<double, most_cell_nodes>;

LocalStress interpolated(const PartStresses& part, std::size_t cell, const NodeWeights& weights) {
  LocalStress stress;
  if (part.site == Site::cells) {
    stress.add(part, cell, 1);
    return stress;
  }
  const auto nodes = part.mesh.cells[cell].nodes();
  for (std::size_t i = 0; i < nodes.size(); ++i) stress.add(part, nodes[i], weights[i]);
  return stress;
}

/// A Gauss rule over a whole cell, with its shape functions worked out once. Most cells of a large mesh need
/// no more.
class WholeCellRule {
 public:
  WholeCellRule(CellShape shape, int order) {
    const std::vector<GaussNode> rule = gauss_legendre(order);
    for (const GaussNode& a : rule)
      for (const GaussNode& b : rule)
        for (const GaussNode& c : rule)
          points_.emplace_back(shape_functions(shape, {a.x, b.x, c.x}), a.weight * b.weight * c.weight);
  }

  /// Calls `visit(volume, weights of the nodes)`; if `merged`, once for the whole cell.
  void integrate(const Mesh& mesh, std::size_t cell, bool merged, const auto& visit) const {
    const auto nodes = mesh.cells[cell].nodes();
    NodeWeights mean{};
    double total = 0;
    for (const auto& [functions, weight] : points_) {
      Matrix3 jacobian{};
      for (std::size_t i = 0; i < nodes.size(); ++i)
        for (int axis = 0; axis < 3; ++axis)
          add_scaled(jacobian[axis], mesh.nodes[nodes[i]], functions.gradient[i][axis]);
      const double volume = weight * std::abs(dot(jacobian[0], cross(jacobian[1], jacobian[2])));
      if (!merged) visit(volume, functions.value);
      total += volume;
      for (std::size_t i = 0; i < nodes.size() && merged; ++i) mean[i] += volume * functions.value[i];
    }
    for (double& weight : mean) weight /= total;
    if (merged) visit(total, mean);
  }

 private:
  std::vector<std::pair<ShapeFunctions, double>> points_;
};

}  // namespace

FieldPoints::FieldPoints(const Component& part, double load, double cycle_ratio)
    : part_(part),
      load_(load),
      low_load_(load * cycle_ratio),
      largest_(largest_stresses(part.stresses, load)) {
  if (low_load_ < load_)
    std::ranges::transform(largest_, largest_stresses(part.stresses, low_load_), largest_.begin(),
                           std::ranges::max);
  for (std::size_t cell = 0; cell < part.cell_count(); ++cell)
    if (part.counts(cell)) peak_ = std::max(peak_, range_in(cell).second);
}

std::pair<double, double> FieldPoints::range_in(std::size_t cell) const {
  if (part_.stresses.site != Site::nodes) return {largest_[cell], largest_[cell]};
  std::pair<double, double> range{INFINITY, -INFINITY};
  for (const int node : part_.stresses.mesh.cells[cell].nodes())
    range = {std::min(range.first, largest_[node]), std::max(range.second, largest_[node])};
  return range;
}

void FieldPoints::visit(FlawKind flaws, double modulus,
                        const std::function<void(const FieldPoint&)>& visit) const {
  const PartStresses& field = part_.stresses;
  if (peak_ == 0) return;
  if (field.site == Site::rows) {
    const std::vector<double>& sizes = flaws == FlawKind::volume ? field.volumes : field.areas;
    for (std::size_t row = 0; row < sizes.size(); ++row) {
      FieldPoint point{row, part_.copies * sizes[row]};
      point.stress.add(field, row, 1);
      visit(point);
    }
    return;
  }

  const Mesh& mesh = field.mesh;
  const GradedQuadrature graded(
      mesh,
      [&](int cell, const Vector3& reference) {
        const LocalStress stress =
            interpolated(field, cell, shape_functions(mesh.cells[cell].shape, reference).value);
        const double largest = principal_stresses(stress.at(load_))[0];
        return low_load_ < load_ ? std::max(largest, principal_stresses(stress.at(low_load_))[0]) : largest;
      },
      3 * modulus);
  const auto subdivide = [&](const CellRegion& region, int flat_axis, bool smooth) {
    const auto [low, high] = range_in(region.cell);
    const GradedQuadrature::Survey found =
        smooth ? GradedQuadrature::Survey{high, {high - low, high - low, high - low}} : graded.survey(region);
    graded.integrate(region, found, peak_, [&](int cell, const QuadraturePoint& point) {
      const Vector3 across = flat_axis < 0 ? Vector3{} : point.geometry.area_scale[flat_axis];
      visit({static_cast<std::size_t>(cell), part_.copies * point.size,
             interpolated(field, cell, point.geometry.functions.value),
             flat_axis < 0 ? across : scaled(across, 1 / length(across))});
    });
  };
  // Over what three Gauss points allow; negative for a cell that carries no risk.
  const auto steepness = [&](std::size_t cell) {
    const auto [low, high] = range_in(cell);
    return !part_.counts(cell) || high <= 0 ? -1 : (high - low) / graded.allowed_change(high, peak_);
  };

  if (flaws == FlawKind::surface) {
    for (const CellFace& face : part_.surface)
      if (const double steep = steepness(face.cell); steep >= 0)
        subdivide(region_of(face), face.axis, steep < 1);
    return;
  }
  std::map<std::pair<CellShape, int>, WholeCellRule> rules;
  for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell) {
    const double steep = steepness(cell);
    if (steep < 0) continue;
    if (steep >= 1) {
      subdivide({static_cast<int>(cell)}, -1, false);
      continue;
    }
    const CellShape shape = mesh.cells[cell].shape;
    const int order = steep < 0.3 ? 2 : 3;
    rules.try_emplace({shape, order}, shape, order)
        .first->second.integrate(mesh, cell, steep < 0.03, [&](double volume, const NodeWeights& weights) {
          visit({cell, part_.copies * volume, interpolated(field, cell, weights)});
        });
  }
}

}  // namespace sherd
