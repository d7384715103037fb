#!/bin/sh
# Gradescope runs this once, to build the autograder's image. Set AUTOGRADER and PREFIX to try it in other folders.
set -eu

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends gcc g++ make libc6-dev python3
# On Ubuntu 22.04 the default is Java 11, which has no records.
apt-get install -y --no-install-recommends openjdk-17-jdk-headless ||
    apt-get install -y --no-install-recommends openjdk-21-jdk-headless
binary=${PREFIX:-/usr/local}/bin/puzzlebatch
install -D -m 755 "${AUTOGRADER:-/autograder}/source/puzzlebatch" "$binary"
# Fail now, and not for each student, if the binary does not suit this image.
"$binary" --version
