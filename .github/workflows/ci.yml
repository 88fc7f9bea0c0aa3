name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      # GCC 12's ThreadSanitizer cannot start under the runner's wider address randomisation.
      - run: sudo sysctl vm.mmap_rnd_bits=28
      - uses: actions/checkout@v4
      - run: docker run --rm --volume "$PWD:/wave" --workdir /wave debian:12 sh -c 'scripts/demo && .ci/run'
