/* Works out who took an item. The game does not say, nor whether anyone did: a dropped item that expires is freed in
 * the same way as one that is taken. */
#ifndef RINGER_Q3_PICKUPS_H
#define RINGER_Q3_PICKUPS_H

#include "events.h"

typedef struct Rq3Pickups Rq3Pickups;

/* Null if memory has run out. The caller frees it. */
Rq3Pickups *rq3_pickups_create(const Rq3Game *game, Rq3Events *events);

/* Evidence about a player, which holds until the end of the frame. */
void rq3_pickups_note_alive(Rq3Pickups *pickups, int client);
void rq3_pickups_note_pickup_event(Rq3Pickups *pickups, int client, uint32_t kind);
void rq3_pickups_note_external_event(Rq3Pickups *pickups, int client);
void rq3_pickups_note_gain(Rq3Pickups *pickups, int client);

bool rq3_pickups_has_pickup_event(const Rq3Pickups *pickups, int client);

/* Adds a pickup event for an item that has gone, if the evidence points at a player. */
void rq3_pickups_item_gone(Rq3Pickups *pickups, const RingerItem *item);

/* Reports the pickups that matched no item, and forgets the evidence. */
void rq3_pickups_end_frame(Rq3Pickups *pickups);

#endif
