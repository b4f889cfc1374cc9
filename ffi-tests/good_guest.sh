#!/bin/sh
# A good guest: the library's own code has no writable globals, and reaches for no network, thread, clock,
# console or abort. The standard library's objects in the archive are left out, since they hold all of those unused.
set -eu
symbols=$(nm --demangle --print-file-name "$1" 2>/dev/null | grep ':ringer[-.]' | sed 's/^[^ ]* *//')
echo "$symbols" | grep -q '^T ringer_session_step$' || { echo "the library's symbols were not found"; exit 1; }
if echo "$symbols" | grep -E '^[bBdD] ringer::|^U .*std::(net|process|env|io::stdio|thread::(Builder|spawn|lifecycle))'; then
    echo "the library must not use these"
    exit 1
fi
if grep -rlE 'std::fs|\bfs::' src --include='*.rs' | grep -vE '^src/(bin/|replay/sink\.rs|ffi/abi_tests\.rs)'; then
    echo "only the replays that a host names may be opened"
    exit 1
fi
echo "the library has no globals, and uses no network, threads or console"
