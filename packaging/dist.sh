#!/bin/sh
# Completes the installed tree in $1 for the platform $2 with the tool $3 and the drop-in modules after it, and packs it.
set -eu
tree=$1
platform=$2
install -D -m 755 -t "$tree/bin" "$3"
shift 3
install -D -m 755 -t "$tree/quake3" "$@"
rm -r "$tree/share"
cp -r README.md LICENSE-MIT LICENSE-APACHE docs examples-c "$tree"
sh packaging/notices.sh --target "$platform" --features cli >"$tree/THIRD-PARTY.txt"

case $platform in
*linux*)
    glibc=$(sh packaging/newest-glibc.sh "$tree/bin/ringer" "$tree/$LIBDIR/$SHARED_FILE" "$tree"/quake3/*.so)
    echo "These binaries need glibc $glibc or later." | tee "$tree/REQUIREMENTS.txt"
    ;;
esac
tar -C "$(dirname "$tree")" --owner=0 --group=0 --sort=name -czf "$tree.tar.gz" "$(basename "$tree")"
echo "$tree.tar.gz"
