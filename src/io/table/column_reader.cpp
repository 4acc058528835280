#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/table/number_text.hpp"
#include "io/table/table.hpp"
#include "io/table/units.hpp"

namespace sherd {

/// Turns one column into numbers, and stops wherever it has two readings.
class ColumnReader {
 public:
  ColumnReader(const Table& table, std::size_t column) : table_(table), column_(column) {}

  std::vector<double> read(bool allow_blanks) {
    std::vector<double> values;
    values.reserve(table_.rows());
    for (std::size_t row = 0; row < table_.rows(); ++row) {
      std::string_view cell = table_.cell(row, column_);
      const bool stored = is_stored_number(cell);
      if (cell.starts_with('"')) cell = unquoted(cell);
      const fast_float::parse_options format(fast_float::chars_format::general, stored ? '.' : mark_);
      double value = 0;
      const auto result =
          fast_float::from_chars_advanced(cell.data(), cell.data() + cell.size(), value, format);
      const bool plain =
          result.ec == std::errc{} && result.ptr == cell.data() + cell.size() && std::isfinite(value);
      values.push_back(plain ? value : read_unusual(row, allow_blanks));
    }
    if (!table_.options_.summary_rows) check_for_unlabelled_mean(values);
    return values;
  }

 private:
  [[nodiscard]] bool is_stored_number(std::string_view cell) const {
    return table_.source_.from_sheet && !cell.starts_with('"');
  }

  [[nodiscard]] std::string_view typed_text(std::size_t row, std::size_t column) const {
    const std::string_view cell = table_.cell(row, column);
    return is_stored_number(cell) ? "" : unquoted(cell);
  }

  [[nodiscard]] static bool has_two_readings(std::string_view text) {
    return text.find_first_of(".,") != std::string_view::npos && read_number(text, '.') &&
           read_number(text, ',');
  }

  [[nodiscard]] char decimal_mark() const {
    if (!table_.options_.decimal.empty()) return table_.options_.decimal == "comma" ? ',' : '.';
    constexpr std::size_t rows_searched = 5000;
    std::optional<std::size_t> doubtful;
    for (std::size_t row = 0; row < table_.rows() && row < doubtful.value_or(row) + rows_searched; ++row) {
      const std::string_view cell = table_.cell(row, column_);
      // Whoever parts cells with commas and leaves numbers bare writes decimal points.
      const bool point = cell.contains('.');
      if (table_.separator_ == ',' && point && !cell.starts_with('"') && is_number(cell)) return '.';
      if ((!point && !cell.contains(',')) || is_stored_number(cell)) continue;
      if (const char mark = evident_mark(unquoted(cell))) return mark;
      if (!doubtful && has_two_readings(unquoted(cell))) doubtful = row;
    }
    if (!doubtful) return '.';
    const std::string_view text = typed_text(*doubtful, column_);
    const char shown = text[text.find_first_of(".,")];
    if (const char mark = mark_of_other_columns()) return mark;
    if (is_beyond_any_strength(text, shown)) return shown;
    if (shown == '.' && (table_.separator_ == ' ' || table_.separator_ == ',')) return '.';
    refuse("{}: {} may be {} or {}; give --decimal point or --decimal comma to say which is the decimal mark",
           table_.place(*doubtful, column_), quote(text), read_number(text, '.').value_or(0),
           read_number(text, ',').value_or(0));
  }

  /// 0 if they show none, or both.
  [[nodiscard]] char mark_of_other_columns() const {
    char found = 0;
    for (std::size_t row = 0; row < std::min<std::size_t>(table_.rows(), 200); ++row) {
      for (std::size_t column = 0; column < std::min<std::size_t>(table_.columns().size(), 100); ++column) {
        const char mark = evident_mark(typed_text(row, column));
        if (mark != 0 && found != 0 && mark != found) return 0;
        if (mark != 0) found = mark;
      }
    }
    return found;
  }

  /// A strength of 608.781 cannot be 608,781 MPa: that is several times diamond's ideal strength.
  [[nodiscard]] bool is_beyond_any_strength(std::string_view text, char shown) const {
    constexpr double strongest_mpa = 1e5;
    const TableColumn& column = table_.columns()[column_];
    const std::string name = lower_case(column.name);
    const auto named = [&](const char* word) { return name.contains(word); };
    if (!named("strength") && !named("stress") && !named("festigkeit") && !named("spannung")) return false;
    const double factor = column.unit.empty() ? 1 : unit_factor(column.unit, Quantity::stress).value_or(0);
    return std::abs(read_number(text, shown).value_or(0)) * 1000 * factor > strongest_mpa;
  }

