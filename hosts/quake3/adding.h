/* The console commands that add a bot. */
#ifndef RINGER_Q3_ADDING_H
#define RINGER_Q3_ADDING_H

#include "fill.h"
#include "script.h"

/* What console commands act on. */
typedef struct {
    const Rq3Game *game;
    Rq3Roster *roster;
    Rq3StockBots *stock;
    Rq3Bots *bots;
    Rq3Session *session;
    const Rq3Fill *fill;
} Rq3Console;

enum { RQ3_MOST_ARGUMENTS = 6 };

/* The words after a command's verb; those past `count` are empty. They are copies, since a call into the game can
 * replace the server's. */
typedef struct {
    int count;
    char words[RQ3_MOST_ARGUMENTS][RQ3_WORD_SIZE];
} Rq3Arguments;

/* ringer add [NAME] [SKILL] [TEAM] [MODEL] */
void rq3_ringer_add(const Rq3Console *console, const Rq3Arguments *arguments);

/* addbot NAME [SKILL [TEAM [DELAY [ALTNAME]]]], as the game takes it. */
void rq3_addbot(const Rq3Console *console, const Rq3Arguments *arguments);

#endif
