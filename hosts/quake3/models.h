/* The bots' models. Clients are taken to have the files that the server has, as on a pure server they must. */
#ifndef RINGER_Q3_MODELS_H
#define RINGER_Q3_MODELS_H

#include "userinfo.h"

typedef struct Rq3Models Rq3Models;

/* Null if memory has run out. The caller frees it. */
Rq3Models *rq3_models_create(const Rq3Game *game, Rq3StockBots *stock);

/* Whether the server has "MODEL/SKIN", or "MODEL" with its default skin. */
bool rq3_model_exists(RingerQ3Server server, const char *model);

/* Gives a bot the model that it was added with, or its character's, or the one that it had. If there is none, or it is
 * missing, the bot gets one that the fewest players wear. */
void rq3_models_assign(Rq3Models *models, Rq3Bot *bot);

#endif
