/* Tunings through the header, and what they do to matches in the arena. */
#include "harness.h"

#include <stdlib.h>

enum { MAX_KEYS = 1024 };

static RingerTuning *from_text(const char *text) {
    RingerTuning *tuning = NULL;
    CHECK_OK(ringer_tuning_create_from_toml(text, strlen(text), &tuning, NULL));
    return tuning;
}

static uint32_t list_keys(RingerTuning *tuning, RingerTuningKey keys[MAX_KEYS]) {
    uint32_t count = 0;
    CHECK_OK(ringer_tuning_get_keys(tuning, keys, MAX_KEYS, sizeof *keys, &count));
    return count;
}

static uint64_t hash_with(const RingerTuning *tuning) {
    Arena *arena = start_match(4, 5);
    for (int i = 0; i < 4 && tuning; i++) CHECK_OK(ringer_bot_set_tuning(arena->session, arena->bots[i], tuning));
    play(arena, 30000);
    uint64_t hash = arena->state.command_hash;
    arena_destroy(arena);
    return hash;
}

TEST(a_saved_tuning_loads_and_plays_the_same_match) {
    static char text[1 << 18];
    uint32_t length = 0;
    RingerTuning *defaults, *loaded;
    CHECK_OK(ringer_tuning_create(&defaults, NULL));
    CHECK_OK(ringer_tuning_save(defaults, text, sizeof text, &length));
    CHECK_OK(ringer_tuning_create_from_toml(text, length, &loaded, NULL));
    uint64_t untuned = hash_with(NULL);
    CHECK(hash_with(loaded) == untuned);
    CHECK_OK(ringer_tuning_set_value(loaded, "dodging.shortest_ms", 400));
    CHECK(hash_with(loaded) != untuned);
    ringer_tuning_destroy(defaults);
    ringer_tuning_destroy(loaded);
}

TEST(two_tunings_play_each_other) {
    RingerTuning *slow = from_text("[limits.reaction]\nexpert_ms = 1500\n[limits.hand]\nexpert_tremor = 15\n");
    for (int handicapped = 0; handicapped < 2; handicapped++) {
        Arena *arena = start_match(2, 1);
        CHECK_OK(ringer_bot_set_tuning(arena->session, arena->bots[handicapped], slow));
        play(arena, 240000);
        CHECK(arena->state.players[1 - handicapped].kills >= 5 + 3 * arena->state.players[handicapped].kills);
        arena_destroy(arena);
    }
    ringer_tuning_destroy(slow);
}

TEST(a_bot_keeps_a_tuning_as_it_was_given_until_null_restores_the_defaults) {
    uint64_t hashes[2];
    for (int restored = 0; restored < 2; restored++) {
        RingerTuning *tuning = from_text("dodging.shortest_ms = 400");
        Arena *arena = start_match(4, 5);
        for (int i = 0; i < 4; i++) CHECK_OK(ringer_bot_set_tuning(arena->session, arena->bots[i], tuning));
        CHECK_OK(ringer_tuning_set_value(tuning, "dodging.shortest_ms", 900));
        ringer_tuning_destroy(tuning);
        for (int i = 0; i < 4 && restored; i++) CHECK_OK(ringer_bot_set_tuning(arena->session, arena->bots[i], NULL));
        play(arena, 30000);
        hashes[restored] = arena->state.command_hash;
        arena_destroy(arena);
    }
    RingerTuning *as_given = from_text("dodging.shortest_ms = 400");
    CHECK(hashes[0] == hash_with(as_given));
    CHECK(hashes[1] == hash_with(NULL));
    ringer_tuning_destroy(as_given);
}

TEST(unknown_keys_are_named_and_bad_values_refused) {
    RingerTuning *tuning = from_text("[dodging]\nshortest_ms = 250\nshortest_sm = 1\n");
    const char *warning = "";
    float value = 0;
    CHECK_OK(ringer_tuning_get_warning(tuning, 0, &warning));
    CHECK(strstr(warning, "line 3: dodging.shortest_sm") && strstr(warning, "did you mean dodging.shortest_ms"));
    CHECK(ringer_tuning_get_warning(tuning, 1, &warning) == RINGER_STATUS_NOT_FOUND);
    CHECK_REFUSED(tuning, tuning, ringer_tuning_set_value(tuning, "dodging.shortest_ms", NAN), RINGER_STATUS_INVALID,
                  "dodging.shortest_ms must be from 0 to 2000");
    CHECK_REFUSED(tuning, tuning, ringer_tuning_set_value(tuning, "dodging.gone", 1), RINGER_STATUS_NOT_FOUND,
                  "dodging.gone");
    CHECK_OK(ringer_tuning_get_value(tuning, "dodging.shortest_ms", &value));
    CHECK(value == 250);
    Arena *arena = start_match(1, 1);
    CHECK(ringer_bot_set_tuning(arena->session, 0, tuning) == RINGER_STATUS_STALE_HANDLE);
    arena_destroy(arena);
    ringer_tuning_destroy(tuning);
}

/* An optimiser tries the corners of the ranges. */
TEST(any_values_in_range_can_be_played) {
    static RingerTuningKey keys[MAX_KEYS];
    RingerTuning *tuning = from_text("");
    uint32_t count = list_keys(tuning, keys), random = 1;
    CHECK(count >= 150);
    for (uint32_t round = 0; round < 6; round++) {
        RingerError error;
        ArenaOptions options = {
            .bots = 6, .skill = 1 + 4 * (float)(round % 2), .seed = round, .teams = round >= 2, .heist = round >= 4};
        Arena *arena = arena_create(hall(), &options, &error);
        for (uint32_t bot = 0; bot < options.bots; bot++) {
            for (uint32_t i = 0; i < count; i++) {
                random = random * 1664525u + 1013904223u;
                const float choices[] = {keys[i].min, keys[i].max, keys[i].value, keys[i].value};
                CHECK_OK(ringer_tuning_set_value(tuning, keys[i].key, choices[bot < 2 ? bot : random >> 30]));
            }
            CHECK_OK(ringer_bot_set_tuning(arena->session, arena->bots[bot], tuning));
        }
        CHECK(arena_play(arena, 20000, &error));
        arena_destroy(arena);
    }
    ringer_tuning_destroy(tuning);
}
