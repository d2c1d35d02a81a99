#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages of the named groups, if any are missing.
set -euo pipefail

declare -A groups=(
    [build]="gcc libc6-dev make cmake pkg-config python3-glad libcjson-dev libstb-dev libcglm-dev
             libminizip-dev zlib1g-dev libutf8proc-dev libwebp-dev libmeshoptimizer-dev
             g++ libassimp-dev libdraco-dev libpng-dev libglfw3-dev libegl-dev
             libgles-dev libegl-mesa0 libgl1-mesa-dri ffmpeg"
    [test]="gltfpack webp libcmocka-dev glslang-tools locales xvfb xauth"
    [lint]="ninja-build clang lld libclang-rt-dev clang-format clang-tidy git shellcheck flake8 mypy
            python3-cairo python3-numpy python3-pil python3-typeshed"
)

missing=()
for argument in "$@"; do
    # What is not a group is a package.
    for package in ${groups[$argument]:-$argument}; do
        if ! dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
            missing+=("$package")
        fi
    done
done
[ ${#missing[@]} -gt 0 ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so these packages were not checked: ${missing[*]}" >&2
    exit 0
fi
as_root=(env DEBIAN_FRONTEND=noninteractive)
[ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
echo "Installing ${missing[*]}"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
