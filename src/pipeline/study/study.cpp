#include "pipeline/study/study.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/text_file.hpp"
#include "pipeline/model.hpp"
#include "pipeline/study/syntax.hpp"

namespace sherd {

Study Study::read(const fs::path& file, const std::vector<Assignment>& overrides,
                  const std::vector<ModelKind>& kinds, const Communicator& ranks) {
  std::string text;
  ranks.on_root([&] { text = read_text_file(file, 1'000'000); });
  ranks.broadcast(text);
  Study study = parse(text, file, overrides, kinds);
  ranks.agree([&] { study.note_file_checksums(); });
  return study;
}

void Study::note_file_checksums() {
  for (const Setting& setting : settings()) {
    if (!setting.names_files) continue;
    for (const std::string& name : texts(setting.name))
      file_checksums_[setting.name] += checksum_text(refusing_at(where(setting.name), [&] {
        return read_file(folder_of(setting.name) / name, Setting::largest_file_bytes);
      }));
  }
}

Study Study::parse(const std::string& text, const fs::path& file, const std::vector<Assignment>& overrides,
                   const std::vector<ModelKind>& kinds) {
  const std::vector<Assignment> in_file = parse_ini(text, file.string());
  if (in_file.empty()) refuse("{} holds no keys; start from one of the studies in input/", file.string());

  // The model decides which other keys there are.
  std::vector<Setting> settings = pipeline_keys(kinds);
  const Setting& model_key = *std::ranges::find(settings, "study.model", &Setting::name);
  std::string model = model_key.default_value;
  for (const auto* source : {&in_file, &overrides})
    for (const Assignment& each : *source)
      if (each.name == model_key.name) model = model_key.canonical(each.value, each.place);
  const ModelKind& kind = *std::ranges::find(kinds, model, &ModelKind::name);
  for (Setting& key : kind.keys()) settings.push_back(std::move(key));
  std::ranges::find(settings, "study.name", &Setting::name)->default_value = file.stem();

  Study study(std::move(settings), kind, file);
  study.assign(in_file);
  study.assign(overrides);
  return study;
}

std::unique_ptr<Model> Study::make_model() const { return kind_.make(*this); }

fs::path Study::folder_of(const std::string& key) const {
  return where(key).starts_with("--") ? "" : file_.parent_path();
}

std::string Study::resolved() const {
  std::vector<std::string> order;
  std::map<std::string, std::string> sections;
  for (const Setting& setting : settings()) {
    const std::size_t dot = setting.name.find('.');
    const std::string section = setting.name.substr(0, dot);
    if (!sections.contains(section)) order.push_back(section);
    std::string& lines = sections[section];
    for (const std::string& value : texts(setting.name))
      lines += fmt::format("{} = {}\n", setting.name.substr(dot + 1), ini_value(value));
  }
  std::vector<std::string> blocks;
  for (const std::string& section : order)
    if (!sections[section].empty()) blocks.push_back(fmt::format("[{}]\n{}", section, sections[section]));
  return join(blocks, "\n");
}

std::map<std::string, std::string> Study::keys_of(const std::vector<std::string>& stages) const {
  std::map<std::string, std::string> keys;
  for (const Setting& setting : settings()) {
    if (!std::ranges::contains(stages, setting.stage)) continue;
    keys[setting.name] = join(texts(setting.name), " | ");
    if (file_checksums_.contains(setting.name))
      keys["content of " + setting.name] = file_checksums_.at(setting.name);
  }
  return keys;
}

}  // namespace sherd
