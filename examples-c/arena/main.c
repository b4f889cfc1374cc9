/* Plays one match as fast as it can, prints the scoreboard, and can leave a replay and a page to watch it on. */
#include "arena.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "usage: arena [--bots 1..64] [--skill 1..5] [--minutes 0..10000] [--seed 0..4294967295] [--teams | --heist]\n"
    "             [--rewind] [--record FILE.replay [--exact-log] [--page FILE.html]]\n";

static bool parse_number(const char *text, double low, double high, double *number) {
    char *end;
    if (!text) return false;
    *number = strtod(text, &end);
    return end != text && !*end && *number >= low && *number <= high;
}

static bool parse_whole(const char *text, double low, double high, double *number) {
    return parse_number(text, low, high, number) && *number == (double)(int64_t)*number;
}

static bool parse_options(char **words, ArenaOptions *options, double *minutes, const char **page) {
    double bots = 4, skill = 5, seed = 1;
    for (; *words; words++) {
        const char *option = *words;
        bool good = true;
        if (!strcmp(option, "--teams")) options->teams = true;
        else if (!strcmp(option, "--heist")) options->teams = options->heist = true;
        else if (!strcmp(option, "--rewind")) options->rewind = true;
        else if (!strcmp(option, "--exact-log")) options->exact_log = true;
        else if (!strcmp(option, "--record")) good = options->record = (options->record_to = *++words) != NULL;
        else if (!strcmp(option, "--page")) good = (*page = *++words) != NULL;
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
    if ((*page || options->exact_log) && !options->record) {
        fputs("arena: --page and --exact-log need --record\n", stderr);
        return false;
    }
    options->bots = (uint32_t)bots;
    options->skill = (float)skill;
    options->seed = (uint64_t)seed;
    return true;
}

static bool play_match(Arena *arena, int64_t duration_ms, RingerError *error) {
    if (arena->options.rewind && !arena_give_second_chance(arena, duration_ms, stdout, error)) return false;
    if (!arena_play(arena, duration_ms - arena->state.time_ms, error)) return false;
    /* The last frame's events have yet to be told, and the replay would lack them. */
    RingerSnapshot last = arena_snapshot(arena);
    ringer_session_submit(arena->session, &last);
    arena_print_scoreboard(arena, stdout);
    if (!ringer_recorder_stop(arena->session)) return true;
    ringer_session_get_error(arena->session, error);
    return false;
}

static bool write_page(const char *replay_path, const char *page_path, RingerError *error) {
    RingerReplay *replay;
    const char *html;
    if (ringer_replay_create_from_file(replay_path, NULL, &replay, error)) return false;
    FILE *page = ringer_replay_make_page(replay, &html) ? NULL : fopen(page_path, "wb");
    bool written = page && fputs(html, page) >= 0;
    if (page && fclose(page)) written = false;
    if (written) printf("\nWatch it in a browser: %s\n", page_path);
    else snprintf(error->message, sizeof error->message, "cannot write %s: %s", page_path, strerror(errno));
    ringer_replay_destroy(replay);
    return written;
}

int main(int count, char **words) {
    ArenaOptions options = {0};
    double minutes = 10;
    const char *page = NULL;
    if (count == 2 && !strcmp(words[1], "--help")) return fputs(USAGE, stdout), 0;
    if (!parse_options(words + 1, &options, &minutes, &page)) return fputs(USAGE, stderr), 2;

    RingerError error;
    RingerLevel *level = arena_level_create(&error);
    Arena *arena = level ? arena_create(level, &options, &error) : NULL;
    bool played = arena && play_match(arena, (int64_t)(minutes * 60000), &error) &&
                  (!page || write_page(options.record_to, page, &error));
    if (!played) fprintf(stderr, "arena: %s\n", error.message);
    arena_destroy(arena);
    ringer_level_destroy(level);
    return played ? 0 : 1;
}
