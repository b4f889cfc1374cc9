/* What the bots find out about the mod as they play: its weapons, and which movement preset fits it. */
#ifndef RINGER_Q3_LEARNING_H
#define RINGER_Q3_LEARNING_H

#include "rules.h"

void rq3_learning_start(RingerSession *session, const Rq3Cvars *cvars);

/* Sets ringer_movement_found if another preset fits clearly better. That changes the rules, and outlasts the map. */
void rq3_learning_poll(RingerQ3Server server, RingerSession *session, const Rq3Cvars *cvars);

/* Sets ringer_speed_found, a multiple of g_speed, if steps are predicted badly and all the bots run at one other speed.
 * True if it did. */
bool rq3_learning_find_speed(const Rq3Game *game, uint64_t bots, RingerSession *session, const Rq3Cvars *cvars);

/* `session` may be null. */
void rq3_learning_print_status(RingerQ3Server server, RingerSession *session, const Rq3Cvars *cvars);

#endif
