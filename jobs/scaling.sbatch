#!/usr/bin/env bash
# A scaling study on 1, 2, 4... ranks, up to all of the job's, on nodes that no other job disturbs.
# Usage: sbatch jobs/scaling.sbatch STUDY OUT [SHERD OPTION...]
#SBATCH --job-name=sherd-scaling
#SBATCH --output=%x-%j.log
#SBATCH --open-mode=append
#SBATCH --requeue
#SBATCH --time=01:00:00
#SBATCH --exclusive

# SLURM runs a copy of this file, from another folder.
jobs=${SHERD_JOBS:-$PWD/jobs}
# shellcheck source=jobs/common.sh
source "$jobs/common.sh" || { echo "use jobs/submit, or sbatch from the folder that holds jobs/" >&2 && exit 2; }

counts=""
for ((count = 1; count < ranks; count *= 2)); do counts+="$count "; done
[[ " $*" == *" --scaling.ranks"* ]] || set -- "$@" --scaling.ranks="$counts$ranks"

# sherd starts each run itself.
run_resumably "$sherd" scaling "$study" --out "$out" --scaling.launcher="$launcher" "$@"
