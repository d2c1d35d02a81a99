#!/usr/bin/env bash
# Installs what is missing, and builds the npm package's files into src/web/dist.
#
#   src/web/build.sh [CMAKE_OPTION...]
set -euo pipefail
cd "$(dirname "$0")/../.."

tests/packages.sh cmake make dpkg-dev
# Asked for by command, since these are often installed by other means than apt.
command -v emcmake > /dev/null || tests/packages.sh emscripten
command -v npm > /dev/null || tests/packages.sh npm

if [ src/web/package-lock.json -nt src/web/node_modules/.package-lock.json ]; then
    npm ci --prefix src/web --include=dev --no-dry-run --no-audit --no-fund
fi

# Elsewhere than on Debian or Ubuntu, CMake fetches the dependencies from their repositories.
if command -v apt-get > /dev/null; then
    tests/platform/debian-sources.sh build-sources
    set -- -C build-sources/sources.cmake "$@"
fi

# Debian's Emscripten keeps its optimiser's parser where only Debian's Node.js looks.
export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
emcmake cmake -S src/web -B build-wasm -DCMAKE_BUILD_TYPE=Release --log-level=WARNING "$@"
cmake --build build-wasm --parallel "$(getconf _NPROCESSORS_ONLN)"

cd src/web
rm -rf dist
node_modules/.bin/tsc
node_modules/.bin/esbuild lib/index.ts --bundle --format=esm --target=es2022 \
    --external:./wasm.js --outfile=dist/facesticker.js --log-level=warning
cp ../../build-wasm/wasm.{js,wasm} ../../LICENSE dist
