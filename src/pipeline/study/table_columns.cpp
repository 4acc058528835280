#include "pipeline/study/table_columns.hpp"

#include <array>

#include "core/errors.hpp"
#include "core/text.hpp"

namespace sherd {

double column_factor(const Table& table, std::size_t column, Quantity quantity,
                     const std::string& given_unit) {
  constexpr std::array<std::string_view, 8> quantities{"stress", "force",  "length", "length",
                                                       "area",   "volume", "time",   "strain"};
  const TableColumn& described = table.columns()[column];
  const auto factor = [&](const std::string& unit) {
    if (const auto known = unit_factor(unit, quantity)) return *known;
    refuse("{}, column {}: {} is not a unit of {}; choose another column, or correct the unit", table.name(),
           quote(described.name), quote(unit), quantities.at(static_cast<std::size_t>(quantity)));
  };
  if (described.unit.empty()) return given_unit.empty() ? 1 : factor(given_unit);
  if (!given_unit.empty() && factor(given_unit) != factor(described.unit))
    refuse("{}, column {}: the file says {}, but {} was given; correct one of them", table.name(),
           quote(described.name), quote(described.unit), quote(given_unit));
  return factor(described.unit);
}

std::vector<double> column_in_own_unit(const Table& table, std::size_t column, Quantity quantity,
                                       const std::string& given_unit) {
  const double factor = column_factor(table, column, quantity, given_unit);
  std::vector<double> values = table.numbers(column);
  for (double& value : values) value *= factor;
  return values;
}

std::string describe_left_out(const std::vector<LeftOutRow>& rows) {
  constexpr std::size_t most_listed = 8;
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < std::min(rows.size(), most_listed); ++i)
    lines.push_back(fmt::format("{} ({})", rows[i].line, rows[i].reason));
  if (rows.size() > most_listed) lines.push_back(fmt::format("and {} more", rows.size() - most_listed));
  return rows.empty() ? "" : fmt::format("left out line{} {}", rows.size() == 1 ? "" : "s", join(lines));
}

}  // namespace sherd
