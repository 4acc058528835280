#include "models/ceramic/calibration/calibration.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "ceramic/statistics/goodness_of_fit.hpp"
#include "ceramic/statistics/pooling_test.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "models/ceramic/calibration/flaw_hypotheses.hpp"

namespace sherd {
namespace {

constexpr double smallest_shared_p = 0.001;

/// All the data as one, unless some file's batches differ.
std::vector<BatchData> separate_batches(const std::vector<StrengthData>& data, TestSpectra& spectra,
                                        std::vector<std::string>& notes) {
  constexpr std::size_t most_batches = 30;
  const auto differs = [&](const StrengthData& each) {
    std::vector<Evidence> groups;
    for (const LogStrengths& part : each.by_group())
      groups.push_back({StrengthSet::condensed(part), spectra.of(test_of(each)).volume});
    return pooling_p_value(groups, TailPrior::any).value_or(1) < smallest_shared_p;
  };
  const auto mixed = std::ranges::find_if(data, differs);
  if (mixed == data.end()) return {{data, {}}};
  const std::string finding =
      fmt::format("the groups in column {} of {} cannot share one flaw population (p < 0.001)",
                  quote(mixed->groups.column), mixed->label);
  std::vector<std::string> names;
  std::vector<BatchData> batches;
  for (const StrengthData& each : data) {
    if (each.groups.names.empty())
      refuse("{}, and {} does not say which it is from; choose one, as in FILE:{}=VALUE@TEST", finding,
             each.label, mixed->groups.column);
    for (const std::string& name : each.groups.names) {
      if (std::ranges::contains(names, lower_case(name))) continue;
      names.push_back(lower_case(name));
      batches.push_back({data, name});
    }
  }
  if (batches.size() > most_batches)
    refuse("{}, and they are more than {}; choose one with --where", finding, most_batches);
  notes.push_back(
      fmt::format("Warning: {}. Each is calibrated alone, and the answer is that of the worst; a further "
                  "batch may be worse still.",
                  finding));
  return batches;
}

void note_misfit(const StrengthData& data, std::vector<std::string>& notes, bool& has_weak_outliers) {
  const auto goodness = goodness_of_fit(data.sorted);
  if (!goodness) return;
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < data.strengths.size() && lines.size() < 10; ++i) {
    const double x = std::log(data.strengths[i]);
    has_weak_outliers |= data.failed(i) && x <= goodness->low_outliers_to;
    if (data.table && data.failed(i) &&
        (x <= goodness->low_outliers_to || x >= goodness->high_outliers_from - 1e-12))
      lines.push_back(fmt::format("line {} ({:.4g} MPa)", data.table->line(i), data.strengths[i]));
  }
  if (!lines.empty())
    notes.push_back(
        fmt::format("Warning: {} has outliers, which are kept; check {}.", data.label, join(lines)));
  if (goodness->p_value < 0.01)
    notes.push_back(fmt::format(
        "Warning: {} does not follow a Weibull law (p < 0.01); look at its plot from `sherd fit`.",
        data.label));
}

/// Names the tests that cannot share the population; empty if they can.
std::string conflict_in(const PopulationData& population, TestSpectra& spectra) {
  const std::vector<Evidence> evidence = population.evidence(spectra);
  const double p = pooling_p_value(evidence, TailPrior::any).value_or(1);
  if (p >= smallest_shared_p) return "";
  std::vector<bool> involved(evidence.size());
  for (std::size_t i = 0; i < evidence.size() && evidence.size() <= 12; ++i)
    for (std::size_t j = 0; j < i; ++j)
      if (pooling_p_value({evidence[i], evidence[j]}, TailPrior::any).value_or(1) < smallest_shared_p)
        involved[i] = involved[j] = true;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < evidence.size(); ++i)
    if (involved[i] || !std::ranges::contains(involved, true))
      names.push_back(population.tests[i].source + "@" + population.tests[i].test.name);
  return fmt::format("{} cannot share one population of {} flaws (p = {:.1g})", join(names, " and "),
                     name_of(population.kind), p);
}

void check_scatter(const PopulationData& population) {
  const auto scatters = [](const TestStrengths& test) {
    return !test.strengths.failures.empty() &&
           test.strengths.failures.front().x < test.strengths.failures.back().x;
  };
  if (std::ranges::none_of(population.tests, scatters))
    refuse("the strengths within each test are equal, so there is no scatter and no finite modulus");
}

}  // namespace

std::vector<Evidence> PopulationData::evidence(TestSpectra& spectra) const {
  std::vector<Evidence> all;
  all.reserve(tests.size());
  for (const TestStrengths& each : tests) all.push_back({each.strengths, spectra.of(each.test).of(kind)});
  return all;
}

std::string Hypothesis::label() const {
  std::vector<std::string> names(populations.size());
  std::ranges::transform(populations, names.begin(), &PopulationData::label);
  return join(names, " and ") + (batch.empty() ? "" : ", " + batch);
}

Setting flaw_kind_setting(std::string name) {
  return Setting::choice(
      std::move(name), {"auto", "volume", "surface"},
      "Where the flaws lie. With auto, fracture origins decide; without them, the worse of the two answers.");
}

Calibration make_calibration(const std::vector<StrengthData>& data, const std::string& flaws,
                             std::optional<double> toughness, TestSpectra& spectra) {
  Calibration calibration{spectra.options(), toughness};
  bool weak_outliers = false;
  for (const StrengthData& each : data) {
    if (!each.mixed_conditions.empty()) refuse("{}", each.mixed_conditions.front());
    calibration.notes.push_back(each.account()["text"]);
    note_misfit(each, calibration.notes, weak_outliers);
  }
  for (const BatchData& batch : separate_batches(data, spectra, calibration.notes)) {
    std::vector<std::string> conflicts;
    const std::size_t before = calibration.hypotheses.size();
    for (Hypothesis& hypothesis : flaw_hypotheses(batch, flaws, calibration.notes)) {
      std::string conflict;
      for (const PopulationData& population : hypothesis.populations) {
        check_scatter(population);
        if (conflict.empty()) conflict = conflict_in(population, spectra);
      }
      if (conflict.empty())
        calibration.hypotheses.push_back(std::move(hypothesis));
      else
        conflicts.push_back(conflict);
    }
    if (calibration.hypotheses.size() == before)
      refuse("{}{}, so they get no joint design stress; check their tests and units, or calibrate each alone",
             conflicts[0], conflicts.size() > 1 ? ", nor of surface flaws" : "");
    for (const std::string& conflict : conflicts)
      calibration.notes.push_back(conflict + ", so that kind is ruled out.");
    if (weak_outliers)
      calibration.hypotheses.append_range(
          weakest_only(batch, std::span(calibration.hypotheses).subspan(before), calibration.notes));
  }
  return calibration;
}

}  // namespace sherd
