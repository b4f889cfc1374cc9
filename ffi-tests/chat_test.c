/* Named locations and phrasebooks, through the header. */
#include "harness.h"

enum { BOT, PERSON };

/* A bot and Ann, on a floor with a tower's name in one corner. */
static RingerSession *start_talking(void) {
    RingerBuilder *builder;
    RingerLevel *level;
    RingerSession *session;
    RingerBot bot;
    RingerRules *rules = arena_rules_create(true, NULL);
    CHECK_OK(ringer_builder_create(NULL, &builder, NULL));
    CHECK_OK(ringer_builder_add_box(builder, &(RingerVec3){-512, -512, -40}, &(RingerVec3){512, 512, -25},
                                    RINGER_CONTENTS_SOLID));
    CHECK_OK(ringer_builder_add_location(builder, "Old Tower", &(RingerVec3){400, 400, 100}));
    CHECK_OK(ringer_level_create(builder, &level, NULL));
    CHECK_OK(ringer_session_create(level, rules, NULL, &session, NULL));
    CHECK_OK(ringer_bot_add(session, NULL, &bot));
    CHECK_OK(ringer_chat_set_name(session, PERSON, "Ann"));
    ringer_rules_destroy(rules);
    ringer_level_destroy(level);
    ringer_builder_destroy(builder);
    return session;
}

/* What the bot answers within two seconds. */
static const char *answer(RingerSession *session, const char *line) {
    static int64_t now;
    static RingerRemark remark;
    RingerPlayer players[2];
    RingerSnapshot snapshot;
    ringer_snapshot_init(&snapshot, sizeof snapshot);
    snapshot.players = players, snapshot.player_count = COUNT_OF(players);
    for (uint32_t id = BOT; id <= PERSON; id++) {
        ringer_player_init(&players[id], sizeof *players);
        players[id].id = id, players[id].team = RINGER_TEAM_RED, players[id].origin.x = 100.0f * (float)id;
    }
    remark.text[0] = '\0';
    for (uint32_t frame = 0, count = 0; frame < 40 && !count; frame++) {
        snapshot.time_ms = now += 50;
        CHECK_OK(ringer_session_submit(session, &snapshot));
        CHECK_OK(ringer_session_step(session));
        CHECK_OK(ringer_chat_get_remarks(session, &remark, 1, sizeof remark, &count));
        if (!frame) CHECK_OK(ringer_chat_tell(session, PERSON, RINGER_CHAT_TEAM, 0, line));
    }
    return remark.text;
}

TEST(a_hosts_location_names_are_understood_in_the_language_that_it_chooses) {
    static const char OWN[] = "answers.accepted = 'aye, {doing}'", FAULTY[] = "\n[orders]\nguard = '(watch'";
    RingerSession *session = start_talking();
    CHECK(!strcmp(answer(session, "guard the tower"), "ok, guarding Old Tower"));
    CHECK_OK(ringer_chat_set_language(session, "de", 0));
    CHECK(!strcmp(answer(session, "ich f\xfchre"), "ok, Ann f\xc3\xbchrt"));
    CHECK_OK(ringer_chat_set_language(session, "de", 1));
    CHECK_REFUSED(session, session, ringer_chat_set_language(session, "tlh", 0), RINGER_STATUS_INVALID, "en, de");
    CHECK_REFUSED(session, session, ringer_chat_set_phrasebook(session, FAULTY, strlen(FAULTY), 0),
                  RINGER_STATUS_INVALID, "line 3: orders.guard");
    CHECK(!strcmp(answer(session, "ich fuehre"), "ok, Ann fuehrt"));
    CHECK_OK(ringer_chat_set_phrasebook(session, OWN, strlen(OWN), 0));
    CHECK(!strcmp(answer(session, "go to the old tower"), "aye, going to Old Tower"));
    ringer_session_destroy(session);
}

TEST(a_location_needs_a_name_and_a_place_in_the_level) {
    RingerBuilder *builder;
    RingerVec3 inside = {0, 0, 0}, outside = {1e6f, 0, 0};
    CHECK_OK(ringer_builder_create(NULL, &builder, NULL));
    CHECK_REFUSED(builder, builder, ringer_builder_add_location(builder, " ", &inside), RINGER_STATUS_INVALID, "blank");
    CHECK_REFUSED(builder, builder, ringer_builder_add_location(builder, NULL, &inside), RINGER_STATUS_NULL, "name");
    CHECK(ringer_builder_add_location(builder, "Far", &outside) == RINGER_STATUS_INVALID);
    ringer_builder_destroy(builder);
}
