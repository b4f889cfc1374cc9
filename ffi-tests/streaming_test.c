/* Sections that come and go: a floor in the level, and an annex that carries it on to the east. */
#include "changing.h"

#include <stdlib.h>

#define REFUSED(call, status, words) CHECK_REFUSED(session, world.session, call, RINGER_STATUS_##status, words)

static const RingerVec3 HOME[2] = {{-2048, -512, -16}, {0, 512, 0}}, ANNEX[2] = {{0, -512, -16}, {2048, 512, 0}};
static const RingerVec3 WEST = {-1900, 0, 24}, NORTH_WEST = {-1900, 400, 24}, EAST = {1900, 0, 24};

typedef struct {
    RingerSession *session;
    RingerScene *scene;
    RingerLevel *annex;
} World;

typedef struct {
    uint8_t *bytes;
    uint32_t length;
} Baked;

static World make_world(const RingerRules *rules) {
    World world = {.annex = make_block(NULL, ANNEX[0], ANNEX[1])};
    RingerLevel *home = make_block(NULL, HOME[0], HOME[1]);
    CHECK_OK(ringer_session_create(home, rules, NULL, &world.session, NULL));
    CHECK_OK(ringer_scene_create(home, rules, &world.scene, NULL));
    ringer_level_destroy(home);
    return world;
}

static void end_world(World world) {
    ringer_session_destroy(world.session);
    ringer_scene_destroy(world.scene);
    ringer_level_destroy(world.annex);
}

static RingerSection load(World world, const RingerLevel *solids, Baked baked) {
    RingerSection section = 0;
    CHECK_OK(ringer_section_load(world.session, solids, baked.bytes, baked.length, &section));
    settle(world.session);
    return section;
}

static void unload(World world, RingerSection section) {
    CHECK_OK(ringer_section_remove(world.session, section));
    settle(world.session);
}

/* The caller frees the bytes. */
static Baked bake(World world) {
    Baked baked = {0};
    CHECK_OK(ringer_section_bake(world.session, &ANNEX[0], &ANNEX[1], NULL, 0, &baked.length));
    if (!CHECK(baked.length > 0) || !(baked.bytes = malloc(baked.length))) abort();
    CHECK_OK(ringer_section_bake(world.session, &ANNEX[0], &ANNEX[1], baked.bytes, baked.length, &baked.length));
    return baked;
}

static Baked bake_elsewhere(const RingerRules *rules) {
    World world = make_world(rules);
    load(world, world.annex, (Baked){0});
    Baked baked = bake(world);
    end_world(world);
    return baked;
}

static bool can_see(World world, RingerVec3 from, RingerVec3 to) {
    uint32_t clear = 2;
    CHECK_OK(ringer_scene_copy_destruction(world.scene, world.session));
    CHECK_OK(ringer_scene_check_sight(world.scene, &from, &to, &clear));
    return clear;
}

static bool has_annex_solids(World world) { return !can_see(world, EAST, AT(EAST.x, EAST.y, -100)); }

static bool is_joined(World world) {
    uint32_t there = find_route(world.session, walk(WEST, EAST)).count;
    CHECK(there == find_route(world.session, walk(EAST, WEST)).count && (there == 0 || there == 2));
    return there > 0;
}

TEST(an_added_wall_blocks_sight_at_once_and_paths_go_round_it) {
    const RingerVec3 behind = {-500, 0, 24};
    World world = make_world(NULL);
    RingerLevel *wall = make_block(NULL, AT(-1000, -512, 0), AT(-960, 200, 200));
    RingerSection section;
    CHECK(can_see(world, WEST, behind));
    CHECK_OK(ringer_section_load(world.session, wall, NULL, 0, &section));
    ringer_level_destroy(wall);
    CHECK(!can_see(world, WEST, behind) && can_see(world, WEST, NORTH_WEST));
    CHECK(mesh_status(world.session).waiting_tiles > 0);
    settle(world.session);
    Route route = find_route(world.session, walk(WEST, behind));
    CHECK(route.count > 2 && route.waypoints[1].position.y > 200);

    unload(world, section);
    CHECK(can_see(world, WEST, behind) && find_route(world.session, walk(WEST, behind)).count == 2);
    end_world(world);
}

