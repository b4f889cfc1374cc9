/* Reads the entities that are not players into the snapshot's items, missiles and movers, and into events. */
#ifndef RINGER_Q3_ENTITIES_H
#define RINGER_Q3_ENTITIES_H

#include "objectives.h"
#include "players.h"
#include "pickups.h"

typedef struct Rq3Entities Rq3Entities;

/* Null if memory has run out. The caller frees it. */
Rq3Entities *rq3_entities_create(const Rq3Game *game, const Rq3Numbering *numbering, Rq3Events *events,
                                 Rq3Pickups *pickups, Rq3Objectives *objectives, Rq3Players *players);

void rq3_entities_read(Rq3Entities *entities, RingerSnapshot *snapshot);

#endif
