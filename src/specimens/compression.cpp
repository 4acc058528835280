#include "specimens/specimen_dimensions.hpp"
#include "specimens/structure.hpp"

namespace sherd {
namespace {

/// Between smooth platens a block stays uniform, so one element is exact.
class PressedBlock : public Structure {
 public:
  PressedBlock(const Material& material, double area, double height)
      : Structure(material, StressState::uniaxial, 1), volume_(area * height), height_(height) {
    freedoms = {{-1, -1}};
  }

  void begin_step(std::span<const double> last, std::span<const double>, double) override {
    last_height_ = height_ + last[0];
  }
  void strain(std::span<const double> displacements) override {
    points.strain[0][0] = std::log((height_ + displacements[0]) / last_height_);
  }
  double add_forces(std::span<const double> displacements, double, std::span<double> forces) override {
    forces[0] += volume_ * points.kirchhoff[0][0] / (height_ + displacements[0]);
    return 0;
  }
  void add_stiffness(BandMatrix&) const override {}

 private:
  double volume_, height_, last_height_ = 0;
};

void check_compression(const VirtualTest& test) {
  check_signs(test);
  check_ratio(test, "travel", 0, 0.8, "height");
  // A taller one buckles.
  if (test["diameter"] > 0) return check_ratio(test, "height", 0, 3, "diameter");
  check_ratio(test, "height", 0, 3, "width");
  check_ratio(test, "height", 0, 3, "thickness");
}

TestResult run_compression(const VirtualTest& test, const Material& material, const Resolution& resolution) {
  PressedBlock block(material, section_area(test), test["height"]);
  const double first = first_strain_step(material) * test["height"] / 2;
  return load(block, test,
              load_steps(test["travel"], first, 150, resolution, knee_strain(material) * test["height"]));
}

}  // namespace

const SpecimenKind& compression_specimen() {
  static const SpecimenKind kind{"compression",
                                 {{"height", 10, "Distance between the platens"},
                                  {"width", 10, "Width of a block"},
                                  {"thickness", 4, "Thickness of a block"},
                                  {"diameter", 0, "Diameter of a cylinder; 0 for a block"},
                                  travel_dimension(4.4),
                                  speed_dimension()},
                                 check_compression,
                                 run_compression,
                                 0.45};
  return kind;
}

}  // namespace sherd
