/* What a bot costs as the crowd grows, with the arena tiled to keep sixteen bots to a hall. Only the library's frame
 * is timed, from submitting to having the commands. The matches take turns, so that noise falls on all alike. */
#define _POSIX_C_SOURCE 200809L
#include "allocations.h"
#include "arena.h"

#include <malloc.h>
#include <stdlib.h>
#include <time.h>

enum { BOTS_PER_HALL = 16, WARM_UP_MS = 10000, ROUND_MS = 1000, ROUNDS = 15 };

typedef struct {
    int across;
    uint32_t workers;
    Arena *arena;
    double build_seconds, level_bytes, session_bytes, bot_bytes, frame_seconds[ROUNDS];
    long allocations;
} Match;

static double seconds_in_frames;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double bytes_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

RingerStatus __real_ringer_session_submit(RingerSession *, const RingerSnapshot *);
RingerStatus __real_ringer_session_get_commands(RingerSession *, RingerCommand *, uint32_t, uint32_t, uint32_t *);

RingerStatus __wrap_ringer_session_submit(RingerSession *session, const RingerSnapshot *snapshot) {
    seconds_in_frames -= now();
    return __real_ringer_session_submit(session, snapshot);
}

RingerStatus __wrap_ringer_session_get_commands(RingerSession *session, RingerCommand *commands, uint32_t capacity,
                                                uint32_t stride, uint32_t *count) {
    RingerStatus status = __real_ringer_session_get_commands(session, commands, capacity, stride, count);
    seconds_in_frames += now();
    return status;
}

static void require(bool holds, const RingerError *error) {
    if (holds) return;
    fprintf(stderr, "crowd: %s\n", error->message);
    exit(1);
}

static void set_up(Match *match) {
    RingerError error;
    ArenaOptions options = {.helpers = match->workers - 1, .skill = 5, .seed = 1};
    double at_first = bytes_in_use(), started = now();
    RingerLevel *level = arena_level_create_tiled(match->across, &error);
    Arena *empty = level ? arena_create(level, &options, &error) : NULL;
    require(empty, &error);
    match->build_seconds = now() - started;
    double with_session = bytes_in_use();
    arena_destroy(empty);
    double with_level = bytes_in_use();

    options.bots = (uint32_t)(BOTS_PER_HALL * match->across * match->across);
    match->arena = arena_create(level, &options, &error);
    require(match->arena && arena_play(match->arena, WARM_UP_MS, &error), &error);
    match->level_bytes = with_level - at_first;
    match->session_bytes = with_session - with_level - (double)sizeof *empty;
    match->bot_bytes = (bytes_in_use() - with_session) / options.bots;
    ringer_level_destroy(level);
}

static void play_round(Match *match, int round) {
    RingerError error;
    long before = allocations_so_far();
    /* The first frames bring this match back into the processor's cache. */
    require(arena_play(match->arena, 4 * ARENA_FRAME_MS, &error), &error);
    seconds_in_frames = 0;
    require(arena_play(match->arena, ROUND_MS, &error), &error);
    match->frame_seconds[round] = seconds_in_frames * ARENA_FRAME_MS / ROUND_MS;
    match->allocations += allocations_so_far() - before;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double microseconds_a_bot(Match *match) {
    qsort(match->frame_seconds, ROUNDS, sizeof *match->frame_seconds, ascending);
    return 1e6 * match->frame_seconds[ROUNDS / 2] / match->arena->options.bots;
}

int main(void) {
    enum { FEWEST, SOME, MANY, MOST, MOST_SHARED, MATCHES };
    Match matches[MATCHES] = {{.across = 1, .workers = 1},
                              {.across = 2, .workers = 1},
                              {.across = 4, .workers = 1},
                              {.across = 8, .workers = 1},
                              {.across = 8, .workers = 2}};
    for (int i = 0; i < MATCHES; i++) set_up(&matches[i]);
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < MATCHES; i++) play_round(&matches[i], round);

    puts(" bots workers  us/bot  deaths/bot  allocations  build s  level MB  session MB  bot KB");
    for (Match *match = matches; match < matches + MATCHES; match++) {
        uint32_t bots = match->arena->options.bots;
        printf("%5u %7u %7.2f %11.1f %12ld %8.2f %9.1f %11.1f %7.0f\n", bots, match->workers, microseconds_a_bot(match),
               (double)match->arena->state.event_totals[RINGER_EVENT_DEATH] / bots, match->allocations,
               match->build_seconds, match->level_bytes / 1e6, match->session_bytes / 1e6, match->bot_bytes / 1e3);
    }
    bool same = matches[MOST].arena->state.command_hash == matches[MOST_SHARED].arena->state.command_hash;
    printf("\nA bot among 1,024 costs %.2f times one among 16. Two workers are %.2f times as fast, with %s commands.\n",
           microseconds_a_bot(&matches[MOST]) / microseconds_a_bot(&matches[FEWEST]),
           microseconds_a_bot(&matches[MOST]) / microseconds_a_bot(&matches[MOST_SHARED]), same ? "the same" : "OTHER");
    for (int i = 0; i < MATCHES; i++) arena_destroy(matches[i].arena);
    return !same;
}
