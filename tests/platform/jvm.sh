#!/usr/bin/env bash
# Builds and lints the Java binding. Then runs the tests and the guide's Kotlin against the installed
# jar, from a folder outside the checkout, with JNI's own checks, drawing through EGL.
# Needs the native build, for the library, the tool and the toolkit.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tests/steps.sh
tests/packages.sh build default-jdk-headless junit4 checkstyle clang-tidy
native=$(realpath "${BUILD_DIR:-build}")
build=$PWD/build-jvm
export JAVA_HOME=/usr/lib/jvm/default-java
export CONDA_PREFIX=$PWD/build-kotlin
export PATH=$JAVA_HOME/bin:$CONDA_PREFIX/bin:$PATH
# Debian's Kotlin is too old. Without their dependencies, these use the JDK above.
conda_install build-kotlin kotlinc --no-deps kotlin=2.3.20 ktlint=1.4.1
app=$(mktemp -d)
trap 'rm -rf "$app"' EXIT

cmake --install "$native" --prefix "$build/prefix" >/dev/null
cmake -S src/jni -B "$build" -DCMAKE_BUILD_TYPE=Release -DFSK_WERROR=ON \
    -DFSK_INSTALLED_PREFIX="$build/prefix" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
cmake --build "$build" --parallel "$(nproc)" >"$build/log" || { cat "$build/log" && false; }
cmake --install "$build" --prefix "$app" >/dev/null
surface_flags=(-Iinclude -Isrc/cli -isystem "$JAVA_HOME/include" -isystem "$JAVA_HOME/include/linux")
cc -shared -fPIC -Wall -Wextra -Werror "${surface_flags[@]}" tests/platform/jvm/surface.c \
    "$native/src/cli/libfsk_toolkit.a" -lEGL -lGLESv2 -o "$app/lib/libsurface.so"

clang-tidy -p "$build" --quiet src/jni/*.c 2>/dev/null
clang-tidy --quiet tests/platform/jvm/surface.c -- "${surface_flags[@]}" 2>/dev/null
ktlint tests/platform/jvm/*.kt
# Google's rules only warn, and so does -Xcheck:jni. Phone.java must keep Android's class names.
checkstyle -c /google_checks.xml -e tests/platform/jvm/Phone.java src/jni/java tests/platform/jvm |
    tee "$build/log"

cp -r assets tests/platform/jvm/*.{java,kt} "$app"
cd "$app"
classes=.:share/java/facesticker.jar:/usr/share/java/junit4.jar:screen.jar
kotlinc -Werror -cp share/java/facesticker.jar -include-runtime -d screen.jar ./*.kt Phone.java
javac -encoding UTF-8 -Xlint:all,-path -Werror -cp $classes ./*.java
"$native/facesticker" render assets/packs/{beauty,sunglasses} --track assets/face.json \
    --input assets/face.png -o expected.png
LC_ALL=C.UTF-8 java -Xcheck:jni -Djava.awt.headless=true -Djava.library.path=lib \
    -Dexpected=expected.png -cp $classes org.junit.runner.JUnitCore \
    {Control,Faces,Pack,Recipe,Renderer}Test 2>&1 | tee -a "$build/log"
! grep -qE 'WARN|FATAL' "$build/log"
