/* The names and models of the game's own bots, from its scripts/bots.txt and .bot files, which are read when they are
 * first needed. */
#ifndef RINGER_Q3_STOCK_BOTS_H
#define RINGER_Q3_STOCK_BOTS_H

#include "game.h"

enum { RQ3_MODEL_SIZE = 64 };

/* None of these holds a separator, and all but `name` may be empty. */
typedef struct {
    char name[RQ3_NAME_SIZE], funname[RQ3_NAME_SIZE]; /* What `addbot` takes, and what players see in its place. */
    char model[RQ3_MODEL_SIZE], headmodel[RQ3_MODEL_SIZE];
} Rq3StockBot;

typedef struct Rq3StockBots Rq3StockBots;

/* Null if memory has run out. */
Rq3StockBots *rq3_stock_bots_create(const Rq3Game *game);
void rq3_stock_bots_destroy(Rq3StockBots *stock);

/* Null past the last. */
const Rq3StockBot *rq3_stock_bots_get(Rq3StockBots *stock, int index);

/* Null if there is none of that name. */
const Rq3StockBot *rq3_stock_bots_find(Rq3StockBots *stock, const char *name);

/* A random one; if it can, one that is not on the server. Null if the game has none. */
const Rq3StockBot *rq3_stock_bots_pick(Rq3StockBots *stock);

static inline const char *rq3_stock_bot_shown_name(const Rq3StockBot *bot) {
    return bot->funname[0] ? bot->funname : bot->name;
}

#endif
