#!/bin/bash
# Gets the library's dependencies from Debian's or Ubuntu's archive, for builds that compile them
# but cannot reach their repositories. Needs no root and changes none of apt's own files.
#
#   tests/platform/debian-sources.sh build-sources
#   cmake -C build-sources/sources.cmake -B build-web ...
set -euo pipefail

if [ $# -ne 1 ]; then
    echo "usage: $0 FOLDER" >&2
    exit 2
fi
mkdir -p "$1"
cd "$1"
if [ -f sources.cmake ] && [ -d meshoptimizer ]; then
    exit 0
fi

# A private copy of the machine's own list, which asks for sources instead of binaries.
apt=$PWD/apt
rm -rf "$apt" cjson zlib utf8proc libwebp meshoptimizer headers
mkdir -p "$apt/parts" "$apt/lists/partial" "$apt/cache"
for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    if grep -sqE '/(debian|ubuntu)' "$list"; then
        sed -E '/^deb-src/d; s/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" \
            > "$apt/parts/$(basename "$list")"
    fi
done
quietly=(-qq -o "APT::Sandbox::User=$(id -un)")
privately=(-o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$apt/parts"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache")
apt-get "${quietly[@]}" "${privately[@]}" update

# From the release's own suite, since mirrors of the others often lack their sources.
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
for package in cjson zlib utf8proc libwebp meshoptimizer; do
    (cd "$apt" && apt-get "${quietly[@]}" "${privately[@]}" source --only-source --download-only \
        "$package/$release" > /dev/null)
    # apt has checked the files against the archive's signature.
    dpkg-source -q --no-check --no-copy -x "$apt/$package"_*.dsc "$package" > /dev/null
done

# stb and cglm are headers alone. They get a folder without the machine's other headers.
for package in libstb-dev libcglm-dev; do
    (cd "$apt" && apt-get "${quietly[@]}" download "$package")
    dpkg-deb -x "$apt/$package"_*.deb headers
done

rm -rf "$apt"
cat > sources.cmake << 'END'
set(FETCHCONTENT_SOURCE_DIR_FSK_CJSON "${CMAKE_CURRENT_LIST_DIR}/cjson" CACHE PATH "")
set(FETCHCONTENT_SOURCE_DIR_FSK_ZLIB "${CMAKE_CURRENT_LIST_DIR}/zlib" CACHE PATH "")
set(FETCHCONTENT_SOURCE_DIR_FSK_UTF8PROC "${CMAKE_CURRENT_LIST_DIR}/utf8proc" CACHE PATH "")
set(FETCHCONTENT_SOURCE_DIR_FSK_WEBP "${CMAKE_CURRENT_LIST_DIR}/libwebp" CACHE PATH "")
set(FETCHCONTENT_SOURCE_DIR_FSK_MESHOPT "${CMAKE_CURRENT_LIST_DIR}/meshoptimizer" CACHE PATH "")
set(FETCHCONTENT_SOURCE_DIR_FSK_STB "${CMAKE_CURRENT_LIST_DIR}/headers/usr/include/stb" CACHE PATH "")
set(FETCHCONTENT_SOURCE_DIR_FSK_CGLM "${CMAKE_CURRENT_LIST_DIR}/headers/usr" CACHE PATH "")
END
