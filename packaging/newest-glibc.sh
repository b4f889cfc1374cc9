#!/bin/sh
# Prints the newest glibc release that any of these binaries needs.
set -eu
readelf --version-info "$@" | sed -n 's/.*Name: GLIBC_\([0-9.]*\) *Flags: none.*/\1/p' | sort -V | tail -n 1 | grep .
