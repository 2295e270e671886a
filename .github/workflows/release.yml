# Makes, checks and publishes the archives of a tag such as v0.1.0: see docs/install.md.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Build for Linux and Windows
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: .ci/release --tag "$GITHUB_REF_NAME"
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends wine wine64 qemu-user
      - run: tests/release/check.py target/dist/raion-*
      - uses: actions/upload-artifact@v4
        with:
          name: archives-linux
          path: target/dist
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: target/web/raion.html
          if-no-files-found: error

  macos:
    name: Build for macOS
    needs: linux
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: page
          path: target/web
      - run: .ci/release --tag "$GITHUB_REF_NAME" --page target/web/raion.html
      - uses: actions/upload-artifact@v4
        with:
          name: archives-macos
          path: target/dist
          if-no-files-found: error

  test:
    name: Test
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: cargo test --locked

  check:
    name: Check on ${{ matrix.platform }}
    needs: [linux, macos]
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: windows-x86_64, runner: windows-2025 }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: macos-arm64, runner: macos-15 }
          - { platform: macos-x86_64, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v5
        with:
          pattern: archives-*
          path: target
      - run: python -X utf8 tests/release/check.py target/archives-*/raion-*-"$PLATFORM".*
        env:
          PLATFORM: ${{ matrix.platform }}

  publish:
    name: Publish
    needs: [test, check]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    # Only this job may write, and it runs none of the repository's code.
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: archives-*
      - run: |
          cat archives-*/SHA256SUMS >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" archives-*/raion-* SHA256SUMS --verify-tag \
            --title "Raion ${GITHUB_REF_NAME#v}" \
            --notes "Unpack the archive for your system. In it, docs/install.md says how to start, and CHANGELOG.md what is new."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
