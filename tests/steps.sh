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

# conda_install FOLDER PROGRAM [OPTION...] PACKAGE...
# Installs packages from conda-forge into the folder, unless it has the program already.
conda_install() {
    [ ! -x "$1/bin/$2" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This suite needs micromamba, to install ${*:3}." >&2
        return 1
    fi
    micromamba create --yes --quiet --prefix "$PWD/$1" --override-channels -c conda-forge "${@:3}"
}
