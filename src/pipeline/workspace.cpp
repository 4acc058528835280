#include "pipeline/workspace.hpp"

#include <unistd.h>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/json_file.hpp"
#include "io/result_folder.hpp"

namespace sherd {
namespace {

constexpr int record_version = 1;

fs::path record_name(const std::string& stage) { return fs::path("stages") / (stage + ".json"); }

Json load_records(const Study& study, const fs::path& folder) {
  Json records = Json::object();
  if (!fs::is_directory(folder / "stages")) {
    refuse_foreign(folder / "summary.json");
    return records;
  }
  std::vector<Json> found;
  for (const auto& entry : fs::directory_iterator(folder / "stages")) {
    if (entry.path().extension() != ".json") continue;
    const Json& record = found.emplace_back(read_json_file(entry.path(), "stage", record_version));
    if (record.value("study", "") != study.text("study.name"))
      refuse("{} holds the results of study {}, not {}; choose another --out", folder.string(),
             quote(record.value("study", "")), quote(study.text("study.name")));
  }
  std::ranges::sort(found, {}, [](const Json& record) { return record.at("order").get<int>(); });
  for (const Json& record : found) records[record.at("stage").get<std::string>()] = record;
  return records;
}

}  // namespace

Workspace::Workspace(const Study& study, fs::path folder, Communicator ranks, std::optional<std::size_t> part)
    : study_(study),
      folder_(std::move(folder)),
      ranks_(std::move(ranks)),
      records_(std::make_unique<Json>(Json::object())) {
  std::string shared;
  ranks_.on_root([&] {
    make_folder(folder_);
    lock_.emplace(folder_, part);
    lock_->begin_turn();
    shared = json_text(load_records(study_, folder_));
  });
  ranks_.broadcast(shared);
  *records_ = Json::parse(shared);
  ranks_.agree([&] {
    if (!fs::is_directory(folder_))
      refuse("rank {} cannot see {}; choose an --out on a file system that all nodes share", ranks_.rank(),
             folder_.string());
  });
}

Workspace::~Workspace() = default;

void Workspace::check_folder(const Study& study, const fs::path& folder) {
  fs::path existing = fs::absolute(folder);
  while (!fs::exists(existing)) existing = existing.parent_path();
  if (!fs::is_directory(existing)) throw_file_error("create", folder, ENOTDIR);
  if (access(existing.c_str(), W_OK) != 0) throw_file_error("write in", existing, errno);
  load_records(study, folder);
}

void Workspace::say(const std::string& line) const {
  if (speaks()) fmt::print(stderr, "{}\n", line);
}

std::map<std::string, std::string> Workspace::keys(const StageSpec& stage) const {
  std::vector<std::string> stages = stage.after;
  stages.push_back(stage.name);
  auto all = study_.keys_of(stages);
  all.insert(stage.extra_keys.begin(), stage.extra_keys.end());
  return all;
}

std::string Workspace::fingerprint(const StageSpec& stage) const {
  const bool recorded = records_->contains(stage.name) && difference(stage).empty();
  return recorded ? records_->at(stage.name).at("fingerprint").get<std::string>()
                  : checksum_text(json_text(keys(stage)));
}

std::string Workspace::difference(const StageSpec& stage) const {
  const Json& stored = records_->at(stage.name).at("keys");
  std::map<std::string, std::string> present = keys(stage);
  for (const auto& [name, value] : stored.items())
    if (std::ranges::any_of(study_.settings(), [&](const Setting& each) { return each.stands_for(name); }))
      present.try_emplace(name);
  for (const auto& [name, value] : present) {
    // A key that a later version added has its default in an earlier record.
    const auto setting = std::ranges::find(study_.settings(), name, &Setting::name);
    const bool has_default = setting != study_.settings().end() && !setting->default_value.empty();
    const std::string before =
        stored.value(name, has_default ? setting->canonical(setting->default_value, "") : "");
    if (before == value) continue;
    return setting == study_.settings().end()
               ? "a different " + name
               : fmt::format("{} = {}, not {}", name, quote(before), quote(value));
  }
  return "";
}

bool Workspace::is_finished(const StageSpec& stage) const {
  if (!records_->contains(stage.name) || !records_->at(stage.name).at("finished") ||
      !difference(stage).empty())
    return false;
  return ranks_.broadcast_value(ranks_.is_root() && std::ranges::all_of(stage.files, [&](const auto& name) {
                                  return fs::exists(path(name));
                                }));
}

void Workspace::refuse_if_outdated(const StageSpec& stage, std::string_view command) const {
  if (records_->contains(stage.name) && !difference(stage).empty())
    refuse("the {} stage in {} was run with {}; give what it was run with, or redo it with `sherd {}`",
           stage.name, folder_.string(), difference(stage), command);
}

void Workspace::require(const StageSpec& stage, std::string_view command) const {
  if (is_finished(stage)) return;
  refuse_if_outdated(stage, command);
  refuse("{} has no finished {} stage; run `sherd {}` first, or `sherd run`", folder_.string(), stage.name,
         command);
}

void Workspace::supersede(const std::string& stage) {
  std::vector<std::string> outdated;
  for (const auto& [name, record] : records_->items())
    if (std::find(record.at("after").begin(), record.at("after").end(), stage) != record.at("after").end())
      outdated.push_back(name);
  // Last, so that after a kill half way its record still starts this again.
  outdated.push_back(stage);

  ranks_.on_root([&] {
    const fs::path target = new_superseded_folder(folder_);
    make_folder(target / "stages");
    if (fs::exists(path("summary.json"))) fs::rename(path("summary.json"), target / "summary.json");
    for (const std::string& name : outdated) {
      for (const char* list : {"files", "scratch"})
        for (const std::string file : records_->at(name).at(list))
          if (const fs::path own = fs::path(file).filename(); fs::exists(path(own)))
            fs::rename(path(own), target / own);
      fs::rename(path(record_name(name)), target / record_name(name));
    }
    say(fmt::format("{}: earlier results moved to {}", stage, target.string()));
  });
  for (const std::string& name : outdated) records_->erase(name);
}

void Workspace::begin(const StageSpec& stage) {
  since_begin_.restart();
  const std::string file = ranks_.is_root() ? fs::weakly_canonical(fs::absolute(study_.file())) : "";
  if (records_->contains(stage.name) && !difference(stage).empty()) {
    ranks_.on_root([&] {
      // Two materials may each have a study.ini.
      if (const std::string other = records_->at(stage.name).value("study_file", file);
          other != file && fs::exists(other))
        refuse("{} holds the results of study {}, which has {}; choose another --out", folder_.string(),
               other, difference(stage));
    });
    say(fmt::format("{}: it was run with {}", stage.name, difference(stage)));
    supersede(stage.name);
  }
  if (stage.name != "report" && records_->contains("report")) supersede("report");
  if (records_->contains(stage.name)) {
    Json& record = records_->at(stage.name);
    if (record["finished"]) record["seconds"] = 0.0;
    record["finished"] = false;
  } else {
    ranks_.on_root([&] {
      for (const auto* list : {&stage.files, &stage.scratch})
        for (const std::string& name : *list) refuse_foreign(path(name));
    });
    const int order = records_->empty() ? 0 : records_->back().at("order").get<int>() + 1;
    const std::string hash = fingerprint(stage);
    (*records_)[stage.name] = {{"study", study_.text("study.name")},
                               {"study_file", file},
                               {"stage", stage.name},
                               {"order", order},
                               {"after", stage.after},
                               {"files", stage.files},
                               {"scratch", stage.scratch},
                               {"fingerprint", hash},
                               {"keys", keys(stage)},
                               {"finished", false},
                               {"seconds", 0.0}};
  }
  store(stage.name);
}

void Workspace::drop(const StageSpec& stage) {
  if (!records_->contains(stage.name)) return;
  supersede(stage.name);
  ranks_.on_root([&] { write_summary(); });
}

void Workspace::pause(const StageSpec& stage) {
  Json& seconds = records_->at(stage.name)["seconds"];
  seconds = seconds.get<double>() + ranks_.broadcast_value(since_begin_.seconds());
  since_begin_.restart();
  store(stage.name);
}

void Workspace::finish(const StageSpec& stage, const Json& summary, const Json& details) {
  Json& record = records_->at(stage.name);
  record.update({{"finished", true}, {"ranks", ranks_.size()}, {"summary", summary}, {"details", details}});
  pause(stage);
  ranks_.on_root([&] {
    for (const std::string& name : stage.scratch) fs::remove_all(path(name));
  });
  say(fmt::format("{}: done in {}", stage.name, readable_duration(record["seconds"])));
}

void Workspace::end_set_up() {
  if (lock_) lock_->end_turn();
}

void Workspace::store(const std::string& stage) {
  ranks_.on_root([&] {
    make_folder(path("stages"));
    // The summary first: a kill between the two then repeats the stage, and never leaves it out.
    write_summary();
    write_json_file(path(record_name(stage)), "stage", record_version, records_->at(stage));
  });
}

void Workspace::write_summary() const { write_json_file(path("summary.json"), "summary", 1, summary()); }

const Json& Workspace::details(const StageSpec& stage) const {
  return records_->at(stage.name).at("details");
}

Json Workspace::summary() const {
  Json all{{"study", study_.text("study.name")}, {"seconds", Json::object()}};
  for (const auto& [name, record] : records_->items()) {
    if (!record.at("finished")) continue;
    all["seconds"][name] = record.at("seconds");
    all.update(record.at("summary"), true);
  }
  return all;
}

}  // namespace sherd
