#!/bin/sh
# Prints the first block of code in the language $2 on the page $1, or the one that is number $3.
set -eu
awk -v fence="\`\`\`$2" -v wanted="${3:-1}" '
    inside && $0 == "```" { exit }
    inside { print }
    $0 == fence && ++seen == wanted { inside = 1 }
    END { exit !inside }' "$1"
