#!/bin/sh
# Submits a set as a Slurm job array with a task for each shard, and a job that merges them.
# Run it again to go on after a failure. The nodes must share this folder.
#
#   slurm.sh SET SHARDS OUT [SBATCH OPTION...]
#   slurm.sh big.csv 16 results/big --cpus-per-task 8 --mem 16G --time 4:00:00
#
# shellcheck disable=SC2016 # Each job's shell expands the variables, so any file name is safe.
set -eu
if [ $# -lt 3 ]; then
    echo "usage: $0 SET SHARDS OUT [SBATCH OPTION...]" >&2
    exit 2
fi
export SET="$1" SHARDS="$2" OUT="$3" PUZZLEBATCH="${PUZZLEBATCH:-puzzlebatch}"
shift 3
mkdir -p "$OUT-shards/logs"

# Exit code 1 is a finding, such as a missed `expect`, which the merge reports again.
array=$(sbatch --parsable --export ALL --job-name puzzlebatch --array "1-$SHARDS" \
    --output "$OUT-shards/logs/%a.log" "$@" --wrap '
    "$PUZZLEBATCH" run "$SET" --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" --jobs "$SLURM_CPUS_ON_NODE" \
        --out "$OUT-shards/$SHARDS/$SLURM_ARRAY_TASK_ID" --resume || [ $? -eq 1 ]')

# The merge runs however the tasks end, and its log names any shard that is not finished.
sbatch --export ALL --job-name puzzlebatch-merge --dependency "afterany:${array%%;*}" \
    --output "$OUT-shards/logs/merge.log" "$@" --wrap '
    "$PUZZLEBATCH" merge "$OUT-shards/$SHARDS"/* --out "$OUT"'
