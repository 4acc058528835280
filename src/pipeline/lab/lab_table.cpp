#include "pipeline/lab/lab_table.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "pipeline/study/table_columns.hpp"
#include "pipeline/study/table_settings.hpp"

namespace sherd {
namespace {

/// In lower case, with one space before each word.
std::string column_words(const TableColumn& column) {
  return " " + join(split(lower_case(column.name), " _-./?#:"), " ");
}

template <class Matches>
std::vector<std::size_t> columns_where(const Table& table, Words words, const Matches& matches) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < table.columns().size(); ++i) {
    const std::string name = column_words(table.columns()[i]);
    if (std::ranges::any_of(words,
                            [&](std::string_view word) { return matches(name, " " + std::string(word)); }))
      found.push_back(i);
  }
  return found;
}

}  // namespace

LabTable::LabTable(const DataSource& source)
    : table_(std::make_shared<Table>(read_table(source.path, table_options(source.options)))),
      rows_(table_->rows()) {
  std::iota(rows_.begin(), rows_.end(), 0);
  if (!table_->left_out().empty()) omissions_.push_back(describe_left_out(table_->left_out()));
  for (const std::string& condition : source.options.texts("where")) keep_matching(condition);
}

void LabTable::keep_matching(const std::string& condition) {
  const std::size_t equals = condition.find('=');
  if (equals == std::string::npos)
    refuse("--where is {}; give COLUMN=VALUE, such as batch=2", quote(condition));
  const std::size_t column = table_->column(trim(condition.substr(0, equals)));
  const std::string wanted = lower_case(trim(condition.substr(equals + 1)));
  const auto number = parse_number(wanted);
  const std::size_t dropped = std::erase_if(rows_, [&](std::uint32_t row) {
    std::string cell = lower_case(table_->text(row, column));
    if (cell == wanted) return false;
    std::ranges::replace(cell, ',', '.');
    return !number || parse_number(cell) != number;
  });
  if (rows_.empty())
    refuse("{}: no row has {}; the first has {}", table_->name(), quote(condition),
           quote(table_->text(0, column)));
  omissions_.push_back(fmt::format("left out {} rows that lack {}", dropped, quote(condition)));
}

std::vector<std::size_t> LabTable::named(Words words) const {
  return columns_where(*table_, words, std::equal_to());
}

std::vector<std::size_t> LabTable::mentioning(Words words) const {
  return columns_where(*table_, words,
                       [](const std::string& name, const std::string& word) { return name.contains(word); });
}

std::vector<double> LabTable::selected(std::size_t column, std::vector<double> values, double factor) const {
  for (std::size_t row = 0; row < rows(); ++row) {
    values[row] = values[rows_[row]] * factor;
    if (std::isnan(values[row]))
      refuse("{}: {}; fill it in or remove the row", place(row, column),
             text(row, column).empty() ? "the cell is blank" : quote(text(row, column)) + " is not a number");
  }
  values.resize(rows());
  return values;
}

std::vector<double> LabTable::numbers(std::size_t column, double factor) const {
  return selected(column, table_->numbers_or_nan(column), factor);
}

std::vector<double> LabTable::numbers_to_end(std::size_t column, double factor) {
  std::vector<double> all = table_->numbers_or_nan(column);
  const std::size_t before = rows();
  while (rows() > 1 && text(rows() - 1, column).empty()) rows_.pop_back();
  if (rows() < before)
    omissions_.push_back(fmt::format("left out {} rows after line {}, where the column is blank",
                                     before - rows(), line(rows() - 1)));
  return selected(column, std::move(all), factor);
}

std::vector<double> LabTable::stated_numbers(std::size_t column) const {
  const std::vector<double> all = table_->numbers_or_nan(column);
  std::vector<double> values;
  for (const std::uint32_t row : rows_)
    if (!std::isnan(all[row])) values.push_back(all[row]);
  return values;
}

Labels LabTable::labels(const std::vector<std::size_t>& columns, std::size_t most_names) const {
  Labels labels;
  for (const std::size_t column : columns)
    labels.column += (labels.column.empty() ? "" : " ") + table_->columns()[column].name;
  std::unordered_map<std::string, std::uint32_t> known;
  for (std::size_t row = 0; row < rows() && labels.names.size() <= most_names; ++row) {
    std::string name;
    for (const std::size_t column : columns)
      name = std::string(trim(name.append(" ").append(text(row, column))));
    const auto [entry, is_new] = known.try_emplace(lower_case(name), known.size());
    if (is_new) labels.names.push_back(name);
    labels.of_row.push_back(entry->second);
  }
  return labels;
}

LabTable LabTable::rows_with(const Labels& labels, std::size_t name) const {
  LabTable part = *this;
  part.rows_.clear();
  for (std::size_t row = 0; row < rows(); ++row)
    if (labels.of_row[row] == name) part.rows_.push_back(rows_[row]);
  return part;
}

std::string LabTable::left_out() const { return join(omissions_, "; "); }

}  // namespace sherd
