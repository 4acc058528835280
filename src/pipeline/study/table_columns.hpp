#pragma once

#include "io/table/table.hpp"
#include "io/table/units.hpp"

namespace sherd {

/// What brings a column to sherd's unit of `quantity`: from the unit that the file states, or else
/// from `given_unit`, or else 1. Refuses a unit of something else, and two units that disagree.
double column_factor(const Table& table, std::size_t column, Quantity quantity,
                     const std::string& given_unit = "");

/// A column's numbers times its `column_factor`.
std::vector<double> column_in_own_unit(const Table& table, std::size_t column, Quantity quantity,
                                       const std::string& given_unit = "");

/// Such as "left out line 33 (a summary row)"; empty if no row was.
std::string describe_left_out(const std::vector<LeftOutRow>& rows);

}  // namespace sherd
