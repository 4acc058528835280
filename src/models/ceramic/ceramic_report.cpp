#include "models/ceramic/ceramic_report.hpp"

#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/json_file.hpp"
#include "models/ceramic/calibration/calibration_report.hpp"
#include "models/ceramic/weibull_plot.hpp"

namespace sherd {
namespace {

constexpr double design_probability = 1e-6;

FlawPopulation population_of(const CeramicStudy& study, const Json& solution) {
  const Json& p = solution.at("parameters");
  return study.population(std::array<double, 3>{p.at("mu"), p.at("sigma"), p.at("xi")});
}

std::string modulus_and_scale(double modulus, double scale) {
  return fmt::format("{:.2f} / {:.1f}", modulus, scale);
}

std::string predicted_fit(const Json& solution, const char* source, const std::string& test) {
  if (!solution.contains(source) || !solution[source].contains(test)) return "-";
  const Json& fit = solution[source][test];
  return modulus_and_scale(number_or_nan(fit.at("weibull_modulus")),
                           number_or_nan(fit.at("weibull_scale_mpa")));
}

ReportTable prediction_table(const CeramicStudy& study, const Json& inverse) {
  ReportTable table{"Weibull modulus / scale (MPa).",
                    {"Test", "Role", "Measured", "Specimens", "Predicted", "Surrogate"}};
  const auto add_row = [&](std::size_t condition, const char* role, const std::string& measured,
                           const std::string& count) {
    const std::string& name = study.tests[condition].name;
    table.rows.push_back({name, role, measured, count, predicted_fit(inverse, "predictions", name),
                          predicted_fit(inverse, "surrogate_predictions", name)});
  };
  for (const auto& [data, condition, fitted] : study.measured)
    add_row(condition, fitted ? "fitted" : "not fitted", modulus_and_scale(data.fit.modulus, data.fit.scale),
            std::to_string(data.count));
  for (const std::size_t condition : study.layout.conditions_where(&Condition::predicted))
    if (!std::ranges::contains(study.measured, condition, &CeramicStudy::Measured::condition))
      add_row(condition, "not measured", "-", "-");
  return table;
}

ReportSection result_section(const CeramicStudy& study, const std::vector<TestStresses>& stresses,
                             const Json& inverse) {
  const FlawPopulation flaws = population_of(study, inverse);
  ReportSection section{"The flaw population behind the strengths", {}, {prediction_table(study, inverse)}};
  section.paragraphs.push_back(
      fmt::format("Best fit: mu = {:.2f} um, sigma = {:.3f} um, xi = {:.3f}, for the longest crack in a "
                  "block of {} mm and a toughness of {} MPa m^0.5.",
                  flaws.mu, flaws.sigma, flaws.xi, study.stress.block_size, study.toughness));
  if (!inverse.at("within_scatter") && inverse.at("alternatives").empty())
    section.paragraphs.emplace_back(
        "Warning: even this population misses the measurements by more than their scatter explains. Check "
        "the toughness and the ranges, "
        "and whether the tests share one kind of flaw.");
  for (const auto& [data, condition, fitted] : study.measured) {
    constexpr double chi_square_999 = 13.8;
    const Json& predicted = inverse.at("predictions").at(study.tests[condition].name);
    if (data.set.failure_count() *
            squared_distance(data.fit, {predicted.at("weibull_modulus"), predicted.at("weibull_scale_mpa")}) >
        chi_square_999)
      section.paragraphs.push_back(
          fmt::format("Warning: the prediction for {} is far outside the scatter of its measurements.",
                      test_of(data).name));
  }
  if (!inverse.at("at_range_end").empty())
    section.paragraphs.push_back(
        fmt::format("The fit lies at the end of the range of {}, so the range and not the data decided it.",
                    join(inverse["at_range_end"].get<std::vector<std::string>>(), " and ")));

  constexpr double lowest = 0.005;
  Figure plot = weibull_paper(
      "weibull", "Solid: predicted from the flaw population. Dashed: the Weibull fit to the measurements.",
      lowest);
  for (const std::size_t i : study.layout.conditions_where(&Condition::predicted))
    plot.series.push_back(
        hazard_curve(study.tests[i].name, {flaws, stresses[i].spectra.volume}, lowest, static_cast<int>(i)));
  for (const auto& measured : study.measured)
    plot.series.push_back(weibull_line("", measured.data.fit, lowest, static_cast<int>(measured.condition)));
  for (const auto& measured : study.measured)
    if (measured.data.table)
      plot.series.push_back(measured_points("", measured.data.sorted, static_cast<int>(measured.condition)));
  section.figures.push_back(plot);
  return section;
}

Series crack_exceedance(std::string label, const FlawPopulation& flaws, int colour) {
  Series series{std::move(label), "line", {}, {}, colour};
  for (int step = 20; step > -120; --step) {
    const double level = step / 10.0;
    if (flaws.crack_at_level(level) <= 0) continue;
    series.x.push_back(flaws.crack_at_level(level));
    series.y.push_back(-std::expm1(-std::exp(level)));
  }
  return series;
}

ReportSection alternatives_section(const CeramicStudy& study, const std::vector<TestStresses>& stresses,
                                   const Json& inverse) {
  // The fitted test with the most stressed volume, which is the weakest.
  const std::size_t shown =
      std::ranges::max(study.layout.conditions_where(&Condition::fitted), {},
                       [&](std::size_t i) { return stresses[i].spectra.volume.effective_size(10); });
  const std::string& test = study.tests[shown].name;
  ReportTable table{
      fmt::format("Modulus / scale of {}, and its stress at a failure probability of 1e-6 (MPa).", test),
      {"Population", "mu (um)", "sigma (um)", "xi", "Misfit", "Modulus / scale", "At 1e-6"}};
  Figure tails = weibull_paper(
      "tails", "The populations agree where " + test + " specimens broke, and part in the tail.",
      design_probability);
  Figure cracks{"flaws",
                fmt::format("The flaw distributions: the chance that a block of {} mm holds a longer crack.",
                            study.stress.block_size),
                {"Equivalent crack length (um)", "log"},
                {"Chance of a longer crack", "log"}};
  std::vector<double> tail_stresses;
  const auto add = [&](const std::string& label, const Json& solution) {
    const Hazard hazard(population_of(study, solution), stresses[shown].spectra.volume);
    const FlawPopulation& flaws = hazard.flaws();
    const int colour = static_cast<int>(tail_stresses.size());
    tail_stresses.push_back(hazard.quantile(design_probability));
    table.rows.push_back(
        {label, fmt::format("{:.2f}", flaws.mu), fmt::format("{:.3f}", flaws.sigma),
         fmt::format("{:.3f}", flaws.xi), fmt::format("{:.2f} %", 100 * number_or_nan(solution.at("misfit"))),
         predicted_fit(solution, "predictions", test), fmt::format("{:.0f}", tail_stresses.back())});
    const std::string legend = fmt::format("{}, xi = {:.3f}", label, flaws.xi);
    tails.series.push_back(hazard_curve(legend, hazard, design_probability, colour));
    cracks.series.push_back(crack_exceedance(legend, flaws, colour));
  };
  if (inverse.at("within_scatter")) add("Best", inverse);
  char label = 'A';
  for (const Json& other : inverse.at("alternatives")) add(std::string(1, label++), other);

  const auto [low, high] = std::ranges::minmax(tail_stresses);
  const std::string found = fmt::format(
      "Each one below matches the measurements within their sampling error, yet the stress that breaks one "
      "{} specimen in a million runs from {:.0f} to {:.0f} MPa.",
      test, low, high);
  return {"Other populations fit as well",
          {"Strengths see only a narrow span of crack lengths, so they do not fix one population. " + found +
           " Do not design from the best fit alone."},
          {table},
          {tails, cracks}};
}

ReportSection stress_section(const CeramicStudy& study, const std::vector<TestStresses>& stresses) {
  ReportSection section{
      "Stresses",
      {"Largest principal stress over the nominal stress, on the mid-width plane. Method: " +
       study.stress.description() + "."}};
  for (const std::size_t i : study.layout.conditions_where(&Condition::fitted)) {
    const StressSection& plane = stresses[i].section;
    if (plane.ratio.empty()) continue;
    section.figures.push_back({fmt::format("stress-{}", i + 1),
                               study.tests[i].name + ", with the tensile face at the bottom.",
                               {"Distance from midspan (mm)"},
                               {"Height (mm)"},
                               {},
                               {"Stress / nominal stress", plane.along, plane.down, plane.ratio}});
  }
  return section;
}

struct StudyCalibration {
  StudyCalibration(const CeramicStudy& study, const std::vector<TestStresses>& stresses)
      : spectra(study.stress) {
    for (const std::size_t i : study.layout.conditions_where(&Condition::predicted))
      spectra.add(tests.emplace_back(study.tests[i]), stresses[i].spectra);
    for (const auto& measured : study.measured)
      if (measured.fitted) data.push_back(measured.data);
    try {
      material.emplace(make_calibration(data, study.flaws, study.toughness, spectra), spectra);
      result = material->predict(tests, usual_design_probabilities(), spectra);
    } catch (const InputError& error) {
      result = {{"predictions", Json::array()}, {"refused", error.what()}};
    }
  }

