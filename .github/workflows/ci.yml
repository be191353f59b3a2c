name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian, for its Chromium
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # tests read the released notebooks from the history
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2 # for geckodriver
        with:
          init-shell: none
      - run: bash .ci/run
  # These two jobs have never been run: the project has been tested on Linux only.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python start.py test --ignore tests/browser
        env:
          CI: "" # a test that needs a missing program, such as LibreOffice, then skips
