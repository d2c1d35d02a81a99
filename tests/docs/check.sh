#!/usr/bin/env bash
# Keeps the manual true: its C compiles, the README quotes the example, the guides quote the recipes
# that the tests run, its links lead somewhere, and it stays short.
#
#   tests/docs/check.sh C_COMPILER
set -euo pipefail
cd "$(dirname "$0")/../.."

guides=(docs/{trackers,android,ios,web}.md)
most_words=18000

for page in docs/*.md; do
    [[ " ${guides[*]} " == *" $page "* ]] && continue
    awk -v page="$page" '
        /^```c$/ { inside = 1; printf "void snippet%d(void) {\n#line %d \"%s\"\n", NR, NR + 1, page; next }
        /^```/ && inside { inside = 0; print "}" }
        inside' "$page" |
        "$1" -x c -std=c11 -fsyntax-only -Wall -Wno-unused -Werror -Iinclude \
            -include tests/docs/surroundings.h -
done

unindent() {
    sed 's/^ *//'
}
quoted=$(awk '/^```/ { inside = $0 == "```c"; next } inside' README.md | unindent)
if [ -z "$quoted" ] || [[ $(unindent <examples/minimal.c) != *"$quoted"* ]]; then
    echo "README.md no longer quotes examples/minimal.c" >&2
    exit 1
fi

recipes=$(cat tests/docs/test_recipes.c tests/platform/{jvm/CameraScreen.kt,web/consumer/call.ts} |
    unindent)
for page in "${guides[@]}"; do
    while IFS= read -r -d @ block; do
        if [[ $recipes != *"$block"* ]]; then
            printf '%s has code that no test runs:\n%s' "$page" "$block" >&2
            exit 1
        fi
    done < <(awk '/^```/ { if (inside) printf "@"; inside = /^```(c|kotlin|ts)$/; next } inside' \
        "$page" | unindent)
done

anchors_of() {
    sed -n 's/^#\+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9\n_-'
}
for page in README.md docs/*.md; do
    while IFS='#' read -r target anchor; do
        file=$(dirname "$page")/${target:-$(basename "$page")}
        if [ ! -e "$file" ] || { [ -n "$anchor" ] && ! grep -qx "$anchor" <(anchors_of "$file"); }; then
            echo "$page links to $target#$anchor, which does not exist" >&2
            exit 1
        fi
    done < <(grep -oP '\]\(\K[^):]+(?=\))' "$page")
done

words=$(cat README.md docs/*.md | LC_ALL=C.UTF-8 wc -w)
if [ "$words" -gt $most_words ]; then
    echo "The manual has $words words; cut it to $most_words" >&2
    exit 1
fi
