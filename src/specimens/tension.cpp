#include <fmt/core.h>

#include "core/errors.hpp"
#include "numerics/root_finding.hpp"
#include "specimens/specimen_dimensions.hpp"
#include "specimens/structure.hpp"
#include "specimens/tensile_law.hpp"

namespace sherd {
namespace {

/// Sections in series, which all carry one force. The middle one leads, so the force may fall as it necks.
class TensileBar {
 public:
  /// The area grows with the square of the distance from the middle, by `widening` at the gauge's ends.
  TensileBar(const Material& material, double area, double gauge, double widening, int count)
      : material_(material), law_(material, widening / count / dip_width) {
    for (int k = 0; k < count; ++k) {
      const double from = std::sqrt(1.0 * k / count), to = std::sqrt((k + 1.0) / count);
      sections_.push_back(
          {gauge * (to - from), area * (1 + widening * (from * from + from * to + to * to) / 3)});
    }
  }

  /// Returns whether it found equilibrium. `growth` is this step's size over the last one's.
  bool stretch(double displacement, double seconds, double growth) {
    rate_strain_ = seconds * material_.rate_c;
    for (Section& section : sections_) {
      section.plastic += section.step;
      section.step *= growth;
    }
    const double last_force = force_, tolerance = 1e-8 * displacement;
    const double guess =
        (force_ + growth * force_step_) / sections_[0].area + material_.modulus * sections_[0].step;
    double miss = 0;
    solve_increasing(
        [&](double trial) {
          const ValueAndSlope at = elongation(trial);
          return ValueAndSlope{miss = at.value - displacement, at.slope};
        },
        0, INFINITY, guess, tolerance);
    force_step_ = force_ - last_force;
    return std::abs(miss) < 1e4 * tolerance && force_ > 0;
  }

  /// The displacement at which the middle first yields; see `knee_strain`.
  [[nodiscard]] double knee() const {
    double length = 0;
    for (const Section& section : sections_) length += section.length * sections_[0].area / section.area;
    return knee_strain(material_) * length;
  }
  [[nodiscard]] double force() const { return force_; }
  /// The share of the last step at which the middle failed; above 1 if it has not.
  [[nodiscard]] double failure() const { return (law_.failure() - sections_[0].plastic) / sections_[0].step; }

 private:
  struct Section {
    double length, area, plastic = 0, step = 0;
    /// The rate factor less 1, kept as the next guess.
    double overstress = 0;
  };
  struct Flow {
    double step_by_trial, narrowing;
  };
  /// The strain from the peak of the polynomial law to where it regains that stress, roughly.
  static constexpr double dip_width = 0.03;

  /// Finds the step for which the nominal flow stress plus `stiffness` times the step is `trial`.
  Flow flow(Section& section, double trial, double stiffness) const {
    TensileLaw::State state = law_(section.plastic);
    const double room = trial / state.nominal - 1, tolerance = 1e-11 * trial;
    if (room <= 0) {
      section.step = 0;
      return {0, state.narrowing};
    }
    double step_by_trial = 0;
    const auto by_step = [&](double step) {
      state = law_(section.plastic + step);
      step_by_trial = 1 / (state.slope + stiffness);
      return ValueAndSlope{state.nominal + stiffness * step - trial, state.slope + stiffness};
    };
    // The step is a smooth function of the overstress, but not the other way round.
    const auto by_overstress = [&](double overstress) {
      section.step = rate_strain_ * std::exp(material_.rate_p * std::log(overstress));
      state = law_(section.plastic + section.step);
      const double step_by = material_.rate_p * section.step / overstress;
      const double slope = state.nominal + (state.slope * (1 + overstress) + stiffness) * step_by;
      step_by_trial = step_by / slope;
      return ValueAndSlope{state.nominal * (1 + overstress) + stiffness * section.step - trial, slope};
    };
    if (rate_strain_ > 0) {
      const double guess = section.overstress > 0 ? section.overstress : room;
      section.overstress = solve_increasing(by_overstress, 1e-30, room, guess, 100 * tolerance);
    } else {
      // A neck is past the peak of its law; any other section stays before it.
      const double guess = stiffness > 0 || law_(section.plastic + section.step).slope > 0 ? section.step : 0;
      section.step = solve_increasing(by_step, 0, 1, guess, tolerance);
    }
    return {step_by_trial, state.narrowing};
  }

