#include "cli/help.hpp"

#include <fmt/core.h>

#include "ceramic/ceramic_test.hpp"
#include "core/text.hpp"
#include "models/model_kinds.hpp"

namespace sherd {
namespace {

constexpr std::string_view conventions =
    "Units: mm, N, MPa, s; flaw sizes in micrometres; toughness in MPa m^0.5. Results go to standard output "
    "and progress to standard error. Exit status: 0 done, 2 bad input, 75 stopped cleanly and resumable, 1 "
    "anything else.";
constexpr std::string_view overriding =
    "Any study key can be given as --section.key=value; `sherd help keys` lists them.";

std::string values_of(const Setting& setting) {
  if (setting.type == Setting::Type::flag) return "";
  std::vector<std::string> notes;
  if (setting.type != Setting::Type::text) notes.push_back(setting.allowed());
  if (!setting.default_value.empty()) notes.push_back("default " + setting.default_value);
  if (setting.repeats) notes.emplace_back("may repeat");
  return join(notes, "; ");
}

std::string settings_help(const std::vector<Setting>& settings, std::string_view prefix) {
  std::string text;
  for (const Setting& setting : settings) {
    const std::string values = values_of(setting);
    text += fmt::format("  {:<24} {}", std::string(prefix) + setting.name,
                        wrapped(setting.description + (values.empty() ? "" : " (" + values + ")"), 27));
  }
  return text;
}

std::string settings_markdown(const std::vector<Setting>& settings, std::string_view prefix) {
  std::string text = "| Name | Meaning | Values |\n|---|---|---|\n";
  for (const Setting& setting : settings)
    text +=
        fmt::format("| `{}{}` | {} | {} |\n", prefix, setting.name, setting.description, values_of(setting));
  return text;
}

std::string usage(const Command& command) {
  return fmt::format("sherd {}{}{} [options]", command.name, command.operand.empty() ? "" : " ",
                     command.operand);
}

std::string tests_help() {
  return fmt::format("A TEST is one of {}; or it is spelled out, in mm, as one of {}",
                     join(standard_test_names()), join(test_spellings(), " "));
}

}  // namespace

std::string overview_help(const std::vector<Command>& commands) {
  std::string text =
      "sherd turns mechanical test results into material parameters, and predicts from them.\n\n"
      "Usage: [mpirun -n N] sherd COMMAND [options]\n\n";
  for (const Command& command : commands)
    text += fmt::format("  {:<10} {}", command.name, wrapped(command.summary, 13));
  return text + "\n`sherd COMMAND --help` explains one, and `sherd help keys` lists the keys of a study.\n" +
         wrapped(conventions);
}

std::string command_help(const Command& command) {
  const std::string options = settings_help(command.options, "--");
  std::string text = fmt::format("Usage: {}\n\n{}\n{}\nExample: {}\n", usage(command),
                                 wrapped(command.summary), options, command.example);
  if (command.operand == "STUDY") text += "\n" + wrapped(overriding);
  if (options.contains("TEST")) text += "\n" + wrapped(tests_help());
  return text;
}

std::string keys_help() {
  std::string text = "Keys of every study:\n" + settings_help(pipeline_keys(model_kinds()), "");
  for (const ModelKind& kind : model_kinds())
    text += fmt::format("\nWith study.model = {}:\n{}", kind.name, settings_help(kind.keys(), ""));
  return text;
}

std::string commands_markdown(const std::vector<Command>& commands) {
  std::string text =
      fmt::format("<!-- Written by `sherd help markdown commands`. -->\n# Commands\n\n{}\n\n{}\n\n{}\n",
                  conventions, overriding, tests_help());
  for (const Command& command : commands)
    text += fmt::format("\n## `{}`\n\n{}\n\n    {}\n\n{}", usage(command), command.summary, command.example,
                        settings_markdown(command.options, "--"));
  return text;
}

std::string keys_markdown() {
  std::string text =
      "<!-- Written by `sherd help markdown keys`. -->\n# Study keys\n\n[Studies](studies.md) explains the "
      "file.\n\n## Every study\n\n" +
      settings_markdown(pipeline_keys(model_kinds()), "");
  for (const ModelKind& kind : model_kinds())
    text += fmt::format("\n## `study.model = {}`\n\n{}", kind.name, settings_markdown(kind.keys(), ""));
  return text;
}

}  // namespace sherd