TEST(a_bot_climbs_onto_an_added_solid_and_falls_when_it_goes) {
    const RingerVec3 top = {-1000, 0, 40 + 24};
    RingerBuilder *builder = begin_course(AT(WEST.x, 0, STAND));
    add_block(builder, HOME[0], HOME[1]);
    Arena *arena = start_course(builder, 1, 5);
    RingerLevel *wreck = make_block(NULL, AT(-1128, -128, 0), AT(-872, 128, 40));
    RingerSection section;
    CHECK_OK(ringer_section_load(arena->session, wreck, NULL, 0, &section));
    CHECK_OK(ringer_scene_copy_destruction(arena->scene, arena->session));
    ringer_level_destroy(wreck);
    CHECK(run_to(arena, top) < 10);
    play(arena, 1000);
    CHECK_NEAR(runner(arena)->origin.z, top.z, 1);

    CHECK_OK(ringer_section_remove(arena->session, section));
    CHECK_OK(ringer_scene_copy_destruction(arena->scene, arena->session));
    CHECK(run_to(arena, AT(top.x, top.y, 24)) < 10);
    arena_destroy(arena);
}

TEST(a_section_joins_at_its_border_and_frees_its_memory_when_it_goes) {
    World world = make_world(NULL);
    RingerPath ashore = request_path(world.session, WEST, NORTH_WEST, 0);
    CHECK(!is_joined(world) && !has_annex_solids(world));
    RingerSection section = load(world, world.annex, (Baked){0});
    CHECK(is_joined(world) && has_annex_solids(world));
    uint32_t loaded = mesh_status(world.session).kilobytes;

    RingerPath across = request_path(world.session, WEST, EAST, 0);
    CHECK(finish_path(world.session, across).state == RINGER_PATH_VALID);
    unload(world, section);
    CHECK(finish_path(world.session, across).state == RINGER_PATH_NEEDS_REPATHING);
    CHECK(finish_path(world.session, ashore).state == RINGER_PATH_VALID);
    CHECK(!is_joined(world) && !has_annex_solids(world));
    CHECK(mesh_status(world.session).kilobytes < loaded);
    end_world(world);
}

TEST(a_baked_section_loads_with_its_solids_or_without) {
    World world = make_world(NULL);
    RingerSection section = load(world, world.annex, (Baked){0});
    Baked baked = bake(world);
    unload(world, section);
    for (int with_solids = 0; with_solids < 2; with_solids++) {
        section = load(world, with_solids ? world.annex : NULL, baked);
        CHECK(is_joined(world) && has_annex_solids(world) == with_solids);
        unload(world, section);
        CHECK(!is_joined(world) && !has_annex_solids(world));
        CHECK(can_walk(world.session, WEST, AT(-32, 0, 24)));
    }
    free(baked.bytes);
    end_world(world);
}

TEST(a_baked_section_serves_another_session_and_leaves_out_obstacles) {
    World baker = make_world(NULL);
    RingerObstacle wall;
    CHECK_OK(ringer_obstacle_add(baker.session, &AT(1000, -600, 0), &AT(1050, 600, 64), &wall));
    load(baker, baker.annex, (Baked){0});
    CHECK(!is_joined(baker));
    Baked baked = bake(baker);
    end_world(baker);

    for (int with_solids = 0; with_solids < 2; with_solids++) {
        World world = make_world(NULL);
        RingerSection section;
        uint8_t *copy = malloc(baked.length);
        if (!copy) abort();
        memcpy(copy, baked.bytes, baked.length);
        CHECK_OK(ringer_section_load(world.session, with_solids ? world.annex : NULL, copy, baked.length, &section));
        /* The bytes need not outlive the call. */
        memset(copy, 0, baked.length);
        settle(world.session);
        CHECK(is_joined(world));
        free(copy);
        end_world(world);
    }
    free(baked.bytes);
}

