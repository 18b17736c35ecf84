# A tag such as v0.1.0 publishes a release. A run started by hand builds the same files and publishes nothing.
# cargo-dist is not used, because it needs the repository's address in Cargo.toml.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  program:
    strategy:
      matrix:
        include:
          # With the C runtime inside, it needs no Visual C++ redistributable.
          - { target: x86_64-pc-windows-msvc, system: windows-latest, flags: -C target-feature=+crt-static }
          - { target: aarch64-apple-darwin, system: macos-latest }
          - { target: x86_64-apple-darwin, system: macos-latest }
          - { target: x86_64-unknown-linux-musl, system: ubuntu-latest }
    runs-on: ${{ matrix.system }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag names the version in Cargo.toml
        if: github.event_name == 'push'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET" --no-self-update
      - run: cargo build --locked --profile tuned --target "$TARGET"
      # The runner has Apple silicon, and need not have Rosetta.
      - if: matrix.target != 'x86_64-apple-darwin'
        run: scripts/smoke-test "target/$TARGET/tuned/kitsmith"
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: |
            target/${{ matrix.target }}/tuned/kitsmith
            target/${{ matrix.target }}/tuned/kitsmith.exe
          if-no-files-found: error

  package:
    needs: program
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown --no-self-update
      - name: Install musl, for its licence notice
        run: sudo apt-get update && sudo apt-get install --yes musl
      - run: web/build
      - uses: actions/download-artifact@v5
        with:
          path: target/programs
          pattern: "*-*-*"
      - run: scripts/package target/programs target/web/kitsmith.html target/downloads
      - uses: actions/upload-artifact@v5
        with:
          name: downloads
          path: target/downloads

  # Only this job may write, and it runs none of the dependencies' code.
  publish:
    if: github.event_name == 'push'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: downloads
      - run: sha256sum --check SHA256SUMS
      - run: |
          files="$GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME"
          gh release create "$GITHUB_REF_NAME" ./* --verify-tag --title "Kitsmith $GITHUB_REF_NAME" \
            --notes "See [which file to take and how to start it]($files/docs/platforms.md), and [what has changed]($files/CHANGELOG.md)."
