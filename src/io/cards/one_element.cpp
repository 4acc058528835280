#include "io/cards/one_element.hpp"

#include <algorithm>
#include <optional>

#include "core/errors.hpp"
#include "io/cards/card_text.hpp"
#include "io/cards/dyna_card.hpp"
#include "io/cards/dyna_keywords.hpp"
#include "io/table/csv_writer.hpp"
#include "plasticity/material_points.hpp"

namespace sherd {
namespace {

/// A cube strained along x at a constant true rate, and free along z.
struct OneElementTest {
  std::string name;
  /// 1/s; negative in compression.
  double rate = 0;
  /// The strain along y over that along x; without one, y is free.
  std::optional<double> lateral;
};

struct ExpectedResponse {
  std::string csv;
  double seconds = 0;
  bool broke = false;
};

ExpectedResponse expected_response(const MaterialCard& card, const OneElementTest& test) {
  constexpr int steps = 4000, steps_a_row = 10;
  const double duration = (card.material.failure_strains ? 0.8 : 0.3) / std::abs(test.rate);
  CsvWriter csv;
  csv.text("Time (" + card.units.time_unit + ")").text("True strain x");
  csv.text("True stress x (" + card.units.stress_unit + ")").text("Equivalent plastic strain").end_row();
  const auto add_row = [&](double seconds, double stress, double plastic) {
    csv.number(seconds / card.units.seconds).number(test.rate * seconds);
    csv.number(card.units.stress(stress)).number(plastic).end_row();
  };
  add_row(0, 0, 0);

  MaterialPoints point(card.material, test.lateral ? StressState::plane : StressState::uniaxial, 1);
  double now = 0;
  for (int step = 1; step <= steps; ++step) {
    // Steps grow, as a metal yields within a thousandth of the whole strain.
    const double seconds = duration * (2 * step - 1) / (steps * steps);
    const double stress = point.stress[0][0], plastic = point.equivalent_strain(0);
    point.begin_step(1, seconds);
    point.strain[0][0] = test.rate * seconds;
    point.strain[1][0] = test.lateral.value_or(0) * test.rate * seconds;
    if (!point.update()) break;
    if (const double share = point.accept(); share <= 1) {
      now += share * seconds;
      const double at_failure = std::lerp(plastic, point.equivalent_strain(0), share);
      add_row(now, std::lerp(stress, point.stress[0][0], share), at_failure);
      add_row(now, 0, at_failure);
      return {csv.content(), now, true};
    }
    now += seconds;
    if (step % steps_a_row == 0) add_row(now, point.stress[0][0], point.equivalent_strain(0));
  }
  return {csv.content(), now, false};
}

/// Nodes 1 to 8 in the solver's order, held on the three planes through the origin.
std::string cube_keywords(double edge, int material) {
  constexpr std::array<std::array<int, 3>, 8> corners{
      {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}}};
  std::string nodes = "*NODE\n", held = "*BOUNDARY_SPC_NODE\n";
  int node = 0;
  for (const auto& [x, y, z] : corners) {
    nodes += fmt::format("{:8}", ++node) + dyna_numbers({x * edge, y * edge, z * edge}, 16);
    if (x + y + z < 3) held += dyna_numbers({1.0 * node, 0, 1.0 - x, 1.0 - y, 1.0 - z}, 10);
  }
  return "*PART\ncube\n" + dyna_line({{"pid", 1}, {"secid", 1}, {"mid", 1.0 * material}}) +
         "*SECTION_SOLID\n" + dyna_line({{"secid", 1}, {"elform", 1}}) + nodes + "*ELEMENT_SOLID\n" +
         dyna_numbers({1, 1, 1, 2, 3, 4, 5, 6, 7, 8}, 8) + held;
}

/// Moves the far face along `axis`, 1 or 2, to a true strain of `strain` at `end`.
std::string motion_keywords(int axis, double edge, double strain, double end) {
  Curve travel;
  // It runs a little past the end, which the last time step oversteps.
  for (int i = 0; i <= 210; ++i) travel.add(end * i / 200, edge * std::expm1(strain * i / 200));
  const double id = axis;
  return "*SET_NODE_LIST\n" + dyna_line({{"sid", id}}) +
         dyna_numbers(axis == 1 ? std::vector<double>{2, 3, 6, 7} : std::vector<double>{3, 4, 7, 8}, 10) +
         "*BOUNDARY_PRESCRIBED_MOTION_SET\n" +
         dyna_line({{"nsid", id}, {"dof", id}, {"vad", 2}, {"lcid", id}, {"sf", 1}}) +
         dyna_curve(axis, "Displacement against time", travel);
}

OneElementCheck one_element_check(const MaterialCard& card, const OneElementTest& test, double size) {
  const ExpectedResponse expected = expected_response(card, test);
  const double seconds = expected.seconds * (expected.broke ? 1.25 : 1);
  const double end = seconds / card.units.seconds, edge = size / card.units.mm;
  std::string deck = "*KEYWORD\n";
  deck += comment_lines(
      "$",
      {"We have not run LS-DYNA, so this deck is untested. Run it in this folder, in double precision.",
       fmt::format("One cube of {:g} mm at a true strain rate of {:g} 1/s along x, in {}. Compare the "
                   "x-stress in elout with {}.csv. {}",
                   size, test.rate, card.units.name, test.name,
                   expected.broke ? fmt::format("The element should be deleted at {:.4g} {}.",
                                                expected.seconds / card.units.seconds, card.units.time_unit)
                                  : "The element should not fail.")});
  if (!card.density) {
    constexpr double any_density = 1e-9;  // t/mm^3
    deck += comment_lines("$", {"The card has no density. This one only sets the cube's time step."});
    deck += fmt::format("*PARAMETER\nR{:<9}", density_parameter(card)) +
            dyna_numbers({card.units.density(any_density)}, 10);
  }
  deck += "*TITLE\n" + test.name + "\n*CONTROL_TERMINATION\n" + dyna_line({{"endtim", end}});
  deck += "*DATABASE_ELOUT\n" + dyna_line({{"dt", end / 1000}, {"binary", 3}});
  deck += "*DATABASE_HISTORY_SOLID\n" + dyna_line({{"id1", 1}});
  deck += "*DATABASE_BINARY_D3PLOT\n" + dyna_line({{"dt", end / 100}});
  deck += cube_keywords(edge, card.id) + motion_keywords(1, edge, test.rate * seconds, end);
  if (test.lateral) deck += motion_keywords(2, edge, *test.lateral * test.rate * seconds, end);
  return {test.name, deck + fmt::format("*INCLUDE\n../{}\n*END\n", dyna_card_file), expected.csv};
}

}  // namespace

std::vector<OneElementCheck> one_element_checks(const MaterialCard& card, double size) {
  // Fast enough for an explicit solver to finish in seconds, and too slow for inertia to matter.
  std::vector<OneElementTest> tests{
      {"tension", 1}, {"compression", -10}, {"shear", 10, -1}, {"biaxial", 10, 1}};
  if (card.material.rate_c > 0) tests.push_back({"tension-fast", 100});
  std::vector<OneElementCheck> checks(tests.size());
  std::ranges::transform(tests, checks.begin(),
                         [&](const OneElementTest& test) { return one_element_check(card, test, size); });
  return checks;
}

}  // namespace sherd
