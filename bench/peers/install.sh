#!/usr/bin/env bash
# Installs web-ifc, ifc-lite and the drivers into DIR; with --all-peers, IfcOpenShell too (needs micromamba).
# Then, with JOB one of open, props, geom:
#   node DIR/webifc.mjs JOB FILE
#   node DIR/ifclite.mjs JOB FILE
#   DIR/env/bin/python DIR/ifcopenshell_driver.py JOB FILE
set -euo pipefail
dir=${1:?usage: install.sh DIR [--all-peers]}
mkdir -p "$dir"

# Node looks for packages beside the script that imports them, so the drivers run from DIR.
cp -f "$(dirname "$0")"/{common.mjs,webifc.mjs,ifclite.mjs,ifcopenshell_driver.py} "$dir"

if [ ! -d "$dir/node_modules/web-ifc" ]; then
  npm install --silent --prefix "$dir" web-ifc@0.0.81 @ifc-lite/parser@3.15.0 @ifc-lite/wasm@9.3.0
fi
if [ "${2:-}" = --all-peers ] && [ ! -x "$dir/env/bin/python" ]; then
  micromamba create -y -q -p "$dir/env" -c conda-forge python=3.12 ifcopenshell=0.8.4 numpy lark shapely
fi
