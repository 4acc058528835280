#include "io/table/units.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <initializer_list>
#include <string>

#include "core/text.hpp"

namespace sherd {
namespace {

// Exact by definition.
constexpr double inch_mm = 25.4;
constexpr double kgf_newton = 9.80665;
constexpr double lbf_newton = 0.45359237 * kgf_newton;
constexpr double psi_mpa = lbf_newton / (inch_mm * inch_mm);

using UnitList = std::initializer_list<std::pair<std::string_view, double>>;

std::optional<double> listed_factor(std::string_view unit, UnitList units) {
  for (const auto& [name, factor] : units)
    if (name == unit) return factor;
  return std::nullopt;
}

/// Lower case, without spaces, and with one spelling for powers and for micro.
std::string plain_unit(std::string_view unit) {
  std::string text(unit);
  // Only here does the letter case matter: "mpa" and "MM" cannot mean millipascals or megametres.
  if (text.starts_with("MN")) text.replace(0, 2, "megan");
  text = lower_case(text);
  using Change = std::pair<const char*, const char*>;
  for (const auto& [from, to] : {Change{"²", "2"},
                                 {"³", "3"},
                                 {"\u00B5", "u"},
                                 {"\u03BC", "u"},
                                 {"ε", "e"},
                                 {"_per_", "/"},
                                 {"_", "/"},
                                 {"**", ""}})
    if (text.contains(from)) boost::replace_all(text, from, to);
  std::erase_if(text, [](char c) { return std::string_view(" ^()[]").contains(c); });
  return text;
}

std::optional<double> plain_factor(std::string_view unit, Quantity quantity);

std::optional<double> ratio_factor(std::string_view unit, Quantity above, Quantity below) {
  const std::size_t slash = unit.find('/');
  if (slash == std::string_view::npos) return std::nullopt;
  const auto top = plain_factor(unit.substr(0, slash), above);
  const auto bottom = plain_factor(unit.substr(slash + 1), below);
  return top && bottom ? std::optional(*top / *bottom) : std::nullopt;
}

std::optional<double> power_factor(std::string_view unit, int power) {
  if (!unit.ends_with(static_cast<char>('0' + power))) return std::nullopt;
  const auto side = plain_factor(unit.substr(0, unit.size() - 1), Quantity::length);
  return side ? std::optional(std::pow(*side, power)) : std::nullopt;
}

std::optional<double> plain_factor(std::string_view unit, Quantity quantity) {
  switch (quantity) {
    case Quantity::stress:
      if (const auto ratio = ratio_factor(unit, Quantity::force, Quantity::area)) return ratio;
      return listed_factor(unit, {{"pa", 1e-6},
                                  {"kpa", 1e-3},
                                  {"mpa", 1},
                                  {"gpa", 1e3},
                                  {"megapascal", 1},
                                  {"gigapascal", 1e3},
                                  {"nmm-2", 1},
                                  {"psi", psi_mpa},
                                  {"ksi", 1e3 * psi_mpa},
                                  {"kpsi", 1e3 * psi_mpa},
                                  {"msi", 1e6 * psi_mpa}});
    case Quantity::force:
      return listed_factor(unit, {{"n", 1},
                                  {"newton", 1},
                                  {"mn", 1e-3},
                                  {"cn", 1e-2},
                                  {"dan", 10},
                                  {"kn", 1e3},
                                  {"newtons", 1},
                                  {"kilonewton", 1e3},
                                  {"kilonewtons", 1e3},
                                  {"pounds", lbf_newton},
                                  {"megan", 1e6},
                                  {"lbf", lbf_newton},
                                  {"lb", lbf_newton},
                                  {"lbs", lbf_newton},
                                  {"kip", 1e3 * lbf_newton},
                                  {"kips", 1e3 * lbf_newton},
                                  {"kgf", kgf_newton},
                                  {"kp", kgf_newton},
                                  {"gf", 1e-3 * kgf_newton}});
    case Quantity::length:
      return listed_factor(unit, {{"nm", 1e-6},
                                  {"um", 1e-3},
                                  {"micron", 1e-3},
                                  {"microns", 1e-3},
                                  {"mm", 1},
                                  {"cm", 10},
                                  {"m", 1e3},
                                  {"in", inch_mm},
                                  {"in.", inch_mm},
                                  {"inch", inch_mm},
                                  {"inches", inch_mm},
                                  {"mil", 1e-3 * inch_mm},
                                  {"ft", 12 * inch_mm}});
    case Quantity::flaw_size: {
      const auto millimetres = plain_factor(unit, Quantity::length);
      return millimetres ? std::optional(*millimetres * 1e3) : std::nullopt;
    }
    case Quantity::area:
      return power_factor(unit, 2);
    case Quantity::volume:
      return power_factor(unit, 3);
    case Quantity::time:
      return listed_factor(unit, {{"us", 1e-6},
                                  {"ms", 1e-3},
                                  {"s", 1},
                                  {"sec", 1},
                                  {"secs", 1},
                                  {"seconds", 1},
                                  {"min", 60},
                                  {"h", 3600},
                                  {"hr", 3600},
                                  {"d", 86400}});
    case Quantity::strain:
      if (const auto ratio = ratio_factor(unit, Quantity::length, Quantity::length)) return ratio;
      return listed_factor(unit, {{"%", 1e-2},
                                  {"percent", 1e-2},
                                  {"pct", 1e-2},
                                  {"‰", 1e-3},
                                  {"ue", 1e-6},
                                  {"ustrain", 1e-6},
                                  {"microstrain", 1e-6}});
  }
  return std::nullopt;
}

constexpr std::array distinct_quantities{Quantity::stress, Quantity::force, Quantity::length, Quantity::area,
                                         Quantity::volume, Quantity::time,  Quantity::strain};

}  // namespace

std::optional<double> unit_factor(std::string_view unit, Quantity quantity) {
  return plain_factor(plain_unit(unit), quantity);
}

bool is_known_unit(std::string_view unit) {
  const std::string plain = plain_unit(unit);
  constexpr std::array unconverted{"°c",   "°f",     "degc",  "hz",  "kg",  "1/s",
                                   "mm/s", "mm/min", "mpa/s", "n/s", "kn/s"};
  return std::ranges::contains(unconverted, plain) ||
         std::ranges::any_of(distinct_quantities,
                             [&](Quantity quantity) { return plain_factor(plain, quantity).has_value(); });
}

bool same_unit(std::string_view a, std::string_view b) {
  return plain_unit(a) == plain_unit(b) || std::ranges::any_of(distinct_quantities, [&](Quantity quantity) {
           return unit_factor(a, quantity) && unit_factor(a, quantity) == unit_factor(b, quantity);
         });
}

}  // namespace sherd
