#pragma once

#include <vector>

#include "ceramic/statistics/likelihood.hpp"

namespace sherd {

/// The best modulus in each of some equal cells of kappa that together hold all the likelihood.
struct Ridge {
  explicit Ridge(const Likelihood& likelihood);

  [[nodiscard]] double kappa(double cell) const { return first_edge + cell_width * (cell + 0.5); }
  [[nodiscard]] std::size_t highest() const;

  double first_edge = 0;
  double cell_width = 0;
  std::vector<Peak> peaks;
};

/// Both are flat in ln t0 and ln m0.
enum class TailPrior : std::uint8_t {
  /// kappa is uniform on (-2, 3).
  any,
  /// kappa is 1.
  weibull,
};

struct TailDraw {
  FlawTail tail;
  double weight = 0;
};

/// The posterior as a quadrature rule with near-equal weights; nothing in it is random. Its length is fixed.
std::vector<TailDraw> draw_tails(const Likelihood& likelihood, TailPrior prior);

}  // namespace sherd
