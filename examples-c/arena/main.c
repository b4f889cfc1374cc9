/* Plays one match as fast as it can, and prints the scoreboard. */
#include "arena.h"

#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "usage: arena [--bots 1..64] [--skill 1..5] [--minutes 0..10000] [--seed 0..4294967295] [--teams | --heist]\n";

static bool parse_number(const char *text, double low, double high, double *number) {
    char *end;
    if (!text) return false;
    *number = strtod(text, &end);
    return end != text && !*end && *number >= low && *number <= high;
}

static bool parse_whole(const char *text, double low, double high, double *number) {
    return parse_number(text, low, high, number) && *number == (double)(int64_t)*number;
}

static bool parse_options(char **words, ArenaOptions *options, double *minutes) {
    double bots = 4, skill = 5, seed = 1;
    for (; *words; words++) {
        const char *option = *words;
        bool good = true;
        if (!strcmp(option, "--teams")) options->teams = true;
        else if (!strcmp(option, "--heist")) options->teams = options->heist = true;
        else if (!strcmp(option, "--bots")) good = parse_whole(*++words, 1, ARENA_MAX_PLAYERS, &bots);
        else if (!strcmp(option, "--skill")) good = parse_number(*++words, 1, 5, &skill);
        else if (!strcmp(option, "--minutes")) good = parse_number(*++words, 0, 10000, minutes);
        else if (!strcmp(option, "--seed")) good = parse_whole(*++words, 0, UINT32_MAX, &seed);
        else good = false;
        if (!good) {
            fprintf(stderr, "arena: %s is unknown, or its value is missing or out of range\n", option);
            return false;
        }
    }
    options->bots = (uint32_t)bots;
    options->skill = (float)skill;
    options->seed = (uint64_t)seed;
    return true;
}

int main(int count, char **words) {
    ArenaOptions options = {0};
    double minutes = 10;
    if (count == 2 && !strcmp(words[1], "--help")) return fputs(USAGE, stdout), 0;
    if (!parse_options(words + 1, &options, &minutes)) return fputs(USAGE, stderr), 2;

    RingerError error;
    RingerLevel *level = arena_level_create(&error);
    Arena *arena = level ? arena_create(level, &options, &error) : NULL;
    bool played = arena && arena_play(arena, (int64_t)(minutes * 60000), &error);
    if (played) arena_print_scoreboard(arena, stdout);
    else fprintf(stderr, "arena: %s\n", error.message);
    arena_destroy(arena);
    ringer_level_destroy(level);
    return played ? 0 : 1;
}
