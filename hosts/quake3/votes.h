/* The players' say: the `bots` command, and votes for more, fewer, easier or harder bots. The game knows no such vote,
 * so this runs it, and shows it in the configstrings of the game's own. */
#ifndef RINGER_Q3_VOTES_H
#define RINGER_Q3_VOTES_H

#include "fill.h"

typedef struct Rq3Votes Rq3Votes;

/* Null if memory has run out. The caller frees it. */
Rq3Votes *rq3_votes_create(const Rq3Game *game, const Rq3Bots *bots, const Rq3Fill *fill);

/* A person who connects for the first time is told how to vote, once in the game. */
void rq3_votes_note_arrival(Rq3Votes *votes, int client);

/* For a person's command. True if it has been dealt with, and must not be passed to the game. */
bool rq3_votes_client_command(Rq3Votes *votes, int client);

/* Once a second, and when someone comes or goes. It greets newcomers and counts the votes. */
void rq3_votes_update(Rq3Votes *votes);

/* Once the last person has left, the owner's numbers hold again. */
void rq3_votes_undo_if_deserted(const Rq3Votes *votes);

/* At GAME_SHUTDOWN, since configstrings outlast a restart. */
void rq3_votes_cancel(Rq3Votes *votes);

#endif
