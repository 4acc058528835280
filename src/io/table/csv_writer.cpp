#include "io/table/csv_writer.hpp"

#include <fmt/compile.h>

#include <array>
#include <cmath>
#include <utility>

#include "core/text.hpp"

namespace sherd {

void CsvWriter::start_cell() {
  if (std::exchange(row_started_, true)) content_ += ',';
}

CsvWriter& CsvWriter::text(std::string_view text) {
  start_cell();
  const bool formula = trim(text).find_first_of("=+-@") == 0 && !parse_number(text);
  // Semicolons and tabs part cells in some locales.
  const bool quoted = text.find_first_of("\",;\t\r\n") != std::string_view::npos || trim(text) != text;
  if (quoted) content_ += '"';
  if (formula) content_ += '\'';
  for (const char c : text) content_.append(c == '"' ? 2 : 1, c);
  if (quoted) content_ += '"';
  return *this;
}

CsvWriter& CsvWriter::number(double value) {
  start_cell();
  if (std::isnan(value)) return *this;
  std::array<char, 32> digits{};
  content_.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), value));
  return *this;
}

CsvWriter& CsvWriter::texts(std::span<const std::string> texts) {
  for (const std::string& each : texts) text(each);
  return *this;
}

CsvWriter& CsvWriter::numbers(std::span<const double> values) {
  for (const double value : values) number(value);
  return *this;
}

CsvWriter& CsvWriter::end_row() {
  content_ += '\n';
  row_started_ = false;
  return *this;
}

}  // namespace sherd
