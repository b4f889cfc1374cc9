/* A changing world, on two islands that a bridge joins. */
#include "harness.h"

#define REFUSED(call, status, words) CHECK_REFUSED(session, world.session, call, RINGER_STATUS_##status, words)

enum { STAND = 24, ANY_WAY = RINGER_ABILITY_CUSTOM, MOST_WAYPOINTS = 64 };
static const RingerVec3 WEST = {-600, 0, STAND}, EAST = {600, 0, STAND}, NORTH_WEST = {-600, 200, STAND};
static const RingerVec3 BRIDGE[2] = {{-256, -64, -16}, {256, 64, 0}}, ON_BRIDGE[2] = {{-32, -80, 0}, {32, 80, 64}};

typedef struct {
    RingerSession *session;
    RingerScene *scene;
    uint32_t first_of_bridge, solids_of_bridge;
    RingerPath across, ashore; /* Over the bridge, and nowhere near it. */
} Islands;

static Islands make_islands(void) {
    Islands world;
    RingerBuilder *builder;
    RingerLevel *level;
    ringer_builder_create(NULL, &builder, NULL);
    ringer_builder_add_box(builder, &(RingerVec3){-768, -256, -16}, &(RingerVec3){-256, 256, 0}, RINGER_CONTENTS_SOLID);
    ringer_builder_add_box(builder, &(RingerVec3){256, -256, -16}, &(RingerVec3){768, 256, 0}, RINGER_CONTENTS_SOLID);
    ringer_builder_add_box(builder, &BRIDGE[0], &BRIDGE[1], RINGER_CONTENTS_SOLID);
    CHECK_OK(ringer_builder_get_last_solids(builder, &world.first_of_bridge, &world.solids_of_bridge));
    CHECK_OK(ringer_level_create(builder, &level, NULL));
    CHECK_OK(ringer_session_create(level, NULL, NULL, &world.session, NULL));
    CHECK_OK(ringer_scene_create(level, NULL, &world.scene, NULL));
    ringer_builder_destroy(builder);
    ringer_level_destroy(level);

    world.across = request_path(world.session, WEST, EAST, ANY_WAY);
    world.ashore = request_path(world.session, WEST, NORTH_WEST, ANY_WAY);
    RingerPath changed[2];
    uint32_t count;
    CHECK_OK(ringer_session_step(world.session));
    CHECK(!ringer_path_poll_changed(world.session, NULL, 0, &count) && count == 2);
    REFUSED(ringer_path_poll_changed(world.session, changed, 1, &count), TOO_SMALL, "there are 2");
    CHECK(!ringer_path_poll_changed(world.session, changed, 2, &count) && count == 2);
    return world;
}

static void sink(Islands world) {
    ringer_session_destroy(world.session);
    ringer_scene_destroy(world.scene);
}

static void check_only_the_crossing_changed(Islands world) {
    RingerPath changed[2];
    uint32_t count;
    CHECK_OK(ringer_session_step(world.session));
    CHECK(!ringer_path_poll_changed(world.session, changed, 2, &count) && count == 1 && changed[0] == world.across);
    CHECK(finish_path(world.session, world.across).state == RINGER_PATH_NEEDS_REPATHING);
    CHECK(finish_path(world.session, world.ashore).state == RINGER_PATH_VALID);
}

/* By a path and by the immediate test, which must agree. */
static bool can_cross(Islands world) {
    RingerPathRequest request;
    uint32_t possible = 2;
    ringer_path_request_init(&request, sizeof request);
    request.from = WEST, request.to = EAST;
    CHECK_OK(ringer_path_repath(world.session, world.across, &WEST));
    uint32_t state = finish_path(world.session, world.across).state;
    CHECK_OK(ringer_path_test(world.session, &request, &possible));
    CHECK(state == (possible ? RINGER_PATH_VALID : RINGER_PATH_NO_PATH));
    return possible;
}

TEST(an_obstacle_blocks_only_what_it_is_in_the_way_of) {
    Islands world = make_islands();
    RingerObstacle crate;
    CHECK_OK(ringer_obstacle_add(world.session, &ON_BRIDGE[0], &ON_BRIDGE[1], &crate));
    check_only_the_crossing_changed(world);
    CHECK(!can_cross(world));

    CHECK_OK(ringer_obstacle_move(world.session, crate, &(RingerVec3){400, -40, 0}, &(RingerVec3){480, 40, 64}));
    CHECK(can_cross(world) && finish_path(world.session, world.across).waypoint_count > 2);
    REFUSED(ringer_obstacle_move(world.session, crate, &ON_BRIDGE[1], &ON_BRIDGE[0]), INVALID, "min is above max");
    REFUSED(ringer_section_remove(world.session, crate), STALE_HANDLE, "section");
    CHECK_OK(ringer_obstacle_remove(world.session, crate));
    REFUSED(ringer_obstacle_remove(world.session, crate), STALE_HANDLE, "obstacle");

    REFUSED(ringer_obstacle_add(world.session, &ON_BRIDGE[0], &ON_BRIDGE[1], NULL), NULL, "obstacle is null");
    CHECK(can_cross(world) && finish_path(world.session, world.across).waypoint_count == 2);
    sink(world);
}

