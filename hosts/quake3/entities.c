#include "entities.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A mark says what an entity was when it was last read, so that a change is reported once. An event's mark is odd, and
 * a hash of its number and place, since the game may free an entity and use it again between two readings. */
enum { MARK_NOTHING = 0, MARK_ITEM_PRESENT = 2, MARK_ITEM_TAKEN = 4, MARK_ITEM_DROPPED = 6 };

struct Rq3Entities {
    const Rq3Game *game;
    const Rq3Numbering *numbering;
    Rq3Events *events;
    Rq3Pickups *pickups;
    Rq3Objectives *objectives;
    Rq3Players *players;
    uint32_t item_count, missile_count, mover_count;
    uint32_t marks[Q3_MAX_GENTITIES];
    RingerItem items[Q3_MAX_GENTITIES];
    RingerMissile missiles[Q3_MAX_GENTITIES];
    RingerMover movers[Q3_MAX_GENTITIES];
    RingerItem dropped[Q3_MAX_GENTITIES]; /* By entity, since the game frees a dropped item as soon as it is taken. */
};

Rq3Entities *rq3_entities_create(const Rq3Game *game, const Rq3Numbering *numbering, Rq3Events *events,
                                 Rq3Pickups *pickups, Rq3Objectives *objectives, Rq3Players *players) {
    Rq3Entities *entities = calloc(1, sizeof *entities);
    if (!entities) return NULL;
    entities->game = game;
    entities->numbering = numbering;
    entities->events = events;
    entities->pickups = pickups;
    entities->objectives = objectives;
    entities->players = players;
    for (int i = 0; i < Q3_MAX_GENTITIES; i++) {
        ringer_item_init(&entities->items[i], sizeof *entities->items);
        ringer_missile_init(&entities->missiles[i], sizeof *entities->missiles);
        ringer_mover_init(&entities->movers[i], sizeof *entities->movers);
    }
    return entities;
}

static RingerVec3 velocity(const Q3Trajectory *trajectory, int time) {
    const float turn = 6.2831853f, elapsed_ms = (float)((int64_t)time - trajectory->trTime);
    float scale = 0, fall = 0;
    switch (trajectory->trType) {
    case Q3_TR_LINEAR: scale = 1; break;
    case Q3_TR_LINEAR_STOP: scale = elapsed_ms < (float)trajectory->trDuration ? 1 : 0; break;
    case Q3_TR_GRAVITY: scale = 1, fall = Q3_DEFAULT_GRAVITY * elapsed_ms / 1000; break;
    case Q3_TR_SINE:
        if (trajectory->trDuration > 0)
            scale =
                cosf(turn * elapsed_ms / (float)trajectory->trDuration) * turn * 1000 / (float)trajectory->trDuration;
        break;
    default: break;
    }
    return (RingerVec3){trajectory->trDelta[0] * scale, trajectory->trDelta[1] * scale,
                        trajectory->trDelta[2] * scale - fall};
}

/* This and the two other readers that take `was`, the entity's last mark, give its new one. */
static uint32_t read_item(Rq3Entities *entities, int number, const Q3Entity *entity, uint32_t was) {
    RingerItem *item = &entities->items[entities->item_count];
    item->id = (uint32_t)number;
    item->kind = rq3_item_kind(entities->numbering, entity->s.modelindex);
    item->position = rq3_vector(entity->r.currentOrigin);
    if (item->kind == RINGER_NONE) {
        rq3_objectives_note_entity(entities->objectives, number, entity);
        return MARK_NOTHING;
    }
    bool dropped = entity->s.modelindex2;
    if ((entity->s.eFlags & Q3_EF_NODRAW) || !entity->r.linked) {
        if (was == MARK_ITEM_PRESENT) rq3_pickups_item_gone(entities->pickups, item);
        return dropped ? MARK_NOTHING : MARK_ITEM_TAKEN;
    }
    entities->item_count++;
    if (dropped) {
        entities->dropped[number] = *item;
        return MARK_ITEM_DROPPED;
    }
    if (was == MARK_ITEM_TAKEN)
        rq3_events_add(entities->events, RINGER_EVENT_ITEM_RESPAWN, -1, entity->r.currentOrigin)->item = item->kind;
    return MARK_ITEM_PRESENT;
}

static void read_missile(Rq3Entities *entities, int number, const Q3Entity *entity) {
    if (!rq3_knows_weapon(entities->numbering, entity->s.weapon)) return;
    RingerMissile *missile = &entities->missiles[entities->missile_count++];
    missile->id = (uint32_t)number;
    missile->owner = rq3_player_id(entity->r.ownerNum);
    missile->weapon = (uint32_t)entity->s.weapon;
    missile->position = rq3_vector(entity->r.currentOrigin);
    missile->velocity = velocity(&entity->s.pos, entities->game->time);
}

static void read_mover(Rq3Entities *entities, const Q3Entity *entity) {
    if (!entity->r.bmodel || !entity->r.linked) return;
    RingerMover *mover = &entities->movers[entities->mover_count++];
    mover->model = (uint32_t)entity->s.modelindex;
    mover->origin = rq3_vector(entity->r.currentOrigin);
    mover->pitch = entity->r.currentAngles[Q3_PITCH];
    mover->yaw = entity->r.currentAngles[Q3_YAW];
    mover->roll = entity->r.currentAngles[Q3_ROLL];
    mover->velocity = velocity(&entity->s.pos, entities->game->time);
}

