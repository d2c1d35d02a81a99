#!/bin/bash
# Under xvfb-run: the viewer survives an error in its pack, and reloads the pack once it is fixed.
# usage: viewer_reloads.sh VIEWER ASSETS
set -euo pipefail

work=$(mktemp -d)
cp -r "$2/packs/cat" "$work/pack"
mkfifo "$work/messages"
"$1" "$work/pack" "$2/face.json" "$2/face.png" 2> "$work/messages" &
trap 'kill $!; rm -rf "$work"' EXIT
exec 3< "$work/messages"

expect_message() {
    while read -r -t 60 -u 3 line; do
        echo "$line"
        if [[ $line == *"$1"* ]]; then
            return
        fi
    done
    echo "The viewer never said '$1'." >&2
    exit 1
}

expect_message Loaded
echo '{"nodes": [' > "$work/pack/config.json"
expect_message "broken JSON"
cp "$2/packs/cat/config.json" "$work/pack"
expect_message Loaded
