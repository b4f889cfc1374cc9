/* How many players are wanted and how good the bots are: the owner's cvars, the map's own, and what votes changed. */
#ifndef RINGER_Q3_SETTINGS_H
#define RINGER_Q3_SETTINGS_H

#include "game.h"

enum { RQ3_LOWEST_SKILL = 1, RQ3_HIGHEST_SKILL = 5, RQ3_CVAR_NAME_SIZE = 96 };

typedef struct {
    float low, high;
} Rq3Range;

typedef struct {
    char cvar[RQ3_CVAR_NAME_SIZE]; /* Where the owner's number comes from. */
    int owners, wanted; /* Players, before votes and after. */
    Rq3Range votable;
    bool uses_stock_bots; /* Fillers take the names and models of the game's own bots. */
    bool overrides_minplayers; /* bot_minplayers is set, and the game must not act on it. */
    bool is_left_to_game; /* The game keeps up the numbers with its own bots, and votes cannot change that. */
} Rq3FillSettings;

/* Every member has four bytes, so two of these compare as memory. */
typedef struct {
    Rq3Range fillers, votable;
    float voted; /* Added to every bot's skill. */
} Rq3SkillSettings;

Rq3FillSettings rq3_read_fill_settings(const Rq3Game *game);
Rq3SkillSettings rq3_read_skill_settings(const Rq3Game *game);

/* Tells the console of any of those cvars that does not hold what it should, if that is news. `known` starts as 0. */
void rq3_check_settings(const Rq3Game *game, uint64_t *known);

/* Whether the owner lets votes make this the number of players that are wanted. */
bool rq3_may_vote_for_fill(const Rq3FillSettings *settings, int wanted);

/* The skill at which a bot plays, if it was given this one. */
float rq3_skill_after_votes(const Rq3SkillSettings *settings, float skill);

/* What votes have added to the owner's numbers. It is kept in cvars, and so through changes of map. */
void rq3_set_voted_fill(RingerQ3Server server, int change);
void rq3_set_voted_skill(RingerQ3Server server, float change);
bool rq3_has_voted_changes(RingerQ3Server server);

#endif
