/* Ten seconds of rewinding at 60 frames a second with 16 bots: it is small, allocates nothing once it has filled, and
 * gives the same commands from every frame. */
#include "allocations.h"
#include "arena.h"

enum { BOTS = 16, WINDOW_MS = 10000, KEPT = WINDOW_MS / ARENA_FRAME_MS, WARM_UP = 2 * KEPT, PLAYED_AGAIN = 3 };
static const uint64_t MOST_BYTES = 50 * 1000 * 1000;

static ArenaState states[KEPT];

static int fail(const char *what, const RingerError *error) { return printf("%s %s\n", what, error->message), 1; }

int main(void) {
    RingerError error = {0};
    RingerLevel *level = arena_level_create(&error);
    const ArenaOptions options = {.bots = BOTS, .skill = 5, .seed = 1, .record = true, .exact_log = true};
    Arena *arena = level ? arena_create(level, &options, &error) : NULL;
    if (!arena || ringer_rewind_set_window(arena->session, WINDOW_MS, 0)) return fail("no arena:", &error);

    long while_warming = 0;
    for (int frame = 0; frame < WARM_UP + 3 * KEPT; frame++) {
        static char drained[1 << 16];
        if (frame == WARM_UP) while_warming = allocations_so_far();
        states[frame % KEPT] = arena->state;
        if (!arena_play(arena, ARENA_FRAME_MS, &error)) return fail("the match failed:", &error);
        for (uint32_t count = 1; count;)
            if (ringer_recorder_drain(arena->session, drained, sizeof drained, &count)) return 1;
    }
    long once_warm = allocations_so_far() - while_warming;
    uint64_t bytes;
    if (ringer_rewind_get_size(arena->session, &bytes)) return 1;
    printf("the window takes %.1f MB, and %ld allocations in %d warm frames\n", (double)bytes / 1e6, once_warm,
           3 * KEPT);

    if (ringer_recorder_stop(arena->session)) return 1;
    for (int frame = KEPT - 1 - PLAYED_AGAIN; frame >= 0; frame--) {
        RingerSnapshot then;
        if (ringer_rewind_to(arena->session, states[frame].time_ms, &then, sizeof then)) return 1;
        arena->state = states[frame];
        if (!arena_play(arena, PLAYED_AGAIN * ARENA_FRAME_MS, &error)) return fail("the match failed:", &error);
        if (then.time_ms != states[frame].time_ms ||
            arena->state.command_hash != states[frame + PLAYED_AGAIN].command_hash)
            return printf("the commands differ after a rewind to frame %d\n", frame), 1;
    }
    arena_destroy(arena);
    ringer_level_destroy(level);
    return once_warm != 0 || bytes > MOST_BYTES;
}
