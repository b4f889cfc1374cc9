/* One level and one errand, told in each kind of axes and units. */
#include "harness.h"

static const RingerSpace SPACES[] = {
    {sizeof(RingerSpace), RINGER_UP_Z, RINGER_HANDEDNESS_RIGHT, 32},
    {sizeof(RingerSpace), RINGER_UP_Z, RINGER_HANDEDNESS_LEFT, 128},
    {sizeof(RingerSpace), RINGER_UP_Y, RINGER_HANDEDNESS_RIGHT, 1},
    {sizeof(RingerSpace), RINGER_UP_Y, RINGER_HANDEDNESS_LEFT, 1},
};

/* The point that lies so many Quake units ahead, to the left and up, for someone who faces +X. */
static RingerVec3 place(const RingerSpace *space, float ahead, float left, float up) {
    float scale = space->units_per_metre / 32;
    bool right_handed = space->handedness == RINGER_HANDEDNESS_RIGHT;
    ahead *= scale, left *= scale, up *= scale;
    if (space->up == RINGER_UP_Z) return (RingerVec3){ahead, right_handed ? left : -left, up};
    return (RingerVec3){ahead, up, right_handed ? -left : left};
}

static void add_box(RingerBuilder *builder, RingerVec3 a, RingerVec3 b) {
    RingerVec3 min = {fminf(a.x, b.x), fminf(a.y, b.y), fminf(a.z, b.z)};
    RingerVec3 max = {fmaxf(a.x, b.x), fmaxf(a.y, b.y), fmaxf(a.z, b.z)};
    CHECK_OK(ringer_builder_add_box(builder, &min, &max, RINGER_CONTENTS_SOLID));
}

/* A floor, with a wall across it that leaves a gap on the left. */
static RingerLevel *make_level(const RingerSpace *space) {
    RingerBuilder *builder;
    RingerLevel *level;
    CHECK_OK(ringer_builder_create(space, &builder, NULL));
    add_box(builder, place(space, -256, -256, -32), place(space, 768, 512, 0));
    add_box(builder, place(space, 224, -256, 0), place(space, 288, 256, 256));
    CHECK_OK(ringer_level_create(builder, &level, NULL));
    ringer_builder_destroy(builder);
    return level;
}

static bool near(const RingerSpace *space, RingerVec3 a, RingerVec3 b, float quake_units) {
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z) <= quake_units * space->units_per_metre / 32;
}

TEST(right_is_right_and_yaw_turns_towards_the_other_level_axis) {
    for (const RingerSpace *space = SPACES; space < SPACES + COUNT_OF(SPACES); space++) {
        RingerLevel *level = make_level(space);
        RingerScene *scene;
        RingerPlayer start, player;
        RingerCommand command;
        ringer_scene_create(level, NULL, &scene, NULL);
        ringer_player_init(&start, sizeof start);
        ringer_command_init(&command, sizeof command);
        start.origin = place(space, 0, 0, 24.125f);

        player = start, command.right = 127;
        CHECK_OK(ringer_scene_move(scene, &player, &command, 500, NULL, 0));
        CHECK(near(space, player.velocity, place(space, 0, -320, 0), 2));

        player = start, command.right = 0, command.forward = 127, command.yaw = 90;
        CHECK_OK(ringer_scene_move(scene, &player, &command, 500, NULL, 0));
        float speed = space->up == RINGER_UP_Z ? player.velocity.y : player.velocity.z;
        CHECK_NEAR(speed / space->units_per_metre, 10, 0.1);
        CHECK(player.yaw == 90);
        ringer_scene_destroy(scene);
        ringer_level_destroy(level);
    }
}

/* From rest on open ground, the keys push just along the wish, and a missile leaves just along the view. */
static void check_directions(const RingerSpace *space, RingerScene *scene, const RingerCommand *command) {
    RingerPlayer player;
    RingerFlight rocket;
    RingerCommand level = *command;
    ringer_player_init(&player, sizeof player);
    ringer_flight_init(&rocket, sizeof rocket);
    player.origin = place(space, 0, 0, 24.125f);
    level.up = 0;
    rocket.weapon = 5;
    rocket.position = place(space, 0, 0, 200);
    CHECK_OK(ringer_scene_move(scene, &player, &level, 50, NULL, 0));
    CHECK_OK(ringer_scene_launch(scene, &rocket, command->pitch, command->yaw));
    float pushed = 160 * space->units_per_metre / 32, thrown = 900 * space->units_per_metre / 32;
    RingerVec3 wish = command->wish, view = command->view;
    CHECK(near(space, player.velocity, (RingerVec3){wish.x * pushed, wish.y * pushed, wish.z * pushed}, 1));
    CHECK(near(space, rocket.velocity, (RingerVec3){view.x * thrown, view.y * thrown, view.z * thrown}, 1));
}

static RingerVec3 run_errand(const RingerSpace *space, int frames) {
    RingerLevel *level = make_level(space);
    RingerSession *session;
    RingerScene *scene;
    RingerBot bot;
    RingerVec3 goal = place(space, 512, 0, 24);
    CHECK_OK(ringer_session_create(level, NULL, NULL, &session, NULL) ||
             ringer_scene_create(level, NULL, &scene, NULL));
    CHECK_OK(ringer_bot_add(session, NULL, &bot) || ringer_bot_send(session, bot, &goal));

    RingerPlayer player;
    RingerSnapshot snapshot;
    ringer_player_init(&player, sizeof player);
    ringer_snapshot_init(&snapshot, sizeof snapshot);
    player.origin = place(space, 0, 0, 25);
    snapshot.players = &player, snapshot.player_count = 1, snapshot.player_stride = sizeof player;
    for (int frame = 0; frame < frames; frame++, snapshot.time_ms += 50) {
        RingerCommand command;
        uint32_t count;
        CHECK_OK(ringer_session_submit(session, &snapshot) || ringer_session_step(session) ||
                 ringer_session_get_commands(session, &command, 1, sizeof command, &count) ||
                 ringer_scene_move(scene, &player, &command, 50, NULL, 0));
        check_directions(space, scene, &command);
    }
    ringer_scene_destroy(scene);
    ringer_session_destroy(session);
    ringer_level_destroy(level);
    return player.origin;
}

TEST(a_bot_takes_the_same_way_in_every_space) {
    RingerVec3 midway = run_errand(SPACES, 25);
    CHECK(midway.y > 100);
    for (const RingerSpace *space = SPACES; space < SPACES + COUNT_OF(SPACES); space++) {
        CHECK(near(space, run_errand(space, 25), place(space, midway.x, midway.y, midway.z), 0.1f));
        CHECK(near(space, run_errand(space, 120), place(space, 512, 0, 24), 48));
    }
}

TEST(a_space_that_makes_no_sense_is_refused) {
    RingerSpace space;
    RingerBuilder *builder;
    RingerError error;
    ringer_space_init(&space, sizeof space);
    space.units_per_metre = 0;
    CHECK_ERROR(ringer_builder_create(&space, &builder, &error), RINGER_STATUS_INVALID, error, "units_per_metre is 0");
    space.up = 2;
    CHECK_ERROR(ringer_builder_create(&space, &builder, &error), RINGER_STATUS_INVALID, error, "up is 2");
}
