#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/table/table.hpp"
#include "io/table/units.hpp"
#include "pipeline/lab/data_source.hpp"

namespace sherd {

/// A column of names, such as batches. Names that differ only in letter case are one.
struct Labels {
  std::string column;
  std::vector<std::string> names;
  /// For each row, an index into `names`.
  std::vector<std::uint32_t> of_row;
};

using Words = std::initializer_list<std::string_view>;

/// The rows of a table that a user asked for.
class LabTable {
 public:
  explicit LabTable(const DataSource& source);

  [[nodiscard]] const Table& table() const { return *table_; }
  [[nodiscard]] std::size_t rows() const { return rows_.size(); }
  [[nodiscard]] std::size_t line(std::size_t row) const { return table_->line(rows_[row]); }
  [[nodiscard]] std::string text(std::size_t row, std::size_t column) const {
    return table_->text(rows_[row], column);
  }
  [[nodiscard]] std::string place(std::size_t row, std::size_t column) const {
    return table_->place(rows_[row], column);
  }

  /// The columns whose whole name is one of `words`, or that have a word starting with one.
  [[nodiscard]] std::vector<std::size_t> named(Words words) const;
  [[nodiscard]] std::vector<std::size_t> mentioning(Words words) const;

  /// Times `factor`. Refuses a blank.
  [[nodiscard]] std::vector<double> numbers(std::size_t column, double factor) const;
  /// The same, after dropping the rows below the column's end, where others go on.
  [[nodiscard]] std::vector<double> numbers_to_end(std::size_t column, double factor);
  /// Skips the cells that hold no number.
  [[nodiscard]] std::vector<double> stated_numbers(std::size_t column) const;
  /// Stops after the row that makes the names more than `most_names`.
  [[nodiscard]] Labels labels(std::size_t column, std::size_t most_names) const {
    return labels(std::vector{column}, most_names);
  }
  /// Each name joins the cells of several columns.
  [[nodiscard]] Labels labels(const std::vector<std::size_t>& columns, std::size_t most_names) const;
  [[nodiscard]] LabTable rows_with(const Labels& labels, std::size_t name) const;

  /// Which rows are not read, in words; empty if all are.
  [[nodiscard]] std::string left_out() const;

 private:
  void keep_matching(const std::string& condition);
  [[nodiscard]] std::vector<double> selected(std::size_t column, std::vector<double> values,
                                             double factor) const;

  std::shared_ptr<const Table> table_;
  std::vector<std::uint32_t> rows_;
  std::vector<std::string> omissions_;
};

}  // namespace sherd
