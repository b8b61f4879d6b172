name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    # .ci/install-engines needs Debian and root.
    container:
      image: python:${{ matrix.python }}-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - name: Install micromamba, which fetches geckodriver and actionlint
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Run every check
        # Firefox refuses to run as root in a home folder that another user owns.
        run: |
          export HOME=/root
          git config --global --add safe.directory "$PWD"
          .ci/run
