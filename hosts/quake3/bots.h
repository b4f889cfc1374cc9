/* Our bots as clients of the server: their slots, teams and skills. */
#ifndef RINGER_Q3_BOTS_H
#define RINGER_Q3_BOTS_H

#include "clients.h"
#include "models.h"
#include "roster.h"
#include "settings.h"

/* The values of ringer_chat, above 0. */
enum { RQ3_CHAT_ANSWERS = 1, RQ3_CHAT_ALL = 2 };

typedef struct Rq3Bots Rq3Bots;

/* Null if memory has run out. The caller frees it. */
Rq3Bots *rq3_bots_create(Rq3Game *game, Rq3Roster *roster, Rq3Models *models);

/* The set of clients that are our bots, and one of them. */
uint64_t rq3_bots_clients(const Rq3Bots *bots);
const Rq3Bot *rq3_bots_get(const Rq3Bots *bots, int client);

/* The client of our bot with this name, or -1. Colour codes count only where they tell two bots apart. */
int rq3_bots_find(const Rq3Bots *bots, const char *name);

/* Connects a bot that has its name, origin and given skill, and may have a team, model and tuning. False if it could
 * not be, which the console is told. */
bool rq3_bots_add(Rq3Bots *bots, const Rq3Bot *newcomer);

/* Notes a bot's own tuning file, whose path fits and holds nothing that would end an info string. */
void rq3_bots_set_tuning(Rq3Bots *bots, int client, const char *path);

/* After GAME_INIT: finds the slots that were ours before the restart or map change. */
void rq3_bots_find_returning(Rq3Bots *bots);

/* At GAME_SHUTDOWN: notes the added bots in a cvar, unless `killserver` is the cause. A server that restarts itself
 * drops every client and its userinfo: Quake3e after 12 hours, and ioquake3 after 21 days. */
void rq3_bots_remember(Rq3Bots *bots);

/* Takes the next of the bots that were lost in that way, for the caller to add. False if none is left. */
bool rq3_bots_next_dropped(Rq3Bots *bots, Rq3Bot *bot);

/* As a client connects: takes it over if it is one of those, and says whether it was. */
bool rq3_bots_connect(Rq3Bots *bots, int client, bool is_bot);
void rq3_bots_disconnect(Rq3Bots *bots, int client);

/* Sets SVF_BOT on those of these clients that are ours. The game clears it in more than one place, and without it the
 * server would try to send them snapshots. */
void rq3_bots_restore_flag(const Rq3Bots *bots, uint64_t clients);

/* The server drops a client with 64 unread commands, and every player who joins or leaves causes a few. */
void rq3_bots_discard_commands(const Rq3Bots *bots);

/* Follows moves between teams, and with `retry` asks again for the bots that have yet to join one. */
void rq3_bots_keep_teams(Rq3Bots *bots, bool retry);

/* Reads the cvars that say how bots play. True if one has changed, and so have the settings below. */
bool rq3_bots_read_cvars(Rq3Bots *bots);
RingerBotSettings rq3_bots_settings(const Rq3Bots *bots, int client);

/* The skill at which a bot would play with these settings. */
float rq3_bot_skill(const Rq3Bot *bot, const Rq3SkillSettings *settings);

#endif
