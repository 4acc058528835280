#pragma once

#include <optional>
#include <string>
#include <vector>

#include "numerics/curve.hpp"
#include "plasticity/material.hpp"

namespace sherd {

/// A solver's consistent units.
struct UnitSystem {
  [[nodiscard]] double stress(double mpa) const { return mpa * mm * seconds * seconds / tonnes; }
  [[nodiscard]] double density(double tonnes_per_mm3) const { return tonnes_per_mm3 * mm * mm * mm / tonnes; }

  std::string name;
  std::string length_unit, mass_unit, time_unit, stress_unit;
  /// Its units of length, mass and time in sherd's.
  double mm = 1, tonnes = 1, seconds = 1;
};

/// The first is sherd's own.
const std::vector<UnitSystem>& unit_systems();

/// What every solver's card is made from. Values are in sherd's units.
struct MaterialCard {
  /// The plastic strain up to which curves are tabulated.
  [[nodiscard]] double reach() const { return material.is_von_mises() ? 2 : 1; }
  /// In the card's units, within about 0.1 % between its points.
  [[nodiscard]] Curve yield_curve(const YieldLaw& law) const;
  [[nodiscard]] Curve plastic_poisson_curve() const;

  Material material;
  /// No test shows it, so a card is given none that the user did not state.
  std::optional<double> density;
  UnitSystem units;
  int id = 1;
  /// Paragraphs of comment.
  std::vector<std::string> header;
};

}  // namespace sherd
