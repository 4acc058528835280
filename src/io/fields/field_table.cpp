#include <algorithm>
#include <map>
#include <set>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/fields/component_names.hpp"
#include "io/fields/field_readers.hpp"
#include "io/table/headings.hpp"
#include "io/table/table.hpp"
#include "io/table/units.hpp"

namespace sherd {
namespace {

const std::initializer_list<std::string_view> volume_words{"volume", "volumes", "vol", "volu",
                                                           "evol",   "ivol",    "v",   "dv"};

bool has_word(const TableColumn& column, std::initializer_list<std::string_view> words,
              const char* separators = " _-.:") {
  return std::ranges::any_of(split(lower_case(column.name), separators),
                             [&](const std::string& word) { return std::ranges::contains(words, word); });
}

bool names_load_case(const TableColumn& column) {
  return has_word(column,
                  {"rpm", "step", "time", "case", "loadcase", "loadstep", "timestep", "substep", "lc",
                   "increment", "frame", "load", "speed", "omega", "mode"},
                  " _-.:#0123456789") ||
         lower_case(column.unit) == "rpm";
}

std::optional<std::size_t> find_size_column(const Table& table,
                                            std::initializer_list<std::string_view> words) {
  const auto is_no_size = [&](const TableColumn& column) {
    return has_word(column, {"strain", "fraction", "frac", "ratio", "id", "mises"}) ||
           (lower_case(column.name) == "v" && table.find_column("u"));
  };
  std::optional<std::size_t> found;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    if (!has_word(table.columns()[column], words) || is_no_size(table.columns()[column])) continue;
    if (found)
      refuse("{}: both {} and {} could be the {}; rename one", table.name(),
             quote(table.columns()[*found].heading), quote(table.columns()[column].heading), *words.begin());
    found = column;
  }
  return found;
}

/// The columns that --order speaks of: six that differ only in a number, or else all that are left.
std::vector<std::size_t> unnamed_components(const Table& table, const FieldOptions& options) {
  std::map<std::string, std::vector<std::size_t>> by_stem;
  std::vector<std::size_t> left;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    const TableColumn& each = table.columns()[column];
    if (names_load_case(each) || has_word(each, volume_words) || has_word(each, {"area", "id", "element"}))
      continue;
    left.push_back(column);
    const std::string stem = each.name.substr(0, each.name.find_last_not_of("0123456789:_ ") + 1);
    if (options.array.empty() ? names_a_stress(stem) : name_key(stem) == name_key(options.array))
      by_stem[stem].push_back(column);
  }
  std::erase_if(by_stem, [](const auto& group) { return group.second.size() != 6; });
  return by_stem.size() == 1 ? by_stem.begin()->second : left;
}

ComponentPlaces find_stress_columns(const Table& table, const FieldOptions& options) {
  std::vector<std::string> names;
  for (const TableColumn& column : table.columns()) names.push_back(column.name);
  if (const auto named = find_components(names, options.array)) {
    check_order_agrees(*named, options.order);
    return *named;
  }
  const std::vector<std::size_t> columns = unnamed_components(table, options);
  if (columns.size() != 6)
    refuse("six stress components are not among its columns ({}); name them sxx, syy, szz, sxy, syz and sxz",
           list_choices(names));
  if (options.order.empty())
    refuse(
        "the names {} to {} do not tell the order of the components; give it, as in --order "
        "xx,yy,zz,xy,yz,xz",
        quote(names[columns.front()]), quote(names[columns.back()]));
  ComponentPlaces places = parse_component_order(options.order);
  for (std::size_t& place : places) place = columns[place];
  return places;
}

/// The rows of one load case.
class LoadCase {
 public:
  std::vector<std::size_t> rows;
  std::string description;

  LoadCase(const Table& table, const std::string& step) : rows(table.rows()), table_(table) {
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = row;
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < table.columns().size(); ++column)
      if (names_load_case(table.columns()[column])) columns.push_back(column);
    const auto varying = [&] {
      return std::ranges::find_if(columns, [&](std::size_t column) { return values_in(column).size() > 1; });
    };
    for (const std::string& choice : split(step, ",")) {
      if (const std::size_t equals = choice.find('='); equals != std::string::npos)
        keep(table.column(trim(choice.substr(0, equals))), std::string(trim(choice.substr(equals + 1))));
      else if (!columns.empty())
        keep(varying() == columns.end() ? columns.front() : *varying(), choice);
      else if (choice != "1" && choice != "last")
        refuse("{} has no column of load cases; leave out --step, or give --step COLUMN=VALUE", table.name());
    }
    if (const auto open = varying(); open != columns.end())
      refuse("{} holds several load cases in column {}; give --step {}with one of {}", table.name(),
             quote(table.columns()[*open].name), step.empty() ? "" : step + ",VALUE ",
             list_choices(values_in(*open)));
  }

 private:
  [[nodiscard]] std::vector<std::string> values_in(std::size_t column) const {
    std::vector<std::string> values;
    std::set<std::string> seen;
    for (const std::size_t row : rows)
      if (std::string text = table_.text(row, column); seen.insert(text).second)
        values.push_back(std::move(text));
    return values;
  }

  void keep(std::size_t column, const std::string& choice) {
    const std::vector<std::string> values = values_in(column);
    const std::string wanted = choice == "last" ? values.back() : choice;
    std::set<std::string> spellings;
    for (const std::string& value : values)
      if (value == wanted || (parse_number(value) && parse_number(value) == parse_number(wanted)))
        spellings.insert(value);
    const std::string& name = table_.columns()[column].name;
    if (spellings.empty())
      refuse("{} has no {} {}; give --step with one of {}", table_.name(), name, quote(choice),
             list_choices(values));
    std::erase_if(rows, [&](std::size_t row) { return !spellings.contains(table_.text(row, column)); });
    description += fmt::format(", {} {}", name, wanted);
  }

  const Table& table_;
};

