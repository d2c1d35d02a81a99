#!/usr/bin/env bash
# Installs what is missing, builds the tool, and draws a sample pack on the drawn face.
#
#   examples/demo.sh [PACK]
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
pack=$(realpath "${1:-$root/assets/packs/cat}")
cd "$root"

tests/packages.sh build
[ -f build/CMakeCache.txt ] || cmake -B build -DFSK_BUILD_TESTS=OFF
cmake --build build --parallel "$(nproc)" --target facesticker

build/facesticker render "$pack" --track assets/face.json --input assets/face.png --time 1000 \
    -o build/demo.png
build/facesticker render "$pack" --track assets/demo.json --input assets/demo.mp4 -o build/demo.gif
echo
echo "Picture:   $root/build/demo.png"
echo "Animation: $root/build/demo.gif"
