#!/bin/sh
# A match command whose best tuning is known. Usage: known_game.sh FOLDER KEY BEST LIMIT OPTIONS...
# A side is the stronger the nearer its KEY is to BEST, and its railgun passes 60% as that rises past LIMIT. Luck, which
# comes of the seed, and the first side's advantage both outweigh small gains. Each match adds a line to FOLDER/log,
# and the match that would be line $STALL_AT waits to be ended instead.
set -eu
log=$1/log key=$2 best=$3 limit=$4
shift 4
while [ $# -gt 0 ]; do
    case $1 in
    --tuning) tuning=$2 ;;
    --rival) rival=$2 ;;
    --mode) mode=$2 ;;
    --map) map=$2 ;;
    --seed) seed=$2 ;;
    --side) side=$2 ;;
    *) exit 2 ;;
    esac
    shift 2
done

if [ -n "${STALL_AT:-}" ] && [ "$(wc -l <"$log")" -ge "$((STALL_AT - 1))" ]; then
    echo $$ >"$log.stalled"
    exec sleep 60
fi

echo "a line that is not the result"
awk -v log_file="$log" -v key="$key" -v best="$best" -v limit="$limit" -v tuning="$tuning" -v rival="$rival" \
    -v mode="$mode" -v map="$map" -v seed="$seed" -v side="$side" '
function value(file,    line, words) {
    while ((getline line < file) > 0)
        if (split(line, words, " = ") == 2 && words[1] == key) return words[2]
    return 0
}
function strength(x) { return 100 / (1 + (4 * (x - best) / best) ^ 2) }
BEGIN {
    ours = value(tuning)
    theirs = rival ~ /\.toml$/ ? value(rival) : rival
    print ours, theirs, mode, map, seed, side >> log_file
    hits = ours > limit ? 600 + 400 * (1 - limit / ours) : 600
    printf "{\"score\": %f, \"rival_score\": %f, \"accuracy\": {\"railgun\": [%d, 1000]}}\n",
        strength(ours) + seed % 40 + 30 * (side == "first"), 20 + strength(theirs + 0), hits
}'
