/* A host's own characters, steered as a crowd; and paths for each class. */
#include "harness.h"

enum { AGENTS = 12, FRAME_MS = 20, LARGE = 1, WIDTH = 30 };

static const RingerVec3 WEST = {-200, 0, 25}, EAST = {200, 0, 25};

/* Two rooms, with a door in the middle that only class 0 fits through, and a wide gate at the north end if `has_gate`.
 */
static RingerSession *two_rooms(bool has_gate) {
    RingerBuilder *builder;
    RingerLevel *level;
    RingerRules *rules;
    RingerSession *session;
    RingerMovementRules large;
    const RingerVec3 boxes[][2] = {{{-400, -400, -16}, {400, 400, 0}},
                                   {{-8, -400, 0}, {8, -26, 200}},
                                   {{-8, 26, 0}, {8, has_gate ? 250.0f : 400.0f, 200}},
                                   {{-8, -500, 0}, {8, -400, 200}},
                                   {{-8, 400, 0}, {8, 500, 200}},
                                   {{250, -390, 0}, {390, -250, 40}}};
    CHECK_OK(ringer_builder_create(NULL, &builder, NULL));
    for (size_t i = 0; i < COUNT_OF(boxes); i++)
        CHECK_OK(ringer_builder_add_box(builder, &boxes[i][0], &boxes[i][1], RINGER_CONTENTS_SOLID));
    CHECK_OK(ringer_level_create(builder, &level, NULL));
    CHECK_OK(ringer_rules_create(RINGER_PRESET_UNARMED, NULL, &rules, NULL));
    CHECK_OK(ringer_rules_get_movement(rules, &large, sizeof large));
    large.hull_min.x = large.hull_min.y = -35;
    large.hull_max.x = large.hull_max.y = 35;
    CHECK_OK(ringer_rules_set_class(rules, LARGE, &large, 0));
    CHECK_OK(ringer_session_create(level, rules, NULL, &session, NULL));
    ringer_rules_destroy(rules);
    ringer_level_destroy(level);
    ringer_builder_destroy(builder);
    return session;
}

static RingerPathRequest request_for(uint32_t class_number, RingerVec3 from, RingerVec3 to) {
    RingerPathRequest request;
    ringer_path_request_init(&request, sizeof request);
    request.class_number = class_number;
    request.from = from;
    request.to = to;
    request.radius = 16;
    return request;
}

static float northmost(RingerSession *session, RingerPath path) {
    RingerWaypoint waypoints[32];
    uint32_t count = 0;
    float most = -1000;
    CHECK(finish_path(session, path).state == RINGER_PATH_VALID);
    CHECK_OK(ringer_path_get_waypoints(session, path, waypoints, COUNT_OF(waypoints), sizeof *waypoints, &count));
    while (count--) most = fmaxf(most, waypoints[count].position.y);
    return most;
}

