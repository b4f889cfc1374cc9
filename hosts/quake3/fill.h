/* ringer_fill: keeps the server as full as that cvar asks, on the library's advice. */
#ifndef RINGER_Q3_FILL_H
#define RINGER_Q3_FILL_H

#include "session.h"

typedef struct Rq3Fill Rq3Fill;

/* Null if memory has run out. The caller frees it. */
Rq3Fill *rq3_fill_create(const Rq3Game *game, Rq3Roster *roster, Rq3Bots *bots, Rq3Session *session);

/* Adds or removes at most one filler. They leave at once, and arrive only when `may_add`, so that they come one at a
 * time. */
void rq3_fill_update(Rq3Fill *fill, bool may_add);

/* Its part of `ringer status`. */
void rq3_fill_print_status(const Rq3Fill *fill);

#endif
