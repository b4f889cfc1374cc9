/* Recording, playing and rewinding, through the header. */
#include "harness.h"

#include <fenv.h>
#include <stdlib.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

static Arena *start_recorded_match(void) {
    RingerError error;
    ArenaOptions options = {.bots = 4, .skill = 5, .seed = 3, .record = true, .exact_log = true, .rewind = true};
    return arena_create(hall(), &options, &error);
}

/* Ends the match too. */
static RingerReplay *finish(Arena *arena, const RingerSpace *space) {
    RingerRecorderStatus status;
    RingerReplay *replay = NULL;
    uint32_t count;
    CHECK_OK(ringer_recorder_stop(arena->session));
    CHECK_OK(ringer_recorder_get_status(arena->session, &status, sizeof status));
    char *bytes = malloc((size_t)status.waiting);
    CHECK_OK(ringer_recorder_drain(arena->session, bytes, (uint32_t)status.waiting, &count));
    CHECK(status.state == RINGER_RECORDER_STOPPED && count == status.length);
    CHECK_OK(ringer_replay_create(bytes, count, space, &replay, NULL));
    free(bytes);
    arena_destroy(arena);
    return replay;
}

TEST(a_match_is_played_back_in_the_space_that_is_asked_for) {
    Arena *arena = start_recorded_match();
    play(arena, 10000);
    RingerPlayer then = arena->state.players[2].state;
    RingerHostEvent event;
    ringer_host_event_init(&event, sizeof event);
    event.name = "bell", event.payload = "a\0b", event.payload_length = 3, event.position.z = 64;
    CHECK_OK(ringer_recorder_add_event(arena->session, &event));
    play(arena, 2000);

    RingerSpace space;
    ringer_space_init(&space, sizeof space);
    space.up = RINGER_UP_Y, space.handedness = RINGER_HANDEDNESS_LEFT, space.units_per_metre = 1;
    RingerReplay *replay = finish(arena, &space);
    RingerReplayInfo info;
    RingerSnapshot world;
    RingerCaption caption;
    CHECK_OK(ringer_replay_get_info(replay, &info, sizeof info));
    CHECK(info.last_ms == 11950 && !info.truncated && info.has_exact_log && !strcmp(info.map, "hall"));
    CHECK_OK(ringer_replay_sample(replay, 10000, &world, sizeof world));
    CHECK(world.player_count == 4 && world.item_count > 0 && world.players[2].health == then.health);
    CHECK_NEAR(world.players[2].origin.z * 32, then.origin.y, 0.07);
    CHECK_OK(ringer_replay_get_caption(replay, 2, &caption, sizeof caption));
    CHECK(!strcmp(caption.name, "Bot 3") && caption.activity != RINGER_NONE);

    RingerReplayEvent events[64];
    uint32_t count;
    CHECK_OK(ringer_replay_get_events(replay, 9950, 10000, events, 64, sizeof *events, &count));
    CHECK(count > 0 && events[0].kind == RINGER_NOTE_HOST && !strcmp(events[0].text, "bell"));
    CHECK(events[0].payload_length == 3 && !memcmp(events[0].payload, "a\0b", 3) && events[0].position.y == 2);
    CHECK_REFUSED(replay, replay, ringer_replay_sample(replay, NAN, &world, sizeof world), RINGER_STATUS_INVALID,
                  "time_ms");
    ringer_replay_destroy(replay);
}

TEST(a_pause_leaves_a_gap_in_the_movie_and_none_in_the_rewind_window) {
    Arena *arena = start_recorded_match();
    int64_t oldest, newest;
    CHECK(ringer_rewind_get_span(arena->session, &oldest, &newest) == RINGER_STATUS_NOT_FOUND);
    play(arena, 10000);
    CHECK_OK(ringer_recorder_pause(arena->session));
    uint32_t steps = arena->state.event_totals[RINGER_EVENT_FOOTSTEP], during, after;
    play(arena, 10000);
    CHECK(arena->state.event_totals[RINGER_EVENT_FOOTSTEP] > steps);
    CHECK_OK(ringer_rewind_get_span(arena->session, &oldest, &newest));
    CHECK(oldest < newest && newest >= 19000 && newest < 20000);
    CHECK_OK(ringer_recorder_resume(arena->session));
    play(arena, 10000);

    RingerReplay *replay = finish(arena, NULL);
    CHECK_OK(ringer_replay_get_events(replay, 10000, 19950, NULL, 0, 0, &during));
    CHECK_OK(ringer_replay_get_events(replay, 20000, 30000, NULL, 0, 0, &after));
    CHECK(during == 0 && after > 0);
    ringer_replay_destroy(replay);
}

