#include "specimens/layered_shell.hpp"
#include "specimens/specimen_dimensions.hpp"

namespace sherd {
namespace {

void check_bending(const VirtualTest& test) {
  check_signs(test);
  check_ratio(test, "span", 16, 200, "thickness");
  // A wider one bends as a plate, and a narrower one tips over.
  check_ratio(test, "width", 0.5, 2.5, "thickness");
  check_ratio(test, "travel", 0, 0.25, "span");
}

TestResult run_bending(const VirtualTest& test, const Material& material, const Resolution& resolution) {
  const double span = test["span"], thickness = test["thickness"];
  const int count = cell_count(16, resolution);
  std::vector<double> places;
  for (int k = 0; k <= count; ++k) {
    const double share = 1.0 * k / count;
    places.push_back(span / 2 * share * (0.25 + 0.75 * share * share));
  }
  LayeredShell beam(material, places, thickness, test["width"], 2 * cell_count(5, resolution) + 1);
  beam.rest_on_edge(0.2 * material.modulus * test["width"]);
  // The nose and the elastic parts beside the hinge keep a wide section from curling. Both constants are
  // fitted to solid models of three materials, from 0.5 to 2.5 times as wide as they are deep.
  const double slimness = thickness / test["width"];
  beam.hinder_sideways_flow(1 / (1 + 4 * slimness * slimness), 0.3 * test["width"]);
  const double first = 2 * first_strain_step(material) * span * span / (6 * thickness);
  return load(beam, test, load_steps(test["travel"], first, 90, resolution));
}

}  // namespace

const SpecimenKind& bending_specimen() {
  static const SpecimenKind kind{"bending",
                                 {{"span", 64, "Distance between the supports"},
                                  {"width", 4, "Width of the beam"},
                                  {"thickness", 3, "Depth of the beam, along the force"},
                                  travel_dimension(16),
                                  speed_dimension()},
                                 check_bending,
                                 run_bending};
  return kind;
}

}  // namespace sherd
