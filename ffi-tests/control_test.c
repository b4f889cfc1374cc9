/* Smoke, factions and control over a bot, through the header and in Unity's space. */
#include "harness.h"

static const RingerSpace UNITY = {sizeof(RingerSpace), RINGER_UP_Y, RINGER_HANDEDNESS_LEFT, 1};
static const float STAND = 0.754f;

/* A bot at the middle of a floor, and another player 10 m along +X. */
typedef struct {
    RingerLevel *level;
    RingerSession *session;
    RingerScene *scene;
    RingerBot bot;
    RingerPlayer players[2];
    RingerSnapshot snapshot;
} Yard;

static void open_yard(Yard *yard, const RingerSmoke *fog) {
    RingerBuilder *builder;
    RingerRules *rules;
    CHECK_OK(ringer_builder_create(&UNITY, &builder, NULL));
    CHECK_OK(
        ringer_builder_add_box(builder, &(RingerVec3){-12, -1, -12}, &(RingerVec3){12, 0, 12}, RINGER_CONTENTS_SOLID));
    if (fog) CHECK_OK(ringer_builder_add_smoke(builder, fog));
    CHECK_OK(ringer_level_create(builder, &yard->level, NULL));
    CHECK_OK(ringer_rules_create(RINGER_PRESET_QUAKE3, &UNITY, &rules, NULL));
    CHECK_OK(ringer_rules_set_relation(rules, 9, RINGER_NONE, RINGER_RELATION_NEUTRAL));
    CHECK_OK(ringer_session_create(yard->level, rules, NULL, &yard->session, NULL));
    CHECK_OK(ringer_scene_create(yard->level, rules, &yard->scene, NULL));
    CHECK_OK(ringer_bot_add(yard->session, NULL, &yard->bot));
    ringer_rules_destroy(rules);
    ringer_builder_destroy(builder);
    for (uint32_t id = 0; id < 2; id++) {
        RingerPlayer *player = &yard->players[id];
        ringer_player_init(player, sizeof *player);
        player->id = id, player->origin = (RingerVec3){10 * (float)id, STAND, 0};
        player->health = 100, player->weapon = 2, player->weapons = 1 << 2, player->ammo[2] = 100;
    }
    ringer_snapshot_init(&yard->snapshot, sizeof yard->snapshot);
    yard->snapshot.players = yard->players, yard->snapshot.player_count = 2;
}

static void close_yard(Yard *yard) {
    ringer_scene_destroy(yard->scene);
    ringer_session_destroy(yard->session);
    ringer_level_destroy(yard->level);
}

/* Says whether the bot fired. */
static bool run(Yard *yard, int duration_ms) {
    bool has_fired = false;
    for (int played = 0; played < duration_ms; played += 50) {
        RingerCommand command;
        uint32_t count;
        yard->snapshot.time_ms += 50;
        CHECK_OK(ringer_session_submit(yard->session, &yard->snapshot));
        CHECK_OK(ringer_session_step(yard->session));
        CHECK_OK(ringer_session_get_commands(yard->session, &command, 1, sizeof command, &count));
        CHECK_OK(ringer_scene_move(yard->scene, &yard->players[0], &command, 50, NULL, 0));
        has_fired |= command.buttons & RINGER_BUTTON_ATTACK;
    }
    return has_fired;
}

static RingerControl take_over(Yard *yard) {
    RingerControl control;
    ringer_control_init(&control, sizeof control);
    control.manual = 1, control.target = 1;
    CHECK_OK(ringer_bot_set_control(yard->session, yard->bot, &control));
    return control;
}

TEST(smoke_in_a_snapshot_or_a_level_is_where_the_host_put_it) {
    RingerSmoke smoke, listed;
    uint32_t count, sees;
    Yard yard;
    ringer_smoke_init(&smoke, sizeof smoke);
    smoke.shape = RINGER_SMOKE_BOX, smoke.sight_distance = 1;
    smoke.center = (RingerVec3){5, 1, 4}, smoke.half_extents = (RingerVec3){1, 2, 3};
    open_yard(&yard, &smoke);
    CHECK_OK(ringer_level_get_smoke(yard.level, &listed, 1, sizeof listed, &count, NULL));
    CHECK(count == 1 && !memcmp(&listed, &smoke, sizeof smoke));
    take_over(&yard);
    smoke.shape = RINGER_SMOKE_SPHERE, smoke.center.z = 0, smoke.radius = 2;
    yard.snapshot.smoke = &smoke, yard.snapshot.smoke_count = 1;
    CHECK(!run(&yard, 1500));
    for (int side = -1; side <= 1; side++) {
        CHECK_OK(ringer_bot_can_see(yard.session, yard.bot, &(RingerVec3){10, 1, 8 * (float)side}, &sees));
        CHECK(sees == (side < 0));
    }
    smoke.sight_distance = 5;
    CHECK(run(&yard, 1500));
    smoke.sight_distance = 0;
    CHECK_REFUSED(session, yard.session, ringer_session_submit(yard.session, &yard.snapshot), RINGER_STATUS_INVALID,
                  "sight_distance is 0");
    close_yard(&yard);
}

