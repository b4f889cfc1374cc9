/* The library's commands, sent to the server as usercmds. */
#ifndef RINGER_Q3_USERCMDS_H
#define RINGER_Q3_USERCMDS_H

#include "bots.h"

/* Sends one for each of our bots. Those that have no command stand still. With `shows_life`, each presses a key,
 * which g_inactivity wants of a player that stands guard or waits for navigation. */
void rq3_send_usercmds(const Rq3Game *game, const Rq3Bots *bots, const RingerCommand *commands, uint32_t count,
                       bool shows_life);

/* For each bot that has no weapon: the commands that the mod's description gives for that. */
void rq3_send_arming_commands(const Rq3Game *game, const Rq3Bots *bots);

/* Sends `kill` for each bot that has just said that only a new life would help it. */
void rq3_send_respawn_commands(const Rq3Game *game, RingerSession *session);

#endif
