#include "fem/elasticity.hpp"

#include <algorithm>
#include <climits>
#include <numeric>
#include <ranges>

#include "core/errors.hpp"
#include "fem/node_partition.hpp"
#include "fem/sparse_solver.hpp"

namespace sherd {
namespace {

/// A held direction keeps only a diagonal entry, and its column moves to the right-hand side, so the
/// matrix stays symmetric and evenly scaled.
void restrain_node(const Restraint& restraint, std::size_t first, CellEquations& equations) {
  const std::size_t size = equations.right_side.size();
  const auto entry = [&](std::size_t row, std::size_t column) -> double& {
    return equations.matrix[row * size + column];
  };
  const double diagonal =
      (entry(first, first) + entry(first + 1, first + 1) + entry(first + 2, first + 2)) / 3;
  const auto release = [&](double& x, double& y, double& z) {
    const Vector3 free = restraint.free_part({x, y, z});
    x = free[0], y = free[1], z = free[2];
  };
  for (std::size_t row = 0; row < size; ++row) {
    double* own = &entry(row, first);
    equations.right_side[row] -= dot({own[0], own[1], own[2]}, restraint.displacement);
    release(own[0], own[1], own[2]);
  }
  for (std::size_t column = 0; column < size; ++column)
    release(entry(first, column), entry(first + 1, column), entry(first + 2, column));
  double* force = &equations.right_side[first];
  release(force[0], force[1], force[2]);
  for (int i = 0; i < 3; ++i) {
    force[i] += diagonal * restraint.displacement[i];
    for (int j = 0; j < 3; ++j) entry(first + i, first + j) += diagonal * restraint.held[i][j];
  }
}

std::vector<QuadraturePoint> stiffness_points(const Mesh& mesh, int cell) {
  // The fewest at which a curved tetrahedron passes the patch test.
  return gauss_points(mesh, {cell}, {mesh.cells[cell].shape == CellShape::tetrahedron10 ? 2 : 3, 3, 3});
}

CellEquations cell_equations(const ElasticProblem& problem, int cell,
                             const std::map<int, Restraint>& restraints, const NodePartition& partition) {
  const auto nodes = problem.mesh.cells[cell].nodes();
  CellEquations equations{.matrix = cell_stiffness(problem.material, stiffness_points(problem.mesh, cell),
                                                   static_cast<int>(nodes.size())),
                          .right_side = std::vector<double>(3 * nodes.size())};
  for (std::size_t a = 0; a < nodes.size(); ++a) {
    equations.blocks.push_back(partition.block_of_node[nodes[a]]);
    if (const auto held = restraints.find(nodes[a]); held != restraints.end())
      restrain_node(held->second, 3 * a, equations);
  }
  return equations;
}

/// The first-order mesh inside a second-order one.
CoarseLevel corner_level(const Mesh& mesh, const NodePartition& partition) {
  std::vector<std::array<int, 2>> ends(mesh.nodes.size());
  for (const Cell& cell : mesh.cells) {
    const int corners = corner_count(cell.shape);
    const auto block = [&](int a) { return partition.block_of_node[cell.node_slots[a]]; };
    for (int a = 0; a < node_count(cell.shape); ++a) {
      const auto [from, to] = a < corners ? std::array{a, a} : cell_edges(cell.shape)[a - corners];
      ends[block(a)] = {block(from), block(to)};
    }
  }
  std::vector<int> corners_before{0};
  for (const auto& [from, to] : ends) corners_before.push_back(corners_before.back() + (from == to ? 1 : 0));
  CoarseLevel level{.corners = static_cast<std::size_t>(corners_before.back())};
  for (const int node : partition.my_nodes) {
    const auto [from, to] = ends[partition.block_of_node[node]];
    level.parents.push_back({corners_before[from], corners_before[to]});
  }
  return level;
}

/// A mean of longest over shortest edge, in which large cells count most and a few slivers hardly at all.
double slenderness(const Mesh& mesh) {
  double cubes = 0, slabs = 0;
  for (const Cell& cell : mesh.cells) {
    const auto edge_length = [&](const auto& ends) {
      return length(difference(mesh.nodes[cell.node_slots[ends[0]]], mesh.nodes[cell.node_slots[ends[1]]]));
    };
    const auto [shortest, longest] =
        std::ranges::minmax(cell_edges(cell.shape) | std::views::transform(edge_length));
    cubes += longest * longest * longest;
    slabs += longest * longest * shortest;
  }
  return cubes / slabs;
}

/// Multigrid's cost grows with the unknowns and with slenderness, as its corner level locks in bending. A
/// factorisation's grows faster with the unknowns alone. The constants are where measured costs cross.
void choose_method(SparseSystem& system, const Mesh& mesh, const NodePartition& partition, SolveBy method) {
  constexpr double unknowns_per_squared_slenderness = 600;
  constexpr std::size_t most_factorised_corners = 11'000;
  const bool may_factorise = method == SolveBy::cheapest;
  if (may_factorise &&
      3.0 * mesh.nodes.size() <= unknowns_per_squared_slenderness * std::pow(slenderness(mesh), 2))
    return;
  system.coarse = corner_level(mesh, partition);
  system.factorise = may_factorise && system.coarse->corners <= most_factorised_corners;
}

/// PETSc's usual build numbers all unknowns, and each rank's matrix entries, in 32 bits.
void check_solvable_size(const NodePartition& partition, const Communicator& ranks) {
  if (partition.block_of_node.size() > INT_MAX / 3)
    refuse("the mesh has more than 2^31 unknowns; use symmetry or a coarser mesh");
  const auto entries = [](const std::vector<int>& blocks) {
    return 9 * std::reduce(blocks.begin(), blocks.end(), 0.0);
  };
  const double most = ranks.max(entries(partition.own_couplings) + entries(partition.foreign_couplings));
  if (most > INT_MAX)
    refuse("a rank would hold {:.3g} matrix entries, past the limit of 2^31; use {:.0f} ranks or more", most,
           1 + ranks.size() * most / INT_MAX);
}

}  // namespace

ElasticSolution solve_elasticity(const ElasticProblem& problem, const Communicator& ranks, SolveBy method) {
  const Mesh& mesh = problem.mesh;
  check_material(problem.material);
  check_held(mesh, problem.supports);
  const std::map<int, Restraint> restraints = combine_supports(mesh, problem.supports);
  const NodePartition partition = partition_nodes(mesh, ranks.rank(), ranks.size());
  check_solvable_size(partition, ranks);
  // A bad cell must stop every rank before any of them enters the solver.
  ranks.agree([&] {
    for (const int cell : partition.my_cells) stiffness_points(mesh, cell);
  });

  SparseSystem system{.own_couplings = partition.own_couplings,
                      .foreign_couplings = partition.foreign_couplings,
                      .cell_count = partition.my_cells.size(),
                      .cell = [&](std::size_t i) {
                        return cell_equations(problem, partition.my_cells[i], restraints, partition);
                      }};
  choose_method(system, mesh, partition, method);
  for (const int node : partition.my_nodes) system.positions.push_back(mesh.nodes[node]);
  for (const Loading& loading : problem.loadings) {
    std::vector<Vector3> forces = nodal_forces(mesh, problem.material, loading);
    for (const auto& [node, restraint] : restraints) forces[node] = restraint.free_part(forces[node]);
    std::vector<Vector3>& mine = system.right_sides.emplace_back();
    for (const int node : partition.my_nodes) mine.push_back(forces[node]);
  }
  const SparseSolution mine = load_sparse_solver(ranks).solve(system, ranks.native());

  ElasticSolution solution{.iterations = mine.iterations,
                           .communication_seconds = mine.communication_seconds};
  for (const std::vector<Vector3>& values : mine.values) {
    const std::vector<Vector3> by_block = ranks.gather_all(values);
    std::vector<Vector3>& by_node = solution.displacements.emplace_back();
    for (const int block : partition.block_of_node) by_node.push_back(by_block[block]);
  }
  return solution;
}

Matrix3 stress_at(const ElasticProblem& problem, const ElasticSolution& solution, int cell,
                  const CellPoint& point, std::size_t loading) {
  const auto nodes = problem.mesh.cells[cell].nodes();
  const std::vector<Vector3>& displacements = solution.displacements[loading];
  Matrix3 gradient{};
  for (std::size_t a = 0; a < nodes.size(); ++a)
    for (int i = 0; i < 3; ++i)
      add_scaled(gradient[i], point.functions.gradient[a], displacements[nodes[a]][i]);
  for (int i = 0; i < 3; ++i) gradient[i][i] -= problem.loadings[loading].thermal_strain;
  return hooke_stress(problem.material, gradient);
}

std::vector<Stress> nodal_stresses(const ElasticProblem& problem, const ElasticSolution& solution,
                                   std::size_t loading) {
  const Mesh& mesh = problem.mesh;
  std::vector<Stress> means(mesh.nodes.size());
  std::vector<int> counts(mesh.nodes.size());
  for (int cell = 0; cell < std::ssize(mesh.cells); ++cell) {
    const auto places = reference_nodes(mesh.cells[cell].shape);
    for (std::size_t a = 0; a < places.size(); ++a) {
      const Matrix3 s = stress_at(problem, solution, cell, cell_point(mesh, cell, places[a]), loading);
      const Stress own{s[0][0], s[1][1], s[2][2], s[0][1], s[1][2], s[0][2]};
      const int node = mesh.cells[cell].node_slots[a];
      ++counts[node];
      for (int i = 0; i < 6; ++i) means[node][i] += (own[i] - means[node][i]) / counts[node];
    }
  }
  return means;
}

}  // namespace sherd
