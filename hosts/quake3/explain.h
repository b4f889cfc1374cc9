/* `ringer explain`: what a bot is doing and why, as lines on the console. */
#ifndef RINGER_Q3_EXPLAIN_H
#define RINGER_Q3_EXPLAIN_H

#include "session.h"

void rq3_explain(const Rq3Game *game, const Rq3Session *session, int client);

#endif