  double read_unusual(std::size_t row, bool allow_blanks) {
    const std::string_view text = unquoted(table_.cell(row, column_));
    if (mark_ == 0 && text.find_first_of(".,") != std::string_view::npos) mark_ = decimal_mark();
    if (const auto value = read_number(text, mark_)) {
      if (table_.options_.decimal.empty() && !text.contains(mark_) && has_two_readings(text))
        check_thousands(row, *value);
      return *value;
    }
    const CellKind kind = kind_of(text);
    if (allow_blanks && (kind == CellKind::blank || kind == CellKind::missing))
      return std::numeric_limits<double>::quiet_NaN();
    if (kind == CellKind::blank)
      refuse("{}: the cell is blank; fill it in or remove the row", table_.place(row, column_));
    if (kind == CellKind::number)
      refuse("{}: {} does not have the decimal {} of this column; use one decimal mark throughout",
             table_.place(row, column_), quote(text), mark_ == '.' ? "point" : "comma");
    refuse("{}: {} is not a number; correct it or remove the row{}", table_.place(row, column_), quote(text),
           row == 0 ? ", or give --header-line if it is the header" : "");
  }

  /// "498.125" among values such as "512,3" is more likely a slip than half a million.
  void check_thousands(std::size_t row, double value) {
    for (; typical_ == 0 && searched_ < table_.rows(); ++searched_) {
      const std::string_view text = unquoted(table_.cell(searched_, column_));
      if (text.contains(mark_)) typical_ = std::abs(read_number(text, mark_).value_or(0));
    }
    if (typical_ > 0 && std::abs(value) > 30 * typical_)
      refuse(
          "{}: {} would be {}, far above the values that have decimals; correct it, or confirm with "
          "--decimal {}",
          table_.place(row, column_), quote(table_.text(row, column_)), value,
          mark_ == '.' ? "point" : "comma");
  }

  [[nodiscard]] bool is_set_apart(std::size_t row) const {
    if (table_.line(row) > table_.line(row - 1) + 1 && table_.line(row - 1) == table_.line(row - 2) + 1)
      return true;
    return table_.cell(row, 0).empty() && !table_.cell(row - 1, 0).empty();
  }

  /// Refuses a last row, or one near it, that equals the mean of those above more closely than chance
  /// explains.
  void check_for_unlabelled_mean(const std::vector<double>& values) const {
    constexpr std::size_t fewest_rows = 4, most_rows = 10'000, most_summaries = 5;
    if (values.size() > most_rows) return;
    for (std::size_t row = std::max(fewest_rows + most_summaries, values.size()) - most_summaries;
         row < values.size(); ++row) {
      const auto above = std::span(values).first(row);
      const double mean = std::accumulate(above.begin(), above.end(), 0.0) / row;
      const auto add_square = [&](double sum, double x) { return sum + (x - mean) * (x - mean); };
      const double deviation =
          std::sqrt(std::accumulate(above.begin(), above.end(), 0.0, add_square) / (row - 1));
      const auto rounding = [&](std::size_t at) {
        const std::string_view cell = table_.cell(at, column_);
        return std::max(rounding_of(unquoted(cell), is_stored_number(cell) ? '.' : mark_),
                        1e-9 * std::abs(mean)) *
               1.001;
      };
      if (!(std::abs(values[row] - mean) <= rounding(row)) || deviation < 4 * rounding(row)) continue;
      const bool last = row + 1 == values.size();
      const bool then_deviation =
          !last && std::abs(values[row + 1] - deviation) <= rounding(row + 1) + deviation / row;
      const bool named = column_ > 0 && !table_.cell(row, 0).empty() &&
                         kind_of(table_.cell(row, 0)) == kind_of(table_.cell(row - 1, 0));
      const bool unlikely = last && !named && rounding(row) < 0.005 * deviation;
      if (is_set_apart(row) || (!named && then_deviation) || unlikely)
        refuse(
            "{}: {} equals the mean of the rows above and may be a summary; give --summary-rows {} to leave "
            "out the rows from there on, or --summary-rows 0 to keep them",
            table_.place(row, column_), quote(table_.text(row, column_)), values.size() - row);
    }
  }

  const Table& table_;
  std::size_t column_;
  char mark_ = 0;  ///< Found when the first cell needs it, so that whole numbers take one pass.
  double typical_ = 0;
  std::size_t searched_ = 0;
};

std::vector<double> Table::numbers(std::size_t column) const {
  return ColumnReader(*this, column).read(false);
}

std::vector<double> Table::numbers_or_nan(std::size_t column) const {
  return ColumnReader(*this, column).read(true);
}

}  // namespace sherd
