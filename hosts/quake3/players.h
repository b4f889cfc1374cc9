/* Reads player states into the snapshot's players, and into the events that they tell of. */
#ifndef RINGER_Q3_PLAYERS_H
#define RINGER_Q3_PLAYERS_H

#include "pickups.h"
#include "rules.h"

typedef struct Rq3Players Rq3Players;

/* Null if memory has run out. The caller frees it. */
Rq3Players *rq3_players_create(const Rq3Game *game, const Rq3Numbering *numbering, Rq3Events *events,
                               Rq3Pickups *pickups);

void rq3_players_read(Rq3Players *players, RingerSnapshot *snapshot);

/* Reads only the new events in one client's player state. */
void rq3_players_read_events(Rq3Players *players, int client);

/* So that the slot's next occupant is not compared with its last. */
void rq3_players_forget(Rq3Players *players, int client);

#endif
