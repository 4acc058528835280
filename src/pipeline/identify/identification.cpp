#include "pipeline/identify/identification.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "numerics/linear_algebra.hpp"
#include "pipeline/identify/intervals.hpp"
#include "pipeline/identify/network_test.hpp"
#include "pipeline/identify/novelty.hpp"
#include "pipeline/identify/refinement.hpp"
#include "pipeline/study/study.hpp"

namespace sherd {
namespace {

/// Knowing nothing, a 90 % interval takes 0.9 of the range.
constexpr double undetermined_width = 0.7;

/// The validation samples as they would look if measured like the user's, and what follows from them.
struct Yardstick {
  Yardstick(InverseNetwork& network, const InverseData& data, const SampleSet& samples, const Extent& extent)
      : usual(samples.observed(data.model, extent, divide_rounding_up(900, samples.size()),
                               data.stream(InverseData::Use::validation))),
        intervals(network.guess(usual), samples.shares),
        novelty(network.encoder().innovations(), usual, samples.size()) {}

  std::vector<Observation> usual;
  Intervals intervals;
  Novelty novelty;
};

void add_coverage(Json& summary, InverseNetwork& network, const InverseData& data, const Extent& extent,
                  const Yardstick& yardstick) {
  const ModelLayout& layout = data.model.layout();
  const SampleSet test = data.load(InverseData::Use::test);
  const std::vector<Observation> seen =
      test.observed(data.model, extent, 1, data.stream(InverseData::Use::test));
  const std::vector<Guess> guesses = network.guess(seen);
  const auto count = static_cast<double>(test.size());
  const std::vector<std::size_t> free = layout.free_parameters();
  for (std::size_t i = 0; i < free.size(); ++i) {
    double covered = 0;
    std::vector<double> widths;
    for (std::size_t row = 0; row < test.size(); ++row) {
      const auto [low, high] = yardstick.intervals.around(guesses[row], i);
      covered += static_cast<double>(low <= test.shares[row][i] && test.shares[row][i] <= high);
      widths.push_back(high - low);
    }
    summary["coverage_90"][layout.parameters[free[i]].name] = covered / count;
    summary["width_90"][layout.parameters[free[i]].name] = quantile_of(widths, 0.5);
  }
  summary["flagged_share"] =
      std::ranges::count_if(
          seen, [&](const Observation& each) { return yardstick.novelty.check(each).has_value(); }) /
      count;
}

void refuse_gaps(const ModelLayout& layout, const Extent& extent) {
  for (std::size_t i = 0; i < extent.size(); ++i)
    if (extent[i] < layout.groups[i].abscissae.size())
      refuse(
          "{} is {}, which this network was not trained for; set identify.augmentation = fresh, or fit "
          "plasticity.tests and their travel to what was measured",
          layout.groups[i].name, extent[i] == 0 ? "not measured" : "recorded over only part of its travel");
}

/// Each repeat is judged alone, since a mean could hide one that is wrong.
void refuse_novel_curves(const ModelLayout& layout, const std::vector<MeasuredCurve>& measured,
                         const Yardstick& yardstick, const Matrix& shares) {
  for (const MeasuredCurve& each : measured) {
    Observation alone(layout.groups.size());
    alone[each.group] = each.trace;
    const auto finding = yardstick.novelty.check(alone);
    if (!finding) continue;
    const auto ranges =
        yardstick.novelty.ranges_to_widen(layout, mean_of_repeats(layout, measured), yardstick.usual, shares);
    refuse(
        "no card: curve {} ({}) {} all simulated ones. Check its units and its specimen's dimensions and "
        "speed; if they are right, {}. `sherd simulate STUDY --out DIR` plots it",
        layout.groups[each.group].name, each.label, finding->how,
        ranges.empty() ? "widen the ranges in [parameters], or raise errors.shape for a material that the "
                         "model follows only roughly"
                       : "widen " + join(ranges) + " in [parameters]");
  }
}

/// Large [errors] let almost any curve pass for a usual one, so the final fit is judged as well.
std::vector<double> checked_misses(const ModelLayout& layout, const std::vector<MeasuredCurve>& measured,
                                   std::span<const double> outputs) {
  std::vector<double> misses;
  for (const MeasuredCurve& each : measured) {
    const OutputGroup& curve = layout.groups[each.group];
    misses.push_back(relative_miss(each.trace, trace_of(curve, outputs)));
    if (curve.is_load && misses.back() > 3 * tolerable_miss)
      refuse(
          "no card: the best fit misses curve {} ({}) by {:.0f} % of its peak. Check its slack, machine "
          "compliance, dimensions and speed; if they are right, widen [parameters], raise identify.refine, "
          "or leave it out with identify.tests",
          curve.name, each.label, 100 * misses.back());
  }
  return misses;
}

void add_estimates(Json& summary, const ModelLayout& layout, const Guess& guess,
                   std::span<const double> refined, const Intervals& intervals) {
  const std::vector<double> values = parameters_at(layout, refined);
  for (std::size_t i = 0; i < values.size(); ++i)
    summary["parameters"][layout.parameters[i].name] = values[i];
  summary["undetermined"] = Json::array();
  summary["at_range_end"] = Json::array();
  const std::vector<std::size_t> free = layout.free_parameters();
  for (std::size_t i = 0; i < free.size(); ++i) {
    const Parameter& parameter = layout.parameters[free[i]];
    const auto [low, high] = intervals.around(guess, i);
    summary["network_parameters"][parameter.name] = parameter.at(guess.shares[i]);
    summary["interval_90"][parameter.name] = {parameter.at(std::min(low, refined[i])),
                                              parameter.at(std::max(high, refined[i]))};
    summary["aleatoric"][parameter.name] = guess.aleatoric[i] * (parameter.upper - parameter.lower);
    summary["epistemic"][parameter.name] = guess.epistemic[i] * (parameter.upper - parameter.lower);
    if (std::max(high, refined[i]) - std::min(low, refined[i]) > undetermined_width)
      summary["undetermined"].push_back(parameter.name);
    else if (std::min(refined[i], 1 - refined[i]) < 0.005)
      summary["at_range_end"].push_back(parameter.name);
  }
}

}  // namespace

std::vector<MeasuredCurve> chosen_curves(const Study& study, const CurveModel& model) {
  std::vector<MeasuredCurve> curves = model.measured().curves;
  if (!study.has("identify.tests")) return curves;
  const std::vector<std::string> chosen = split(lower_case(study.text("identify.tests")), " ,;");
  const auto name_of = [&](const MeasuredCurve& each) { return model.layout().groups[each.group].name; };
  if (chosen.empty()) refuse("{} names no curve; leave it out to use all", study.where("identify.tests"));
  for (const std::string& name : chosen)
    if (model.measured().is_virtual ? !std::ranges::contains(model.layout().groups, name, &OutputGroup::name)
                                    : !std::ranges::contains(curves, name, name_of))
      refuse("{} names {}, which is no measured curve", study.where("identify.tests"), quote(name));
  std::erase_if(curves,
                [&](const MeasuredCurve& each) { return !std::ranges::contains(chosen, name_of(each)); });
  return curves;
}

Identification identify_parameters(InverseNetwork& network, const InverseData& data,
                                   const Communicator& ranks) {
  const CurveModel& model = data.model;
  const ModelLayout& layout = model.layout();
  std::vector<MeasuredCurve> measured = chosen_curves(data.study, model);
  // A model without failure can still be fitted to a specimen that broke.
  for (MeasuredCurve& each : measured)
    each.trace.broke = each.trace.broke && network.encoder().innovations()[each.group].knows_failure();
  const Observation observation = mean_of_repeats(layout, measured);
  const Extent extent = measured.empty() ? full_extent(layout) : extent_of(layout, observation);
  if (!network.recipe().takes_gaps()) refuse_gaps(layout, extent);

  const SampleSet validation = data.load(InverseData::Use::validation);
  const Yardstick yardstick(network, data, validation, extent);
  refuse_novel_curves(layout, measured, yardstick, validation.shares);
  Identification found{std::make_unique<Json>(Json::object())};
  Json& summary = *found.summary;
  add_coverage(summary, network, data, extent, yardstick);
  if (measured.empty()) return found;

  const Guess guess = network.guess({observation})[0];
  const std::size_t rounds = data.study.integer("identify.refine");
  const std::vector<double> refined = refine(model, measured, guess, rounds, ranks);
  const Matrix outputs = simulate_shares(model, {refined, refined.size()}, ranks);
  if (std::isnan(outputs[0][0]))
    refuse(
        "no card: the estimated parameters cannot be simulated; narrow the ranges in [parameters] to sets "
        "that can");
  const double distance = mean_warping_distance(layout, measured, outputs[0]);
  summary["experiment_dtw"] =
      rounds > 0 ? resimulated_distance(model, measured, guess.shares, ranks) : distance;
  summary["refined_experiment_dtw"] = rounds > 0 ? distance : NAN;
  summary["misses"] = checked_misses(layout, measured, outputs[0]);
  add_estimates(summary, layout, guess, refined, yardstick.intervals);
  found.parameters = parameters_at(layout, refined);
  // The bands lie about the curve that the card gives.
  Guess centred = guess;
  centred.shares = refined;
  found.plausible = yardstick.intervals.plausible(centred, 200);
  found.draws = guess.draws;
  for (std::size_t row = 0; row < found.draws.rows(); ++row)
    for (std::size_t i = 0; i < refined.size(); ++i)
      found.draws[row][i] = std::clamp(guess.draws[row][i] + refined[i] - guess.shares[i], 0.0, 1.0);
  return found;
}

}  // namespace sherd
