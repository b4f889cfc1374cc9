/* Fair, deterministic and order-blind. A second session shadows a match, is told something different, and must still
 * give the same commands. Restorable is in match_test.c, steady in steady/, and the good guest in good_guest.sh. */
#include "game.h"
#include "harness.h"

#include <stdlib.h>

enum { BOTS = 6, FRAMES = 3600, WHOLE_MATCH = 12000, SEED = 11, SMALL_BUDGET = 20, BACKLOG = 8 };

typedef struct {
    Arena *match, *shadow; /* The shadow's game never runs; its state is copied from the match. */
    uint32_t compared, differed;
} Twins;

/* The shadow's bots are added, and so stepped, in the opposite order if `reversed`. */
static Twins start_twins(bool reversed, uint32_t path_budget) {
    Twins twins = {.match = start_match(BOTS, SEED), .shadow = start_match(BOTS, SEED)};
    RingerError error;
    RingerRules *rules = arena_rules_create(false, &error);
    RingerSessionSettings settings;
    ringer_session_settings_init(&settings, sizeof settings);
    settings.seed = SEED;
    if (path_budget) settings.path_budget = path_budget;
    ringer_session_destroy(twins.shadow->session);
    CHECK_OK(ringer_session_create(hall(), rules, &settings, &twins.shadow->session, &error));
    ringer_rules_destroy(rules);
    for (uint32_t i = 0; i < BOTS; i++) {
        RingerBotSettings bot;
        ringer_bot_settings_init(&bot, sizeof bot);
        bot.player = reversed ? BOTS - 1 - i : i;
        bot.skill = 5;
        CHECK_OK(ringer_bot_add(twins.shadow->session, &bot, &twins.shadow->bots[bot.player]));
    }
    return twins;
}

/* Plays a frame of the match, shows the shadow `told`, and compares the commands of the first `watched` bots. */
static void compare_frame(Twins *twins, const RingerSnapshot *told, uint32_t watched) {
    RingerCommand real[BOTS], shadowed[BOTS];
    uint32_t count;
    CHECK_OK(ringer_session_submit(twins->shadow->session, told));
    CHECK_OK(ringer_session_step(twins->shadow->session));
    CHECK_OK(ringer_session_get_commands(twins->shadow->session, shadowed, BOTS, sizeof *shadowed, &count));
    play(twins->match, ARENA_FRAME_MS);
    CHECK_OK(ringer_session_get_commands(twins->match->session, real, BOTS, sizeof *real, &count));
    for (uint32_t i = 0; i < watched; i++) {
        real[i].bot = shadowed[i].bot = 0;
        twins->compared++;
        twins->differed += memcmp(&real[i], &shadowed[i], sizeof *real) != 0;
    }
}

static void end_twins(Twins *twins) {
    CHECK(twins->match->state.event_totals[RINGER_EVENT_DEATH] > 10);
    arena_destroy(twins->match);
    arena_destroy(twins->shadow);
}

/* Whether walls hide a whole player at `origin` from player 0, standing or crouched. */
static bool is_hidden(const Arena *arena, RingerVec3 origin) {
    RingerVec3 watcher = arena->state.players[0].state.origin;
    for (int part = 0; part < 2 * 29; part++) {
        RingerVec3 eye = {watcher.x, watcher.y, watcher.z + (part % 2 ? 26 : 12)};
        RingerVec3 point = {origin.x, origin.y, origin.z - 24 + (float)(part - part % 2)};
        if (arena_ray(arena, eye, point, RINGER_CONTENTS_SOLID, RINGER_NONE).fraction == 1) return false;
    }
    return true;
}

static bool hurt_the_watcher(const ArenaState *state, uint32_t player) {
    for (uint32_t i = 0; i < state->event_count; i++) {
        const RingerEvent *event = &state->events[i];
        if (event->kind == RINGER_EVENT_DAMAGE && event->player == 0 && event->other == player) return true;
    }
    return false;
}

