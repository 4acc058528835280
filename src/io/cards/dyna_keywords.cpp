#include "io/cards/dyna_keywords.hpp"

#include <fmt/core.h>

#include "io/cards/card_text.hpp"

namespace sherd {
namespace {

std::string dyna_field(double value, std::size_t width) {
  return fmt::format("{:>{}}", number_within(value, width - 1), width);
}

}  // namespace

std::string dyna_line(const std::vector<DynaField>& fields) {
  std::string names, values;
  for (const DynaField& field : fields) {
    names += fmt::format("{:>10}", field.name);
    if (!field.parameter.empty())
      values += fmt::format("{:>10}", "&" + field.parameter);
    else
      values += field.name.empty() ? std::string(10, ' ') : dyna_field(field.value, 10);
  }
  return names.replace(0, 2, "$#") + "\n" + values + "\n";
}

std::string dyna_numbers(const std::vector<double>& values, std::size_t width) {
  std::string line;
  for (const double value : values) line += dyna_field(value, width);
  return line + "\n";
}

std::string dyna_curve(int id, const std::string& title, const Curve& curve) {
  // The solver resamples a curve evenly, by default at 100 points, which would lose the start of yielding.
  constexpr double resampled_points = 10001;
  std::string text = "*DEFINE_CURVE\n" + comment_lines("$", {title});
  text += dyna_line({{"lcid", 1.0 * id},
                     {"sidr"},
                     {"sfa", 1},
                     {"sfo", 1},
                     {"offa"},
                     {"offo"},
                     {"dattyp"},
                     {"lcint", resampled_points}});
  for (std::size_t i = 0; i < curve.x.size(); ++i) text += dyna_numbers({curve.x[i], curve.y[i]}, 20);
  return text;
}

}  // namespace sherd
