#pragma once

#include <string>
#include <vector>

#include "numerics/curve.hpp"

namespace sherd {

/// One with no name is left blank.
struct DynaField {
  std::string name;
  double value = 0;
  /// The name of a *PARAMETER that stands for the value.
  std::string parameter;
};

/// A line of right-justified fields of 10 columns, below a comment that names them.
std::string dyna_line(const std::vector<DynaField>& fields);
/// A line of right-justified numbers.
std::string dyna_numbers(const std::vector<double>& values, std::size_t width);
std::string dyna_curve(int id, const std::string& title, const Curve& curve);

}  // namespace sherd
