/* Paths, as a host asks for them. */
#include "harness.h"

enum { MOST_WAYPOINTS = 64, GALLERY = 217, GROUND = 25 };

static bool travels_by(RingerSession *session, RingerVec3 from, RingerVec3 to, uint32_t abilities, uint32_t travel) {
    RingerPath path = request_path(session, from, to, abilities);
    RingerPathInfo info = finish_path(session, path);
    RingerWaypoint waypoints[MOST_WAYPOINTS];
    uint32_t count = 0;
    CHECK(info.state == RINGER_PATH_VALID && info.seconds > 0);
    CHECK_OK(ringer_path_get_waypoints(session, path, waypoints, MOST_WAYPOINTS, sizeof *waypoints, &count));
    if (!CHECK(count > 0 && count == info.waypoint_count)) return false;
    const RingerWaypoint *last = &waypoints[count - 1];
    CHECK(last->travel == RINGER_TRAVEL_ARRIVE && hypotf(last->position.x - to.x, last->position.y - to.y) < 16);
    CHECK_OK(ringer_path_release(session, path));
    bool found = false;
    for (uint32_t i = 0; i < count; i++) found |= waypoints[i].travel == travel;
    return found;
}

TEST(a_path_uses_a_short_cut_only_if_it_may) {
    static const struct {
        RingerVec3 from, to;
        uint32_t ability, travel;
    } cuts[] = {
        {{-100, 200, GROUND}, {0, 620, GALLERY}, RINGER_ABILITY_PADS, RINGER_TRAVEL_PAD},
        {{600, -660, GROUND}, {-600, 620, GALLERY}, RINGER_ABILITY_TELEPORTERS, RINGER_TRAVEL_TELEPORT},
        {{-200, 520, GALLERY}, {-160, 300, GROUND}, RINGER_ABILITY_DROP, RINGER_TRAVEL_DROP},
    };
    Arena *arena = start_match(0, 1);
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        CHECK(travels_by(arena->session, cuts[i].from, cuts[i].to, cuts[i].ability, cuts[i].travel));
        CHECK(!travels_by(arena->session, cuts[i].from, cuts[i].to, 0, cuts[i].travel));
    }
    arena_destroy(arena);
}

TEST(there_is_no_path_out_of_the_level) {
    Arena *arena = start_match(0, 1);
    RingerPath path = request_path(arena->session, (RingerVec3){400, 0, GROUND}, (RingerVec3){9000, 0, GROUND}, 0);
    CHECK(finish_path(arena->session, path).state == RINGER_PATH_NO_PATH);
    arena_destroy(arena);
}

TEST(paths_are_limited_and_a_released_one_makes_room) {
    RingerSessionSettings settings;
    RingerSession *session;
    RingerPathRequest request;
    RingerPath first, second, third;
    ringer_session_settings_init(&settings, sizeof settings);
    settings.max_paths = 2;
    CHECK_OK(ringer_session_create(hall(), NULL, &settings, &session, NULL));
    ringer_path_request_init(&request, sizeof request);
    CHECK_OK(ringer_path_find(session, &request, &first));
    CHECK_OK(ringer_path_find(session, &request, &second));
    CHECK_REFUSED(session, session, ringer_path_find(session, &request, &third), RINGER_STATUS_FULL, "path");
    CHECK_OK(ringer_path_release(session, first));
    CHECK_OK(ringer_path_find(session, &request, &third));
    CHECK(third != first && third != second);
    CHECK_REFUSED(session, session, ringer_path_release(session, first), RINGER_STATUS_STALE_HANDLE, "handle");
    ringer_session_destroy(session);
}
