#include "ceramic/fracture_origins.hpp"

#include <algorithm>
#include <numeric>

namespace sherd {
namespace {

enum OriginDraw : std::uint64_t { point_draw, side_draw, width_draw, draws_per_origin };

/// The entry of `so_far`, a running sum, that holds `value`.
std::size_t entry_at(const std::vector<double>& so_far, double value) {
  return std::lower_bound(so_far.begin(), so_far.end() - 1, value) - so_far.begin();
}

}  // namespace

FractureOrigins::FractureOrigins(const Hazard& hazard, const StressField& field, SampleKey key)
    : hazard_(hazard),
      field_(field),
      stream_(key.seed, Purpose::fracture_origin, key.sample),
      by_falling_stress_(field.volume.size()),
      size_before_line_(hazard.spectrum().sizes()) {
  std::iota(by_falling_stress_.begin(), by_falling_stress_.end(), 0);
  std::ranges::stable_sort(by_falling_stress_, std::greater{},
                           [&](std::size_t i) { return field.volume[i].ratio; });
  double total = 0;
  for (const std::size_t i : by_falling_stress_) size_so_far_.push_back(total += field.volume[i].size);
  std::exclusive_scan(size_before_line_.begin(), size_before_line_.end(), size_before_line_.begin(), 0.0);
}

double FractureOrigins::line_rate(std::size_t line, double steepness) const {
  const double shape = hazard_.flaws().shape(), excess = hazard_.spectrum().padded_excess()[line];
  const double stretch = shape * steepness * excess;
  return stretch > -1 ? (1 + excess) * std::exp((-1 / shape - 1) * std::log1p(stretch)) : 0;
}

std::size_t FractureOrigins::draw_line(std::uint64_t specimen, double steepness) {
  // Rates at a slightly lower steepness bound the true ones, so rejection from their table is exact.
  constexpr double tables_per_octave = 16;
  const double rounded = std::exp2(std::floor(tables_per_octave * std::log2(steepness)) / tables_per_octave);
  const std::vector<double>& sizes = hazard_.spectrum().sizes();
  std::vector<double>& shares = shares_so_far_[rounded];
  for (std::size_t line = shares.size(); line < sizes.size(); ++line)
    shares.push_back((line > 0 ? shares.back() : 0) + sizes[line] * line_rate(line, rounded));

  const RandomStream trials = stream_.child(specimen);
  for (std::uint64_t draw = 0;; draw += 2) {
    const std::size_t line = entry_at(shares, shares.back() * trials.uniform(draw));
    const double bound = (shares[line] - (line > 0 ? shares[line - 1] : 0)) / sizes[line];
    if (trials.uniform(draw + 1) * bound <= line_rate(line, steepness)) return line;
  }
}

std::size_t FractureOrigins::draw_point(std::uint64_t specimen, double strength) {
  const double level = hazard_.level_of_stress(strength);
  if (!std::isfinite(level)) return by_falling_stress_.front();
  // A line stands for the points that fill its stretch of the volume, taken by falling stress.
  const std::size_t line = draw_line(specimen, hazard_.steepness(level));
  const double within = stream_.uniform(specimen * draws_per_origin + point_draw);
  return by_falling_stress_[entry_at(size_so_far_,
                                     size_before_line_[line] + within * hazard_.spectrum().sizes()[line])];
}

FractureOrigin FractureOrigins::describe(std::uint64_t specimen, double strength, std::size_t point) const {
  const StressPoint& at = field_.volume[point];
  FractureOrigin origin{at.position, strength * at.ratio,
                        hazard_.flaws().critical_crack(strength * at.ratio)};
  const std::uint64_t draws = specimen * draws_per_origin;
  if (stream_.uniform(draws + side_draw) < 0.5) origin.position[0] *= -1;
  const double across = stream_.uniform(draws + width_draw) - 0.5;
  origin.position[2] =
      field_.uniform_width > 0 ? across * field_.uniform_width : std::copysign(at.position[2], across);
  return origin;
}

}  // namespace sherd
