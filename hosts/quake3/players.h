/* Reads player states into the snapshot's players, and into the events that they tell of. */
#ifndef RINGER_Q3_PLAYERS_H
#define RINGER_Q3_PLAYERS_H

#include "pickups.h"
#include "numbering.h"

typedef struct Rq3Players Rq3Players;

/* Null if memory has run out. The caller frees it. */
Rq3Players *rq3_players_create(const Rq3Game *game, const Rq3Numbering *numbering, Rq3Events *events,
                               Rq3Pickups *pickups);

void rq3_players_read(Rq3Players *players, RingerSnapshot *snapshot);

/* Reads only the new events in one client's player state. */
void rq3_players_read_events(Rq3Players *players, int client);

/* For an obituary, after the players have been read. False if the client has not died: in a mod that is described
 * wrongly, the event is some other. */
bool rq3_players_confirm_death(Rq3Players *players, int client);

/* After the obituaries: the deaths that had none. */
void rq3_players_add_unannounced_deaths(Rq3Players *players);

/* So that the slot's next occupant is not compared with its last. */
void rq3_players_forget(Rq3Players *players, int client);

#endif
