#include "fem/bend_bar_model.hpp"

#include <algorithm>

#include "core/errors.hpp"

namespace sherd {
namespace {

/// The stretch of x over which a roller's force is spread.
struct Pad {
  double from = 0;
  double to = 0;

  [[nodiscard]] double distance(double x) const { return std::max({from - x, x - to, 0.0}); }
};

struct Rollers {
  Pad load;
  Pad support;
  double bar_end = 0;
};

void check_bar(const BendBar& bar, const BendBarSettings& settings) {
  const auto check = [](const char* name, double value, double least, double most) {
    // A ratio at its limit, such as 0.3 / 3, may round past it.
    if (!(value >= least * (1 - 1e-9) && value <= most * (1 + 1e-9)))
      refuse("the finite-element bar needs {} from {:g} to {:g}, not {:g}", name, least, most, value);
  };
  check("a depth in mm", bar.depth, 1e-6, 1e6);
  // Rounding error grows with the cube of the slenderness.
  check("an outer span over depth", bar.outer_span / bar.depth, 1, 500);
  check("a width over depth", bar.width / bar.depth, 0.1, 200);
  // With rollers any closer, the stress under them outweighs that of bending.
  check("an inner span in mm", bar.inner_span, 0, bar.outer_span - bar.depth);
  check("an overhang in mm", settings.overhang, 0, 500 * bar.depth);
  check("a load width in mm", settings.load_width, 0, 1e6);
  check("a refinement", settings.refinement, 0.5, 4);
}

Rollers place_rollers(const BendBar& bar, const BendBarSettings& settings) {
  const double width = std::clamp(settings.load_width, bar.depth / 12, bar.depth / 3);
  const auto pad_at = [&](double x) { return Pad{x - width / 2, x + width / 2}; };
  Rollers rollers{pad_at(bar.inner_span / 2), pad_at(bar.outer_span / 2),
                  bar.outer_span / 2 + std::max(settings.overhang, bar.depth / 2)};
  // Pads that overlap or nearly touch become one, whose load has the same second moment about midspan.
  if (bar.inner_span < 1.5 * width)
    rollers.load = {0, std::hypot(std::sqrt(3.0) * bar.inner_span, width) / 2};
  return rollers;
}

/// Stress departs from beam theory within about a depth of each roller and free edge. Cells are
/// small there and grow in proportion to their distance, so their number is logarithmic in the proportions.
BoxGrid grade_bar(const BendBar& bar, const Rollers& rollers, double refinement) {
  const double depth = bar.depth;
  // Much longer cells would lock in shear where the moment varies.
  const double longest_in_arm = std::max(depth, (bar.outer_span - bar.inner_span) / 20);
  const auto along = [&](double x) {
    const double spacing =
        std::min(depth / 10 + 0.3 * rollers.load.distance(x), depth / 6 + rollers.support.distance(x));
    const bool in_arm = x > rollers.load.to && x < rollers.support.from;
    return (in_arm ? std::min(spacing, longest_in_arm) : spacing) / refinement;
  };
  const auto down = [&](double y) { return (depth / 9 + 0.25 * std::min(y, depth - y)) / refinement; };
  const auto across = [&](double z) {
    return std::min(depth / 7 + 0.8 * (bar.width / 2 - z), bar.width / 4) / refinement;
  };

  std::vector<double> breaks{rollers.load.from, rollers.load.to, rollers.support.from, rollers.support.to,
                             rollers.bar_end};
  if (breaks.front() > 0) breaks.insert(breaks.begin(), 0);
  return {{graded_lines(breaks, along), graded_lines({0, depth}, down),
           graded_lines({0, bar.width / 2}, across)}};
}

/// The symmetry planes, and one node against sliding in y. The loads balance, so it carries no force.
std::vector<Support> hold_quarter(const Mesh& mesh) {
  std::vector<Support> supports{{0, {0, 1, 0}}};
  for (int node = 0; node < std::ssize(mesh.nodes); ++node)
    for (const Vector3& normal : {Vector3{1, 0, 0}, Vector3{0, 0, 1}})
      if (dot(mesh.nodes[node], normal) == 0) supports.push_back({node, normal});
  return supports;
}

SurfaceLoad press(const BendBarModel& model, const BendBar& bar, const Pad& pad, int end) {
  const double pressure = 0.25 / ((pad.to - pad.from) * bar.width / 2);
  SurfaceLoad load = pressure_load({}, pressure);
  for (const CellFace& face : model.real_surface)
    if (face.axis == 1 && face.end == end && pad.distance(face_centre(model.problem.mesh, face)[0]) == 0)
      load.faces.push_back(face);
  return load;
}

}  // namespace

BendBarModel model_bend_bar(const BendBar& bar, const BendBarSettings& settings) {
  check_bar(bar, settings);
  const Rollers rollers = place_rollers(bar, settings);
  BendBarModel model{grade_bar(bar, rollers, settings.refinement)};
  ElasticProblem& problem = model.problem;
  problem.mesh = model.grid.mesh(CellShape::hexahedron20);
  // Under given forces, stress does not depend on Young's modulus.
  problem.material = {.youngs_modulus = 1, .poisson_ratio = settings.poisson_ratio};
  problem.supports = hold_quarter(problem.mesh);

  model.real_surface = outer_faces(problem.mesh);
  std::erase_if(model.real_surface, [](const CellFace& face) { return face.axis != 1 && face.end == 0; });
  problem.loadings = {{{press(model, bar, rollers.load, 1), press(model, bar, rollers.support, 0)}}};
  return model;
}

}  // namespace sherd
