#include "models/plasticity/measured_tests.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "models/plasticity/plasticity_study.hpp"

namespace sherd {
namespace {

/// A standard specimen's size would give a card that looks right, so none is assumed.
VirtualTest described_test(const std::string& like, const std::string& dimensions) {
  VirtualTest test = parse_virtual_test(like, dimensions);
  std::vector<std::string> given;
  for (const Assignment& each : parse_assignments(dimensions, "")) given.push_back(each.name);
  const auto lacks = [&](const std::string& name) { return !std::ranges::contains(given, name); };
  std::vector<std::string> missing;
  for (const SpecimenDimension& each : test.kind->dimensions) {
    const std::string& name = each.name;
    const bool is_optional =
        name == "travel" || name == "speed" || name == "taper" ||
        (test.kind->name == "tension" && name == "length") ||
        (uniaxial_area(test) > 0 &&
         (name == "diameter" || (test["diameter"] > 0 && (name == "width" || name == "thickness"))));
    if (lacks(name) && !is_optional) missing.push_back(name);
  }
  if (!missing.empty())
    refuse("give the specimen's {} in mm, as in @{}:{}=...{}", join(missing), like, missing[0],
           uniaxial_area(test) > 0 ? " (a round one has a diameter instead of width and thickness)" : "");
  if (test.kind->name != "tension") return test;
  if (lacks("taper")) test.dimensions["taper"] = 0;
  if (lacks("length"))
    test.dimensions["length"] =
        std::max({test["gauge"], 2 * test["diameter"],
                  test["diameter"] > 0 ? 0 : 2 * std::max(test["width"], test["thickness"])});
  return test;
}

}  // namespace

std::vector<MeasuredTest> read_measured_tests(const std::vector<std::string>& data, const fs::path& folder) {
  std::vector<MeasuredTest> tests;
  for (const std::string& text : data) {
    refusing_at("--data " + quote(text), [&] {
      const std::size_t at = text.rfind('@');
      if (at == std::string::npos) refuse("name the test too, as in FILE@tension:diameter=10,gauge=50");
      const std::size_t colon = std::min(text.find(':', at), text.size());
      const std::string like = lower_case(trim(text.substr(at + 1, colon - at - 1)));
      VirtualTest test = described_test(like, text.substr(std::min(colon + 1, text.size())));
      auto same = std::ranges::find_if(tests, [&](const MeasuredTest& each) {
        return each.test.kind == test.kind && each.test.dimensions == test.dimensions;
      });
      if (same == tests.end()) {
        if (const auto earlier = std::ranges::count(tests, like, &MeasuredTest::like); earlier > 0)
          test.name += fmt::format("_{}", earlier + 1);
        same = tests.insert(tests.end(), {test, like});
      }
      const DataSource source(text.substr(0, at), SettingValues(curve_file_settings()), "");
      same->records.push_back(read_curve(source, curve_meaning(test)));
      const fs::path path = source.path.is_absolute()
                                ? source.path
                                : fs::relative(fs::absolute(source.path), fs::absolute(folder));
      same->sources.push_back(path.string() + source.label.substr(source.path.string().size()));
    });
  }
  return tests;
}

}  // namespace sherd
