#!/bin/sh
# Gradescope runs this once, to build the autograder's image.
set -eu

apt-get update
apt-get install -y --no-install-recommends gcc libc6-dev python3
# On Ubuntu 22.04 the default is Java 11, which has no records.
apt-get install -y --no-install-recommends openjdk-17-jdk-headless ||
    apt-get install -y --no-install-recommends openjdk-21-jdk-headless
install -m 755 /autograder/source/puzzlebatch /usr/local/bin/puzzlebatch
# Fail now, and not for each student, if the binary does not suit this image.
puzzlebatch --version
