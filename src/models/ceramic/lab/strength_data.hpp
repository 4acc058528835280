#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ceramic/ceramic_test.hpp"
#include "ceramic/statistics/strength_set.hpp"
#include "core/json.hpp"
#include "pipeline/lab/lab_table.hpp"

namespace sherd {

/// Measured strengths in one test: specimens from a lab's file, or a published Weibull fit.
struct StrengthData {
  [[nodiscard]] bool failed(std::size_t specimen) const { return broke.empty() || broke[specimen]; }
  [[nodiscard]] std::string specimen_name(std::size_t specimen) const;
  /// Specimens that `keeps` rejects are left out; failures that `counts` rejects become survivors.
  using Choice = std::function<bool(std::size_t specimen)>;
  [[nodiscard]] LogStrengths select(const Choice& keeps = {}, const Choice& counts = {}) const;
  /// One for each of `groups.names`.
  [[nodiscard]] std::vector<LogStrengths> by_group() const;
  /// What was read, for people and for programs.
  [[nodiscard]] Json account() const;

  std::string label;
  std::optional<CeramicTest> test;
  /// All of it, condensed.
  StrengthSet set;
  /// Plain maximum likelihood; infinite where none exists.
  Weibull fit;
  std::size_t count = 0;

  /// The rest is empty for a published fit.
  std::optional<LabTable> table;
  std::string column;
  std::string unit;
  std::string conversion;
  std::vector<double> strengths;  ///< MPa, in the file's order
  LogStrengths sorted;
  std::vector<bool> broke;
  Labels origins;
  Labels groups;
  /// `fit` needs mixed rates, for slow crack growth; a calibration refuses them.
  std::vector<std::string> mixed_conditions;
};

/// The options that `read_strength_data` uses.
std::vector<Setting> strength_file_settings();

struct StrengthReading {
  SettingValues options{strength_file_settings()};
  /// For data that name no test of their own.
  std::optional<CeramicTest> test;
  /// Where relative paths start.
  fs::path folder;
  /// For the stress in discs.
  double poisson_ratio = 0.23;
};

/// From FILE[:NAME=VALUE,...][@TEST] or m=14.1,scale=412.6,n=30[@TEST]. A file with a column of tests
/// gives one result for each.
std::vector<StrengthData> read_strength_data(std::string_view text, const StrengthReading& reading);

/// Each text in turn. Refuses data that come twice, which would count their specimens twice.
std::vector<StrengthData> read_all_strength_data(const std::vector<std::string>& texts,
                                                 const StrengthReading& reading);

/// Refuses data without a test.
const CeramicTest& test_of(const StrengthData& data);
/// Refuses data for which no Weibull fit exists, with the reason.
void check_fit_exists(const StrengthData& data);

}  // namespace sherd
