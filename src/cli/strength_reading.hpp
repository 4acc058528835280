#pragma once

#include "models/ceramic/lab/strength_data.hpp"

namespace sherd {

/// Those of a command's options that FILE:NAME=VALUE may set. Any other NAME, such as `test`, is a column.
inline SettingValues file_options(const SettingValues& options) {
  SettingValues own(strength_file_settings());
  std::vector<Assignment> given;
  for (const Setting& setting : own.settings())
    if (options.was_given(setting.name))
      for (const std::string& value : options.texts(setting.name))
        given.push_back({setting.name, value, "--"});
  own.assign(given);
  return own;
}

/// How `fit` and `calibrate` read their files.
inline StrengthReading strength_reading(const SettingValues& options) {
  return {file_options(options),
          options.has("test") ? std::optional(parse_test(options.text("test"))) : std::nullopt,
          {},
          options.number("poisson")};
}

}  // namespace sherd
