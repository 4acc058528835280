#pragma once

#include <array>
#include <map>
#include <vector>

#include "ceramic/specimen_draws.hpp"

namespace sherd {

struct FractureOrigin {
  std::array<double, 3> position{};  ///< as in `StressPoint`
  double local_stress = 0;           ///< MPa
  double crack_length = 0;           ///< micrometres
};

/// Says where the specimens of a sample broke, at the points of a bar's field or their mirror images.
class FractureOrigins {
 public:
  /// Keeps references to `hazard` and `field`.
  FractureOrigins(const Hazard& hazard, const StressField& field, SampleKey key);

  /// Draws a point in proportion to its share of dH/ds at this strength.
  [[nodiscard]] std::size_t draw_point(std::uint64_t specimen, double strength);

  [[nodiscard]] FractureOrigin describe(std::uint64_t specimen, double strength, std::size_t point) const;

 private:
  /// A line's share of dH/ds for its size, up to a common factor. It never rises with `steepness`.
  [[nodiscard]] double line_rate(std::size_t line, double steepness) const;
  [[nodiscard]] std::size_t draw_line(std::uint64_t specimen, double steepness);

  const Hazard& hazard_;
  const StressField& field_;
  RandomStream stream_;
  std::vector<std::size_t> by_falling_stress_;
  std::vector<double> size_so_far_;
  std::vector<double> size_before_line_;
  /// The running sums of the lines' shares, at each rounded steepness met so far.
  std::map<double, std::vector<double>> shares_so_far_;
};

}  // namespace sherd
