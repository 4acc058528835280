#include "models/plasticity/guessed_study.hpp"

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "models/model_kinds.hpp"
#include "models/plasticity/measured_tests.hpp"
#include "models/plasticity/plasticity_study.hpp"
#include "pipeline/curves/curve_cleaning.hpp"
#include "pipeline/identify/refinement.hpp"
#include "pipeline/study/syntax.hpp"

namespace sherd {
namespace {

/// What a uniaxial curve shows at a glance. Stresses are true ones, in MPa.
struct Landmarks {
  double modulus = 0;
  double yield = 0;
  double peak = 0;
  /// Plastic strains at the peak, and at failure (0 if there was none).
  double peak_strain = 0;
  double failure_strain = 0;
};

Landmarks landmarks_of(const MeasuredTest& measured) {
  const auto& [x, y] = measured.records[0].curve;
  const double sign = measured.test.kind->name == "tension" ? 1 : -1;
  const double gauge = uniaxial_gauge(measured.test);
  const double area = uniaxial_area(measured.test);
  const auto stress = [&](std::size_t i) { return y[i] / area * (1 + sign * x[i] / gauge); };
  const std::size_t top = std::ranges::max_element(y) - y.begin();
  // The load at a small strain tells how high the elastic part goes; its lower half gives the modulus.
  const std::size_t early =
      std::ranges::find_if(x, [&](double at) { return at > 0.004 * gauge; }) - x.begin();
  // A record whose toe was cut off starts above that.
  const double level = std::max(0.4 * y[std::min(early, top)], x[0] > 0 && top > 0 ? y[0] : 0);
  const std::size_t elastic = std::max<std::size_t>(
      std::ranges::find_if(y, [&](double load) { return load > level; }) - y.begin(), 1);
  Landmarks found{
      level / area * gauge /
      std::lerp(x[elastic - 1], x[elastic], (level - y[elastic - 1]) / (y[elastic] - y[elastic - 1]))};
  if (!(found.modulus > 0 && found.modulus < 1.5e6))
    refuse(
        "{} gives a Young's modulus of {:.3g} MPa; check its units, its slack and the specimen's dimensions",
        measured.sources[0], found.modulus);
  const auto plastic = [&](std::size_t i) {
    return sign * std::log1p(sign * x[i] / gauge) - stress(i) / found.modulus;
  };
  std::size_t proof = elastic;
  while (proof < top && plastic(proof) < 0.002) ++proof;
  if (plastic(top) < 0.002)
    refuse(
        "{} does not yield before its peak if its first loading, with a modulus of {:.3g} MPa, is elastic. "
        "If it starts with slack or holds the machine's deflection, add the options slack=auto and "
        "compliance=; otherwise it says nothing about plasticity",
        measured.sources[0], found.modulus);
  found.yield = stress(proof);
  found.peak = stress(top);
  found.peak_strain = plastic(top);
  found.failure_strain = measured.records[0].broke ? std::max(plastic(x.size() - 1), found.peak_strain) : 0;
  return found;
}

std::vector<double> first_values(const MaterialKind& kind, const Landmarks& seen) {
  const double gain = std::max(seen.peak - seen.yield, 0.05 * seen.yield);
  if (kind.name == "voce")
    return {seen.modulus, seen.yield, 0.5 * gain, 3 / seen.peak_strain, 0.5 * gain / seen.peak_strain};
  if (kind.name == "swift")
    return {seen.modulus, seen.yield, 0.05 * seen.peak_strain,
            std::min(std::log1p(gain / seen.yield) / std::log(21), 0.9)};
  // The shape of the usual polymer, at this one's strength and ductility.
  constexpr double usual_strength = 31;
  constexpr double usual_failure = 0.04;
  std::vector<double> values;
  values.reserve(kind.parameters.size());
  for (const MaterialParameter& each : kind.parameters)
    values.push_back(
        each.name == "emod"          ? seen.modulus
        : each.group == "plasticity" ? each.usual * std::min(seen.peak, 1.5 * seen.yield) / usual_strength
        : each.group == "failure"
            ? each.usual * (seen.failure_strain > 0 ? seen.failure_strain : 4 * seen.peak_strain + 1) /
                  usual_failure
            : (each.lower + each.upper) / 2);
  return values;
}

/// About `values`, each `times` as wide for its size as the material's default range.
std::string ranges_text(const MaterialKind& kind, const std::vector<double>& values,
                        const std::vector<double>& sizes, double times) {
  std::string text = "[parameters]\n";
  for (std::size_t i = 0; i < values.size(); ++i) {
    const MaterialParameter& each = kind.parameters[i];
    const double share = std::max(times * std::abs((each.upper - each.lower) / (each.upper + each.lower)),
                                  (each.name == "emod" ? 0.2 : 0.11) * times);
    const double reach = share * std::max(std::abs(values[i]), 0.5 * std::abs(sizes[i]));
    double low = std::max(values[i] - reach, each.lowest);
    if (values[i] > 0) low = std::max(low, 0.1 * values[i]);
    text +=
        fmt::format("{} = {:.4g} to {:.4g}{}\n", each.name, low, std::min(values[i] + reach, each.highest),
                    each.unit.empty() ? "" : "    # " + each.unit);
  }
  return text;
}

std::string values_text(const MaterialKind& kind, const std::vector<double>& values) {
  std::string text = "\n[values]    # the rough fit, for `sherd simulate`\n";
  for (std::size_t i = 0; i < values.size(); ++i)
    text += fmt::format("{} = {:.6g}\n", kind.parameters[i].name, values[i]);
  return text;
}

/// A metal is followed to its peak load, past which the neck decides. A polymer's failure must be reached.
double guessed_travel(const MeasuredTest& measured, bool is_metal) {
  double travel = 0;
  for (const RecordedCurve& record : measured.records) {
    const auto& [x, y] = record.curve;
    travel = std::max(
        travel, is_metal ? x[std::ranges::max_element(y) - y.begin()] : x.back() * (record.broke ? 1.4 : 1));
  }
  return travel;
}

std::string tests_text(std::vector<MeasuredTest> tests, const std::string& material) {
  const bool is_metal = material != "samp1";
  std::vector<std::string> names;
  std::string specimens;
  std::string files;
  for (MeasuredTest& each : tests) {
    each.test.dimensions["travel"] = guessed_travel(each, is_metal);
    std::vector<std::string> dimensions;
    for (const auto& [name, value] : each.test.dimensions)
      if (!(uniaxial_area(each.test) > 0 && each.test["diameter"] > 0 &&
            (name == "width" || name == "thickness")))
        dimensions.push_back(fmt::format("{}={:.6g}", name, value));
    names.push_back(each.test.name);
    specimens += fmt::format("{} = {}{}\n", names.back(), names.back() == each.like ? "" : each.like + ": ",
                             join(dimensions));
    for (const std::string& source : each.sources)
      files += fmt::format("{} = {}\n", names.back(), ini_value(source));
  }
  return fmt::format(
      "[study]\nmodel = plasticity\n\n[plasticity]\nmaterial = {}\ntests = {}\npoisson_curves = "
      "off\n\n[specimens]\n{}\n[measured]\n{}\n[curves]\nspacing = {}\n\n",
      material, join(names, " "), specimens, files, is_metal ? "fine-start" : "even");
}

/// Errors as large as what the model leaves unexplained, at the knee and elsewhere.
std::string errors_text(const CurveModel& model, std::span<const double> outputs) {
  double knee = 0.03;
  double shape = 0.005;
  for (const MeasuredCurve& measured : model.measured().curves) {
    const OutputGroup& curve = model.layout().groups[measured.group];
    const Trace simulated = trace_of(curve, outputs);
    const std::vector<double> weights = knee_weights(measured.trace, curve);
    const std::size_t count = std::min(simulated.y.size(), measured.trace.y.size());
    double squares = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const double miss = std::abs(simulated.y[i] - measured.trace.y[i]);
      if (weights[i] > 0.3 * weights[0])
        knee = std::max(knee, miss / weights[i]);
      else
        squares += std::pow(std::max(miss - knee * weights[i], 0.0) / measured.trace.peak(), 2) /
                   static_cast<double>(count);
    }
    shape = std::max(shape, 1.5 * std::sqrt(squares));
  }
  return fmt::format("[errors]\nnoise = {:.2g}\nshape = {:.2g}\nknee = {:.2g}\n\n", std::min(2 * shape, 0.3),
                     std::min(shape, 0.3), std::min(knee, 0.3));
}

/// Signs that a record's travel is not the specimen's own, or that the tests cannot share one material.
std::vector<std::string> doubts_about(const std::vector<MeasuredTest>& tests, const Landmarks& seen,
                                      const MaterialKind& kind) {
  std::vector<std::string> doubts;
  constexpr double strongest_polymer = 250;
  if ((kind.name != "samp1" || seen.peak > strongest_polymer) &&
      (seen.modulus < 35e3 || seen.modulus > 450e3))
    doubts.push_back(
        fmt::format("a modulus of {:.3g} GPa is no usual metal's. Check the units, slack and dimensions; a "
                    "crosshead's travel needs compliance=",
                    seen.modulus / 1e3));
  std::vector<double> speeds;
  for (const MeasuredTest& each : tests) {
    if (each.test["speed"] > 0) speeds.push_back(each.test["speed"]);
    for (std::size_t i = 0; i < each.records.size() && uniaxial_area(each.test) > 0; ++i) {
      const Curve& curve = each.records[i].curve;
      const double half = std::ranges::max(curve.y) / 2;
      const double travel =
          curve.x[std::ranges::find_if(curve.y, [&](double load) { return load >= half; }) - curve.y.begin()];
      if (const double slack = find_slack(curve); std::abs(slack) > 0.2 * travel)
        doubts.push_back(fmt::format(
            "{} has a slack of about {:.2g} mm, which distorts the modulus; add the option slack=auto",
            each.sources[i], slack));
    }
  }
  if (!std::ranges::contains(kind.parameters, "rate", &MaterialParameter::group) && !speeds.empty() &&
      std::ranges::max(speeds) > 10 * std::ranges::min(speeds))
    doubts.push_back(fmt::format(
        "{} has no rate effect, so the card would average the tests' speeds; make a study for each speed",
        kind.name));
  return doubts;
}

}  // namespace

