#include "models/ceramic/fit/growth_analysis.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "ceramic/slow_growth.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/json_file.hpp"
#include "io/table/units.hpp"

namespace sherd {
namespace {

/// What brings a unit such as ksi/min to MPa/s.
std::optional<double> stress_rate_factor(const std::string& unit) {
  const std::size_t slash = unit.rfind('/');
  if (slash == std::string::npos) return {};
  const auto stress = unit_factor(unit.substr(0, slash), Quantity::stress);
  const auto time = unit_factor(unit.substr(slash + 1), Quantity::time);
  return stress && time ? std::optional(*stress / *time) : std::nullopt;
}

std::optional<std::size_t> stress_rate_column(const LabTable& lab, const SettingValues& options) {
  if (options.has("rate")) return lab.table().column(options.text("rate"));
  for (const std::size_t i : lab.mentioning({"rate"})) {
    const TableColumn& column = lab.table().columns()[i];
    if (column.unit.empty() ? lower_case(column.name).contains("stress")
                            : stress_rate_factor(column.unit).has_value())
      return i;
  }
  return {};
}

/// Growth weighs a specimen's most stressed part more than fast fracture does, as if the specimen were
/// smaller and so stronger. This is that factor on the inert strength.
double gradient_factor(const StressSpectrum& spectrum, double exponent, double modulus) {
  return std::pow(
      spectrum.effective_size(modulus) / spectrum.effective_size(modulus * exponent / (exponent - 2)),
      1 / modulus);
}

}  // namespace

std::vector<Setting> growth_settings() {
  return {
      Setting::text("rate", "",
                    "The column of stress rates, for slow crack growth; one named so is found by itself."),
      Setting::number("inert-strength", "", 1e-3, 1e6,
                      "Geometric mean strength of like specimens without growth, in MPa; B needs it.")};
}

Json growth_analysis(const std::vector<StrengthData>& data, const SettingValues& options,
                     TestSpectra& spectra, FlawKind kind) {
  const bool asked = options.has("rate") || options.has("inert-strength");
  std::vector<double> rates;
  std::vector<double> strengths;
  for (const StrengthData& set : data) {
    const auto column = set.table ? stress_rate_column(*set.table, options) : std::nullopt;
    if (!column && asked) refuse("{} has no column of stress rates; name it with --rate", set.label);
    if (!column) return {};
    const std::string& unit = set.table->table().columns()[*column].unit;
    const auto factor = unit.empty() ? 1 : stress_rate_factor(unit);
    if (!factor) refuse("{}: {} is no unit of stress rate, such as MPa/s", set.label, quote(unit));
    if (unit.empty() && options.has("inert-strength") &&
        unit_factor(set.unit, Quantity::stress).value_or(1) != 1)
      refuse("{}: the strengths are in {}, and the stress rates state no unit; add one to their heading",
             set.label, set.unit);
    const std::vector<double> own = set.table->numbers(*column, *factor);
    for (std::size_t i = 0; i < own.size(); ++i)
      if (!(own[i] > 0)) refuse("{}: a stress rate must be above 0", set.table.value().place(i, *column));
    rates.append_range(own);
    strengths.append_range(set.strengths);
  }
  if (std::ranges::max(rates) < 5 * std::ranges::min(rates)) {
    if (asked)
      refuse("the stress rates differ by less than a factor of 5, which cannot show slow crack growth");
    return {};
  }
  Json result;
  try {
    for (const StrengthData& set : data) {
      if (std::ranges::contains(set.broke, false))
        refuse("{} has survivors; select the failures with --where", set.label);
      if (set.test && data[0].test && !set.test->same_geometry(data[0].test.value()))
        refuse("the specimens are of different sizes; fit one test at a time");
    }
    const GrowthFit fit(rates, strengths);
    result = {{"exponent", fit.exponent},
              {"exponent_lower", fit.lowest_exponent},
              {"exponent_upper", fit.highest_exponent},
              {"strength_at_unit_rate_mpa", fit.d}};
    if (!options.has("inert-strength")) return result;
    if (const double fastest = fit.d * std::pow(std::ranges::max(rates), 1 / (fit.exponent + 1));
        options.number("inert-strength") <= fastest)
      refuse(
          "--inert-strength is {:g} MPa, but growth only weakens, and the fastest tests reach {:.4g} MPa; "
          "give the strength without growth, in MPa",
          options.number("inert-strength"), fastest);
    const double factor = data[0].test ? gradient_factor(spectra.of(data[0].test.value()).of(kind),
                                                         fit.exponent, fit.inert_modulus)
                                       : 1;
    result["b_mpa2_s"] = fit.b(options.number("inert-strength") * factor);
    result["for_uniform_stress"] = !data[0].test;
  } catch (const InputError& error) {
    if (asked) throw;
    result = {{"refused", error.what()}};
  }
  return result;
}

ReportSection growth_section(const Json& growth) {
  ReportSection section{
      "Slow crack growth",
      {"The stress rates differ, and the Weibull fit above mixes them; select one with --where."}};
  if (growth.contains("refused")) {
    section.paragraphs.push_back(
        fmt::format("N and B are not fitted: {}.", growth["refused"].get<std::string>()));
    return section;
  }
  const double upper = number_or_nan(growth["exponent_upper"]);
  section.paragraphs.push_back(
      fmt::format("N is {:.4g}, with a 90 % interval of {:.3g} to {}. The strength at 1 MPa/s is {:.5g} MPa.",
                  growth["exponent"].get<double>(), growth["exponent_lower"].get<double>(),
                  std::isfinite(upper) ? fmt::format("{:.3g}", upper) : "infinity",
                  growth["strength_at_unit_rate_mpa"].get<double>()));
  section.paragraphs.push_back(
      !growth.contains("b_mpa2_s")
          ? "B needs the specimens' --inert-strength."
          : fmt::format("For `sherd component`: --growth-exponent {:.5g} --growth-b {:.4g}{}",
                        growth["exponent"].get<double>(), growth["b_mpa2_s"].get<double>(),
                        growth["for_uniform_stress"]
                            ? " (for uniform stress; --test corrects B for a bend bar's gradient)"
                            : ""));
  return section;
}

}  // namespace sherd
