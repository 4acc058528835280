#include "models/plasticity/plasticity_cards.hpp"

#include "core/errors.hpp"
#include "io/cards/dyna_card.hpp"
#include "io/cards/one_element.hpp"
#include "io/cards/plastic_card.hpp"
#include "models/plasticity/plasticity_study.hpp"

namespace sherd {
namespace {

constexpr double tonnes_per_mm3_in_si = 1e12;

/// How far and how fast a test strains this material.
std::string test_coverage(VirtualTest test, const Material& material, const Resolution& resolution) {
  // The record of the plastic Poisson's ratio has the largest plastic strain as its abscissa.
  SpecimenKind recording = *test.kind;
  recording.poisson_strain = 1;
  test.kind = &recording;
  const TestResult result = recording.run(test, material, resolution);
  if (!result.error.empty()) return fmt::format("- {}: unknown; {}", test.name, result.error);
  const double travel = result.force.x.back();
  const bool local = !result.plastic_poisson.x.empty();
  const double strain = local ? result.plastic_poisson.x.back() : travel / uniaxial_gauge(test);
  return fmt::format(
      "- {}: {} strain to {:.3g}{}; {}", test.name, local ? "equivalent plastic" : "engineering", strain,
      result.broke ? " (failure)" : "",
      test["speed"] > 0 ? fmt::format("mean rate {:.3g} 1/s", strain * test["speed"] / travel) : "static");
}

std::vector<std::string> card_header(const Material& material, const std::vector<VirtualTest>& tests,
                                     const Resolution& resolution, const CardOptions& options) {
  const UnitSystem& units = options.units;
  std::vector<std::string> header{
      fmt::format("Units: {} ({}, {}, {}; stress in {}).", units.name, units.length_unit, units.mass_unit,
                  units.time_unit, units.stress_unit),
      options.density ? fmt::format("Density: {:g} kg/m^3.", *options.density * tonnes_per_mm3_in_si)
                      : "Density: NONE, as no test shows it. Set card.density if your analysis has mass.",
      fmt::format("Elastic Poisson's ratio: {:g} (plasticity.poisson); it is not fitted.", material.poisson),
      fmt::format("Element size: {:g} mm (card.element_size).", options.element_size)};
  if (material.failure_strains)
    header.push_back(fmt::format(
        "Failure strains hold for one element size and are not regularised. These are local values in "
        "sherd's specimens at plasticity.mesh = {:g}; check them on a specimen with your own mesh.",
        resolution.mesh));
  header.insert(header.end(),
                {"", "Strains and rates that the tests covered; beyond them the card extrapolates:"});
  for (const VirtualTest& test : tests) header.push_back(test_coverage(test, material, resolution));
  if (material.rate_c > 0 &&
      std::ranges::all_of(tests, [](const VirtualTest& test) { return test["speed"] == 0; }))
    header.emplace_back("WARNING: all tests are static, so nothing supports the rate effect.");
  if (material.rate_c == 0 &&
      std::ranges::any_of(tests, [](const VirtualTest& test) { return test["speed"] > 0; }))
    header.emplace_back("This material has no rate effect: it gives one curve for all those rates.");
  if (material.tension.form == YieldLaw::Form::polynomial)
    header.push_back(fmt::format("Past a plastic strain of {:g}, yield curves are lines of slope {:g} MPa.",
                                 YieldLaw::polynomial_end, YieldLaw::continued_slope));
  header.emplace_back();
  return header;
}

}  // namespace

std::vector<Setting> card_keys() {
  std::vector<std::string> systems(unit_systems().size());
  std::ranges::transform(unit_systems(), systems.begin(), &UnitSystem::name);
  std::vector<Setting> keys{
      Setting::choice("card.units", systems, "The solver's units, in which the cards are written."),
      Setting::number("card.density", "", 25, 25000,
                      "In kg/m^3, whatever the units. Without it the cards hold no density."),
      Setting::number("card.element_size", "1", 1e-3, 1e3,
                      "The mesh size that the card is meant for, and that of the one-element decks; mm."),
      Setting::integer("card.id", "1", 1, 99999,
                       "The material's number; its curves count up from 1000 times that."),
  };
  for (Setting& key : keys) key.stage = "cards";
  return keys;
}

CardOptions CardOptions::from(const Study& study) {
  return {*std::ranges::find(unit_systems(), study.text("card.units"), &UnitSystem::name),
          study.has("card.density") ? std::optional(study.number("card.density") / tonnes_per_mm3_in_si)
                                    : std::nullopt,
          study.number("card.element_size"), static_cast<int>(study.integer("card.id"))};
}

void write_plasticity_cards(const fs::path& folder, const Material& material,
                            const std::vector<VirtualTest>& tests, const Resolution& resolution,
                            const CardOptions& options, const std::vector<std::string>& notes) {
  MaterialCard card{material, options.density, options.units, options.id,
                    card_header(material, tests, resolution, options)};
  card.header.append_range(notes);
  make_folder(folder / "one-element");
  write_file(folder / dyna_card_file, dyna_card(card));
  write_file(folder / "abaqus-calculix.inp", plastic_card(card));
  for (const OneElementCheck& check : one_element_checks(card, options.element_size)) {
    write_file(folder / "one-element" / (check.name + ".k"), check.deck);
    write_file(folder / "one-element" / (check.name + ".csv"), check.expected);
  }
}

}  // namespace sherd
