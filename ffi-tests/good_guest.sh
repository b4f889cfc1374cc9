#!/bin/sh
# A good guest: the library's own code has no writable globals, and reaches for no network, clock, console or
# abort, and for threads only when asked. The standard library's objects in the archive are left out, since they hold all of those unused.
set -eu
symbols=$(nm --demangle --print-file-name "$1" 2>/dev/null | grep ':ringer[-.]' | sed 's/^[^ ]* *//')
echo "$symbols" | grep -q '^T ringer_session_step$' || { echo "the library's symbols were not found"; exit 1; }
# The standard library's code for starting a thread is compiled in, and names abort. So that one is sought in the source.
if echo "$symbols" | grep -E '^[bBdD] ringer::|^U .*std::(net|process|env|io::stdio)' | grep -v '^U std::process::abort$' ||
    grep -rlE '\babort\b *[(;,}]' src --include='*.rs'; then
    echo "the library must not use these"
    exit 1
fi
if grep -rlE 'std::fs|\bfs::' src --include='*.rs' | grep -vE '^src/(bin/|demo/(recorder|multiview|tests)\.rs|replay/format/packing/tests\.rs|replay/record/sink\.rs|replay/play/file\.rs|session/loading/(folder|whole_file)\.rs|ffi/abi_tests\.rs)'; then
    echo "only the recordings and the cache folder that a host names may be opened"
    exit 1
fi
if grep -rlE 'std::thread|\bthread::|pthread_create|CreateThread' src --include='*.rs' | grep -vE '^src/(bin/|ffi/boundary/(thread_pool|os_thread)\.rs)'; then
    echo "only the workers and loaders that a host asks for may be started"
    exit 1
fi
echo "the library has no globals, and uses no network or console, nor threads unasked"
