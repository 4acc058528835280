#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "mesh/vector3.hpp"
#include "parallel/communicator.hpp"

namespace sherd {

/// What one cell adds to the system. A block is the three unknowns of a node.
struct CellEquations {
  std::vector<int> blocks;
  std::vector<double> matrix;
  std::vector<double> right_side;
};

/// A level below the system's own, whose blocks are those of the corner nodes, in the same order.
struct CoarseLevel {
  std::size_t corners = 0;  ///< On all ranks.
  /// For each of this rank's blocks, the two coarse ones that it lies midway between; a corner's own twice.
  std::vector<std::array<int, 2>> parents;
};

/// One rank's part of a symmetric positive-definite system. The vectors have an entry for each block
/// that it owns; its cells may add to any block.
struct SparseSystem {
  std::vector<Vector3> positions;  ///< They give multigrid the rigid-body modes.

  /// What the cells put on the right side joins only the first.
  std::vector<std::vector<Vector3>> right_sides;
  std::span<const int> own_couplings;
  std::span<const int> foreign_couplings;
  std::size_t cell_count = 0;
  std::function<CellEquations(std::size_t)> cell;
  std::optional<CoarseLevel> coarse;
  bool factorise = true;  ///< The lowest level by Cholesky, or else by algebraic multigrid.
};

struct SparseSolution {
  std::vector<std::vector<Vector3>> values;  ///< For each right side, of this rank's blocks.
  int iterations = 0;
  /// In PETSc's scatters and reductions. A factorisation's own messages are not counted.
  double communication_seconds = 0;
};

/// All that the program sees of PETSc. The module exports one as `sherd_sparse_solver`.
struct SparseSolver {
  void (*start)();  ///< Involves no other rank, nor does `finish`.
  void (*finish)();
  SparseSolution (*solve)(const SparseSystem& system, MPI_Comm ranks);  ///< Collective.
};

/// Loads and starts the module on first use. Collective, so that ranks agree on a failure.
const SparseSolver& load_sparse_solver(const Communicator& ranks);

}  // namespace sherd
