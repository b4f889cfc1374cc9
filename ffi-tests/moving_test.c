/* The ways in which bots are known to move badly. Doors, lifts and platforms are in mover_test.c. */
#include "course.h"

/* A floor of 1,024 units square with its top at 0, between high walls. */
static RingerBuilder *begin_room(RingerVec3 spawn) {
    RingerBuilder *builder = begin_course(spawn);
    add_block(builder, AT(-512, -512, -16), AT(512, 512, 0));
    for (int side = -1; side <= 1; side += 2) {
        float middle = (float)(528 * side);
        add_block(builder, AT(middle - 16, -544, -16), AT(middle + 16, 544, 1024));
        add_block(builder, AT(-544, middle - 16, -16), AT(544, middle + 16, 1024));
    }
    return builder;
}

TEST(corners_do_not_catch_a_bot) {
    const RingerVec3 start = {-470, -470, STAND}, end = {470, 470, STAND};
    for (int skill = 1; skill <= 5; skill += 2) {
        /* A slalom of thin walls, with gaps not much wider than the player. */
        RingerBuilder *builder = begin_room(start);
        for (int wall = 0; wall < 6; wall++) {
            float x = (float)(-400 + 157 * wall), shift = wall % 2 ? 56 : -56;
            add_block(builder, AT(x, shift - 512, 0), AT(x + 5, shift + 512, 1024));
        }
        Arena *arena = start_course(builder, 1, (float)skill);
        RingerPathInfo path = finish_path(arena->session, request_path(arena->session, start, end, 0));
        CHECK(path.state == RINGER_PATH_VALID && run_to(arena, end) < 1.15f * path.seconds);
        CHECK(run_to(arena, start) < 1.15f * path.seconds);
        arena_destroy(arena);
    }
}

TEST(a_bot_does_not_circle_a_goal_that_it_is_running_past) {
    for (int aside = 20; aside <= 140; aside += 30) {
        Arena *arena = start_course(begin_room(AT(-480, 0, STAND)), 1, 5);
        CHECK_OK(ringer_bot_send(arena->session, arena->bots[0], &AT(480, 0, STAND)));
        play(arena, 1000);
        CHECK(runner(arena)->velocity.x > 300);
        RingerVec3 goal = {runner(arena)->origin.x + 20, (float)aside, STAND};
        CHECK(run_to(arena, goal) < 2);
        play(arena, 1000);
        RingerVec3 rest = runner(arena)->origin;
        play(arena, 3000);
        CHECK(is_at(arena, goal) && distance_between(rest, runner(arena)->origin) < 1);
        arena_destroy(arena);
    }
}

/* The arena keeps a player dead for as long as another stands on the spawn. */
TEST(bots_with_nothing_to_do_leave_the_only_spawn_clear) {
    const RingerVec3 spawn = {0, 0, STAND};
    Arena *arena = start_course(begin_room(spawn), 4, 3);
    play(arena, 8000);
    int blocked_ms = 0, longest_ms = 0;
    for (int ms = 0; ms < 120000; ms += ARENA_FRAME_MS) {
        play(arena, ARENA_FRAME_MS);
        bool blocked = false;
        for (int i = 0; i < 4; i++) {
            const RingerPlayer *player = &arena->state.players[i].state;
            blocked |= player->life != RINGER_LIFE_ALIVE || distance_between(player->origin, spawn) < 45;
        }
        blocked_ms = blocked ? blocked_ms + ARENA_FRAME_MS : 0;
        if (blocked_ms > longest_ms) longest_ms = blocked_ms;
    }
    CHECK(longest_ms < 2000);
    arena_destroy(arena);
}

TEST(a_bot_gets_off_a_pad_that_throws_it_straight_up) {
    const RingerVec3 ledge = {400, 0, 256 + STAND}, floor = {-400, 300, STAND};
    RingerBuilder *builder = begin_room(AT(0, 0, STAND));
    add_block(builder, AT(100, -512, 0), AT(512, 512, 256));
    add_pad(builder, AT(0, 0, 0), AT(0, 0, 750));
    Arena *arena = start_course(builder, 1, 3);
    const uint32_t *launches = &arena->state.event_totals[RINGER_EVENT_PAD];
    CHECK(run_to(arena, floor) < 5 && *launches <= 2);
    uint32_t before = *launches;
    CHECK(run_to(arena, ledge) < 6 && *launches == before + 1);
    CHECK(run_to(arena, floor) < 6 && *launches == before + 1);
    arena_destroy(arena);
}

