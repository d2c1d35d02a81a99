#!/usr/bin/env bash
# Compiles and links the library for aarch64-macos without warnings, and checks the build files
# against the rules of CMake's Xcode generator. zig comes from conda-forge, through micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tests/steps.sh
tests/packages.sh build ninja-build dpkg-dev llvm
zig_version=0.15.2
zig_home=$PWD/build-zig
build="build-macos"

export PATH=$zig_home/bin:$PATH
if [ "$(zig version 2>/dev/null)" != $zig_version ]; then
    rm -rf "$zig_home"
    conda_install build-zig zig zig=$zig_version
fi
export ZIG_GLOBAL_CACHE_DIR=$PWD/$build/zig-cache ZIG_LOCAL_CACHE_DIR=$PWD/$build/zig-cache

# Like Xcode's, this generator has several configurations.
tests/platform/debian-sources.sh build-sources
cmake -B $build -G "Ninja Multi-Config" --toolchain "$PWD/tests/platform/apple/zig.cmake" \
    -DCMAKE_PROJECT_INCLUDE="$PWD/tests/platform/apple/xcode-rules.cmake" \
    -C build-sources/sources.cmake -DFSK_BUNDLE_DEPENDENCIES=ON \
    -DFSK_BUILD_{TOOL,EXAMPLES,TESTS}=OFF -DFSK_WERROR=ON >/dev/null
cmake --build $build --config Release --parallel "$(nproc)" >$build/log || { cat $build/log && false; }
if grep -i warning $build/log; then
    exit 1
fi

exports=$(llvm-nm --extern-only --defined-only --just-symbol-name $build/Release/libfacesticker.dylib)
if ! grep -qx _fsk_player_update <<<"$exports" || grep -vE '^(_fsk_|__mh_|___dso_handle)' <<<"$exports"; then
    echo "The shared library must export the fsk_ functions, and nothing else." >&2
    exit 1
fi
echo "The library builds for aarch64-macos."
