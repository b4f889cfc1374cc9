/* Sessions whose rules are not those that the arena plays by. */
#include "harness.h"

enum { RIFLE = 1, SCATTERGUN, LAUNCHER, LANCE, UNKNOWN = 9, MINUTE = 60000 };

static Arena *start_learning(uint64_t seed) {
    Arena *arena = start_match(6, seed);
    CHECK_OK(ringer_session_set_learning(arena->session, RINGER_LEARN_WEAPONS | RINGER_LEARN_MOVEMENT));
    return arena;
}

static bool has_learned(Arena *arena, uint32_t number, RingerWeaponRules *weapon) {
    return ringer_session_get_learned_weapon(arena->session, number, weapon, sizeof *weapon) == RINGER_STATUS_OK;
}

static RingerMovementFit fit_of(Arena *arena, uint32_t preset) {
    RingerMovementFit fit = {0};
    CHECK_OK(ringer_session_get_movement_fit(arena->session, preset, &fit, sizeof fit));
    return fit;
}

TEST(true_rules_are_left_alone_and_the_match_is_the_same) {
    Arena *learning = start_learning(1), *plain = start_match(6, 1);
    play(learning, 2 * MINUTE), play(plain, 2 * MINUTE);
    CHECK(learning->state.command_hash == plain->state.command_hash);
    RingerWeaponRules weapon;
    for (uint32_t number = 0; number < RINGER_MAX_WEAPONS; number++) CHECK(!has_learned(learning, number, &weapon));
    RingerMovementFit given = fit_of(learning, RINGER_NONE);
    CHECK(given.steps == 400 && given.agreed >= 396);
    CHECK(fit_of(learning, RINGER_PRESET_QUAKE3).agreed == given.agreed);
    CHECK(fit_of(learning, RINGER_PRESET_CPM).agreed < 300);
    CHECK(fit_of(plain, RINGER_NONE).steps == 0);
    arena_destroy(learning), arena_destroy(plain);
}

TEST(changed_weapons_are_learned) {
    Arena *arena = start_learning(2);
    RingerWeaponRules *launcher = &arena->weapons[LAUNCHER], weapon;
    launcher->speed = 1500, launcher->damage = 70, launcher->refire_ms = 500;
    launcher->splash_damage = 60, launcher->splash_radius = 200;
    arena->weapons[SCATTERGUN].damage = 7;
    arena->weapons[RIFLE].speed = 3000;
    play(arena, 4 * MINUTE);
    if (CHECK(has_learned(arena, LAUNCHER, &weapon))) {
        CHECK(weapon.speed == 1500 && weapon.damage == 70 && weapon.refire_ms == 500 && weapon.gravity == 0);
        CHECK_NEAR(weapon.splash_damage, 60, 6);
        CHECK_NEAR(weapon.splash_radius, 200, 20);
    }
    CHECK(has_learned(arena, SCATTERGUN, &weapon) && weapon.damage == 7 && weapon.speed == 0);
    CHECK(has_learned(arena, RIFLE, &weapon) && weapon.speed == 3000 && weapon.damage == 7);
    CHECK(!has_learned(arena, LANCE, &weapon));

    CHECK_OK(ringer_session_set_learning(arena->session, 0));
    CHECK(!has_learned(arena, LAUNCHER, &weapon));
    arena_destroy(arena);
}

TEST(a_launcher_that_hits_at_once_is_no_longer_led) {
    Arena *arena = start_learning(3);
    RingerWeaponRules weapon;
    arena->weapons[LAUNCHER].speed = 0;
    play(arena, MINUTE);
    CHECK(has_learned(arena, LAUNCHER, &weapon) && weapon.speed == 0 && weapon.splash_radius == 0);
    arena_destroy(arena);
}

static void play_with_unknown_weapon(Arena *arena, int32_t ammo) {
    for (int second = 0; second < 60; second++) {
        for (uint32_t id = 0; id < arena->state.player_count; id++) {
            arena->state.players[id].state.weapons |= 1u << UNKNOWN;
            arena->state.players[id].state.ammo[UNKNOWN] = ammo;
        }
        play(arena, 1000);
    }
}

TEST(a_weapon_that_the_rules_lack_is_tried_and_learned) {
    Arena *arena = start_learning(4);
    RingerWeaponRules weapon;
    arena->weapons[UNKNOWN] = arena->weapons[LANCE];
    arena->weapons[UNKNOWN].damage = 45, arena->weapons[UNKNOWN].refire_ms = 350;
    play_with_unknown_weapon(arena, 20);
    CHECK(has_learned(arena, UNKNOWN, &weapon) && weapon.damage == 45 && weapon.refire_ms == 350 && weapon.speed == 0);
    arena_destroy(arena);
}

TEST(a_weapon_that_never_fires_is_given_up) {
    Arena *arena = start_learning(5);
    RingerWeaponRules weapon;
    arena->weapons[UNKNOWN].ammo_per_shot = 1000;
    play_with_unknown_weapon(arena, 20);
    CHECK(has_learned(arena, UNKNOWN, &weapon) && weapon.damage == 0);
    int kills = 0;
    for (uint32_t id = 0; id < arena->state.player_count; id++) kills += arena->state.players[id].kills;
    CHECK(kills >= 5);
    arena_destroy(arena);
}

TEST(a_checkpoint_takes_back_what_was_learned_since) {
    static ArenaState saved;
    Arena *arena = start_learning(6);
    RingerCheckpoint *checkpoint;
    RingerWeaponRules weapon;
    arena->weapons[RIFLE].damage = 12;
    saved = arena->state;
    CHECK_OK(ringer_checkpoint_create(arena->session, &checkpoint));
    play(arena, 30000);
    uint64_t hash = arena->state.command_hash;
    CHECK(has_learned(arena, RIFLE, &weapon) && weapon.damage == 12);

    arena->state = saved;
    CHECK_OK(ringer_checkpoint_restore(arena->session, checkpoint));
    CHECK(!has_learned(arena, RIFLE, &weapon));
    play(arena, 30000);
    CHECK(arena->state.command_hash == hash);
    ringer_checkpoint_destroy(checkpoint);
    arena_destroy(arena);
}

TEST(a_game_with_another_presets_movement_fits_that_preset) {
    Arena *arena = start_learning(7);
    RingerRules *rules = arena_rules_create(false, NULL);
    CHECK_OK(ringer_rules_set_handling(rules, RINGER_PRESET_CPM));
    ringer_scene_destroy(arena->scene);
    CHECK_OK(ringer_scene_create(hall(), rules, &arena->scene, NULL));
    play(arena, MINUTE);
    CHECK(fit_of(arena, RINGER_PRESET_CPM).agreed >= 396);
    CHECK(fit_of(arena, RINGER_NONE).agreed < 300);
    ringer_rules_destroy(rules);
    arena_destroy(arena);
}

TEST(unknown_things_to_learn_are_refused) {
    Arena *arena = start_match(1, 1);
    RingerSession *session = arena->session;
    RingerMovementFit fit;
    CHECK_REFUSED(session, session, ringer_session_set_learning(session, 8), RINGER_STATUS_INVALID, "RINGER_LEARN_");
    CHECK_REFUSED(session, session, ringer_session_get_movement_fit(session, 9, &fit, sizeof fit),
                  RINGER_STATUS_INVALID, "preset is 9");
    arena_destroy(arena);
}