TEST(a_bot_takes_an_item_that_hangs_over_a_pad) {
    RingerBuilder *builder = begin_room(AT(-400, -300, STAND));
    add_pad(builder, AT(0, 0, 0), AT(0, 0, 750));
    add_item(builder, "armor", AT(0, 0, 340), true);
    Arena *arena = start_course(builder, 1, 3);
    play(arena, 15000);
    CHECK(arena->state.players[0].pickups == 1 && arena->state.event_totals[RINGER_EVENT_PAD] <= 2);
    arena_destroy(arena);
}

TEST(a_bot_climbs_out_of_deep_water) {
    const RingerVec3 bottom = {-300, 0, STAND}, bank = {400, 200, 256 + STAND};
    for (int bank_height = 0; bank_height <= 16; bank_height += 8) {
        RingerBuilder *builder = begin_room(bank);
        add_block(builder, AT(100, -512, 0), AT(512, 512, 256));
        RingerVec3 surface = {100, 512, (float)(256 - bank_height)};
        CHECK_OK(ringer_builder_add_box(builder, &AT(-512, -512, 0), &surface, RINGER_CONTENTS_WATER));
        Arena *arena = start_course(builder, 1, 3);
        CHECK(run_to(arena, bottom) < 10);
        CHECK(run_to(arena, bank) < 10);
        arena_destroy(arena);
    }
}

TEST(a_bot_does_not_always_take_the_same_route) {
    enum { TRIPS = 24 };
    /* The item is behind a block, and the way round its south side is a little shorter. */
    RingerBuilder *builder = begin_room(AT(-400, 0, STAND));
    add_block(builder, AT(-256, -240, 0), AT(256, 272, 1024));
    add_item(builder, "armor", AT(400, 0, 32), false);
    Arena *arena = start_course(builder, 1, 5);
    int north = 0;
    for (int trip = 0; trip < TRIPS; trip++) {
        runner(arena)->origin = AT(-400, 0, STAND), runner(arena)->velocity = AT(0, 0, 0), runner(arena)->armor = 0;
        CHECK_OK(ringer_bot_send(arena->session, arena->bots[0], NULL));
        for (int ms = 0; ms < 20000 && runner(arena)->origin.x < 0; ms += ARENA_FRAME_MS) play(arena, ARENA_FRAME_MS);
        north += runner(arena)->origin.y > 0;
        for (int ms = 0; ms < 20000 && !runner(arena)->armor; ms += ARENA_FRAME_MS) play(arena, ARENA_FRAME_MS);
        CHECK(runner(arena)->armor > 0);
        CHECK(run_to(arena, AT(400, 0, STAND)) < 5);
        play(arena, 60000);
    }
    CHECK(north >= TRIPS / 8 && TRIPS - north >= TRIPS / 8);
    arena_destroy(arena);
}

TEST(a_bot_passes_a_pad_without_brushing_it) {
    for (int shift = 0; shift < 8; shift++) {
        RingerBuilder *builder = begin_room(AT(-400, 0, STAND));
        add_pad(builder, AT(0, (float)shift + 0.5f, 0), AT(-600, 0, 400));
        Arena *arena = start_course(builder, 1, 5);
        CHECK(run_to(arena, AT(400, 40, STAND)) < 4 && arena->state.event_totals[RINGER_EVENT_PAD] == 0);
        arena_destroy(arena);
    }
}

