#include "models/plasticity/plasticity_study.hpp"

#include "core/errors.hpp"
#include "core/text.hpp"
#include "models/plasticity/plasticity_cards.hpp"
#include "pipeline/curves/curve_model.hpp"
#include "specimens/specimen_dimensions.hpp"

namespace sherd {
namespace {

template <class Item>
std::vector<std::string> names_of(const std::vector<Item>& items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), &Item::name);
  return names;
}

bool is_uniaxial(const VirtualTest& test) {
  return test.kind->name == "tension" || test.kind->name == "compression";
}

void change_dimensions(VirtualTest& test, std::string_view changes) {
  std::vector<Setting> known;
  known.reserve(test.kind->dimensions.size());
  for (const SpecimenDimension& each : test.kind->dimensions)
    known.push_back(Setting::number(each.name, "", 0, 1e6, each.description));
  SettingValues values(known);
  values.assign(parse_assignments(changes, ""));
  for (auto& [name, value] : test.dimensions)
    if (values.has(name)) value = values.number(name);
  if (is_uniaxial(test) && test["diameter"] > 0 && (values.has("width") || values.has("thickness")))
    refuse(
        "{} has a diameter of {:g} mm, and a solid round bar has no width or thickness; leave them out, or "
        "give diameter=0 for a flat one",
        test.name, test["diameter"]);
}

}  // namespace

std::vector<Setting> plasticity_keys() {
  using S = Setting;
  std::vector<Setting> keys{
      S::choice("plasticity.material", names_of(material_kinds()),
                "SAMP-1 with GISSMO failure, or von Mises with Voce or Swift hardening."),
      S::number("plasticity.poisson", "", 0, 0.49,
                "Elastic Poisson's ratio; the default is 0.35 for samp1 and 0.3 for metals."),
      S::text("plasticity.tests", join(names_of(standard_virtual_tests()), " "), "The tests to simulate."),
      S::choice("plasticity.poisson_curves", {"on", "off"},
                "Whether tests also give their plastic Poisson's ratio, which few labs can measure."),
      S::number("plasticity.mesh", "1", 0.5, 8, "Factor on the cells along each direction."),
      S::number("plasticity.steps", "1", 0.25, 16, "Factor on the load steps."),
      S::text("specimens.*", "",
              "Changes to that test, as DIMENSION=VALUE,...; for a new name, start with the test that it is "
              "like, as in tension: speed=50."),
  };
  for (Setting& key : keys) key.stage = "dataset";
  keys.append_range(curve_model_keys());
  keys.append_range(card_keys());
  return keys;
}

const MaterialKind& study_material(const Study& study) {
  return *std::ranges::find(material_kinds(), study.text("plasticity.material"), &MaterialKind::name);
}

VirtualTest parse_virtual_test(const std::string& name, std::string_view changes) {
  const std::size_t colon = changes.find(':');
  const std::string base =
      colon == std::string_view::npos ? name : lower_case(trim(changes.substr(0, colon)));
  const auto standard = std::ranges::find(standard_virtual_tests(), base, &VirtualTest::name);
  if (standard == standard_virtual_tests().end())
    refuse("unknown test {}; did you mean {}?", quote(base),
           nearest_name(base, names_of(standard_virtual_tests())));
  VirtualTest test = *standard;
  test.name = name;
  change_dimensions(test, changes.substr(colon + 1));
  return test;
}

std::vector<VirtualTest> study_tests(const Study& study) {
  const std::vector<std::string> chosen =
      split(lower_case(study.has("plasticity.tests") ? study.text("plasticity.tests") : ""), " ,;");
  if (chosen.empty()) refuse("{} is empty; name at least one test", study.where("plasticity.tests"));
  std::vector<std::string> known = names_of(standard_virtual_tests());
  known.append_range(chosen);
  study.check_names_in("specimens", known);
  const auto changes = [&](const std::string& name) {
    return study.knows("specimens." + name) ? study.text("specimens." + name) : "";
  };
  std::vector<VirtualTest> tests;
  for (const std::string& name : chosen) {
    if (std::ranges::count(chosen, name) > 1)
      refuse("{} names {} twice", study.where("plasticity.tests"), name);
    tests.push_back(refusing_at(
        changes(name).empty() ? study.where("plasticity.tests") : study.where("specimens." + name), [&] {
          VirtualTest test = parse_virtual_test(name, changes(name));
          // The tests at other speeds use the tensile specimen.
          if (test.kind->name == "tension" && name != "tension") {
            const double speed = test["speed"];
            change_dimensions(test, changes("tension"));
            change_dimensions(test, changes(name).substr(changes(name).find(':') + 1));
            test.dimensions["speed"] = speed;
          }
          test.kind->check(test);
          return test;
        }));
  }
  return tests;
}

double uniaxial_area(const VirtualTest& test) { return is_uniaxial(test) ? section_area(test) : 0; }

double uniaxial_gauge(const VirtualTest& test) {
  return is_uniaxial(test) ? test[test.kind->name == "tension" ? "gauge" : "height"] : 0;
}

}  // namespace sherd
