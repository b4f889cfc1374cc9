#include "harness.h"

enum { ENTITY_SIZE = 432, PLAYER_SIZE = 452 };

static const char entities[4][ENTITY_SIZE], players[2][PLAYER_SIZE];

static RingerStatus add_frame(RingerDemo *demo, const RingerDemoFrame *frame) {
    return ringer_demo_add_frame(demo, frame, entities, sizeof entities, players, sizeof players);
}

TEST(a_demo_refuses_bad_input_and_carries_on) {
    RingerDemoSettings settings;
    RingerDemo *demo;
    RingerError error;
    ringer_demo_settings_init(&settings, sizeof settings);
    settings.multiview_path = "/dev/null";
    CHECK_ERROR(ringer_demo_create(&settings, &demo, &error), RINGER_STATUS_NULL, error, "demo_path");
    settings.demo_path = "no/such/folder/a.dm_68";
    CHECK_ERROR(ringer_demo_create(&settings, &demo, &error), RINGER_STATUS_FILE, error, "no/such/folder");
    settings.demo_path = "/dev/null";
    CHECK_OK(ringer_demo_create(&settings, &demo, &error));

    CHECK_REFUSED(demo, demo, ringer_demo_set_configstring(demo, 1024, ""), RINGER_STATUS_INVALID, "index");
    CHECK_REFUSED(demo, demo, ringer_demo_add_command(demo, 64, "print"), RINGER_STATUS_INVALID, "client");
    CHECK_REFUSED(demo, demo, ringer_demo_add_command(demo, -1, NULL), RINGER_STATUS_NULL, "text");
    CHECK_OK(ringer_demo_add_command(demo, -1, "print \"\xe9\""));

    RingerDemoFrame frame;
    ringer_demo_frame_init(&frame, sizeof frame);
    CHECK_REFUSED(demo, demo, add_frame(demo, &frame), RINGER_STATUS_INVALID, "entity_size");
    frame.entity_size = ENTITY_SIZE;
    frame.player_size = PLAYER_SIZE;
    CHECK_REFUSED(demo, demo, add_frame(demo, &frame), RINGER_STATUS_INVALID, "viewer 0 is not among");
    frame.clients = 7;
    CHECK_REFUSED(demo, demo, add_frame(demo, &frame), RINGER_STATUS_INVALID, "does not reach client 2");
    frame.clients = 3;
    CHECK_OK(add_frame(demo, &frame));
    CHECK_REFUSED(demo, demo, add_frame(demo, &frame), RINGER_STATUS_INVALID, "time_ms");
    frame.time_ms += 50;
    CHECK_OK(add_frame(demo, &frame));
    CHECK_OK(ringer_demo_finish(demo));
    CHECK_REFUSED(demo, demo, ringer_demo_add_command(demo, 0, "print"), RINGER_STATUS_INVALID, "has ended");
    CHECK_OK(ringer_demo_destroy(demo));
}
