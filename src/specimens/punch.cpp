#include "specimens/layered_shell.hpp"
#include "specimens/specimen_dimensions.hpp"

namespace sherd {
namespace {

void check_punch(const VirtualTest& test) {
  check_signs(test);
  // Under a smaller ball, the pressure through the thickness matters.
  check_ratio(test, "ball_radius", 10, 100, "thickness");
  check_ratio(test, "radius", 2, 6, "ball_radius");
  check_ratio(test, "travel", 0, 2, "ball_radius");
}

TestResult run_punch(const VirtualTest& test, const Material& material, const Resolution& resolution) {
  const double radius = test["radius"], ball = test["ball_radius"];
  // Cells are small under the ball, and again where the sheet bends at the clamp.
  const int inner = cell_count(12, resolution), outer = cell_count(12, resolution);
  const double touched = 0.7 * ball, first_share = touched / inner * outer / (radius - touched);
  std::vector<double> places;
  places.reserve(inner + outer + 1);
  for (int k = 0; k < inner; ++k) places.push_back(touched * k / inner);
  for (int k = 0; k <= outer; ++k) {
    const double s = 1.0 * k / outer;
    const double share = s * s * (3 - 2 * s) + first_share * s * (1 - s) * (1 - s);
    places.push_back(touched + (radius - touched) * share);
  }
  LayeredShell disc(material, places, test["thickness"], 0, 2 * cell_count(2, resolution) + 1);
  disc.clamp_under_ball(ball);
  disc.points.bridge_dips(true);
  return load(disc, test, load_steps(test["travel"], test["thickness"] / 5, 120, resolution));
}

}  // namespace

const SpecimenKind& punch_specimen() {
  static const SpecimenKind kind{"punch",
                                 {{"radius", 25, "Radius of the disc, inside the clamp"},
                                  {"thickness", 0.4, "Thickness of the disc"},
                                  {"ball_radius", 6, "Radius of the punch's smooth tip"},
                                  travel_dimension(12),
                                  speed_dimension()},
                                 check_punch,
                                 run_punch,
                                 0.28};
  return kind;
}

}  // namespace sherd
