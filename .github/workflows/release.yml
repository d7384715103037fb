# Builds a wheel and a binary for each system when a version is tagged, and drafts a release with them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, binary: x86_64-unknown-linux-musl }
          - { os: ubuntu-22.04-arm, binary: aarch64-unknown-linux-musl }
          - { os: macos-15-intel, binary: x86_64-apple-darwin }
          - { os: macos-15, binary: aarch64-apple-darwin }
          - { os: windows-2022, binary: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - name: Build the binary
        run: |
          rustup toolchain install 1.95.0 --profile minimal --target "$TARGET"
          rustup default 1.95.0
          cargo build --locked --release --target "$TARGET"
          "target/$TARGET/release/puzzlebatch" run puzzles/set1.toml --out "$RUNNER_TEMP/binary"
          mkdir dist
          if [[ $RUNNER_OS == Windows ]]; then ending=.exe; fi
          tar -czf "dist/puzzlebatch-$TARGET.tar.gz" -C "target/$TARGET/release" "puzzlebatch${ending:-}"
      - name: Build the wheel
        run: |
          pip install 'maturin[zig]'
          if [[ $RUNNER_OS == Linux ]]; then set -- --zig --compatibility manylinux2014; fi
          maturin build --release --out dist "$@"
          pip install dist/*.whl
          puzzlebatch run puzzles/set1.toml --out "$RUNNER_TEMP/wheel"
      - name: Build the source package
        if: matrix.os == 'ubuntu-22.04'
        run: maturin sdist --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.binary }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --draft --repo "$GITHUB_REPOSITORY" --notes "CHANGELOG.md says how to upgrade."
        env:
          GH_TOKEN: ${{ github.token }}