TEST(a_neutral_team_is_left_alone_until_it_is_made_hostile) {
    Yard yard;
    uint32_t relation, count;
    RingerBelief belief;
    open_yard(&yard, NULL);
    yard.players[1].team = 9;
    CHECK_OK(ringer_bot_send(yard.session, yard.bot, &yard.players[0].origin));
    CHECK(!run(&yard, 1500));
    CHECK_OK(ringer_bot_get_beliefs(yard.session, yard.bot, &belief, 1, sizeof belief, &count));
    CHECK(count == 1 && belief.relation == RINGER_RELATION_NEUTRAL && belief.attacked_ms_ago == RINGER_NONE);
    CHECK_OK(ringer_session_set_relation(yard.session, 0, 9, RINGER_RELATION_HOSTILE));
    CHECK(run(&yard, 1500));
    CHECK_OK(ringer_session_get_relation(yard.session, 255, 9, &relation));
    CHECK(relation == RINGER_RELATION_NEUTRAL);
    CHECK_REFUSED(session, yard.session, ringer_session_set_relation(yard.session, 1, 2, 3), RINGER_STATUS_INVALID,
                  "relation is 3");
    close_yard(&yard);
}

TEST(control_settings_read_back_as_they_were_set) {
    Yard yard;
    RingerControl held;
    RingerExplanation told;
    open_yard(&yard, NULL);
    RingerControl control = take_over(&yard);
    control.fire = RINGER_FIRE_HOLD, control.never_retreats = 1, control.pace = 0.5f, control.fight_pace = 0.75f;
    control.leash_radius = 4, control.leash_center = (RingerVec3){1, 2, 3}, control.has_facing = 1, control.yaw = 90;
    control.sight_range = 8, control.field_of_view = 60, control.hearing_range = 0;
    CHECK_OK(ringer_bot_set_control(yard.session, yard.bot, &control));
    CHECK_OK(ringer_bot_get_control(yard.session, yard.bot, &held, sizeof held));
    CHECK(!memcmp(&held, &control, sizeof held));
    CHECK(!run(&yard, 1500));
    CHECK_NEAR(yard.players[0].yaw, 90, 3);
    CHECK_OK(ringer_bot_explain(yard.session, yard.bot, &told, sizeof told));
    CHECK(told.holds_fire && told.own_goal == RINGER_NONE);
    control.sight_range = -2;
    CHECK_REFUSED(session, yard.session, ringer_bot_set_control(yard.session, yard.bot, &control),
                  RINGER_STATUS_INVALID, "sight_range is -2");
    close_yard(&yard);
}

TEST(a_patrol_a_goal_and_an_action_each_take_a_bot_somewhere_and_say_so) {
    Yard yard;
    RingerPatrolStop stop;
    RingerGoal goal;
    RingerAction action;
    uint32_t progress, index;
    open_yard(&yard, NULL);
    const RingerVec3 *origin = &yard.players[0].origin;
    yard.snapshot.player_count = 1;

    ringer_patrol_stop_init(&stop, sizeof stop);
    stop.place = (RingerVec3){0, STAND, 6};
    CHECK_OK(ringer_patrol_set(yard.session, yard.bot, &stop, 1, 0, RINGER_PATROL_LOOP));
    run(&yard, 2500);
    CHECK_OK(ringer_patrol_poll(yard.session, yard.bot, &progress, &index));
    CHECK(progress == RINGER_PROGRESS_ARRIVED && index == 0 && fabsf(origin->z - 6) < 2);

    ringer_goal_init(&goal, sizeof goal);
    goal.id = 5, goal.place = (RingerVec3){-6, STAND, 0}, goal.stay_ms = RINGER_NONE, goal.score_per_second = 1;
    CHECK_OK(ringer_goal_set(yard.session, yard.bot, &goal));
    run(&yard, 3000);
    CHECK_OK(ringer_goal_poll(yard.session, yard.bot, 5, &progress));
    CHECK(progress == RINGER_PROGRESS_ARRIVED && fabsf(origin->x + 6) < 1);
    CHECK_OK(ringer_patrol_poll(yard.session, yard.bot, &progress, NULL));
    CHECK(progress == RINGER_PROGRESS_INTERRUPTED);

    CHECK_OK(ringer_goal_remove(yard.session, yard.bot, 5));
    take_over(&yard);
    ringer_action_init(&action, sizeof action);
    action.place = (RingerVec3){0, STAND, -6};
    CHECK_OK(ringer_action_start(yard.session, yard.bot, &action));
    run(&yard, 3000);
    CHECK_OK(ringer_action_poll(yard.session, yard.bot, RINGER_ACTION_WALK, &progress));
    CHECK(progress == RINGER_PROGRESS_COMPLETED && fabsf(origin->z + 6) < 1);
    action.kind = RINGER_ACTION_ENGAGE;
    CHECK_REFUSED(session, yard.session, ringer_action_start(yard.session, yard.bot, &action), RINGER_STATUS_INVALID,
                  "player is");
    close_yard(&yard);
}