/// Notes the unit that a column states in `shared`, which the other columns must not contradict.
void note_unit(const Table& table, std::size_t column, Quantity quantity, std::string& shared) {
  std::string unit = table.columns()[column].unit;
  if (unit.empty()) return;
  const std::string place = table.name() + ", column " + quote(table.columns()[column].heading);
  if (!unit_factor(unit, quantity))
    refuse("{}: {} is not a unit of that quantity; correct it", place, quote(unit));
  if (quantity != Quantity::stress)
    unit = unit.substr(0, lower_case(unit).find_first_not_of("abcdefghijklmnopqrstuvwxyzµμ"));
  if (!shared.empty() && !same_unit(shared, unit))
    refuse("{} is in {}, and another in {}; use one unit", place, quote(unit), quote(shared));
  shared = unit;
}

std::vector<double> read_sizes(const Table& table, std::size_t column, const std::vector<std::size_t>& rows) {
  const std::vector<double> all = table.numbers(column);
  std::vector<double> sizes;
  sizes.reserve(rows.size());
  for (const std::size_t row : rows) {
    if (all[row] < 0)
      refuse("{}: {:g} is negative, as for an inverted element; correct the mesh", table.place(row, column),
             all[row]);
    sizes.push_back(all[row]);
  }
  return sizes;
}

/// Solvers repeat an element's whole volume on the row of each of its nodes or integration points.
void check_elements_count_once(const Table& table, std::size_t volume, const std::vector<std::size_t>& rows) {
  if (!has_word(table.columns()[volume], {"evol", "volu", "element"})) return;
  for (const char* name : {"element", "element label", "element id", "element number", "elem"}) {
    const auto element = table.find_column(name);
    for (std::size_t i = 1; element && i < rows.size(); ++i)
      if (table.text(rows[i], *element) == table.text(rows[i - 1], *element))
        refuse(
            "{}: element {} has several rows, each with its whole volume; export one row an element, or the "
            "volumes of the integration points (IVOL)",
            table.place(rows[i], volume), table.text(rows[i], *element));
  }
}

}  // namespace

RawField read_table_field(const fs::path& path, const FieldOptions& options) {
  TableOptions table_options = options.table;
  // A stress that happens to equal the mean of those above it is no summary.
  if (!table_options.summary_rows) table_options.summary_rows = 0;
  const Table table = read_table(path, table_options);
  const auto volume = find_size_column(table, volume_words);
  const auto area = find_size_column(table, {"area", "areas"});
  if (!volume)
    refuse(
        "{} has no column named volume; a table of stresses needs a header such as "
        "volume,sxx,syy,szz,sxy,syz,sxz",
        table.name());
  const ComponentPlaces columns =
      refusing_at(table.name(), [&] { return find_stress_columns(table, options); });
  const LoadCase chosen(table, options.step);
  check_elements_count_once(table, *volume, chosen.rows);

  RawField field{{.site = PartStresses::Site::rows}};
  PartStresses& part = field.part;
  part.volumes = read_sizes(table, *volume, chosen.rows);
  note_unit(table, *volume, Quantity::volume, field.length_unit);
  if (area) {
    part.areas = read_sizes(table, *area, chosen.rows);
    note_unit(table, *area, Quantity::area, field.length_unit);
  }
  part.values.resize(chosen.rows.size());
  for (int component = 0; component < 6; ++component) {
    note_unit(table, columns[component], Quantity::stress, field.stress_unit);
    const std::vector<double> all = table.numbers(columns[component]);
    for (std::size_t i = 0; i < chosen.rows.size(); ++i) part.values[i][component] = all[chosen.rows[i]];
  }
  for (const std::size_t row : chosen.rows) part.labels.push_back(static_cast<std::int64_t>(table.line(row)));
  part.account = fmt::format(
      "{} rows{}, summed as given, with volumes from {}{}. Components in the order {}.", chosen.rows.size(),
      chosen.description, quote(table.columns()[*volume].heading),
      area ? " and areas from " + quote(table.columns()[*area].heading) : "", describe_order(columns));
  if (const auto& left = table.left_out(); !left.empty())
    part.account +=
        fmt::format(" Lines left out: {}, from line {} ({}).", left.size(), left[0].line, left[0].reason);
  return field;
}

}  // namespace sherd
