#include "pickups.h"

#include <math.h>
#include <stdlib.h>

/* Each uint64_t is a set of clients. */
struct Rq3Pickups {
    const Rq3Game *game;
    Rq3Events *events;
    uint64_t alive; /* At any time in the frame. */
    uint64_t claiming; /* With an EV_ITEM_PICKUP that has not been reported yet. */
    uint64_t sounded; /* With a new externalEvent, which may have replaced an EV_ITEM_PICKUP. */
    uint64_t gained; /* With more health, armour or ammunition than before. */
    uint32_t claimed_kinds[Q3_MAX_CLIENTS];
};

Rq3Pickups *rq3_pickups_create(const Rq3Game *game, Rq3Events *events) {
    Rq3Pickups *pickups = malloc(sizeof *pickups);
    if (pickups) *pickups = (Rq3Pickups){.game = game, .events = events};
    return pickups;
}

void rq3_pickups_note_alive(Rq3Pickups *pickups, int client) { pickups->alive |= rq3_bit(client); }

void rq3_pickups_note_pickup_event(Rq3Pickups *pickups, int client, uint32_t kind) {
    pickups->claiming |= rq3_bit(client);
    pickups->claimed_kinds[client] = kind;
}

void rq3_pickups_note_external_event(Rq3Pickups *pickups, int client) { pickups->sounded |= rq3_bit(client); }

void rq3_pickups_note_gain(Rq3Pickups *pickups, int client) { pickups->gained |= rq3_bit(client); }

bool rq3_pickups_has_pickup_event(const Rq3Pickups *pickups, int client) { return pickups->claiming & rq3_bit(client); }

/* Whether the game lets a player take an item, given the offset of the player's origin from the item's. */
static bool touches(float x, float y, float z) { return x >= -50 && x <= 44 && fabsf(y) <= 36 && fabsf(z) <= 36; }

/* A player's own pickup event is proof enough, but any later sound of the same frame overwrites it. Then it takes two
 * lesser signs. The player with the most evidence is the taker, or the nearer of equals; -1 if nobody has enough. */
static int find_taker(const Rq3Pickups *pickups, const RingerItem *item) {
    enum { SOUNDED = 1, TOUCHES = 2, GAINED = 2, CLAIMS = 3, ENOUGH = 3 };
    const float reach = 80; /* From the farthest corner at which the game lets a player touch an item. */
    int taker = -1, most_evidence = ENOUGH;
    float nearest = INFINITY;
    FOR_EACH_CLIENT(client, pickups->alive) {
        const float *at = rq3_player_state(pickups->game, client)->origin;
        float x = at[0] - item->position.x, y = at[1] - item->position.y, z = at[2] - item->position.z;
        float squared = x * x + y * y + z * z;
        bool claims = (pickups->claiming & rq3_bit(client)) && pickups->claimed_kinds[client] == item->kind;
        if (squared >= (claims ? 4 : 1) * reach * reach) continue;
        int evidence = claims ? CLAIMS : pickups->sounded & rq3_bit(client) ? SOUNDED : 0;
        if (touches(x, y, z)) evidence += TOUCHES;
        if (pickups->gained & rq3_bit(client)) evidence += GAINED;
        if (evidence > most_evidence || (evidence == most_evidence && squared < nearest))
            taker = client, most_evidence = evidence, nearest = squared;
    }
    return taker;
}

static void report(Rq3Pickups *pickups, int client, uint32_t kind, const float position[3]) {
    rq3_events_add(pickups->events, RINGER_EVENT_PICKUP, client, position)->item = kind;
    if (pickups->claimed_kinds[client] == kind) pickups->claiming &= ~rq3_bit(client);
}

void rq3_pickups_item_gone(Rq3Pickups *pickups, const RingerItem *item) {
    const float position[] = {item->position.x, item->position.y, item->position.z};
    int client = find_taker(pickups, item);
    if (client >= 0) report(pickups, client, item->kind, position);
}

void rq3_pickups_end_frame(Rq3Pickups *pickups) {
    /* These items were never seen lying anywhere: they were dropped and taken within one frame. */
    FOR_EACH_CLIENT(client, pickups->claiming) {
        report(pickups, client, pickups->claimed_kinds[client], rq3_player_state(pickups->game, client)->origin);
    }
    pickups->alive = pickups->sounded = pickups->gained = 0;
}
