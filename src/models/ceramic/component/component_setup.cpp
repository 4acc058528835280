#include "models/ceramic/component/component_setup.hpp"

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/fields/field_file.hpp"
#include "models/ceramic/calibration/calibration_file.hpp"
#include "models/ceramic/component/mesh_quality.hpp"
#include "models/ceramic/component/part_problem.hpp"
#include "pipeline/study/table_settings.hpp"

namespace sherd {
namespace {

FieldOptions field_options(const SettingValues& options, const std::string& step) {
  const auto text = [&](const std::string& name) { return options.has(name) ? options.text(name) : ""; };
  return {text(step),          text("array"), text("length-unit"),
          text("stress-unit"), text("order"), table_options(options)};
}

std::vector<double> number_list(const std::string& text, std::size_t count, const std::string& option,
                                std::string_view form) {
  std::vector<double> numbers;
  for (const std::string& piece : split(text, ", ")) numbers.push_back(parse_number(piece).value_or(NAN));
  if (numbers.size() != count || std::ranges::any_of(numbers, [](double value) { return std::isnan(value); }))
    refuse("--{} is {}; give {}", option, quote(text), form);
  return numbers;
}

void add_fixed_field(PartStresses& part, const SettingValues& options, const std::string& file) {
  PartStresses other = read_field(file, field_options(options, "fixed-step"));
  bool same = other.site == part.site && other.values.size() == part.values.size() &&
              other.labels.size() == part.labels.size() && other.mesh.nodes.size() == part.mesh.nodes.size();
  const double tolerance = 1e-4 * extent(part.mesh);
  for (std::size_t i = 0; same && i < part.mesh.nodes.size(); ++i) {
    add_scaled(other.mesh.nodes[i], part.mesh.nodes[i], -1);
    same = length(other.mesh.nodes[i]) <= tolerance;
  }
  for (std::size_t i = 0; same && i < part.volumes.size(); ++i)
    same = std::abs(other.volumes[i] - part.volumes[i]) <= 1e-3 * part.volumes[i];
  if (!same)
    refuse("--fixed {} is not on the same mesh or rows as the scaled stresses; export both from one model",
           file);
  part.fixed.resize(part.values.size());
  for (std::size_t i = 0; i < part.values.size(); ++i)
    for (std::size_t k = 0; k < 6; ++k) part.fixed[i][k] += other.values[i][k];
  part.account += " Fixed stresses: " + other.account;
}

/// The points whose dot product with `normal` is `offset`.
struct CutPlane {
  Vector3 normal{};
  double offset = 0;
};

CutPlane parse_cut(const std::string& text) {
  constexpr std::string_view form =
      "a plane such as x=0, or a normal and its distance from the origin, such as 1,-1,0=0";
  const std::vector<std::string> sides = split(lower_case(text), "=");
  if (sides.size() != 2) refuse("--cut is {}; give {}", quote(text), form);
  CutPlane plane{{}, number_list(sides[1], 1, "cut", form)[0]};
  if (const std::size_t axis = std::string_view("xyz").find(sides[0]);
      sides[0].size() == 1 && axis != std::string_view::npos)
    plane.normal[axis] = 1;
  else
    std::ranges::copy(number_list(sides[0], 3, "cut", form), plane.normal.begin());
  if (length(plane.normal) == 0) refuse("--cut is {}; give {}", quote(text), form);
  plane.normal = scaled(plane.normal, 1 / length(plane.normal));
  return plane;
}

/// The number of planes is easily given for the number of copies.
void check_copies(const std::vector<std::string>& cuts, double copies) {
  std::vector<Vector3> square;
  for (const std::string& text : cuts) {
    const Vector3 normal = parse_cut(text).normal;
    if (std::ranges::all_of(square,
                            [&](const Vector3& other) { return std::abs(dot(normal, other)) < 1e-4; }))
      square.push_back(normal);
  }
  if (const int least = 1 << square.size(); copies < least)
    refuse(
        "the planes of --cut leave at most 1/{} of the part, but --symmetry is {:g}; give the number of "
        "copies that make the whole part",
        least, copies);
}

/// No free surface is pulled across, so such a face cannot be one.
bool is_pulled_across(const PartStresses& part, const CellFace& face, const Vector3& normal, double load) {
  LocalStress sum;
  if (part.site == PartStresses::Site::cells)
    sum.add(part, face.cell, 1);
  else
    for (const int node : face_nodes(part.mesh, face)) sum.add(part, node, 1);
  const Matrix3 stress = sum.at(load);
  const double across = normal_stress(stress, normal);
  return across > 0 && across > principal_stresses(stress)[0] / 2;
}

/// Without --cut, only faces in x, y or z = 0 that the stress shows to be cuts are dropped: a part may as
/// well lie on such a plane with its most stressed surface.
void find_surface(Component& part, const SettingValues& options) {
  const Mesh& mesh = part.stresses.mesh;
  const double tolerance = 1e-5 * extent(mesh);
  part.surface = outer_faces(mesh);
  if (part.copies == 1) return;
  const auto lies_in = [&](const CellFace& face, const CutPlane& plane) {
    return std::ranges::all_of(face_nodes(mesh, face), [&](int node) {
      return std::abs(dot(mesh.nodes[node], plane.normal) - plane.offset) <= tolerance;
    });
  };
  const bool named = options.has("cut");
  const double load = options.number("load-factor");
  std::vector<std::string> found;
  for (const std::string& text :
       named ? options.texts("cut") : std::vector<std::string>{"x=0", "y=0", "z=0"}) {
    const CutPlane plane = parse_cut(text);
    const auto is_cut = [&](const CellFace& face) {
      return lies_in(face, plane) && (named || is_pulled_across(part.stresses, face, plane.normal, load));
    };
    if (std::erase_if(part.surface, is_cut) > 0)
      found.push_back(text);
    else if (named)
      refuse("no outer face lies in the plane --cut {}, or it is named twice; lengths are in mm", text);
  }
  if (!found.empty())
    part.stresses.account += fmt::format(" Faces in {}{} are taken as cuts.", join(found),
                                         named ? "" : " with tension across them");
  if (!named)
    part.stresses.account += fmt::format(
        " Every {}outer face counts as surface, which may overstate the risk; name the planes of symmetry "
        "with --cut.",
        found.empty() ? "" : "other ");
}

void leave_out_spheres(Component& part, const std::vector<std::string>& spheres) {
  part.left_out.resize(part.cell_count());
  for (const std::string& text : spheres) {
    const std::vector<double> sphere = number_list(text, 4, "leave-out", "x,y,z,radius in mm");
    for (std::size_t cell = 0; cell < part.cell_count(); ++cell) {
      const Vector3 offset =
          difference(cell_centre(part.stresses.mesh, cell), {sphere[0], sphere[1], sphere[2]});
      if (length(offset) < sphere[3]) part.left_out[cell] = true;
    }
  }
  if (!std::ranges::contains(part.left_out, false))
    refuse("--leave-out covers the whole model; give a smaller radius, in mm");
  part.stresses.account += fmt::format(" The risk of {} elements is LEFT OUT by --leave-out.",
                                       std::ranges::count(part.left_out, true));
}

void require_together(const SettingValues& options, const std::vector<std::string>& names) {
  const auto given = std::ranges::find_if(names, [&](const std::string& name) { return options.has(name); });
  for (const std::string& name : names)
    if (given != names.end() && !options.has(name)) refuse("--{} needs --{} too", *given, name);
}

}  // namespace

std::vector<Setting> component_settings() {
  using S = Setting;
  std::vector<Setting> settings{
      S::integer(
          "symmetry", "", 1, 1e6,
          "Required: how many copies of the model make the whole part; 1 for all of it, 4 for a quarter."),
      S::text("calibration", "", "The folder or file that `calibrate --out` or `fit --test --out` saved."),
      S::number("weibull-modulus", "", 1, 200, "In place of a calibration: the modulus of volume flaws."),
      S::number("weibull-unit-scale", "", 1e-3, 1e6, "Their scale for 1 mm^3 in uniaxial tension, in MPa."),
      S::number("surface-modulus", "", 1, 200, "The modulus of surface flaws, if there are any."),
      S::number("surface-unit-scale", "", 1e-3, 1e6, "Their scale for 1 mm^2."),
      S::number("load-factor", "1", 1e-6, 1e6, "Multiplies the file's stresses."),
      S::number("pf", "1e-6", 1e-15, 0.999999,
                "The failure probability at which to give the allowable load."),
      S::choice("criterion", {"independent", "largest", "batdorf"},
                "Independent action of the principal stresses, the largest alone, or Batdorf's model with "
                "Shetty's criterion."),
      S::number("shear-sensitivity", "0.82", 0.5, 100, "Shetty's C."),
      S::text("fixed", "",
              "A file of stresses on the same mesh that the load does not scale, such as residual ones."),
      S::text("fixed-step", "", "Its step."),
      S::number("proof-factor", "", 1e-6, 1e6, "The load factor of a proof test that the part survived."),
      S::number("duration", "", 0, 1e12,
                "Seconds under load, for slow crack growth; for a cyclic load, cycles over frequency."),
      S::number("growth-exponent", "", 2.5, 300, "N, as `fit` gives it from several stress rates."),
      S::number("growth-b", "", 1e-30, 1e30, "B, in MPa^2 s."),
      S::number("cycle-ratio", "", 0, 1, "The lowest load of a sine-shaped cycle over the highest."),
      S::text("cut", "", "A plane of symmetry, whose faces are no surface: x=0, or NX,NY,NZ=DISTANCE.")
          .repeated(),
      S::text("leave-out", "",
              "X,Y,Z,RADIUS: ignore the risk in this sphere, as around an idealised support.")
          .repeated(),
      S::number("mesh-tolerance", "0.04", 0, 1,
                "The largest estimated error in stress at which to give a result."),
      S::text("step", "", "The step or load case, if the file has several."),
      S::text("array", "", "The name of a VTU file's stress array."),
      S::text("order", "",
              "The order of the six components, if the file does not say, such as xx,yy,zz,xy,yz,xz."),
      S::text("length-unit", "", "The file's unit of length; the default is mm."),
      S::text("stress-unit", "", "Its unit of stress; the default is MPa."),
      S::text("out", "", "A folder for the risk map and a report."),
  };
  settings.append_range(table_settings());
  return settings;
}

Service service_from(const SettingValues& options) {
  if (!options.has("symmetry"))
    refuse(
        "a stress file does not say how much of the part it holds; give --symmetry 1 for all of it, 2 for a "
        "half, and so on");
  require_together(options, {"duration", "growth-exponent", "growth-b"});
  if (options.has("cycle-ratio")) require_together(options, {"cycle-ratio", "duration"});
  if (options.has("fixed-step")) require_together(options, {"fixed-step", "fixed"});
  const std::string& name = options.text("criterion");
  if (options.was_given("shear-sensitivity") && name != "batdorf")
    refuse("--shear-sensitivity needs --criterion batdorf");
  using Kind = Criterion::Kind;
  Service service{{name == "batdorf"   ? Kind::batdorf
                   : name == "largest" ? Kind::largest
                                       : Kind::independent,
                   options.number("shear-sensitivity")}};
  if (options.has("proof-factor")) service.proof_load = options.number("proof-factor");
  if (options.has("cycle-ratio")) service.cycle_ratio = options.number("cycle-ratio");
  if (options.has("duration"))
    service.growth.emplace(options.number("growth-exponent"), options.number("growth-b"),
                           options.number("duration"), service.cycle_ratio < 1);
  return service;
}

FlawRisk flaws_from(const SettingValues& options, const Criterion& criterion) {
  require_together(options, {"weibull-modulus", "weibull-unit-scale"});
  require_together(options, {"surface-modulus", "surface-unit-scale"});
  if (options.has("calibration") == (options.has("weibull-modulus") || options.has("surface-modulus")))
    refuse("give the material either as --calibration, or as --weibull-modulus and --weibull-unit-scale");
  if (options.has("calibration")) return {load_calibration(options.text("calibration")), criterion};
  const auto number = [&](const char* name) { return options.has(name) ? options.number(name) : 0; };
  return {{number("weibull-modulus"), number("surface-modulus")},
          {number("weibull-unit-scale"), number("surface-unit-scale")},
          criterion};
}

PartStresses stresses_from(const fs::path& file, const SettingValues& options, const Communicator& ranks) {
  if (lower_case(file.extension().string()) == ".ini") {
    for (const char* name : {"step", "array", "order", "length-unit", "stress-unit"})
      if (options.has(name) && (!options.has("fixed") || name == std::string_view("step")))
        refuse("--{} is for a file of stresses, and {} is a part to solve", name, file.string());
    return solve_part(file, ranks);
  }
  PartStresses stresses;
  ranks.on_root([&] { stresses = read_field(file, field_options(options, "step")); });
  return stresses;
}

Component component_from(PartStresses stresses, const SettingValues& options, bool needs_surface) {
  Component part{std::move(stresses), options.number("symmetry")};
  const bool is_table = part.stresses.site == PartStresses::Site::rows;
  if (options.has("fixed")) add_fixed_field(part.stresses, options, options.text("fixed"));
  if (is_table && (options.has("cut") || options.has("leave-out")))
    refuse("--cut and --leave-out need a mesh, and a table has no places");
  check_copies(options.texts("cut"), part.copies);
  if (options.has("leave-out")) leave_out_spheres(part, options.texts("leave-out"));
  if ((needs_surface || options.has("cut")) && !is_table) find_surface(part, options);
  if (needs_surface && !part.has_surface())
    refuse(
        "surface flaws are not ruled out, and a table of volumes has no surface. Give a mesh, or rows with "
        "an area; or, if fractography shows that the specimens broke from within, calibrate with --flaws "
        "volume");
  return part;
}

}  // namespace sherd
