#include "fem/elasticity.hpp"

#include <gmock/gmock.h>

#include "core/errors.hpp"
#include "fem/bend_bar_model.hpp"
#include "mesh/box_grid.hpp"
#include "support/world.hpp"

namespace sherd {
namespace {

/// With E = 2.5 and nu = 0.25 both Lame constants are 1, so this displacement has the stress below.
Vector3 patch_displacement(const Vector3& p) {
  return {1 + 2 * p[0] + p[1], 3 * p[2] - p[1], p[0] + 4 * p[2]};
}
constexpr Matrix3 patch_stress{{{9, 1, 1}, {1, 3, 3}, {1, 3, 13}}};

/// Curved cells, held on one side and pulled on the others.
ElasticProblem patch_problem(CellShape shape, int cells_per_side) {
  const std::vector<double> lines = graded_lines({0, 1}, [&](double) { return 1.0 / cells_per_side; });
  ElasticProblem problem{BoxGrid{{lines, lines, lines}}.mesh(shape), {2.5, 0.25}};
  for (Vector3& p : problem.mesh.nodes)
    add_scaled(p, {std::sin(3 * p[1] + p[2]), std::cos(2 * p[2] + 3 * p[0]), std::sin(4 * p[0] * p[1])},
               0.08);

  SurfaceLoad load{.traction = [](const Vector3&, const Vector3& normal) {
    return Vector3{dot(patch_stress[0], normal), dot(patch_stress[1], normal), dot(patch_stress[2], normal)};
  }};
  for (const CellFace& face : outer_faces(problem.mesh)) {
    if (face.axis != 0 || face.end != 0) {
      load.faces.push_back(face);
      continue;
    }
    for (const int node : face_nodes(problem.mesh, face))
      for (const Vector3& way : {Vector3{0.6, 0.8, 0}, Vector3{0, 1, 0}, Vector3{0, 0.6, 0.8}})
        problem.supports.push_back({node, way, dot(way, patch_displacement(problem.mesh.nodes[node]))});
  }
  problem.loadings = {{{load}}};
  return problem;
}

void expect_patch_solution(const ElasticProblem& problem, const ElasticSolution& solution, double tolerance) {
  for (std::size_t node = 0; node < problem.mesh.nodes.size(); ++node) {
    Vector3 error = solution.displacements[0][node];
    add_scaled(error, patch_displacement(problem.mesh.nodes[node]), -1);
    ASSERT_LT(length(error), tolerance);
  }
  const Matrix3 stress = stress_at(problem, solution, 0, cell_point(problem.mesh, 0, {0.2, 0.9, 0.4}));
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < 3; ++j) EXPECT_NEAR(stress[i][j], patch_stress[i][j], 10 * tolerance);
}

TEST(ParallelElasticity, PassesThePatchTest) {
  for (const CellShape shape : {CellShape::hexahedron8, CellShape::hexahedron20}) {
    // One cell leaves all ranks but one without any.
    for (const int cells_per_side : {1, 3}) {
      const ElasticProblem problem = patch_problem(shape, cells_per_side);
      expect_patch_solution(problem, solve_elasticity(problem, testing::world()), 1e-11);
    }
  }
}

TEST(ParallelElasticity, MultigridPassesThePatchTest) {
  const ElasticProblem problem = patch_problem(CellShape::hexahedron20, 4);
  const ElasticSolution solution = solve_elasticity(problem, testing::world(), SolveBy::multigrid);
  EXPECT_GT(solution.iterations, 5);
  expect_patch_solution(problem, solution, 1e-7);
}

TEST(Elasticity, FactorisesSlenderCellsAndIteratesOnManyCompactOnes) {
  const ElasticProblem strip = model_bend_bar({40, 20, 4, 0.6}, {}).problem;
  const ElasticProblem bar = model_bend_bar({30, 0}, {.refinement = 1.5}).problem;
  EXPECT_GT(strip.mesh.nodes.size(), bar.mesh.nodes.size());
  EXPECT_LE(solve_elasticity(strip, {}).iterations, 3);
  EXPECT_THAT(solve_elasticity(bar, {}).iterations, ::testing::AllOf(::testing::Gt(5), ::testing::Lt(50)));
}

TEST(ParallelElasticity, BendsALongRodOfCubesDespiteRounding) {
  constexpr double span = 600;
  const std::vector<double> along = graded_lines({0, span}, [](double) { return 1.0; });
  ElasticProblem problem{BoxGrid{{along, {0, 1}, {0, 1}}}.mesh(CellShape::hexahedron20), {380000, 0.23}};
  SurfaceLoad shear{.traction = [](const Vector3&, const Vector3&) { return Vector3{0, 0, 1}; }};
  for (const CellFace& face : outer_faces(problem.mesh))
    if (face.axis == 0 && face.end != 0) shear.faces.push_back(face);
  problem.loadings = {{{shear}}};
  for (int node = 0; node < std::ssize(problem.mesh.nodes); ++node)
    if (problem.mesh.nodes[node][0] == 0)
      problem.supports.append_range(
          std::array<Support, 3>{{{node, {1, 0, 0}}, {node, {0, 1, 0}}, {node, {0, 0, 1}}}});

  const ElasticSolution solution = solve_elasticity(problem, testing::world());
  const int tip = face_nodes(problem.mesh, shear.faces.at(0))[0];
  EXPECT_NEAR(solution.displacements[0][tip][2] / (4 * std::pow(span, 3) / 380000), 1, 0.002);
}

TEST(Elasticity, TakesABarWhoseProportionsRoundPastTheirLimit) {
  EXPECT_NO_THROW(model_bend_bar({6, 0, 0.3, 3}, {}));
}

TEST(ParallelElasticity, RefusesABodyThatCanTurn) {
  ElasticProblem problem = patch_problem(CellShape::hexahedron20, 2);
  problem.supports.resize(6);
  EXPECT_THROW(solve_elasticity(problem, testing::world()), InputError);
}

TEST(ParallelElasticity, AllRanksRefuseOneInvertedCell) {
  ElasticProblem problem = patch_problem(CellShape::hexahedron8, 2);
  auto& nodes = problem.mesh.cells.back().node_slots;
  std::swap_ranges(nodes.begin(), nodes.begin() + 4, nodes.begin() + 4);
  EXPECT_THROW(solve_elasticity(problem, testing::world()), InputError);
}

TEST(Elasticity, FailsWhenTheSolverDoesNotConverge) {
  ElasticProblem problem = patch_problem(CellShape::hexahedron8, 2);
  problem.loadings[0].surfaces[0].traction = [](const Vector3&, const Vector3&) {
    return Vector3{NAN, 0, 0};
  };
  EXPECT_THROW(solve_elasticity(problem, {}), std::runtime_error);
}

}  // namespace
}  // namespace sherd
