#pragma once

#include "fem/elasticity.hpp"
#include "io/files.hpp"
#include "parallel/communicator.hpp"

namespace sherd {

/// Fills `part` but for its mesh and stresses.
ElasticProblem read_part_problem(const fs::path& ini, PartStresses& part);

/// Solves the part that an INI file describes, for its averaged nodal stresses. Collective; every rank gets
/// them all.
PartStresses solve_part(const fs::path& ini, const Communicator& ranks);

}  // namespace sherd
