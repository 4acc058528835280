#pragma once

#include "pipeline/lab/lab_table.hpp"

namespace sherd {

// Each takes --column if that was given, and otherwise refuses unless one column is clearly meant.

struct StrengthColumn {
  std::size_t index = 0;
  /// It holds breaking loads.
  bool is_load = false;
};
StrengthColumn find_strength_column(const LabTable& lab, const SettingValues& options);
std::size_t find_size_column(const LabTable& lab, const SettingValues& options);

/// Refuses a histogram, whose rows would each count once.
void check_one_value_a_row(const LabTable& lab);

/// The column's unit as the file or --unit states it; empty if neither does. Then it refuses a file
/// that mentions a unit of `quantities` other than the one that would be assumed.
std::string stated_unit(const LabTable& lab, std::size_t column, const SettingValues& options,
                        std::initializer_list<Quantity> quantities = {Quantity::stress, Quantity::force});

}  // namespace sherd
