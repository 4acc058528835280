#include "pipeline/study/setting.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/written_path.hpp"

namespace sherd {
namespace {

std::optional<std::string> canonical_number(const Setting& setting, std::string_view text) {
  const auto value = parse_number(text);
  if (!value || *value < setting.lowest || *value > setting.highest) return {};
  if (setting.type != Setting::Type::integer) return fmt::format("{}", *value);
  // "10.000" is ten thousand to some readers.
  const bool grouped = text.size() > 4 && text[text.size() - 4] == '.' && text.ends_with("000");
  if (*value != std::floor(*value) || grouped) return {};
  return fmt::format("{:.0f}", *value);
}

std::optional<std::string> canonical_range(const Setting& setting, std::string text) {
  for (const std::string_view between : {"..", " to ", ", "})
    if (const std::size_t at = text.find(between); at != std::string::npos)
      text.replace(at, between.size(), " ");
  const auto ends = split(text, " \t");
  if (ends.empty() || ends.size() > 2) return {};
  const auto low = canonical_number(setting, ends.front());
  const auto high = canonical_number(setting, ends.back());
  if (!low || !high || parse_number(*low) > parse_number(*high)) return {};
  return *low == *high ? *low : *low + " to " + *high;
}

std::optional<std::string> canonical_value(const Setting& setting, std::string_view text) {
  const std::string lower = lower_case(text);
  const auto among = [&](const std::vector<std::string>& words) {
    return std::ranges::contains(words, lower);
  };
  switch (setting.type) {
    case Setting::Type::flag:
      if (among({"true", "yes", "on", "1"})) return "true";
      if (among({"false", "no", "off", "0"})) return "false";
      return {};
    case Setting::Type::integer:
    case Setting::Type::number:
      return canonical_number(setting, text);
    case Setting::Type::range:
      return canonical_range(setting, lower);
    case Setting::Type::choice:
      return among(setting.choices) ? std::optional(lower) : std::nullopt;
    case Setting::Type::text:
      break;
  }
  if (text.contains('\n')) return {};
  return setting.names_files ? written_path(text) : std::string(text);
}

/// For a number that looks right to its writer.
std::string_view spelling_hint(Setting::Type type, std::string_view value) {
  if (type == Setting::Type::choice) return "";
  if (value.contains("–")) return ", with - and not a dash";
  if (value.contains(',')) return ", with a decimal point and no commas";
  const bool grouped = value.size() > 4 &&
                       (value[value.size() - 4] == '.' || value[value.size() - 4] == ' ') &&
                       value.find_first_not_of("0123456789. ") == std::string_view::npos;
  return grouped && type == Setting::Type::integer ? ", with no mark between thousands" : "";
}

}  // namespace

Setting Setting::flag(std::string name, std::string description) {
  return {std::move(name), Type::flag, "false", std::move(description)};
}

Setting Setting::integer(std::string name, std::string default_value, double lowest, double highest,
                         std::string description) {
  return {std::move(name), Type::integer, std::move(default_value), std::move(description), lowest, highest};
}

Setting Setting::number(std::string name, std::string default_value, double lowest, double highest,
                        std::string description) {
  return {std::move(name), Type::number, std::move(default_value), std::move(description), lowest, highest};
}

Setting Setting::range(std::string name, std::string default_value, double lowest, double highest,
                       std::string description) {
  return {std::move(name), Type::range, std::move(default_value), std::move(description), lowest, highest};
}

Setting Setting::choice(std::string name, std::vector<std::string> choices, std::string description) {
  std::string first = choices.front();
  return {std::move(name), Type::choice, std::move(first), std::move(description), 0, 0, std::move(choices)};
}

Setting Setting::text(std::string name, std::string default_value, std::string description) {
  return {std::move(name), Type::text, std::move(default_value), std::move(description)};
}

Setting Setting::file(std::string name, std::string description) {
  Setting setting = text(std::move(name), "", std::move(description));
  setting.names_files = true;
  return setting;
}

Setting Setting::repeated() && {
  repeats = true;
  return std::move(*this);
}

Setting Setting::from(std::string first_stage) && {
  stage = std::move(first_stage);
  return std::move(*this);
}

std::string Setting::canonical(std::string_view value, std::string_view place) const {
  if (auto result = canonical_value(*this, trim(value))) return *result;
  refuse("{}{} is {}; give {}{}", place, name, quote(value), allowed(), spelling_hint(type, value));
}

std::string Setting::allowed() const {
  const std::string span = fmt::format("from {:g} to {:g}", lowest, highest);
  switch (type) {
    case Type::flag:
      return "true or false";
    case Type::integer:
      return "a whole number " + span;
    case Type::number:
      return "a number " + span;
    case Type::range:
      return "'LOW to HIGH' or one fixed value, " + span;
    case Type::choice:
      return "one of " + join(choices);
    case Type::text:
      break;
  }
  return "one line of text";
}

}  // namespace sherd
