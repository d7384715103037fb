#!/bin/sh
# Solves a set in shards with GNU parallel, and merges them. Run it again to go on after a failure.
#
#   parallel.sh SET SHARDS OUT
#
# Options for GNU parallel go in PARALLEL. For several machines that share this folder:
#   PARALLEL='--sshlogin node1,node2 --workdir .' parallel.sh big.csv 16 results/big
set -eu
if [ $# -ne 3 ]; then
    echo "usage: $0 SET SHARDS OUT" >&2
    exit 2
fi
export SET="$1" SHARDS="$2" OUT="$3" PUZZLEBATCH="${PUZZLEBATCH:-puzzlebatch}"

# One shard at a time on each machine, as a run takes every core and half of the memory.
# Exit code 1 is a finding, such as a missed `expect`, which the merge reports again.
# shellcheck disable=SC2016 # Each job's shell expands the variables, so any file name is safe.
seq "$SHARDS" | parallel --jobs 1 --env SET --env SHARDS --env OUT --env PUZZLEBATCH \
    '"$PUZZLEBATCH" run "$SET" --shard {}/"$SHARDS" --out "$OUT-shards/$SHARDS"/{} --resume --quiet || [ $? -eq 1 ]'

exec "$PUZZLEBATCH" merge "$OUT-shards/$SHARDS"/* --out "$OUT"
