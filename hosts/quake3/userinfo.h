/* One of our bots, and its userinfo. That outlives the module, which the server unloads at every restart. */
#ifndef RINGER_Q3_USERINFO_H
#define RINGER_Q3_USERINFO_H

#include "stock_bots.h"

enum { RQ3_TUNING_PATH_SIZE = 64, RQ3_BOT_INFO_SIZE = 512 };

/* What brought a bot: `ringer add`; filling, which may remove it; or `addbot`, and then bot_minplayers may. */
typedef enum { RQ3_ADDED, RQ3_FILLER, RQ3_ADDBOT } Rq3Origin;

typedef struct {
    char name[RQ3_NAME_SIZE];
    Rq3Origin origin;
    float given_skill; /* For a filler, where it is in the range of skills, from 0 to 1. */
    float skill; /* At which it plays. */
    int team;
    char model[RQ3_MODEL_SIZE], headmodel[RQ3_MODEL_SIZE]; /* The second is empty for the model's own head. */
    bool has_own_model; /* It was added with one, which comes before the roster's. */
    char tuning[RQ3_TUNING_PATH_SIZE]; /* Its own file, from `ringer tune`; empty for that of ringer_tuning. */
    uint64_t id; /* For its address and GUID. */

    /* These two are not in the userinfo. */
    bool joined; /* It is on its team, and clients have been told that it is a bot. */
    RingerCharacter character;
} Rq3Bot;

/* Takes the name and model of one of the game's own bots. */
void rq3_bot_imitate(Rq3Bot *bot, const Rq3StockBot *stock);

/* The keys from which the bot can be made again, as an info string with no semicolon; and back. */
void rq3_bot_to_info(const Rq3Bot *bot, char info[RQ3_BOT_INFO_SIZE]);
Rq3Bot rq3_bot_from_info(const char *info);

/* Gives the server those keys, and all that the game wants of a client. */
void rq3_write_userinfo(RingerQ3Server server, int client, const Rq3Bot *bot);

/* Whether a slot's userinfo was written by that. */
bool rq3_has_our_userinfo(RingerQ3Server server, int client);

#endif
