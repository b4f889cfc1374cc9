/* The game's other entities, as items, missiles, movers and events. */
#include "adapter.h"

#include <math.h>
#include <string.h>

/* What an entity was at the last look. An event's mark is odd, and mixes in its number and place, since the game
 * may free a slot and fill it again between two looks. */
enum { MARK_NOTHING = 0, MARK_ITEM_PRESENT = 2, MARK_ITEM_TAKEN = 4, MARK_ITEM_DROPPED = 6 };

static RingerVec3 velocity(const Q3Trajectory *path, int time) {
    const float turn = 6.2831853f, elapsed_ms = (float)((int64_t)time - path->start_time);
    float scale = 0, fall = 0;
    switch (path->type) {
    case Q3_PATH_LINEAR: scale = 1; break;
    case Q3_PATH_LINEAR_STOP: scale = elapsed_ms < (float)path->duration ? 1 : 0; break;
    case Q3_PATH_GRAVITY: scale = 1, fall = Q3_PATH_GRAVITY_PULL * elapsed_ms / 1000; break;
    case Q3_PATH_SINE:
        if (path->duration > 0)
            scale = cosf(turn * elapsed_ms / (float)path->duration) * turn * 1000 / (float)path->duration;
        break;
    default: break;
    }
    return (RingerVec3){path->delta[0] * scale, path->delta[1] * scale, path->delta[2] * scale - fall};
}

/* The game's own measure, of a player's origin from an item's. */
static bool touches(float x, float y, float z) { return x >= -50 && x <= 44 && fabsf(y) <= 36 && fabsf(z) <= 36; }

/* The game does not say who took an item, or whether anyone did: a dropped one that expires is freed in the same way.
 * A player's own pickup event is proof enough, but it is lost under any later sound of the same frame. Then it takes
 * two lesser signs. The player with most is the taker, or the nearer of equals. */
static int taker(const RingerQ3 *q3, const RingerItem *item) {
    enum { SOUNDED = 1, TOUCHES = 2, GAINED = 2, CLAIMS = 3, ENOUGH = 3 };
    const float reach = 80; /* From the farthest corner at which the game lets a player touch an item. */
    int likeliest = -1, most_signs = ENOUGH;
    float least = INFINITY;
    FOR_EACH_CLIENT(client, q3->view.lived) {
        const float *at = rq3_player(q3, client)->origin;
        float x = at[0] - item->position.x, y = at[1] - item->position.y, z = at[2] - item->position.z;
        float distance = x * x + y * y + z * z;
        bool claims = (q3->view.picked_up & rq3_bit(client)) && q3->view.picked_kinds[client] == item->kind;
        if (distance >= (claims ? 4 : 1) * reach * reach) continue;
        int signs = claims ? CLAIMS : q3->view.sounded & rq3_bit(client) ? SOUNDED : 0;
        if (touches(x, y, z)) signs += TOUCHES;
        if (q3->view.gained & rq3_bit(client)) signs += GAINED;
        if (signs > most_signs || (signs == most_signs && distance < least))
            likeliest = client, most_signs = signs, least = distance;
    }
    return likeliest;
}

static void add_pickup(RingerQ3 *q3, int client, uint32_t kind, RingerVec3 at) {
    rq3_view_add_event(q3, RINGER_EVENT_PICKUP, client, (const float[]){at.x, at.y, at.z})->item = kind;
    if (rq3_is_client(client) && q3->view.picked_kinds[client] == kind) q3->view.picked_up &= ~rq3_bit(client);
}

/* With no taker, the game has taken the item away itself. */
static void item_went(RingerQ3 *q3, const RingerItem *item) {
    int client = taker(q3, item);
    if (client >= 0) add_pickup(q3, client, item->kind, item->position);
}

static uint32_t read_item(RingerQ3 *q3, int number, const Q3Entity *entity, uint32_t was) {
    RingerItem *item = &q3->view.items[q3->view.snapshot.item_count];
    item->id = (uint32_t)number;
    item->kind = rq3_item_kind(q3, entity->model);
    item->position = rq3_vector(entity->origin);
    if (item->kind == RINGER_NONE) return rq3_note_piece(q3, number, entity), MARK_NOTHING;
    if ((entity->flags & Q3_FLAG_HIDDEN) || !entity->linked) {
        if (was == MARK_ITEM_PRESENT) item_went(q3, item);
        return entity->item_was_dropped ? MARK_NOTHING : MARK_ITEM_TAKEN;
    }
    q3->view.snapshot.item_count++;
    if (entity->item_was_dropped) {
        q3->view.dropped[number] = *item;
        return MARK_ITEM_DROPPED;
    }
    if (was == MARK_ITEM_TAKEN)
        rq3_view_add_event(q3, RINGER_EVENT_ITEM_RESPAWN, -1, entity->origin)->item = item->kind;
    return MARK_ITEM_PRESENT;
}

static void read_missile(RingerQ3 *q3, int number, const Q3Entity *entity) {
    if (!rq3_knows_weapon(q3, entity->weapon)) return;
    RingerMissile *missile = &q3->view.missiles[q3->view.snapshot.missile_count++];
    missile->id = (uint32_t)number;
    missile->owner = rq3_player_id(entity->owner);
    missile->weapon = (uint32_t)entity->weapon;
    missile->position = rq3_vector(entity->origin);
    missile->velocity = velocity(&entity->path, q3->time);
}

