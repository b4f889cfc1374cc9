/* Setting a match up, and its frame. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

float arena_roll(Arena *arena) {
    /* Knuth's generator, whose upper bits are the good ones. */
    arena->state.dice = arena->state.dice * 6364136223846793005u + 1442695040888963407u;
    return (float)(arena->state.dice >> 40) / (1 << 24);
}

/* The caller fills in whatever else the kind names. Once the list is full, each new event replaces the last. */
RingerEvent *arena_announce(Arena *arena, uint32_t kind, uint32_t player, RingerVec3 position) {
    ArenaState *state = &arena->state;
    if (state->event_count < ARENA_MAX_EVENTS) state->event_count++;
    RingerEvent *event = &state->events[state->event_count - 1];
    ringer_event_init(event, sizeof *event);
    event->kind = kind;
    event->player = player;
    event->position = position;
    state->event_totals[kind]++;
    return event;
}

RingerHit arena_ray(const Arena *arena, RingerVec3 from, RingerVec3 to, uint32_t mask, uint32_t ignore) {
    RingerSweep sweep;
    ringer_sweep_init(&sweep, sizeof sweep);
    sweep.from = from;
    sweep.to = to;
    sweep.mask = mask;
    sweep.ignore = ignore;
    RingerHit hit = {.player = RINGER_NONE};
    ringer_scene_sweep(arena->scene, &sweep, &hit, sizeof hit);
    return hit;
}

RingerSnapshot arena_snapshot(Arena *arena) {
    const ArenaState *state = &arena->state;
    RingerSnapshot snapshot;
    ringer_snapshot_init(&snapshot, sizeof snapshot);
    snapshot.time_ms = state->time_ms;
    snapshot.players = &state->players->state;
    snapshot.player_count = state->player_count;
    snapshot.player_stride = sizeof *state->players;
    snapshot.missiles = &state->missiles->state;
    snapshot.missile_count = state->missile_count;
    snapshot.missile_stride = sizeof *state->missiles;
    snapshot.events = state->events;
    snapshot.event_count = state->event_count;
    snapshot.event_stride = sizeof *state->events;
    snapshot.movers = arena->movers;
    snapshot.mover_count = arena->mover_count;
    snapshot.mover_stride = sizeof *arena->movers;
    snapshot.items = arena->present_items;
    snapshot.item_stride = sizeof *arena->present_items;
    for (uint32_t i = 0; i < state->item_count; i++)
        if (state->items[i].present) arena->present_items[snapshot.item_count++] = state->items[i].state;
    if (arena->options.heist) heist_describe(arena, &snapshot);
    return snapshot;
}

/* Moving keeps the scene up to date by itself, but spawning and dying do not. */
void arena_refresh_scene(Arena *arena) {
    RingerSnapshot snapshot = arena_snapshot(arena);
    ringer_scene_place(arena->scene, &snapshot);
}

static void read_rules(Arena *arena, RingerRules *rules) {
    ringer_rules_get_movement(rules, &arena->movement, sizeof arena->movement);
    ringer_rules_get_vitals(rules, &arena->vitals, sizeof arena->vitals);
    ringer_rules_get_timing(rules, &arena->timing, sizeof arena->timing);
    for (uint32_t number = RIFLE; number <= LANCE; number++)
        ringer_rules_get_weapon(rules, number, &arena->weapons[number], sizeof *arena->weapons);
}

static bool refuse(RingerError *error, const char *why) {
    error->status = RINGER_STATUS_INVALID;
    snprintf(error->message, sizeof error->message, "%s", why);
    return false;
}

static bool furnish(Arena *arena, const RingerLevel *level, RingerRules *rules, RingerError *error) {
    RingerEntity entities[ARENA_MAX_ENTITIES];
    uint32_t count;
    if (ringer_level_get_entities(level, entities, ARENA_MAX_ENTITIES, sizeof *entities, &count, error)) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (entities[i].kind == RINGER_ENTITY_SPAWN) arena->spawns[arena->spawn_count++] = entities[i];
        if (entities[i].kind == RINGER_ENTITY_ITEM) arena_place_item(arena, rules, &entities[i]);
    }
    return arena->spawn_count > 0 || refuse(error, "the level has no spawns");
}

