/* The navigation cache: kept on disk, since the server unloads the module at every restart. */
#ifndef RINGER_Q3_CACHE_H
#define RINGER_Q3_CACHE_H

#include "ringer.h"
#include "server.h"

/* Gives the level its navigation for these rules. False if there is no file that can be used. */
bool rq3_load_navigation(RingerQ3Server server, RingerLevel *level, const RingerRules *rules);

/* Tells the console how it went. */
void rq3_save_navigation(RingerQ3Server server, RingerLevel *level, const RingerRules *rules);

#endif
