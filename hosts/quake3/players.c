#include "players.h"

#include <stdlib.h>
#include <string.h>

/* A player state as it was last read, since most events show only as a difference. */
typedef struct {
    bool alive, fired;
    int32_t weapon, weapon_ammo;
    int32_t eventSequence, externalEvent, externalEventTime;
    int32_t spawn_count, teleport_bit, health, armor, captures;
    uint32_t damage_hash;
    uint32_t teleports; /* Counts spawns too. */
    int64_t ammo; /* Of all weapons together. */
} Previous;

struct Rq3Players {
    const Rq3Game *game;
    const Rq3Numbering *numbering;
    Rq3Events *events;
    Rq3Pickups *pickups;
    uint64_t known; /* The clients whose `previous` is filled. */
    uint64_t died; /* Since the last reading, less those whose obituary has been seen. */
    uint64_t accounted; /* Those that cannot have died since then, or whose obituary has been seen. */
    Previous previous[Q3_MAX_CLIENTS];
    RingerPlayer list[Q3_MAX_CLIENTS];
};

Rq3Players *rq3_players_create(const Rq3Game *game, const Rq3Numbering *numbering, Rq3Events *events,
                               Rq3Pickups *pickups) {
    Rq3Players *players = malloc(sizeof *players);
    if (!players) return NULL;
    *players = (Rq3Players){.game = game, .numbering = numbering, .events = events, .pickups = pickups};
    for (int i = 0; i < Q3_MAX_CLIENTS; i++) ringer_player_init(&players->list[i], sizeof *players->list);
    return players;
}

void rq3_players_forget(Rq3Players *players, int client) { players->known &= ~rq3_bit(client); }

static int32_t armor_of(const Rq3Players *players, const Q3PlayerState *state) {
    return rq3_shifted_stat(&players->game->mod.info, state, players->game->mod.info.armor_stat);
}

static void add_shot(Rq3Players *players, int client) {
    const Q3PlayerState *state = rq3_player_state(players->game, client);
    players->previous[client].fired = true;
    if (rq3_knows_weapon(players->numbering, state->weapon))
        rq3_events_add(players->events, RINGER_EVENT_FIRE, client, state->origin)->weapon = (uint32_t)state->weapon;
}

static void add_event(Rq3Players *players, int client, int event, int parameter) {
    const Q3PlayerState *state = rq3_player_state(players->game, client);
    uint32_t kind = rq3_event_kind(players->game, event);
    switch (kind) {
    case RINGER_EVENT_FOOTSTEP:
    case RINGER_EVENT_LAND:
    case RINGER_EVENT_JUMP:
    case RINGER_EVENT_PAD: rq3_events_add(players->events, kind, client, state->origin); break;
    case RINGER_EVENT_FIRE: add_shot(players, client); break;
    case RINGER_EVENT_PAIN: rq3_events_add(players->events, kind, client, state->origin)->amount = parameter; break;
    case RINGER_EVENT_PICKUP:
        if (rq3_item_kind(players->numbering, parameter) != RINGER_NONE)
            rq3_pickups_note_pickup_event(players->pickups, client, rq3_item_kind(players->numbering, parameter));
        break;
    default: break;
    }
}

/* A player state holds its two latest events in a ring, and one more in externalEvent. */
void rq3_players_read_events(Rq3Players *players, int client) {
    const Q3PlayerState *state = rq3_player_state(players->game, client);
    Previous *previous = &players->previous[client];
    if ((players->known & rq3_bit(client)) && rq3_life(players->game, client) != RINGER_LIFE_ABSENT) {
        int32_t first = state->eventSequence - COUNT_OF(state->events);
        for (int32_t n = first > previous->eventSequence ? first : previous->eventSequence; n < state->eventSequence;
             n++)
            add_event(players, client, state->events[n & 1], state->eventParms[n & 1]);
        if (state->externalEvent != previous->externalEvent ||
            state->externalEventTime != previous->externalEventTime) {
            add_event(players, client, state->externalEvent, state->externalEventParm);
            rq3_pickups_note_external_event(players->pickups, client);
        }
    }
    previous->eventSequence = state->eventSequence;
    previous->externalEvent = state->externalEvent;
    previous->externalEventTime = state->externalEventTime;
}

static uint32_t damage_hash(const Q3PlayerState *state) {
    return (uint32_t)state->damageEvent << 24 ^ (uint32_t)state->damageYaw << 16 ^ (uint32_t)state->damagePitch << 8 ^
           (uint32_t)state->damageCount;
}

/* damageCount is exact, but it stays as it was after a second like hit, and after a fatal one. So a fall in health or
 * armour says whether there was damage, and damageCount corrects for what drained or was gained meanwhile. */
