/* The library's commands, sent to the server as usercmds. */
#ifndef RINGER_Q3_USERCMDS_H
#define RINGER_Q3_USERCMDS_H

#include "bots.h"

/* Sends one for each of our bots. Those that have no command stand still. */
void rq3_send_usercmds(const Rq3Game *game, const Rq3Bots *bots, const RingerCommand *commands, uint32_t count);

/* For each bot that has no weapon: the commands that the mod's description gives for that. */
void rq3_send_arming_commands(const Rq3Game *game, const Rq3Bots *bots);

#endif
