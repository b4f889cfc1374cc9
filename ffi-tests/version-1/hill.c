// King of the hill, two against two, in metres with Y up: a host as it was written for version 1.
// It stands for every program that has been compiled, so it never changes. It checks what the header promises, and
// nothing that depends on how well the bots play.
#include "holds.h"

enum { PLAYERS = 4, RIFLE = 1, FRAME_MS = 50, MATCH_MS = 90000, RESPAWN_MS = 10000 };

typedef struct {
    RingerPlayer state;
    RingerBot bot;
    int64_t ready_at;
} Player;

typedef struct {
    RingerSession *session;
    RingerScene *scene;
    Player players[PLAYERS];
    RingerItem medkit;
    RingerObjective hill;
    RingerEvent events[8 * PLAYERS];
    uint32_t event_count;
    int64_t now, medkit_at;
    int held_ms, kills, remarks;
} Game;

static const RingerVec3 SPAWNS[PLAYERS] = {{-14, 1, -3}, {14, 1, 3}, {-14, 1, 3}, {14, 1, -3}};
static const RingerVec3 HILL = {0, 1.25f, 0}, MEDKIT = {0, 0.5f, 9};
static const float HILL_RADIUS = 3, EYE_HEIGHT = 0.8f;

static int within(RingerVec3 a, RingerVec3 b, float radius) {
    float x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return x * x + y * y + z * z < radius * radius;
}

static RingerRules *make_rules(const RingerSpace *space, uint32_t *medkit_kind) {
    RingerRules *rules;
    OK(ringer_rules_create(RINGER_PRESET_UNARMED, space, &rules, NULL));

    RingerWeaponRules rifle;
    OK(ringer_weapon_rules_init(&rifle, sizeof rifle));
    rifle.damage = 30, rifle.range = 60, rifle.refire_ms = 500, rifle.ammo_per_shot = 0;
    OK(ringer_rules_set_weapon(rules, RIFLE, &rifle));

    RingerItemRules medkit;
    OK(ringer_item_rules_init(&medkit, sizeof medkit));
    medkit.class_name = "medkit", medkit.effect = RINGER_EFFECT_HEALTH;
    medkit.amount = medkit.limit = 100, medkit.respawn_ms = RESPAWN_MS;
    OK(ringer_rules_set_item(rules, &medkit, medkit_kind));

    RingerModeRules mode;
    OK(ringer_rules_get_mode(rules, &mode, sizeof mode));
    mode.teams = 1, mode.name = "hill";
    OK(ringer_rules_set_mode(rules, &mode));
    return rules;
}

static RingerLevel *make_level(const RingerSpace *space) {
    static const RingerVec3 boxes[][2] = {
        {{-17, -1, -12}, {17, 0, 12}}, {{-2, 0, -2}, {2, 0.5f, 2}},   {{-8, 0, -4}, {-7, 3, 4}},
        {{7, 0, -4}, {8, 3, 4}},       {{-18, 0, -12}, {-17, 5, 12}}, {{17, 0, -12}, {18, 5, 12}},
        {{-17, 0, -13}, {17, 5, -12}}, {{-17, 0, 12}, {17, 5, 13}},
    };
    RingerBuilder *builder;
    OK(ringer_builder_create(space, &builder, NULL));
    for (size_t i = 0; i < sizeof boxes / sizeof *boxes; i++)
        OK(ringer_builder_add_box(builder, &boxes[i][0], &boxes[i][1], RINGER_CONTENTS_SOLID));

    RingerEntity entity;
    OK(ringer_entity_init(&entity, sizeof entity));
    for (int i = 0; i < PLAYERS; i++) {
        entity.position = SPAWNS[i];
        OK(ringer_builder_add_entity(builder, &entity));
    }
    entity.kind = RINGER_ENTITY_ITEM, entity.class_name = "medkit", entity.position = MEDKIT;
    OK(ringer_builder_add_entity(builder, &entity));

    RingerLevel *level;
    OK(ringer_level_create(builder, &level, NULL));
    OK(ringer_builder_destroy(builder));
    return level;
}

static RingerEvent *announce(Game *game, uint32_t kind, const RingerPlayer *player) {
    RingerEvent *event = &game->events[game->event_count++];
    OK(ringer_event_init(event, sizeof *event));
    event->kind = kind, event->player = player->id, event->position = player->origin, event->weapon = RIFLE;
    return event;
}

static void spawn(Player *player) {
    RingerPlayer *state = &player->state;
    state->life = RINGER_LIFE_ALIVE, state->health = 100, state->teleports++;
    state->origin = SPAWNS[state->id], state->velocity = (RingerVec3){0, 0, 0};
}

