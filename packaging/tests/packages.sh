#!/bin/sh
# Outside the checkout, runs the bots from the archive $1, from `make install`, and from the committed source.
set -eu
root=$(pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

use_tool() {
    "$1" nav "$2/examples-c/engine/yard.obj" --rules "$2/examples-c/engine/rules.toml" --from -6,0,14 --to 10,3,-14
}

echo "== the archive"
tar -xzf "$1" -C "$work"
tree=$work/$(basename "$1" .tar.gz)
sh packaging/tests/installed.sh "$tree" "$tree" "$work/from-archive"
use_tool "$tree/bin/ringer" "$tree"
cc -std=c99 -O1 -I"$tree/include" "$tree"/examples-c/arena/*.c "$tree/lib/libringer.a" -lpthread -ldl -lm -o "$work/arena"
"$work/arena" --minutes 1

echo "== make install"
"$MAKE" --silent install PREFIX="$work/a prefix"
sh packaging/tests/installed.sh "$work/a prefix" "$tree" "$work/from-install"
use_tool "$work/a prefix/bin/ringer" "$tree"

# What is built is kept, so that a second run is quick.
export CARGO_TARGET_DIR="$root/target/from-source"
# Optimising would only make the test slower.
export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false
revision=$(git rev-parse HEAD)
url=file://$(dirname "$(git rev-parse --path-format=absolute --git-common-dir)")

echo "== cargo install"
cargo install --quiet --debug --locked --git "$url" --rev "$revision" --features cli --root "$work/cargo" ringer
use_tool "$work/cargo/bin/ringer" "$tree"

echo "== a Cargo dependency"
cargo new --quiet --vcs none "$work/game"
sh packaging/tests/example.sh docs/installing.md rust >"$work/game/src/main.rs"
(cd "$work/game" && cargo add --quiet --git "$url" --rev "$revision" ringer && cargo run --quiet)

echo "== cargo package"
cargo package --quiet --allow-dirty
