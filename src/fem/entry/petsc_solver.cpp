#include <petscksp.h>

#include <algorithm>
#include <cerrno>
#include <string>

#include "core/errors.hpp"
#include "fem/sparse_solver.hpp"

namespace sherd {
namespace {

constexpr PetscInt block_size = 3;

/// char* in older versions of PETSc, const char* in later ones.
template <class Text>
Text no_detail(PetscErrorCode (*)(PetscErrorCode, const char**, Text*)) {
  return nullptr;
}

void check(PetscErrorCode code) {
  if (code == 0) return;
  // For a failed allocation, version 3.18 returns some other code.
  if (code == PETSC_ERR_MEM || errno == ENOMEM)
    fail("the finite-element solve ran out of memory; use more nodes or a coarser mesh");
  const char* kind = nullptr;
  auto* detail = no_detail(PetscErrorMessage);
  PetscErrorMessage(code, &kind, &detail);
  fail("PETSc failed: {}: {}", kind != nullptr ? kind : "error", detail != nullptr ? detail : "");
}

/// Owns a handle whose destruction is collective.
template <class Handle, auto destroy>
class Owned {
 public:
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() {
    if (!unwinding()) destroy(&handle_);
  }

  operator Handle() const { return handle_; }
  Handle* out() { return &handle_; }

