#!/usr/bin/env bash
# Builds and lints the npm package and the booth, and tries them in headless Chromium.
# Needs the native tool in BUILD_DIR (default: build). Screenshots go to build-web/screenshots.
#
#   tests/platform/web.sh [NODE_TEST_OPTION...]    such as --test-name-pattern=dropped
set -euo pipefail
cd "$(dirname "$0")/../.."

FSK_TOOL=$(realpath -m "${BUILD_DIR:-build}/facesticker")
if [ ! -x "$FSK_TOOL" ]; then
    echo "$FSK_TOOL is missing; run tests/run.sh first" >&2
    exit 1
fi
tests/packages.sh clang-tidy ffmpeg
command -v "${CHROMIUM:-chromium}" > /dev/null || tests/packages.sh chromium
CHROMIUM=$(command -v "${CHROMIUM:-chromium}")
export FSK_TOOL CHROMIUM
# emcc starts Python for every file, and a version manager's python3 takes ten times as long to start.
[ ! -x /usr/bin/python3 ] || export EMSDK_PYTHON=${EMSDK_PYTHON:-/usr/bin/python3}

echo "== build"
examples/web/build.sh -DFSK_WERROR=ON
suite=tests/platform/web
if [ $suite/package-lock.json -nt $suite/node_modules/.package-lock.json ]; then
    npm ci --prefix $suite --no-audit --no-fund
fi

echo "== lint"
$suite/node_modules/.bin/eslint --config $suite/eslint.config.js --max-warnings 0 \
    src/web examples/web $suite
$suite/node_modules/.bin/tsc --project examples/web
clang-tidy --quiet src/web/*.c -- -std=c11 -Iinclude --target=wasm32-unknown-emscripten \
    --sysroot="$(em-config CACHE)/sysroot"

echo "== browser"
rm -rf build-web/screenshots
# One file after another: a browser that draws in software takes every core.
for file in "$suite"/*.test.js; do
    node --test-reporter=spec "$@" "$file"
done
