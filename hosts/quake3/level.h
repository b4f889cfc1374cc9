/* The running map as the library's level, with its navigation. The library loads both on a thread of its own, and keeps
 * the navigation on disk, since the server unloads the module at every restart. */
#ifndef RINGER_Q3_LEVEL_H
#define RINGER_Q3_LEVEL_H

#include "game.h"

#define RQ3_DEFAULT_CACHE_MB "1024"

typedef enum { RQ3_LEVEL_LOADING, RQ3_LEVEL_READY, RQ3_LEVEL_FAILED } Rq3LevelState;

typedef struct Rq3Level Rq3Level;

/* Nothing is loaded yet. Null if memory has run out. */
Rq3Level *rq3_level_create(const Rq3Game *game);

/* Stops the library's thread, and waits for its end. */
void rq3_level_destroy(Rq3Level *level);

/* Takes over the rules that navigation is wanted for, in place of any earlier ones. */
void rq3_level_set_rules(Rq3Level *level, RingerRules *rules);
RingerRules *rq3_level_rules(const Rq3Level *level);

/* Does a frame's share of the loading, or with `wait` all of it. The console is told why it has failed. */
Rq3LevelState rq3_level_advance(Rq3Level *level, bool wait);

/* As of the last advance, from 0 to 1. */
float rq3_level_progress(const Rq3Level *level);

/* Null until it has been ready. */
const RingerLevel *rq3_level_handle(const Rq3Level *level);

/* Tells the console what has been done to the cache since the last time. */
void rq3_level_print_notes(const Rq3Level *level);

#endif
