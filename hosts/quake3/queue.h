/* People who want to play while the game is full, as in a duel or with g_maxGameClients: a filler leaves, and they take
 * its place. */
#ifndef RINGER_Q3_QUEUE_H
#define RINGER_Q3_QUEUE_H

#include "fill.h"

typedef struct Rq3Queue Rq3Queue;

/* Null if memory has run out. The caller frees it. */
Rq3Queue *rq3_queue_create(const Rq3Game *game, Rq3Fill *fill);

/* After GAME_INIT and at GAME_SHUTDOWN: who wants to play is kept in a cvar between the two. */
void rq3_queue_restore(Rq3Queue *queue);
void rq3_queue_remember(const Rq3Queue *queue);

/* A person who connects for the first time wants to play, unless their userinfo says otherwise. */
void rq3_queue_note_arrival(Rq3Queue *queue, int client);
void rq3_queue_forget_client(Rq3Queue *queue, int client);

/* For a person's command. True if it has been dealt with, and must not be passed to the game. */
bool rq3_queue_client_command(Rq3Queue *queue, int client);

/* In every bot frame. True while a place is held for someone, and so no filler may be added. */
bool rq3_queue_update(Rq3Queue *queue);

#endif
