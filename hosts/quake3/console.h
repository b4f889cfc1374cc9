/* The `ringer` console command, and `addbot` where ringer_replace_bots takes it over. */
#ifndef RINGER_Q3_CONSOLE_H
#define RINGER_Q3_CONSOLE_H

#include "adding.h"

/* Runs the console command that the server is passing to the game. False if it is not ours. */
bool rq3_console_command(const Rq3Console *console);

#endif