TEST(a_bot_finds_the_way_up_from_a_sunken_pad_under_a_ledge) {
    RingerBuilder *builder = begin_course(AT(-400, 0, STAND));
    add_block(builder, AT(-512, -48, -64), AT(0, 48, 0));
    add_block(builder, AT(0, -48, -64), AT(150, 48, -16));
    add_block(builder, AT(-512, -48, 140), AT(-4, 48, 176));
    add_item(builder, "armor", AT(-100, 0, 208), false);
    RingerEntity pad;
    ringer_entity_init(&pad, sizeof pad);
    pad.kind = RINGER_ENTITY_PAD, pad.min = AT(0, -48, -16), pad.max = AT(150, 48, -9), pad.target = AT(-20, 0, 264);
    CHECK_OK(ringer_builder_add_entity(builder, &pad));
    Arena *arena = start_course(builder, 1, 3);
    CHECK(run_to(arena, AT(-300, 0, 176 + STAND)) < 10);
    arena_destroy(arena);
}

TEST(a_bot_dives_under_a_wall_that_hangs_into_the_water) {
    RingerBuilder *builder = begin_room(AT(-400, 0, 128 + STAND));
    const RingerVec3 banks[][2] = {{{-512, -512, 0}, {-300, 512, 128}}, {{300, -512, 0}, {512, 512, 128}}};
    for (int side = 0; side < 2; side++) {
        float sign = side ? 1 : -1;
        const RingerVec3 shore[] = {{300 * sign, -512, 128}, {300 * sign, 512, 128}, {300 * sign, -512, 0},
                                    {300 * sign, 512, 0},    {60 * sign, -512, 0},   {60 * sign, 512, 0}};
        add_block(builder, banks[side][0], banks[side][1]);
        CHECK_OK(ringer_builder_add_convex(builder, shore, COUNT_OF(shore), sizeof *shore, RINGER_CONTENTS_SOLID));
    }
    add_block(builder, AT(-8, -512, 72), AT(8, 512, 1024));
    CHECK_OK(ringer_builder_add_box(builder, &AT(-300, -512, 0), &AT(300, 512, 120), RINGER_CONTENTS_WATER));
    Arena *arena = start_course(builder, 1, 3);
    CHECK(run_to(arena, AT(400, 0, 128 + STAND)) < 7);
    arena_destroy(arena);
}

TEST(a_bot_that_a_fall_would_kill_takes_the_stairs) {
    enum { STEPS = 25, RISE = 16, TOP = STEPS * RISE };
    RingerBuilder *builder = begin_room(AT(-450, -450, TOP + STAND));
    add_block(builder, AT(-512, -512, 0), AT(-400, 512, TOP));
    for (int step = 1; step < STEPS; step++)
        add_block(builder, AT(-400, 400, 0), AT((float)(400 - 32 * step), 512, (float)(RISE * step)));
    add_block(builder, AT(-400, 384, 0), AT(368, 400, 1024));
    Arena *arena = start_course(builder, 1, 3);
    CHECK(run_to(arena, AT(-200, -450, STAND)) < 3);
    runner(arena)->origin = AT(-450, -450, TOP + STAND), runner(arena)->health = 2;
    CHECK(run_to(arena, AT(-200, -400, STAND)) < 15);
    arena_destroy(arena);
}

/* The order of the pickups, hashed, stands for the route. */
TEST(a_bot_does_not_always_collect_in_the_same_order) {
    enum { SEEDS = 8, PICKUPS = 4 };
    uint64_t routes[SEEDS];
    int distinct = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        Arena *arena = start_match(1, (uint64_t)seed + 1);
        runner(arena)->origin = AT(460, 0, STAND);
        routes[seed] = 0;
        for (int ms = 0; ms < 60000 && arena->state.players[0].pickups < PICKUPS; ms += ARENA_FRAME_MS) {
            play(arena, ARENA_FRAME_MS);
            for (const RingerEvent *event = arena->state.events; event < arena->state.events + arena->state.event_count;
                 event++)
                if (event->kind == RINGER_EVENT_PICKUP)
                    routes[seed] = routes[seed] * 4099 + (uint64_t)(2048 + event->position.x + event->position.y / 3);
        }
        CHECK(arena->state.players[0].pickups >= PICKUPS);
        int first = 0;
        while (routes[first] != routes[seed]) first++;
        distinct += first == seed;
        arena_destroy(arena);
    }
    CHECK(distinct >= SEEDS / 2);
}
