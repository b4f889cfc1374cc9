#!/bin/sh
# Uses the tree under $1 as a stranger would, with the examples and the manual under $2, working in the folder $3.
set -eu
prefix=$(cd "$1" && pwd)
source=$(cd "$2" && pwd)
example=$(cd "$(dirname "$0")" && pwd)/example.sh
rm -rf "$3"
mkdir -p "$3/guide"
cd "$3"

fail() { echo "$*" >&2 && exit 1; }

readelf -d "$prefix/lib/libringer.so" | grep -q 'SONAME.*libringer\.so\.1]' || fail "the SONAME is wrong"
grep -o '^[A-Za-z].*[ *]ringer_[a-z0-9_]*(' "$prefix/include/ringer.h" | sed 's/.*[ *]//; s/(//' | sort >declared
nm -D --defined-only --format=just-symbols "$prefix/lib/libringer.so" | sort | diff declared -
nm --extern-only --defined-only --format=just-symbols "$prefix/lib/libringer.a" | grep . | sort | diff declared -

export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
pkg-config --cflags --libs ringer | xargs cc "$source/examples-c/minimal.c" -o minimal
LD_LIBRARY_PATH="$prefix/lib" ./minimal

# The C guide's pieces, in a function that has what they speak of.
{
    echo '#include <ringer.h>
#include <stdio.h>
void climb(void *player, const int *ladder);
void guide(RingerSession *session, RingerBot bot, RingerSnapshot snapshot, uint32_t count, void *player, const int *ladders,
           RingerLevel *level, RingerRules *rules, RingerLoader *loader, RingerError error) {'
    sh "$example" "$source/docs/c-interface.md" c 1 | sed 's/MyPlayer;$/& static MyPlayer players[1];/'
    for piece in 2 3 4; do sh "$example" "$source/docs/c-interface.md" c $piece; done
    echo '}'
} | cc -Wall -Werror -fsyntax-only -I"$prefix/include" -x c -

build() {
    cmake -S "$1" -B "$2" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_FLAGS="-Wall -Wextra -Wpedantic -Wshadow -Werror" >"$2.log"
    cmake --build "$2" >>"$2.log"
}
sh "$example" "$source/docs/cpp.md" cmake >guide/CMakeLists.txt
sh "$example" "$source/docs/cpp.md" cpp >guide/game.cpp
build guide guide-build
guide-build/game
echo '#include <ringer.hpp>
int main() { return ringer::Rules().weapon(5) ? 0 : 1; }' | c++ -std=c++20 -fno-exceptions -fsyntax-only -I"$prefix/include" -x c++ -

# Under rules and physics unlike Quake's, and then with the engine a sixth slower than its rules say.
build "$source/examples-c/engine" engine
for pace in 1 0.85; do
    engine/engine "$source/examples-c/engine/yard.obj" "$source/examples-c/engine/rules.toml" \
        --minutes 12 --skills 5,5,1,1 --pace $pace | tee scores
    awk '/^bot/ { kills[$4 + 0] += $5; own += $9; pickups += $14; stuck += $16 } /^weapon/ && $7 > 0 { weapons++ }
        END { exit !(kills[5] >= 120 && kills[5] >= 2 * kills[1] && own <= 9 && pickups >= 60 &&
                     stuck <= 30 && weapons == 2) }' scores || fail "the bots did not fight well"
done

# The shooter's guide, from its second step, with the guard of its last.
page=$source/docs/first-shooter.md
ln -s "$prefix" ringer
HOME=$PWD
(cd "$source" && sh "$example" "$page" sh 2 | sh -e)
cd shooter
sh "$example" "$page" cpp | awk -v lines="$(sh "$example" "$page" cpp 2 | tr '\n' '|')" '
    BEGIN { split(lines, line, "|") }
    /while \(/ { print line[1]; print; print line[2]; next } { print }' >main.cpp
sh "$example" "$page" sh 4 | head -n 1 | sh -e
sh "$example" "$page" sh 3 | sh -e >played
awk '/^team/ { kills += $3; teams[$2] } END { exit !(kills >= 5 && "3:" in teams) }' played || fail "the squads did not fight"
