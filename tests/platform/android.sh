#!/usr/bin/env bash
# Builds the CMake project that docs/android.md gives to Gradle, for 32-bit ARM, against an
# imitation of the C library of API 21.
set -euo pipefail
cd "$(dirname "$0")/../.."
tests/packages.sh build ninja-build dpkg-dev qemu-user g++-arm-linux-gnueabihf \
    libc6-dev-armhf-cross default-jdk-headless
triplet=arm-linux-gnueabihf
suite=$PWD/tests/platform/android
build=$PWD/build-android

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

grep -q 'minSdk = 21' docs/android.md || fail "the guide must give 21 as the minimum API"
project=$(grep -oP 'path = file\("\.\./facesticker/\K.*(?=/CMakeLists.txt")' docs/android.md)
mapfile -t guide_options < <(grep 'cmake\.arguments' docs/android.md | grep -oP '"\K-D[^"]+')

# What the NDK has beside its C library: JNI's and GL's headers, and a GL library to link.
ndk=$build/ndk
mkdir -p "$ndk"
cp -ruL /usr/include/{GLES2,KHR} /usr/lib/jvm/default-java/include/{jni.h,linux/jni_md.h} "$ndk"
$triplet-gcc -shared -x c /dev/null -o "$ndk/libGLESv2.so"

tests/platform/debian-sources.sh build-sources
cmake -S "$project" -B "$build" -G Ninja "${guide_options[@]}" -C build-sources/sources.cmake \
    -DANDROID=ON -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=arm \
    -DCMAKE_C_COMPILER=$triplet-gcc -DCMAKE_C_FLAGS="-mfpu=neon -isystem $suite/include -isystem $ndk" \
    -DCMAKE_SHARED_LINKER_FLAGS="-L$ndk" -DFSK_BUNDLE_DEPENDENCIES=ON -DFSK_WERROR=ON >/dev/null

# Gradle builds and packs every shared library that the project defines, even with EXCLUDE_FROM_ALL.
packed=$(ninja -C "$build" -t targets all | sed -n 's/: C_SHARED_LIBRARY_LINKER.*//p' | xargs)
[ "$packed" = libfacesticker_jni.so ] || fail "an APK would carry $packed"

cmake --build "$build" --parallel "$(nproc)" >"$build/log" || { cat "$build/log" && false; }

# glibc turns a call of preadv into one of preadv64, and so on.
archive=$build/facesticker/libfacesticker.a
called=$($triplet-nm --undefined-only --just-symbols "$archive" "$build/$packed" | sed -E 's/(64)?(@.*)?$//')
if grep -Fxf <(grep -v '^#' "$suite/after-api-21.txt" | xargs -n 1) <<<"$called"; then
    fail "API 21 lacks the functions above"
fi

# minizip seeks in another way here, so a zip file is read too.
(cd assets/packs && cmake -E tar cf "$build/cat.zip" --format=zip cat)
$triplet-gcc -Iinclude "$suite/open_pack.c" "$archive" -lm -o "$build/open_pack"
qemu-arm -L /usr/$triplet "$build/open_pack" "$build/cat.zip"
echo "The JNI library builds for API 21."