TEST(a_large_class_is_sent_round_by_the_gate) {
    RingerSession *session = two_rooms(true);
    RingerPathRequest small = request_for(0, WEST, EAST), large = request_for(LARGE, WEST, EAST);
    RingerPath direct, round, back;
    float direct_seconds, round_seconds;
    CHECK_OK(ringer_path_find(session, &small, &direct));
    CHECK_OK(ringer_path_find(session, &large, &round));
    CHECK(northmost(session, direct) < 26 && northmost(session, round) > 250);
    CHECK_OK(ringer_path_find_onward(session, round, &WEST, &back));
    CHECK(northmost(session, back) > 250);
    CHECK_OK(ringer_path_estimate(session, &small, &direct_seconds));
    CHECK_OK(ringer_path_estimate(session, &large, &round_seconds));
    CHECK(round_seconds > direct_seconds);

    /* Closing the gate touches only the large one's path, and leaves it none. */
    RingerObstacle cart;
    CHECK_OK(ringer_obstacle_add(session, &(RingerVec3){-20, 250, 0}, &(RingerVec3){20, 400, 200}, &cart));
    CHECK_OK(ringer_session_step(session));
    CHECK(finish_path(session, direct).state == RINGER_PATH_VALID);
    CHECK(finish_path(session, round).state == RINGER_PATH_NEEDS_REPATHING);
    CHECK_OK(ringer_path_repath(session, round, &WEST));
    CHECK(finish_path(session, round).state == RINGER_PATH_NO_PATH);
    uint32_t possible;
    CHECK(!ringer_path_test(session, &small, &possible) && possible);
    CHECK(!ringer_path_test(session, &large, &possible) && !possible);

    RingerSession *walled = two_rooms(false);
    CHECK_OK(ringer_path_estimate(walled, &small, &direct_seconds));
    CHECK(ringer_path_estimate(walled, &large, &round_seconds) == RINGER_STATUS_NOT_FOUND);
    ringer_session_destroy(walled);

    large.class_number = 2;
    CHECK_REFUSED(session, session, ringer_path_find(session, &large, &round), RINGER_STATUS_INVALID, "no class 2");
    large.class_number = 256;
    CHECK_REFUSED(session, session, ringer_path_test(session, &large, &possible), RINGER_STATUS_INVALID,
                  "class_number");
    ringer_session_destroy(session);
}

static RingerCrowdAgent agent_going(RingerSession *session, RingerVec3 from, RingerVec3 to) {
    RingerCrowdAgent agent;
    RingerPathRequest request = request_for(0, from, to);
    ringer_crowd_agent_init(&agent, sizeof agent);
    agent.origin = from;
    agent.speed = 200;
    CHECK_OK(ringer_path_find(session, &request, &agent.path));
    return agent;
}

/* Each agent takes its velocity as it is given. Nothing stops one from walking into another. */
static void move_agents(RingerSession *session, RingerCrowdAgent *agents, RingerCrowdMove *moves, uint32_t count) {
    CHECK_OK(ringer_session_step(session));
    CHECK_OK(ringer_crowd_steer(session, agents, count, 0, FRAME_MS, moves, sizeof *moves));
    for (uint32_t i = 0; i < count; i++) {
        agents[i].velocity = moves[i].velocity;
        agents[i].origin.x += moves[i].velocity.x * FRAME_MS / 1000;
        agents[i].origin.y += moves[i].velocity.y * FRAME_MS / 1000;
    }
}

static float apart(RingerVec3 a, RingerVec3 b) { return hypotf(a.x - b.x, a.y - b.y); }

/* Six from each room change places. Gives the frames that it takes, and leaves where each ends up in `ends`. */
static int swap_rooms(bool listed_backwards, RingerVec3 ends[AGENTS]) {
    RingerSession *session = two_rooms(false);
    RingerCrowdAgent agents[AGENTS];
    RingerCrowdMove moves[AGENTS];
    for (int i = 0; i < AGENTS; i++) {
        RingerVec3 from = {(i % 2 ? -1.0f : 1.0f) * (float)(120 + 70 * (i / 6)), (float)(70 * (i / 2 % 3 - 1)), 25};
        agents[listed_backwards ? AGENTS - 1 - i : i] = agent_going(session, from, (RingerVec3){-from.x, from.y, 25});
    }
    int frames = 0, arrived = 0, waits = 0;
    for (; arrived < AGENTS && frames < 20000 / FRAME_MS; frames++) {
        move_agents(session, agents, moves, AGENTS);
        arrived = 0;
        for (int i = 0; i < AGENTS; i++) {
            arrived += moves[i].state == RINGER_CROWD_ARRIVED;
            waits += moves[i].state == RINGER_CROWD_WAITING;
            CHECK(fabsf(agents[i].origin.x) > 8 || fabsf(agents[i].origin.y) < 26);
        }
    }
    CHECK(arrived == AGENTS && waits > 0);
    for (int i = 0; i < AGENTS; i++) ends[i] = agents[listed_backwards ? AGENTS - 1 - i : i].origin;
    ringer_session_destroy(session);
    return frames;
}

