/* The library's rules, from the game's preset or rules file and the server's cvars. */
#ifndef RINGER_Q3_RULES_H
#define RINGER_Q3_RULES_H

#include "game.h"

#define RQ3_DEFAULT_RULES "ringer/rules.toml"

/* The cvars that the rules are made from. Every member has four bytes, so two of these compare as memory. */
typedef struct {
    float gravity, speed, knockback, damage_scale, weapon_respawn_seconds;
    int32_t gametype, friendly_fire, dmflags, exact_velocity, step_ms, instant_kills, no_items, equal_latency;
} Rq3Cvars;

/* What the game's numbers for items and weapons stand for in one set of rules. */
typedef struct {
    uint32_t item_kinds[Q3_MAX_ITEMS]; /* RINGER_NONE where the rules have no such item. */
    uint8_t standard_items[Q3_MAX_ITEMS]; /* See rq3_standard_item_number. */
    uint32_t known_weapons; /* A bit for each. */
} Rq3Numbering;

static inline uint32_t rq3_item_kind(const Rq3Numbering *numbering, int number) {
    return number > 0 && number < Q3_MAX_ITEMS ? numbering->item_kinds[number] : RINGER_NONE;
}

static inline bool rq3_knows_weapon(const Rq3Numbering *numbering, int weapon) {
    return weapon >= 0 && weapon < RINGER_MAX_WEAPONS && (numbering->known_weapons >> weapon & 1);
}

Rq3Cvars rq3_read_cvars(const Rq3Game *game);

/* The rules before any cvar: those of the file that ringer_rules names, or else the dialect's. Null on an error. */
RingerRules *rq3_load_rules(const Rq3Game *game, bool *from_file, RingerError *error);

/* Those rules as the cvars change them, and their numbering. Null on an error. */
RingerRules *rq3_make_rules(const Rq3Game *game, const Rq3Cvars *cvars, Rq3Numbering *numbering, RingerError *error);

#endif
