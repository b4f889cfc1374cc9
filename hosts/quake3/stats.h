/* `ringer stats`: how people fare against our bots. */
#ifndef RINGER_Q3_STATS_H
#define RINGER_Q3_STATS_H

#include "bots.h"

typedef struct {
    uint32_t kills, deaths; /* The people's. */
} Rq3Tally;

/* Each person's tally on this map; all zeros to begin with. The totals are kept in a cvar, and so through changes of
 * map. */
typedef struct {
    Rq3Tally people[Q3_MAX_CLIENTS];
} Rq3Stats;

/* Counts each of the snapshot's deaths in which a person and one of our bots were enemies. */
void rq3_stats_count(Rq3Stats *stats, const Rq3Game *game, const Rq3Bots *bots, const RingerSnapshot *snapshot);

void rq3_stats_print(const Rq3Stats *stats, const Rq3Game *game);
void rq3_stats_reset(Rq3Stats *stats, const Rq3Game *game);

#endif
