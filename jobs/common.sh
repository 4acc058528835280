# shellcheck shell=bash disable=SC2034,SC2154
# Sourced by the job scripts, whose arguments are STUDY OUT [SHERD OPTION...].

# shellcheck source=jobs/settings.sh
source "$jobs/settings.sh"
# Only now, since module systems often break under these.
set -uo pipefail

say() { echo "sherd job: $*" >&2; }

if (($# < 2)) || [[ -z ${SLURM_JOB_ID:-} ]]; then
  say "submit this with jobs/submit, or as: sbatch jobs/NAME.sbatch STUDY OUT [SHERD OPTION...]"
  exit 2
fi
study=$1 out=$2
shift 2

# Without --ntasks, SLURM may only list the tasks of each node, as in 32(x3),16.
allocated_tasks() {
  local list=${SLURM_TASKS_PER_NODE:-1}
  list=${list//(x/*}
  list=${list//)/}
  echo $((${list//,/+}))
}

ranks=${SLURM_NTASKS:-$(allocated_tasks)}
read -ra launch <<<"${launcher//\{ranks\}/$ranks}"

# One task of an array has the array's own number as SLURM_JOB_ID, which would name all of them.
job=$SLURM_JOB_ID
[[ -z ${SLURM_ARRAY_TASK_ID:-} ]] || job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
say "$job starts at $(date '+%F %T') on $ranks rank(s): $study $out${*:+ $*}"

# A busy controller may miss a request.
patiently() { "$@" || { sleep 5 && "$@"; } || { sleep 15 && "$@"; }; }

# Prints 0 if there is no limit. A budget is used because --signal may come a minute early, or too
# soon for a program that is still starting.
seconds_to_work() {
  local left days=0 seconds=0 field
  left=$(patiently squeue --noheader --jobs="$job" --format=%L)
  if [[ ! $left =~ ^[0-9][0-9:-]*$ ]]; then
    [[ $left == UNLIMITED ]] || say "cannot read the time limit, so this job will not stop ahead of it"
    echo 0
    return
  fi
  [[ $left != *-* ]] || days=${left%%-*} left=${left#*-}
  for field in ${left//:/ }; do seconds=$((seconds * 60 + 10#$field)); done
  seconds=$((seconds + days * 86400))
  # A limit shorter than the margin is shared between working and stopping.
  echo $((seconds > stop_margin_seconds ? seconds - stop_margin_seconds : seconds / 2 + 1))
}

# Changes when work is stored. Every start rewrites the files that are left out.
stored_work() {
  find -H "$out" -type f -size +0 -not -name summary.json -not -name '*.partial' -not -name '*lock' \
    -not -path '*/stages/*' -not -path '*/scaling-runs/current/*' -printf '%P %s %T@\n' 2>/dev/null | sort | cksum
}

requeue() {
  if ((${SLURM_RESTART_COUNT:-0} >= most_requeues)); then
    say "stopped after $most_requeues requeues (most_requeues in site.sh); submit it again to continue"
  else
    say "stopped with its work stored; requeueing $job"
    patiently scontrol requeue "$job" || say "SLURM refused to requeue $job; submit it again to continue"
  fi
  # Never 0, which would release the jobs that depend on this one.
  exit 75
}

# run_resumably COMMAND... ends the job with the command's status, or requeues it after a clean stop.
run_resumably() {
  local child="" signalled=0 interrupted status budget before
  trap 'signalled=1 interrupted=1; [[ -z $child ]] || kill -USR1 "$child" 2>/dev/null' USR1
  before=$(stored_work)
  budget=$(seconds_to_work)
  ((signalled == 0)) || requeue

  SECONDS=0
  "$@" --wall-time="$budget" &
  child=$!
  # A trapped signal ends `wait` early.
  while interrupted=0; wait "$child"; status=$?; ((interrupted)); do :; done

  # Ranks die of a SIGUSR1 that precedes their handler, and some launchers kill the rest once one
  # has left with 75. Both can be resumed.
  if ((status > 128 && (signalled || (budget > 0 && SECONDS >= budget)))); then status=75; fi
  ((status == 75)) || exit "$status"
  if ((signalled == 0)) && [[ $(stored_work) == "$before" ]]; then
    say "stored nothing in $budget s, so it is not requeued; submit it with a longer --time"
    exit 1
  fi
  requeue
}
