#include "io/cards/plastic_card.hpp"

#include <fmt/core.h>

#include "io/cards/card_text.hpp"

namespace sherd {

std::string plastic_card(const MaterialCard& card) {
  const Material& material = card.material;
  std::vector<std::string> header{"Material card for Abaqus and CalculiX, written by sherd.", ""};
  if (!material.is_von_mises())
    header.insert(header.end(),
                  {"WARNING: *PLASTIC is von Mises plasticity and holds only this material's static tensile "
                   "curve. It leaves out the different yield stress in compression, the change of volume in "
                   "plastic flow (plastic Poisson's ratio), the rate effect and failure. The LS-DYNA card "
                   "has them all.",
                   ""});
  header.append_range(card.header);

  // CalculiX reads 20 characters of a number and drops the rest.
  const auto number = [](double value) { return number_within(value, 14); };
  std::string text = comment_lines("**", header);
  text += fmt::format("*MATERIAL, NAME=SHERD_{}\n*ELASTIC\n{}, {}\n", card.id,
                      number(card.units.stress(material.modulus)), number(material.poisson));
  if (card.density) text += fmt::format("*DENSITY\n{}\n", number(card.units.density(*card.density)));
  text += "** True stress, logarithmic plastic strain; constant past the last line.\n*PLASTIC\n";
  const Curve curve = card.yield_curve(material.tension);
  for (std::size_t i = 0; i < curve.x.size(); ++i)
    text += fmt::format("{}, {}\n", number(curve.y[i]), number(curve.x[i]));
  return text;
}

}  // namespace sherd
