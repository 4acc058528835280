#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/resources.hpp"
#include "models/plasticity/guessed_study.hpp"

namespace sherd {
namespace {

constexpr std::uint64_t largest_example_bytes = 100'000'000;

/// The files below a folder that ships with the program, by their paths in the source tree.
std::vector<fs::path> shipped_files(const fs::path& folder) {
  if (!fs::is_directory(resource(folder)))
    fail("{} is missing; install sherd again with `cmake --install`", resource(folder).string());
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(resource(folder)))
    if (entry.is_regular_file()) files.push_back(folder / entry.path().lexically_relative(resource(folder)));
  std::sort(files.begin(), files.end());
  return files;
}

fs::path example_study(const std::string& name) {
  std::vector<std::string> names;
  for (const fs::path& file : shipped_files("input")) {
    if (file.parent_path() != "input" || file.extension() != ".ini") continue;
    if (file.stem() == name) return file;
    names.push_back(file.stem());
  }
  refuse("there is no example {}; give --example one of {}", quote(name), join(names));
}

std::string shell_word(const std::string& text) {
  if (boost::all(text, boost::is_alnum() || boost::is_any_of("/._-"))) return text;
  return "'" + boost::replace_all_copy(text, "'", "'\\''") + "'";
}

void copy_shipped(const fs::path& name, const fs::path& target) {
  std::string content = read_file(resource(name), largest_example_bytes);
  if (name == "jobs/site.sh")
    boost::replace_first(content, "$jobs/../build/sherd", shell_word(program_path()));
  make_folder(target.parent_path());
  write_file(target, content);
  if (content.starts_with("#!")) fs::permissions(target, fs::perms::owner_exec, fs::perm_options::add);
}

/// The study's paths are tried from its folder, so that is made first, and taken back after a refusal.
GuessedStudy guess_study(const SettingValues& options, const fs::path& folder) {
  std::vector<fs::path> made;
  std::error_code ignored;
  for (fs::path each = folder; each.has_relative_path() && !fs::exists(fs::symlink_status(each, ignored));
       each = each.parent_path())
    made.push_back(each);
  make_folder(folder);
  try {
    return study_from_curves(options.texts("data"), options.text("material"), folder);
  } catch (const InputError&) {
    for (const fs::path& each : made) fs::remove(each, ignored);
    throw;
  }
}

/// Someone who has only built the program has no `sherd` on their PATH.
std::string program_word() {
  const char* path = std::getenv("PATH");
  std::error_code ignored;
  for (const std::string& folder : split(path == nullptr ? "" : path, ":"))
    if (fs::equivalent(fs::path(folder) / "sherd", program_path(), ignored)) return "sherd";
  return shell_word(program_path());
}

std::string next_steps(const fs::path& folder, const fs::path& study) {
  const std::string name = study.stem();
  const std::string command = name == "scaling"               ? "scaling"
                              : name.ends_with("-comparison") ? "compare"
                                                              : "run";
  return fmt::format(
      "Next:\n{0}  {1} {2} {3} --out results/{4}\n"
      "or, on a cluster, edit jobs/site.sh and run\n  jobs/submit {5} {3} results/{4}\n",
      folder == "." ? "" : "  cd " + shell_word(folder) + "\n", program_word(), command, study.string(), name,
      command == "scaling" ? "scaling" : "study");
}

void run_init(const Call& call) {
  const fs::path folder = call.operands.empty() ? "." : call.operands[0];
  const bool from_curves = call.options.has("data");
  const fs::path study = from_curves ? "material.ini" : example_study(call.options.text("example"));
  std::vector<fs::path> files = shipped_files("jobs");
  std::vector<std::string> written, kept;
  if (from_curves) {
    if (call.options.was_given("example")) refuse("give --data or --example, not both");
    if (fs::exists(fs::symlink_status(folder / study)))
      refuse("{} is there already; move it away, or name another folder", (folder / study).string());
    const GuessedStudy guessed = guess_study(call.options, folder);
    write_file(folder / study, guessed.text);
    call.note(guessed.finding);
    for (const std::string& warning : guessed.warnings) call.note("Warning: " + warning + ".");
    written.push_back(study);
  } else {
    if (call.options.was_given("material")) refuse("--material is for the curves of --data");
    files.push_back(study);
    files.append_range(shipped_files("input/data"));
  }
  make_folder(folder);
  for (const fs::path& name : files) {
    const bool present = fs::exists(fs::symlink_status(folder / name));
    if (!present) copy_shipped(name, folder / name);
    (present ? kept : written).push_back(name);
  }
  if (std::ranges::contains(kept, study.string()))
    call.note(fmt::format("{} is there already, and is left as it is.", (folder / study).string()));
  call.answer({{"study", (folder / study).string()}, {"written", written}, {"kept", kept}},
              fmt::format("Wrote {} file{} in {}{}. {}", written.size(), written.size() == 1 ? "" : "s",
                          folder == "." ? "this folder" : folder.string(),
                          kept.empty() ? "" : fmt::format(", and kept the {} already there", kept.size()),
                          next_steps(folder, study)));
}

}  // namespace

Command init_command() {
  return {
      "init",
      "[FOLDER]",
      "Start a study with its SLURM job scripts, from an example or from your own curves. Overwrites "
      "nothing.",
      "sherd init my-study --example alumina",
      {Setting::text("example", "alumina", "The study to start from; an unknown name lists them all."),
       Setting::text(
           "data", "",
           "FILE@SPECIMEN: a measured curve and its specimen, such as bar.csv@tension:diameter=10,gauge=50.")
           .repeated(),
       Setting::choice("material", {"auto", "voce", "swift", "samp1"},
                       "For those curves; auto takes voce above a modulus of 15 GPa, and samp1 below.")},
      on_root_only(run_init)};
}

}  // namespace sherd
