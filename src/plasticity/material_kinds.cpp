#include "plasticity/material_kinds.hpp"

namespace sherd {
namespace {

using Form = YieldLaw::Form;

/// Ranges and values are those of an ABS, from Table A2 of the direct-inverse paper.
MaterialKind samp1() {
  return {
      "samp1",
      0.35,
      {
          {"emod", "MPa", "Young's modulus", "plasticity", 2000, 2300, 2127.3, 1e-2, 2e6},
          {"at", "MPa", "Tensile yield stress: the factor of strain^2", "plasticity", 40000, 46000, 43416.1,
           -1e8, 1e8},
          {"bt", "MPa", "Tensile yield stress: the factor of strain", "plasticity", -4100, -3700, -3934.39,
           -1e7, 1e7},
          {"ct", "MPa", "Tensile yield stress at no plastic strain", "plasticity", 8, 10.5, 9.702, 1e-3, 1e4},
          {"dt", "MPa", "Tensile yield stress: the factor of sqrt(strain)", "plasticity", 540, 562, 551.24, 0,
           1e6},
          {"ac", "MPa", "As at, in compression", "plasticity", 47000, 52000, 51000, -1e8, 1e8},
          {"bc", "MPa", "As bt, in compression", "plasticity", -4100, -3800, -3900, -1e7, 1e7},
          {"cc", "MPa", "As ct, in compression", "plasticity", 9.5, 13, 12.5, 1e-3, 1e4},
          {"dc", "MPa", "As dt, in compression", "plasticity", 540, 560, 550, 0, 1e6},
          {"nu_plat", "", "Plastic Poisson's ratio that tension tends to", "poisson", 0.19, 0.29, 0.2265, 0,
           0.5},
          {"nu_press", "", "Plastic Poisson's ratio in compression", "poisson", 0.4, 0.5, 0.5, 0, 0.5},
          {"eps_plat", "", "Plastic strain by which nu_plat is reached", "poisson", 0.1, 0.15, 0.1232, 1e-4,
           10},
          {"c", "1/s", "Cowper-Symonds rate", "rate", 15000, 50000, 27572.1, 1e-3, 1e15},
          {"p", "", "Cowper-Symonds exponent", "rate", 2.7, 4.2, 3.7482, 1, 100},
          {"epsf0", "", "Failure strain in compression", "failure", 0.25, 0.45, 0.3, 1e-4, 100},
          {"epsf1", "", "Failure strain in shear", "failure", 0.04, 0.055, 0.05, 1e-4, 100},
          {"epsf2", "", "Failure strain in tension", "failure", 0.034, 0.043, 0.04, 1e-4, 100},
          {"epsf3", "", "Failure strain in equibiaxial tension", "failure", 0.21, 0.28, 0.24, 1e-4, 100},
      },
      [](std::span<const double> p, double poisson) {
        return Material{p[0],
                        poisson,
                        {Form::polynomial, p[1], p[2], p[3], p[4]},
                        YieldLaw{Form::polynomial, p[5], p[6], p[7], p[8]},
                        p[9],
                        p[10],
                        p[11],
                        p[12],
                        p[13],
                        std::array{p[14], p[15], p[16], p[17]}};
      }};
}

MaterialParameter metal_modulus() {
  return {"emod", "MPa", "Young's modulus", "plasticity", 180e3, 220e3, 200e3, 1e-2, 2e6};
}
MaterialParameter first_yield() {
  return {"yield", "MPa", "Yield stress at no plastic strain", "plasticity", 200, 400, 300, 1e-3, 1e4};
}

MaterialKind voce() {
  return {
      "voce",
      0.3,
      {metal_modulus(),
       first_yield(),
       {"saturation", "MPa", "Stress that the exponential term adds", "plasticity", 100, 400, 250, 0, 1e5},
       {"decay", "", "Factor of the plastic strain in that term", "plasticity", 4, 20, 10, 1e-3, 1e5},
       {"slope", "MPa", "Linear hardening", "plasticity", 200, 1000, 600, 0, 1e6}},
      [](std::span<const double> p, double poisson) {
        return Material{p[0], poisson, {Form::voce, p[1], p[2], p[3], p[4]}};
      }};
}

MaterialKind swift() {
  return {"swift",
          0.3,
          {metal_modulus(),
           first_yield(),
           {"prestrain", "", "Stress is yield (1 + strain / prestrain)^exponent", "plasticity", 0.005, 0.05,
            0.02, 1e-6, 10},
           {"exponent", "", "Hardening exponent", "plasticity", 0.15, 0.35, 0.25, 0, 1}},
          [](std::span<const double> p, double poisson) {
            return Material{p[0], poisson, {Form::swift, p[1], p[2], p[3]}};
          }};
}

}  // namespace

const std::vector<MaterialKind>& material_kinds() {
  static const std::vector<MaterialKind> kinds{samp1(), voce(), swift()};
  return kinds;
}

}  // namespace sherd
