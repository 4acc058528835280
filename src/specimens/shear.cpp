#include <numbers>

#include "specimens/plane_sheet.hpp"
#include "specimens/specimen_dimensions.hpp"

namespace sherd {
namespace {

void check_strip_shear(const VirtualTest& test) {
  check_signs(test);
  // A shorter strip feels its ends.
  check_ratio(test, "length", 20, INFINITY, "height");
  check_ratio(test, "thickness", 0.1, 1, "height");
  check_ratio(test, "travel", 0, 1, "height");
}

/// A strip without ends between two rails that are free to part. It stays uniform, so one cell is exact.
TestResult run_strip_shear(const VirtualTest& test, const Material& material, const Resolution& resolution) {
  const double length = test["length"], height = test["height"];
  const Freedom held, driven{-1, 1}, parting{0, 1};
  PlaneSheet strip(material, {0, 0, length, 0, length, height, 0, height}, {{0, 1, 2, 3}},
                   {held, held, held, held, driven, parting, driven, parting}, test["thickness"]);
  const double knee = knee_strain(material) * 2 * (1 + material.poisson) / std::numbers::sqrt3 * height;
  return load(strip, test,
              load_steps(test["travel"], first_strain_step(material) * height, 150, resolution, knee));
}

void check_notched_shear(const VirtualTest& test) {
  check_signs(test);
  check_ratio(test, "height", 0.4, 1.5, "ligament");
  check_ratio(test, "notch_radius", 0.4, 5, "height");
  check_ratio(test, "thickness", 0.05, 0.3, "height");
  check_ratio(test, "travel", 0, 0.25, "height");
}

/// Half a turn about the centre maps the specimen to itself, so only its upper half is meshed.
TestResult run_notched_shear(const VirtualTest& test, const Material& material,
                             const Resolution& resolution) {
  const int rows = cell_count(5, resolution), columns = 2 * cell_count(5, resolution);
  const double height = test["height"], ligament = test["ligament"], radius = test["notch_radius"];
  std::vector<double> places;
  std::vector<Freedom> freedoms;
  std::vector<std::array<int, 4>> cells;
  int unknowns = 0;
  for (int row = 0; row <= rows; ++row)
    for (int column = 0; column <= columns; ++column) {
      const double up = 1.0 * row / rows, y = height / 2 * up * (0.7 + 0.3 * up);
      const double across = 2.0 * column / columns - 1;
      const double graded = 0.3 * across + 0.7 * std::sin(std::numbers::pi / 2 * across);
      places.insert(places.end(), {graded * (ligament / 2 + y * y / (2 * radius)), y});
      for (int k = 0; k < 2; ++k) {
        if (row == rows)
          freedoms.push_back({-1, k == 0 ? 0.5 : 0});
        else if (row > 0 || 2 * column < columns)
          freedoms.push_back({unknowns++, 1});
        else
          freedoms.push_back(2 * column == columns ? Freedom{} : Freedom{2 * (columns - column) + k, -1});
      }
      const int node = row * (columns + 1) + column;
      if (row < rows && column < columns)
        cells.push_back({node, node + 1, node + columns + 2, node + columns + 1});
    }
  PlaneSheet sheet(material, places, cells, freedoms, 2 * test["thickness"]);  // for both halves
  sheet.points.bridge_dips(false);
  return load(sheet, test,
              load_steps(test["travel"], 2 * first_strain_step(material) * height, 60, resolution));
}

}  // namespace

const SpecimenKind& strip_shear_specimen() {
  static const SpecimenKind kind{"strip_shear",
                                 {{"length", 60, "Length of the strip, along the force"},
                                  {"height", 3, "Distance between the rails"},
                                  {"thickness", 1, "Thickness of the strip"},
                                  travel_dimension(0.85),
                                  speed_dimension()},
                                 check_strip_shear,
                                 run_strip_shear};
  return kind;
}

const SpecimenKind& notched_shear_specimen() {
  static const SpecimenKind kind{"notched_shear",
                                 {{"ligament", 10, "Distance between the notches' roots, along the force"},
                                  {"height", 8, "Distance between the grips"},
                                  {"notch_radius", 4, "Radius at the root of the parabolic notches"},
                                  {"thickness", 1, "Thickness of the sheet"},
                                  travel_dimension(1),
                                  speed_dimension()},
                                 check_notched_shear,
                                 run_notched_shear};
  return kind;
}

}  // namespace sherd
