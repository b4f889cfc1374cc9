/* Player states, as players and the events that they tell of. */
#include "adapter.h"

#include <stdlib.h>
#include <string.h>

uint32_t rq3_life(const RingerQ3 *q3, int client) {
    const Q3Player *state = rq3_player(q3, client);
    /* A spectator that follows someone holds a copy of that player's state. */
    bool watching = state->client != client || (state->move_flags & Q3_MOVE_FOLLOWING) ||
                    state->lasting[Q3_LASTING_TEAM] == Q3_TEAM_SPECTATOR;
    if (watching || (state->move_type != Q3_MOVE_NORMAL && state->move_type != Q3_MOVE_DEAD)) return RINGER_LIFE_ABSENT;
    return state->stats[Q3_STAT_HEALTH] > 0 ? RINGER_LIFE_ALIVE : RINGER_LIFE_DEAD;
}

/* Releases of one game differ in this, so the state itself must tell: where the slots have moved up, the place of the
 * maximum health holds something that is 0 throughout play. */
static int32_t later_stat(const Q3Player *state, int slot) {
    return state->stats[slot + !state->stats[Q3_STAT_MAX_HEALTH]];
}

static void add_own_event(RingerQ3 *q3, int client, int event, int parameter) {
    const Q3Player *state = rq3_player(q3, client);
    if (event >= Q3_EVENT_FOOTSTEP && event <= Q3_EVENT_SWIM)
        rq3_view_add_event(q3, RINGER_EVENT_FOOTSTEP, client, state->origin);
    else if (event >= Q3_EVENT_FALL_SHORT && event <= Q3_EVENT_FALL_FAR)
        rq3_view_add_event(q3, RINGER_EVENT_LAND, client, state->origin);
    else if (event == Q3_EVENT_JUMP) rq3_view_add_event(q3, RINGER_EVENT_JUMP, client, state->origin);
    else if (event == Q3_EVENT_PAD) rq3_view_add_event(q3, RINGER_EVENT_PAD, client, state->origin);
    else if (event == Q3_EVENT_FIRE && rq3_knows_weapon(q3, state->weapon))
        rq3_view_add_event(q3, RINGER_EVENT_FIRE, client, state->origin)->weapon = (uint32_t)state->weapon;
    else if (event == Q3_EVENT_PAIN)
        rq3_view_add_event(q3, RINGER_EVENT_PAIN, client, state->origin)->amount = parameter;
    else if (event == Q3_EVENT_PICKUP && rq3_item_kind(q3, parameter) != RINGER_NONE) {
        q3->view.picked_up |= rq3_bit(client);
        q3->view.picked_kinds[client] = rq3_item_kind(q3, parameter);
    }
}

/* A state holds its two latest events, and one more that the game put there from outside. */
void rq3_hear_player(RingerQ3 *q3, int client) {
    const Q3Player *state = rq3_player(q3, client);
    Rq3Trail *trail = &q3->view.trails[client];
    if ((q3->view.trailed & rq3_bit(client)) && rq3_life(q3, client) != RINGER_LIFE_ABSENT) {
        int32_t first = state->event_count - COUNT_OF(state->events);
        for (int32_t n = first > trail->event_count ? first : trail->event_count; n < state->event_count; n++)
            add_own_event(q3, client, state->events[n & 1] & Q3_EVENT_MASK, state->event_parameters[n & 1]);
        if (state->outside_event != trail->outside_event || state->outside_event_time != trail->outside_event_time) {
            add_own_event(q3, client, state->outside_event & Q3_EVENT_MASK, state->outside_event_parameter);
            q3->view.sounded |= rq3_bit(client);
        }
    }
    trail->event_count = state->event_count;
    trail->outside_event = state->outside_event;
    trail->outside_event_time = state->outside_event_time;
}

