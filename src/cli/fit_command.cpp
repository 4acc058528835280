#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/strength_reading.hpp"
#include "core/errors.hpp"
#include "io/result_folder.hpp"
#include "models/ceramic/calibration/calibration_file.hpp"
#include "models/ceramic/fit/fit_report.hpp"
#include "models/ceramic/fit/growth_analysis.hpp"
#include "models/ceramic/lab/flaw_sizes.hpp"

namespace sherd {
namespace {

void fit_sizes(const Call& call) {
  if (call.operands.size() > 1) refuse("--distribution gev takes one file");
  for (const char* option : {"test", "origin", "group", "rate", "inert-strength", "flaws", "stress", "block",
                             "poisson", "refinement"})
    if (call.options.was_given(option)) refuse("--{} is for strengths, not for --distribution gev", option);
  const Json result = fit_flaw_sizes({call.operands[0], file_options(call.options), {}});
  if (call.options.has("out")) const ResultFolder folder(call.options.text("out"), "fit", {}, result);
  call.answer(result, result["read"][0]["text"].get<std::string>() + "\n" + flaw_sizes_text(result));
}

void store_fit(const Call& call, const StrengthAnalysis& analysis, const Json& result, TestSpectra& spectra) {
  std::optional<Calibration> calibration;
  try {
    if (analysis.data()[0].test)
      calibration = make_calibration(analysis.data(), call.options.text("flaws"), {}, spectra);
  } catch (const InputError& error) {
    call.note(fmt::format("no calibration is saved: {}", error.what()));
  }
  const ResultFolder folder(call.options.text("out"), "fit",
                            {"calibration.json", "specimens.csv", "report.html", "figures"}, result);
  if (calibration) save_calibration(folder.path("calibration.json"), *calibration);
  write_file(folder.path("specimens.csv"), specimens_csv(analysis.data()));
  ReportSection section = fit_section(result);
  section.figures.push_back(fit_figure(analysis));
  Report report{"Strengths: " + analysis.data()[0].label, {section}, call.command_line()};
  if (result.contains("slow_growth")) report.sections.push_back(growth_section(result["slow_growth"]));
  report.sections.push_back(specimens_section(analysis.data()));
  call.report(report, folder.path());
}

void fit_strengths(const Call& call) {
  const SettingValues& options = call.options;
  TestSpectra spectra(StressOptions::from(options, ""));
  const std::vector<StrengthData> data = read_all_strength_data(call.operands, strength_reading(options));
  const FlawKind kind = options.text("flaws") == "surface" ? FlawKind::surface : FlawKind::volume;
  const StrengthAnalysis analysis(data, spectra, kind);
  Json result = analysis.result();
  std::string text = as_text(fit_section(result));
  if (const Json growth = growth_analysis(data, options, spectra, kind); !growth.is_null())
    text += "\n" + as_text(growth_section(result["slow_growth"] = growth));
  if (options.has("out")) store_fit(call, analysis, result, spectra);
  call.answer(result, text);
}

}  // namespace

Command fit_command() {
  std::vector<Setting> options{
      Setting::choice("distribution", {"weibull", "gev"}, "Weibull for strengths, GEV for flaw sizes."),
      Setting::text(
          "test", "",
          "The TEST that gave the strengths; for the unit scale, a calibration, or breaking loads."),
      Setting::choice("flaws", {"auto", "volume", "surface"},
                      "With surface, tests are pooled by area and the unit is 1 mm^2; otherwise by volume."),
      Setting::text("out", "",
                    "A folder for a report with the Weibull plot and, with a test, a calibration.")};
  options.append_range(strength_file_settings());
  options.append_range(growth_settings());
  options.append_range(StressOptions::settings(""));
  return {"fit",
          "FILE...",
          "Statistics of a lab's strengths or flaw sizes. Several files, each as FILE@TEST, are pooled.",
          "sherd fit input/data/bars-4pb.csv --test 4pb-3010",
          options,
          on_root_only([](const Call& call) {
            call.options.text("distribution") == "gev" ? fit_sizes(call) : fit_strengths(call);
          })};
}

}  // namespace sherd
