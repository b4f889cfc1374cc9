/* The `ringer` console command. */
#ifndef RINGER_Q3_CONSOLE_H
#define RINGER_Q3_CONSOLE_H

#include "fill.h"

/* What the command acts on. */
typedef struct {
    const Rq3Game *game;
    Rq3Roster *roster;
    Rq3Bots *bots;
    Rq3Session *session;
    const Rq3Fill *fill;
} Rq3Console;

/* Runs the console command that the server is passing to the game. False if it is not ours. */
bool rq3_console_command(const Rq3Console *console);

#endif
