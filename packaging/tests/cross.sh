#!/bin/sh
# Plays one match in the arena on x86-64 Linux, on aarch64 under qemu, and on the Windows DLL under Wine, and compares
# the hashes of all commands. docs/installing.md lists what it needs.
set -eu
files=$(pwd)/target/package-files
native=x86_64-unknown-linux-gnu
arm=aarch64-unknown-linux-gnu
windows=x86_64-pc-windows-gnu
export WINEPREFIX="$files/../wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
match="--bots 6 --minutes 3 --seed 7 --teams"

"$MAKE" "target/package-files/$native/arena"
"$MAKE" TARGET=$arm "target/package-files/$arm/arena"
"$MAKE" TARGET=$windows "target/package-files/$windows/arena.exe"
# Wine 8 lacks this DLL, of which Rust needs one function.
x86_64-w64-mingw32-gcc -shared -Iinclude hosts/quake3/drop-in/windows_random.c -ladvapi32 -o "$files/$windows/bcryptprimitives.dll"

# shellcheck disable=SC2086
{
    LD_LIBRARY_PATH=$files/$native "$files/$native/arena" $match >"$files/$native/match"
    qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$files/$arm" "$files/$arm/arena" $match >"$files/$arm/match"
    wine "$files/$windows/arena.exe" $match |
        tr -d '\r' >"$files/$windows/match"
}
for platform in $native $arm $windows; do
    printf '%-28s' "$platform"
    grep -i hash "$files/$platform/match"
    diff "$files/$native/match" "$files/$platform/match"
done
