#include "models/ceramic/lab/specimen_marks.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/table/units.hpp"

namespace sherd {
namespace {

bool is_among(const std::string& text, Words words) { return std::ranges::contains(words, lower_case(text)); }

std::optional<std::size_t> marks_column(const LabTable& lab, const SettingValues& options,
                                        const std::string& option, const std::vector<std::size_t>& by_name) {
  if (!options.has(option)) return by_name.empty() ? std::nullopt : std::optional(by_name.front());
  return lower_case(options.text(option)) == "none" ? std::nullopt
                                                    : std::optional(lab.table().column(options.text(option)));
}

Labels read_labels(const LabTable& lab, const SettingValues& options, const std::string& option,
                   const std::vector<std::size_t>& by_name, std::size_t most) {
  const auto first = marks_column(lab, options, option, by_name);
  if (!first) return {};
  const std::vector<std::size_t> columns = options.has(option) ? std::vector{*first} : by_name;
  Labels labels = lab.labels(columns, most);
  if (labels.names.size() > most)
    refuse(
        "{}, column {}: more than {} different values, which is past the limit; give --{} none, or another "
        "column",
        lab.table().name(), quote(labels.column), most, option);
  return labels;
}

bool contains_any(const std::string& text, Words words) {
  return std::ranges::any_of(
      words, [lower = lower_case(text)](std::string_view word) { return lower.contains(word); });
}

bool says_survived(const std::string& text) {
  return !contains_any(text, {"uncensored", "not censored", "not surviv"}) &&
         (is_among(text, {"suspension"}) ||
          contains_any(text, {"surviv", "runout", "run-out", "run out", "suspend", "censored", "unbroken",
                              "not broken", "not break", "n't break", "not fail", "intact", "no failure",
                              "no fracture", "durchläufer"}));
}

/// `yes_means_failed` is what the column's name says of a yes or a 1, if anything.
std::optional<bool> broke(const std::string& text, std::optional<bool> yes_means_failed) {
  if (says_survived(text) || is_among(text, {"s", "nf"})) return false;
  if (is_among(text, {"failed", "fail", "failure", "broke", "broken", "fracture", "fractured", "bruch"}))
    return true;
  if (is_among(text, {"f"}) && !yes_means_failed) return true;
  const bool yes = is_among(text, {"1", "1.0", "1,0", "y", "yes", "t", "true", "ja", "wahr"});
  if (!yes_means_failed ||
      (!yes && !is_among(text, {"0", "0.0", "0,0", "n", "no", "f", "false", "nein", "falsch"})))
    return {};
  return yes == *yes_means_failed;
}

/// A column of any name that marks some specimen as unbroken.
std::vector<std::size_t> columns_that_show_survivors(const LabTable& lab) {
  const auto flags = lab.named({"status", "event", "failure", "fracture"});
  std::vector<std::size_t> found = flags;
  for (std::size_t column = 0; column < lab.table().columns().size(); ++column)
    if (!lab.table().columns()[column].numeric) found.push_back(column);
  std::erase_if(found, [&](std::size_t column) {
    const auto names = lab.labels(column, 1000).names;
    const auto has = [&](Words words) {
      return std::ranges::any_of(names, [&](const std::string& name) { return is_among(name, words); });
    };
    // NF needs an F beside it: among origins it means "not found".
    const bool coded =
        names.size() == 2 && ((has({"f"}) && has({"nf"})) ||
                              (std::ranges::contains(flags, column) && has({"0", "s", "no", "false"})));
    return !coded && std::ranges::none_of(names, says_survived);
  });
  return found;
}

}  // namespace

std::vector<bool> read_failed(const LabTable& lab, const SettingValues& options) {
  const auto plain = lab.named({"failed", "broken", "broke", "fractured", "specimen failed",
                                "specimen broken", "gebrochen", "uncensored", "not censored"});
  std::vector<std::size_t> negated = lab.mentioning(
      {"censor", "surviv", "runout", "run out", "suspended", "unbroken", "not broken", "not failed"});
  negated.append_range(lab.named({"intact", "no failure", "durchläufer"}));
  std::erase_if(negated, [&](std::size_t column) { return std::ranges::contains(plain, column); });
  const std::vector<std::size_t>& by_name = plain.empty() ? negated : plain;
  const bool self_explaining = !by_name.empty() || options.has("failed");
  const auto column =
      marks_column(lab, options, "failed", self_explaining ? by_name : columns_that_show_survivors(lab));
  if (!column) return {};
  std::optional<bool> yes_means_failed = !std::ranges::contains(negated, *column);
  if (!self_explaining) yes_means_failed.reset();
  const Labels labels = lab.labels(*column, SIZE_MAX - 1);
  // Among free remarks, only the survivors are marked.
  const bool remarks = !self_explaining && std::ranges::any_of(labels.names, says_survived);
  std::vector<std::optional<bool>> meanings;
  meanings.reserve(labels.names.size());
  for (const std::string& name : labels.names)
    meanings.push_back(remarks ? !says_survived(name) : broke(name, yes_means_failed));
  // "F" is false beside "T", and failed beside "S".
  if (std::ranges::any_of(
          labels.names, [](const std::string& name) { return is_among(name, {"s"}) || says_survived(name); }))
    for (std::size_t i = 0; i < meanings.size(); ++i)
      if (is_among(labels.names[i], {"f"})) meanings[i] = true;
  std::vector<bool> failed;
  for (const std::uint32_t name : labels.of_row) {
    if (!meanings[name])
      refuse(
          "{}: {} does not say whether the specimen broke; use a column named failed that holds 1 or 0 in "
          "every row, or give --failed none",
          lab.place(failed.size(), *column), quote(labels.names[name]));
    failed.push_back(meanings[name] == true);
  }

  return failed;
}

Labels read_origins(const LabTable& lab, const SettingValues& options) {
  auto by_name = lab.named({"origin", "origins", "fracture origin", "failure origin", "origin type", "flaw",
                            "flaw type", "flaw origin", "defect", "defect type", "bruchursprung"});
  for (const std::size_t column : lab.mentioning({"location", "position", "site"}))
    if (std::ranges::any_of(lab.labels(column, 50).names,
                            [](const std::string& name) { return kind_of_origin(name).has_value(); }))
      by_name.push_back(column);
  std::erase_if(by_name, [&](std::size_t column) { return !lab.table().columns()[column].unit.empty(); });
  return read_labels(lab, options, "origin", by_name, 50);
}

Labels read_groups(const LabTable& lab, const SettingValues& options) {
  auto by_name = lab.mentioning({"batch", "lot", "charge", "group", "material"});
  for (const std::size_t column : lab.named({"gauge", "gauge length", "gage", "gage length"}))
    if (lab.labels(column, 10).names.size() <= 10) by_name.push_back(column);
  std::erase_if(by_name, [&](std::size_t column) {
    return unit_factor(lab.table().columns()[column].unit, Quantity::stress) ||
           lab.labels(column, 1).names.size() == 1;
  });
  if (options.has("column")) std::erase(by_name, lab.table().column(options.text("column")));
  Labels groups = read_labels(lab, options, "group", by_name, 1000);
  if (const auto blank = std::ranges::find(groups.names, ""); blank != groups.names.end())
    refuse("{}, line {}: the {} is blank; fill it in on every row, or give --group none", lab.table().name(),
           lab.line(std::ranges::find(groups.of_row, blank - groups.names.begin()) - groups.of_row.begin()),
           quote(groups.column));
  return groups;
}

std::vector<std::string> mixed_conditions(const LabTable& lab) {
  const auto rates = lab.mentioning({"rate", "stressrate", "loadrate", "speed", "geschwindigkeit"});
  auto temperatures = lab.mentioning({"temperatur"});
  temperatures.append_range(lab.named({"temp", "test temp", "temp c", "temp k"}));
  std::vector<std::string> warnings;
  for (std::size_t i = 0; i < lab.table().columns().size(); ++i) {
    const TableColumn& column = lab.table().columns()[i];
    const bool is_rate = std::ranges::contains(rates, i);
    const bool is_temperature =
        std::ranges::contains(temperatures, i) || is_among(column.unit, {"°c", "°f", "degc", "k"});
    if (!column.numeric || !(is_rate || is_temperature)) continue;
    const std::vector<double> values = lab.stated_numbers(i);
    if (values.empty()) continue;
    const auto [low, high] = std::ranges::minmax(values);
    if (is_rate ? low > 0 && high >= 5 * low : high - low >= 50)
      warnings.push_back(
          fmt::format("{} mixes test conditions, as {} runs from {:g} to {:g}, so its pooled strengths hold "
                      "for none of them; choose rows with --where",
                      lab.table().name(), quote(column.heading), low, high));
  }
  return warnings;
}

bool is_unknown_origin(const std::string& name) {
  // An origin and its location are joined, as in "? ?".
  return std::ranges::all_of(split(name, " "), [](const std::string& word) {
    return is_among(word, {"?",
                           "??",
                           "-",
                           "--",
                           "u",
                           "na",
                           "n/a",
                           "nd",
                           "n.d.",
                           "none",
                           "unknown",
                           "unidentified",
                           "undetermined",
                           "indeterminate",
                           "uncertain",
                           "unclear",
                           "lost",
                           "unbekannt",
                           "not",
                           "found",
                           "identified",
                           "determined",
                           "examined"});
  });
}

std::optional<FlawKind> kind_of_origin(const std::string& name) {
  const std::string lower = lower_case(name);
  const auto has = [&](Words words) { return contains_any(name, words); };
  if (has({"subsurf", "sub-surf", "sub surf"}))
    return has({"machin", "grind"}) ? FlawKind::surface : FlawKind::volume;
  const bool surface =
      lower == "s" ||
      has({"surf", "edge", "chamfer", "machin", "grind", "scratch", "handling", "oberfl", "kante"}) ||
      (has({"pit"}) && !has({"precipit"}));
  const bool volume = lower == "v" || has({"vol", "bulk", "intern", "interior", "pore", "poro", "void",
                                           "inclusion", "agglomer", "grain", "precipit"});
  if (surface == volume) return {};
  return surface ? FlawKind::surface : FlawKind::volume;
}

}  // namespace sherd