TEST(damaged_baked_bytes_are_refused_and_add_nothing) {
    Baked baked = bake_elsewhere(NULL);
    World world = make_world(NULL);
    RingerSection section;
    for (uint32_t at = 0; at < baked.length; at++) {
        baked.bytes[at] ^= 1;
        RingerStatus flipped = ringer_section_load(world.session, world.annex, baked.bytes, baked.length, &section);
        baked.bytes[at] ^= 1;
        RingerStatus cut_short = ringer_section_load(world.session, world.annex, baked.bytes, at, &section);
        if (!CHECK(flipped == RINGER_STATUS_BAD_CACHE) || !CHECK(cut_short == RINGER_STATUS_BAD_CACHE)) break;
    }
    CHECK(mesh_status(world.session).waiting_tiles == 0 && !is_joined(world) && !has_annex_solids(world));
    load(world, world.annex, baked);
    CHECK(is_joined(world));
    free(baked.bytes);
    end_world(world);
}

TEST(a_section_baked_for_other_rules_is_refused) {
    RingerRules *rules;
    RingerMovementRules movement;
    CHECK_OK(ringer_rules_create(RINGER_PRESET_QUAKE3, NULL, &rules, NULL));
    CHECK_OK(ringer_rules_get_movement(rules, &movement, sizeof movement));
    movement.run_speed /= 2;
    CHECK_OK(ringer_rules_set_movement(rules, &movement));
    Baked baked = bake_elsewhere(rules);
    World world = make_world(NULL);
    RingerSection section;
    CHECK(ringer_section_load(world.session, NULL, baked.bytes, baked.length, &section) == RINGER_STATUS_BAD_CACHE);
    free(baked.bytes);
    ringer_rules_destroy(rules);
    end_world(world);
}

TEST(a_tile_past_the_memory_limit_is_reported) {
    Baked kinds[] = {{0}, bake_elsewhere(NULL)};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        World world = make_world(NULL);
        RingerSection section;
        RingerMeshStatus status = {0};
        CHECK_OK(ringer_mesh_set_limit(world.session, 0));
        REFUSED(ringer_mesh_set_limit(world.session, 1025), INVALID, "1024");
        REFUSED(ringer_mesh_set_limit(world.session, UINT32_MAX), INVALID, "1024");
        CHECK_OK(ringer_section_load(world.session, world.annex, kinds[i].bytes, kinds[i].length, &section));
        for (int step = 0; step < 500; step++) CHECK_OK(ringer_session_step(world.session));
        REFUSED(ringer_mesh_poll(world.session, &status, sizeof status), BAD_LEVEL, "its limit is 0 MiB");
        CHECK(status.kilobytes > 0 && status.waiting_tiles == 0);
        /* It is told once, and what was there before still serves. */
        CHECK_OK(ringer_mesh_poll(world.session, &status, sizeof status));
        CHECK(!is_joined(world) && can_walk(world.session, WEST, AT(-32, 0, 24)));

        CHECK_OK(ringer_mesh_set_limit(world.session, 1024));
        unload(world, section);
        load(world, world.annex, kinds[i]);
        CHECK(is_joined(world));
        end_world(world);
    }
    free(kinds[1].bytes);
}

