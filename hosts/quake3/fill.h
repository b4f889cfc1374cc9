/* ringer_fill: keeps the server as full as the settings ask, on the library's advice. */
#ifndef RINGER_Q3_FILL_H
#define RINGER_Q3_FILL_H

#include "session.h"

typedef struct Rq3Fill Rq3Fill;

/* Null if memory has run out. The caller frees it. */
Rq3Fill *rq3_fill_create(const Rq3Game *game, Rq3Roster *roster, Rq3StockBots *stock, Rq3Bots *bots,
                         Rq3Session *session);

/* Adds or removes at most one filler. They leave at once, and arrive only when `may_add`, so that they come one at a
 * time. */
void rq3_fill_update(Rq3Fill *fill, bool may_add);

/* Removes a filler if the game's limit on players keeps a person off a team, or off any for Q3_TEAM_FREE. Gives the
 * team that then has a place; RQ3_NO_TEAM if nobody had to leave, or nobody could. */
int rq3_fill_make_room(Rq3Fill *fill, int client, int team);

/* The players that it would aim for, if so many were wanted. */
int rq3_fill_target(const Rq3Fill *fill, int wanted);

/* Its part of `ringer status`. */
void rq3_fill_print_status(const Rq3Fill *fill);

#endif
