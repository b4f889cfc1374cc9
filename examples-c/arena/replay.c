/* Recording a match, and taking part of it back. */
#include "game.h"

#include <stdlib.h>

enum { WINDOW_MS = 10000, CHECKPOINT_MS = 500 };

static bool fail(const Arena *arena, RingerError *error) {
    ringer_session_get_error(arena->session, error);
    return false;
}

/* An exact log must be the first thing that the session hears of. */
bool arena_start_replay(Arena *arena, RingerError *error) {
    RingerRecorderSettings settings;
    ringer_recorder_settings_init(&settings, sizeof settings);
    settings.path = arena->options.record_to;
    settings.exact_log = arena->options.exact_log;
    settings.map = "hall";
    if (arena->options.record && ringer_recorder_start(arena->session, &settings)) return fail(arena, error);
    if (arena->options.rewind) ringer_rewind_set_window(arena->session, WINDOW_MS, CHECKPOINT_MS);
    for (uint32_t id = 0; arena->options.record && id < arena->options.bots; id++) {
        char name[16];
        snprintf(name, sizeof name, "Bot %u", (unsigned)id + 1);
        ringer_chat_set_name(arena->session, id, name);
    }
    return true;
}

/* The whole game is one struct, so it can be the blob. Most frames make no checkpoint, and then nothing is kept. */
void arena_keep_state(Arena *arena) {
    if (arena->options.rewind) ringer_rewind_keep_blob(arena->session, &arena->state, sizeof arena->state);
}

bool arena_rewind(Arena *arena, int64_t time_ms, RingerError *error) {
    RingerSnapshot then;
    uint32_t length;
    if (ringer_rewind_to(arena->session, time_ms, &then, sizeof then) ||
        ringer_rewind_get_blob(arena->session, &arena->state, sizeof arena->state, &length))
        return fail(arena, error);
    return true;
}

static const RingerEvent *latest_kill(const ArenaState *state) {
    for (uint32_t i = 0; i < state->event_count; i++)
        if (state->events[i].kind == RINGER_EVENT_DEATH && state->events[i].other != RINGER_NONE)
            return &state->events[i];
    return NULL;
}

bool arena_give_second_chance(Arena *arena, int64_t until_ms, FILE *out, RingerError *error) {
    enum { BACK_MS = 3000, ARMOR = 200 };
    ArenaState *state = &arena->state;
    while (state->time_ms < until_ms && (state->time_ms < WINDOW_MS || !latest_kill(state)))
        if (!arena_play(arena, ARENA_FRAME_MS, error)) return false;
    if (state->time_ms >= until_ms) return true;

    RingerEvent kill = *latest_kill(state);
    double died = (double)state->time_ms / 1000;
    uint32_t undone;
    if (!arena_rewind(arena, state->time_ms - BACK_MS, error)) return false;
    ringer_rewind_get_undone(arena->session, NULL, 0, 0, &undone);
    RingerPlayer *victim = &state->players[kill.player].state;
    victim->armor = ARMOR;

    RingerHostEvent gift;
    ringer_host_event_init(&gift, sizeof gift);
    gift.name = "second_chance";
    gift.player = victim->id;
    gift.position = victim->origin;
    gift.amount = ARMOR;
    if (ringer_recorder_add_event(arena->session, &gift)) return fail(arena, error);
    fprintf(out,
            "Bot %u killed Bot %u at %.2f s. Rewound to %.2f s, undoing %u events, and gave the victim armour.\n\n",
            (unsigned)kill.other + 1, (unsigned)kill.player + 1, died, (double)state->time_ms / 1000, (unsigned)undone);
    return true;
}
