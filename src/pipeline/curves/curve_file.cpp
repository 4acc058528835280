#include "pipeline/curves/curve_file.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/table/headings.hpp"
#include "pipeline/curves/curve_cleaning.hpp"
#include "pipeline/curves/pauses.hpp"
#include "pipeline/lab/lab_table.hpp"
#include "pipeline/study/table_columns.hpp"

namespace sherd {
namespace {

struct AxisColumn {
  std::size_t index = 0;
  Quantity quantity = Quantity::force;
};

std::vector<std::size_t> columns_named_for(const LabTable& lab, Quantity quantity) {
  if (quantity == Quantity::force)
    return lab.mentioning({"force", "load", "kraft", "prüfkraft", "standardkraft"});
  if (quantity == Quantity::stress) return lab.mentioning({"stress", "spannung"});
  if (quantity == Quantity::strain) return lab.mentioning({"strain", "dehnung"});
  return lab.mentioning({"disp", "extension", "elongation", "deflection", "travel", "stroke", "position",
                         "crosshead", "weg", "standardweg", "traverse"});
}

/// Anywhere in the heading, as in "Stress (true)" or "sigTrue".
bool heading_has(const TableColumn& column, Words words) {
  return std::ranges::any_of(
      words, [key = name_key(column.heading)](std::string_view word) { return key.contains(word); });
}

bool holds_true_values(const TableColumn& column) {
  return heading_has(column, {"true", "wahr", "cauchy", "hencky", "logarithm", "logstrain", "log.strain",
                              "strainlog", "plasticstrain", "strainplastic"});
}

void check_engineering(const Table& table, const TableColumn& column) {
  if (holds_true_values(column))
    refuse("{}: column {} holds true or plastic values; give force and displacement, or engineering values",
           table.name(), quote(column.heading));
}

std::vector<std::size_t> candidates_for(const LabTable& lab, Quantity quantity) {
  const auto& columns = lab.table().columns();
  std::vector<std::size_t> found = columns_named_for(lab, quantity);
  const auto others = lab.mentioning({"rate", "plastic", "plastisch"});
  const auto is_other = [&](std::size_t i) {
    return std::ranges::contains(others, i) || holds_true_values(columns[i]) ||
           heading_has(columns[i], {"transverse", "lateral", "radial", "diamet", "hoop", "querdehnung",
                                    "width", "thickness", "humidity"});
  };
  std::erase_if(found, [&](std::size_t i) {
    return !columns[i].numeric || is_other(i) ||
           (is_known_unit(columns[i].unit) && !unit_factor(columns[i].unit, quantity));
  });
  for (std::size_t i = 0; i < columns.size() && found.empty(); ++i)
    if (unit_factor(columns[i].unit, quantity) && !is_other(i) &&
        std::ranges::count(columns, columns[i].unit, &TableColumn::unit) == 1)
      found.push_back(i);
  for (const std::size_t plain : lab.named({"displacement", "force", "load", "strain", "stress"}))
    if (std::ranges::contains(found, plain)) return {plain};
  return found;
}

/// `quantities` are in order of preference.
AxisColumn find_axis(const LabTable& lab, const SettingValues& options, const std::string& axis,
                     std::vector<Quantity> quantities) {
  const Table& table = lab.table();
  const std::vector<Quantity> possible = quantities;
  if (options.has(axis + "-unit"))
    std::erase_if(quantities,
                  [&](Quantity each) { return !unit_factor(options.text(axis + "-unit"), each); });
  if (quantities.empty())
    refuse("{} is {}, which is no unit of what this curve's {} axis can hold", options.where(axis + "-unit"),
           quote(options.text(axis + "-unit")), axis);
  const Quantity plain = axis == "x" ? Quantity::length : Quantity::force;
  const Quantity derived = axis == "x" ? Quantity::strain : Quantity::stress;
  if (options.has(axis)) {
    const std::size_t column = table.column(options.text(axis));
    check_engineering(table, table.columns()[column]);
    const std::string& unit =
        options.has(axis + "-unit") ? options.text(axis + "-unit") : table.columns()[column].unit;
    const bool is_derived = unit.empty() ? std::ranges::contains(columns_named_for(lab, derived), column)
                                         : unit_factor(unit, derived).has_value();
    if (is_derived && !std::ranges::contains(possible, derived))
      refuse("{}: this test has no stress or strain of its own; give force against displacement",
             table.name());
    return {column, is_derived ? derived : plain};
  }
  for (const Quantity quantity : quantities) {
    std::vector<std::size_t> found = candidates_for(lab, quantity);
    // Beside an extensometer's column, a travel or strain may be the crosshead's; but that channel may be
    // dead.
    if (axis == "x" && std::ranges::contains(possible, derived) && found.size() == 1 &&
        !heading_has(table.columns()[found[0]], {"extensomet"}))
      found.append_range(lab.mentioning({"extensomet"}));
    if (found.size() == 1) return {found[0], quantity};
    if (found.size() > 1)
      refuse("{}: both {} and {} could be the {} axis; choose one, as in FILE:{}=COLUMN", table.name(),
             quote(table.columns()[found[0]].name), quote(table.columns()[found[1]].name), axis, axis);
  }
  if (table.columns().size() == 2 && table.columns()[0].heading.empty())
    return {axis == "x" ? 0UL : 1UL, options.has(axis + "-unit") ? quantities[0] : plain};
  for (const TableColumn& column : table.columns()) check_engineering(table, column);
  refuse("{} has no column named {}; choose one, as in FILE:{}=COLUMN", table.name(),
         axis == "x" ? "displacement" : "force or load", axis);
}

/// At a third of its peak load, a metal or rigid polymer has stretched by under 0.02, which is over 0.02 %.
bool may_be_per_cent(const std::vector<double>& strain, const std::vector<double>& load) {
  const double third = std::ranges::max(load) / 3;
  const auto loaded = std::ranges::find_if(load, [&](double each) { return each >= third; });
  const auto [low, high] = std::ranges::minmax(strain);
  return high - low > 3 ||
         (loaded != load.end() && std::abs(strain[loaded - load.begin()] - strain[0]) > 0.02);
}

/// In mm or N where the specimen's size allows it. Adds to the record's account, and sets its unit.
std::vector<double> read_axis(const LabTable& lab, const SettingValues& options, const std::string& axis,
                              AxisColumn column, const CurveMeaning& meaning, RecordedCurve& record) {
  const double size = axis == "x" ? meaning.gauge : meaning.area;
  std::string& account = record.account;
  const TableColumn& described = lab.table().columns()[column.index];
  const std::string given = options.has(axis + "-unit") ? options.text(axis + "-unit") : "";
  const bool derived = column.quantity == Quantity::stress || column.quantity == Quantity::strain;
  const std::string own = axis == "x" ? (derived ? "mm/mm" : "mm") : (derived ? "MPa" : "N");
  std::vector<double> values =
      lab.numbers(column.index, column_factor(lab.table(), column.index, column.quantity, given));
  const bool stated = !described.unit.empty() || !given.empty();
  account += fmt::format(
      "{} {}", quote(described.name),
      stated ? "in " + (given.empty() ? described.unit : given) : "(no unit stated; taken as " + own + ")");
  if (!stated && column.quantity != Quantity::strain && meaning.needs_units)
    refuse("{} states no unit for column {}; give it, as in FILE:{}-unit={}", lab.table().name(),
           quote(described.name), axis, own);
  if (column.quantity == Quantity::strain && !stated && may_be_per_cent(values, record.curve.y))
    refuse("{}: column {} states no unit, and its strains could be per cent; give x-unit=% or x-unit=mm/mm",
           lab.table().name(), quote(described.name));
  // Travel counts towards the peak load: a machine may go back past its start afterwards.
  const std::vector<double>& load = record.curve.y;
  // The load's sign is that of most of the record: the recoil at failure may exceed the peak.
  const auto add_signed_square = [](double sum, double value) { return sum + value * std::abs(value); };
  const bool negative = axis == "x"
                            ? values[std::ranges::max_element(load) - load.begin()] < values[0]
                            : std::accumulate(values.begin(), values.end(), 0.0, add_signed_square) < 0;
  if (negative) account += ", sign reversed";
  const bool converted = derived && size > 0;
  if (converted) account += fmt::format(", times {:.4g} {}", size, axis == "x" ? "mm" : "mm^2");
  for (double& value : values) value *= (negative ? -1 : 1) * (converted ? size : 1);
  (axis == "x" ? record.x_unit : record.y_unit) = converted ? (axis == "x" ? "mm" : "N") : own;
  return values;
}

/// A second specimen's rows jump back to the start and load up again; a dropout comes straight back.
void check_single_test(const LabTable& lab, const Curve& curve) {
  const auto& [x, y] = curve;
  const double peak = std::ranges::max(y);
  const double jump = 0.3 * (std::ranges::max(x) - std::ranges::min(x));
  const auto is_loaded = [&](double load) { return load > 0.5 * peak; };
  for (std::size_t i = 1; i + 2 < x.size(); ++i) {
    if (x[i - 1] - std::max(x[i], x[i + 2]) <= jump || y[i] > 0.2 * peak) continue;
    if (std::ranges::count_if(std::span(y).subspan(i), is_loaded) < 10) return;
    refuse(
        "{}: a second test starts at line {}; choose one, as in FILE:specimen=1, or give each its own file",
        lab.table().name(), lab.line(i));
  }
}

RecordedCurve read_mechanical(const LabTable& lab, const SettingValues& options,
                              const CurveMeaning& meaning) {
  using Q = Quantity;
  const bool uniaxial = meaning.gauge > 0 || meaning.unconverted;
  // Strain comes from an extensometer, and displacement often from the crosshead.
  const AxisColumn x =
      find_axis(lab, options, "x", uniaxial ? std::vector{Q::strain, Q::length} : std::vector{Q::length});
  const AxisColumn y = find_axis(lab, options, "y",
                                 !uniaxial                 ? std::vector{Q::force}
                                 : x.quantity == Q::strain ? std::vector{Q::stress, Q::force}
                                                           : std::vector{Q::force, Q::stress});
  RecordedCurve record;
  record.curve.y = read_axis(lab, options, "y", y, meaning, record);
  record.account += " against ";
  record.curve.x = read_axis(lab, options, "x", x, meaning, record);
  check_single_test(lab, record.curve);
  if (options.has("compliance")) {
    if (record.x_unit != "mm" || record.y_unit != "N")
      refuse("{}: a compliance needs force against displacement", lab.table().name());
    for (std::size_t i = 0; i < lab.rows(); ++i)
      record.curve.x[i] -= options.number("compliance") * record.curve.y[i];
    if (!advances_under_first_load(record.curve))
      refuse("{}: a compliance of {} mm/N is more than machine and specimen have together; check its unit",
             lab.table().name(), options.text("compliance"));
    record.account += fmt::format("; took out a compliance of {} mm/N", options.text("compliance"));
  }
  return record;
}

/// A crosshead's position is often not zeroed.
void check_origin(const RecordedCurve& record, const std::string& label) {
  const auto& [x, y] = record.curve;
  const auto [low, high] = std::ranges::minmax(x);
  if (std::abs(x[0]) > 0.2 * (high - low) && y[0] < 0.02 * std::ranges::max(y))
    refuse(
        "{} starts {:.4g} {} from zero with no load; take that out with slack=auto, or keep it with slack=0",
        label, std::abs(x[0]), record.x_unit);
}

void take_out_slack(RecordedCurve& record, const SettingValues& options) {
  const std::string& choice = options.text("slack");
  if (lower_case(choice) == "none") return;
  const auto slack = lower_case(choice) == "auto" ? find_slack(record.curve) : parse_number(choice);
  if (!slack) refuse("{} is {}; give none, auto or a length in mm", options.where("slack"), quote(choice));
  if (record.x_unit == "mm/mm" && parse_number(choice).value_or(0) != 0)
    refuse("{} is in mm, and this curve is read as a strain; give auto, or choose a column of travel",
           options.where("slack"));
  remove_slack(record.curve, *slack);
  record.account += fmt::format("; took out a slack of {:.3g} {}", *slack, record.x_unit);
}

}  // namespace

std::vector<Setting> curve_file_settings() {
  std::vector<Setting> settings{
      Setting::text("x", "", "The column of displacement or engineering strain."),
      Setting::text("y", "", "The column of force or engineering stress."),
      Setting::text("x-unit", "", "The unit of x, if the file states none."),
      Setting::text("y-unit", "", "The unit of y, if the file states none."),
      Setting::text("slack", "none", "Travel before the load starts, to take out: none, auto, or mm."),
      Setting::number("compliance", "", 0, 1e3, "The machine's own deflection, to take out; mm/N."),
      Setting::choice("broke", {"auto", "yes", "no"},
                      "Whether the record ends in failure; auto looks for the loss of load."),
  };
  settings.append_range(source_settings());
  return settings;
}

RecordedCurve read_curve(const DataSource& source, const CurveMeaning& meaning) {
  const LabTable lab(source);
  const SettingValues& options = source.options;
  if (lab.rows() < 3) refuse("{} has {} rows, too few for a curve", source.label, lab.rows());
  RecordedCurve record;
  if (meaning.mechanical) {
    record = read_mechanical(lab, options, meaning);
  } else {
    const auto column = [&](const char* axis, const char* usual) {
      return lab.table().column(options.has(axis) ? options.text(axis) : usual);
    };
    for (const std::string name : {"x-unit", "y-unit", "compliance"})
      if (options.has(name) && !(meaning.over_strain && name == "x-unit"))
        refuse(
            "{}: this curve is no force against displacement, and its values are taken as they are; leave "
            "out {}",
            source.label, name);
    const double factor = meaning.over_strain
                              ? column_factor(lab.table(), column("x", "1"), Quantity::strain,
                                              options.has("x-unit") ? options.text("x-unit") : "")
                              : 1;
    record.curve = {lab.numbers(column("x", "1"), factor), lab.numbers(column("y", "2"), 1)};
    record.account = quote(lab.table().columns()[column("y", "2")].name) + " against " +
                     quote(lab.table().columns()[column("x", "1")].name);
  }
  if (const std::size_t pauses = meaning.mechanical ? remove_pauses(record.curve) : 0; pauses > 0)
    record.account += fmt::format("; left out {} short dip(s) in the load", pauses);
  if (std::ranges::max(record.curve.y) > 0) record.broke = cut_at_failure(record.curve);
  if (options.text("broke") != "auto") record.broke = options.text("broke") == "yes";
  if (meaning.mechanical && lower_case(options.text("slack")) == "none") check_origin(record, source.label);
  take_out_slack(record, options);
  if (record.curve.x.size() < 3 || !(std::ranges::max(record.curve.x) > std::max(record.curve.x[0], 0.0)))
    refuse("{}: the curve does not advance along x; check its columns, slack and compliance", source.label);
  record.account =
      fmt::format("{}: {} rows of {}; {}{}{}.", source.label, lab.rows(), record.account,
                  record.broke ? fmt::format("it breaks at {:.4g} {}", record.curve.x.back(), record.x_unit)
                               : "it ends without a failure",
                  lab.left_out().empty() ? "" : "; ", lab.left_out());
  return record;
}

}  // namespace sherd