static bool add_bots(Arena *arena, RingerError *error) {
    for (uint32_t id = 0; id < arena->options.bots; id++) {
        RingerBotSettings settings;
        ringer_bot_settings_init(&settings, sizeof settings);
        settings.player = id;
        settings.skill = arena->options.skill;
        if (ringer_bot_add(arena->session, &settings, &arena->bots[id])) {
            ringer_session_get_error(arena->session, error);
            return false;
        }
        ArenaPlayer *player = &arena->state.players[arena->state.player_count++];
        ringer_player_init(&player->state, sizeof player->state);
        player->state.id = id;
        player->state.team = !arena->options.teams ? RINGER_TEAM_FREE : id % 2 ? RINGER_TEAM_BLUE : RINGER_TEAM_RED;
        player->state.class_number = arena->options.heist ? heist_class(id) : 0;
        player->state.life = RINGER_LIFE_DEAD;
        arena_spawn(arena, player);
    }
    return true;
}

static bool set_up(Arena *arena, const RingerLevel *level, RingerRules *rules, RingerError *error) {
    if (arena->options.bots > ARENA_MAX_PLAYERS) return refuse(error, "the arena has no room for so many bots");
    RingerSessionSettings settings;
    ringer_session_settings_init(&settings, sizeof settings);
    settings.seed = arena->state.dice = arena->options.seed;
    settings.max_players = arena->options.bots > 64 ? arena->options.bots : 64;
    settings.workers = 1 + arena->options.helpers;
    read_rules(arena, rules);
    heist_begin(arena);
    if (arena->options.heist && heist_set_rules(rules)) return ringer_rules_get_error(rules, error), false;
    return !ringer_session_create(level, rules, &settings, &arena->session, error) &&
           !ringer_scene_create(level, rules, &arena->scene, error) && furnish(arena, level, rules, error) &&
           arena_start_replay(arena, error) && add_bots(arena, error);
}

Arena *arena_create(const RingerLevel *level, const ArenaOptions *options, RingerError *error) {
    RingerRules *rules = arena_rules_create(options->teams, error);
    if (!rules) return NULL;
    Arena *arena = calloc(1, sizeof *arena);
    if (arena) arena->options = *options;
    bool ready = arena ? set_up(arena, level, rules, error) : refuse(error, "memory has run out");
    ringer_rules_destroy(rules);
    if (ready) return arena;
    arena_destroy(arena);
    return NULL;
}

void arena_destroy(Arena *arena) {
    if (!arena) return;
    ringer_session_destroy(arena->session);
    ringer_scene_destroy(arena->scene);
    free(arena);
}

/* FNV-1a, of all but the bot's handle, which need not be the same in two matches that are. */
static void hash_command(uint64_t *hash, RingerCommand command) {
    unsigned char bytes[sizeof command];
    command.bot = 0;
    memcpy(bytes, &command, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++) *hash = (*hash ^ bytes[i]) * 0x100000001B3u;
}

static bool play_frame(Arena *arena, RingerError *error) {
    ArenaState *state = &arena->state;
    RingerSnapshot snapshot = arena_snapshot(arena);
    RingerCommand commands[ARENA_MAX_PLAYERS];
    uint32_t count;
    if (ringer_session_submit(arena->session, &snapshot) || ringer_session_step(arena->session) ||
        ringer_session_get_commands(arena->session, commands, ARENA_MAX_PLAYERS, sizeof *commands, &count)) {
        ringer_session_get_error(arena->session, error);
        return false;
    }
    arena_keep_state(arena);
    ringer_scene_place(arena->scene, &snapshot);
    state->event_count = 0;
    state->time_ms += ARENA_FRAME_MS;
    /* Whoever moves first also shoots first, so they take turns. */
    for (uint32_t i = 0; i < count; i++) {
        const RingerCommand *command = &commands[(i + state->time_ms / ARENA_FRAME_MS) % count];
        hash_command(&state->command_hash, *command);
        arena_run_command(arena, &state->players[command->player], command);
    }
    arena_fly_missiles(arena);
    arena_respawn_items(arena);
    if (arena->options.heist) heist_move_gold(arena);
    return true;
}

bool arena_play(Arena *arena, int64_t duration_ms, RingerError *error) {
    for (int64_t played = 0; played < duration_ms; played += ARENA_FRAME_MS)
        if (!play_frame(arena, error)) return false;
    return true;
}