static void shoot(Game *game, RingerPlayer *shooter, RingerVec3 view) {
    RingerSweep ray;
    OK(ringer_sweep_init(&ray, sizeof ray));
    ray.from = shooter->origin, ray.from.y += EYE_HEIGHT;
    ray.to = (RingerVec3){ray.from.x + 60 * view.x, ray.from.y + 60 * view.y, ray.from.z + 60 * view.z};
    ray.mask = RINGER_CONTENTS_SOLID | RINGER_CONTENTS_BODY, ray.ignore = shooter->id;
    RingerHit hit;
    OK(ringer_scene_sweep(game->scene, &ray, &hit, sizeof hit));
    announce(game, RINGER_EVENT_FIRE, shooter);
    if (hit.player == RINGER_NONE) return;

    RingerPlayer *victim = &game->players[hit.player].state;
    if (victim->team == shooter->team || victim->life != RINGER_LIFE_ALIVE) return;
    RingerEvent *damage = announce(game, RINGER_EVENT_DAMAGE, victim);
    damage->other = shooter->id, damage->amount = 30;
    if ((victim->health -= 30) > 0) return;
    announce(game, RINGER_EVENT_DEATH, victim)->other = shooter->id;
    victim->life = RINGER_LIFE_DEAD, shooter->score++, game->kills++;
}

static void run(Game *game, const RingerCommand *command) {
    Player *player = &game->players[command->player];
    RingerPlayer *state = &player->state;
    HOLDS(command->bot == player->bot);
    int attacks = command->buttons & RINGER_BUTTON_ATTACK;
    if (state->life == RINGER_LIFE_DEAD) {
        if (attacks) spawn(player);
        return;
    }
    if (attacks && game->now >= player->ready_at) {
        shoot(game, state, command->view);
        player->ready_at = game->now + 500;
    }
    OK(ringer_scene_move(game->scene, state, command, FRAME_MS, NULL, 0));
    if (within(state->origin, HILL, HILL_RADIUS)) game->held_ms += FRAME_MS;
    if (game->now >= game->medkit_at && state->health < 100 && within(state->origin, MEDKIT, 1)) {
        announce(game, RINGER_EVENT_PICKUP, state)->item = game->medkit.kind;
        state->health = 100, game->medkit_at = game->now + RESPAWN_MS;
    }
}

static void play_frame(Game *game) {
    RingerSnapshot snapshot;
    OK(ringer_snapshot_init(&snapshot, sizeof snapshot));
    snapshot.time_ms = game->now;
    snapshot.players = &game->players[0].state;
    snapshot.player_count = PLAYERS, snapshot.player_stride = sizeof(Player);
    snapshot.items = &game->medkit, snapshot.item_count = game->now >= game->medkit_at;
    snapshot.objectives = &game->hill, snapshot.objective_count = 1;
    snapshot.events = game->events, snapshot.event_count = game->event_count;
    OK(ringer_scene_place(game->scene, &snapshot));
    OK(ringer_session_submit(game->session, &snapshot));
    OK(ringer_session_step(game->session));
    game->event_count = 0;

    RingerCommand commands[PLAYERS];
    uint32_t count;
    OK(ringer_session_get_commands(game->session, commands, PLAYERS, sizeof *commands, &count));
    HOLDS(count == PLAYERS);
    for (uint32_t i = 0; i < count; i++) run(game, &commands[i]);

    RingerRemark remarks[32];
    OK(ringer_chat_get_remarks(game->session, remarks, 32, sizeof *remarks, &count));
    game->remarks += (int)count;
    game->now += FRAME_MS;
}

static void join(Game *game, uint32_t id) {
    static const char *const names[PLAYERS] = {"Ada", "Bob", "Cleo", "Dov"};
    Player *player = &game->players[id];
    OK(ringer_player_init(&player->state, sizeof player->state));
    player->state.id = id, player->state.team = id % 2 ? RINGER_TEAM_BLUE : RINGER_TEAM_RED;
    player->state.weapon = RIFLE, player->state.weapons = 1u << RIFLE, player->state.ammo[RIFLE] = -1;
    spawn(player);

    RingerBotSettings settings;
    OK(ringer_bot_settings_init(&settings, sizeof settings));
    settings.player = id, settings.skill = 4;
    OK(ringer_bot_add(game->session, &settings, &player->bot));
    OK(ringer_chat_set_name(game->session, id, names[id]));
}

static void ask_for_report(Game *game) {
    RingerOrder order;
    OK(ringer_order_init(&order, sizeof order));
    order.kind = RINGER_ORDER_REPORT;
    RingerBot bot;
    OK(ringer_order_give(game->session, RINGER_AUDIENCE_PLAYER, 2, &order, &bot));
    HOLDS(bot == game->players[2].bot);
}

