/* What a host gets wrong while a match runs. Each mistake must be named, and must leave the match as it was. */
#include "harness.h"

#define REFUSED(call, status, words) CHECK_REFUSED(session, arena->session, call, RINGER_STATUS_##status, words)

/* Plays one match with mistakes in the middle and one without. */
static void check_harmless(void (*make_mistakes)(Arena *)) {
    Arena *spoilt = start_match(3, 5), *clean = start_match(3, 5);
    for (int round = 0; round < 3; round++) {
        play(spoilt, 4000);
        make_mistakes(spoilt);
    }
    play(spoilt, 8000);
    play(clean, 20000);
    CHECK(spoilt->state.command_hash == clean->state.command_hash);
    arena_destroy(spoilt);
    arena_destroy(clean);
}

static void pass_nulls(Arena *arena) {
    RingerSession *session = arena->session;
    RingerCommand commands[3];
    RingerPathRequest request;
    RingerBotSettings settings;
    RingerPath path;
    uint32_t count;
    ringer_path_request_init(&request, sizeof request);
    ringer_bot_settings_init(&settings, sizeof settings);
    settings.player = 9;
    REFUSED(ringer_session_submit(session, NULL), NULL, "snapshot is null");
    REFUSED(ringer_session_get_commands(session, NULL, 3, sizeof *commands, &count), NULL, "commands is null");
    REFUSED(ringer_session_get_commands(session, commands, 3, sizeof *commands, NULL), NULL, "count is null");
    REFUSED(ringer_bot_add(session, &settings, NULL), NULL, "bot is null");
    REFUSED(ringer_bot_explain(session, arena->bots[0], NULL, sizeof(RingerExplanation)), NULL, "explanation is null");
    REFUSED(ringer_path_find(session, NULL, &path), NULL, "request is null");
    REFUSED(ringer_path_find(session, &request, NULL), NULL, "path is null");
    REFUSED(ringer_checkpoint_create(session, NULL), NULL, "checkpoint is null");
    REFUSED(ringer_checkpoint_restore(session, NULL), NULL, "checkpoint is null");
    RingerSnapshot snapshot = arena_snapshot(arena);
    snapshot.players = NULL;
    REFUSED(ringer_session_submit(session, &snapshot), NULL, "players is null");
}

TEST(null_arguments_are_refused) { check_harmless(pass_nulls); }

TEST(null_objects_are_refused_and_may_be_destroyed) {
    RingerError error;
    RingerSession *session = (RingerSession *)&error;
    RingerScene *scene;
    RingerLevel *level;
    RingerBot bot;
    uint32_t count;
    CHECK_ERROR(ringer_session_create(NULL, NULL, NULL, &session, &error), RINGER_STATUS_NULL, error, "level is null");
    CHECK(session == NULL);
    CHECK_ERROR(ringer_session_create(hall(), NULL, NULL, NULL, &error), RINGER_STATUS_NULL, error, "session is null");
    CHECK_ERROR(ringer_scene_create(NULL, NULL, &scene, &error), RINGER_STATUS_NULL, error, "level is null");
    CHECK_ERROR(ringer_level_create(NULL, &level, &error), RINGER_STATUS_NULL, error, "builder is null");
    CHECK_ERROR(ringer_level_get_entities(NULL, NULL, 0, 0, &count, &error), RINGER_STATUS_NULL, error,
                "level is null");
    CHECK_REFUSED(session, NULL, ringer_session_step(NULL), RINGER_STATUS_NULL, "session is null");
    CHECK_REFUSED(rules, NULL, ringer_rules_remove_item(NULL, 0), RINGER_STATUS_NULL, "rules is null");
    CHECK(ringer_bot_add(NULL, NULL, &bot) == RINGER_STATUS_NULL);
    CHECK(ringer_player_init(NULL, sizeof(RingerPlayer)) == RINGER_STATUS_NULL);
    CHECK_OK(ringer_session_destroy(NULL) | ringer_level_destroy(NULL) | ringer_rules_destroy(NULL));
    CHECK_OK(ringer_scene_destroy(NULL) | ringer_builder_destroy(NULL) | ringer_checkpoint_destroy(NULL));
}

static RingerStatus submit_with_player(Arena *arena, RingerPlayer changed) {
    RingerPlayer players[] = {arena->state.players[0].state, changed};
    RingerSnapshot snapshot = arena_snapshot(arena);
    snapshot.time_ms += 1000;
    snapshot.players = players;
    snapshot.player_count = COUNT_OF(players);
    snapshot.player_stride = sizeof *players;
    return ringer_session_submit(arena->session, &snapshot);
}

