#!/usr/bin/env bash
# Installs what is missing, and builds the page into build-web/site.
#
#   examples/web/build.sh [CMAKE_OPTION...]
set -euo pipefail
cd "$(dirname "$0")/../.."

tests/packages.sh cmake make dpkg-dev
# Asked for by command, since these are often installed by other means than apt.
command -v emcmake > /dev/null || tests/packages.sh emscripten
command -v npm > /dev/null || tests/packages.sh npm

if [ examples/web/package-lock.json -nt examples/web/node_modules/.package-lock.json ]; then
    npm ci --prefix examples/web --no-audit --no-fund
fi

# Elsewhere than on Debian or Ubuntu, CMake fetches the dependencies from their repositories.
if command -v apt-get > /dev/null; then
    tests/platform/debian-sources.sh build-sources
    set -- -C build-sources/sources.cmake "$@"
fi

# Debian's Emscripten keeps its optimiser's parser where only Debian's Node.js looks.
export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
emcmake cmake -S examples/web -B build-web -DCMAKE_BUILD_TYPE=Release --log-level=WARNING "$@"
cmake --build build-web --parallel "$(getconf _NPROCESSORS_ONLN)"
