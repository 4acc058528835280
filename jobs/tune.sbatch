#!/usr/bin/env bash
# A search for an inverse network's layers and optimiser.
# Usage: sbatch jobs/tune.sbatch STUDY OUT [SHERD OPTION...]
#SBATCH --job-name=sherd-tune
#SBATCH --output=%x-%j.log
#SBATCH --open-mode=append
#SBATCH --requeue
#SBATCH --time=01:00:00

# SLURM runs a copy of this file, from another folder.
jobs=${SHERD_JOBS:-$PWD/jobs}
# shellcheck source=jobs/common.sh
source "$jobs/common.sh" || { echo "use jobs/submit, or sbatch from the folder that holds jobs/" >&2 && exit 2; }

run_resumably "${launch[@]}" "$sherd" tune "$study" --out "$out" "$@"
