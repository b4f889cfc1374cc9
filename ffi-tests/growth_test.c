/* Programs built against an older or a newer header than the library's. */
#include "harness.h"

#include <stdlib.h>

enum { CANARY = 0x5A5A5A5A };

TEST(the_library_is_the_headers_version) { CHECK(ringer_version_get() == RINGER_VERSION); }

TEST(a_shorter_struct_is_filled_only_as_far_as_it_goes) {
    RingerEvent event;
    memset(&event, 0x5A, sizeof event);
    CHECK_OK(ringer_event_init(&event, offsetof(RingerEvent, other)));
    CHECK(event.size == offsetof(RingerEvent, other) && event.player == RINGER_NONE && event.other == CANARY);
}

TEST(a_longer_struct_has_its_unknown_fields_zeroed) {
    struct {
        RingerEvent known;
        uint32_t newer[3];
    } event;
    memset(&event, 0x5A, sizeof event);
    CHECK_OK(ringer_event_init(&event.known, sizeof event));
    CHECK(event.known.size == sizeof event && event.known.other == RINGER_NONE && event.newer[2] == 0);
}

TEST(a_size_that_was_never_set_is_refused) {
    RingerPlayer player;
    const uint32_t sizes[] = {0, 3, sizeof player - 1, CANARY};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) CHECK(ringer_player_init(&player, sizes[i]) == RINGER_STATUS_INVALID);
}

/* It is allocated at its exact size, so that a sanitizer would catch a read past it. */
TEST(fields_that_an_older_program_lacks_keep_their_defaults) {
    const uint32_t size = offsetof(RingerSweep, hull_min);
    RingerSweep sweep, *older = malloc(size);
    if (!older) abort();
    ringer_sweep_init(&sweep, size);
    sweep.from = (RingerVec3){400, 0, 100};
    sweep.to = (RingerVec3){400, 0, -50};
    memcpy(older, &sweep, size);

    Arena *arena = start_match(0, 1);
    RingerHit hit;
    CHECK_OK(ringer_scene_sweep(arena->scene, older, &hit, sizeof hit));
    CHECK(hit.contents == RINGER_CONTENTS_SOLID);
    CHECK_NEAR(hit.end.z, 0.125, 0.001);
    arena_destroy(arena);
    free(older);
}

TEST(an_older_program_leaves_the_rules_that_it_cannot_see) {
    RingerRules *rules;
    RingerMovementRules movement;
    ringer_rules_create(RINGER_PRESET_QUAKE3, NULL, &rules, NULL);
    memset(&movement, 0x5A, sizeof movement);
    CHECK_OK(ringer_rules_get_movement(rules, &movement, offsetof(RingerMovementRules, run_speed)));
    movement.gravity = 400;
    CHECK_OK(ringer_rules_set_movement(rules, &movement));
    CHECK_OK(ringer_rules_get_movement(rules, &movement, sizeof movement));
    CHECK(movement.gravity == 400 && movement.run_speed == 320);
    ringer_rules_destroy(rules);
}

TEST(a_newer_program_plays_and_keeps_its_own_fields) {
    struct {
        RingerPlayer known;
        uint64_t newer;
    } player;
    struct {
        RingerCommand known;
        uint64_t newer;
    } commands[2];
    Arena *arena = start_match(1, 1);
    player.known = arena->state.players[0].state;
    player.known.size = sizeof player;
    player.newer = commands[0].newer = commands[1].newer = CANARY;
    RingerSnapshot snapshot = arena_snapshot(arena);
    snapshot.players = &player.known;
    snapshot.player_stride = sizeof player;
    uint32_t count;
    CHECK_OK(ringer_session_submit(arena->session, &snapshot));
    CHECK_OK(ringer_session_step(arena->session));
    CHECK_OK(ringer_session_get_commands(arena->session, &commands->known, 2, sizeof *commands, &count));
    CHECK(count == 1 && commands[0].known.bot == arena->bots[0] && commands[0].known.size == sizeof *commands);
    CHECK(commands[0].newer == 0 && commands[1].newer == CANARY);
    CHECK_OK(ringer_scene_move(arena->scene, &player.known, &commands->known, 50, NULL, 0));
    CHECK(player.known.yaw == commands->known.yaw && player.known.size == sizeof player && player.newer == CANARY);

    snapshot.player_stride = sizeof player.known;
    CHECK_REFUSED(session, arena->session, ringer_session_submit(arena->session, &snapshot), RINGER_STATUS_INVALID,
                  "more than the stride");
    arena_destroy(arena);
}

TEST(an_output_array_reports_the_count_that_it_needs) {
    Arena *arena = start_match(3, 1);
    RingerSession *session = arena->session;
    RingerCommand commands[2] = {{.size = CANARY}};
    uint32_t count = 0;
    play(arena, 100);
    CHECK_OK(ringer_session_get_commands(session, NULL, 0, 0, &count));
    CHECK(count == 3);
    count = 0;
    CHECK_REFUSED(session, session, ringer_session_get_commands(session, commands, 2, sizeof *commands, &count),
                  RINGER_STATUS_TOO_SMALL, "there are 3");
    CHECK(count == 3 && commands[0].size == CANARY);
    arena_destroy(arena);
}
