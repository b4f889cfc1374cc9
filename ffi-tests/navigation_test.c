/* Questions about the arena's ground, its mesh, and building and keeping it. */
#include "harness.h"

#include <stdlib.h>

#define REFUSED(call, status, words) CHECK_REFUSED(session, session, call, RINGER_STATUS_##status, words)

enum { STAND = 24, GALLERY = 216, ROOM = 4096 };

TEST(a_straight_walk_ends_at_what_is_in_the_way) {
    Arena *arena = start_match(0, 1);
    RingerSession *session = arena->session;
    const RingerVec3 start = {450, -290, STAND}, north = {450, 600, STAND}, above_that = {450, 600, GALLERY};
    RingerStraight walk;
    CHECK(!ringer_ground_go_straight(session, &start, &north, &walk, sizeof walk) && walk.arrived && walk.end.y == 600);
    CHECK(!ringer_ground_go_straight(session, &start, &above_that, &walk, sizeof walk) && !walk.arrived);
    CHECK(!ringer_ground_cast_ray(session, &start, &above_that, &walk, sizeof walk) && walk.arrived);
    CHECK(!ringer_ground_go_straight(session, &start, &(RingerVec3){0, -290, STAND}, &walk, sizeof walk) &&
          !walk.arrived);
    CHECK_NEAR(walk.end.x, 336 + 15, 10);
    REFUSED(ringer_ground_cast_ray(session, &(RingerVec3){9000, 0, 0}, &start, &walk, sizeof walk), NOT_FOUND,
            "not on the ground");
    arena_destroy(arena);
}

TEST(shapes_and_points_are_tested_against_the_ground) {
    Arena *arena = start_match(0, 1);
    RingerSession *session = arena->session;
    const RingerVec3 open = {450, -290, STAND}, south = {450, -600, STAND}, in_pillar = {320, -290, STAND};
    uint32_t clear;
    CHECK(!ringer_ground_test_circle(session, &open, 80, &clear) && clear);
    CHECK(!ringer_ground_test_circle(session, &open, 120, &clear) && !clear);
    REFUSED(ringer_ground_test_circle(session, &open, 1e9f, &clear), INVALID, "radius");
    CHECK(!ringer_ground_test_triangle(session, &open, &south, &(RingerVec3){600, -400, STAND}, &clear) && clear);
    CHECK(!ringer_ground_test_triangle(session, &open, &south, &(RingerVec3){180, -290, STAND}, &clear) && !clear);

    RingerVec3 nearest;
    CHECK_OK(ringer_ground_find_nearest(session, &in_pillar, &(RingerVec3){64, 64, 64}, &nearest));
    CHECK_NEAR(nearest.x, 336 + 15, 10);
    REFUSED(ringer_ground_find_nearest(session, &in_pillar, &(RingerVec3){8, 8, 8}, &nearest), NOT_FOUND, "ground");
    REFUSED(ringer_ground_find_nearest(session, &in_pillar, &(RingerVec3){8, -8, 8}, &nearest), INVALID, "extent");
    arena_destroy(arena);
}

TEST(random_places_can_be_reached_in_about_the_estimated_time) {
    Arena *arena = start_match(0, 1);
    RingerSession *session = arena->session;
    RingerPathRequest request;
    ringer_path_request_init(&request, sizeof request);
    request.from = (RingerVec3){450, -290, STAND};
    float estimated = 0, planned = 0, seconds = 0;
    int upstairs = 0;
    for (int i = 0; i < 200; i++) {
        CHECK_OK(ringer_ground_pick_random(session, i % 2 ? &request.from : NULL, &request.to));
        CHECK_OK(ringer_path_estimate(session, &request, &seconds));
        RingerPath path = request_path(session, request.from, request.to, request.abilities);
        RingerPathInfo info = finish_path(session, path);
        CHECK(info.state == RINGER_PATH_VALID && !ringer_path_release(session, path));
        estimated += seconds, planned += info.seconds, upstairs += request.to.z >= GALLERY;
    }
    CHECK(upstairs > 10 && upstairs < 100);
    CHECK_NEAR(estimated / planned, 1, 0.3);
    request.to.x = 9000;
    REFUSED(ringer_path_estimate(session, &request, &seconds), NOT_FOUND, "no route");
    arena_destroy(arena);
}

