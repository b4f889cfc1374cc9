/* Turns the game type's flags, skulls, points and obelisks into the snapshot's objectives. */
#ifndef RINGER_Q3_OBJECTIVES_H
#define RINGER_Q3_OBJECTIVES_H

#include "numbering.h"

typedef struct Rq3Objectives Rq3Objectives;

/* Null if memory has run out. The caller frees it. */
Rq3Objectives *rq3_objectives_create(const Rq3Game *game, const Rq3Numbering *numbering, int gametype);

/* Takes note of an item or team entity, if it is one that the game is played for. */
void rq3_objectives_note_entity(Rq3Objectives *objectives, int number, const Q3Entity *entity);

/* Makes each team's objectives from the entities noted since the last call. */
void rq3_objectives_read(Rq3Objectives *objectives, RingerSnapshot *snapshot);

#endif
