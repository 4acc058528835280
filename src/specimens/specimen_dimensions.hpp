#pragma once

#include <string>

#include "specimens/virtual_test.hpp"

namespace sherd {

SpecimenDimension travel_dimension(double travel);
SpecimenDimension speed_dimension();

/// Refuses a dimension that is not above 0; `speed`, `diameter` and `taper` may be 0.
void check_signs(const VirtualTest& test);
/// Refuses unless `dimension` is from `lowest` to `highest` times `other`.
void check_ratio(const VirtualTest& test, const std::string& dimension, double lowest, double highest,
                 const std::string& other);
/// Of a round bar if `diameter` is above 0, and of a flat one otherwise.
double section_area(const VirtualTest& test);

}  // namespace sherd
