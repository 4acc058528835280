#include <nlohmann/json.hpp>

#include "cli/study_call.hpp"
#include "core/errors.hpp"
#include "io/result_folder.hpp"
#include "io/table/csv_writer.hpp"
#include "pipeline/curves/curve_report.hpp"

namespace sherd {
namespace {

/// In the form that [measured] reads.
std::string curve_csv(const OutputGroup& group, Curve curve, bool broke) {
  if (broke && !curve.x.empty()) curve.add(curve.x.back(), 0);
  CsvWriter csv;
  csv.text(group.x.title()).text(group.y.title()).end_row();
  for (std::size_t i = 0; i < curve.x.size(); ++i) csv.number(curve.x[i]).number(curve.y[i]).end_row();
  return csv.content();
}

void store_simulation(const Call& call, const StudyCall& given, const CurveModel& model,
                      const SimulatedCurves& raw, const Json& result, ReportSection section,
                      std::span<const double> outputs) {
  const ResultFolder folder(call.options.text("out"), "simulate",
                            {"curves", "cards", "report.html", "figures"}, result);
  make_folder(folder.path("curves"));
  for (std::size_t i = 0; i < raw.curves.size(); ++i) {
    const OutputGroup& group = model.layout().groups[i];
    write_file(folder.path("curves") / (group.name + ".csv"), curve_csv(group, raw.curves[i], raw.broke[i]));
  }
  model.write_cards(folder.path("cards"), model.values(),
                    {"The parameters are the study's [values], or usual ones where it has none. They were "
                     "not identified from measurements."},
                    {});
  given.warn_of_missing_density();
  section.figures = curve_figures(model, outputs, "curve");
  call.report({given.study.title(), {section}, given.study.resolved()}, folder.path());
}

void run_simulate(const Call& call) {
  const StudyCall given(call);
  const CurveModel& model = as_curve_model(*given.model, "simulate");
  const ModelLayout& layout = model.layout();
  const Json responses = call.options.flag("sensitivity") ? sensitivities(model, call.ranks) : Json();
  call.ranks.on_root([&] {
    const SimulatedCurves raw = model.run(model.values(), 0);
    if (raw.status != 0)
      refuse("these parameters cannot be simulated: {}",
             model.last_failure().empty() ? layout.statuses[raw.status] : model.last_failure());
    std::vector<double> outputs(layout.outputs.size());
    model.store(raw, outputs);
    Json result;
    for (std::size_t i = 0; i < layout.parameters.size(); ++i)
      result["parameters"][layout.parameters[i].name] = model.values()[i];
    ReportTable table{"", {"Curve", "Peak", "Ends at", "Broke"}};
    for (const OutputGroup& group : layout.groups) {
      const Trace trace = trace_of(group, outputs);
      const auto stored = std::span(outputs).subspan(group.columns.begin, group.columns.size());
      result["curves"][group.name] = {{"peak", trace.peak()},
                                      {"end", trace.end},
                                      {"broke", trace.broke},
                                      {"x_unit", group.x.unit},
                                      {"y_unit", group.y.unit},
                                      {"x", group.abscissae},
                                      {"y", std::vector(stored.begin(), stored.end())}};
      table.rows.push_back({group.name, fmt::format("{:.5g} {}", trace.peak(), group.y.unit),
                            fmt::format("{:.4g} {}", trace.end, group.x.unit),
                            !group.is_load ? ""
                            : trace.broke  ? "yes"
                                           : "no"});
    }
    ReportSection section{"Simulated tests", {}, {parameter_table(model, model.values()), table}};
    for (const MeasuredCurve& measured : model.measured().curves)
      section.paragraphs.push_back(measured.account);
    if (!responses.is_null()) section.tables.push_back(sensitivity_table(result["sensitivity"] = responses));
    if (call.options.has("out")) store_simulation(call, given, model, raw, result, section, outputs);
    call.answer(result, as_text(section));
  });
}

}  // namespace

Command simulate_command() {
  return {"simulate",
          "STUDY",
          "The curves and material cards of one parameter set: the study's [values].",
          "sherd simulate input/abs.ini --values.emod=2200 --out results/abs-curves",
          {Setting::text("out", "", "A folder for the curves, their plots and the cards."),
           Setting::flag("sensitivity", "Also move each parameter across its range."), units_option()},
          run_simulate};
}

}  // namespace sherd