/* Changes what player 0 can never know of the others, and moves those that it cannot see. Returns how many moved. */
static uint32_t disturb_the_hidden(Arena *shadow, int frame, bool the_visible_too) {
    uint32_t moved = 0;
    for (uint32_t id = 1; id < BOTS; id++) {
        RingerPlayer *other = &shadow->state.players[id].state;
        other->health = other->health > 0 ? 1 + frame % 150 : other->health;
        other->armor = frame % 90;
        memset(other->ammo, 0, sizeof other->ammo);
        RingerVec3 elsewhere = shadow->spawns[(id + (uint32_t)frame / 40) % shadow->spawn_count].position;
        bool unseen = is_hidden(shadow, other->origin) && is_hidden(shadow, elsewhere);
        if (!the_visible_too && (!unseen || hurt_the_watcher(&shadow->state, id))) continue;
        other->origin = elsewhere;
        other->velocity = (RingerVec3){100, -200, 0};
        /* It also wants a new path, every frame. */
        CHECK_OK(ringer_bot_send(shadow->session, shadow->bots[id],
                                 &shadow->spawns[(uint32_t)frame % shadow->spawn_count].position));
        moved++;
    }
    for (uint32_t i = 0; i < shadow->state.item_count; i++) {
        ArenaItem *item = &shadow->state.items[i];
        RingerVec3 at = item->state.position, watcher = shadow->state.players[0].state.origin;
        if (hypotf(at.x - watcher.x, at.y - watcher.y) > 100 && is_hidden(shadow, at)) item->present = !item->present;
    }
    return moved;
}

static uint32_t commands_changed_by_disturbing(bool the_visible_too) {
    Twins twins = start_twins(false, SMALL_BUDGET);
    uint32_t moved = 0;
    RingerPath backlog[BACKLOG] = {0};
    for (int frame = 0; frame < (the_visible_too ? FRAMES : WHOLE_MATCH); frame++) {
        /* The host asks for more than its budget can ever serve. */
        RingerSession *session = twins.shadow->session;
        for (int i = 0; i < BACKLOG; i++) {
            if (frame > 0) CHECK_OK(ringer_path_release(session, backlog[i]));
            backlog[i] = request_path(session, twins.match->spawns[0].position, twins.match->spawns[1].position, 0);
        }
        twins.shadow->state = twins.match->state;
        moved += disturb_the_hidden(twins.shadow, frame, the_visible_too);
        RingerSnapshot told = arena_snapshot(twins.shadow);
        compare_frame(&twins, &told, 1);
    }
    RingerPathInfo info;
    CHECK_OK(ringer_path_poll(twins.shadow->session, backlog[BACKLOG - 1], &info, sizeof info));
    CHECK(info.state == RINGER_PATH_COMPUTING);
    CHECK(moved > FRAMES / 4);
    end_twins(&twins);
    return twins.differed;
}

TEST(fair_what_a_bot_cannot_sense_changes_none_of_its_commands) {
    CHECK(commands_changed_by_disturbing(false) == 0);
    CHECK(commands_changed_by_disturbing(true) > FRAMES / 2);
}

static void shuffle(Arena *dice, void *things, uint32_t count, size_t size) {
    unsigned char *bytes = things;
    for (uint32_t left = count; left > 1; left--) {
        size_t last = (left - 1) * size, chosen = (size_t)(arena_roll(dice) * (float)left) * size;
        for (size_t i = 0; i < size; i++) {
            unsigned char held = bytes[last + i];
            bytes[last + i] = bytes[chosen + i];
            bytes[chosen + i] = held;
        }
    }
}

TEST(order_blind_shuffled_snapshots_and_bots_give_the_same_commands) {
    Twins twins = start_twins(true, 0);
    for (int frame = 0; frame < FRAMES; frame++) {
        ArenaState *state = &twins.shadow->state;
        *state = twins.match->state;
        state->dice = (uint64_t)frame;
        shuffle(twins.shadow, state->players, state->player_count, sizeof *state->players);
        shuffle(twins.shadow, state->missiles, state->missile_count, sizeof *state->missiles);
        shuffle(twins.shadow, state->items, state->item_count, sizeof *state->items);
        shuffle(twins.shadow, state->events, state->event_count, sizeof *state->events);
        RingerSnapshot told = arena_snapshot(twins.shadow);
        compare_frame(&twins, &told, BOTS);
    }
    CHECK(twins.compared == BOTS * FRAMES && twins.differed == 0);
    end_twins(&twins);
}

/* Extra steps, and queries that stir the session's caches, may change only its speed. */
TEST(deterministic_commands_do_not_depend_on_caches_or_idle_steps) {
    Twins twins = start_twins(false, 0);
    for (int frame = 0; frame < FRAMES; frame++) {
        const ArenaPlayer *players = twins.match->state.players;
        RingerPath path = request_path(twins.shadow->session, players[0].state.origin, players[1].state.origin,
                                       (uint32_t)frame % 256);
        finish_path(twins.shadow->session, path);
        CHECK_OK(ringer_path_release(twins.shadow->session, path));
        RingerSnapshot told = arena_snapshot(twins.match);
        compare_frame(&twins, &told, BOTS);
    }
    CHECK(twins.compared == BOTS * FRAMES && twins.differed == 0);
    end_twins(&twins);
}
