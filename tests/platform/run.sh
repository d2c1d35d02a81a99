#!/usr/bin/env bash
# Runs every suite of this folder. Needs the native build in BUILD_DIR (default: build).
set -euo pipefail
cd "$(dirname "$0")/../.."
. tests/steps.sh

for suite in consumers cross android apple jvm web; do
    step "The $suite suite" "tests/platform/$suite.sh"
done