/* Where a signed and an unsigned 32-bit clock would wrap, and near the end of the header's range. */
TEST(a_match_is_played_recorded_and_rewound_across_the_limits_of_32_bits) {
    const int64_t limits[] = {INT64_C(1) << 31, INT64_C(1) << 32, (INT64_C(1) << 52) - 60000};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        RingerError error;
        Arena *arena = start_recorded_match();
        const int64_t start = arena->state.time_ms = limits[i] - 20000;
        play(arena, 22000);
        uint64_t hash = arena->state.command_hash;
        CHECK(arena_rewind(arena, limits[i] - 2000, &error) && arena->state.time_ms < limits[i]);
        play(arena, limits[i] + 2000 - arena->state.time_ms);
        CHECK(arena->state.command_hash == hash);
        const RingerPlayer then = arena->state.players[1].state;
        uint32_t before = arena->state.event_totals[RINGER_EVENT_DAMAGE], count;
        play(arena, 38000);
        CHECK(before > 0 && arena->state.event_totals[RINGER_EVENT_DAMAGE] > before);

        RingerReplay *replay = finish(arena, NULL);
        RingerReplayInfo info;
        RingerSnapshot world;
        RingerVerdict verdict;
        CHECK_OK(ringer_replay_get_info(replay, &info, sizeof info));
        CHECK(info.first_ms == start && info.last_ms == start + 59950 && !info.truncated && !info.damaged_blocks);
        CHECK_OK(ringer_replay_sample(replay, (double)(limits[i] + 2000), &world, sizeof world));
        CHECK(world.time_ms == limits[i] + 2000 && world.player_count == 4);
        CHECK_NEAR(world.players[1].origin.x, then.origin.x, 0.07);
        CHECK_OK(ringer_replay_get_events(replay, limits[i], INT64_MAX, NULL, 0, 0, &count));
        CHECK_OK(ringer_replay_verify(replay, &verdict, sizeof verdict));
        CHECK(count > 0 && verdict.identical && verdict.frames == 1200);
        ringer_replay_destroy(replay);
    }
}

TEST(the_hosts_floating_point_settings_change_no_command_and_are_kept) {
    Arena *arena = start_recorded_match();
    play(arena, 20000);
    RingerReplay *replay = finish(arena, NULL);
    RingerVerdict verdict;
    fenv_t usual;
    fegetenv(&usual);
    fesetround(FE_UPWARD);
#ifdef __SSE__
    /* Tiny numbers are flushed to zero, as in a Quake 3 server, and an inexact result is a trap. */
    _mm_setcsr((_mm_getcsr() | 0x8040) & ~0x103Fu);
    /* Read back, since Valgrind takes only the rounding. */
    const unsigned odd = _mm_getcsr();
#endif
    RingerStatus status = ringer_replay_verify(replay, &verdict, sizeof verdict);
    bool kept = fegetround() == FE_UPWARD;
#ifdef __SSE__
    kept = kept && _mm_getcsr() == odd;
#endif
    fesetenv(&usual);
    CHECK(!status && kept && verdict.identical && verdict.frames == 400);
    ringer_replay_destroy(replay);
}

TEST(a_rewound_match_repeats_itself_or_goes_another_way) {
    RingerError error;
    Arena *arena = start_recorded_match();
    play(arena, 20000);
    uint64_t hash = arena->state.command_hash;
    for (int changed = 0; changed < 2; changed++) {
        CHECK(arena_rewind(arena, 12345, &error) && arena->state.time_ms == 12000);
        for (uint32_t id = 0; changed && id < 4; id++) arena->state.players[id].state.health = 1;
        play(arena, 8000);
        CHECK((arena->state.command_hash != hash) == changed);
    }
    RingerReplay *replay = finish(arena, NULL);
    RingerVerdict verdict;
    CHECK_OK(ringer_replay_verify(replay, &verdict, sizeof verdict));
    CHECK(verdict.identical && verdict.same_build && verdict.frames == 400);
    ringer_replay_destroy(replay);
}

TEST(a_rewind_gives_the_world_as_it_was_submitted_and_the_events_since) {
    static RingerReplayEvent undone[1024];
    Arena *arena = start_recorded_match();
    play(arena, 5000);
    RingerPlayer then = arena->state.players[1].state;
    play(arena, 3000);
    RingerSnapshot world;
    uint32_t count;
    CHECK_REFUSED(session, arena->session, ringer_rewind_to(arena->session, -1, &world, sizeof world),
                  RINGER_STATUS_INVALID, "oldest");
    CHECK_OK(ringer_rewind_to(arena->session, 5000, &world, sizeof world));
    CHECK(world.time_ms == 5000 && !memcmp(&world.players[1], &then, sizeof then));
    CHECK_OK(ringer_rewind_get_undone(arena->session, undone, 1024, sizeof *undone, &count));
    CHECK(count > 10 && undone[count - 1].time_ms > 5000);
    for (uint32_t i = 1; i < count; i++) CHECK(undone[i].time_ms <= undone[i - 1].time_ms);
    CHECK_OK(ringer_session_submit(arena->session, &world));
    arena_destroy(arena);
}

