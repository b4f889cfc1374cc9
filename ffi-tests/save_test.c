#include "harness.h"

#include <stdlib.h>

typedef struct {
    unsigned char *bytes;
    uint32_t length;
} Save;

static Save save_of(RingerSession *session, uint32_t flags) {
    Save save = {0};
    CHECK_OK(ringer_session_save(session, flags, NULL, 0, &save.length));
    save.bytes = malloc(save.length);
    CHECK_OK(ringer_session_save(session, flags, save.bytes, save.length, &save.length));
    return save;
}

TEST(a_saved_match_goes_on_the_same_in_another_session) {
    RingerError error;
    ArenaOptions options = {.bots = 8, .skill = 5, .seed = 3, .teams = true, .heist = true};
    Arena *first = arena_create(hall(), &options, &error);
    options.seed = 4, options.helpers = 1;
    Arena *second = arena_create(hall(), &options, &error);
    if (!CHECK(first && second)) return;
    for (int round = 0; round < 4; round++) {
        play(first, 3350);
        Save save = save_of(first->session, 0);
        RingerResumption resumed;
        CHECK_OK(ringer_session_load(second->session, save.bytes, save.length, 0, &resumed, sizeof resumed));
        CHECK(resumed.kind == RINGER_RESUMED_EXACT && resumed.time_ms == first->state.time_ms - ARENA_FRAME_MS);
        free(save.bytes);
        second->state = first->state;
        play(first, 6000);
        play(second, 6000);
        CHECK(second->state.command_hash == first->state.command_hash);
    }
    CHECK(second->state.event_totals[RINGER_EVENT_DEATH] > 3);
    CHECK(ringer_bot_remove(second->session, second->bots[0]) == RINGER_STATUS_STALE_HANDLE);
    CHECK_OK(ringer_bot_remove(second->session, first->bots[0]));
    arena_destroy(first);
    arena_destroy(second);
}

TEST(a_bad_save_or_a_bad_call_changes_nothing) {
    Arena *arena = start_match(2, 1);
    RingerSession *session = arena->session;
    Save save = save_of(session, RINGER_SAVE_DURABLE_ONLY);
    play(arena, 1000);
    CHECK_OK(ringer_bot_remove(session, arena->bots[1]));

    RingerResumption resumed;
    CHECK_REFUSED(session, session, ringer_session_load(session, save.bytes, save.length - 1, 0, NULL, 0),
                  RINGER_STATUS_BAD_SAVE, "cut short");
    CHECK_REFUSED(session, session, ringer_session_load(session, save.bytes, save.length, 4, NULL, 0),
                  RINGER_STATUS_INVALID, "RINGER_SAVE_*");
    CHECK(ringer_session_load(session, save.bytes, save.length, 0, &resumed, 1) == RINGER_STATUS_INVALID);
    CHECK(ringer_session_save(session, 0, save.bytes, 8, &(uint32_t){0}) == RINGER_STATUS_TOO_SMALL);
    CHECK(ringer_bot_send(session, arena->bots[1], NULL) == RINGER_STATUS_STALE_HANDLE);

    CHECK_OK(ringer_session_load(session, save.bytes, save.length, 0, &resumed, sizeof resumed));
    CHECK(resumed.kind == RINGER_RESUMED_DURABLE_ONLY);
    CHECK_OK(ringer_bot_send(session, arena->bots[1], NULL));
    free(save.bytes);
    arena_destroy(arena);
}

TEST(a_handle_from_a_destroyed_session_is_stale_in_the_next) {
    Arena *arena = start_match(1, 1);
    RingerBot old = arena->bots[0];
    arena_destroy(arena);
    arena = start_match(1, 1);
    CHECK(ringer_bot_remove(arena->session, old) == RINGER_STATUS_STALE_HANDLE);
    CHECK_OK(ringer_bot_remove(arena->session, arena->bots[0]));
    arena_destroy(arena);
}

TEST(handles_repeat_if_a_host_asks) {
    RingerSessionSettings settings;
    ringer_session_settings_init(&settings, sizeof settings);
    settings.repeatable_handles = 1;
    RingerPath paths[2];
    for (int run = 0; run < 2; run++) {
        RingerSession *session;
        CHECK_OK(ringer_session_create(hall(), NULL, &settings, &session, NULL));
        paths[run] = request_path(session, (RingerVec3){0, 0, 25}, (RingerVec3){99, 0, 25}, 0);
        ringer_session_destroy(session);
    }
    CHECK(paths[0] == paths[1]);
}
