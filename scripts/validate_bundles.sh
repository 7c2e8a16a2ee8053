#!/usr/bin/env bash
# Has each host's own validator check its bundle. Needs mcpb, claude and gemini on the PATH.
# Usage: validate_bundles.sh FOLDER
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unpacked() { python3 -m zipfile -e "$1/mcp-computer-use$2" "$scratch/bundle$2" && echo "$scratch/bundle$2"; }

mcpb validate "$(unpacked "$1" .mcpb)/manifest.json"
claude plugin validate "$(unpacked "$1" -claude-plugin.zip)"
gemini extensions validate "$(unpacked "$1" -gemini-extension.zip)"
