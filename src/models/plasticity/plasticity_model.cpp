#include "models/plasticity/plasticity_model.hpp"

#include "core/errors.hpp"
#include "models/plasticity/measured_tests.hpp"
#include "models/plasticity/plasticity_cards.hpp"
#include "models/plasticity/plasticity_study.hpp"
#include "pipeline/curves/curve_model.hpp"

namespace sherd {
namespace {

/// After these comes one for each test, for which it found no equilibrium.
enum PlasticityStatus : std::int32_t { all_solved, yield_not_positive, first_unsolved };

bool stays_positive(const YieldLaw& law) {
  for (int i = 0; i <= 50; ++i)
    if (!(law(YieldLaw::polynomial_end * i / 50) > 0)) return false;
  return true;
}

class PlasticityModel : public CurveModel {
 public:
  explicit PlasticityModel(const Study& study)
      : kind_(study_material(study)),
        poisson_(study.has("plasticity.poisson") ? study.number("plasticity.poisson") : kind_.usual_poisson),
        tests_(study_tests(study)),
        resolution_{study.number("plasticity.mesh"), study.number("plasticity.steps")},
        poisson_curves_(study.text("plasticity.poisson_curves") == "on" && kind_.name == "samp1"),
        cards_(CardOptions::from(study)) {
    std::vector<Parameter> parameters;
    std::vector<double> usual;
    for (const MaterialParameter& each : kind_.parameters) {
      parameters.push_back({{each.name, each.unit}, each.lower, each.upper, each.group});
      usual.push_back(each.usual);
    }
    std::vector<std::string> statuses{"ok", "a yield stress is not positive"};
    for (const VirtualTest& test : tests_) statuses.push_back("no equilibrium in " + test.name);
    set_up(study, parameters, usual, describe_curves(), statuses);
    check_limits(study);
  }

  [[nodiscard]] double seconds_per_sample() const override {
    return 0.002 * static_cast<double>(tests_.size()) * resolution_.steps * std::pow(resolution_.mesh, 2);
  }

  [[nodiscard]] SimulatedCurves run(std::span<const double> parameters,
                                    std::uint64_t /*row*/) const override {
    const Material material = kind_.make(parameters, poisson_);
    if (!stays_positive(material.tension) || !stays_positive(material.compression.value_or(material.tension)))
      return {yield_not_positive};
    SimulatedCurves all;
    std::vector<Curve> ratios;
    for (const VirtualTest& test : tests_) {
      TestResult result = test.kind->run(test, material, resolution_);
      if (!result.error.empty()) return {first_unsolved + static_cast<std::int32_t>(all.curves.size())};
      all.curves.push_back(std::move(result.force));
      all.broke.push_back(result.broke);
      if (records_poisson(test)) ratios.push_back(std::move(result.plastic_poisson));
    }
    all.curves.append_range(ratios);
    all.broke.resize(all.curves.size(), true);
    return all;
  }

  void write_cards(const fs::path& folder, std::span<const double> parameters,
                   const std::vector<std::string>& notes,
                   const std::vector<MeasuredCurve>& used) const override {
    const Material material = kind_.make(parameters, poisson_);
    write_plasticity_cards(folder, material, used.empty() ? tests_ : tests_as_recorded(used, material),
                           resolution_, cards_, notes);
  }

  [[nodiscard]] std::vector<std::vector<double>> card_curves(
      std::span<const double> parameters) const override {
    const Material m = kind_.make(parameters, poisson_);
    const double reach = kind_.name == "samp1" ? YieldLaw::polynomial_end : 0.5;
    std::vector<std::vector<double>> curves;
    const auto add = [&](const auto& value) {
      curves.emplace_back();
      for (int i = 0; i < 10; ++i) curves.back().push_back(value(i / 9.0));
    };
    add([&](double /*at*/) { return m.modulus; });
    for (const double rate : {0.0, 1e-4, 1e-3, 0.1, 10.0})
      add([&, factor = m.rate_factor(rate)](double at) { return m.tension(at * reach) * factor; });
    if (kind_.name != "samp1") return curves;
    add([&](double at) { return m.compression.value_or(m.tension)(at * reach); });
    add([&](double at) { return m.plastic_poisson(0.2 * at); });
    add([failure = m.failure_curve().y](double at) {
      return failure[std::lround(at * (failure.size() - 1.0))];
    });
    return curves;
  }

 private:
  /// The tests that have a curve among `used`, each as far as its longest record of the load goes.
  [[nodiscard]] std::vector<VirtualTest> tests_as_recorded(const std::vector<MeasuredCurve>& used,
                                                           const Material& material) const {
    std::vector<VirtualTest> recorded;
    for (VirtualTest test : tests_) {
      double travel = 0;
      for (const MeasuredCurve& each : used) {
        const OutputGroup& curve = layout().groups[each.group];
        if (curve.test != test.name || !curve.is_load) continue;
        travel =
            std::max(travel, each.trace.broke && material.failure_strains ? test["travel"] : each.trace.end);
      }
      test.dimensions["travel"] = travel;
      if (travel > 0) recorded.push_back(std::move(test));
    }
    return recorded;
  }

  [[nodiscard]] bool records_poisson(const VirtualTest& test) const {
    return poisson_curves_ && test.kind->poisson_strain > 0;
  }

  [[nodiscard]] std::vector<CurveDescription> describe_curves() const {
    std::vector<CurveDescription> curves;
    curves.reserve(tests_.size());
    for (const VirtualTest& test : tests_)
      curves.push_back({test.name,
                        test.name,
                        {"displacement", "mm", "Displacement"},
                        {"force", "N", "Force"},
                        test["travel"],
                        curve_meaning(test)});
    for (const VirtualTest& test : tests_)
      if (records_poisson(test))
        curves.push_back({test.name + "_poisson",
                          test.name,
                          {"plastic strain", "", "Equivalent plastic strain"},
                          {"ratio", "", "Plastic Poisson's ratio"},
                          test.kind->poisson_strain,
                          {.mechanical = false, .over_strain = true}});
    return curves;
  }

  void check_limits(const Study& study) const {
    for (std::size_t i = 0; i < kind_.parameters.size(); ++i) {
      const MaterialParameter& limits = kind_.parameters[i];
      const Parameter& range = layout().parameters[i];
      const bool range_fits = range.lower >= limits.lowest && range.upper <= limits.highest;
      if (!range_fits || values()[i] < limits.lowest || values()[i] > limits.highest)
        refuse("{} must lie from {:g} to {:g} {}",
               study.where((range_fits ? "values." : "parameters.") + limits.name), limits.lowest,
               limits.highest, limits.unit);
    }
  }

  const MaterialKind& kind_;
  double poisson_;
  std::vector<VirtualTest> tests_;
  Resolution resolution_;
  bool poisson_curves_;
  CardOptions cards_;
};

}  // namespace

std::unique_ptr<Model> make_plasticity_model(const Study& study) {
  return std::make_unique<PlasticityModel>(study);
}

}  // namespace sherd
