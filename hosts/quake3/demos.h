/* ringer_demos: a demo and a multiview recording of each match, for as long as anyone is in the game. */
#ifndef RINGER_Q3_DEMOS_H
#define RINGER_Q3_DEMOS_H

#include "game.h"

/* Zeroed at first. The recording itself is the game's `demo`, so that all who send commands can add them. */
typedef struct {
    bool is_wanted;
    bool has_failed; /* Then it waits for the next map, or for the cvar to be set again. */
    bool hears_game; /* Whether the game's system calls are being passed on. */
    int viewer;
    int recorded_at; /* In the game's time. */
} Rq3Demos;

/* Call it at the start, and then once a second. */
void rq3_demos_poll(Rq3Demos *demos, Rq3Game *game);

/* Call it after each game frame. */
void rq3_demos_record(Rq3Demos *demos, Rq3Game *game);

void rq3_demos_stop(Rq3Game *game);

/* What the game asks of the server. */
void rq3_demos_note_call(Rq3Demos *demos, const Rq3Game *game, int call, int number, const char *text);

#endif
