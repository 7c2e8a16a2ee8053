#!/usr/bin/env bash
# Installs the servers that `make bench` compares with. Usage: install_peers.sh FOLDER
set -euo pipefail
tools=$(cd "$(dirname "$0")/.." && pwd)/.tools
folder=${1:?usage: install_peers.sh FOLDER}

mkdir -p "$folder"
"$tools/bin/uv" pip install --quiet --no-deps --python "$tools/../.venv" --target "$folder" cua-driver==0.37.0
chmod +x "$folder/cua_driver/bin/cua-driver"
PATH=$tools/node/bin:$PATH npm install --prefix "$folder" --no-audit --no-fund --loglevel error \
    @playwright/mcp@0.0.86 chrome-devtools-mcp@1.13.0 agent-browser@0.41.2 >/dev/null