TEST(a_crowd_takes_turns_at_a_door_in_whatever_order_it_is_listed) {
    RingerVec3 forwards[AGENTS], backwards[AGENTS];
    CHECK(swap_rooms(false, forwards) == swap_rooms(true, backwards));
    CHECK(!memcmp(forwards, backwards, sizeof forwards));
}

TEST(a_crowd_goes_round_a_large_player_and_a_new_obstacle_and_stops_at_a_jump) {
    RingerSession *session = two_rooms(false);
    RingerCrowdAgent agents[2] = {agent_going(session, (RingerVec3){320, 350, 25}, (RingerVec3){320, -320, 65})};
    RingerCrowdMove moves[2] = {{0}};
    RingerObstacle crate;
    ringer_crowd_agent_init(&agents[1], sizeof agents[1]);
    agents[1].class_number = LARGE;
    agents[1].origin = (RingerVec3){320, 200, 25};
    for (int frame = 0; frame < 500 && moves[0].state != RINGER_CROWD_AT_LINK; frame++) {
        if (frame == 20)
            CHECK_OK(ringer_obstacle_add(session, &(RingerVec3){250, -20, 0}, &(RingerVec3){400, 20, 200}, &crate));
        move_agents(session, agents, moves, 2);
        CHECK(apart(agents[0].origin, agents[1].origin) > (WIDTH + 70) / 2);
        CHECK(fabsf(agents[0].origin.y) > 20 || agents[0].origin.x < 250);
        CHECK(moves[1].state == RINGER_CROWD_NO_PATH && hypotf(moves[0].velocity.x, moves[0].velocity.y) < 200.01f);
    }
    RingerWaypoint waypoints[32];
    uint32_t count;
    CHECK_OK(ringer_path_get_waypoints(session, agents[0].path, waypoints, 32, sizeof *waypoints, &count));
    CHECK(moves[0].state == RINGER_CROWD_AT_LINK && waypoints[moves[0].waypoint].travel == RINGER_TRAVEL_JUMP);

    agents[0].origin = waypoints[moves[0].waypoint + 1].position;
    CHECK_OK(ringer_path_repath(session, agents[0].path, &agents[0].origin));
    for (int frame = 0; frame < 100; frame++) move_agents(session, agents, moves, 2);
    CHECK(moves[0].state == RINGER_CROWD_ARRIVED && apart(agents[0].origin, (RingerVec3){320, -320, 0}) < WIDTH / 2);
    ringer_session_destroy(session);
}

TEST(a_bad_crowd_is_refused) {
    RingerSession *session = two_rooms(false);
    RingerCrowdAgent agents[2] = {agent_going(session, WEST, EAST)};
    RingerCrowdMove moves[2];
#define CHECK_CROWD(duration_ms, into, status, words)                                                                  \
    CHECK_REFUSED(session, session, ringer_crowd_steer(session, agents, 2, 0, duration_ms, into, sizeof *moves),       \
                  status, words)
    agents[1] = agents[0];
    CHECK_CROWD(FRAME_MS, moves, RINGER_STATUS_INVALID, "agents 0 and 1 have the same path");
    agents[1].path++;
    CHECK_CROWD(FRAME_MS, moves, RINGER_STATUS_STALE_HANDLE, "path");
    agents[1].path = 0;
    CHECK_CROWD(0, moves, RINGER_STATUS_INVALID, "duration_ms");
    CHECK_CROWD(FRAME_MS, NULL, RINGER_STATUS_NULL, "moves");
    agents[1].class_number = 5;
    CHECK_CROWD(FRAME_MS, moves, RINGER_STATUS_INVALID, "no class 5");
    agents[1].velocity.x = NAN;
    CHECK_CROWD(FRAME_MS, moves, RINGER_STATUS_INVALID, "agents[1]: velocity");
    CHECK_OK(ringer_crowd_steer(session, NULL, 0, 0, FRAME_MS, NULL, 0));
    ringer_session_destroy(session);
}
