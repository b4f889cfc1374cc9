/* A mode that the library has never heard of, told to it only as objectives. Each side's couriers, who are quick, small
 * and lightly armed, carry gold to their bank. Its soldiers shoot down the other side's tower. */
#include "game.h"

enum { SOLDIER, COURIER };
enum { GOLD_POINTS = 1, TOWER_POINTS = 3, TOWER_HEALTH = 1500, TOWER_REBUILD_MS = 20000 };

static const RingerVec3 MINE = {0, 560, 217};
static const RingerVec3 BANKS[] = {{-680, -700, 25}, {620, -620, 25}}, TOWERS[] = {{-440, -140, 60}, {440, -140, 60}};
static const float TOUCH = 48, TOWER_RADIUS = 40;

RingerStatus heist_set_rules(RingerRules *rules) {
    RingerMovementRules courier;
    ringer_rules_get_movement(rules, &courier, sizeof courier);
    courier.run_speed = 380, courier.jump_speed = 300;
    courier.hull_min.x = courier.hull_min.y = -12, courier.hull_max.x = courier.hull_max.y = 12;
    return ringer_rules_set_class(rules, COURIER, &courier, 1u << RIFLE | 1u << SCATTERGUN);
}

void heist_begin(Arena *arena) { arena->state.heist = (ArenaHeist){.gold = MINE, .carrier = RINGER_NONE}; }

/* Every other player of each side is a courier. */
uint32_t heist_class(uint32_t player) { return player / 2 % 2 ? SOLDIER : COURIER; }

bool heist_may_take(const RingerPlayer *player, uint32_t weapon) {
    return player->class_number == SOLDIER || weapon == RIFLE || weapon == SCATTERGUN;
}

static int side_of(const RingerPlayer *player) { return player->team == RINGER_TEAM_BLUE; }

static bool stands(const ArenaState *state, int side) { return state->time_ms >= state->heist.rebuilt_at_ms[side]; }

static void score(Arena *arena, ArenaPlayer *player, int points) {
    arena->state.heist.scores[side_of(&player->state)] += points;
    player->state.score += 5 * points;
    arena_announce(arena, RINGER_EVENT_SCORE, player->state.id, player->state.origin);
}

void heist_move_gold(Arena *arena) {
    ArenaHeist *heist = &arena->state.heist;
    if (heist->carrier != RINGER_NONE) {
        ArenaPlayer *carrier = &arena->state.players[heist->carrier];
        bool banked =
            is_alive(carrier) && length(between(carrier->state.origin, BANKS[side_of(&carrier->state)])) < TOUCH;
        if (banked) score(arena, carrier, GOLD_POINTS), heist->banked++;
        if (banked || !is_alive(carrier)) heist->carrier = RINGER_NONE;
        return;
    }
    for (uint32_t id = 0; id < arena->state.player_count; id++) {
        const ArenaPlayer *player = &arena->state.players[id];
        if (is_alive(player) && player->state.class_number == COURIER &&
            length(between(player->state.origin, heist->gold)) < TOUCH)
            heist->carrier = id;
    }
}

/* Says whether a shot that flies between these points hits the other side's tower. Only a soldier's does harm. */
bool heist_shoot_tower(Arena *arena, uint32_t shooter, RingerVec3 from, RingerVec3 to, float damage) {
    ArenaState *state = &arena->state;
    ArenaPlayer *player = &state->players[shooter];
    int side = !side_of(&player->state);
    RingerVec3 way = unit(between(from, to)), offset = between(from, TOWERS[side]);
    float ahead = fminf(fmaxf(way.x * offset.x + way.y * offset.y + way.z * offset.z, 0), length(between(from, to)));
    if (!arena->options.heist || !stands(state, side) || length(along(offset, way, -ahead)) > TOWER_RADIUS)
        return false;
    if (player->state.class_number == SOLDIER) state->heist.tower_damage[side] += damage;
    if (state->heist.tower_damage[side] < TOWER_HEALTH) return true;
    state->heist.tower_damage[side] = 0;
    state->heist.rebuilt_at_ms[side] = state->time_ms + TOWER_REBUILD_MS;
    state->heist.toppled++;
    score(arena, player, TOWER_POINTS);
    return true;
}

static RingerObjective *offer(Arena *arena, RingerSnapshot *snapshot, uint32_t kind, int side, RingerVec3 position) {
    RingerObjective *objective = &arena->objectives[snapshot->objective_count++];
    ringer_objective_init(objective, sizeof *objective);
    objective->id = 2 * kind + (uint32_t)side;
    objective->kind = kind;
    objective->team = side ? RINGER_TEAM_BLUE : RINGER_TEAM_RED;
    objective->position = position;
    return objective;
}

void heist_describe(Arena *arena, RingerSnapshot *snapshot) {
    const ArenaState *state = &arena->state;
    snapshot->objectives = arena->objectives, snapshot->objective_stride = sizeof *arena->objectives;
    snapshot->red_score = state->heist.scores[0], snapshot->blue_score = state->heist.scores[1];
    for (int side = 0; side < 2; side++) {
        if (state->heist.carrier == RINGER_NONE || side_of(&state->players[state->heist.carrier].state) == side) {
            RingerObjective *gold = offer(arena, snapshot, RINGER_OBJECTIVE_CARRY, side, state->heist.gold);
            gold->classes = 1u << COURIER, gold->value = 2;
            gold->destination = BANKS[side], gold->carrier = state->heist.carrier;
        }
        if (stands(state, !side)) {
            RingerObjective *tower = offer(arena, snapshot, RINGER_OBJECTIVE_DESTROY, side, TOWERS[!side]);
            tower->classes = 1u << SOLDIER, tower->value = 3, tower->radius = TOWER_RADIUS;
        }
        if (stands(state, side)) offer(arena, snapshot, RINGER_OBJECTIVE_DEFEND, side, TOWERS[side])->radius = 300;
    }
}
