#include "models/ceramic/test_stresses.hpp"

#include <fmt/core.h>

#include "ceramic/beam_theory.hpp"
#include "fem/disc_solution.hpp"

namespace sherd {

std::vector<Setting> StressOptions::settings(const std::string& prefix) {
  return {
      Setting::choice(prefix + "stress", {"beam", "centroid", "fe"},
                      "Stresses from beam theory, from beam theory at cube centres (only to reproduce the "
                      "paper), or from a 3D solve. Discs are always solved."),
      Setting::number(prefix + "block", "0.25", 1e-3, 100,
                      "Edge of the block of material whose longest crack the flaw law describes, in mm."),
      Setting::number(prefix + "poisson", "0.23", 0, 0.45, "Poisson's ratio, for fe stresses and discs."),
      Setting::number(prefix + "refinement", "1", 0.5, 4,
                      "Mesh density for fe stresses and discs; 2 halves the elements."),
  };
}

StressOptions StressOptions::from(const SettingValues& values, const std::string& prefix) {
  return {values.text(prefix + "stress"),
          values.number(prefix + "block"),
          {.poisson_ratio = values.number(prefix + "poisson"),
           .refinement = values.number(prefix + "refinement")}};
}

std::string StressOptions::description() const {
  const std::string solve = fmt::format("Poisson's ratio {}, refinement {}", fe.poisson_ratio, fe.refinement);
  if (method == "fe") return "fe, " + solve;
  const std::string bars =
      method == "centroid" ? fmt::format("centroid, cubes of {} mm", block_size) : method;
  const BendBarSettings usual;
  const bool is_usual = fe.poisson_ratio == usual.poisson_ratio && fe.refinement == usual.refinement;
  return is_usual ? bars : bars + "; for discs, " + solve;
}

TestStresses compute_stresses(const CeramicTest& test, const StressOptions& options,
                              const Communicator& ranks) {
  if (const auto field = test.closed_form_field()) return {reduce_to_spectra(*field), *field, {}};
  if (test.is_disc()) {
    DiscSolution disc = solve_disc(test.disc(), options.fe.poisson_ratio, options.fe.refinement, ranks);
    return {reduce_to_spectra(disc.field), std::move(disc.field), std::move(disc.section)};
  }
  const BendBar bar = test.bend_bar();
  if (options.method == "beam") return {beam_spectra(bar), beam_field(bar), beam_section(bar)};
  TestStresses stresses;
  if (options.method == "fe") {
    BendBarSolution solution = solve_bend_bar(bar, options.fe, ranks);
    stresses = {{}, std::move(solution.field), std::move(solution.section)};
  } else {
    stresses = {{}, centroid_field(bar, options.block_size), beam_section(bar)};
  }
  stresses.spectra = reduce_to_spectra(stresses.field);
  // Cubes have no surface.
  if (options.method == "centroid") stresses.spectra.surface = beam_spectra(bar).surface;
  return stresses;
}

const Spectra& TestSpectra::of(const CeramicTest& test) {
  if (!known_.contains(test.spelled_out())) add(test, compute_stresses(test, options_, {}).spectra);
  return known_.at(test.spelled_out());
}

}  // namespace sherd
