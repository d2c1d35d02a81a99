#!/usr/bin/env bash
# Installs what is missing, builds the page, and serves it to this machine alone.
#
#   examples/web/serve.sh [PORT]
set -euo pipefail
cd "$(dirname "$0")/../.."

port=${1:-8000}
if [ $# -gt 1 ] || ! [[ $port =~ ^[0-9]{1,5}$ ]] || [ "$port" -gt 65535 ]; then
    echo "usage: examples/web/serve.sh [PORT]    (8000 by default; 0 takes any free port)" >&2
    exit 2
fi

examples/web/build.sh
echo
exec python3 -u -m http.server --bind 127.0.0.1 --directory build-web/site "$port"