static int damage_taken(const Rq3Players *players, int client) {
    const Q3PlayerState *state = rq3_player_state(players->game, client);
    const Previous *previous = &players->previous[client];
    const RingerModInfo *mod = &players->game->mod.info;
    int full = rq3_shifted_stat(mod, state, mod->max_health_stat);
    int health_lost = previous->health - state->stats[Q3_STAT_HEALTH];
    int armor_lost = previous->armor - armor_of(players, state);
    int health_drain = previous->health > full, armor_drain = previous->armor > full;
    int lost = (health_lost > 0 ? health_lost : 0) + (armor_lost > 0 ? armor_lost : 0);

    bool gained = health_lost < 0 || armor_lost < 0 || rq3_pickups_has_pickup_event(players->pickups, client);
    bool agrees = lost > 0 && abs(lost - state->damageCount) <= health_drain + armor_drain;
    if (damage_hash(state) != previous->damage_hash && (gained || agrees)) return state->damageCount;
    return health_lost > health_drain || armor_lost > armor_drain ? lost : 0;
}

static int64_t total_ammo(const Q3PlayerState *state) {
    int64_t ammo = 0;
    for (int weapon = 0; weapon < COUNT_OF(state->ammo); weapon++) ammo += state->ammo[weapon];
    return ammo;
}

/* A mod may give the event of a shot a number that its description lacks, but the shot still costs ammunition. */
static void add_unannounced_shot(Rq3Players *players, int client, bool same_life) {
    const Q3PlayerState *state = rq3_player_state(players->game, client);
    Previous *previous = &players->previous[client];
    int32_t ammo = (uint32_t)state->weapon < RINGER_MAX_WEAPONS ? state->ammo[state->weapon] : 0;
    bool spent = same_life && state->weapon == previous->weapon && ammo >= 0 && ammo < previous->weapon_ammo;
    if (spent && state->weaponTime > 0 && !previous->fired) add_shot(players, client);
    previous->fired = false;
    previous->weapon = state->weapon;
    previous->weapon_ammo = ammo;
}

static void compare_with_previous(Rq3Players *players, int client, uint32_t life) {
    const Q3PlayerState *state = rq3_player_state(players->game, client);
    Previous *previous = &players->previous[client];
    const RingerModInfo *mod = &players->game->mod.info;
    int32_t spawns = state->persistant[mod->spawn_count_persistant], toggle = state->eFlags & Q3_EF_TELEPORT_BIT;
    bool same_life = (players->known & rq3_bit(client)) && spawns == previous->spawn_count;
    int damage = same_life && previous->alive && life != RINGER_LIFE_ABSENT ? damage_taken(players, client) : 0;
    bool was_alive = same_life && previous->alive;
    if (was_alive && life == RINGER_LIFE_DEAD) players->died |= rq3_bit(client);
    bool came_back = (players->known & rq3_bit(client)) && !previous->alive && life == RINGER_LIFE_ALIVE;
    if (came_back || (same_life && previous->alive == (life == RINGER_LIFE_ALIVE)))
        players->accounted |= rq3_bit(client);
    add_unannounced_shot(players, client, was_alive && life == RINGER_LIFE_ALIVE);
    if (damage > 0) {
        RingerEvent *event = rq3_events_add(players->events, RINGER_EVENT_DAMAGE, client, state->origin);
        event->other = rq3_player_id(state->persistant[mod->attacker_persistant]);
        event->amount = damage;
    }
    int32_t captures = life == RINGER_LIFE_ABSENT ? previous->captures : state->persistant[mod->captures_persistant];
    if (same_life && captures > previous->captures)
        rq3_events_add(players->events, RINGER_EVENT_SCORE, client, state->origin);
    previous->captures = captures;
    previous->teleports += !same_life || toggle != previous->teleport_bit;
    if (previous->alive || life == RINGER_LIFE_ALIVE) rq3_pickups_note_alive(players->pickups, client);
    int32_t health = state->stats[Q3_STAT_HEALTH], armor = armor_of(players, state);
    int64_t ammo = total_ammo(state);
    if (same_life && (health > previous->health || armor > previous->armor || ammo > previous->ammo))
        rq3_pickups_note_gain(players->pickups, client);
    previous->alive = life == RINGER_LIFE_ALIVE;
    previous->spawn_count = spawns;
    previous->teleport_bit = toggle;
    previous->health = health;
    previous->armor = armor;
    previous->ammo = ammo;
    previous->damage_hash = damage_hash(state);
    players->known |= rq3_bit(client);
}

