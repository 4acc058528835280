#pragma once

#include "fem/loading.hpp"
#include "fem/supports.hpp"
#include "mesh/part_stresses.hpp"
#include "parallel/communicator.hpp"

namespace sherd {

struct ElasticProblem {
  Mesh mesh;
  ElasticMaterial material;
  /// They move in the first loading only.
  std::vector<Support> supports;
  /// Each is solved for, with one matrix.
  std::vector<Loading> loadings;
};

struct ElasticSolution {
  std::vector<std::vector<Vector3>> displacements;  ///< mm, for each loading at every node.
  int iterations = 0;
  double communication_seconds = 0;  ///< Of this rank.
};

enum class SolveBy : std::uint8_t { cheapest, multigrid };

/// Collective. Every rank passes the whole problem, assembles and solves its part, and gets the whole
/// solution. Refuses a body that is free to move, and fails if the solver does not converge.
ElasticSolution solve_elasticity(const ElasticProblem& problem, const Communicator& ranks,
                                 SolveBy method = SolveBy::cheapest);

/// MPa, at a point of `cell`.
Matrix3 stress_at(const ElasticProblem& problem, const ElasticSolution& solution, int cell,
                  const CellPoint& point, std::size_t loading = 0);

/// At every node, the mean over the cells around it.
std::vector<Stress> nodal_stresses(const ElasticProblem& problem, const ElasticSolution& solution,
                                   std::size_t loading);

}  // namespace sherd
