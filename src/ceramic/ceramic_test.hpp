#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ceramic/bend_bar.hpp"
#include "ceramic/disc.hpp"
#include "ceramic/stress_field.hpp"

namespace sherd {

/// A strength test as users name it: `3pb-16`, or `4pb:outer=20,inner=10,width=2,depth=1.5`.
struct CeramicTest {
  struct Dimension {
    std::string name;
    double value = 0;

    bool operator==(const Dimension&) const = default;
  };

  std::string name;
  std::string kind;
  /// All those of its kind, in a fixed order.
  std::vector<Dimension> dimensions;

  /// Zero if its kind has no such dimension.
  [[nodiscard]] double dimension(std::string_view wanted) const;
  [[nodiscard]] bool same_geometry(const CeramicTest& other) const {
    return kind == other.kind && dimensions == other.dimensions;
  }
  [[nodiscard]] std::string spelled_out() const;
  [[nodiscard]] BendBar bend_bar() const;
  [[nodiscard]] bool is_disc() const { return dimension("thickness") > 0; }
  [[nodiscard]] Disc disc() const;
  /// MPa under a total load of 1 N. Only a disc's depends on Poisson's ratio.
  [[nodiscard]] double nominal_stress_per_newton(double poisson_ratio) const;
  /// None for bend bars and discs, whose stresses depend on how they are found.
  [[nodiscard]] std::optional<StressField> closed_form_field() const;
};

CeramicTest parse_test(std::string_view text);

/// Tests apart by spaces, semicolons or commas; a `name=value` piece continues the test before it.
std::vector<CeramicTest> parse_tests(std::string_view text);

std::vector<std::string> standard_test_names();
/// For help: each kind with its dimensions and their defaults.
std::vector<std::string> test_spellings();

}  // namespace sherd
