#include <nlohmann/json.hpp>

#include "cli/study_call.hpp"
#include "core/text.hpp"
#include "io/json_file.hpp"
#include "pipeline/identify/identify_report.hpp"
#include "pipeline/identify/identify_stage.hpp"
#include "pipeline/stages.hpp"
#include "pipeline/surrogate/assessment.hpp"

namespace sherd {
namespace {

enum StageChoice : unsigned {
  with_dataset = 1,
  with_training = 2,
  with_inverse = 4,
  with_report = 8,
  with_identify = 16,
  every_stage = 31
};

std::optional<DatasetPart> chosen_part(const Call& call, unsigned stages) {
  if (stages != with_dataset || !call.options.has("part")) return {};
  const auto numbers = split(call.options.text("part"), "/");
  const auto whole = [&](std::size_t i) {
    return parse_number(numbers.size() == 2 ? numbers[i] : "").value_or(0);
  };
  if (!(whole(0) >= 1 && whole(0) <= whole(1) && whole(1) <= 1e6) || std::floor(whole(0)) != whole(0) ||
      std::floor(whole(1)) != whole(1))
    refuse("--part is {}; give I/N with I from 1 to N, such as 3/8", quote(call.options.text("part")));
  return DatasetPart{static_cast<std::size_t>(whole(0)) - 1, static_cast<std::size_t>(whole(1))};
}

std::string outcome_text(const Workspace& workspace, Model& model, const Json& summary, unsigned stages) {
  std::string text;
  if ((stages & with_dataset) != 0)
    text += fmt::format("Dataset: {} of {} samples complete, in {}\n", summary["dataset"]["complete"].dump(),
                        summary["dataset"]["rows"].dump(), workspace.path("dataset.h5").string());
  if ((stages & with_training) != 0) {
    text += fmt::format("Surrogate: {}\n",
                        describe_test_error(summary["surrogate"], model.layout(), model.encoding()));
  }
  if ((stages & with_inverse) != 0) {
    for (const ReportSection& section : model.explain(summary["inverse"]))
      if (!section.tables.empty()) text += "\n" + as_text(section);
    text += "\n";
  }
  if ((stages & with_identify) != 0) {
    const Json& found = summary["identify"];
    text += "\n" +
            as_text(found.contains("parameters")
                        ? estimate_section(workspace.study(), as_curve_model(model, "identify"), found)
                        : network_section(found)) +
            "\n";
    if (!fs::is_empty(workspace.path("cards")))
      text += fmt::format("Cards: {}\n", workspace.path("cards").string());
  }
  if ((stages & with_report) != 0)
    text += fmt::format("Report: {}\n", workspace.path("report.html").string());
  return text;
}

/// A study of curves has both inverse routes, and `run` takes the direct one.
unsigned usual_stages(const Model& model) {
  if (dynamic_cast<const CurveModel*>(&model) != nullptr) return with_dataset | with_identify | with_report;
  return with_dataset | with_training | (model.measurements() == nullptr ? 0U : with_inverse) | with_report;
}

void run_stages(const Call& call, unsigned stages) {
  const StudyCall given(call);
  const Study& study = given.study;
  Model* model = given.model.get();
  if (stages == every_stage && !study.names_in("runs").empty()) return run_comparison(given);
  if (stages == every_stage) stages = usual_stages(*model);
  if ((stages & with_identify) != 0) check_identify(study, as_curve_model(*model, "identify"));
  if ((stages & with_training) != 0) check_training(study, *model);
  if ((stages & with_inverse) != 0) check_inverse(study, *model);
  if (call.options.flag("check")) return given.answer_check();

  const auto part = chosen_part(call, stages);
  Workspace workspace(study, call.options.text("out"), call.ranks,
                      part ? std::optional(part->index) : std::nullopt);
  if (part) {
    make_dataset_part(workspace, *model, *part);
    return call.answer(workspace.summary(), "");
  }
  if ((stages & with_dataset) != 0) make_dataset(workspace, *model);
  if ((stages & with_training) != 0) {
    train_surrogate(workspace, *model);
    cross_validate(workspace, *model);
  }
  if ((stages & with_inverse) != 0) invert(workspace, *model);
  if ((stages & with_identify) != 0) identify(workspace, as_curve_model(*model, "identify"));
  if ((stages & with_report) != 0) make_report(workspace, *model);
  const Json summary = workspace.summary();
  if ((stages & with_identify) != 0 && call.ranks.is_root() && summary["identify"].contains("parameters"))
    given.warn_of_missing_density();
  call.answer(summary, call.ranks.is_root() ? outcome_text(workspace, *model, summary, stages) : "");
}

Command study_command(const std::string& name, std::string summary, unsigned stages) {
  std::vector<Setting> options =
      study_options("Only check the study, and estimate its time, memory and disk.");
  if (stages == with_dataset)
    options.push_back(Setting::text(
        "part", "",
        "I/N: simulate only part I of N, beside other jobs, and leave the merge to a later call."));
  if ((stages & with_identify) != 0) options.push_back(units_option());
  return {name,
          "STUDY",
          std::move(summary),
          fmt::format("mpirun -n 2 sherd {0} input/{1}.ini --out results/{1}", name,
                      stages == with_identify ? "abs" : "alumina"),
          options,
          [stages](const Call& call) { run_stages(call, stages); }};
}

}  // namespace

std::vector<Command> study_commands() {
  return {
      study_command("run", "Every stage that a study needs, resuming what is there.", every_stage),
      study_command("dataset", "Simulate a study's Latin-hypercube samples into dataset.h5.", with_dataset),
      study_command("train", "Train, cross-validate and test the surrogate.", with_training),
      study_command("invert", "Search for the parameters behind the measurements, with a particle swarm.",
                    with_inverse),
      study_command(
          "identify",
          "From measured curves to parameters, intervals and a card, with a network trained backwards.",
          with_identify),
      study_command("report", "Write report.html for the finished stages.", with_report)};
}

}  // namespace sherd
