/* A capsule with the kinematic model, a ladder, and calibration, in metres with Y up. */
#include "harness.h"

static const RingerVec3 START = {2, 0.01f, 4}, ROOF = {14, 6, 4};

static RingerSpace metres(void) {
    RingerSpace space;
    CHECK_OK(ringer_space_init(&space, sizeof space));
    space.up = RINGER_UP_Y;
    space.units_per_metre = 1;
    return space;
}

static RingerLevel *yard_with_a_ladder(void) {
    static const RingerVec3 BOXES[3][2] = {
        {{-40, -1, 0}, {10, 0, 8}}, {{10, -1, 0}, {18, 6, 8}}, {{9.9f, 0, 3.7f}, {10, 6, 4.3f}}};
    RingerSpace space = metres();
    RingerBuilder *builder = NULL;
    RingerLevel *level = NULL;
    CHECK_OK(ringer_builder_create(&space, &builder, NULL));
    for (int box = 0; box < 3; box++)
        CHECK_OK(ringer_builder_add_box(builder, &BOXES[box][0], &BOXES[box][1],
                                        box == 2 ? RINGER_CONTENTS_LADDER : RINGER_CONTENTS_SOLID));
    CHECK_OK(ringer_level_create(builder, &level, NULL));
    ringer_builder_destroy(builder);
    return level;
}

static RingerRules *climber(float run_speed) {
    RingerSpace space = metres();
    RingerRules *rules = NULL;
    RingerMovementRules movement;
    CHECK_OK(ringer_rules_create(RINGER_PRESET_CHARACTER, &space, &rules, NULL));
    CHECK_OK(ringer_rules_get_movement(rules, &movement, sizeof movement));
    CHECK(movement.shape == RINGER_HULL_CAPSULE && movement.model == RINGER_MODEL_KINEMATIC);
    movement.run_speed = run_speed;
    movement.ladder_speed = 3;
    CHECK_OK(ringer_rules_set_movement(rules, &movement));
    return rules;
}

TEST(an_unknown_shape_or_model_is_refused) {
    RingerRules *rules = climber(5);
    RingerMovementRules good, bad;
    CHECK_OK(ringer_rules_get_movement(rules, &good, sizeof good));
    bad = good, bad.shape = 3;
    CHECK_REFUSED(rules, rules, ringer_rules_set_movement(rules, &bad), RINGER_STATUS_INVALID, "RINGER_HULL_");
    bad = good, bad.model = 2;
    CHECK_REFUSED(rules, rules, ringer_rules_set_movement(rules, &bad), RINGER_STATUS_INVALID, "RINGER_MODEL_");
    bad = good, bad.ledge_margin = 0.9f;
    CHECK_REFUSED(rules, rules, ringer_rules_set_movement(rules, &bad), RINGER_STATUS_INVALID, "ledge_margin is 0.9");
    ringer_rules_destroy(rules);
}

TEST(a_bot_that_is_slower_than_its_rules_climbs_a_ladder_and_is_measured) {
    RingerLevel *level = yard_with_a_ladder();
    RingerRules *told = climber(6), *real = climber(5);
    RingerSession *session = NULL;
    RingerScene *scene = NULL;
    RingerBotSettings settings;
    RingerBot bot = 0;
    RingerPlayer player;
    RingerSnapshot snapshot;
    RingerMeasurement found[8];
    RingerMovementRules fitted;
    uint32_t count = 0;
    CHECK_OK(ringer_session_create(level, told, NULL, &session, NULL));
    CHECK_OK(ringer_scene_create(level, real, &scene, NULL));
    CHECK_REFUSED(session, session, ringer_session_get_calibrated_movement(session, 0, &fitted, sizeof fitted),
                  RINGER_STATUS_INVALID, "RINGER_LEARN_CALIBRATION");
    CHECK_OK(ringer_session_set_learning(session, RINGER_LEARN_CALIBRATION));
    CHECK_OK(ringer_bot_settings_init(&settings, sizeof settings));
    CHECK_OK(ringer_bot_add(session, &settings, &bot));
    CHECK_OK(ringer_bot_send(session, bot, &ROOF));
    CHECK_OK(ringer_player_init(&player, sizeof player));
    player.origin = START, player.origin.x = -30;
    CHECK_OK(ringer_snapshot_init(&snapshot, sizeof snapshot));
    snapshot.players = &player, snapshot.player_count = 1;
    for (; snapshot.time_ms < 16000; snapshot.time_ms += 20) {
        RingerCommand command;
        RingerMoveReport report;
        CHECK_OK(ringer_session_submit(session, &snapshot));
        CHECK_OK(ringer_session_step(session));
        CHECK_OK(ringer_session_get_commands(session, &command, 1, sizeof command, &count));
        CHECK_OK(ringer_scene_move(scene, &player, &command, 20, &report, sizeof report));
    }
    CHECK_NEAR(player.origin.x, ROOF.x, 0.5);
    CHECK_NEAR(player.origin.y, ROOF.y, 0.05);

    CHECK_OK(ringer_session_get_measurements(session, 0, found, 8, sizeof *found, &count));
    CHECK(count == 6 && found[0].rule == RINGER_RULE_RUN_SPEED && found[0].differs && found[0].samples > 50);
    CHECK_NEAR(found[0].given, 6, 1e-4);
    CHECK_NEAR(found[0].measured, 5, 0.05);
    CHECK(found[4].rule == RINGER_RULE_JUMP_SPEED && found[4].samples == 0 && !found[4].differs);
    CHECK_OK(ringer_session_get_calibrated_movement(session, 0, &fitted, sizeof fitted));
    CHECK(fitted.run_speed == found[0].measured);
    CHECK_OK(ringer_rules_set_movement(told, &fitted));
    CHECK_REFUSED(session, session, ringer_session_get_measurements(session, 1, found, 8, sizeof *found, &count),
                  RINGER_STATUS_INVALID, "class_number");
    ringer_scene_destroy(scene);
    ringer_session_destroy(session);
    ringer_rules_destroy(told);
    ringer_rules_destroy(real);
    ringer_level_destroy(level);
}
