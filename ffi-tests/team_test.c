/* Objectives, classes, orders, chat, rosters and filling, through the header. */
#include "harness.h"

static Arena *start_teams(ArenaOptions options) {
    RingerError error;
    options.skill = 4, options.seed = 2, options.teams = true;
    Arena *arena = arena_create(hall(), &options, &error);
    CHECK(arena);
    return arena;
}

TEST(in_a_mode_made_of_objectives_couriers_bank_gold_and_soldiers_topple_towers) {
    Arena *arena = start_teams((ArenaOptions){.bots = 8, .heist = true});
    uint32_t activities = 0;
    float summed_speeds[2] = {0};
    for (int frame = 0; frame < 6000; frame++) {
        play(arena, ARENA_FRAME_MS);
        for (uint32_t id = 0; id < 8; id++) {
            const RingerPlayer *player = &arena->state.players[id].state;
            RingerExplanation told;
            CHECK_OK(ringer_bot_explain(arena->session, arena->bots[id], &told, sizeof told));
            activities |= 1u << told.activity;
            summed_speeds[player->class_number] += hypotf(player->velocity.x, player->velocity.y);
        }
    }
    const ArenaHeist *heist = &arena->state.heist;
    CHECK(heist->banked >= 4 && heist->toppled >= 2 && heist->scores[0] > 0 && heist->scores[1] > 0);
    for (uint32_t role = RINGER_ACTIVITY_ATTACKING; role <= RINGER_ACTIVITY_INTERCEPTING; role++)
        CHECK(activities >> role & 1);
    CHECK(summed_speeds[1] > 1.1f * summed_speeds[0]);
    arena_destroy(arena);
}

TEST(an_order_is_carried_out_and_its_end_can_be_polled) {
    Arena *arena = start_teams((ArenaOptions){.bots = 1});
    RingerSession *session = arena->session;
    RingerOrder order, held;
    RingerBot bot;
    uint32_t progress, count;
    play(arena, ARENA_FRAME_MS);
    CHECK_OK(ringer_order_poll(session, arena->bots[0], &progress, NULL, 0));
    CHECK(progress == RINGER_PROGRESS_NONE);
    ringer_order_init(&order, sizeof order);
    order.kind = RINGER_ORDER_FOLLOW;
    CHECK_REFUSED(session, session, ringer_order_give(session, RINGER_AUDIENCE_PLAYER, 0, &order, NULL),
                  RINGER_STATUS_INVALID, "needs a player");
    order.kind = RINGER_ORDER_GO_TO, order.place_count = 1, order.place = (RingerVec3){600, 660, 217};
    CHECK_OK(ringer_order_give(session, RINGER_AUDIENCE_BEST, RINGER_TEAM_BLUE, &order, &bot));
    CHECK(bot == 0);
    CHECK_OK(ringer_order_give(session, RINGER_AUDIENCE_BEST, RINGER_TEAM_RED, &order, &bot));
    CHECK_OK(ringer_order_poll(session, bot, &progress, &held, sizeof held));
    CHECK(progress == RINGER_PROGRESS_UNDERWAY && held.kind == order.kind && held.duration_ms == 60000);
    play(arena, 20000);
    CHECK_OK(ringer_order_poll(session, bot, &progress, NULL, 0));
    CHECK(progress == RINGER_PROGRESS_COMPLETED);

    RingerRemark remark = {0};
    order.kind = RINGER_ORDER_REPORT;
    CHECK_OK(ringer_order_give(session, RINGER_AUDIENCE_TEAM, RINGER_TEAM_RED, &order, NULL));
    for (int frame = 0; frame < 40 && !remark.size; frame++) {
        play(arena, ARENA_FRAME_MS);
        CHECK_OK(ringer_chat_get_remarks(session, &remark, 1, sizeof remark, &count));
    }
    CHECK(remark.reach == RINGER_CHAT_TEAM && strstr(remark.text, "100 health"));
    CHECK_OK(ringer_chat_set_name(session, 1, "Ren\xe9"));
    CHECK_REFUSED(session, session, ringer_chat_tell(session, 1, 7, 0, "hello"), RINGER_STATUS_INVALID, "reach is 7");
    arena_destroy(arena);
}

TEST(a_roster_is_listed_and_filling_is_advised) {
    static const char FILE_TEXT[] = "[[bot]]\nname = \"Ada\"\nhand = 0.5\nfavourite_weapons = [\"rail\"]\n";
    RingerCharacter cast[16];
    RingerError error;
    uint32_t count;
    CHECK_OK(ringer_roster_read(NULL, 0, NULL, cast, 16, sizeof *cast, &count, &error));
    CHECK(count == 16);
    CHECK_OK(ringer_roster_read(FILE_TEXT, strlen(FILE_TEXT), NULL, cast, 16, sizeof *cast, &count, &error));
    CHECK(count == 1 && !strcmp(cast->name, "Ada") && cast->hand == 0.5f && cast->favourite_weapons == 1u << 7);
    CHECK_ERROR(ringer_roster_read(FILE_TEXT, 18, NULL, cast, 16, sizeof *cast, &count, &error), RINGER_STATUS_INVALID,
                error, "line 2");

    RingerSeat person;
    RingerFilling filling;
    RingerAdvice advice;
    ringer_seat_init(&person, sizeof person);
    ringer_filling_init(&filling, sizeof filling);
    person.team = RINGER_TEAM_RED;
    filling.wanted = 8, filling.slots = 8, filling.teams = 1;
    filling.seats = &person, filling.seat_count = 1, filling.seat_stride = sizeof person;
    CHECK_OK(ringer_filling_advise(&filling, &advice, sizeof advice, &error));
    CHECK(advice.add_to_team == RINGER_TEAM_BLUE && advice.remove_player == RINGER_NONE && advice.target == 6);
}
