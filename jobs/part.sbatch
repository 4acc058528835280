#!/usr/bin/env bash
# One part of a dataset for each task of an array 1-N. study.sbatch merges them.
# Usage: sbatch jobs/part.sbatch STUDY OUT [SHERD OPTION...]
#SBATCH --job-name=sherd-part
#SBATCH --output=%x-%A_%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
#SBATCH --time=01:00:00
#SBATCH --array=1-4

# SLURM runs a copy of this file, from another folder.
jobs=${SHERD_JOBS:-$PWD/jobs}
# shellcheck source=jobs/common.sh
source "$jobs/common.sh" || { echo "use jobs/submit, or sbatch from the folder that holds jobs/" >&2 && exit 2; }

run_resumably "${launch[@]}" "$sherd" dataset "$study" --out "$out" \
  --part "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_MAX" "$@"