static uint32_t hurt_mark(const Q3Player *state) {
    return (uint32_t)state->hurt_cries << 24 ^ (uint32_t)state->hurt_yaw << 16 ^ (uint32_t)state->hurt_pitch << 8 ^
           (uint32_t)state->hurt_amount;
}

/* The game's own figure is exact, but it stays as it was after a second like hit, and after a fatal one. So a fall in
 * health or armour says whether there was damage, and the figure corrects for what drained or was gained meanwhile. */
static int damage_taken(const RingerQ3 *q3, int client) {
    const Q3Player *state = rq3_player(q3, client);
    const Rq3Trail *trail = &q3->view.trails[client];
    int full = later_stat(state, Q3_STAT_MAX_HEALTH);
    int health_lost = trail->health - state->stats[Q3_STAT_HEALTH];
    int armor_lost = trail->armor - later_stat(state, Q3_STAT_ARMOR);
    int health_drain = trail->health > full, armor_drain = trail->armor > full;
    int lost = (health_lost > 0 ? health_lost : 0) + (armor_lost > 0 ? armor_lost : 0);

    bool gained = health_lost < 0 || armor_lost < 0 || (q3->view.picked_up & rq3_bit(client));
    bool agrees = lost > 0 && abs(lost - state->hurt_amount) <= health_drain + armor_drain;
    if (hurt_mark(state) != trail->hurt_mark && (gained || agrees)) return state->hurt_amount;
    return health_lost > health_drain || armor_lost > armor_drain ? lost : 0;
}

static int64_t rounds_held(const Q3Player *state) {
    int64_t rounds = 0;
    for (int weapon = 0; weapon < COUNT_OF(state->ammo); weapon++) rounds += state->ammo[weapon];
    return rounds;
}

static void follow_trail(RingerQ3 *q3, int client, uint32_t life) {
    const Q3Player *state = rq3_player(q3, client);
    Rq3Trail *trail = &q3->view.trails[client];
    int32_t spawns = state->lasting[Q3_LASTING_SPAWNS], toggle = state->entity_flags & Q3_FLAG_TELEPORT_TOGGLE;
    bool same_life = (q3->view.trailed & rq3_bit(client)) && spawns == trail->spawns;
    int damage = same_life && trail->alive && life != RINGER_LIFE_ABSENT ? damage_taken(q3, client) : 0;
    if (damage > 0) {
        RingerEvent *event = rq3_view_add_event(q3, RINGER_EVENT_DAMAGE, client, state->origin);
        event->other = rq3_player_id(state->lasting[Q3_LASTING_ATTACKER]);
        event->amount = damage;
    }
    int32_t captures = life == RINGER_LIFE_ABSENT ? trail->captures : state->lasting[Q3_LASTING_CAPTURES];
    if (same_life && captures > trail->captures) rq3_view_add_event(q3, RINGER_EVENT_SCORE, client, state->origin);
    trail->captures = captures;
    trail->teleports += !same_life || toggle != trail->teleport_toggle;
    if (trail->alive || life == RINGER_LIFE_ALIVE) q3->view.lived |= rq3_bit(client);
    int32_t health = state->stats[Q3_STAT_HEALTH], armor = later_stat(state, Q3_STAT_ARMOR);
    int64_t rounds = rounds_held(state);
    if (same_life && (health > trail->health || armor > trail->armor || rounds > trail->rounds))
        q3->view.gained |= rq3_bit(client);
    trail->alive = life == RINGER_LIFE_ALIVE;
    trail->spawns = spawns;
    trail->teleport_toggle = toggle;
    trail->health = health;
    trail->armor = armor;
    trail->rounds = rounds;
    trail->hurt_mark = hurt_mark(state);
    q3->view.trailed |= rq3_bit(client);
}

