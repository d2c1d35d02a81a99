#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests.
#
#   tests/run.sh [--all] [CMAKE_OPTION...]
#
# --all adds the suites in tests/platform: packaging, ARM under qemu, phones, the JVM and the browser.
# BUILD_DIR names the build folder; the default is build.
set -euo pipefail
cd "$(dirname "$0")/.."
. tests/steps.sh

all=false
if [ "${1:-}" = --all ]; then
    all=true
    shift
fi
build=${BUILD_DIR:-build}

step Packages tests/packages.sh build test
step Configure cmake -B "$build" -DFSK_BUILD_TESTS=ON "$@"
step Build cmake --build "$build" --parallel "$(nproc)"
step Tests ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error

if $all; then
    tests/platform/run.sh
fi