TEST(no_path_enters_an_unloaded_section) {
    Islands world = make_islands();
    RingerSection section;
    CHECK_OK(ringer_section_add(world.session, &ON_BRIDGE[0], &ON_BRIDGE[1], &section));
    CHECK_OK(ringer_section_set_loaded(world.session, section, 0));
    check_only_the_crossing_changed(world);
    CHECK(!can_cross(world));
    CHECK(!ringer_section_set_loaded(world.session, section, 1) && can_cross(world));
    CHECK(!ringer_section_set_loaded(world.session, section, 0) && !ringer_section_remove(world.session, section));
    CHECK(can_cross(world));
    sink(world);
}

TEST(a_hosts_link_is_taken_and_gives_its_tag_back) {
    const uint64_t tag = 0xFEDCBA9876543210u;
    Islands world = make_islands();
    RingerLinkSettings rope;
    RingerLink link;
    ringer_link_settings_init(&rope, sizeof rope);
    rope.from = (RingerVec3){-560, 0, STAND}, rope.to = (RingerVec3){560, 9000, STAND}, rope.tag = tag;
    REFUSED(ringer_link_add(world.session, &rope, &link), INVALID, "not near any ground");
    rope.to.y = 0;
    CHECK_OK(ringer_link_add(world.session, &rope, &link));
    CHECK(can_cross(world));

    RingerWaypoint waypoints[MOST_WAYPOINTS];
    uint32_t count = 0, taken = 0;
    CHECK_OK(
        ringer_path_get_waypoints(world.session, world.across, waypoints, MOST_WAYPOINTS, sizeof *waypoints, &count));
    for (uint32_t i = 0; i < count; i++)
        taken += waypoints[i].travel == RINGER_TRAVEL_CUSTOM && waypoints[i].tag == tag;
    CHECK(taken == 1);

    RingerPath seen[2];
    CHECK_OK(ringer_path_poll_changed(world.session, seen, 2, &count));
    CHECK_OK(ringer_link_remove(world.session, link));
    check_only_the_crossing_changed(world);
    sink(world);
}

static void check_the_bridge_is_gone(Islands world) {
    uint32_t rebuilding = 0, contents = 0;
    CHECK(!ringer_solids_poll(world.session, &rebuilding) && rebuilding);
    for (int step = 0; step < 1000 && rebuilding; step++)
        CHECK_OK(ringer_session_step(world.session) || ringer_solids_poll(world.session, &rebuilding));
    check_only_the_crossing_changed(world);
    CHECK(!rebuilding && !can_cross(world));

    const RingerVec3 in_bridge = {0, 0, -8};
    CHECK(!ringer_scene_get_contents(world.scene, &in_bridge, &contents) && contents == RINGER_CONTENTS_SOLID);
    CHECK_OK(ringer_scene_copy_destruction(world.scene, world.session));
    CHECK(!ringer_scene_get_contents(world.scene, &in_bridge, &contents) && contents == 0);
}

TEST(a_bridge_destroyed_by_number_is_rebuilt_away_until_a_checkpoint_brings_it_back) {
    Islands world = make_islands();
    RingerCheckpoint *before;
    CHECK_OK(ringer_checkpoint_create(world.session, &before));
    REFUSED(ringer_solids_remove(world.session, 2, 2), INVALID, "solids");
    REFUSED(ringer_solids_remove(world.session, 2, UINT32_MAX), INVALID, "solids");
    CHECK_OK(ringer_solids_remove(world.session, world.first_of_bridge, world.solids_of_bridge));
    check_the_bridge_is_gone(world);
    CHECK(!ringer_checkpoint_restore(world.session, before) && can_cross(world));
    ringer_checkpoint_destroy(before);
    sink(world);
}

TEST(a_bridge_can_be_destroyed_by_place) {
    Islands world = make_islands();
    uint32_t count;
    CHECK(!ringer_solids_remove_within(world.session, &(RingerVec3){-300, -99, -99}, &(RingerVec3){300, 99, 99},
                                       &count) &&
          count == 1);
    check_the_bridge_is_gone(world);

    Arena *arena = start_match(0, 1);
    CHECK_REFUSED(scene, world.scene, ringer_scene_copy_destruction(world.scene, arena->session), RINGER_STATUS_INVALID,
                  "another level");
    arena_destroy(arena);
    sink(world);
}

TEST(an_onward_path_starts_where_the_earlier_one_ends) {
    Islands world = make_islands();
    RingerPath onward;
    RingerWaypoint waypoints[MOST_WAYPOINTS];
    uint32_t count;
    CHECK_OK(ringer_path_find_onward(world.session, world.across, &NORTH_WEST, &onward));
    CHECK(finish_path(world.session, onward).state == RINGER_PATH_VALID);
    CHECK_OK(ringer_path_get_waypoints(world.session, onward, waypoints, MOST_WAYPOINTS, sizeof *waypoints, &count));
    CHECK(count > 2 && waypoints[0].position.x == EAST.x && waypoints[count - 1].position.y == NORTH_WEST.y);
    REFUSED(ringer_path_find_onward(world.session, 0, &WEST, &onward), STALE_HANDLE, "path");
    sink(world);
}
