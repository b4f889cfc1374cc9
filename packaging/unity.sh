#!/bin/sh
# Makes the Unity package in $2, with the native library of each platform under $1.
set -eu
package=$2/package
rm -rf "$package"
mkdir -p "$package"
cp -r hosts/unity/package.json hosts/unity/Runtime hosts/unity/Editor hosts/unity/Samples~ "$package"
# The other pages are not in the package, so links to them become their names.
sed -E 's|\[([^]]*)\]\(([a-z0-9-]+\.md)[^)]*\)|\1 (docs/\2)|g' docs/unity.md >"$package/README.md"
cat LICENSE-MIT LICENSE-APACHE >"$package/LICENSE.md"
sh packaging/notices.sh >"$package/Third Party Notices.md"

# Unity ignores a packed file that has no .meta. Scenes refer to scripts by these ids, so each follows from the path.
describe() {
    printf 'fileFormatVersion: 2\nguid: %s\n' "$(echo "ringer/$1" | md5sum | cut -c 1-32)" >"$package/$1.meta"
    if [ -d "$package/$1" ]; then echo 'folderAsset: yes' >>"$package/$1.meta"; fi
}

# A built library, its name in the package, the editor's system, the player's, and the processor.
add_plugin() {
    [ -e "$1" ] || return 0
    install -D -m 755 "$1" "$package/Plugins/$2"
    describe "Plugins/$2"
    cat >>"$package/Plugins/$2.meta" <<META
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: $5
        DefaultValueInitialized: true
        OS: $3
  - first:
      Standalone: $4
    second:
      enabled: 1
      settings:
        CPU: $5
META
}

add_plugin "$1/x86_64-unknown-linux-gnu/libringer.so.$ABI" Linux/x86_64/libringer.so Linux Linux64 x86_64
# Unity refuses a plugin that has the name of an assembly, in any letter case. Native.cs asks for this one.
add_plugin "$1/x86_64-pc-windows-gnu/ringer.dll" Windows/x86_64/ringer_native.dll Windows Win64 x86_64
[ -d "$package/Plugins" ] || { echo "Unity needs a build for x86-64 Linux or Windows, and there is none" >&2 && exit 1; }

(cd "$package" && find . -mindepth 1 ! -name '*.meta' ! -name '*~') | while read -r path; do
    [ -e "$package/$path.meta" ] || describe "${path#./}"
done
tar -C "$2" --owner=0 --group=0 --sort=name -czf "$2/org.ringer.bots-$VERSION.tgz" package
echo "$2/org.ringer.bots-$VERSION.tgz"
