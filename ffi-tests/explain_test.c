/* Personalities, and looking into a bot's mind. */
#include "harness.h"

enum { ROOM = 256 };

TEST(a_bots_settings_can_be_changed_and_bad_ones_change_nothing) {
    Arena *arena = start_match(2, 1);
    RingerBotSettings settings, read;
    CHECK_OK(ringer_bot_get_settings(arena->session, arena->bots[1], &settings, sizeof settings));
    CHECK(settings.player == 1 && settings.skill == 5);
    settings.skill = 1.5f, settings.aggression = -1, settings.favourite_weapons = 4, settings.adaptive = 1;
    CHECK_OK(ringer_bot_set_settings(arena->session, arena->bots[1], &settings));
    RingerBotSettings bad = settings;
    bad.hand = NAN;
    CHECK_REFUSED(session, arena->session, ringer_bot_set_settings(arena->session, arena->bots[1], &bad),
                  RINGER_STATUS_INVALID, "hand must be from -1 to 1");
    bad = settings, bad.player = 0;
    CHECK_REFUSED(session, arena->session, ringer_bot_set_settings(arena->session, arena->bots[1], &bad),
                  RINGER_STATUS_INVALID, "cannot become 0");
    CHECK_OK(ringer_bot_get_settings(arena->session, arena->bots[1], &read, sizeof read));
    CHECK(!memcmp(&read, &settings, sizeof read));
    arena_destroy(arena);
}

TEST(a_match_shows_every_kind_of_line_and_looking_changes_nothing) {
    Arena *watched = start_match(4, 3), *unwatched = start_match(4, 3);
    RingerSession *session = watched->session;
    uint32_t kinds = 0, count, beliefs_seen = 0, choices_seen = 0, shots = 0;
    for (int frame = 0; frame < 3000; frame++) {
        static RingerLine lines[ROOM];
        RingerBelief beliefs[8];
        RingerChoice choices[8];
        play(watched, ARENA_FRAME_MS);
        CHECK_OK(ringer_bot_get_lines(session, watched->bots[0], lines, ROOM, sizeof *lines, &count));
        for (uint32_t i = 0; i < count; i++) kinds |= 1u << lines[i].kind;
        CHECK_OK(ringer_bot_get_beliefs(session, watched->bots[0], beliefs, 8, sizeof *beliefs, &count));
        for (uint32_t i = 0; i < count; i++) beliefs_seen += beliefs[i].enemy && beliefs[i].health > 0;
        CHECK_OK(ringer_bot_get_choices(session, watched->bots[0], choices, 8, sizeof *choices, &count));
        choices_seen += count > 1 && choices[0].score_per_second >= choices[1].score_per_second;
    }
    CHECK(kinds == (2u << RINGER_LINE_THREAT) - 1 && beliefs_seen > 1000 && choices_seen > 1000);
    static RingerAccuracy rows[ROOM];
    CHECK_OK(ringer_bot_get_accuracy(session, watched->bots[0], rows, ROOM, sizeof *rows, &count));
    for (uint32_t i = 0; i < count; i++) shots += rows[i].shots, CHECK(rows[i].hits <= rows[i].shots);
    CHECK(shots > 20);
    play(unwatched, 3000 * ARENA_FRAME_MS);
    CHECK(watched->state.command_hash == unwatched->state.command_hash);
    arena_destroy(watched);
    arena_destroy(unwatched);
}
