/* Who is on the server, people and bots alike, as the server and the game's configstrings tell. */
#ifndef RINGER_Q3_CLIENTS_H
#define RINGER_Q3_CLIENTS_H

#include "game.h"

enum { RQ3_EVERYONE = -1, RQ3_NO_TEAM = -1 };

/* sv_maxclients. */
int rq3_slot_count(const Rq3Game *game);

/* The most that the game lets play at once; 0 for no limit. */
int rq3_player_limit(const Rq3Game *game);

/* The team that the scoreboard shows, or RQ3_NO_TEAM for an empty slot. A player state cannot tell, since it holds
 * another's while it waits for the next round. */
int rq3_listed_team(const Rq3Game *game, int client);

/* The clients that are on a team, and those that are not bots. Both include any who are still loading the map. */
uint64_t rq3_playing_clients(const Rq3Game *game);
uint64_t rq3_people(const Rq3Game *game);

int rq3_count_clients(uint64_t clients);

/* Whether anyone's name reads as this one does. */
bool rq3_is_name_taken(const Rq3Game *game, const char *name);

/* Puts a number after the name, if it is taken. */
void rq3_make_name_unique(const Rq3Game *game, char name[RQ3_NAME_SIZE]);

/* Prints a line on a client's console, or on that of RQ3_EVERYONE. */
void rq3_tell(const Rq3Game *game, int client, const char *text);

/* Asks the game to put a client on a team, as its own `team` command does. */
void rq3_request_team(const Rq3Game *game, int client, int team);

/* "free", "red" or "blue", and back again; RQ3_NO_TEAM if there is no such team. */
const char *rq3_team_name(int team);
int rq3_team_named(const char *name);

/* As the game reads the argument of its `team` and `addbot` commands: "r" is red, "s" spectates, and "auto" is
 * Q3_TEAM_FREE. RQ3_NO_TEAM for any other word, since mods have their own, such as "afk". */
int rq3_team_asked_for(const char *word);

#endif
