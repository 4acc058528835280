#include "ceramic/statistics/likelihood.hpp"

#include <numbers>

#include "numerics/log_sum.hpp"

namespace sherd {
namespace {

/// A published fit says nothing of curvature on Weibull paper. So the law is replaced by the Weibull
/// line nearest to it where the specimens broke, and that line is held against the fit.
void add_published(const Evidence& test, const FlawTail& tail, double& log_rates, LogSum& exposure) {
  const auto& nodes = test.strengths.failures;
  const Weibull& fit = test.strengths.summary.value();
  double centre = 0;
  for (const GaussNode& node : nodes) centre += node.x / static_cast<double>(nodes.size());
  double level = 0;
  double covariance = 0;
  double variance = 0;
  for (const GaussNode& node : nodes) {
    const ValueAndSlope hazard = tail.log_hazard(test.spectrum, node.x);
    const double log_rate = hazard.value + std::log(hazard.slope);
    level += log_rate / static_cast<double>(nodes.size());
    covariance += (node.x - centre) * log_rate;
    variance += (node.x - centre) * (node.x - centre);
  }
  const double slope = covariance / variance;
  const double at_scale = level + slope * (std::log(fit.scale) - centre);
  const double count = test.strengths.failure_count();
  log_rates += count * (at_scale - slope * std::numbers::egamma / fit.modulus);
  exposure.add(at_scale + std::log(count / slope) + std::lgamma(1 + slope / fit.modulus));
}

}  // namespace

Likelihood::Likelihood(std::vector<Evidence> evidence, std::optional<double> log_reference)
    : evidence_(std::move(evidence)) {
  double sum = 0;
  for (Evidence& test : evidence_) {
    test.spectrum = coarsened(test.spectrum);
    failures_ += test.strengths.failure_count();
    for (const GaussNode& node : test.strengths.failures) sum += node.weight * node.x;
  }
  log_reference_ = log_reference.value_or(sum / failures_);
}

Likelihood::Terms Likelihood::terms(double modulus, double kappa) const {
  const FlawTail tail{log_reference_, modulus, kappa};
  double log_rates = 0;
  LogSum exposure;
  for (const Evidence& test : evidence_) {
    if (test.strengths.summary) {
      add_published(test, tail, log_rates, exposure);
      continue;
    }
    for (const GaussNode& node : test.strengths.failures) {
      const ValueAndSlope hazard = tail.log_hazard(test.spectrum, node.x);
      log_rates += node.weight * (hazard.value + std::log(hazard.slope));
      exposure.add(hazard.value, node.weight);
    }
    for (const GaussNode& node : test.strengths.survivors)
      exposure.add(tail.log_hazard(test.spectrum, node.x).value, node.weight);
  }
  return {log_rates, exposure.value()};
}

double Likelihood::profile(const Terms& terms) const {
  const double value = terms.log_rates + failures_ * (std::log(failures_) - 1 - terms.log_exposure);
  return std::isfinite(value) ? value : -INFINITY;
}

double Likelihood::at(const FlawTail& tail) const {
  const Terms sums = terms(tail.modulus, tail.kappa);
  return sums.log_rates + failures_ * tail.log_density - std::exp(tail.log_density + sums.log_exposure);
}

Peak Likelihood::best_modulus(double kappa, Peak start, double tolerance) const {
  return climb([&](double log_modulus) { return profile(terms(std::exp(log_modulus), kappa)); }, start,
               lowest_log_modulus, highest_log_modulus, tolerance);
}

Peak Likelihood::rough_modulus() const {
  double squares = 0;
  for (const Evidence& test : evidence_)
    for (const GaussNode& node : test.strengths.failures)
      squares += node.weight * std::pow(node.x - log_reference_, 2);
  return {squares > 0 ? std::log(1.28 / std::sqrt(squares / failures_)) : 2, 0, 0.8 / std::sqrt(failures_)};
}

std::pair<double, double> Likelihood::kappa_range() const {
  // A prior that ends at -1 lies so near Gumbel's law that its intervals cover too often.
  double low = -2;
  double high = 3;
  for (const Evidence& test : evidence_) {
    for (const auto* nodes : {&test.strengths.failures, &test.strengths.survivors}) {
      for (const GaussNode& node : *nodes) {
        const double u = std::expm1(2 * (log_reference_ - node.x - test.spectrum.log_peak_ratio()));
        if (u < 0) high = std::min(high, -1 / u);
        if (u > 0 && nodes == &test.strengths.failures) low = std::max(low, -1 / u);
      }
    }
  }
  return {low, high};
}

}  // namespace sherd