static uint32_t powers(const Q3Player *state) {
    static const uint32_t POWERS[] = {RINGER_POWER_DAMAGE,       RINGER_POWER_PROTECTION,   RINGER_POWER_HASTE,
                                      RINGER_POWER_INVISIBILITY, RINGER_POWER_REGENERATION, RINGER_POWER_FLIGHT};
    uint32_t held = 0;
    for (int i = Q3_POWERUP_FIRST; i <= Q3_POWERUP_LAST; i++)
        if (state->powerups[i]) held |= POWERS[i - Q3_POWERUP_FIRST];
    return held;
}

static uint32_t body_flags(const Q3Player *state, const Q3Entity *entity, uint32_t held) {
    static const uint32_t PAIRS[][2] = {
        {Q3_MOVE_CROUCHED, RINGER_BODY_CROUCHED},     {Q3_MOVE_JUMP_HELD, RINGER_BODY_JUMP_HELD},
        {Q3_MOVE_LANDED, RINGER_BODY_LANDED},         {Q3_MOVE_KNOCKED, RINGER_BODY_KNOCKED},
        {Q3_MOVE_WATER_JUMP, RINGER_BODY_WATER_JUMP}, {Q3_MOVE_RESPAWNED, RINGER_BODY_JUST_SPAWNED}};
    uint32_t flags = 0;
    for (int i = 0; i < COUNT_OF(PAIRS); i++)
        if ((uint32_t)state->move_flags & PAIRS[i][0]) flags |= PAIRS[i][1];
    if (state->ground_entity != Q3_NO_ENTITY) flags |= RINGER_BODY_GROUNDED;
    if (held & RINGER_POWER_FLIGHT) flags |= RINGER_BODY_FLYING;
    if (held & RINGER_POWER_HASTE) flags |= RINGER_BODY_HASTED;
    if (entity->server_flags & Q3_SERVER_FLAG_BOT) flags |= RINGER_BODY_BOT;
    return flags;
}

static void describe(const RingerQ3 *q3, int client, RingerPlayer *player) {
    const Q3Player *state = rq3_player(q3, client);
    int team = state->lasting[Q3_LASTING_TEAM];
    player->id = (uint32_t)client;
    player->lag_ms = (int32_t)((int64_t)q3->time - state->command_time);
    player->team = team == Q3_TEAM_RED ? RINGER_TEAM_RED : team == Q3_TEAM_BLUE ? RINGER_TEAM_BLUE : RINGER_TEAM_FREE;
    player->origin = rq3_vector(state->origin);
    player->velocity = rq3_vector(state->velocity);
    player->pitch = state->view[Q3_PITCH];
    player->yaw = state->view[Q3_YAW];
    player->powers = powers(state);
    player->flags = body_flags(state, rq3_entity(q3, client), player->powers);
    player->timer_ms = state->move_timer;
    player->teleports = q3->view.trails[client].teleports;
    player->health = state->stats[Q3_STAT_HEALTH];
    player->armor = later_stat(state, Q3_STAT_ARMOR);
    player->score = state->lasting[Q3_LASTING_SCORE];
    player->weapon = (uint32_t)state->weapon < RINGER_MAX_WEAPONS ? (uint32_t)state->weapon : 0;
    player->weapon_wait_ms = state->weapon_time > 0 ? state->weapon_time : 0;
    player->weapons = (uint32_t)later_stat(state, Q3_STAT_WEAPONS) & q3->known_weapons;
    memcpy(player->ammo, state->ammo, sizeof player->ammo);
    player->holdable = rq3_item_kind(q3, state->stats[Q3_STAT_HOLDABLE]);
}

void rq3_read_players(RingerQ3 *q3) {
    uint32_t count = 0;
    q3->view.lived = q3->view.gained = 0;
    FOR_EACH_CLIENT(client, q3->present) {
        RingerPlayer *player = &q3->view.players[count++];
        player->life = rq3_life(q3, client);
        rq3_hear_player(q3, client);
        follow_trail(q3, client, player->life);
        describe(q3, client, player);
    }
    q3->view.snapshot.player_count = count;
}
