#include <algorithm>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "models/ceramic/lab/specimen_dimensions.hpp"
#include "models/ceramic/lab/specimen_marks.hpp"
#include "models/ceramic/lab/strength_data.hpp"
#include "models/ceramic/lab/value_columns.hpp"
#include "pipeline/study/table_columns.hpp"

namespace sherd {
namespace {

constexpr std::size_t most_specimens = 50'000'000;
/// Past this many specimens, the few digits of a published fit would be trusted too far.
constexpr double most_published = 3000;

StrengthData read_published_fit(std::string_view text, std::optional<CeramicTest> test) {
  SettingValues summary({Setting::number("m", "", 0.5, 1000, "the Weibull modulus"),
                         Setting::number("scale", "", 1e-3, 1e5, "the Weibull scale in MPa"),
                         Setting::integer("n", "", 2, 1e9, "the number of specimens")});
  const std::string place = quote(text) + ": ";
  summary.assign(parse_assignments(text, place));
  for (const Setting& setting : summary.settings())
    if (!summary.has(setting.name)) refuse("{}add {}=, {}", place, setting.name, setting.description);
  const Weibull fit{summary.number("m"), summary.number("scale")};
  return {std::string(trim(text)), std::move(test),
          StrengthSet::published(fit, std::min(summary.number("n"), most_published)), fit,
          summary.integer("n")};
}

void check_strengths(const StrengthData& data, const LabTable& lab, std::size_t column) {
  // Several times the strength of any material. Without a test, lifetimes may be fitted too.
  const double most = data.test ? (data.unit.empty() ? 2e4 : 1e5) : data.unit.empty() ? 1e6 : 1e100;
  for (std::size_t row = 0; row < data.strengths.size(); ++row) {
    if (!(data.strengths[row] > 1e-100))
      refuse("{}: {} is no strength, as it is not above zero; correct it or remove the row",
             lab.place(row, column), quote(lab.text(row, column)));
    if (data.strengths[row] > most)
      refuse("{}: {:g} MPa is beyond any material; state the right unit in the header or with --unit",
             lab.place(row, column), data.strengths[row]);
  }
}

StrengthData read_specimens(LabTable lab, const DataSource& source, std::optional<CeramicTest> test,
                            double poisson_ratio) {
  const SettingValues& options = source.options;
  const auto [column, is_load] = find_strength_column(lab, options);
  StrengthData data{.label = source.label,
                    .test = std::move(test),
                    .column = lab.table().columns()[column].name,
                    .unit = stated_unit(lab, column, options)};
  const double factor = column_factor(lab.table(), column, is_load ? Quantity::force : Quantity::stress,
                                      options.has("unit") ? options.text("unit") : data.unit);
  data.strengths = lab.numbers_to_end(column, factor);
  const std::string own_unit = is_load ? "N" : "MPa";
  data.conversion = data.unit.empty()
                        ? "which states no unit and is taken as " + own_unit
                        : "in " + data.unit + (factor == 1 ? "" : " and converted to " + own_unit);
  if (is_load && !data.test)
    refuse(
        "{}: column {} holds loads; name their test with --test or as FILE@TEST, so that they can become "
        "stresses",
        lab.table().name(), quote(data.column));
  if (is_load && std::ranges::max(data.strengths) < 0) {
    for (double& load : data.strengths) load = -load;
    data.conversion += ", without their minus signs";
  }
  if (data.test) {
    const SpecimenDimensions dimensions(lab, *data.test, is_load);
    if (is_load) {
      dimensions.to_stresses(data.strengths, poisson_ratio);
      data.conversion += ", as breaking loads with " + dimensions.sources();
    }
  }
  check_strengths(data, lab, column);
  check_one_value_a_row(lab);
  data.count = lab.rows();
  data.broke = read_failed(lab, options);
  data.origins = read_origins(lab, options);
  data.groups = read_groups(lab, options);
  data.mixed_conditions = mixed_conditions(lab);
  data.table = std::move(lab);
  data.sorted = data.select();
  data.fit = fit_weibull(data.sorted);
  data.set = StrengthSet::condensed(data.sorted, data.fit);
  return data;
}

/// A column named "test" may as well hold running numbers.
std::optional<std::size_t> column_of_tests(const LabTable& lab) {
  for (const std::size_t column :
       lab.mentioning({"test", "geometry", "fixture", "configuration", "method"})) {
    const std::string first = lower_case(lab.text(0, column));
    if (std::ranges::contains(standard_test_names(), first) || (first.contains(':') && first.contains('=')))
      return column;
  }
  return {};
}

/// Labs also write just "3pb" or "4-point", which names no spans but can contradict a test.
void check_loading_marks(const LabTable& lab, const std::optional<CeramicTest>& test) {
  std::string expected = test ? test->kind : "";
  for (const std::size_t column :
       lab.mentioning({"test", "geometry", "fixture", "configuration", "method", "loading"})) {
    for (const std::string& name : lab.labels(column, 100).names) {
      const std::string mark = join(split(lower_case(name), " -_"), "");
      const auto says = [&](const char* digit, const char* word) {
        return mark.starts_with(digit) || mark.starts_with(word);
      };
      const std::string kind = says("3p", "threep") ? "3pb" : says("4p", "fourp") ? "4pb" : expected;
      if (!expected.empty() && kind != expected)
        refuse("{}, column {}: {} is not {}; give each test's rows on their own, as FILE:COLUMN=VALUE@TEST",
               lab.table().name(), quote(lab.table().columns()[column].name), quote(name), expected);
      expected = kind;
    }
  }
}

bool share_specimens(const StrengthData& a, const StrengthData& b) {
  if (!a.table || !b.table)
    return !a.table && !b.table && a.count == b.count && a.fit.modulus == b.fit.modulus &&
           a.fit.scale == b.fit.scale && a.test && b.test && a.test->same_geometry(*b.test);
  if (a.sorted.failures.size() > 2 && a.sorted.failures == b.sorted.failures) return true;
  if (a.table->table().name() != b.table->table().name() || a.column != b.column) return false;
  for (std::size_t i = 0, j = 0; i < a.count && j < b.count; a.table->line(i) < b.table->line(j) ? ++i : ++j)
    if (a.table->line(i) == b.table->line(j)) return true;
  return false;
}

std::vector<StrengthData> read_strength_file(const DataSource& source, const std::optional<CeramicTest>& test,
                                             double poisson_ratio) {
  LabTable lab(source);
  if (lab.rows() > most_specimens)
    refuse("{} has {} rows, past the limit of {}", lab.table().name(), lab.rows(), most_specimens);
  std::vector<StrengthData> all;
  const auto column = column_of_tests(lab);
  if (!column) {
    check_loading_marks(lab, test);
    all.push_back(read_specimens(std::move(lab), source, test, poisson_ratio));
    return all;
  }
  const Labels tests = lab.labels(*column, 100);
  if (tests.names.size() > 100)
    refuse("{} names more than 100 tests, which is past the limit", lab.table().name());
  for (std::size_t i = 0; i < tests.names.size(); ++i) {
    const LabTable rows = lab.rows_with(tests, i);
    const CeramicTest own = refusing_at(rows.place(0, *column), [&] { return parse_test(tests.names[i]); });
    if (test && !test->same_geometry(own))
      refuse("{}: the test is {}, but {} was given; leave that out, or choose rows with --where",
             rows.place(0, *column), own.name, test->name);
    all.push_back(read_specimens(rows, source, own, poisson_ratio));
  }
  return all;
}

void check_options_were_used(const std::vector<StrengthData>& all, const StrengthReading& reading) {
  const auto is_in_test = [&](const StrengthData& data) {
    return test_of(data).same_geometry(*reading.test);
  };
  if (reading.test && std::ranges::none_of(all, is_in_test))
    refuse(
        "--test is {}, but {} was measured in {}; leave one out, or get another test's strength from "
        "`calibrate --predict`",
        reading.test->name, all[0].label, test_of(all[0]).name);
  if (std::ranges::any_of(all, [](const StrengthData& data) { return data.table.has_value(); })) return;
  for (const Setting& option : reading.options.settings())
    if (reading.options.was_given(option.name))
      refuse("--{} is for a file, and {} is a published fit, whose scale is in MPa; leave the option out",
             option.name, all[0].label);
}

}  // namespace

std::vector<Setting> strength_file_settings() {
  std::vector<Setting> settings{
      Setting::text("column", "", "The column of values, by name or number."),
      Setting::text("unit", "", "Its unit, if the file states none."),
      Setting::text("failed", "", "The column that has 1 for a failure and 0 for a survivor, or none."),
      Setting::text("origin", "", "The column of fracture origins, or none."),
      Setting::text("group", "", "The column of batches or lots, or none."),
  };
  for (Setting& setting : source_settings()) settings.push_back(std::move(setting));
  return settings;
}

std::vector<StrengthData> read_strength_data(std::string_view text, const StrengthReading& reading) {
  const auto is_file = [&](std::string_view name) {
    std::error_code ignored;
    return fs::exists(reading.folder / trim(name), ignored);
  };
  std::optional<CeramicTest> test = reading.test;
  if (const std::size_t at = text.rfind('@');
      at != std::string_view::npos && !is_file(text) && text.find('/', at) == std::string_view::npos) {
    test = parse_test(text.substr(at + 1));
    text = text.substr(0, at);
  }
  if (text.find('=') < text.find(':') && !is_file(text) && !text.contains('/'))
    return {read_published_fit(text, test)};
  return read_strength_file({text, reading.options, reading.folder}, test, reading.poisson_ratio);
}

std::vector<StrengthData> read_all_strength_data(const std::vector<std::string>& texts,
                                                 const StrengthReading& reading) {
  std::vector<StrengthData> all;
  for (const std::string& text : texts) {
    for (StrengthData& data : read_strength_data(text, reading)) {
      for (const StrengthData& earlier : all)
        if (share_specimens(data, earlier))
          refuse("{} and {} hold the same strengths, which would count twice; keep one", earlier.label,
                 data.label);
      all.push_back(std::move(data));
    }
  }
  if (!all.empty()) check_options_were_used(all, reading);
  return all;
}

}  // namespace sherd
