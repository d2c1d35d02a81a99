#!/usr/bin/env bash
# Installs what is missing, builds the npm package, and assembles the booth in build-web/site.
#
#   examples/web/build.sh [CMAKE_OPTION...]    for the package's C
set -euo pipefail
cd "$(dirname "$0")/../.."

src/web/build.sh "$@"
if [ examples/web/package-lock.json -nt examples/web/node_modules/.package-lock.json ]; then
    npm ci --prefix examples/web --no-audit --no-fund
fi
cmake -S examples/web -B build-web --log-level=WARNING
cmake --build build-web