static uint32_t event_mark(const Q3Entity *entity, int event) {
    uint32_t place[3];
    memcpy(place, entity->s.pos.trBase, sizeof place);
    return ((place[0] * 31 + place[1]) * 31 + place[2] + (uint32_t)event) << 1 | 1;
}

/* A missile that has exploded lingers as an ET_GENERAL with the event on it. Whatever number a mod gives that, nothing
 * else of the type has an event, a weapon and a player for its owner. */
static uint32_t read_explosion(Rq3Entities *entities, const Q3Entity *entity, uint32_t was) {
    int event = entity->s.event & Q3_EVENT_MASK;
    bool was_missile = event && entity->s.weapon != Q3_WP_NONE && rq3_is_client(entity->r.ownerNum);
    if (!was_missile && rq3_event_kind(entities->game, event) != RINGER_EVENT_EXPLOSION) return MARK_NOTHING;
    uint32_t mark = event_mark(entity, event);
    if (mark != was && rq3_knows_weapon(entities->numbering, entity->s.weapon))
        rq3_events_add(entities->events, RINGER_EVENT_EXPLOSION, entity->r.ownerNum, entity->r.currentOrigin)->weapon =
            (uint32_t)entity->s.weapon;
    return mark;
}

static uint32_t read_temp_entity(Rq3Entities *entities, const Q3Entity *entity, uint32_t was) {
    const RingerModInfo *mod = &entities->game->mod.info;
    int event = (entity->s.eType - (int)mod->event_entity_type) & Q3_EVENT_MASK;
    uint32_t kind = rq3_event_kind(entities->game, event);
    if (kind != RINGER_EVENT_TELEPORT && kind != RINGER_EVENT_DEATH) return MARK_NOTHING;
    uint32_t mark = event_mark(entity, event);
    if (mark == was) return mark;
    if (kind == RINGER_EVENT_TELEPORT)
        rq3_events_add(entities->events, RINGER_EVENT_TELEPORT, entity->s.clientNum, entity->s.pos.trBase);
    else if (rq3_players_confirm_death(entities->players, entity->s.otherEntityNum)) {
        RingerEvent *death =
            rq3_events_add(entities->events, RINGER_EVENT_DEATH, entity->s.otherEntityNum, entity->s.pos.trBase);
        death->other = rq3_player_id(entity->s.otherEntityNum2);
        death->cause = mod->death_causes[(uint8_t)entity->s.eventParm];
        death->weapon = mod->death_weapons[(uint8_t)entity->s.eventParm];
    }
    return mark;
}

/* Entities are large, and waiting for each to arrive from memory would be most of reading them. The type is fetched
 * first, and tells whether the rest is worth it. */
static void prefetch(const Rq3Entities *entities, int number) {
#ifdef __GNUC__
    enum { TYPE_AHEAD = 16, REST_AHEAD = 8 };
    if (number + TYPE_AHEAD < entities->game->entity_count) {
        const Q3Entity *last = rq3_entity(entities->game, number + TYPE_AHEAD);
        __builtin_prefetch(&last->s.eType), __builtin_prefetch(&last->s.event);
    }
    if (number + REST_AHEAD >= entities->game->entity_count) return;
    const Q3Entity *later = rq3_entity(entities->game, number + REST_AHEAD);
    if (later->s.eType >= Q3_ET_ITEM && later->s.eType <= Q3_ET_MOVER)
        __builtin_prefetch(&later->s.modelindex), __builtin_prefetch(&later->r.linked),
            __builtin_prefetch(&later->r.currentOrigin);
#else
    (void)entities, (void)number;
#endif
}

void rq3_entities_read(Rq3Entities *entities, RingerSnapshot *snapshot) {
    entities->item_count = entities->missile_count = entities->mover_count = 0;
    int event_entity_type = (int)entities->game->mod.info.event_entity_type;
    for (int number = Q3_MAX_CLIENTS; number < entities->game->entity_count; number++) {
        const Q3Entity *entity = rq3_entity(entities->game, number);
        prefetch(entities, number);
        uint32_t was = entities->marks[number], mark = MARK_NOTHING;
        if (entity->s.eType == Q3_ET_ITEM) mark = read_item(entities, number, entity, was);
        else if (entity->s.eType == Q3_ET_MISSILE) read_missile(entities, number, entity);
        else if (entity->s.eType == Q3_ET_MOVER) read_mover(entities, entity);
        else if (entity->s.eType == Q3_ET_TEAM) rq3_objectives_note_entity(entities->objectives, number, entity);
        else if (entity->s.eType == Q3_ET_GENERAL) mark = read_explosion(entities, entity, was);
        else if (entity->s.eType > event_entity_type) mark = read_temp_entity(entities, entity, was);
        if (was == MARK_ITEM_DROPPED && mark != was)
            rq3_pickups_item_gone(entities->pickups, &entities->dropped[number]);
        entities->marks[number] = mark;
    }
    snapshot->items = entities->items, snapshot->item_count = entities->item_count;
    snapshot->missiles = entities->missiles, snapshot->missile_count = entities->missile_count;
    snapshot->movers = entities->movers, snapshot->mover_count = entities->mover_count;
}
