#!/bin/sh
# Builds the drop-in module of an earlier commit, so that it can run inside today's on one server.
# Usage: rival.sh COMMIT MODULE.so
set -eu
commit=$1
module=$2
source=${module%.so}

if ! git rev-parse --quiet --verify "$commit^{commit}" >/dev/null; then
    echo "rival.sh: this clone's history has no commit $commit" >&2
    exit 1
fi
mkdir -p "$source"
git archive "$commit" | tar -x -C "$source"

# Its cvars, command, folder, userinfo keys and exported mark must differ from those of the module around it. That one
# also reads the game's memory after this one has shut down, so the game stays loaded, and is good for one map only.
find "$source/hosts/quake3" -name '*.[ch]' -o -name exports.map | while read -r file; do
    sed -i -E -e '/^#include/b' -e 's/ringer(_drop_in)/rival\1/g' -e 's|("/?)ringer|\1rival|g' \
        -e 's/RTLD_NOW/& | RTLD_NODELETE/' "$file"
done

unset CARGO_TARGET_DIR
make -C "$source" quake3
cp "$source/target/quake3/qagame$(uname -m).so" "$module"
rm -r "$source"
