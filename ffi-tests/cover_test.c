/* The host's own search for cover, on a square yard with a crate in the middle. */
#include "changing.h"

#define REFUSED(call, status, words) CHECK_REFUSED(session, session, call, RINGER_STATUS_##status, words)

static const RingerVec3 ENEMY_EYE = {450, 0, 50};

static RingerSession *yard_with_crate(float height, RingerObstacle *crate) {
    RingerSession *session = NULL;
    RingerLevel *level = make_block(NULL, (RingerVec3){-512, -512, -16}, (RingerVec3){512, 512, 0});
    const RingerVec3 min = {-16, -64, 0}, max = {16, 64, height};
    CHECK_OK(ringer_session_create(level, NULL, NULL, &session, NULL));
    ringer_level_destroy(level);
    CHECK_OK(ringer_obstacle_add(session, &min, &max, crate));
    CHECK_OK(ringer_obstacle_set_opaque(session, *crate, 1));
    for (int step = 0; step < 40; step++) CHECK_OK(ringer_session_step(session));
    return session;
}

static RingerPlaceRequest hiding_request(void) {
    RingerPlaceRequest request;
    CHECK_OK(ringer_place_request_init(&request, sizeof request));
    request.from = (RingerVec3){-60, 250, 24};
    request.hidden_from = &ENEMY_EYE, request.hidden_from_count = 1;
    return request;
}

static uint32_t find(RingerSession *session, const RingerPlaceRequest *request, RingerPlace places[4]) {
    uint32_t count = 99;
    CHECK_OK(ringer_place_find(session, request, places, 4, sizeof *places, &count));
    return count;
}

TEST(places_behind_a_crate_come_nearest_first_with_their_stance) {
    for (uint32_t is_low = 0; is_low < 2; is_low++) {
        RingerObstacle crate;
        RingerSession *session = yard_with_crate(is_low ? 46.0f : 100.0f, &crate);
        RingerPlaceRequest request = hiding_request();
        RingerPlace places[4];
        const uint32_t count = find(session, &request, places);
        CHECK(count >= 2 && places[0].seconds < places[1].seconds && places[0].seconds < 1);
        CHECK(places[0].origin.x < -16 && fabsf(places[0].origin.y) < 64 && places[0].must_crouch == is_low);
        CHECK(places[0].has_peek && (is_low ? places[0].peek.y == places[0].origin.y : places[0].peek.y > 64));

        request.seconds = 0.3f;
        CHECK(find(session, &request, places) == 0);
        request.seconds = 3;
        CHECK_OK(ringer_obstacle_set_opaque(session, crate, 0));
        CHECK(find(session, &request, places) == 0);
        ringer_session_destroy(session);
    }
}

TEST(a_place_can_be_hidden_from_one_point_and_in_sight_of_another) {
    RingerObstacle crate;
    RingerSession *session = yard_with_crate(100, &crate);
    RingerPlaceRequest request = hiding_request();
    const RingerVec3 behind = {-400, 0, 50};
    RingerPlace places[4];
    request.in_sight_of = &behind, request.in_sight_of_count = 1;
    CHECK(find(session, &request, places) > 0);
    request.in_sight_of = &ENEMY_EYE;
    CHECK(find(session, &request, places) == 0);
    ringer_session_destroy(session);
}

TEST(a_bad_request_for_places_is_refused_by_name) {
    RingerObstacle crate;
    RingerSession *session = yard_with_crate(100, &crate);
    RingerPlaceRequest bad[4] = {hiding_request(), hiding_request(), hiding_request(), hiding_request()};
    RingerPlace place;
    uint32_t count;
    bad[0].seconds = NAN, bad[1].hidden_from_count = 17, bad[2].class_number = 1, bad[3].from.x = 9000;
    REFUSED(ringer_place_find(session, &bad[0], &place, 1, sizeof place, &count), INVALID, "seconds");
    REFUSED(ringer_place_find(session, &bad[1], &place, 1, sizeof place, &count), INVALID, "hidden_from_count");
    REFUSED(ringer_place_find(session, &bad[2], &place, 1, sizeof place, &count), INVALID, "class");
    REFUSED(ringer_place_find(session, &bad[3], &place, 1, sizeof place, &count), NOT_FOUND, "ground");
    CHECK_OK(ringer_obstacle_remove(session, crate));
    REFUSED(ringer_obstacle_set_opaque(session, crate, 1), STALE_HANDLE, "obstacle");
    ringer_session_destroy(session);
}
