#!/bin/sh
# A C compiler and linker whose output needs no glibc newer than $OLDEST_GLIBC, for the platform $PLATFORM. It is Zig's,
# which carries the symbols of every glibc release.
set -eu
for argument; do
    shift
    case $argument in
    # Rust passes these to GNU's linker, and Zig's refuses them.
    -Wl,--fix-cortex-a53-843419 | -fuse-ld=* | -B*) ;;
    *) set -- "$@" "$argument" ;;
    esac
done
target=$(echo "$PLATFORM" | sed 's/-unknown//; s/^i686/x86/; s/^armv7/arm/')
# The warnings that the source is held to are GCC's.
exec "$ZIG" cc -target "$target.$OLDEST_GLIBC" -w "$@"
