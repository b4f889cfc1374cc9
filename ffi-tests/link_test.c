/* Bots on links that the host adds. */
#include "course.h"

static const RingerVec3 WEST = {-200, 0, STAND}, FAR_EAST = {9200, 0, 500 + STAND};

typedef struct {
    RingerLinkSettings settings;
    int frames_ridden;
} Rope;

/* Two islands, too far apart for any move. */
static Arena *start_on_islands(void) {
    RingerBuilder *builder = begin_course(WEST);
    add_block(builder, AT(-256, -256, -16), AT(256, 256, 0));
    add_block(builder, AT(8744, -256, 484), AT(9256, 256, 500));
    add_item(builder, "armor", AT(9100, 200, 532), false);
    return start_course(builder, 1, 5);
}

static Rope add_rope(Arena *arena, float y, float seconds, uint64_t tag) {
    Rope rope = {0};
    RingerLink link;
    ringer_link_settings_init(&rope.settings, sizeof rope.settings);
    rope.settings.from = AT(220, y, STAND), rope.settings.to = AT(8780, y, 500 + STAND);
    rope.settings.seconds = seconds, rope.settings.tag = tag;
    CHECK_OK(ringer_link_add(arena->session, &rope.settings, &link));
    return rope;
}

static bool is_taking(Arena *arena, const Rope *rope) {
    uint32_t taking = 0;
    uint64_t tag = 0;
    CHECK_OK(ringer_link_get_taken(arena->session, arena->bots[0], &taking, &tag));
    return taking && tag == rope->settings.tag;
}

/* A game that has this one rope, and drops a player who lets go of it. */
static void play_with(Arena *arena, Rope *rope, int duration_ms) {
    const RingerVec3 from = rope->settings.from, to = rope->settings.to;
    for (int ms = 0; ms < duration_ms; ms += ARENA_FRAME_MS) {
        play(arena, ARENA_FRAME_MS);
        if (!is_taking(arena, rope)) continue;
        RingerPlayer *player = runner(arena);
        if (!rope->frames_ridden++) CHECK(distance_between(player->origin, from) < 32);
        float share = (float)(rope->frames_ridden * ARENA_FRAME_MS) / 1000 / fmaxf(rope->settings.seconds, 0.01f);
        if (share > 1 && rope->frames_ridden > 1) continue;
        share = fminf(share, 1);
        player->origin = AT(from.x + (to.x - from.x) * share, from.y, from.z + (to.z - from.z) * share);
        player->velocity = AT(0, 0, 0);
        player->flags &= ~(uint32_t)RINGER_BODY_GROUNDED;
        player->teleports += rope->settings.seconds == 0;
    }
}

TEST(a_bot_takes_a_hosts_link_whether_it_lasts_long_or_no_time) {
    for (int seconds = 0; seconds <= 20; seconds += 20) {
        Arena *arena = start_on_islands();
        Rope rope = add_rope(arena, 0, (float)seconds, 0);
        CHECK_OK(ringer_bot_send(arena->session, arena->bots[0], &FAR_EAST));
        play_with(arena, &rope, 1000 * seconds + 5000);
        CHECK(is_at(arena, FAR_EAST) && !is_taking(arena, &rope));
        arena_destroy(arena);
    }
}

TEST(a_bot_holds_on_to_a_hosts_link_while_another_is_added) {
    Arena *arena = start_on_islands();
    Rope rope = add_rope(arena, 0, 10, 7);
    CHECK_OK(ringer_bot_send(arena->session, arena->bots[0], &FAR_EAST));
    play_with(arena, &rope, 5000);
    CHECK(is_taking(arena, &rope));
    add_rope(arena, 200, 60, 8);
    play_with(arena, &rope, 10000);
    CHECK(is_at(arena, FAR_EAST));
    arena_destroy(arena);
}

TEST(a_bot_gives_up_on_a_hosts_link_that_does_not_carry_it) {
    Arena *arena = start_on_islands();
    add_rope(arena, 0, 1, 7);
    Rope slower = add_rope(arena, 200, 3, 8);
    CHECK_OK(ringer_bot_send(arena->session, arena->bots[0], &FAR_EAST));
    play_with(arena, &slower, 12000);
    CHECK(is_at(arena, FAR_EAST));

    uint32_t taking;
    uint64_t tag;
    CHECK_REFUSED(session, arena->session, ringer_link_get_taken(arena->session, arena->bots[0], &taking, NULL),
                  RINGER_STATUS_NULL, "tag");
    CHECK_OK(ringer_bot_remove(arena->session, arena->bots[0]));
    CHECK(ringer_link_get_taken(arena->session, arena->bots[0], &taking, &tag) == RINGER_STATUS_STALE_HANDLE);
    arena_destroy(arena);
}
