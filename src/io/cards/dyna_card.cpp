#include "io/cards/dyna_card.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/cards/card_text.hpp"
#include "io/cards/dyna_keywords.hpp"

namespace sherd {
namespace {

constexpr double highest_table_rate = 1e4;  // 1/s

/// The rate factor against the logarithm of the rate in 1/s, within about 0.1 % between its points. It starts
/// at exactly 1, as the solver scales compression by each curve's ratio to the first.
Curve rate_factors(const Material& material) {
  const double negligible = std::log(material.rate_c) + material.rate_p * std::log(1e-4);
  const double last = std::log(highest_table_rate);
  Curve factors{{std::clamp(negligible, std::log(1e-20), std::log(1e-6))}, {1}};
  while (factors.x.back() < last) {
    const double factor = material.rate_factor(std::exp(factors.x.back()));
    const double step = material.rate_p * std::min(1.0, std::sqrt(8e-3 * factor / (factor - 1)));
    const double next = factors.x.back() + 1.1 * step < last ? factors.x.back() + step : last;
    factors.add(next, material.rate_factor(std::exp(next)));
  }
  return factors;
}

/// The solver takes the curves that follow a table as its own, in order.
std::string tension_table(const MaterialCard& card, int id) {
  const Curve rates = rate_factors(card.material);
  std::string text = "*DEFINE_TABLE\n";
  text += comment_lines("$",
                        {fmt::format("Natural logarithms of the plastic strain rate in 1/{}, up to {:g} 1/s.",
                                     card.units.time_unit, highest_table_rate)});
  text += dyna_line({{"tbid", 1.0 * id}, {"sfa", 1}, {"offa"}});
  for (const double log_rate : rates.x) text += dyna_numbers({log_rate + std::log(card.units.seconds)}, 20);
  const Curve tension = card.yield_curve(card.material.tension);
  for (std::size_t i = 0; i < rates.x.size(); ++i) {
    Curve scaled = tension;
    for (double& stress : scaled.y) stress *= rates.y[i];
    text += dyna_curve(++id, fmt::format("Tensile yield stress at {:.3g} 1/s", std::exp(rates.x[i])), scaled);
  }
  return text;
}

DynaField density_field(const MaterialCard& card) {
  if (card.density) return {"ro", card.units.density(*card.density)};
  return {.name = "ro", .parameter = density_parameter(card)};
}

std::string samp_keywords(const MaterialCard& card) {
  const Material& material = card.material;
  const int compression = 1000 * card.id + 1, poisson = compression + 1, failure = compression + 2,
            tension = compression + 3;
  const double modulus = card.units.stress(material.modulus);
  std::string text = "*MAT_SAMP-1\n";
  text += dyna_line({{"mid", 1.0 * card.id},
                     density_field(card),
                     {"bulk", modulus / (3 * (1 - 2 * material.poisson))},
                     {"gmod", modulus / (2 * (1 + material.poisson))},
                     {"emod", modulus},
                     {"nue", material.poisson},
                     {"rbcfac"},
                     {"numint"}});
  text += dyna_line({{"lcid-t", 1.0 * tension},
                     {"lcid-c", 1.0 * compression},
                     {"lcid-s"},
                     {"lcid-b"},
                     {"nuep", material.pressed_poisson},
                     {"lcid-p", 1.0 * poisson},
                     {},
                     {"incdam"}});
  // GISSMO alone decides failure.
  text += dyna_line({{"lcid-d"}, {"epfail", 1e5}, {"deprpt"}, {"lcid-tri"}, {"lcid-lc"}});
  text += dyna_line({{"miter"}, {"mips"}, {}, {"incfail"}, {"iconv"}, {"asaf"}, {}, {"nhsv"}});
  if (material.failure_strains) {
    text += "*MAT_ADD_DAMAGE_GISSMO\n";
    text += dyna_line({{"mid", 1.0 * card.id}, {}, {"dtyp", 1}, {"refsz"}, {"numfip", 1}});
    text += dyna_line(
        {{"lcsdg", 1.0 * failure}, {"ecrit", 0}, {"dmgexp", 1}, {"dcrit", 1}, {"fadexp", 1}, {"lcregd"}});
    text += dyna_line({{"lcsrs"}, {"shrf"}, {"biaxf"}, {"lcdlim"}, {"midfail"}, {"hisvn"}});
    text += dyna_curve(failure, "Equivalent plastic strain at failure against triaxiality",
                       material.failure_curve());
  }
  text += dyna_curve(compression, "Compressive yield stress against plastic strain",
                     card.yield_curve(material.compression.value_or(material.tension)));
  text += dyna_curve(poisson, "Plastic Poisson's ratio against plastic strain, negative in compression",
                     card.plastic_poisson_curve());
  return text + (material.rate_c > 0
                     ? tension_table(card, tension)
                     : dyna_curve(tension, "Tensile yield stress", card.yield_curve(material.tension)));
}

std::string von_mises_keywords(const MaterialCard& card) {
  const Material& material = card.material;
  const int curve = 1000 * card.id + 1;
  std::string text = "*MAT_PIECEWISE_LINEAR_PLASTICITY\n";
  text += dyna_line({{"mid", 1.0 * card.id},
                     density_field(card),
                     {"e", card.units.stress(material.modulus)},
                     {"pr", material.poisson},
                     {"sigy", card.units.stress(material.tension(0))},
                     {"etan"},
                     {"fail"},
                     {"tdel"}});
  text += dyna_line({{"c"}, {"p"}, {"lcss", 1.0 * curve}, {"lcsr"}, {"vp"}});
  text += "$ EPS1 to EPS8 and ES1 to ES8, which LCSS replaces\n";
  for (int line = 0; line < 2; ++line) text += dyna_numbers(std::vector<double>(8), 10);
  return text + dyna_curve(curve, "Yield stress against plastic strain", card.yield_curve(material.tension));
}

}  // namespace

std::string density_parameter(const MaterialCard& card) { return fmt::format("rho{}", card.id); }

std::string dyna_card(const MaterialCard& card) {
  return "*KEYWORD\n" +
         comment_lines("$", {"Material card for LS-DYNA, written by sherd.", "",
                             "We have not run LS-DYNA. Before you rely on this card, run the decks in "
                             "one-element/ and compare them with the curves beside them.",
                             ""}) +
         comment_lines("$", card.header) +
         (card.material.is_von_mises() ? von_mises_keywords(card) : samp_keywords(card)) + "*END\n";
}

}  // namespace sherd
