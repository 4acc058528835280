#include "specimens/specimen_dimensions.hpp"

#include <numbers>

#include "core/errors.hpp"

namespace sherd {
SpecimenDimension travel_dimension(double travel) {
  return {"travel", travel, "Displacement at which the test ends, unless the specimen breaks first"};
}

SpecimenDimension speed_dimension() { return {"speed", 0, "Displacement a second; 0 for no rate effect"}; }

void check_signs(const VirtualTest& test) {
  for (const auto& [name, value] : test.dimensions) {
    const bool may_be_zero = name == "speed" || name == "diameter" || name == "taper";
    if (!std::isfinite(value) || value < 0 || (value == 0 && !may_be_zero))
      refuse("{} of test {} is {}; make it {}", name, test.name, value,
             may_be_zero ? "0 or more" : "above 0");
  }
}

void check_ratio(const VirtualTest& test, const std::string& dimension, double lowest, double highest,
                 const std::string& other) {
  const double value = test[dimension], low = lowest * test[other], high = highest * test[other];
  if (value >= low * (1 - 1e-12) && value <= high * (1 + 1e-12)) return;
  const bool small = value < low;
  refuse("{} of test {} is {:g} mm, but its model needs at {} {:g} times {}; make it {:g} mm or {}",
         dimension, test.name, value, small ? "least" : "most", small ? lowest : highest, other,
         small ? low : high, small ? "more" : "less");
}

double section_area(const VirtualTest& test) {
  const double diameter = test["diameter"];
  return diameter > 0 ? std::numbers::pi / 4 * diameter * diameter : test["width"] * test["thickness"];
}

}  // namespace sherd
