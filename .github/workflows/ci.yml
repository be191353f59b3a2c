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
