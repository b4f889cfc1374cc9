/* What the server's configs said to Ringer before the first map. The module was not loaded then, so the server ignored
 * each `ringer` command, and each of its cvars that was given without `set`. This reads the configs again. */
#ifndef RINGER_Q3_STARTUP_H
#define RINGER_Q3_STARTUP_H

#include "server.h"

/* Before the cvars are registered. At the server's first map it sets those cvars, and queues those commands. */
void rq3_replay_startup(RingerQ3Server server);

#endif
