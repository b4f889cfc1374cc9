/* History, prediction, missiles and batches, with no session and no bot. The space is Y up, in metres. */
#include "harness.h"

enum { MACHINEGUN = 2, GRENADES = 4, ROCKETS = 5 };
static const float STAND = 24.125f / 32;

typedef struct {
    RingerScene *scene;
    RingerHistory *history;
    RingerPlayer runner;
    RingerCommand keys;
} Yard;

static void run(Yard *yard, int frames) {
    while (frames-- > 0) CHECK_OK(ringer_scene_move(yard->scene, &yard->runner, &yard->keys, 50, NULL, 0));
}

/* A floor with a wall round it, 20 metres from the middle, and a player who has been seen running for a second. */
static Yard open_yard(void) {
    const RingerSpace space = {sizeof space, RINGER_UP_Y, RINGER_HANDEDNESS_LEFT, 1};
    const RingerVec3 boxes[][2] = {{{-21, -1, -21}, {21, 0, 21}},
                                   {{20, 0, -21}, {21, 9, 21}},
                                   {{-21, 0, -21}, {-20, 9, 21}},
                                   {{-21, 0, 20}, {21, 9, 21}},
                                   {{-21, 0, -21}, {21, 9, -20}}};
    RingerBuilder *builder;
    RingerLevel *level;
    Yard yard;
    CHECK_OK(ringer_builder_create(&space, &builder, NULL));
    for (size_t i = 0; i < COUNT_OF(boxes); i++)
        CHECK_OK(ringer_builder_add_box(builder, &boxes[i][0], &boxes[i][1], RINGER_CONTENTS_SOLID));
    CHECK_OK(ringer_level_create(builder, &level, NULL));
    CHECK_OK(ringer_scene_create(level, NULL, &yard.scene, NULL));
    CHECK_OK(ringer_history_create(&space, &yard.history, NULL));
    ringer_builder_destroy(builder);
    ringer_level_destroy(level);

    ringer_player_init(&yard.runner, sizeof yard.runner);
    ringer_command_init(&yard.keys, sizeof yard.keys);
    yard.runner.id = 3;
    yard.runner.origin.y = STAND;
    yard.keys.right = 127;
    for (int frame = 0; frame < 20; frame++) {
        run(&yard, 1);
        CHECK_OK(ringer_history_record(yard.history, 50 * (frame + 1), &yard.runner));
    }
    return yard;
}

static void close_yard(Yard *yard) {
    ringer_history_destroy(yard->history);
    ringer_scene_destroy(yard->scene);
}