static uint32_t powers(const RingerModInfo *mod, const Q3PlayerState *state) {
    uint32_t held = 0;
    for (int slot = 0; slot < COUNT_OF(state->powerups); slot++) held |= state->powerups[slot] ? mod->powers[slot] : 0;
    return held;
}

static uint32_t body_flags(const Q3PlayerState *state, const Q3Entity *entity, uint32_t held) {
    static const uint32_t PAIRS[][2] = {
        {Q3_PMF_DUCKED, RINGER_BODY_CROUCHED},           {Q3_PMF_JUMP_HELD, RINGER_BODY_JUMP_HELD},
        {Q3_PMF_TIME_LAND, RINGER_BODY_LANDED},          {Q3_PMF_TIME_KNOCKBACK, RINGER_BODY_KNOCKED},
        {Q3_PMF_TIME_WATERJUMP, RINGER_BODY_WATER_JUMP}, {Q3_PMF_RESPAWNED, RINGER_BODY_JUST_SPAWNED}};
    uint32_t flags = 0;
    for (int i = 0; i < COUNT_OF(PAIRS); i++)
        if ((uint32_t)state->pm_flags & PAIRS[i][0]) flags |= PAIRS[i][1];
    if (state->groundEntityNum != Q3_ENTITYNUM_NONE) flags |= RINGER_BODY_GROUNDED;
    if (held & RINGER_POWER_FLIGHT) flags |= RINGER_BODY_FLYING;
    if (held & RINGER_POWER_HASTE) flags |= RINGER_BODY_HASTED;
    if (entity->r.svFlags & Q3_SVF_BOT) flags |= RINGER_BODY_BOT;
    return flags;
}

static void describe(const Rq3Players *players, int client, RingerPlayer *player) {
    const Q3PlayerState *state = rq3_player_state(players->game, client);
    const RingerModInfo *mod = &players->game->mod.info;
    int team = rq3_team(players->game, client);
    player->id = (uint32_t)client;
    player->lag_ms = (int32_t)((int64_t)players->game->time - state->commandTime);
    player->team = team == Q3_TEAM_RED ? RINGER_TEAM_RED : team == Q3_TEAM_BLUE ? RINGER_TEAM_BLUE : RINGER_TEAM_FREE;
    player->origin = rq3_vector(state->origin);
    player->velocity = rq3_vector(state->velocity);
    player->pitch = state->viewangles[Q3_PITCH];
    player->yaw = state->viewangles[Q3_YAW];
    player->powers = powers(mod, state);
    player->flags = body_flags(state, rq3_entity(players->game, client), player->powers);
    player->timer_ms = state->pm_time;
    player->teleports = players->previous[client].teleports;
    player->health = state->stats[Q3_STAT_HEALTH];
    player->armor = armor_of(players, state);
    player->score = state->persistant[Q3_PERS_SCORE];
    player->weapon = (uint32_t)state->weapon < RINGER_MAX_WEAPONS ? (uint32_t)state->weapon : 0;
    player->weapon_wait_ms = state->weaponTime > 0 ? state->weaponTime : 0;
    player->weapons = (uint32_t)rq3_shifted_stat(mod, state, mod->weapons_stat) &
                      (players->numbering->known_weapons | players->numbering->grapple);
    memcpy(player->ammo, state->ammo, sizeof player->ammo);
    player->holdable = rq3_item_kind(players->numbering, state->stats[mod->holdable_stat]);
}

void rq3_players_read(Rq3Players *players, RingerSnapshot *snapshot) {
    uint32_t count = 0;
    players->died = players->accounted = 0;
    FOR_EACH_CLIENT(client, players->game->in_game) {
        RingerPlayer *player = &players->list[count++];
        player->life = rq3_life(players->game, client);
        rq3_players_read_events(players, client);
        compare_with_previous(players, client, player->life);
        describe(players, client, player);
    }
    snapshot->players = players->list;
    snapshot->player_count = count;
}

bool rq3_players_confirm_death(Rq3Players *players, int client) {
    if (!rq3_is_client(client)) return false;
    bool is_news = !(players->accounted & rq3_bit(client));
    players->died &= ~rq3_bit(client);
    players->accounted |= rq3_bit(client);
    return is_news;
}

void rq3_players_add_unannounced_deaths(Rq3Players *players) {
    FOR_EACH_CLIENT(client, players->died) {
        const Q3PlayerState *state = rq3_player_state(players->game, client);
        RingerEvent *death = rq3_events_add(players->events, RINGER_EVENT_DEATH, client, state->origin);
        death->other = rq3_player_id(state->persistant[players->game->mod.info.attacker_persistant]);
        death->cause = RINGER_CAUSE_UNKNOWN;
    }
}
