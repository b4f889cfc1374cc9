#!/bin/sh
# Packs the archive for server owners as the folder $1, from the tool $2 and the drop-in module $3, which gets the names
# that follow.
set -eu
tree=$1
tool=$2
module=$3
shift 3
rm -rf "$tree" "$tree.zip"
install -D -m 755 -t "$tree" "$tool"
install -m 755 "$module" "$tree/$1"
first=$1
shift
for name; do ln "$tree/$first" "$tree/$name"; done
cp packaging/server-readme.txt "$tree/README.txt"
cp LICENSE-MIT LICENSE-APACHE "$tree"
install -D -m 644 -t "$tree/docs" docs/*.md
sh packaging/notices.sh --target "$PLATFORM" --features cli >"$tree/THIRD-PARTY.txt"

cd "$(dirname "$tree")"
name=$(basename "$tree")
case $PLATFORM in
*windows*)
    "$OBJCOPY" --strip-all "$name/ringer.exe"
    "$OBJCOPY" --strip-all "$name/$first"
    cmake -E tar cf "$name.zip" --format=zip "$name"
    echo "$tree.zip"
    ;;
*)
    glibc=$(sh "$OLDPWD/packaging/newest-glibc.sh" "$name/ringer" "$name/$first")
    if ! printf '%s\n' "$glibc" "$OLDEST_GLIBC" | sort -C -V; then
        echo "$name needs glibc $glibc, which is newer than $OLDEST_GLIBC" >&2
        exit 1
    fi
    tar --owner=0 --group=0 --sort=name -czf "$name.tar.gz" "$name"
    echo "$tree.tar.gz"
    ;;
esac