static float apart(RingerVec3 a, RingerVec3 b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

TEST(a_history_is_read_between_samples_and_refuses_the_past) {
    Yard yard = open_yard();
    RingerSample sample;
    CHECK_OK(ringer_history_get_sample(yard.history, 875, &sample, sizeof sample));
    CHECK(sample.time_ms == 875 && sample.flags == RINGER_BODY_GROUNDED);
    CHECK_NEAR(apart(sample.origin, yard.runner.origin), 1.25, 0.001);

    yard.runner.lag_ms = 51;
    CHECK_REFUSED(history, yard.history, ringer_history_record(yard.history, 1050, &yard.runner),
                  RINGER_STATUS_TIME_RAN_BACKWARDS, "999, which is before 1000");
    yard.runner.origin.x = NAN;
    CHECK_REFUSED(history, yard.history, ringer_history_record(yard.history, 1100, &yard.runner), RINGER_STATUS_INVALID,
                  "origin");
    CHECK_OK(ringer_history_clear(yard.history));
    CHECK_REFUSED(scene, yard.scene, ringer_scene_predict(yard.scene, yard.history, 0, &sample, sizeof sample),
                  RINGER_STATUS_INVALID, "history is empty");
    CHECK_REFUSED(scene, yard.scene, ringer_scene_predict(yard.scene, NULL, 0, &sample, sizeof sample),
                  RINGER_STATUS_NULL, "history");
    close_yard(&yard);
}

TEST(a_runner_is_predicted_to_stop_at_the_wall) {
    Yard yard = open_yard();
    RingerSample sample;
    RingerCommand inferred;
    CHECK_OK(ringer_scene_infer_command(yard.scene, yard.history, &inferred, sizeof inferred));
    CHECK(inferred.forward == 127);
    CHECK_OK(ringer_scene_predict(yard.scene, yard.history, 2500, &sample, sizeof sample));
    Yard twin = yard;
    twin.keys = inferred;
    run(&yard, 30);
    run(&twin, 30);
    CHECK_NEAR(apart(yard.runner.origin, (RingerVec3){0, STAND, 0}), 19.53, 0.01);
    CHECK(apart(sample.origin, yard.runner.origin) < 0.01f && apart(twin.runner.origin, yard.runner.origin) < 0.01f);
    close_yard(&yard);
}

TEST(a_missile_fired_at_the_intercept_hits_the_runner) {
    for (uint32_t weapon = GRENADES; weapon <= ROCKETS; weapon++) {
        Yard yard = open_yard();
        RingerShot shot;
        RingerIntercept found;
        ringer_shot_init(&shot, sizeof shot);
        shot.weapon = weapon;
        shot.time_ms = 1000;
        shot.muzzle = (RingerVec3){6, 1.5f, -8};
        CHECK(!ringer_scene_intercept(yard.scene, yard.history, &shot, &found, sizeof found) && found.found);
        uint32_t flight_ms = (uint32_t)(found.time_ms - shot.time_ms);
        CHECK_OK(ringer_scene_move(yard.scene, &yard.runner, &yard.keys, flight_ms, NULL, 0));
        CHECK(flight_ms > 200 && apart(found.point, yard.runner.origin) < 0.01f);

        RingerSnapshot snapshot;
        ringer_snapshot_init(&snapshot, sizeof snapshot);
        snapshot.players = &yard.runner;
        snapshot.player_count = 1;
        snapshot.player_stride = sizeof yard.runner;
        CHECK_OK(ringer_scene_place(yard.scene, &snapshot));
        RingerFlight flight;
        ringer_flight_init(&flight, sizeof flight);
        flight.weapon = weapon;
        flight.position = shot.muzzle;
        CHECK_OK(ringer_scene_launch(yard.scene, &flight, found.pitch, found.yaw));
        CHECK_OK(ringer_scene_fly(yard.scene, &flight, 5000));
        CHECK(flight.state == RINGER_FLIGHT_BURST && flight.victim == 3 && flight.bounces == 0);
        CHECK_NEAR(flight.age_ms, flight_ms, 50);

        flight.weapon = MACHINEGUN;
        CHECK_REFUSED(scene, yard.scene, ringer_scene_fly(yard.scene, &flight, 50), RINGER_STATUS_INVALID,
                      "no missile");
        shot.weapon = 15;
        CHECK_REFUSED(scene, yard.scene, ringer_scene_intercept(yard.scene, yard.history, &shot, &found, sizeof found),
                      RINGER_STATUS_INVALID, "no weapon 15");
        close_yard(&yard);
    }
}

TEST(a_batch_gives_what_single_sweeps_and_sight_checks_do) {
    Yard yard = open_yard();
    RingerSweep sweeps[8];
    RingerHit hits[8], single;
    for (int i = 0; i < 8; i++) {
        ringer_sweep_init(&sweeps[i], sizeof *sweeps);
        sweeps[i].from.y = 1;
        sweeps[i].to = (RingerVec3){6 * (float)i, 2, 1};
    }
    CHECK_OK(ringer_scene_sweep_batch(yard.scene, sweeps, 8, sizeof *sweeps, hits, sizeof *hits));
    for (int i = 0; i < 8; i++) {
        uint32_t clear = 2;
        CHECK_OK(ringer_scene_sweep(yard.scene, &sweeps[i], &single, sizeof single));
        CHECK_OK(ringer_scene_check_sight(yard.scene, &sweeps[i].from, &sweeps[i].to, &clear));
        CHECK(single.fraction == hits[i].fraction && clear == (i < 4) && clear == (single.fraction == 1));
    }
    hits[0].fraction = -1;
    sweeps[5].to.x = INFINITY;
    CHECK_REFUSED(scene, yard.scene,
                  ringer_scene_sweep_batch(yard.scene, sweeps, 8, sizeof *sweeps, hits, sizeof *hits),
                  RINGER_STATUS_INVALID, "sweeps[5]");
    CHECK(hits[0].fraction == -1);
    close_yard(&yard);
}
