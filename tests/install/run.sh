#!/usr/bin/env bash
# Tries what `make install` and `make package` give, outside the checkout: run.sh BUILD PACKAGES
set -euo pipefail
source=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
packages=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$source/tests/fixtures/office.ifc" .
question=(query elements_by_property office.ifc type=IfcDoor property=FireRating op=missing --json)
expected=$("$source/build/bimq" "${question[@]}")
answers() { [ "$("$@")" = "$expected" ] || { echo "$0: another answer from $*" >&2 && exit 1; }; }

cmake --install "$build" --prefix prefix >/dev/null
answers prefix/bin/bimq "${question[@]}"
grep -q '^\.SS bimq query' prefix/share/man/man1/bimq.1
cmake -S "$source/examples/unrated_doors" -B example -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix" --log-level=WARNING
cmake --build example
answers example/unrated_doors office.ifc

dpkg-deb --extract "$packages"/bimq_*.deb deb
answers deb/usr/bin/bimq "${question[@]}"
dpkg-deb --field "$packages"/bimq_*.deb Depends | grep -q libtbb

# Each library that the tarball's program loads, but glibc's, must be its own.
mkdir tarball
tar --extract --strip-components=1 --directory tarball --file "$packages"/bimq-*.tar.xz
answers tarball/bin/bimq "${question[@]}"
export LD_DEBUG=libs LD_DEBUG_OUTPUT=$scratch/loaded
tarball/bin/bimq describe office.ifc -o summary.xlsx 2>/dev/null
tarball/bin/bimq plan office.ifc -o plan.png >/dev/null
unset LD_DEBUG LD_DEBUG_OUTPUT
[ -s summary.xlsx ] && [ -s plan.png ] && grep -qh 'calling init: .*/tarball/.*libcairo' loaded.*
if grep -h 'calling init' loaded.* | grep -Ev '/tarball/|/(ld-linux[^/]*|lib(c|m|resolv)\.so\.[0-9])$'; then
  echo "$0: the tarball lacks those" >&2 && exit 1
fi
echo "The installation, the example, the .deb and the tarball all answer."