GuessedStudy study_from_curves(const std::vector<std::string>& data, std::string material,
                               const fs::path& folder) {
  const std::vector<MeasuredTest> tests = read_measured_tests(data, folder);
  const auto best = std::ranges::max_element(tests, {}, [](const MeasuredTest& each) {
    return each.test.kind->name == "tension" ? 2 : uniaxial_area(each.test) > 0 ? 1 : 0;
  });
  if (uniaxial_area(best->test) == 0)
    refuse("the ranges are guessed from a tension or compression test; add one");
  const Landmarks seen = landmarks_of(*best);
  constexpr double stiffest_polymer = 15e3;
  if (material == "auto") material = seen.modulus > stiffest_polymer ? "voce" : "samp1";
  const MaterialKind& kind = *std::ranges::find(material_kinds(), material, &MaterialKind::name);

  const std::string head = tests_text(tests, material);
  const std::vector<double> start = first_values(kind, seen);
  const Study rough =
      Study::parse(head + "[errors]\nnoise = 0.01\nknee = 0.1\n" + ranges_text(kind, start, start, 6),
                   folder / "study.ini", {}, model_kinds());
  const auto made = rough.make_model();
  const CurveModel& model = as_curve_model(*made, "init");
  const Guess guess{.shares = shares_of(model.layout(), start),
                    .spread = std::vector<double>(start.size(), 1)};
  std::vector<double> fitted =
      parameters_at(model.layout(), refine(model, model.measured().curves, guess, 60, {}));
  // A metal's law has a corner where the real curve is round, which a fit would take for a low modulus.
  if (material != "samp1") fitted[0] = seen.modulus;
  const Matrix outputs = model.simulate_rows({fitted, fitted.size()}, {});
  if (std::isnan(outputs[0][0]))
    refuse(
        "no {} material near these curves can be simulated; check their units, or choose another --material",
        material);
  GuessedStudy guessed{
      "# The ranges and errors come from a rough fit to the measurements. Set card.density and "
      "plasticity.poisson.\n",
      fmt::format("The {} test shows a modulus of {:.3g} GPa, a 0.2 % proof stress of {:.4g} MPa and a true "
                  "stress of {:.4g} MPa at its peak load. The material model is {}.",
                  best->test.name, seen.modulus / 1e3, seen.yield, seen.peak, material),
      doubts_about(tests, seen, kind)};
  for (const MeasuredTest& each : tests)
    for (const RecordedCurve& record : each.records) guessed.finding += "\n" + record.account;
  for (const MeasuredCurve& each : model.measured().curves)
    if (const double miss =
            relative_miss(each.trace, trace_of(model.layout().groups[each.group], outputs[0]));
        miss > tolerable_miss)
      guessed.warnings.push_back(
          fmt::format("the rough fit misses {} by {:.0f} % of its peak, and [errors] are raised to allow "
                      "that. Check its slack, compliance and specimen, or leave it out",
                      each.label, 100 * miss));
  for (const std::string& warning : guessed.warnings) guessed.text += "# Warning: " + warning + ".\n";
  guessed.text += head + errors_text(model, outputs[0]) + ranges_text(kind, fitted, start, 1.2) +
                  values_text(kind, fitted);
  return guessed;
}

}  // namespace sherd