  /// From the middle section's trial nominal stress.
  ValueAndSlope elongation(double trial) {
    const double modulus = material_.modulus;
    ValueAndSlope sum;
    double force_by_trial = 0;
    for (Section& section : sections_) {
      const bool middle = &section == &sections_[0];
      const Flow at = middle ? flow(section, trial, modulus) : flow(section, force_ / section.area, 0);
      if (middle) {
        force_ = section.area * (trial - modulus * section.step);
        force_by_trial = section.area * (1 - modulus * at.step_by_trial);
      }
      // The elastic strain e solves e = plain exp(2 nu e).
      const double compliance = at.narrowing / (section.area * modulus), plain = force_ * compliance;
      const double small = 2 * material_.poisson * plain, elastic = plain * (1 + small * (1 + 1.5 * small));
      const double length = section.length * std::exp(section.plastic + section.step + elastic);
      sum.value += length - section.length;
      sum.slope += length * (at.step_by_trial * (middle ? 1 : force_by_trial / section.area) +
                             compliance * (1 + 2 * small) * force_by_trial);
    }
    return sum;
  }

  const Material& material_;
  TensileLaw law_;
  std::vector<Section> sections_;
  double force_ = 0, force_step_ = 0, rate_strain_ = 0;
};

void check_tension(const VirtualTest& test) {
  check_signs(test);
  check_ratio(test, "gauge", 0, 1, "length");
  check_ratio(test, "travel", 0, 1.5, "gauge");
  if (test["taper"] > 0.5) refuse("taper of test {} is {}; make it 0.5 or less", test.name, test["taper"]);
  // A shorter one is not in uniaxial stress.
  if (test["diameter"] > 0) return check_ratio(test, "length", 2, INFINITY, "diameter");
  check_ratio(test, "length", 2, INFINITY, "width");
  check_ratio(test, "length", 2, INFINITY, "thickness");
}

TestResult run_tension(const VirtualTest& test, const Material& material, const Resolution& resolution) {
  constexpr double imperfection = 1e-3;  // of a parallel bar's area, so that it necks in the middle
  const double gauge = test["gauge"], speed = test["speed"];
  const double taper = test["diameter"] > 0 ? 0 : test["taper"] * std::pow(gauge / test["length"], 2);
  TensileBar bar(material, section_area(test), gauge, std::max(taper, imperfection),
                 cell_count(24, resolution));
  TestResult result;
  Curve& curve = result.force;
  curve.add(0, 0);
  double last_step = INFINITY;
  for (const double end :
       load_steps(test["travel"], first_strain_step(material) * gauge / 2, 120, resolution, bar.knee())) {
    const double step = end - curve.x.back();
    if (!bar.stretch(end, speed > 0 ? step / speed : 0, step / last_step)) {
      result.error = fmt::format("no equilibrium past {:.4g} mm", curve.x.back());
      break;
    }
    last_step = step;
    result.broke = bar.failure() <= 1;
    extend_curve(curve, end, bar.force(), std::min(bar.failure(), 1.0));
    if (result.broke) break;
  }
  return result;
}

}  // namespace

const SpecimenKind& tension_specimen() {
  static const SpecimenKind kind{
      "tension",
      {{"length", 150, "Length between the shoulders"},
       {"gauge", 150, "Length in the middle over which displacement, travel and speed are measured"},
       {"width", 10, "Width of a flat bar, in the middle"},
       {"thickness", 4, "Thickness of a flat bar"},
       {"taper", 0.3, "Share by which a flat bar is wider at its shoulders; 0 for a parallel one"},
       {"diameter", 0, "Diameter of a round bar, which is parallel; 0 for a flat bar"},
       travel_dimension(12),
       speed_dimension()},
      check_tension,
      run_tension};
  return kind;
}

}  // namespace sherd
