#include "models/ceramic/lab/value_columns.hpp"

#include <algorithm>
#include <functional>

#include "core/errors.hpp"
#include "core/text.hpp"

namespace sherd {
namespace {

using ColumnList = std::vector<std::size_t>;

ColumnList without(ColumnList columns, const ColumnList& unwanted) {
  std::erase_if(columns, [&](std::size_t column) { return std::ranges::contains(unwanted, column); });
  return columns;
}

/// Those of `columns` that hold numbers, in a unit of `quantity` or in none that is known.
ColumnList could_hold(const LabTable& lab, ColumnList columns, Quantity quantity) {
  std::erase_if(columns, [&](std::size_t i) {
    const TableColumn& column = lab.table().columns()[i];
    return !column.numeric || (is_known_unit(column.unit) && !unit_factor(column.unit, quantity));
  });
  return columns;
}

ColumnList in_unit_of(const LabTable& lab, Quantity quantity) {
  ColumnList columns;
  for (std::size_t i = 0; i < lab.table().columns().size(); ++i)
    if (unit_factor(lab.table().columns()[i].unit, quantity)) columns.push_back(i);
  return could_hold(lab, columns, quantity);
}

/// Numeric columns that neither count, sort nor mark the specimens.
ColumnList measurements(const LabTable& lab) {
  ColumnList columns;
  for (std::size_t i = 0; i < lab.table().columns().size(); ++i)
    if (lab.table().columns()[i].numeric) columns.push_back(i);
  if (columns.size() == 1) return columns;
  return without(
      columns,
      lab.named({"",          "id",        "no",       "nr",       "n",           "i",           "index",
                 "number",    "rank",      "year",     "specimen", "specimen no", "specimen id", "sample",
                 "sample no", "sample id", "probe",    "bar",      "batch",       "lot",         "charge",
                 "group",     "failed",    "censored", "survived", "runout"}));
}

/// The one column of the first list that has any.
std::size_t only_choice(const LabTable& lab, const std::vector<ColumnList>& lists, std::string_view what) {
  const auto list = std::ranges::find_if(lists, [](const ColumnList& each) { return !each.empty(); });
  if (list == lists.end())
    refuse("{} has no column of numbers that could be {}; name one with --column", lab.table().name(), what);
  if (list->size() == 1) return list->front();
  std::vector<std::string> names;
  for (const std::size_t column : *list)
    if (const TableColumn& each = lab.table().columns()[column]; names.size() < 20)
      names.push_back(each.heading.empty() ? std::to_string(column + 1) : quote(each.heading));
  refuse("{}: {} could be in any of the columns {}; choose one with --column", lab.table().name(), what,
         join(names));
}

bool holds_loads(const LabTable& lab, std::size_t column, const SettingValues& options,
                 const ColumnList& load_names) {
  const std::string unit = stated_unit(lab, column, options);
  return unit_factor(unit, Quantity::force) ||
         (std::ranges::contains(load_names, column) && !unit_factor(unit, Quantity::stress));
}

/// In a lifetime test the stress is set, at a few levels, and the time is measured.
void check_not_lifetimes(const LabTable& lab, std::size_t column) {
  constexpr std::size_t most_levels = 10;
  const std::size_t levels = lab.labels(column, most_levels).names.size();
  if (levels > std::min(most_levels, lab.rows() / 2)) return;
  ColumnList lives = lab.mentioning({"time", "life", "cycles", "duration", "lebensdauer"});
  lives.append_range(in_unit_of(lab, Quantity::time));
  for (const std::size_t life : lives)
    if (lab.table().columns()[life].numeric && lab.labels(life, levels).names.size() > levels)
      refuse(
          "{}: {} has only {} level(s) while {} varies, so these are lifetimes at set stresses, which sherd "
          "does not fit; if they are strengths, name their column with --column",
          lab.table().name(), quote(lab.table().columns()[column].heading), levels,
          quote(lab.table().columns()[life].heading));
}

}  // namespace

void check_one_value_a_row(const LabTable& lab) {
  for (const std::size_t i :
       lab.named({"count", "counts", "frequency", "freq", "quantity", "qty", "anzahl", "häufigkeit",
                  "number of specimens", "number of flaws", "number of pores"})) {
    const TableColumn& column = lab.table().columns()[i];
    if (!column.numeric || (is_known_unit(column.unit) && column.unit != "%")) continue;
    const std::vector<double> counts = lab.stated_numbers(i);
    // A running number only rises, and equal counts change no estimate.
    if (std::ranges::adjacent_find(counts, std::greater_equal()) != counts.end() &&
        std::ranges::adjacent_find(counts, std::not_equal_to()) != counts.end())
      refuse(
          "{}, column {}: each row would count once, whatever this says; give a row for each measurement, or "
          "rename the column if it does not count them",
          lab.table().name(), quote(column.heading));
  }
}

std::string stated_unit(const LabTable& lab, std::size_t column, const SettingValues& options,
                        std::initializer_list<Quantity> quantities) {
  const std::string& unit = lab.table().columns()[column].unit;
  if (!unit.empty()) return unit;
  for (const std::size_t units : lab.named({"unit", "units", "einheit"})) {
    const std::vector<std::string> names = lab.labels(units, 1).names;
    if (names.size() > 1)
      refuse("{}: the rows differ in their unit ({} and {}); convert them to one", lab.table().name(),
             quote(names[0]), quote(names[1]));
    if (!options.has("unit")) return names[0];
    if (is_known_unit(names[0]) && !same_unit(names[0], options.text("unit")))
      refuse("{}: the file says {}, but {} was given; correct one of them", lab.table().name(),
             quote(names[0]), quote(options.text("unit")));
  }
  if (options.has("unit")) return options.text("unit");
  const auto check_mentions = [&](const std::string& text, const char* marks, const char* where) {
    for (const std::string& word : split(text, marks))
      for (const Quantity quantity : quantities)
        if (word.size() > 1 && lower_case(word) != "in" && unit_factor(word, quantity).value_or(1) != 1)
          refuse("{}: the column states no unit, but {} mentions {}; say which it is with --unit",
                 lab.table().name(), where, word);
  };
  check_mentions(lab.table().columns()[column].name, " ,_-.", "its name");
  for (const std::string& line : lab.table().preamble())
    check_mentions(line, " \t,;:()[]=\".", "the text above it");
  return "";
}

StrengthColumn find_strength_column(const LabTable& lab, const SettingValues& options) {
  const ColumnList others = lab.mentioning(
      {"rate", "speed", "modulus", "e modul", "young", "toughness", "hardness", "span", "cell", "proof",
       "pre", "strain", "nominal strength", "yield", "target", "spec ", "specified", "required"});
  const auto stresses = [&](const ColumnList& columns) {
    return without(could_hold(lab, columns, Quantity::stress), others);
  };
  ColumnList other_stresses = stresses(lab.mentioning({"stress", "spannung", "bruchspannung", "sigma", "σ"}));
  other_stresses.append_range(
      without(without(stresses(in_unit_of(lab, Quantity::stress)), lab.named({"e"})), other_stresses));
  const ColumnList load_names =
      without(lab.mentioning({"load", "force", "kraft", "bruchkraft", "bruchlast", "fmax", "pmax"}),
              lab.mentioning({"stress", "strength"}));
  const std::size_t column =
      options.has("column")
          ? lab.table().column(options.text("column"))
          : only_choice(
                lab,
                {stresses(lab.mentioning(
                     {"strength", "festigkeit", "biegefestigkeit", "zugfestigkeit", "modulus of rupture"})),
                 could_hold(lab, lab.named({"mor", "modulus of rupture", "uts"}), Quantity::stress),
                 other_stresses, without(could_hold(lab, load_names, Quantity::force), others),
                 without(in_unit_of(lab, Quantity::force), others),
                 without(measurements(lab),
                         lab.mentioning({"deflection", "displacement", "extension", "strain", "time", "temp",
                                         "width", "thick", "depth", "mass", "weight", "density"}))},
                "the strengths");
  if (!options.has("column")) check_not_lifetimes(lab, column);
  return {column, holds_loads(lab, column, options, load_names)};
}

std::size_t find_size_column(const LabTable& lab, const SettingValues& options) {
  if (options.has("column")) return lab.table().column(options.text("column"));
  return only_choice(lab,
                     {without(could_hold(lab, lab.mentioning({"size", "flaw", "crack", "pore", "defect"}),
                                         Quantity::flaw_size),
                              lab.mentioning({"id", "no", "number"})),
                      in_unit_of(lab, Quantity::flaw_size), measurements(lab)},
                     "the flaw sizes");
}

}  // namespace sherd
