#include "cli/study_call.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "io/cards/material_card.hpp"
#include "models/model_kinds.hpp"
#include "parallel/stop_request.hpp"
#include "pipeline/estimate.hpp"
#include "pipeline/workspace.hpp"

namespace sherd {

std::vector<Setting> study_options(const std::string& check_description) {
  return {Setting::text("out", "",
                        "The folder for results. The same command again continues from what is there."),
          Setting::flag("check", check_description),
          Setting::number("wall-time", "0", 0, 1e9,
                          "Stop cleanly (status 75) after this many seconds, as on SIGUSR1; 0 never does.")};
}

Setting units_option() {
  std::vector<std::string> names(unit_systems().size());
  std::ranges::transform(unit_systems(), names.begin(), &UnitSystem::name);
  return Setting::text("units", "",
                       "The unit system of the cards, as --card.units: one of " + join(names) + ".");
}

static void check_out_folder(const StudyCall& given) {
  const Call& call = given.call;
  if (call.options.has("out"))
    call.ranks.on_root([&] { Workspace::check_folder(given.study, call.options.text("out")); });
}

static std::vector<Assignment> all_overrides(const Call& call) {
  std::vector<Assignment> overrides = call.overrides;
  if (call.options.knows("units")) overrides.push_back({"card.units", call.options.text("units"), "--"});
  return overrides;
}

StudyCall::StudyCall(const Call& call)
    : call(call), study(Study::read(call.operands[0], all_overrides(call), model_kinds(), call.ranks)) {
  if (call.options.knows("wall-time")) listen_for_stop(call.options.number("wall-time"));
  call.ranks.agree([&] { model = study.make_model(); });
}

void StudyCall::warn_of_missing_density() const {
  if (study.text("study.model") == "plasticity" && !study.has("card.density"))
    call.note(
        "Warning: the cards hold no density, which LS-DYNA and any analysis with mass need. Repeat this "
        "command with --card.density in kg/m^3.");
}

void StudyCall::answer_valid() const {
  check_out_folder(*this);
  call.answer({{"valid", true}}, call.operands[0] + " is valid.\n");
}

void StudyCall::answer_check() const {
  check_out_folder(*this);
  const Estimate estimate = estimate_cost(study, *model, call.ranks.size());
  ReportTable table{
      fmt::format("{} is valid. Rough estimates for {} rank(s):", call.operands[0], call.ranks.size()),
      {"rows", std::to_string(estimate.rows)}};
  Json seconds;
  for (const auto& [stage, value] : estimate.seconds) {
    table.rows.push_back({stage, readable_duration(value)});
    seconds[stage] = value;
  }
  table.rows.push_back({"memory a rank", readable_bytes(estimate.memory_bytes)});
  table.rows.push_back({"disk", readable_bytes(estimate.disk_bytes)});
  call.answer({{"valid", true},
               {"rows", estimate.rows},
               {"estimated_seconds", seconds},
               {"estimated_memory_bytes", estimate.memory_bytes},
               {"estimated_disk_bytes", estimate.disk_bytes}},
              as_text(table));
}

}  // namespace sherd