#define REFUSED_PLAYER(change, words)                                                                                  \
    do {                                                                                                               \
        RingerPlayer player = arena->state.players[1].state;                                                           \
        player.change;                                                                                                 \
        REFUSED(submit_with_player(arena, player), INVALID, words);                                                    \
    } while (0)

static void pass_bad_numbers(Arena *arena) {
    REFUSED_PLAYER(origin.y = NAN, "players[1]: origin is");
    REFUSED_PLAYER(velocity.z = -INFINITY, "players[1]: velocity is");
    REFUSED_PLAYER(origin.x = 3e38f, "players[1]: origin is");
    REFUSED_PLAYER(yaw = NAN, "players[1]: yaw is NaN");
    REFUSED_PLAYER(life = 3, "none of RINGER_LIFE_*");
    REFUSED_PLAYER(team = 256, "team is 256");
    REFUSED_PLAYER(weapon = RINGER_MAX_WEAPONS, "weapon is 16");
    REFUSED_PLAYER(flags = 1u << 31, "flags has unknown bits");
    REFUSED_PLAYER(id = ARENA_MAX_PLAYERS, "64");
    REFUSED_PLAYER(id = 0, "twice");
    REFUSED_PLAYER(size = 0, "_init");
    REFUSED(ringer_bot_send(arena->session, arena->bots[0], &(RingerVec3){0, NAN, 0}), INVALID, "NaN");

    RingerEvent event;
    ringer_event_init(&event, sizeof event);
    event.kind = 99;
    RingerSnapshot snapshot = arena_snapshot(arena);
    snapshot.events = &event, snapshot.event_count = 1;
    REFUSED(ringer_session_submit(arena->session, &snapshot), INVALID, "events[0]: kind is 99");
    snapshot.event_stride = 2;
    REFUSED(ringer_session_submit(arena->session, &snapshot), INVALID, "events has a stride of 2");
    snapshot.event_count = UINT32_MAX;
    REFUSED(ringer_session_submit(arena->session, &snapshot), INVALID, "events has 4294967295 elements");

    RingerBotSettings settings;
    RingerBot bot;
    ringer_bot_settings_init(&settings, sizeof settings);
    REFUSED(ringer_bot_add(arena->session, &settings, &bot), INVALID, "already");
    settings.player = 9;
    settings.skill = NAN;
    REFUSED(ringer_bot_add(arena->session, &settings, &bot), INVALID, "skill");
    settings.skill = 5.5f;
    REFUSED(ringer_bot_add(arena->session, &settings, &bot), INVALID, "skill");
}

TEST(bad_numbers_are_refused) { check_harmless(pass_bad_numbers); }

static void run_time_backwards(Arena *arena) {
    RingerSnapshot snapshot = arena_snapshot(arena);
    snapshot.time_ms -= 1000;
    REFUSED(ringer_session_submit(arena->session, &snapshot), TIME_RAN_BACKWARDS, "backwards");
}

TEST(time_that_runs_backwards_is_refused) { check_harmless(run_time_backwards); }

static void pass_stale_handles(Arena *arena) {
    RingerSession *session = arena->session;
    RingerBotSettings settings;
    RingerExplanation explanation;
    RingerPathInfo info;
    RingerBot gone, heir;
    ringer_bot_settings_init(&settings, sizeof settings);
    settings.player = 9;
    CHECK_OK(ringer_bot_add(session, &settings, &gone));
    CHECK_OK(ringer_bot_remove(session, gone));
    CHECK_OK(ringer_bot_add(session, &settings, &heir));
    const uint64_t handles[] = {gone, 0, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        REFUSED(ringer_bot_remove(session, handles[i]), STALE_HANDLE, "handle");
        REFUSED(ringer_bot_send(session, handles[i], NULL), STALE_HANDLE, "handle");
        REFUSED(ringer_bot_explain(session, handles[i], &explanation, sizeof explanation), STALE_HANDLE, "handle");
        REFUSED(ringer_path_poll(session, handles[i], &info, sizeof info), STALE_HANDLE, "handle");
    }
    CHECK_OK(ringer_bot_remove(session, heir));
}

TEST(stale_handles_are_refused) { check_harmless(pass_stale_handles); }

