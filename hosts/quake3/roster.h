/* The roster: the names and personalities that bots are given. Its file is read when it is first needed. */
#ifndef RINGER_Q3_ROSTER_H
#define RINGER_Q3_ROSTER_H

#include "game.h"

#define RQ3_DEFAULT_ROSTER "ringer/roster.toml"

typedef struct Rq3Roster Rq3Roster;

/* Null if memory has run out. */
Rq3Roster *rq3_roster_create(const Rq3Game *game);
void rq3_roster_destroy(Rq3Roster *roster);

/* A name that is not on the roster has the default personality. */
RingerCharacter rq3_roster_find(Rq3Roster *roster, const char *name);

/* Null past the last. */
const RingerCharacter *rq3_roster_get(Rq3Roster *roster, uint32_t index);

/* A name that nobody on the server has. They come in turn, so a bot that is kicked does not come straight back, and
 * with a number once the roster is used up. */
void rq3_roster_next_name(Rq3Roster *roster, char name[RQ3_NAME_SIZE]);

#endif
