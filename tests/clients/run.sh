#!/usr/bin/env bash
# Installs the official MCP client and conformance suite into DIR, and has them drive the program BIMQ.
set -euo pipefail
BIMQ=$(realpath "${1:?usage: run.sh BIMQ DIR}")
dir=$(realpath -m "${2:?usage: run.sh BIMQ DIR}")
here=$(realpath "$(dirname "$0")")
packages=(@modelcontextprotocol/client@2.6.0 @modelcontextprotocol/conformance@0.2.0-alpha.12 gpt-tokenizer@4.0.0)
mkdir -p "$dir"
cd "$dir"

# The conformance suite needs Node 22, and Debian 12 has 18.
export PATH=$dir/node/bin:$PATH
if ! node -e 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)' 2>/dev/null; then
  type -P micromamba >/dev/null || { echo "This needs Node 22 or later on PATH, or micromamba to fetch it." >&2 && exit 1; }
  micromamba create -y -q -p "$dir/node" -c conda-forge nodejs=24
  hash -r
fi
if [ "$(cat installed 2>/dev/null)" != "${packages[*]}" ]; then
  npm install --prefix . --loglevel=error --no-audit --no-fund --ignore-scripts --save-exact "${packages[@]}"
  echo "${packages[*]}" >installed
fi

# Node looks for packages beside the script that imports them.
cp -f "$here/official.test.mjs" .
BIMQ=$BIMQ MODEL=$here/../fixtures/office.ifc BASELINE=$here/expected-failures.yaml \
  node --test --test-timeout=120000 --test-reporter=spec official.test.mjs
