#pragma once

#include <span>
#include <string>
#include <vector>

#include "plasticity/material.hpp"

namespace sherd {

struct MaterialParameter {
  std::string name;
  std::string unit;
  std::string description;
  /// plasticity, poisson, rate or failure
  std::string group;
  /// The default range, and a usual value in it.
  double lower = 0, upper = 0, usual = 0;
  /// What a study may ask for.
  double lowest = 0, highest = 0;
};

struct MaterialKind {
  std::string name;
  double usual_poisson = 0;
  std::vector<MaterialParameter> parameters;
  Material (*make)(std::span<const double> parameters, double poisson);
};

/// samp1, voce and swift.
const std::vector<MaterialKind>& material_kinds();

}  // namespace sherd