static void find_way_to_hill(RingerSession *session) {
    RingerPathRequest request;
    OK(ringer_path_request_init(&request, sizeof request));
    request.from = SPAWNS[0], request.to = HILL;
    RingerPath path;
    OK(ringer_path_find(session, &request, &path));
    RingerPathInfo info;
    do {
        OK(ringer_session_step(session));
        OK(ringer_path_poll(session, path, &info, sizeof info));
    } while (info.state == RINGER_PATH_COMPUTING);

    RingerWaypoint waypoints[64];
    uint32_t count;
    OK(ringer_path_get_waypoints(session, path, waypoints, 64, sizeof *waypoints, &count));
    HOLDS(info.state == RINGER_PATH_VALID && count == info.waypoint_count && count > 2);
    HOLDS(waypoints[count - 1].travel == RINGER_TRAVEL_ARRIVE && within(waypoints[count - 1].position, HILL, 0.5f));
    OK(ringer_path_release(session, path));

    RingerError error;
    HOLDS(ringer_path_release(session, path) == RINGER_STATUS_STALE_HANDLE);
    OK(ringer_session_get_error(session, &error));
    HOLDS(error.status == RINGER_STATUS_STALE_HANDLE && error.message[0]);
}

static void watch_replay(const Game *game, const RingerSpace *space) {
    OK(ringer_recorder_stop(game->session));
    RingerRecorderStatus status;
    OK(ringer_recorder_get_status(game->session, &status, sizeof status));
    void *bytes = malloc(status.waiting);
    uint32_t length;
    OK(ringer_recorder_drain(game->session, bytes, (uint32_t)status.waiting, &length));
    RingerReplay *replay;
    OK(ringer_replay_create(bytes, length, space, &replay, NULL));
    free(bytes);

    RingerReplayInfo info;
    OK(ringer_replay_get_info(replay, &info, sizeof info));
    HOLDS(!info.truncated && info.last_ms - info.first_ms == MATCH_MS - FRAME_MS && !strcmp(info.map, "hill"));
    RingerSnapshot first;
    OK(ringer_replay_sample(replay, (double)info.first_ms, &first, sizeof first));
    HOLDS(first.player_count == PLAYERS);
    for (uint32_t i = 0; i < PLAYERS; i++) {
        const RingerPlayer *player = (const RingerPlayer *)((const char *)first.players + i * first.player_stride);
        HOLDS(player->id < PLAYERS && within(player->origin, SPAWNS[player->id], 0.01f));
    }
    RingerVerdict verdict;
    OK(ringer_replay_verify(replay, &verdict, sizeof verdict));
    HOLDS(verdict.identical && verdict.same_build);
    OK(ringer_replay_destroy(replay));
}

int main(void) {
    HOLDS(ringer_version_get() >= RINGER_VERSION);
    RingerSpace space;
    OK(ringer_space_init(&space, sizeof space));
    space.up = RINGER_UP_Y, space.units_per_metre = 1;

    static Game game = {.now = 7000000};
    OK(ringer_item_init(&game.medkit, sizeof game.medkit));
    game.medkit.position = MEDKIT;
    OK(ringer_objective_init(&game.hill, sizeof game.hill));
    game.hill.kind = RINGER_OBJECTIVE_HOLD, game.hill.position = HILL, game.hill.radius = HILL_RADIUS;

    RingerRules *rules = make_rules(&space, &game.medkit.kind);
    RingerLevel *level = make_level(&space);
    OK(ringer_session_create(level, rules, NULL, &game.session, NULL));
    OK(ringer_scene_create(level, rules, &game.scene, NULL));
    OK(ringer_level_destroy(level));
    OK(ringer_rules_destroy(rules));

    RingerRecorderSettings recording;
    OK(ringer_recorder_settings_init(&recording, sizeof recording));
    recording.exact_log = 1, recording.map = "hill";
    OK(ringer_recorder_start(game.session, &recording));

    find_way_to_hill(game.session);
    for (uint32_t id = 0; id < PLAYERS; id++) join(&game, id);
    for (int frame = 0; frame < MATCH_MS / FRAME_MS; frame++) {
        if (frame == 10) ask_for_report(&game);
        play_frame(&game);
    }
    HOLDS(game.held_ms > 0 && game.kills > 0 && game.remarks > 0);
    watch_replay(&game, &space);

    OK(ringer_scene_destroy(game.scene));
    OK(ringer_session_destroy(game.session));
    return 0;
}