TEST(a_replay_is_shown_mined_and_exported) {
    Arena *arena = start_recorded_match();
    play(arena, 30000);
    RingerReplay *replay = finish(arena, NULL);
    RingerMiner *miner;
    const char *text = "";
    CHECK(!ringer_replay_make_page(replay, &text) && strstr(text, "<canvas"));
    CHECK(!ringer_replay_export(replay, NULL, &text) && strstr(text, "\"death\"") && strstr(text, "\"Bot 1\""));
    CHECK_OK(ringer_miner_create(&miner, NULL));
    CHECK_OK(ringer_miner_add(miner, replay, "first"));
    CHECK(!ringer_miner_report(miner, RINGER_REPORT_TEXT, &text) && strstr(text, "Causes of death"));
    CHECK_REFUSED(miner, miner, ringer_miner_report(miner, 9, &text), RINGER_STATUS_INVALID, "RINGER_REPORT_");
    ringer_miner_destroy(miner);
    ringer_replay_destroy(replay);
}

TEST(a_recorder_names_what_is_wrong) {
    Arena *arena = start_match(1, 1);
    RingerSession *session = arena->session;
    RingerRecorderSettings settings;
    RingerReplay *replay;
    RingerError error;
    ringer_recorder_settings_init(&settings, sizeof settings);
    CHECK_REFUSED(session, session, ringer_recorder_pause(session), RINGER_STATUS_INVALID, "not recording");
    settings.path = "no/such/folder/a.replay";
    CHECK_REFUSED(session, session, ringer_recorder_start(session, &settings), RINGER_STATUS_FILE, "no/such/folder");
    CHECK_OK(ringer_recorder_start(session, NULL));
    CHECK_REFUSED(session, session, ringer_recorder_start(session, NULL), RINGER_STATUS_INVALID, "already");
    CHECK_REFUSED(session, session, ringer_recorder_set_phase(session, 3), RINGER_STATUS_INVALID, "phase");
    CHECK_ERROR(ringer_replay_create("hello", 5, NULL, &replay, &error), RINGER_STATUS_BAD_REPLAY, error,
                "not a Ringer replay");
    arena_destroy(arena);
}

TEST(objectives_classes_orders_and_chat_are_recorded_and_repeated) {
    RingerError error;
    ArenaOptions options = {
        .bots = 6, .skill = 5, .seed = 1, .teams = true, .heist = true, .record = true, .exact_log = true};
    Arena *arena = arena_create(hall(), &options, &error);
    play(arena, 60000);
    RingerSnapshot then = arena_snapshot(arena), world;
    uint32_t class_number = arena->state.players[4].state.class_number;
    /* Without its bot, player 0 is a person, whose words are orders. */
    CHECK_OK(ringer_bot_remove(arena->session, arena->bots[0]));
    arena->state.players[0].state.flags &= ~(uint32_t)RINGER_BODY_BOT;
    arena->state.players[0].state.life = RINGER_LIFE_ALIVE;
    play(arena, 50);
    CHECK_OK(ringer_chat_tell(arena->session, 0, RINGER_CHAT_TEAM, 0, "^1everyone follow me"));
    CHECK_OK(ringer_chat_tell(arena->session, 0, RINGER_CHAT_PRIVATE, 2, "a secret"));
    play(arena, 10000);

    RingerReplay *replay = finish(arena, NULL);
    RingerVerdict verdict;
    const char *text = "";
    CHECK_OK(ringer_replay_sample(replay, 60000, &world, sizeof world));
    CHECK(world.objective_count == then.objective_count && world.objective_count > 0);
    CHECK(world.red_score == then.red_score && world.blue_score == then.blue_score);
    CHECK(world.players[4].class_number == class_number);
    CHECK(!ringer_replay_export(replay, NULL, &text) && strstr(text, "\"score\""));
    CHECK(strstr(text, "\"everyone follow me\"") && !strstr(text, "secret"));
    CHECK(!ringer_replay_verify(replay, &verdict, sizeof verdict) && verdict.identical);
    ringer_replay_destroy(replay);
}