TEST(a_handle_from_after_a_checkpoint_stays_stale) {
    Arena *arena = start_match(0, 1);
    RingerCheckpoint *checkpoint;
    RingerBot undone, heir;
    CHECK_OK(ringer_checkpoint_create(arena->session, &checkpoint));
    CHECK_OK(ringer_bot_add(arena->session, NULL, &undone));
    CHECK_OK(ringer_checkpoint_restore(arena->session, checkpoint));
    CHECK_OK(ringer_bot_add(arena->session, NULL, &heir));
    REFUSED(ringer_bot_remove(arena->session, undone), STALE_HANDLE, "handle");
    CHECK_OK(ringer_bot_remove(arena->session, heir));
    ringer_checkpoint_destroy(checkpoint);
    arena_destroy(arena);
}

TEST(a_checkpoint_of_another_game_is_refused) {
    Arena *arena = start_match(2, 1);
    RingerSession *other;
    RingerCheckpoint *checkpoint;
    CHECK_OK(ringer_session_create(hall(), NULL, NULL, &other, NULL));
    CHECK_OK(ringer_checkpoint_create(other, &checkpoint));
    ringer_session_destroy(other);
    REFUSED(ringer_checkpoint_restore(arena->session, checkpoint), INVALID, "checkpoint");
    ringer_checkpoint_destroy(checkpoint);
    arena_destroy(arena);
}

TEST(settings_out_of_range_are_refused) {
    RingerSessionSettings settings;
    RingerSession *session;
    RingerError error;
    const uint32_t counts[] = {0, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        ringer_session_settings_init(&settings, sizeof settings);
        settings.max_players = counts[i];
        CHECK_ERROR(ringer_session_create(hall(), NULL, &settings, &session, &error), RINGER_STATUS_INVALID, error,
                    "players");
    }
    ringer_session_settings_init(&settings, sizeof settings);
    settings.max_paths = UINT32_MAX;
    CHECK_ERROR(ringer_session_create(hall(), NULL, &settings, &session, &error), RINGER_STATUS_INVALID, error,
                "paths");
}

/* Numbers that are allowed, but that no sane game would send. */
TEST(extreme_numbers_do_no_harm) {
    Arena *arena = start_match(2, 1);
    const int32_t extremes[] = {INT32_MAX, INT32_MIN};
    RingerEvent events[RINGER_EVENT_DEATH + 1];
    for (int frame = 0; frame < 200; frame++) {
        int32_t extreme = extremes[frame / 50 % 2];
        for (uint32_t id = 0; id < 2; id++) {
            RingerPlayer *player = &arena->state.players[id].state;
            player->health = player->armor = extreme > 0 ? 1000000 : -1000000;
            player->score = player->timer_ms = player->weapon_wait_ms = extreme;
            player->weapons = UINT32_MAX;
            player->weapon = (uint32_t)frame % RINGER_MAX_WEAPONS;
            for (int weapon = 0; weapon < RINGER_MAX_WEAPONS; weapon++) player->ammo[weapon] = extreme;
            player->origin = (RingerVec3){frame % 100 > 90 ? 1e6f : 400, (float)id * 100, 25};
            player->velocity.x = frame % 7 ? 0 : -1e6f;
            player->yaw = frame % 5 ? 90 - 180 * (float)id : 1e7f;
        }
        for (uint32_t kind = 0; kind < COUNT_OF(events); kind++) {
            ringer_event_init(&events[kind], sizeof *events);
            events[kind].kind = kind;
            events[kind].player = frame % 3 ? 0 : RINGER_NONE;
            events[kind].other = events[kind].weapon = 1;
            events[kind].amount = extreme;
        }
        RingerSnapshot snapshot = arena_snapshot(arena);
        snapshot.events = events, snapshot.event_count = COUNT_OF(events);
        snapshot.time_ms = frame * 50 + (frame > 150 ? INT64_C(1) << 51 : 0);
        RingerCommand commands[2];
        uint32_t count = 0;
        CHECK_OK(ringer_session_submit(arena->session, &snapshot));
        if (!CHECK_OK(ringer_session_step(arena->session))) break;
        CHECK_OK(ringer_session_get_commands(arena->session, commands, 2, sizeof *commands, &count));
        for (uint32_t i = 0; i < count; i++) CHECK(isfinite(commands[i].pitch) && isfinite(commands[i].yaw));
    }
    arena_destroy(arena);
}
