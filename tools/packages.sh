#!/usr/bin/env bash
# Installs what is missing of the named groups of packages on Debian 12. Elsewhere it lists them.
set -euo pipefail

# PACKAGE:PROGRAM is not needed if PROGRAM is on PATH, wherever it came from.
packages_of() {
  case $1 in
    build) echo g++:g++ make:make cmake:cmake ninja-build:ninja ccache:ccache mold:mold libhwy-dev libtbb-dev libfast-float-dev libfmt-dev libboost1.81-dev libcli11-dev libtomlplusplus-dev libglm-dev libpolyclipping-dev libcairo2 fonts-dejavu-core libzip-dev libutf8proc-dev libre2-dev libsqlite3-dev liblua5.4-dev libssl-dev libcurl4-openssl-dev ca-certificates libcsv-dev libxlsxwriter-dev libexpat1-dev libsimdjson-dev ;;
    test) echo libgtest-dev libgmock-dev librapidcheck-dev python3:python3 python3-jsonschema:jsonschema cmark-gfm:cmark-gfm zsh:zsh fish:fish ;;
    pages) echo chromium:chromium python3:python3 ;;
    readers) echo libreoffice-calc-nogui:soffice python3:python3 ;;
    lint) echo clang-format-19:clang-format-19 clang-tidy-19:clang-tidy-19 mypy:mypy python3:python3 ;;
    corpus) echo xz-utils:xz python3:python3 libxml2-utils:xmllint ;;
    package) echo dpkg-dev:dpkg-shlibdeps file:file xz-utils:xz ;;
    fuzz) echo clang-19:clang++-19 libclang-rt-19-dev ;;
    bench) echo time nodejs:node npm:npm ;;
    *) echo "$0: unknown group $1; choose from build, test, pages, readers, lint, corpus, package, fuzz, bench" >&2 && return 2 ;;
  esac
}

is_debian_12() { grep -qsx ID=debian /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release; }

is_installed() { [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }

if [ "${1-}" = --list ]; then packages_of "$2" && exit; fi

missing=()
for group in "${@:?usage: packages.sh GROUP...}"; do
  entries=$(packages_of "$group")
  for entry in $entries; do
    if [[ $entry == *:* ]] && type -P "${entry#*:}" >/dev/null; then continue; fi
    is_installed "${entry%:*}" || missing+=("${entry%:*}")
  done
done
[ ${#missing[@]} -gt 0 ] || exit 0

if ! is_debian_12; then
  echo "This is not Debian 12, so nothing is installed. bimq needs what Debian calls: ${missing[*]}" >&2
  exit 0
fi

as_root=(env DEBIAN_FRONTEND=noninteractive)
if [ "$(id -u)" != 0 ]; then
  if ! type -P sudo >/dev/null; then
    echo "Packages are missing, and there is no sudo. As root, run: apt-get update && apt-get install ${missing[*]}" >&2
    exit 1
  fi
  as_root=(sudo "${as_root[@]}")
fi
echo "Installing missing Debian packages: ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${missing[@]}"
