#include "models/ceramic/ceramic_measurements.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "io/files.hpp"

namespace sherd {

CeramicMeasurements::CeramicMeasurements(const CeramicStudy& study) {
  const std::vector<std::size_t> fitted = study.layout.conditions_where(&Condition::fitted);
  for (const auto& [data, condition, is_fitted] : study.measured) {
    fingerprint_ += fmt::format("{} {} {};", data.fit.modulus, data.fit.scale, data.account()["text"].dump());
    for (const Labels* labels : {&data.origins, &data.groups})
      fingerprint_ +=
          checksum_text(fmt::format("{} {}", join(labels->names), fmt::join(labels->of_row, " ")));
    if (is_fitted)
      targets_.push_back({data.fit, data.set.failure_count(),
                          static_cast<std::size_t>(std::ranges::find(fitted, condition) - fitted.begin())});
  }
}

double CeramicMeasurements::misfit(const Matrix& outputs) const {
  double sum = 0;
  double weights = 0;
  for (const Target& target : targets_) {
    const Weibull simulated{outputs[target.row][modulus_output], outputs[target.row][scale_output]};
    if (!(simulated.modulus > 0)) return INFINITY;
    weights += 2 * target.failures;
    for (const double probability : {7e-5, 0.9999})
      sum += target.failures *
             std::pow(simulated.quantile(probability) / target.fit.quantile(probability) - 1, 2);
  }
  return std::sqrt(sum / weights);
}

double CeramicMeasurements::misfit_over_scatter(const Matrix& outputs) const {
  double chi_square = 0;
  for (const Target& target : targets_)
    chi_square += target.failures * squared_distance(target.fit, {outputs[target.row][modulus_output],
                                                                  outputs[target.row][scale_output]});
  // Over the 90 % point of its distribution, which has two degrees of freedom a test.
  return chi_square / (2 * boost::math::gamma_p_inv(static_cast<double>(targets_.size()), 0.9));
}

}  // namespace sherd
