#include "models/ceramic/component/part_problem.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/table/units.hpp"
#include "io/text_file.hpp"
#include "models/ceramic/component/part_conditions.hpp"
#include "pipeline/study/setting.hpp"
#include "pipeline/study/syntax.hpp"

namespace sherd {
namespace {

/// docs/parts-solve.md explains them.
std::vector<Setting> part_settings() {
  Setting temperature_fixed =
      Setting::flag("temperature.fixed", "The temperature change stays as it is while the load is scaled.");
  temperature_fixed.default_value = "true";
  return {
      Setting::file("mesh.file", "A Gmsh mesh (ASCII, 4.1 or 2.2), from this file's folder."),
      Setting::choice("mesh.unit", {"mm", "m", "cm", "um", "in"},
                      "Unit of the mesh's coordinates. All keys stay in mm, N and MPa."),
      Setting::number("material.youngs_modulus", "", 1000, 2e6, "Young's modulus in MPa."),
      Setting::number("material.poisson", "", 0, 0.45, "Poisson's ratio."),
      Setting::number("material.density", "", 0.01, 30, "Density in g/cm^3, for a rotation."),
      Setting::number("material.expansion", "", -1e-3, 1e-3,
                      "Thermal expansion in 1/K, for a temperature change."),
      Setting::text("support.*", "",
                    "How the physical group of this name is held: all, normal (a plane of symmetry), or axes "
                    "such as x z. With x=0.01 it is moved, in mm."),
      Setting::text("pressure.*", "",
                    "MPa on the physical surface of this name; negative pulls. Add fixed if it is not scaled "
                    "with the load."),
      Setting::text("force.*", "",
                    "x, y and z of the total force in N, spread evenly over the physical group of this name. "
                    "Add fixed if it is not scaled."),
      Setting::number("rotation.rpm", "", 0, 1e8, "Revolutions a minute."),
      Setting::text("rotation.axis", "", "Direction of the axis, as in 0 0 1."),
      Setting::text("rotation.through", "0 0 0", "A point of the axis, in mm."),
      Setting::flag("rotation.fixed", "The rotation stays as it is while the load is scaled."),
      Setting::number("temperature.change", "", -5000, 5000,
                      "Uniform rise from the stress-free temperature, in K."),
      temperature_fixed,
  };
}

}  // namespace

ElasticProblem read_part_problem(const fs::path& ini, PartStresses& part) {
  SettingValues values(part_settings());
  values.assign(parse_ini(read_text_file(ini, 1'000'000), ini.string()));
  const auto require = [&](const char* key, bool needed = true) {
    if (needed) refusing_at(ini.string(), [&] { return values.text(key); });
  };
  for (const char* key : {"mesh.file", "material.youngs_modulus", "material.poisson"}) require(key);
  for (const char* key : {"rotation.rpm", "rotation.axis", "material.density"})
    require(key, values.has("rotation.rpm") || values.has("rotation.axis"));
  require("material.expansion", values.has("temperature.change"));

  const std::string& unit = values.text("mesh.unit");
  PartMesh mesh = read_part_mesh(ini.parent_path() / values.text("mesh.file"),
                                 unit_factor(unit, Quantity::length).value_or(1));
  if (!values.was_given("mesh.unit") && extent(mesh.mesh) < 0.1)
    refuse("{}: the mesh measures {:.3g}, which looks like metres; state mesh.unit", ini.string(),
           extent(mesh.mesh));
  auto [supports, scaled_loads, fixed_loads] = read_part_conditions(values, mesh);
  // With nothing else to scale, an allowable load can only mean an allowable multiple of these.
  if (scaled_loads.descriptions.empty()) std::swap(scaled_loads, fixed_loads);
  if (scaled_loads.descriptions.empty())
    refuse("{} has no load; add a [pressure], [force], [rotation] or [temperature]", ini.string());

  part.labels = std::move(mesh.labels);
  part.account =
      fmt::format("Solved on {}, read in {}{}. Averaged nodal stresses in MPa. Scaled with the load: {}.",
                  describe_mesh(mesh.mesh), unit,
                  mesh.was_raised ? " and raised from first order, which leaves curved surfaces faceted" : "",
                  join(scaled_loads.descriptions, "; "));
  ElasticProblem problem{std::move(mesh.mesh),
                         {values.number("material.youngs_modulus"), values.number("material.poisson")},
                         std::move(supports),
                         {scaled_loads.loading}};
  if (!fixed_loads.descriptions.empty()) {
    problem.loadings.push_back(fixed_loads.loading);
    part.account += fmt::format(" Fixed: {}.", join(fixed_loads.descriptions, "; "));
  }
  return problem;
}

PartStresses solve_part(const fs::path& ini, const Communicator& ranks) {
  PartStresses part;
  ElasticProblem problem;
  ranks.agree([&] { problem = read_part_problem(ini, part); });
  const ElasticSolution solution =
      refusing_at(ini.string(), [&] { return solve_elasticity(problem, ranks); });
  part.values = nodal_stresses(problem, solution, 0);
  if (problem.loadings.size() > 1) part.fixed = nodal_stresses(problem, solution, 1);
  part.mesh = std::move(problem.mesh);
  return part;
}

}  // namespace sherd
