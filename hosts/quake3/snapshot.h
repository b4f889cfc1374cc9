/* The snapshot that the library is given, kept up to date from the game's memory. */
#ifndef RINGER_Q3_SNAPSHOT_H
#define RINGER_Q3_SNAPSHOT_H

#include "numbering.h"

typedef struct Rq3Snapshot Rq3Snapshot;

/* Starts from the game as it is now, with no events. Null if memory has run out. */
Rq3Snapshot *rq3_snapshot_create(const Rq3Game *game, const Rq3Numbering *numbering, int gametype);
void rq3_snapshot_destroy(Rq3Snapshot *snapshot);

/* Reads the last game frame: replaces the lists, and adds to the events. */
void rq3_snapshot_update(Rq3Snapshot *snapshot);

/* The teams' scores change seldom and take a system call each, so an update leaves them alone. */
void rq3_snapshot_update_scores(Rq3Snapshot *snapshot);

/* As of the last update. */
const RingerSnapshot *rq3_snapshot_get(const Rq3Snapshot *snapshot);

/* Adds the new events of one player, between updates. */
void rq3_snapshot_read_player_events(Rq3Snapshot *snapshot, int client);

void rq3_snapshot_clear_events(Rq3Snapshot *snapshot);
void rq3_snapshot_forget_client(Rq3Snapshot *snapshot, int client);

#endif