static void read_mover(RingerQ3 *q3, const Q3Entity *entity) {
    if (!entity->is_brush_model || !entity->linked) return;
    RingerMover *mover = &q3->view.movers[q3->view.snapshot.mover_count++];
    mover->model = (uint32_t)entity->model;
    mover->origin = rq3_vector(entity->origin);
    mover->pitch = entity->angles[Q3_PITCH];
    mover->yaw = entity->angles[Q3_YAW];
    mover->roll = entity->angles[Q3_ROLL];
    mover->velocity = velocity(&entity->path, q3->time);
}

static uint32_t event_mark(const Q3Entity *entity, int event) {
    uint32_t place[3];
    memcpy(place, entity->path.base, sizeof place);
    return ((place[0] * 31 + place[1]) * 31 + place[2] + (uint32_t)event) << 1 | 1;
}

/* A missile that has burst lingers as a plain entity with the event on it. */
static uint32_t read_burst(RingerQ3 *q3, const Q3Entity *entity, uint32_t was) {
    int event = entity->event & Q3_EVENT_MASK;
    if (event < Q3_EVENT_MISSILE_HIT || event > Q3_EVENT_MISSILE_MISS_METAL) return MARK_NOTHING;
    uint32_t mark = event_mark(entity, event);
    if (mark != was && rq3_knows_weapon(q3, entity->weapon))
        rq3_view_add_event(q3, RINGER_EVENT_EXPLOSION, entity->owner, entity->origin)->weapon =
            (uint32_t)entity->weapon;
    return mark;
}

static uint32_t read_announcement(RingerQ3 *q3, const Q3Entity *entity, uint32_t was) {
    int event = (entity->type - Q3_TYPE_EVENT) & Q3_EVENT_MASK;
    if (event != Q3_EVENT_TELEPORT_IN && event != Q3_EVENT_OBITUARY) return MARK_NOTHING;
    uint32_t mark = event_mark(entity, event);
    if (mark == was) return mark;
    if (event == Q3_EVENT_TELEPORT_IN) rq3_view_add_event(q3, RINGER_EVENT_TELEPORT, entity->client, entity->path.base);
    else {
        RingerEvent *death = rq3_view_add_event(q3, RINGER_EVENT_DEATH, entity->other, entity->path.base);
        death->other = rq3_player_id(entity->second_other);
        rq3_explain_death(q3->dialect, entity->event_parameter, death);
    }
    return mark;
}

/* Entities are large, and waiting for each to arrive from memory would be most of reading them. The type is fetched
 * first, and tells whether the rest is worth it. */
static void fetch_ahead(const RingerQ3 *q3, int number) {
#ifdef __GNUC__
    enum { TYPE_AHEAD = 16, REST_AHEAD = 8 };
    if (number + TYPE_AHEAD < q3->entity_count) {
        const Q3Entity *last = rq3_entity(q3, number + TYPE_AHEAD);
        __builtin_prefetch(&last->type), __builtin_prefetch(&last->event);
    }
    if (number + REST_AHEAD >= q3->entity_count) return;
    const Q3Entity *later = rq3_entity(q3, number + REST_AHEAD);
    if (later->type >= Q3_TYPE_ITEM && later->type <= Q3_TYPE_MOVER)
        __builtin_prefetch(&later->model), __builtin_prefetch(&later->linked), __builtin_prefetch(&later->origin);
#else
    (void)q3, (void)number;
#endif
}

void rq3_read_entities(RingerQ3 *q3) {
    RingerSnapshot *snapshot = &q3->view.snapshot;
    q3->view.piece_count = 0;
    snapshot->item_count = snapshot->missile_count = snapshot->mover_count = 0;
    for (int number = Q3_MAX_CLIENTS; number < q3->entity_count; number++) {
        const Q3Entity *entity = rq3_entity(q3, number);
        fetch_ahead(q3, number);
        uint32_t was = q3->view.entity_marks[number], mark = MARK_NOTHING;
        if (entity->type == Q3_TYPE_ITEM) mark = read_item(q3, number, entity, was);
        else if (entity->type == Q3_TYPE_MISSILE) read_missile(q3, number, entity);
        else if (entity->type == Q3_TYPE_MOVER) read_mover(q3, entity);
        else if (entity->type == Q3_TYPE_TEAM) rq3_note_piece(q3, number, entity);
        else if (entity->type == Q3_TYPE_GENERAL) mark = read_burst(q3, entity, was);
        else if (entity->type > Q3_TYPE_EVENT) mark = read_announcement(q3, entity, was);
        if (was == MARK_ITEM_DROPPED && mark != was) item_went(q3, &q3->view.dropped[number]);
        q3->view.entity_marks[number] = mark;
    }
    /* What is left was never seen lying there: it was dropped and taken within one frame. */
    FOR_EACH_CLIENT(client, q3->view.picked_up) {
        add_pickup(q3, client, q3->view.picked_kinds[client], rq3_vector(rq3_player(q3, client)->origin));
    }
}
