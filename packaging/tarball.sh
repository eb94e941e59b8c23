#!/usr/bin/env bash
# Packs a build as a tarball that needs only glibc: tarball.sh BUILD OUT_DIR
set -euo pipefail
build=$1
out=$2

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cmake --install "$build" --component program --strip --prefix "$stage/root" >/dev/null
name=$("$stage/root/bin/bimq" --version | tr ' ' -)-linux-$(uname -m)
root=$stage/$name
mv "$stage/root" "$root"
mkdir -p "$root/lib/bimq" "$root/share/doc/bimq/third-party"

# With those that bimq loads on first use. The system's own could clash with the libraries packed here.
mapfile -t on_first_use < <(/sbin/ldconfig -p | awk '$1 ~ /^lib(curl\.so\.4|xlsxwriter\.so\.4|cairo\.so\.2)$/ { print $NF }')
[ ${#on_first_use[@]} = 3 ] || { echo "$0: libcurl, libxlsxwriter and libcairo must each be installed once" >&2 && exit 1; }
mapfile -t linked < <(ldd "$root/bin/bimq" "${on_first_use[@]}" | awk '$2 == "=>" { print $3 }' | sort -u)

keep_licence() { cp "/usr/share/doc/$1/copyright" "$root/share/doc/bimq/third-party/$1"; }
for library in "${on_first_use[@]}" "${linked[@]}"; do
  package=$(dpkg-query --search "*/$(basename "$(realpath "$library")")" | cut -d: -f1 | head -1)
  [ "$package" != libc6 ] || continue
  cp "$library" "$root/lib/bimq/"
  keep_licence "$package"
done
# And those of what is compiled in.
for package in $("$(dirname "$0")/../tools/packages.sh" --list build); do
  [[ $package != lib*-dev ]] || keep_licence "$package"
done

tar --create --xz --owner=0 --group=0 --sort=name --directory "$stage" --file "$stage/packed" "$name"
mv "$stage/packed" "$out/$name.tar.xz"
echo "$out/$name.tar.xz"
