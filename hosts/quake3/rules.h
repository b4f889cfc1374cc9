/* The library's rules, from the mod's description or a rules file, and the server's cvars. */
#ifndef RINGER_Q3_RULES_H
#define RINGER_Q3_RULES_H

#include "game.h"

#define RQ3_DEFAULT_RULES "ringer/rules.toml"

/* The cvars that the rules are made from. Every member has four bytes, so two of these compare as memory. */
typedef struct {
    float gravity, speed, knockback, damage_scale, weapon_respawn_seconds;
    float quad_factor; /* Negative if the game has no such cvar. */
    float life_steal, regeneration;
    int32_t spawn_health, spawn_armor; /* 0 for those of the rules. */
    int32_t no_self_damage, no_runes;
    int32_t gametype, friendly_fire, dmflags, exact_velocity, step_ms, instant_kills, no_items, equal_latency;
    int32_t learns, finds_handling;
    uint32_t handling; /* The preset of ringer_movement, or the one that was found to fit, or RINGER_NONE. */
} Rq3Cvars;

/* The values of ringer_movement. The last has a null name. */
typedef struct {
    const char *name;
    uint32_t preset;
} Rq3Handling;
extern const Rq3Handling RQ3_HANDLINGS[];

/* As the cvars have it now. */
float rq3_gravity(const Rq3Game *game);

Rq3Cvars rq3_read_cvars(const Rq3Game *game);

/* Whether ringer_rules names a file, other than a default one that is not there. */
bool rq3_has_rules_file(RingerQ3Server server);

/* The rules before any cvar: those of that file, or else the mod's. Null on an error. */
RingerRules *rq3_load_rules(const Rq3Game *game, RingerError *error);

/* Those rules as the cvars change them. Null on an error. */
RingerRules *rq3_make_rules(const Rq3Game *game, const Rq3Cvars *cvars, RingerError *error);

#endif
