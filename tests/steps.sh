# shellcheck shell=bash
# For scripts to source. They must use `set -e`.

# step TITLE COMMAND...: runs the command, and prints how long it took or that it failed.
step() {
    local title=$1 started=$SECONDS
    shift
    echo "== $title"
    "$@"
    echo "== $title: $((SECONDS - started)) s"
}

set -o errtrace
trap 'echo "== FAILED: ${title:-$BASH_COMMAND}" >&2' ERR
