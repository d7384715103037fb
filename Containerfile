# `grade` confines students' programs with Linux's Landlock. On macOS and Windows, run it in this container:
#   docker build -t puzzlebatch -f Containerfile .
#   docker run --rm -v "$PWD:/course" puzzlebatch grade set.toml submissions.zip --task solver

FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /usr/local

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends default-jdk-headless g++ gcc libc6-dev make python3 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 grader
COPY --from=build /usr/local/bin/puzzlebatch /usr/local/bin/
USER 1000
WORKDIR /course
ENTRYPOINT ["puzzlebatch"]
