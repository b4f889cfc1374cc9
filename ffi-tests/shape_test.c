/* Shaped obstacles and priced areas, on a square yard. */
#include "changing.h"

#define REFUSED(call, status, words) CHECK_REFUSED(session, session, call, RINGER_STATUS_##status, words)

enum { HALF_WIDTH = 15, MUD = 3, DANGER = 9 };
static const RingerVec3 YARD[2] = {{-512, -512, -16}, {512, 512, 0}}, WEST = {-450, 0, 24}, EAST = {450, 0, 24};
static const RingerVec3 MIDDLE = {0, 0, 32};
/* The sine and cosine of half of 45 degrees. */
static const float SINE = 0.3826834f, COSINE = 0.9238795f;

static RingerSession *open_yard(const RingerSpace *space, RingerVec3 min, RingerVec3 max) {
    RingerSession *session = NULL;
    RingerLevel *level = make_block(space, min, max);
    CHECK_OK(ringer_session_create(level, NULL, NULL, &session, NULL));
    ringer_level_destroy(level);
    return session;
}

static RingerShape shape_of(uint32_t kind, RingerVec3 center) {
    RingerShape shape;
    CHECK_OK(ringer_shape_init(&shape, sizeof shape));
    shape.kind = kind, shape.center = center;
    return shape;
}

static RingerShape box(RingerVec3 center, RingerVec3 half_extents) {
    RingerShape shape = shape_of(RINGER_SHAPE_BOX, center);
    shape.half_extents = half_extents;
    return shape;
}

static RingerShape cylinder(RingerVec3 center, float radius, float height) {
    RingerShape shape = shape_of(RINGER_SHAPE_CYLINDER, center);
    shape.radius = radius, shape.height = height;
    return shape;
}

static RingerShape convex(RingerVec3 center, const RingerVec3 *points, uint32_t count) {
    RingerShape shape = shape_of(RINGER_SHAPE_CONVEX, center);
    shape.points = points, shape.point_count = count;
    return shape;
}

static RingerShape rotated(RingerShape shape, float x, float y, float z, float w) {
    shape.rotation[0] = x, shape.rotation[1] = y, shape.rotation[2] = z, shape.rotation[3] = w;
    return shape;
}

static bool is_straight(RingerSession *session, RingerVec3 from, RingerVec3 to) {
    uint32_t count = find_route(session, walk(from, to)).count;
    CHECK(count >= 2);
    return count == 2;
}

/* How near a route comes to the upright line through the origin, where Z is up. */
static float clearance(const Route *route) {
    float least = INFINITY;
    for (uint32_t i = 1; i < route->count; i++) {
        RingerVec3 a = route->waypoints[i - 1].position, b = route->waypoints[i].position;
        for (float share = 0; share <= 1; share += 1.0f / 256)
            least = fminf(least, hypotf(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share));
    }
    return least;
}

/* A long thin obstacle lies along a diagonal, which is told by one end. Unturned, or turned the wrong way, it crosses
 * the lane beside that diagonal. So does its axis-aligned box. */
static void check_diagonal(RingerSession *session, RingerShape shape, RingerVec3 end, RingerVec3 aside, RingerVec3 up) {
    RingerObstacle obstacle;
    RingerVec3 lane[2], crossing[2];
    for (int i = 0; i < 2; i++) {
        float way = i ? 1 : -1;
        lane[i] = AT(up.x + aside.x + way * end.x, up.y + aside.y + way * end.y, up.z + aside.z + way * end.z);
        crossing[i] =
            AT(up.x + end.x / 2 + way * aside.x, up.y + end.y / 2 + way * aside.y, up.z + end.z / 2 + way * aside.z);
    }
    CHECK_OK(ringer_obstacle_add_shape(session, &shape, &obstacle));
    /* At once, and again when it has been cut out. */
    for (int pass = 0; pass < 2; pass++) {
        CHECK(is_straight(session, lane[0], lane[1]));
        CHECK(!is_straight(session, crossing[0], crossing[1]));
        settle(session);
    }
    CHECK_OK(ringer_obstacle_remove(session, obstacle));
    settle(session);
    CHECK(is_straight(session, crossing[0], crossing[1]));
}