  TestSpectra spectra;
  std::vector<CeramicTest> tests;
  std::vector<StrengthData> data;
  std::optional<CalibratedMaterial> material;
  Json result;
};

ReportSection interval_section(const CeramicStudy& study, const std::vector<TestStresses>& stresses,
                               const Json& inverse) {
  StudyCalibration calibration(study, stresses);
  if (!calibration.material)
    return {"Design stress", {"There is none: " + calibration.result["refused"].get<std::string>() + "."}};
  ReportSection section = design_section(calibration.result);
  section.figures = design_figures(*calibration.material, calibration.tests, design_probability,
                                   calibration.data, calibration.spectra);
  const auto fills_volume = [](const Hypothesis& hypothesis) {
    return std::ranges::contains(hypothesis.populations, FlawKind::volume, &PopulationData::kind);
  };
  if (std::ranges::none_of(calibration.material->calibration().hypotheses, fills_volume))
    section.paragraphs.emplace_back(
        "Warning: these flaws lie on the surface, but the swarm's fit and its predictions always take them "
        "to fill the volume; use only the design stresses and their intervals.");
  ReportTable& table = section.tables.front();
  table.header.emplace_back("Swarm's fit");
  const std::vector<double> probabilities = usual_design_probabilities();
  for (std::size_t i = 0; i < calibration.tests.size(); ++i) {
    const Hazard swarm(population_of(study, inverse), calibration.spectra.of(calibration.tests[i]).volume);
    if (i < section.figures.size())
      section.figures[i].series.push_back(hazard_curve("Swarm's fit", swarm, design_probability, 2));
    for (std::size_t p = 0; p < probabilities.size(); ++p)
      table.rows[i * probabilities.size() + p].push_back(
          fmt::format("{:.4g}", swarm.quantile(probabilities[p])));
  }
  return section;
}

}  // namespace

Json study_calibration(const CeramicStudy& study, const std::vector<TestStresses>& stresses) {
  return StudyCalibration(study, stresses).result;
}

std::vector<ReportSection> explain_flaws(const CeramicStudy& study, const std::vector<TestStresses>& stresses,
                                         const Json& inverse) {
  std::vector<ReportSection> sections{result_section(study, stresses, inverse),
                                      interval_section(study, stresses, inverse)};
  if (!inverse.at("alternatives").empty()) sections.push_back(alternatives_section(study, stresses, inverse));
  sections.push_back(stress_section(study, stresses));
  return sections;
}

}  // namespace sherd
