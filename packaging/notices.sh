#!/bin/sh
# Prints the licence of each crate that the binaries hold. The arguments, such as --target, go to `cargo tree`.
set -eu
echo "These binaries hold Rust's standard library (MIT OR Apache-2.0) and the crates below."
crates=$($CARGO tree --edges normal,no-proc-macro --prefix none --format '{p} {l}' "$@")
echo "$crates" | sed '1d; s/ (\*)$//' | sort -u |
    while read -r name version licence; do
        printf '\n==== %s %s: %s\n' "$name" "$version" "$licence"
        # Where there is a choice, the MIT licence is the one taken.
        set -- "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}"
        texts=$(find "$1" -maxdepth 1 -type f -iname 'licen[cs]e*mit*')
        [ -n "$texts" ] || texts=$(find "$1" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' \) | sort)
        echo "$texts" | while read -r text; do [ -z "$text" ] || cat "$text"; done
    done
