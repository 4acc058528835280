#pragma once

#include "ceramic/stress_spectrum.hpp"
#include "pipeline/lab/lab_table.hpp"

namespace sherd {

// What a lab notes beside a strength. Each column is found by its name unless the option of that name
// gives one, or says "none". Without a column the result is empty.

/// Whether each specimen broke.
std::vector<bool> read_failed(const LabTable& lab, const SettingValues& options);
Labels read_origins(const LabTable& lab, const SettingValues& options);
Labels read_groups(const LabTable& lab, const SettingValues& options);

/// A warning for each column that shows widely different rates or temperatures.
std::vector<std::string> mixed_conditions(const LabTable& lab);

/// True for a blank, "?", "unknown" and the like.
bool is_unknown_origin(const std::string& name);
/// Nothing for a name that says neither, or both.
std::optional<FlawKind> kind_of_origin(const std::string& name);

}  // namespace sherd
