#!/bin/sh
# Lays out the headers, the libraries in $1, and the files that find them, under $2. The tree can be moved afterwards.
set -eu
built=$1
prefix=$2
lib=$prefix/$LIBDIR
up=$(echo "$LIBDIR" | sed 's|[^/][^/]*|..|g')

fill_in() {
    mkdir -p "$2"
    sed -e "s|@VERSION@|$VERSION|g; s|@LIBDIR@|$LIBDIR|g; s|@UP@|$up|g; s|@SHARED_FILE@|$SHARED_FILE|g" \
        -e "s|@SYSTEM_LIBRARIES@|$SYSTEM_LIBRARIES|g" "packaging/$1.in" >"$2/$(basename "$1")"
}

install -D -m 644 -t "$prefix/include" include/ringer.h include/ringer.hpp
install -D -m 644 -t "$lib" "$built"/*.a
install -D -m 644 -t "$prefix/share/doc/ringer" LICENSE-MIT LICENSE-APACHE
if [ "$SHARED_FILE" = ringer.dll ]; then
    install -D -m 755 -t "$prefix/bin" "$built/ringer.dll"
else
    install -m 755 "$built/$SHARED_FILE" "$lib"
    ln -sf "$SHARED_FILE" "$lib/libringer.so"
    install -m 644 hosts/quake3/ringer_q3.h "$prefix/include"
fi
fill_in ringer.pc "$lib/pkgconfig"
fill_in cmake/ringer-config.cmake "$lib/cmake/ringer"
fill_in cmake/ringer-config-version.cmake "$lib/cmake/ringer"