TEST(the_mesh_its_links_and_its_items_can_be_read) {
    static RingerPolygon polygons[ROOM];
    static RingerVec3 corners[ROOM];
    static RingerLinkInfo links[ROOM];
    Arena *arena = start_match(0, 1);
    RingerSession *session = arena->session;
    uint32_t count = 0, corner_count = 0, next = 0, kinds = 0;
    CHECK_OK(ringer_mesh_get_polygons(session, polygons, ROOM, sizeof *polygons, &count));
    CHECK_OK(ringer_mesh_get_corners(session, corners, ROOM, &corner_count));
    double area = 0;
    for (const RingerPolygon *polygon = polygons; polygon < polygons + count; next += polygon++->corner_count) {
        CHECK(polygon->first_corner == next);
        for (uint32_t i = 0; i < polygon->corner_count && polygon->reach == RINGER_REACH_USUAL; i++) {
            RingerVec3 a = corners[next + i], b = corners[next + (i + 1) % polygon->corner_count];
            area += (a.x * b.y - b.x * a.y) / 2;
        }
    }
    /* The gallery adds about as much as the walls, the pit and the pillars take. */
    CHECK(next == corner_count);
    CHECK_NEAR(area / (1536 * 1536), 1, 0.25);

    CHECK_OK(ringer_mesh_get_links(session, links, ROOM, sizeof *links, &count));
    for (uint32_t i = 0; i < count; i++) kinds |= 1u << links[i].travel;
    CHECK(kinds >> RINGER_TRAVEL_PAD & kinds >> RINGER_TRAVEL_TELEPORT & kinds >> RINGER_TRAVEL_DROP & 1);

    RingerItemSite items[ARENA_MAX_ENTITIES];
    CHECK(!ringer_mesh_get_items(session, items, ARENA_MAX_ENTITIES, sizeof *items, &count) &&
          count == arena->state.item_count);
    for (uint32_t i = 0; i < count; i++) {
        CHECK(!strcmp(ringer_reach_describe(items[i].reach), "reachable"));
        CHECK_NEAR(items[i].position.z, arena->state.items[i].state.position.z, 2);
    }
    arena_destroy(arena);
}

static void survey_in_slices(const RingerLevel *level, const RingerRules *rules, int *slices) {
    RingerSurvey *survey;
    float progress = 0, before = 0;
    CHECK_OK(ringer_survey_create(level, rules, NULL, &survey, NULL));
    CHECK_REFUSED(survey, survey, ringer_survey_advance(survey, 1, NULL), RINGER_STATUS_NULL, "progress is null");
    for (*slices = 0; progress < 1 && *slices < 100000; ++*slices, before = progress)
        CHECK(!ringer_survey_advance(survey, 2000, &progress) && progress >= before);
    ringer_survey_destroy(survey);
}

TEST(navigation_is_the_same_whether_built_at_once_in_slices_or_loaded) {
    RingerError error;
    RingerLevel *surveyed = arena_level_create(&error), *loaded = arena_level_create(&error);
    RingerRules *rules = arena_rules_create(false, &error);
    uint32_t length;
    int slices;
    CHECK_ERROR(ringer_cache_save(surveyed, rules, NULL, 0, &length, &error), RINGER_STATUS_NOT_FOUND, error,
                "no navigation");
    survey_in_slices(surveyed, rules, &slices);
    CHECK(slices > 10);

    CHECK_OK(ringer_cache_save(surveyed, rules, NULL, 0, &length, NULL));
    char *bytes = malloc(length);
    if (!bytes) abort();
    CHECK_ERROR(ringer_cache_save(surveyed, rules, bytes, length - 1, &length, &error), RINGER_STATUS_TOO_SMALL, error,
                "room for");
    CHECK_OK(ringer_cache_save(surveyed, rules, bytes, length, &length, NULL));
    CHECK_ERROR(ringer_cache_load(loaded, rules, bytes, length - 1, &error), RINGER_STATUS_BAD_CACHE, error, "damaged");
    CHECK_ERROR(ringer_cache_load(loaded, NULL, bytes, length, &error), RINGER_STATUS_BAD_CACHE, error, "other rules");
    CHECK_OK(ringer_cache_load(loaded, rules, bytes, length, NULL));
    survey_in_slices(loaded, rules, &slices);
    CHECK(slices == 1);

    uint64_t key = 0, same = 1, other = 0, hash = hash_of_match_on(hall());
    CHECK(hash_of_match_on(surveyed) == hash && hash_of_match_on(loaded) == hash);
    CHECK_OK(ringer_cache_get_key(surveyed, rules, &key, NULL) || ringer_cache_get_key(loaded, rules, &same, NULL) ||
             ringer_cache_get_key(loaded, NULL, &other, NULL));
    CHECK(key == same && key != other);
    free(bytes);
    ringer_rules_destroy(rules);
    ringer_level_destroy(surveyed);
    ringer_level_destroy(loaded);
}
