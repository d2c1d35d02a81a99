#!/bin/bash
# Uses the library as other projects do, from a folder outside the checkout: installed, packaged and
# fetched. What is installed and packaged is the native build in BUILD_DIR (default: build).
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
"$root/tests/packages.sh" build clang g++ git dpkg-dev file
sources=$root/build-sources
native=$(cd "$root" && realpath "${BUILD_DIR:-build}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

step() {
    echo "== $*"
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

quietly() {
    "$@" > "$work/log" 2>&1 || { cat "$work/log" >&2; fail "$*"; }
}

# build SOURCE FOLDER [OPTION...]
build() {
    quietly cmake -S "$1" -B "$2" "${@:3}"
    quietly cmake --build "$2"
}

# expect_our_names NM_OPTION LIBRARY
expect_our_names() {
    nm "$1" --defined-only "$2" | awk 'NF == 3 { print $3 }' > symbols
    grep -qx fsk_version symbols || fail "$2 lacks fsk_version"
    if grep -vE '^(_ZN?[0-9]+)?fsk_' symbols; then
        fail "$2 has the symbols above"
    fi
}

check_shared_library() {
    expect_our_names --dynamic "$1"
    while read -r symbol; do
        grep -rqw "$symbol" "$root/include" || fail "$1 exports $symbol, which no header declares"
    done < symbols
    readelf --dynamic --segments --wide "$1" > elf
    grep -q 'soname: \[libfacesticker.so.1\]' elf || fail "$1 has the wrong soname"
    while read -r alignment; do
        ((alignment >= 16384)) || fail "$1 has a segment aligned to $alignment"
    done < <(awk '$1 == "LOAD" { print $NF }' elf)
}

"$root/tests/platform/debian-sources.sh" "$sources"
cp -r "$root/tests/platform/consumer" consumer
cp -r "$root/assets/packs/cat" cat
cmake -E tar cf cat.zip --format=zip cat
git init -q -b main repository
tar -C "$root" --exclude=src/web -c CMakeLists.txt include src shaders | tar -C repository -x
git -C repository add .
git -C repository -c user.name=test -c user.email=test@localhost commit -qm Snapshot

step "Install, then move the prefix"
quietly cmake -S "$root" -B tool-alone -DFSK_BUILD_TESTS=OFF -DFSK_BUILD_EXAMPLES=OFF
quietly cmake --install "$native" --prefix first-prefix
prefix=$work/prefix
mv first-prefix "$prefix"
check_shared_library "$prefix/lib/libfacesticker.so"
expect_our_names --extern-only "$prefix/lib/libfacesticker.a"

step "CPack"
quietly cpack --config "$native/CPackConfig.cmake" -B "$work/packages"
dpkg-deb --extract packages/facesticker_*.deb deb
mkdir tarball
tar -xf packages/facesticker-*.tar.gz -C tarball --strip-components 1
dpkg-deb --field packages/facesticker_*.deb Depends | grep libcjson
if grep -rlF "$native" "$prefix" deb tarball; then
    fail "the files above name the build folder"
fi

step "The tool, from another folder"
for home in "$prefix" "$work/deb/usr" "$work/tarball"; do
    samples=$home/share/facesticker
    (cd / && "$home/bin/facesticker" render "$samples/packs/cat" --track "$samples/face.json" \
        --input "$samples/face.png" -o "$home/cat.png")
    file "$home/cat.png" | grep -q 'PNG image' || fail "the tool in $home drew nothing"
    test -f "$home/lib/cmake/facesticker/facesticker-config.cmake"
done

step "Each header alone, as C11 and C++17; the module map"
strictly=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I "$prefix/include")
for header in "$prefix"/include/facesticker/{,*/}*.h; do
    cc -std=c11 "${strictly[@]}" -include "$header" -x c - <<< 'int user;'
    c++ -std=c++17 "${strictly[@]}" -include "$header" -x c++ - <<< 'int user;'
done
c++ -std=c++17 -I "$prefix/include" -x c++ - -L "$prefix/lib" -lfacesticker -o cxx << 'END'
#include <facesticker/facesticker.h>
int main() { return FSK_INIT(fsk_view).width_px + !fsk_version(); }
END
# Clang warns of a header that the umbrella leaves out.
clang "${strictly[@]}" -fmodules -fmodules-cache-path=modules -x objective-c - \
    <<< '@import facesticker; fsk_player *player;'

step "find_package"
build consumer found "-DCMAKE_PREFIX_PATH=$prefix" "-DSOURCES=$sources"
for app in app app_shared app_with_copies; do
    "found/$app" cat.zip
done
found/beauty "$prefix"/share/facesticker/packs/{beauty,sunglasses}
test -f "$prefix/share/doc/facesticker/docs/integration.md" || fail "the manual is not installed"

step "pkg-config"
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
read -ra flags < <(pkg-config --cflags --libs facesticker egl)
cc consumer/app.c "${flags[@]}" -o configured
LD_LIBRARY_PATH=$prefix/lib ./configured cat.zip
rm "$prefix"/lib/libfacesticker.so*
read -ra flags < <(pkg-config --static --cflags --libs facesticker)
cc consumer/app.c "${flags[@]}" -lEGL -o configured
./configured cat.zip

step "FetchContent, with the dependencies compiled in"
build consumer fetched "-DGIT_URL=file://$work/repository" "-DSOURCES=$sources" \
    -C "$sources/sources.cmake" -DFSK_BUNDLE_DEPENDENCIES=ON
for app in app app_shared app_with_copies; do
    "fetched/$app" cat.zip
done
check_shared_library fetched/_deps/facesticker-build/libfacesticker.so
expect_our_names --extern-only fetched/_deps/facesticker-build/libfacesticker.a

step "FetchContent, without 3D, zip and threads"
build consumer lean "-DGIT_URL=file://$work/repository" -DFSK_WERROR=ON \
    -DFSK_WITH_{3D,EFFECTS,ZIP,WEBP}=OFF -DFSK_WITH_UNICODE=OFF -DFSK_WITH_THREADS=OFF
lean/app cat
if lean/app cat.zip 2> log || ! grep -q 'reads no zips' log; then
    fail "a build without zip must refuse one"
fi
nm lean/_deps/facesticker-build/libfacesticker.so > symbols
if grep -E ' (unz|pthread_create|[tT] fsk_model_|fsk_clip_)' symbols; then
    fail "the lean library has the symbols above"
fi

echo "All consumers passed."
