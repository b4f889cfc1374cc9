/* Tuning files: the one that ringer_tuning names for all the bots, and those that single bots have been given. */
#ifndef RINGER_Q3_TUNING_H
#define RINGER_Q3_TUNING_H

#include "game.h"

#define RQ3_DEFAULT_TUNING "ringer/tuning.toml"

typedef struct Rq3Tuning Rq3Tuning;

/* Null if memory has run out. */
Rq3Tuning *rq3_tuning_create(RingerQ3Server server);
void rq3_tuning_destroy(Rq3Tuning *tuning);

/* Reads the file for all the bots if ringer_tuning has changed, or has not been read yet, and says whether it did. */
bool rq3_tuning_poll(Rq3Tuning *tuning);

/* What that file holds; null for the defaults. */
const RingerTuning *rq3_tuning_get(const Rq3Tuning *tuning);

/* Reads any file, for the caller to destroy. Null if it cannot be used. The console is told why, and of unknown keys.
 */
RingerTuning *rq3_tuning_read(RingerQ3Server server, const char *path);

#endif