TEST(a_session_that_starts_early_builds_round_its_players_first) {
    const RingerVec3 start = {3900, 3900, 24}, goal = {3700, 3700, 24}, far = {-3900, -3900, 24};
    RingerLevel *level = make_block(NULL, AT(-4096, -4096, -16), AT(4096, 4096, 0));
    RingerSessionSettings settings;
    RingerSession *session;
    RingerError error;
    ringer_session_settings_init(&settings, sizeof settings);
    CHECK(settings.starts_early == 0);
    settings.starts_early = 2;
    CHECK_ERROR(ringer_session_create(level, NULL, &settings, &session, &error), RINGER_STATUS_INVALID, error,
                "starts_early is 2");
    settings.starts_early = 1;
    CHECK_OK(ringer_session_create(level, NULL, &settings, &session, NULL));
    uint32_t tiles = mesh_status(session).waiting_tiles, possible = 0;

    RingerPlayer player;
    RingerSnapshot snapshot;
    RingerPathRequest nearby = walk(start, goal);
    ringer_player_init(&player, sizeof player);
    ringer_snapshot_init(&snapshot, sizeof snapshot);
    player.origin = start;
    snapshot.players = &player, snapshot.player_count = 1, snapshot.player_stride = sizeof player;
    for (; snapshot.time_ms < 60000 && !possible; snapshot.time_ms += 50)
        CHECK_OK(ringer_session_submit(session, &snapshot) || ringer_session_step(session) ||
                 ringer_path_test(session, &nearby, &possible));
    CHECK(possible && mesh_status(session).waiting_tiles > tiles / 2);
    settle(session);
    CHECK(can_walk(session, start, far));
    ringer_session_destroy(session);

    /* Once the level has navigation, there is nothing to wait for. */
    CHECK_OK(ringer_session_create(level, NULL, NULL, &session, NULL));
    ringer_session_destroy(session);
    CHECK_OK(ringer_session_create(level, NULL, &settings, &session, NULL));
    CHECK(mesh_status(session).waiting_tiles == 0 && can_walk(session, start, far));
    ringer_session_destroy(session);
    ringer_level_destroy(level);
}

TEST(bad_streaming_calls_are_refused_and_change_nothing) {
    World world = make_world(NULL);
    RingerSection section;
    RingerMeshStatus status;
    uint8_t byte = 7;
    uint32_t length = 0;
    REFUSED(ringer_section_load(world.session, NULL, NULL, 0, &section), INVALID, "solids, baked navigation, or both");
    REFUSED(ringer_section_load(world.session, world.annex, NULL, 0, NULL), NULL, "section");
    REFUSED(ringer_mesh_poll(world.session, NULL, sizeof status), NULL, "status");
    REFUSED(ringer_mesh_poll(world.session, &status, 0), INVALID, "size");
    CHECK(ringer_section_load(NULL, world.annex, NULL, 0, &section) == RINGER_STATUS_NULL);
    CHECK(ringer_section_bake(NULL, &HOME[0], &HOME[1], NULL, 0, &length) == RINGER_STATUS_NULL);
    CHECK(ringer_mesh_poll(NULL, &status, sizeof status) == RINGER_STATUS_NULL);
    CHECK(ringer_mesh_set_limit(NULL, 1) == RINGER_STATUS_NULL);
    CHECK(mesh_status(world.session).waiting_tiles == 0 && !has_annex_solids(world));

    REFUSED(ringer_section_bake(world.session, NULL, &HOME[1], NULL, 0, &length), NULL, "min");
    REFUSED(ringer_section_bake(world.session, &HOME[0], &AT(NAN, 0, 0), NULL, 0, &length), INVALID, "max");
    REFUSED(ringer_section_bake(world.session, &HOME[1], &HOME[0], NULL, 0, &length), INVALID, "min is above max");
    REFUSED(ringer_section_bake(world.session, &HOME[0], &HOME[1], NULL, 0, NULL), NULL, "");
    REFUSED(ringer_section_bake(world.session, &HOME[0], &HOME[1], &byte, 1, &length), TOO_SMALL, "");
    CHECK(byte == 7 && length > 1);

    RingerSection gone = load(world, world.annex, (Baked){0});
    unload(world, gone);
    CHECK_OK(ringer_section_load(world.session, world.annex, NULL, 0, &section));
    REFUSED(ringer_section_bake(world.session, &ANNEX[0], &ANNEX[1], NULL, 0, &length), INVALID, "still being built");
    REFUSED(ringer_section_remove(world.session, gone), STALE_HANDLE, "section");
    REFUSED(ringer_section_set_loaded(world.session, section, 0), STALE_HANDLE, "section");
    REFUSED(ringer_obstacle_remove(world.session, section), STALE_HANDLE, "obstacle");
    REFUSED(ringer_area_remove(world.session, section), STALE_HANDLE, "area");
    settle(world.session);
    CHECK(is_joined(world) && has_annex_solids(world));
    end_world(world);
}