 private:
  Handle handle_{};
};

using OwnedMat = Owned<Mat, MatDestroy>;
using OwnedVec = Owned<Vec, VecDestroy>;

void start() {
  // Each process is PETSc's whole world, so ranks that solve nothing need not take part.
  PETSC_COMM_WORLD = MPI_COMM_SELF;
  // PETSc keeps these pointers.
  static std::array<std::string, 3> words{"sherd", "-no_signal_handler", "-skip_petscrc"};
  static std::array<char*, 4> pointers{words[0].data(), words[1].data(), words[2].data(), nullptr};
  int count = words.size();
  char** arguments = pointers.data();
  check(PetscInitialize(&count, &arguments, nullptr, nullptr));
  check(PetscPushErrorHandler(PetscReturnErrorHandler, nullptr));
  check(PetscLogDefaultBegin());
}

void finish() { PetscFinalize(); }

void copy_into(Vec vector, std::span<const Vector3> blocks) {
  PetscScalar* entries = nullptr;
  check(VecGetArray(vector, &entries));
  for (std::size_t i = 0; i < blocks.size(); ++i) std::ranges::copy(blocks[i], entries + block_size * i);
  check(VecRestoreArray(vector, &entries));
}

std::vector<Vector3> copy_from(Vec vector, std::size_t count) {
  const PetscScalar* entries = nullptr;
  check(VecGetArrayRead(vector, &entries));
  std::vector<Vector3> blocks(count);
  for (std::size_t i = 0; i < count; ++i)
    std::copy_n(entries + block_size * i, block_size, blocks[i].begin());
  check(VecRestoreArrayRead(vector, &entries));
  return blocks;
}

void allocate(Mat matrix, const SparseSystem& system) {
  const auto rows = static_cast<PetscInt>(block_size * system.positions.size());
  const std::vector<PetscInt> own(system.own_couplings.begin(), system.own_couplings.end());
  const std::vector<PetscInt> foreign(system.foreign_couplings.begin(), system.foreign_couplings.end());
  check(MatSetSizes(matrix, rows, rows, PETSC_DETERMINE, PETSC_DETERMINE));
  check(MatSetType(matrix, MATAIJ));
  check(MatXAIJSetPreallocation(matrix, block_size, own.data(), foreign.data(), nullptr, nullptr));
}

void assemble(Mat matrix, Vec right_side, const SparseSystem& system) {
  copy_into(right_side, system.right_sides.front());
  for (std::size_t i = 0; i < system.cell_count; ++i) {
    const CellEquations cell = system.cell(i);
    const std::vector<PetscInt> blocks(cell.blocks.begin(), cell.blocks.end());
    const auto count = static_cast<PetscInt>(blocks.size());
    check(MatSetValuesBlocked(matrix, count, blocks.data(), count, blocks.data(), cell.matrix.data(),
                              ADD_VALUES));
    check(VecSetValuesBlocked(right_side, count, blocks.data(), cell.right_side.data(), ADD_VALUES));
  }
  check(MatAssemblyBegin(matrix, MAT_FINAL_ASSEMBLY));
  check(MatAssemblyEnd(matrix, MAT_FINAL_ASSEMBLY));
  check(VecAssemblyBegin(right_side));
  check(VecAssemblyEnd(right_side));
  check(MatSetOption(matrix, MAT_SPD, PETSC_TRUE));
}

void attach_rigid_body_modes(Mat matrix, std::span<const Vector3> places) {
  OwnedVec positions;
  check(MatCreateVecs(matrix, positions.out(), nullptr));
  copy_into(positions, places);
  Owned<MatNullSpace, MatNullSpaceDestroy> modes;
  check(MatNullSpaceCreateRigidBody(positions, modes.out()));
  check(MatSetNearNullSpace(matrix, modes));
}

/// Leaves alone what the user put in PETSC_OPTIONS.
void default_option(const char* name, const char* value) {
  PetscBool given = PETSC_FALSE;
  check(PetscOptionsHasName(nullptr, nullptr, name, &given));
  if (given == PETSC_FALSE) check(PetscOptionsSetValue(nullptr, name, value));
}

void precondition_lowest_level(PC preconditioner, Mat matrix, std::span<const Vector3> positions,
                               bool factorise) {
  check(PCSetType(preconditioner, factorise ? PCCHOLESKY : PCGAMG));
  attach_rigid_body_modes(matrix, positions);
  if (!factorise) return;
  check(PCFactorSetMatSolverType(preconditioner, MATSOLVERMUMPS));
  // Approximate minimum fill. Left to choose, MUMPS may take Scotch, whose ordering is random.
  default_option("-mat_mumps_icntl_7", "2");
  default_option("-mg_coarse_mat_mumps_icntl_7", "2");
}

void fill_interpolation(Mat interpolation, const CoarseLevel& level, std::size_t own_corners) {
  check(MatSetSizes(interpolation, block_size * level.parents.size(), block_size * own_corners,
                    PETSC_DETERMINE, PETSC_DETERMINE));
  check(MatSetBlockSizes(interpolation, block_size, block_size));
  check(MatSetType(interpolation, MATAIJ));
  check(MatSeqAIJSetPreallocation(interpolation, 2, nullptr));
  check(MatMPIAIJSetPreallocation(interpolation, 2, nullptr, 2, nullptr));
  PetscInt row = 0;
  check(MatGetOwnershipRange(interpolation, &row, nullptr));
  for (const auto& parents : level.parents)
    for (int axis = 0; axis < block_size; ++axis, ++row)
      for (const int parent : parents)
        check(MatSetValue(interpolation, row, block_size * parent + axis, 0.5, ADD_VALUES));
  check(MatAssemblyBegin(interpolation, MAT_FINAL_ASSEMBLY));
  check(MatAssemblyEnd(interpolation, MAT_FINAL_ASSEMBLY));
}

/// Smooths on all nodes, and solves on the corners.
void precondition_in_two_levels(PC preconditioner, Mat matrix, const CoarseLevel& level,
                                const SparseSystem& system) {
  std::vector<Vector3> corners;
  for (std::size_t i = 0; i < level.parents.size(); ++i)
    if (level.parents[i][0] == level.parents[i][1]) corners.push_back(system.positions[i]);
  OwnedMat interpolation;
  check(MatCreate(PetscObjectComm(reinterpret_cast<PetscObject>(matrix)), interpolation.out()));
  fill_interpolation(interpolation, level, corners.size());
  OwnedMat coarse;
  check(MatPtAP(matrix, interpolation, MAT_INITIAL_MATRIX, PETSC_DEFAULT, coarse.out()));
  check(MatSetOption(coarse, MAT_SPD, PETSC_TRUE));

  check(PCSetType(preconditioner, PCMG));
  check(PCMGSetLevels(preconditioner, 2, nullptr));
  check(PCMGSetInterpolation(preconditioner, 1, interpolation));
  KSP part = nullptr;
  check(PCMGGetSmoother(preconditioner, 1, &part));
  check(KSPSetOperators(part, matrix, matrix));
  check(KSPSetTolerances(part, PETSC_DEFAULT, PETSC_DEFAULT, PETSC_DEFAULT, 2));
  PC smoother = nullptr;
  check(KSPGetPC(part, &smoother));
  // Faster than the default, Gauss-Seidel, and the same on any number of ranks.
  check(PCSetType(smoother, PCPBJACOBI));
  check(PCMGGetCoarseSolve(preconditioner, &part));
  check(KSPSetOperators(part, coarse, coarse));
  PC lowest = nullptr;
  check(KSPGetPC(part, &lowest));
  precondition_lowest_level(lowest, coarse, corners, system.factorise);
}

void configure(KSP solver, Mat matrix, const SparseSystem& system) {
  check(KSPSetOperators(solver, matrix, matrix));
  check(KSPSetType(solver, KSPCG));
  check(KSPSetTolerances(solver, 1e-10, 0, PETSC_DEFAULT, 2000));
  PC preconditioner = nullptr;
  check(KSPGetPC(solver, &preconditioner));
  if (system.coarse)
    precondition_in_two_levels(preconditioner, matrix, *system.coarse, system);
  else
    precondition_lowest_level(preconditioner, matrix, system.positions, system.factorise);
  check(KSPSetFromOptions(solver));
}

/// Returns the iterations taken.
int iterate(KSP solver, Vec right_side, Vec solution) {
  check(KSPSolve(solver, right_side, solution));
  KSPConvergedReason reason = KSP_CONVERGED_ITERATING;
  check(KSPGetConvergedReason(solver, &reason));
  if (reason <= 0) fail("the finite-element solve did not converge ({})", KSPConvergedReasons[reason]);
  PetscInt iterations = 0;
  check(KSPGetIterationNumber(solver, &iterations));
  return static_cast<int>(iterations);
}

/// The solver's own verdict rests on its preconditioner and on options, so test the residual too. Returns the
/// iterations taken.
int solve_checked(KSP solver, Mat matrix, Vec right_side, Vec solution) {
  int iterations = iterate(solver, right_side, solution);
  PetscReal load = 0;
  check(VecNorm(right_side, NORM_2, &load));
  OwnedVec residual;
  check(VecDuplicate(right_side, residual.out()));
  PetscReal unbalanced = 0;
  const auto is_balanced = [&] {
    check(MatResidual(matrix, right_side, solution, residual));
    check(VecNorm(residual, NORM_2, &unbalanced));
    return unbalanced <= 1e-3 * load;
  };
  if (is_balanced()) return iterations;

  // In a slender body every iteration adds rounding error, which one solve for the residual takes out.
  OwnedVec correction;
  check(VecDuplicate(solution, correction.out()));
  iterations += iterate(solver, residual, correction);
  check(VecAXPY(solution, 1, correction));
  if (!is_balanced())
    fail(
        "the finite-element solve did not converge ({:.2g} of the load is unbalanced); rounding does that "
        "to a very slender body, so model a shorter piece of it",
        unbalanced / load);
  return iterations;
}

double communication_so_far() {
  double seconds = 0;
  for (const char* name : {"VecScatterBegin", "VecScatterEnd", "VecTDot", "VecNorm", "BuildTwoSided"}) {
    PetscLogEvent event = -1;
    PetscEventPerfInfo info{};
    if (PetscLogEventGetId(name, &event) == 0 && event >= 0 && PetscLogEventGetPerfInfo(0, event, &info) == 0)
      seconds += info.time;
  }
  return seconds;
}

SparseSolution solve(const SparseSystem& system, MPI_Comm ranks) {
  // PETSc attaches state to a communicator. On a copy, none of it outlives PetscFinalize.
  Owned<MPI_Comm, MPI_Comm_free> copy;
  MPI_Comm_dup(ranks, copy.out());

  OwnedMat matrix;
  OwnedVec solution;
  OwnedVec right_side;
  check(MatCreate(copy, matrix.out()));
  allocate(matrix, system);
  check(MatCreateVecs(matrix, solution.out(), right_side.out()));
  const double communicated_before = communication_so_far();
  assemble(matrix, right_side, system);

  Owned<KSP, KSPDestroy> solver;
  check(KSPCreate(copy, solver.out()));
  configure(solver, matrix, system);
  SparseSolution result;
  for (const std::vector<Vector3>& forces : system.right_sides) {
    if (!result.values.empty()) copy_into(right_side, forces);
    result.iterations += solve_checked(solver, matrix, right_side, solution);
    result.values.push_back(copy_from(solution, forces.size()));
  }
  result.communication_seconds = communication_so_far() - communicated_before;
  return result;
}

}  // namespace
}  // namespace sherd

extern "C" [[gnu::visibility("default")]] const sherd::SparseSolver sherd_sparse_solver{
    sherd::start, sherd::finish, sherd::solve};
