#include "changing.h"

enum { STEPS_TO_REST = 12, MOST_STEPS = 5000 };

RingerLevel *make_block(const RingerSpace *space, RingerVec3 min, RingerVec3 max) {
    RingerBuilder *builder = NULL;
    RingerLevel *level = NULL;
    CHECK_OK(ringer_builder_create(space, &builder, NULL));
    add_block(builder, min, max);
    CHECK_OK(ringer_level_create(builder, &level, NULL));
    ringer_builder_destroy(builder);
    return level;
}

RingerMeshStatus mesh_status(RingerSession *session) {
    RingerMeshStatus status = {0};
    CHECK_OK(ringer_mesh_poll(session, &status, sizeof status));
    return status;
}

void settle(RingerSession *session) {
    for (int step = 0; step < MOST_STEPS && (step < STEPS_TO_REST || mesh_status(session).waiting_tiles); step++)
        if (!CHECK_OK(ringer_session_step(session))) break;
    CHECK(mesh_status(session).waiting_tiles == 0);
}

RingerPathRequest walk(RingerVec3 from, RingerVec3 to) {
    RingerPathRequest request;
    ringer_path_request_init(&request, sizeof request);
    request.from = from, request.to = to, request.abilities = 0;
    return request;
}

Route find_route(RingerSession *session, RingerPathRequest request) {
    Route route = {0};
    RingerPath path = 0;
    uint32_t possible = 2;
    CHECK_OK(ringer_path_test(session, &request, &possible));
    CHECK_OK(ringer_path_find(session, &request, &path));
    uint32_t state = finish_path(session, path).state;
    CHECK(state == (possible ? RINGER_PATH_VALID : RINGER_PATH_NO_PATH));
    if (state == RINGER_PATH_VALID)
        CHECK_OK(ringer_path_get_waypoints(session, path, route.waypoints, MOST_CORNERS, sizeof *route.waypoints,
                                           &route.count));
    CHECK_OK(ringer_path_release(session, path));
    return route;
}

bool can_walk(RingerSession *session, RingerVec3 from, RingerVec3 to) {
    return find_route(session, walk(from, to)).count > 0;
}