TEST(a_rotated_shape_turns_anticlockwise_about_z_in_quakes_space) {
    const RingerVec3 rod[] = {{0, -8, -32}, {0, 8, -32}, {300, 0, 32}};
    RingerSession *session = open_yard(NULL, YARD[0], YARD[1]);
    const RingerShape shapes[] = {
        rotated(box(MIDDLE, AT(300, 8, 32)), 0, 0, SINE, COSINE),
        rotated(convex(MIDDLE, rod, COUNT_OF(rod)), 0, 0, SINE, COSINE),
        /* Tipped over, from +Z to between +X and +Y. */
        rotated(cylinder(MIDDLE, 16, 600), -0.5f, 0.5f, 0, sqrtf(0.5f)),
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        check_diagonal(session, shapes[i], AT(212, 212, 0), AT(-64, 64, 0), AT(0, 0, 24));
    ringer_session_destroy(session);
}

/* In Unity, Quaternion.Euler(0, 45, 0) takes +X to between +X and -Z. */
TEST(a_rotated_shape_turns_as_in_unity_in_unitys_space) {
    const RingerSpace unity = {sizeof unity, RINGER_UP_Y, RINGER_HANDEDNESS_LEFT, 1};
    const RingerVec3 rod[] = {{0, -1, -0.25f}, {0, -1, 0.25f}, {9.5f, 1, 0}}, middle = {0, 1, 0};
    RingerSession *session = open_yard(&unity, AT(-16, -1, -16), AT(16, 0, 16));
    const RingerShape shapes[] = {
        rotated(box(middle, AT(9.5f, 1, 0.25f)), 0, SINE, 0, COSINE),
        rotated(convex(middle, rod, COUNT_OF(rod)), 0, SINE, 0, COSINE),
        /* Tipped over, from +Y to between +X and -Z. */
        rotated(cylinder(middle, 0.5f, 19), -0.5f, 0, -0.5f, sqrtf(0.5f)),
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        check_diagonal(session, shapes[i], AT(6.7f, 0, -6.7f), AT(2, 0, 2), AT(0, 0.75f, 0));
    ringer_session_destroy(session);
}

TEST(a_cylinder_is_passed_at_its_radius_from_every_side) {
    RingerSession *session = open_yard(NULL, YARD[0], YARD[1]);
    RingerShape tank = cylinder(MIDDLE, 200, 64);
    RingerObstacle obstacle;
    CHECK_OK(ringer_obstacle_add_shape(session, &tank, &obstacle));
    settle(session);
    for (int degrees = 0; degrees < 180; degrees += 15) {
        float x = 450 * cosf((float)degrees / 57.29578f), y = 450 * sinf((float)degrees / 57.29578f);
        Route route = find_route(session, walk(AT(x, y, 24), AT(-x, -y, 24)));
        CHECK(clearance(&route) >= 200 + HALF_WIDTH - 1 && clearance(&route) < 250);
    }
    /* This cuts the corner of the square round it. */
    CHECK(is_straight(session, AT(380, 0, 24), AT(0, 380, 24)));

    tank.center.z = 100;
    CHECK_OK(ringer_obstacle_move_shape(session, obstacle, &tank));
    settle(session);
    CHECK(is_straight(session, WEST, EAST));
    tank.height = 120;
    CHECK_OK(ringer_obstacle_move_shape(session, obstacle, &tank));
    CHECK(!is_straight(session, WEST, EAST));
    ringer_session_destroy(session);
}

TEST(a_convex_obstacle_tells_only_the_paths_that_it_touches) {
    RingerSession *session = open_yard(NULL, YARD[0], YARD[1]);
    RingerVec3 wedge[] = {{-100, -600, -32}, {100, -600, -32}, {0, 200, 32}, {0, -300, 0}};
    RingerShape shape = convex(MIDDLE, wedge, COUNT_OF(wedge));
    RingerPath through = request_path(session, WEST, EAST, 0),
               past = request_path(session, AT(-450, 400, 24), AT(450, 400, 24), 0);
    RingerObstacle obstacle;
    CHECK(finish_path(session, through).state == RINGER_PATH_VALID);
    CHECK_OK(ringer_obstacle_add_shape(session, &shape, &obstacle));
    /* The session has its own copy. */
    wedge[2].y = 600;
    settle(session);
    CHECK(finish_path(session, through).state == RINGER_PATH_NEEDS_REPATHING);
    CHECK(finish_path(session, past).state == RINGER_PATH_VALID);

    Route route = find_route(session, walk(WEST, EAST));
    CHECK(route.count > 2);
    for (uint32_t i = 1; i + 1 < route.count; i++) CHECK_NEAR(route.waypoints[i].position.y, 200 + HALF_WIDTH, 24);

    CHECK_OK(ringer_obstacle_move_shape(session, obstacle, &shape));
    CHECK(!can_walk(session, WEST, EAST));
    settle(session);
    CHECK(!can_walk(session, WEST, EAST));
    ringer_session_destroy(session);
}

static Route cross_at(RingerSession *session, uint32_t kind, float cost) {
    RingerPathRequest request = walk(WEST, EAST);
    request.area_costs[kind] = cost;
    return find_route(session, request);
}

static RingerArea mark(RingerSession *session, RingerShape shape, uint32_t kind) {
    RingerArea area = 0;
    CHECK_OK(ringer_area_add(session, &shape, kind, &area));
    settle(session);
    return area;
}

static uint32_t count_polygons(RingerSession *session, uint32_t kind) {
    static RingerPolygon polygons[1024];
    uint32_t count = 0, found = 0;
    if (!CHECK_OK(ringer_mesh_get_polygons(session, polygons, COUNT_OF(polygons), sizeof *polygons, &count))) return 0;
    for (uint32_t i = 0; i < count; i++) found += polygons[i].kind == kind;
    return found;
}

TEST(a_path_goes_round_an_area_when_that_is_cheaper) {
    RingerSession *session = open_yard(NULL, YARD[0], YARD[1]);
    RingerArea mud = mark(session, box(MIDDLE, AT(150, 150, 32)), MUD);
    CHECK(count_polygons(session, MUD) > 0 && count_polygons(session, DANGER) == 0);
    CHECK(cross_at(session, MUD, 1).count == 2);
    CHECK(cross_at(session, DANGER, RINGER_COST_FORBIDDEN).count == 2);
    Route damp = cross_at(session, MUD, 1.05f), deep = cross_at(session, MUD, 10);
    Route barred = cross_at(session, MUD, RINGER_COST_FORBIDDEN);
    CHECK(clearance(&damp) < 140);
    CHECK(deep.count > 2 && clearance(&deep) > 140);
    CHECK(barred.count > 2 && clearance(&barred) > 140);

    CHECK_OK(ringer_area_remove(session, mud));
    settle(session);
    CHECK(count_polygons(session, MUD) == 0 && cross_at(session, MUD, RINGER_COST_FORBIDDEN).count == 2);
    ringer_session_destroy(session);
}

TEST(a_path_goes_out_of_its_way_for_a_cheap_area) {
    RingerSession *session = open_yard(NULL, YARD[0], YARD[1]);
    mark(session, box(AT(0, 200, 32), AT(512, 40, 32)), 1);
    Route route = cross_at(session, 1, 0.1f);
    CHECK(route.count > 2 && clearance(&route) > 140);
    ringer_session_destroy(session);
}

TEST(a_forbidden_area_bars_the_way_and_the_highest_kind_holds) {
    RingerSession *session = open_yard(NULL, YARD[0], YARD[1]);
    RingerArea danger = mark(session, box(MIDDLE, AT(100, 600, 32)), DANGER);
    mark(session, box(MIDDLE, AT(50, 600, 32)), MUD);
    CHECK(cross_at(session, DANGER, 100).count >= 2);
    CHECK(cross_at(session, DANGER, RINGER_COST_FORBIDDEN).count == 0);
    CHECK(cross_at(session, MUD, RINGER_COST_FORBIDDEN).count == 2);

    RingerPathRequest escape = walk(AT(60, 0, 24), EAST);
    escape.area_costs[DANGER] = RINGER_COST_FORBIDDEN;
    CHECK(find_route(session, escape).count >= 2);

    CHECK_OK(ringer_area_remove(session, danger));
    settle(session);
    CHECK(cross_at(session, MUD, RINGER_COST_FORBIDDEN).count == 0);
    ringer_session_destroy(session);
}

TEST(a_new_area_tells_the_path_that_forbids_it_whose_costs_are_kept) {
    RingerSession *session = open_yard(NULL, YARD[0], YARD[1]);
    RingerPathRequest request = walk(WEST, EAST);
    RingerPath wary, onward;
    request.area_costs[DANGER] = RINGER_COST_FORBIDDEN;
    CHECK_OK(ringer_path_find(session, &request, &wary));
    CHECK(finish_path(session, wary).waypoint_count == 2);
    mark(session, box(MIDDLE, AT(150, 150, 32)), DANGER);
    CHECK(finish_path(session, wary).state == RINGER_PATH_NEEDS_REPATHING);
    CHECK_OK(ringer_path_repath(session, wary, &WEST));
    CHECK(finish_path(session, wary).waypoint_count > 2);
    CHECK_OK(ringer_path_find_onward(session, wary, &WEST, &onward));
    CHECK(finish_path(session, onward).waypoint_count > 2);
    ringer_session_destroy(session);
}

/* How near the middle of the mud a bot comes on its way across the yard. */
static float bot_clearance(float cost) {
    RingerBuilder *builder = begin_course(AT(WEST.x, 0, STAND));
    add_block(builder, YARD[0], YARD[1]);
    Arena *arena = start_course(builder, 1, 5);
    RingerShape mud = box(MIDDLE, AT(150, 150, 32));
    RingerArea area;
    float least = INFINITY;
    CHECK_OK(ringer_area_add(arena->session, &mud, MUD, &area));
    CHECK_OK(ringer_area_set_bot_cost(arena->session, arena->bots[0], MUD, cost));
    /* A cost that is refused leaves the last in place. */
    CHECK(ringer_area_set_bot_cost(arena->session, arena->bots[0], MUD, NAN) == RINGER_STATUS_INVALID);
    CHECK_OK(ringer_bot_send(arena->session, arena->bots[0], &EAST));
    for (int ms = 0; ms < 10000 && !is_at(arena, EAST); ms += ARENA_FRAME_MS) {
        play(arena, ARENA_FRAME_MS);
        least = fminf(least, fmaxf(fabsf(runner(arena)->origin.x), fabsf(runner(arena)->origin.y)));
    }
    CHECK(is_at(arena, EAST));
    arena_destroy(arena);
    return least;
}

TEST(a_bot_keeps_out_of_an_area_that_is_dear_or_forbidden_to_it) {
    CHECK(bot_clearance(1) < 50);
    CHECK(bot_clearance(10) > 150 - HALF_WIDTH);
    CHECK(bot_clearance(RINGER_COST_FORBIDDEN) > 150 - HALF_WIDTH);
}

TEST(a_bad_shape_is_refused_and_changes_nothing) {
    static const RingerVec3 many[257], not_a_number[] = {{0, 0, 0}, {0, NAN, 0}};
    RingerSession *session = open_yard(NULL, YARD[0], YARD[1]);
    const RingerShape wall = box(MIDDLE, AT(50, 600, 32)), aside = box(AT(0, 300, 32), AT(50, 50, 32));
    RingerShape sizeless = wall;
    sizeless.size = 0;
    const struct {
        RingerShape shape;
        RingerStatus status;
        const char *words;
    } cases[] = {
        {sizeless, RINGER_STATUS_INVALID, "size"},
        {shape_of(3, MIDDLE), RINGER_STATUS_INVALID, "kind is 3"},
        {box(AT(NAN, 0, 0), wall.half_extents), RINGER_STATUS_INVALID, "center"},
        {box(AT(0, 1e30f, 0), wall.half_extents), RINGER_STATUS_INVALID, "center"},
        {box(MIDDLE, AT(50, INFINITY, 32)), RINGER_STATUS_INVALID, "half_extents"},
        {box(MIDDLE, AT(50, -600, 32)), RINGER_STATUS_INVALID, "half_extents"},
        {cylinder(MIDDLE, -1, 64), RINGER_STATUS_INVALID, "radius"},
        {cylinder(MIDDLE, 600, NAN), RINGER_STATUS_INVALID, "height"},
        {rotated(wall, 0, 0, 0, 0), RINGER_STATUS_INVALID, "rotation"},
        {rotated(wall, 0, 0, 45, 1), RINGER_STATUS_INVALID, "rotation"},
        {rotated(wall, NAN, 0, 0, 1), RINGER_STATUS_INVALID, "rotation"},
        {convex(MIDDLE, NULL, 4), RINGER_STATUS_NULL, "points"},
        {convex(MIDDLE, many, 0), RINGER_STATUS_INVALID, "point_count is 0"},
        {convex(MIDDLE, many, 257), RINGER_STATUS_INVALID, "point_count is 257"},
        {convex(MIDDLE, not_a_number, 2), RINGER_STATUS_INVALID, "a point"},
    };
    RingerObstacle crate, obstacle;
    RingerArea area;
    CHECK_OK(ringer_obstacle_add_shape(session, &aside, &crate));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const RingerShape *shape = &cases[i].shape;
        CHECK_REFUSED(session, session, ringer_obstacle_add_shape(session, shape, &obstacle), cases[i].status,
                      cases[i].words);
        CHECK_REFUSED(session, session, ringer_obstacle_move_shape(session, crate, shape), cases[i].status,
                      cases[i].words);
        CHECK_REFUSED(session, session, ringer_area_add(session, shape, MUD, &area), cases[i].status, cases[i].words);
    }
    REFUSED(ringer_obstacle_add_shape(session, NULL, &obstacle), NULL, "shape");
    REFUSED(ringer_obstacle_add_shape(session, &wall, NULL), NULL, "obstacle");
    REFUSED(ringer_obstacle_move_shape(session, crate, NULL), NULL, "shape");
    REFUSED(ringer_obstacle_move_shape(session, 0, &wall), STALE_HANDLE, "obstacle");
    REFUSED(ringer_area_add(session, NULL, MUD, &area), NULL, "shape");
    REFUSED(ringer_area_add(session, &wall, MUD, NULL), NULL, "area");
    REFUSED(ringer_area_add(session, &wall, 0, &area), INVALID, "kind is 0");
    REFUSED(ringer_area_add(session, &wall, RINGER_MAX_AREA_KINDS, &area), INVALID, "kind is 16");
    REFUSED(ringer_area_remove(session, crate), STALE_HANDLE, "area");
    CHECK(ringer_shape_init(NULL, sizeof wall) == RINGER_STATUS_NULL);
    CHECK(ringer_obstacle_add_shape(NULL, &wall, &obstacle) == RINGER_STATUS_NULL);
    CHECK(ringer_area_add(NULL, &wall, MUD, &area) == RINGER_STATUS_NULL);

    settle(session);
    CHECK(count_polygons(session, MUD) == 0 && is_straight(session, WEST, EAST));
    CHECK(!is_straight(session, AT(-450, 300, 24), AT(450, 300, 24)));
    ringer_session_destroy(session);
}

TEST(bad_costs_and_stale_areas_are_refused) {
    const float costs[] = {NAN, INFINITY, 0, 0.09f, 101, -2};
    RingerSession *session = open_yard(NULL, YARD[0], YARD[1]);
    RingerShape wall = box(MIDDLE, AT(50, 600, 32));
    RingerBot bot;
    RingerPath path;
    uint32_t possible;
    CHECK_OK(ringer_bot_add(session, NULL, &bot));
    for (size_t i = 0; i < COUNT_OF(costs); i++) {
        RingerPathRequest request = walk(WEST, EAST);
        request.area_costs[MUD] = costs[i];
        REFUSED(ringer_path_find(session, &request, &path), INVALID, "area kind 3");
        REFUSED(ringer_path_test(session, &request, &possible), INVALID, "area kind 3");
        REFUSED(ringer_area_set_bot_cost(session, bot, MUD, costs[i]), INVALID, "area kind 3");
    }
    REFUSED(ringer_area_set_bot_cost(session, bot, RINGER_MAX_AREA_KINDS, 1), INVALID, "kind is 16");
    CHECK_OK(ringer_bot_remove(session, bot));
    REFUSED(ringer_area_set_bot_cost(session, bot, MUD, 1), STALE_HANDLE, "bot");

    RingerArea gone = mark(session, wall, MUD);
    CHECK_OK(ringer_area_remove(session, gone));
    RingerArea mud = mark(session, wall, MUD);
    REFUSED(ringer_area_remove(session, gone), STALE_HANDLE, "area");
    REFUSED(ringer_obstacle_move_shape(session, mud, &wall), STALE_HANDLE, "obstacle");
    REFUSED(ringer_obstacle_remove(session, mud), STALE_HANDLE, "obstacle");
    settle(session);
    CHECK(cross_at(session, MUD, 1).count == 2 && cross_at(session, MUD, RINGER_COST_FORBIDDEN).count == 0);
    ringer_session_destroy(session);
}

TEST(a_session_holds_65536_shapes) {
    RingerSession *session = open_yard(NULL, YARD[0], YARD[1]);
    RingerShape crate;
    RingerObstacle obstacle = 0, extra;
    RingerArea area;
    for (int i = 0; i < 65536; i++) {
        crate = box(AT((float)(i % 256) * 64, (float)(i / 256) * 64, 32), AT(8, 8, 8));
        if (!CHECK_OK(ringer_obstacle_add_shape(session, &crate, &obstacle))) break;
    }
    REFUSED(ringer_obstacle_add_shape(session, &crate, &extra), FULL, "obstacles");
    REFUSED(ringer_area_add(session, &crate, MUD, &area), FULL, "areas");
    CHECK_OK(ringer_obstacle_remove(session, obstacle));
    CHECK_OK(ringer_area_add(session, &crate, MUD, &area));
    ringer_session_destroy(session);
}
