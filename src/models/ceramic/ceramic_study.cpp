#include "models/ceramic/ceramic_study.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "models/ceramic/calibration/calibration.hpp"
#include "models/ceramic/drawn_specimens.hpp"

namespace sherd {
namespace {

Parameter flaw_parameter(const Study& study, Variable variable) {
  const auto [lower, upper] = study.range("flaws." + variable.name);
  return {std::move(variable), lower, upper};
}

/// The spans, and any other dimension in which the sampled tests differ.
void describe_geometries(ModelLayout& layout, const std::vector<CeramicTest>& tests) {
  std::vector<std::string> names{"inner", "outer"};
  for (const std::size_t sampled : layout.conditions_where(&Condition::sampled))
    for (const auto& [name, value] : tests[sampled].dimensions)
      if (value != tests[0].dimension(name) && !std::ranges::contains(names, name)) names.push_back(name);
  for (const std::string& name : names) {
    layout.condition_columns.push_back({name == "inner" || name == "outer" ? name + "_span" : name, "mm"});
    for (std::size_t i = 0; i < tests.size(); ++i)
      layout.conditions[i].values.push_back(tests[i].dimension(name));
  }
}

}  // namespace

std::vector<Setting> ceramic_keys() {
  using S = Setting;
  std::vector<Setting> keys = StressOptions::settings("ceramic.");
  keys.insert(
      keys.end(),
      {
          S::text("ceramic.tests", "3pb-16 3pb-30 4pb-3010 3pb-40 4pb-4020",
                  "The tests that the dataset samples."),
          S::number("ceramic.toughness", "4", 1e-3, 1e3, "Fracture toughness in MPa m^0.5."),
          method_setting("ceramic.method"),
          specimen_count_setting("dataset.specimens"),
          S::range("flaws.mu", "10 to 30", 1e-3, 1e6, "Location of the flaw law, in micrometres."),
          S::range("flaws.sigma", "0 to 10", 0, 1e6, "Scale of the flaw law, in micrometres."),
          S::range("flaws.xi", "-0.5 to 0.5", -1, 3, "Shape of the flaw law; above 0 the tail is heavy."),
      });
  for (Setting& key : keys) key.stage = "dataset";
  keys.insert(
      keys.end(),
      {
          S::choice("train.inputs", {"scaled", "plain"},
                    "The network sees sigma/mu and outputs with their scaling laws taken out, or the plain "
                    "values as in the paper.")
              .from("train"),
          S::text("measured.fit", "",
                  "Strengths that the inverse fits, as FILE@TEST or m=14.1,scale=412.6,n=30@TEST.")
              .repeated()
              .from("invert"),
          S::text("measured.check", "",
                  "Strengths that are only compared with the prediction, written the same way.")
              .repeated()
              .from("invert"),
          flaw_kind_setting("measured.flaws").from("invert"),
          S::text("inverse.predict", "", "Further tests to predict.").from("invert"),
      });
  return keys;
}

CeramicStudy::CeramicStudy(const Study& study)
    : stress(StressOptions::from(study, "ceramic.")),
      toughness(study.number("ceramic.toughness")),
      flaws(study.text("measured.flaws")) {
  layout.parameters = {flaw_parameter(study, {"mu", "um"}), flaw_parameter(study, {"sigma", "um"}),
                       flaw_parameter(study, {"xi"})};
  if (layout.parameters[sigma_input].upper == 0)
    refuse("{} is 0, which leaves no scatter; give a range above 0", study.where("flaws.sigma"));
  layout.outputs = {{"weibull_modulus", "", "Weibull modulus"},
                    {"weibull_scale_mpa", "MPa", "Weibull scale"}};
  layout.groups = {{layout.outputs[0], {0, 1}}, {layout.outputs[1], {1, 2}}};
  layout.statuses = {"ok", "some specimens hold no crack", "no scatter"};

  const auto condition_of = [&](const CeramicTest& test, bool sampled) -> std::size_t {
    const auto known =
        std::ranges::find_if(tests, [&](const CeramicTest& other) { return other.same_geometry(test); });
    if (known != tests.end() && sampled)
      refuse("{}: {} and {} are the same test; keep one", study.where("ceramic.tests"), known->name,
             test.name);
    if (known != tests.end()) {
      if (known->name != test.name) layout.conditions[known - tests.begin()].aliases.push_back(test.name);
      return known - tests.begin();
    }
    tests.push_back(test);
    layout.conditions.push_back({.name = test.name, .sampled = sampled});
    return tests.size() - 1;
  };
  const auto tests_in = [&](const std::string& key) {
    return refusing_at(study.where(key), [&] { return parse_tests(study.has(key) ? study.text(key) : ""); });
  };
  for (const CeramicTest& test : tests_in("ceramic.tests")) condition_of(test, true);
  if (tests.empty()) refuse("{} is empty; name at least one test", study.where("ceramic.tests"));

  for (const std::string key : {"measured.fit", "measured.check"}) {
    const auto read = [&] {
      auto all = read_all_strength_data(
          study.texts(key), {.folder = study.folder_of(key), .poisson_ratio = stress.fe.poisson_ratio});
      std::ranges::for_each(all, check_fit_exists);
      return all;
    };
    for (StrengthData& data : refusing_at(study.where(key), read)) {
      const std::size_t condition = condition_of(test_of(data), false);
      layout.conditions[condition].fitted |= key == "measured.fit";
      layout.conditions[condition].predicted = true;
      measured.push_back({std::move(data), condition, key == "measured.fit"});
    }
  }
  for (const CeramicTest& test : tests_in("inverse.predict")) {
    const std::size_t condition = condition_of(test, false);
    layout.conditions[condition].predicted = true;
  }
  describe_geometries(layout, tests);
}

}  // namespace sherd
