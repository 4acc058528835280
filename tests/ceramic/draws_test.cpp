#include <gtest/gtest.h>

#include <algorithm>

#include "ceramic/beam_theory.hpp"
#include "ceramic/fracture_origins.hpp"

namespace sherd {
namespace {

constexpr BendBar short_bar{16, 0};
constexpr double kolmogorov_at_one_in_a_thousand = 1.95;

/// Kolmogorov's statistic, times the root of the count, of `strengths` times `factor`.
double distance_from(const Hazard& hazard, std::vector<double> strengths, double factor = 1) {
  std::ranges::sort(strengths);
  const auto n = static_cast<double>(strengths.size());
  double largest = 0;
  for (std::size_t i = 0; i < strengths.size(); ++i)
    largest = std::max(largest,
                       std::abs(hazard.failure_probability(factor * strengths[i]) - (i + 0.5) / n) + 0.5 / n);
  return largest * std::sqrt(n);
}

void expect_same_distribution(const Hazard& hazard, const std::vector<double>& strengths) {
  EXPECT_LT(distance_from(hazard, strengths), kolmogorov_at_one_in_a_thousand);
  EXPECT_GT(distance_from(hazard, strengths, 1.01), kolmogorov_at_one_in_a_thousand);
  EXPECT_GT(distance_from(hazard, strengths, 0.99), kolmogorov_at_one_in_a_thousand);
}

std::vector<double> draw_strengths(const StrengthDistribution& distribution, std::size_t count) {
  std::vector<double> strengths(count);
  SpecimenDraws(distribution, {}).draw(0, strengths);
  for (double& value : strengths) value = distribution.top_stress() * std::exp(value);
  return strengths;
}

TEST(Draws, SpecimensFollowTheHazardAndAOnePercentErrorWouldShow) {
  const StressSpectrum spectrum = beam_spectra(short_bar).volume;
  for (const FlawPopulation& flaws :
       {FlawPopulation{17.03, 3.43, 0.102}, {10, 10, 0.5}, {30, 0.05, -0.5}, {25, 0.2, 0.4}}) {
    const StrengthDistribution distribution(flaws, spectrum);
    expect_same_distribution(distribution.hazard(), draw_strengths(distribution, 100000));
  }
}

TEST(Draws, ElementsFollowTheHazardAndAOnePercentErrorWouldShow) {
  const StressField cubes = centroid_field(short_bar, 0.25);
  const StressField gauss_points = beam_field(short_bar);
  const std::pair<const StressField*, StressSpectrum> bodies[] = {
      {&cubes, reduce_to_spectrum(cubes.volume)}, {&gauss_points, beam_spectra(short_bar).volume}};
  for (const FlawPopulation& flaws : {FlawPopulation{17.03, 3.43, 0.102}, {12, 8, -0.3}}) {
    for (const auto& [field, spectrum] : bodies) {
      ElementDraws draws(flaws, field->volume, {});
      std::vector<double> strengths(10000);
      for (std::size_t i = 0; i < strengths.size(); ++i) strengths[i] = draws.draw(i).strength;
      expect_same_distribution(Hazard(flaws, spectrum), strengths);
    }
  }
}

TEST(Draws, ASpecimenIsTheSameWhereverItsRunStarts) {
  const StressSpectrum spectrum = beam_spectra(short_bar).volume;
  const StrengthDistribution distribution({17, 3.4, 0.1}, spectrum);
  const SpecimenDraws draws(distribution, {5, 9});
  std::vector<double> whole(100);
  std::vector<double> part(13);
  draws.draw(0, whole);
  draws.draw(37, part);
  EXPECT_TRUE(std::ranges::equal(part, std::span(whole).subspan(37, 13)));
}

TEST(Origins, LieWhereWeibullTheoryPutsThem) {
  // With modulus m, the mean depth is (d / 2) / (m + 2) and the mean distance from midspan (L / 2) / (m + 2).
  const StressField field = beam_field(short_bar);
  const StressSpectrum spectrum = beam_spectra(short_bar).volume;
  const StrengthDistribution distribution({20, 4, 0.2}, spectrum);
  FractureOrigins origins(distribution.hazard(), field, {});
  const std::vector<double> strengths = draw_strengths(distribution, 20000);
  double depth = 0;
  double distance = 0;
  for (std::size_t i = 0; i < strengths.size(); ++i) {
    const FractureOrigin origin = origins.describe(i, strengths[i], origins.draw_point(i, strengths[i]));
    depth += origin.position[1] / 20000;
    distance += std::abs(origin.position[0]) / 20000;
  }
  EXPECT_NEAR(depth / (1.5 / 12), 1, 0.025);
  EXPECT_NEAR(distance / (8.0 / 12), 1, 0.025);
}

TEST(Origins, SeeTheSameStressesAsWhenEveryCrackIsDrawn) {
  const StressField cubes = centroid_field(short_bar, 0.5);
  const StressSpectrum spectrum = reduce_to_spectrum(cubes.volume);
  constexpr int count = 10000;
  for (const FlawPopulation& flaws : {FlawPopulation{17, 3.4, 0}, {5, 20, -0.2}, {10, 10, 1.5}}) {
    const Hazard hazard(flaws, spectrum);
    FractureOrigins origins(hazard, cubes, {});
    ElementDraws elements(flaws, cubes.volume, {});
    double sum = 0, squares = 0;
    for (int i = 0; i < count; ++i) {
      const auto [strength, point] = elements.draw(i);
      const double difference =
          cubes.volume[origins.draw_point(i, strength)].ratio - cubes.volume[point].ratio;
      sum += difference;
      squares += difference * difference;
    }
    EXPECT_LT(std::abs(sum), 3.3 * std::sqrt(squares)) << flaws.xi;
  }
}

}  // namespace
}  // namespace sherd
