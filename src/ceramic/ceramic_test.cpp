#include "ceramic/ceramic_test.hpp"

#include <algorithm>
#include <set>

#include "ceramic/uniform_tension.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"

namespace sherd {
namespace {

struct TestKind {
  std::string_view name;
  /// With defaults; zero where the user must give one.
  std::vector<CeramicTest::Dimension> dimensions;
  void (*check)(const CeramicTest&);
  double (*stress_per_newton)(const CeramicTest&, double poisson_ratio);
  StressField (*closed_form_field)(const CeramicTest&) = nullptr;
};

void check_bend_bar(const CeramicTest& test) {
  const BendBar bar = test.bend_bar();
  if (bar.inner_span >= bar.outer_span)
    refuse("test {}: the inner span ({} mm) must be shorter than the outer ({} mm)", quote(test.name),
           bar.inner_span, bar.outer_span);
  if (bar.outer_span < 2 * bar.depth)
    refuse(
        "test {}: a span of {} mm under a depth of {} mm is no beam; the span must be twice the depth or "
        "more",
        quote(test.name), bar.outer_span, bar.depth);
}

double bend_stress(const CeramicTest& test, double /*poisson_ratio*/) {
  return test.bend_bar().nominal_stress_per_newton();
}
double tensile_stress(const CeramicTest& test, double /*poisson_ratio*/) { return 1 / gauge_area(test); }

void check_disc(const CeramicTest& test) {
  refusing_at("test " + quote(test.name), [&] { test.disc().check(); });
}

double disc_stress(const CeramicTest& test, double poisson_ratio) {
  return test.disc().nominal_stress_per_newton(poisson_ratio);
}

/// Of two with one name, the second is meant where the text names its last dimension.
const std::vector<TestKind>& test_kinds() {
  static const std::vector<TestKind> kinds{
      {"3pb", {{"outer", 0}, {"width", 4}, {"depth", 3}}, check_bend_bar, bend_stress},
      {"4pb", {{"outer", 0}, {"inner", 0}, {"width", 4}, {"depth", 3}}, check_bend_bar, bend_stress},
      {"ror", {{"diameter", 0}, {"thickness", 0}, {"outer", 0}, {"inner", 0}}, check_disc, disc_stress},
      {"b3b", {{"diameter", 0}, {"thickness", 0}, {"outer", 0}}, check_disc, disc_stress},
      {"tension", {{"length", 0}, {"diameter", 0}}, nullptr, tensile_stress, gauge_field},
      {"tension", {{"length", 0}, {"depth", 0}, {"width", 0}}, nullptr, tensile_stress, gauge_field},
  };
  return kinds;
}

constexpr std::pair<std::string_view, std::string_view> standard_tests[] = {
    {"3pb-16", "3pb:outer=16"},
    {"3pb-30", "3pb:outer=30"},
    {"3pb-40", "3pb:outer=40"},
    {"4pb-3010", "4pb:outer=30,inner=10"},
    {"4pb-4020", "4pb:outer=40,inner=20"},
    {"astm-a-3pb", "3pb:outer=20,width=2,depth=1.5"},
    {"astm-a-4pb", "4pb:outer=20,inner=10,width=2,depth=1.5"},
    {"astm-b-3pb", "3pb:outer=40"},
    {"astm-b-4pb", "4pb:outer=40,inner=20"},
    {"astm-c-3pb", "3pb:outer=80,width=8,depth=6"},
    {"astm-c-4pb", "4pb:outer=80,inner=40,width=8,depth=6"},
    {"jis-3pb-30", "3pb:outer=30"},
    {"jis-3pb-40", "3pb:outer=40"},
    {"jis-4pb-3010", "4pb:outer=30,inner=10"},
    {"jis-4pb-4020", "4pb:outer=40,inner=20"},
};

void set_dimension(CeramicTest& test, std::string_view setting, std::set<std::string>& given) {
  const std::size_t equals = std::min(setting.find('='), setting.size());
  std::string name(trim(setting.substr(0, equals)));
  if (name == "span" || name == "support") name = "outer";
  if (name == "load") name = "inner";
  if (name == "thickness" && std::ranges::contains(test.dimensions, "depth", &CeramicTest::Dimension::name))
    name = "depth";
  const auto dimension = std::ranges::find(test.dimensions, name, &CeramicTest::Dimension::name);
  if (dimension == test.dimensions.end() || equals == setting.size()) {
    std::vector<std::string> known;
    known.reserve(test.dimensions.size());
    for (const auto& each : test.dimensions) known.push_back(each.name + "=");
    refuse("test {}: {} is not one of {} (write decimals with a point)", quote(test.name), quote(setting),
           join(known));
  }
  if (!given.insert(name).second) refuse("test {} gives {} twice", quote(test.name), name);
  const auto value = parse_number(setting.substr(equals + 1));
  if (!value || *value < 1e-4 || *value > 1e5)
    refuse("test {}: {} must be a number from 0.0001 to 100000, in mm", quote(test.name), name);
  dimension->value = *value;
}

}  // namespace

double CeramicTest::dimension(std::string_view wanted) const {
  const auto found = std::ranges::find(dimensions, wanted, &Dimension::name);
  return found == dimensions.end() ? 0 : found->value;
}

std::string CeramicTest::spelled_out() const {
  std::vector<std::string> settings;
  settings.reserve(dimensions.size());
  for (const Dimension& each : dimensions) settings.push_back(fmt::format("{}={}", each.name, each.value));
  return kind + ":" + join(settings, ",");
}

BendBar CeramicTest::bend_bar() const {
  return {dimension("outer"), dimension("inner"), dimension("width"), dimension("depth")};
}

Disc CeramicTest::disc() const {
  return {dimension("diameter"), dimension("thickness"), dimension("outer"), dimension("inner")};
}

double CeramicTest::nominal_stress_per_newton(double poisson_ratio) const {
  return std::ranges::find(test_kinds(), kind, &TestKind::name)->stress_per_newton(*this, poisson_ratio);
}

std::optional<StressField> CeramicTest::closed_form_field() const {
  const auto field = std::ranges::find(test_kinds(), kind, &TestKind::name)->closed_form_field;
  return field != nullptr ? std::optional(field(*this)) : std::nullopt;
}

CeramicTest parse_test(std::string_view text) {
  CeramicTest test{.name = lower_case(trim(text))};
  std::string_view spelled = test.name;
  for (const auto& [name, geometry] : standard_tests)
    if (name == test.name) spelled = geometry;

  const std::size_t colon = spelled.find(':');
  test.kind = trim(spelled.substr(0, colon));
  auto kind = std::ranges::find(test_kinds(), test.kind, &TestKind::name);
  if (colon == std::string_view::npos || kind == test_kinds().end())
    refuse("unknown test {}; did you mean {}? Or spell it out, as in 4pb:outer=20,inner=10,width=2,depth=1.5",
           quote(text), nearest_name(text, standard_test_names()));

  if (const auto twin = kind + 1; twin != test_kinds().end() && twin->name == kind->name &&
                                  spelled.contains(twin->dimensions.back().name))
    kind = twin;
  test.dimensions = kind->dimensions;
  std::set<std::string> given;
  for (const std::string& setting : split(spelled.substr(colon + 1), ","))
    set_dimension(test, setting, given);
  for (const auto& dimension : test.dimensions)
    if (dimension.value == 0) refuse("test {} needs {}=, in mm", quote(text), dimension.name);
  if (kind->check != nullptr) kind->check(test);
  return test;
}

std::vector<CeramicTest> parse_tests(std::string_view text) {
  std::vector<std::string> names;
  for (const std::string& piece : split(text, " \t;,")) {
    const bool continues = !names.empty() && piece.contains('=') && !piece.contains(':');
    if (continues)
      names.back() += (names.back().ends_with(':') ? "" : ",") + piece;
    else
      names.push_back(piece);
  }
  std::vector<CeramicTest> tests(names.size());
  std::ranges::transform(names, tests.begin(), parse_test);
  return tests;
}

std::vector<std::string> test_spellings() {
  std::vector<std::string> spellings;
  for (const TestKind& kind : test_kinds()) {
    std::vector<std::string> settings;
    settings.reserve(kind.dimensions.size());
    for (const auto& [name, value] : kind.dimensions)
      settings.push_back(name + "=" + (value > 0 ? fmt::format("{}", value) : "?"));
    spellings.push_back(fmt::format("{}:{}", kind.name, join(settings, ",")));
  }
  return spellings;
}

std::vector<std::string> standard_test_names() {
  std::vector<std::string> names;
  for (const auto& [name, geometry] : standard_tests) names.emplace_back(name);
  return names;
}

}  // namespace sherd
