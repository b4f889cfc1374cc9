/* Whole matches in the arena. */
#include "harness.h"

#include <stdlib.h>

TEST(bots_run_collect_fight_and_respawn) {
    Arena *arena = start_match(4, 1);
    play(arena, 300000);
    int kills = 0, own_fault_deaths = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const ArenaPlayer *player = &arena->state.players[i];
        CHECK(player->kills > 0 && player->deaths > 1 && player->pickups >= 10);
        kills += player->kills;
        own_fault_deaths += player->own_fault_deaths;
    }
    CHECK(kills >= 30);
    CHECK(own_fault_deaths * 4 <= kills);
    CHECK(arena->state.event_totals[RINGER_EVENT_EXPLOSION] > 0);
    arena_destroy(arena);
}

static uint64_t hash_of_match(uint64_t seed) {
    Arena *arena = start_match(4, seed);
    play(arena, 30000);
    uint64_t hash = arena->state.command_hash;
    arena_destroy(arena);
    return hash;
}

TEST(a_seed_decides_the_match) {
    CHECK(hash_of_match(7) == hash_of_match(7));
    CHECK(hash_of_match(7) != hash_of_match(8));
}

TEST(allies_hold_their_fire) {
    RingerError error;
    Arena *arena = arena_create(hall(), &(ArenaOptions){.bots = 2, .skill = 5, .seed = 1, .teams = true}, &error);
    if (!CHECK(arena != NULL)) return;
    arena->state.players[1].state.team = arena->state.players[0].state.team;
    play(arena, 60000);
    CHECK(arena->state.players[0].pickups > 0);
    CHECK(arena->state.event_totals[RINGER_EVENT_FIRE] == 0);
    arena->state.players[1].state.team = RINGER_TEAM_BLUE;
    play(arena, 120000);
    CHECK(arena->state.players[0].kills + arena->state.players[1].kills > 0);
    arena_destroy(arena);
}

TEST(a_restored_match_plays_the_same_again) {
    static ArenaState saved;
    Arena *arena = start_match(4, 3);
    RingerCheckpoint *checkpoint;
    play(arena, 20000);
    saved = arena->state;
    CHECK_OK(ringer_checkpoint_create(arena->session, &checkpoint));
    play(arena, 20000);
    uint64_t hash = arena->state.command_hash;

    for (int again = 0; again < 2; again++) {
        arena->state = saved;
        CHECK_OK(ringer_checkpoint_restore(arena->session, checkpoint));
        play(arena, 20000);
        CHECK(arena->state.command_hash == hash);
    }
    ringer_checkpoint_destroy(checkpoint);
    arena_destroy(arena);
}

TEST(a_bot_goes_where_it_is_sent) {
    const RingerVec3 gallery = {-640, 300, 217};
    Arena *arena = start_match(1, 1);
    CHECK_OK(ringer_bot_send(arena->session, arena->bots[0], &gallery));
    play(arena, 20000);
    RingerVec3 at = arena->state.players[0].state.origin;
    CHECK(hypotf(at.x - gallery.x, at.y - gallery.y) < 48 && fabsf(at.z - gallery.z) < 8);

    RingerExplanation explanation;
    CHECK_OK(ringer_bot_explain(arena->session, arena->bots[0], &explanation, sizeof explanation));
    CHECK(explanation.enemy == RINGER_NONE);
    CHECK_NEAR(explanation.goal.x, gallery.x, 1);

    int pickups = arena->state.players[0].pickups;
    CHECK_OK(ringer_bot_send(arena->session, arena->bots[0], NULL));
    play(arena, 20000);
    CHECK(arena->state.players[0].pickups > pickups);
    arena_destroy(arena);
}

TEST(a_session_outlives_its_level) {
    RingerError error;
    RingerLevel *level = arena_level_create(&error);
    Arena *arena = arena_create(level, &(ArenaOptions){.bots = 4, .skill = 5, .seed = 7}, &error);
    ringer_level_destroy(level);
    if (!CHECK(arena != NULL)) return;
    play(arena, 30000);
    CHECK(arena->state.command_hash == hash_of_match(7));
    arena_destroy(arena);
}
