#!/usr/bin/env bash
# Runs every test that needs no GL on aarch64 and on armv7 with NEON, under qemu-user, and checks
# the size of the aarch64 library.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tests/steps.sh
tests/packages.sh build dpkg-dev qemu-user g++-aarch64-linux-gnu libc6-dev-arm64-cross \
    g++-arm-linux-gnueabihf libc6-dev-armhf-cross

# Unpacks Debian's builds of the dependencies into a folder, so that the machine gains no foreign
# architecture.
unpack_dependencies() {
    local architecture=$1 root=$2
    [ ! -f "$root/complete" ] || return 0
    mkdir -p "$root/apt/lists/partial"
    local apt=(apt-get -qq -o "APT::Sandbox::User=$(id -un)" -o "APT::Architecture=$architecture"
        -o "APT::Architectures=$architecture" -o "Dir::State::Lists=$root/apt/lists"
        -o "Dir::Cache=$root/apt" -o Dir::State::Status=/dev/null)
    "${apt[@]}" update
    (cd "$root/apt" && "${apt[@]}" download libcjson{1,-dev} libminizip{1,-dev} zlib1g{,-dev} \
        libutf8proc{2,-dev} libwebp{7,-dev} libmeshoptimizer{2d,-dev} \
        libcmocka{0,-dev} libstb-dev libcglm-dev)
    for package in "$root"/apt/*.deb; do
        dpkg-deb -x "$package" "$root"
    done
    rm -r "$root/apt"
    touch "$root/complete"
}

test_on() {
    local architecture=$1 triplet=$2 processor=$3 model=$4 flags=${5:-}
    local build=$PWD/build-$architecture
    local root=$build/root
    local libraries=$root/usr/lib/$triplet:$root/lib/$triplet
    unpack_dependencies "$architecture" "$root"
    cmake -B "$build" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="$processor" \
        -DCMAKE_C_COMPILER="$triplet-gcc" -DCMAKE_C_FLAGS="$flags -isystem $root/usr/include" \
        -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$libraries" -DCMAKE_FIND_ROOT_PATH="$root" \
        -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY \
        -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-$processor;-cpu;$model;-L;/usr/$triplet;-E;LD_LIBRARY_PATH=$libraries:/usr/$triplet/lib" \
        -DFSK_WITH_GL=OFF -DFSK_BUILD_EXAMPLES=OFF -DFSK_WERROR=ON >/dev/null
    cmake --build "$build" --parallel "$(nproc)" >"$build/log" || { cat "$build/log" && false; }
    ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error
}

# check_size NAME LIMIT [OPTION...]
# The stripped library. It links the third-party libraries, which do not count.
# Debian's libz.so is a link to an absolute path, so CMake alone would take the static zlib.
check_size() {
    local build=build-arm64-$1 limit=$2 size
    cmake -B "$build" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_FIND_ROOT_PATH="$PWD/build-arm64/root" \
        -DCMAKE_C_FLAGS="-isystem $PWD/build-arm64/root/usr/include" \
        -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY \
        -DFSK_ZLIB_LIBRARY="$PWD/build-arm64/root/lib/aarch64-linux-gnu/libz.so.1" \
        -DFSK_BUILD_{TOOL,EXAMPLES,TESTS}=OFF -DFSK_WERROR=ON "${@:3}" >/dev/null
    cmake --build "$build" --parallel "$(nproc)" --target facesticker_shared >/dev/null
    aarch64-linux-gnu-strip -o "$build/stripped.so" "$build/libfacesticker.so"
    size=$(stat -c %s "$build/stripped.so")
    echo "The stripped aarch64 library takes $size bytes; the limit is $limit."
    [ "$size" -lt "$limit" ]
}

# The processors of cheap phones. qemu's default has SVE too, which it emulates slowly.
step "aarch64" test_on arm64 aarch64-linux-gnu aarch64 cortex-a53
step "armv7" test_on armhf arm-linux-gnueabihf arm cortex-a7 -mfpu=neon
step "Size, with everything" check_size all 750000
step "Size, with 2D stickers alone" check_size 2d 300000 -DCMAKE_BUILD_TYPE=MinSizeRel \
    -DFSK_WITH_{3D,EFFECTS,SURFACE}=OFF
