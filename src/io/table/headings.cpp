#include "io/table/headings.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/table/units.hpp"

namespace sherd {
namespace {

bool is_bracketed(std::string_view text) {
  return (text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'));
}

std::string bare_unit(std::string_view text) {
  if (is_bracketed(text)) text = trim(text.substr(1, text.size() - 2));
  return std::string(text == "-" ? "" : text);
}

std::string name_before(std::string_view heading, std::size_t end) {
  std::string_view name = heading.substr(0, end);
  name = name.substr(0, name.find_last_not_of(" _,/\n") + 1);
  if (name.ends_with(" in")) name.remove_suffix(3);
  return std::string(name.empty() ? heading : name);
}

TableColumn split_heading(const std::string& heading) {
  constexpr std::size_t longest_unit = 40;
  if (is_known_unit(heading) && heading.size() > 2) return {heading, heading, heading};
  // A known unit in brackets may be followed by more, as in "Strength (GPa) batch 1".
  for (std::size_t open = 0; (open = heading.find_first_of("([", open)) != std::string::npos; ++open) {
    const std::size_t length = std::string_view(heading).substr(open, longest_unit).find_first_of(")]");
    if (length == std::string::npos) continue;
    const std::string unit = bare_unit(heading.substr(open, length + 1));
    if (is_known_unit(unit))
      return {name_before(heading, open) + heading.substr(open + length + 1), unit, heading};
  }
  // An unknown one is kept as well, so that nobody takes the column for one without a unit.
  if (const std::size_t open = heading.find_last_of("([");
      open != std::string::npos && is_bracketed(heading.substr(open)))
    return {name_before(heading, open), bare_unit(heading.substr(open)), heading};
  std::size_t gap = heading.size() - std::min(heading.size(), longest_unit);
  for (; (gap = heading.find_first_of(" _,/\n", gap)) != std::string::npos; ++gap) {
    std::string unit(trim(heading.substr(gap + 1)));
    const bool ratio = heading[gap] == ' ' && unit.contains('/') && !unit.contains(' ');
    if (is_known_unit(unit) || ratio) return {name_before(heading, gap), unit, heading};
  }
  // Programs that allow no sign in a name write LoadkN. These end no word.
  for (const std::string unit : {"kN", "daN", "lbf", "kgf", "kPa", "MPa", "GPa", "ksi"})
    if (heading.ends_with(unit) && heading != unit)
      return {name_before(heading, heading.size() - unit.size()), unit, heading};
  return {heading, "", heading};
}

/// Where spaces part the columns, they may also lie within a name.
std::vector<std::string> rejoin_words(const Record& record, std::size_t first, std::size_t width) {
  std::vector<std::string> words, with_units, aligned;
  for (std::size_t i = first; i < record.cells.size(); ++i) {
    const std::string word = cell_text(record.cells[i]);
    const auto add = [&](std::vector<std::string>& names, bool continues) {
      if (continues && i > first)
        names.back() += " " + word;
      else
        names.push_back(word);
    };
    add(words, false);
    add(with_units, is_bracketed(word) || (word.size() > 2 && is_known_unit(word)));
    add(aligned,
        i > first && record.cells[i].data() == record.cells[i - 1].data() + record.cells[i - 1].size() + 1);
  }
  if (with_units.size() == width) return with_units;
  if (aligned.size() == width) return aligned;
  return are_units(words) && words.size() == width ? words : with_units;
}

}  // namespace

std::vector<std::string> header_names(const Record& record, char separator, std::size_t width) {
  const bool lone_sign = record.cells[0] == "#" || record.cells[0] == "%" || record.cells[0] == "//";
  std::vector<std::string> names;
  if (separator == ' ') {
    names = rejoin_words(record, 0, width);
    if (lone_sign && names.size() != width) names = rejoin_words(record, 1, width);
  } else {
    for (const std::string_view cell : record.cells) names.push_back(cell_text(cell));
  }
  if (is_comment(record) && !names.empty())
    if (const std::size_t start = names[0].find_first_not_of("#%/ "); start != std::string::npos)
      names[0].erase(0, start);
  while (!names.empty() && names.back().empty()) names.pop_back();
  return names;
}

bool are_units(const std::vector<std::string>& cells) {
  std::size_t filled = 0;
  std::size_t units = 0;
  for (const std::string& cell : cells) {
    filled += !cell.empty() && cell != "-";
    units += is_bracketed(cell) || is_known_unit(cell);
  }
  // Dashes stand for "no unit", unless a specimen's name comes first.
  const bool dashes = std::ranges::count(cells, "-") > std::max<std::ptrdiff_t>(1, filled) &&
                      (cells[0].empty() || cells[0] == "-");
  return dashes || (units > 0 && 2 * units >= filled);
}

TableColumn describe_column(const std::string& heading, std::string_view unit_cell, std::string_view place) {
  // East Asian keyboards type full-width brackets.
  TableColumn column =
      split_heading(boost::replace_all_copy(boost::replace_all_copy(heading, "（", "("), "）", ")"));
  const std::string unit = bare_unit(unit_cell);
  if (unit.empty()) return column;
  if (same_unit(unit, column.unit)) return {column.name, unit, heading};
  // One letter after a name is as likely to be a symbol, as in "Travel s".
  if (is_known_unit(column.unit) &&
      (column.unit.size() > 1 || heading.ends_with(')') || heading.ends_with(']')))
    refuse("{}: column {} has the unit {} below it; remove the unit that is wrong", place, quote(heading),
           quote(unit));
  return {heading, unit, heading};
}

std::string name_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, [](char c) { return std::string_view(" \t\n_()[],/").contains(c); });
  // The capitals from À to Þ lie 32 before their small letters.
  for (std::size_t i = 1; i < key.size(); ++i)
    if (key[i - 1] == '\xC3' && static_cast<unsigned char>(key[i]) <= 0x9E) key[i] += 32;
  return key;
}

}  // namespace sherd
