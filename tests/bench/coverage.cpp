// How often the interval holds the truth, and the design stress lies below it, in synthetic labs.
// Usage: [mpirun -n N] bench_coverage [LABS]

#include <fmt/format.h>

#include <algorithm>

#include "ceramic/beam_theory.hpp"
#include "models/ceramic/test_stresses.hpp"
#include "parallel/runtime.hpp"
#include "support/synthetic_lab.hpp"

namespace sherd {
namespace {

void try_material(const FlawPopulation& flaws, std::uint64_t first_lab, std::size_t labs,
                  const Communicator& ranks) {
  const std::vector<Spectra> tests{beam_spectra({16, 0}), beam_spectra({30, 10})};
  static const Spectra disc =
      compute_stresses(parse_test("ror:diameter=36,thickness=2,outer=30,inner=15"), {}, {}).spectra;
  const std::array bodies{tests[1], beam_spectra({300, 100, 40, 30}), disc};
  std::array<std::vector<DesignStress>, bodies.size()> answers;
  for (std::size_t lab = ranks.rank(); lab < labs; lab += ranks.size()) {
    const DesignBasis basis(
        {{FlawKind::volume, Likelihood(synthetic_lab(flaws, tests, 30, first_lab + lab))}});
    for (std::size_t i = 0; i < bodies.size(); ++i) answers[i].push_back(basis.stress(bodies[i], 1e-6));
  }
  std::string line = fmt::format("{:6.4g} {:6.4g} {:6.3g}", flaws.mu, flaws.sigma, flaws.xi);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    std::vector<DesignStress> all = ranks.gather_all(answers[i]);
    const double truth = Hazard(flaws, bodies[i].volume).quantile(1e-6);
    const auto percent = [&](const auto& holds) { return 100.0 * std::ranges::count_if(all, holds) / labs; };
    std::ranges::sort(all, {}, &DesignStress::design);
    line += fmt::format(
        " | {:6.1f} {:6.1f} {:7.3f} {:7.1f}",
        percent([&](const auto& a) { return a.strength.lower <= truth && truth <= a.strength.upper; }),
        percent([&](const auto& a) { return a.design() <= truth; }), all[labs / 2].design() / truth,
        percent([&](const auto& a) { return a.weibull_bound <= truth; }));
  }
  if (ranks.is_root()) fmt::print("{}\n", line);
}

}  // namespace
}  // namespace sherd

int main(int argc, char** argv) {
  using namespace sherd;
  return run_on_all_ranks([&](const Communicator& ranks) {
    const std::size_t labs = argc > 1 ? std::stoul(argv[1]) : 2000;
    if (ranks.is_root())
      fmt::print("{0:20} | {1:29} | {2:29} | {3}\n    mu  sigma     xi | {4} | {4} | {4}\n", "",
                 "4pb-3010 at 1e-6", "1,000 times its volume", "a ring-on-ring disc",
                 "covers   safe  median Weibull");
    std::uint64_t first_lab = 0;
    for (const FlawPopulation& flaws : {weibull_flaws(3),
                                        weibull_flaws(5),
                                        weibull_flaws(10),
                                        weibull_flaws(20),
                                        {17.03, 3.43, 0.102},
                                        {20, 5, 0},
                                        {17, 3.4, 0.3},
                                        {25, 1.5, 0.2}})
      try_material(flaws, first_lab += labs, labs, ranks);
    return 0;
  });
}
