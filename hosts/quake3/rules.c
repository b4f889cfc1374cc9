#include "rules.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DMFLAG_NO_FALL_DAMAGE = 8,
    DMFLAG_INSTANT_SWITCH = 64,
    DMFLAG_NO_STRAFE_JUMPS = 128,
    DMFLAG_NO_SELF_DAMAGE = 1024
};

static const float PLAYER_MASS = 200, TEAM_MACHINEGUN_DAMAGE = 5, MOST_VITAL = 1000;
static const float INSTANT_RAILGUN_DAMAGE = 800, INSTANT_GAUNTLET_DAMAGE = 500;

const Rq3Handling RQ3_HANDLINGS[] = {{"quake3", RINGER_PRESET_QUAKE3}, {"cpm", RINGER_PRESET_CPM}, {NULL, RINGER_NONE}};

static uint32_t handling_in(RingerQ3Server server, const char *cvar) {
    char name[RQ3_NAME_SIZE];
    rq3_cvar_text(server, cvar, name, sizeof name);
    const Rq3Handling *each = RQ3_HANDLINGS;
    while (each->name && !rq3_equal_ignoring_case(name, each->name)) each++;
    return each->preset;
}

float rq3_gravity(const Rq3Game *game) {
    bool modified = game->mod.info.openarena_cvars && rq3_cvar_is_set(game->server, "g_gravityModifier");
    float modifier = modified ? rq3_cvar_number(game->server, "g_gravityModifier") : 1;
    return rq3_cvar_number(game->server, "g_gravity") * modifier;
}

/* Within what the library takes for any of the vitals. */
static float vital_cvar(RingerQ3Server server, const char *name) {
    return fminf(fmaxf(rq3_cvar_number(server, name), 0), MOST_VITAL);
}

static void read_elimination_cvars(const Rq3Game *game, Rq3Cvars *cvars) {
    enum { HURTS_SELF = 1, HURTS_TEAM = 2 }; /* From these values of elimination_selfdamage up. */
    RingerModMode mode = rq3_mod_mode(&game->mod, cvars->gametype);
    if (!mode.elimination && !rq3_cvar_integer(game->server, "g_elimination")) return;
    int self_damage = rq3_cvar_integer(game->server, "elimination_selfdamage");
    cvars->no_items = true;
    cvars->spawn_health = (int32_t)vital_cvar(game->server, "elimination_startHealth");
    cvars->spawn_armor = (int32_t)vital_cvar(game->server, "elimination_startArmor");
    cvars->no_self_damage = self_damage < HURTS_SELF;
    if (mode.elimination && mode.teams) cvars->friendly_fire = self_damage >= HURTS_TEAM;
}

Rq3Cvars rq3_read_cvars(const Rq3Game *game) {
    RingerQ3Server server = game->server;
    int gametype = rq3_cvar_integer(server, "g_gametype");
    Rq3Cvars cvars = {
        .gravity = rq3_gravity(game),
        .speed = (float)rq3_cvar_integer(server, "g_speed"),
        .knockback = rq3_cvar_number(server, "g_knockback"),
        .damage_scale = 1,
        .weapon_respawn_seconds =
            (float)rq3_cvar_integer(server, gametype == Q3_GT_TEAM ? "g_weaponTeamRespawn" : "g_weaponRespawn"),
        .quad_factor = rq3_cvar_is_set(server, "g_quadfactor") ? vital_cvar(server, "g_quadfactor") : -1,
        .gametype = gametype,
        .friendly_fire = rq3_cvar_integer(server, "g_friendlyFire") != 0,
        .dmflags = rq3_cvar_integer(server, "dmflags"),
        .equal_latency = rq3_cvar_integer(server, "ringer_equal_latency") != 0,
        .step_ms = rq3_cvar_integer(server, "pmove_fixed") ? rq3_cvar_integer(server, "pmove_msec") : 0,
        .no_items = !rq3_mod_mode(&game->mod, gametype).items,
        .learns = rq3_cvar_integer(server, "ringer_learn") && !game->has_rules_file,
        .handling = handling_in(server, "ringer_movement"),
    };
    float speed_scale = rq3_cvar_number(server, "ringer_speed_found");
    if (cvars.learns && speed_scale > 0) cvars.speed = roundf(cvars.speed * speed_scale);
    cvars.finds_handling = cvars.learns && cvars.handling == RINGER_NONE;
    if (cvars.finds_handling) cvars.handling = handling_in(server, "ringer_movement_found");
    if (!game->mod.info.openarena_cvars) {
        cvars.dmflags &= DMFLAG_NO_FALL_DAMAGE;
        return cvars;
    }
    float damage_scale = rq3_cvar_number(server, "g_damageModifier");
    if (damage_scale > 0.01f) cvars.damage_scale = damage_scale;
    cvars.life_steal = vital_cvar(server, "g_vampire");
    cvars.regeneration = floorf(vital_cvar(server, "g_regen"));
    cvars.no_runes = !rq3_cvar_integer(server, "g_runes");
    cvars.exact_velocity = rq3_cvar_integer(server, "pmove_float") != 0;
    cvars.instant_kills = rq3_cvar_integer(server, "g_instantgib") != 0;
    cvars.no_items |= cvars.instant_kills || rq3_cvar_integer(server, "g_rockets");
    read_elimination_cvars(game, &cvars);
    return cvars;
}

static RingerStatus set_movement(RingerRules *rules, const Rq3Game *game, const Rq3Cvars *cvars) {
    RingerMovementRules movement;
    if (cvars->handling != RINGER_NONE) ringer_rules_set_handling(rules, cvars->handling);
    ringer_rules_get_movement(rules, &movement, sizeof movement);
    movement.gravity = cvars->gravity;
    if (game->first_gravity > 0 && game->first_gravity != cvars->gravity) movement.pad_gravity = game->first_gravity;
    movement.run_speed = cvars->speed;
    if (cvars->exact_velocity) movement.round_velocity = false;
    else if (game->mod.info.openarena_cvars && !game->has_rules_file) movement.round_velocity = true;
    if (cvars->step_ms > 0) movement.max_step_ms = cvars->step_ms;
    if (cvars->dmflags & DMFLAG_NO_STRAFE_JUMPS) movement.strict_acceleration = true;
    if (cvars->dmflags & DMFLAG_NO_FALL_DAMAGE) movement.fall_damage[0] = movement.fall_damage[1] = 0;
    return ringer_rules_set_movement(rules, &movement);
}

static RingerStatus set_vitals(RingerRules *rules, const Rq3Cvars *cvars) {
    RingerVitalRules vitals;
    ringer_rules_get_vitals(rules, &vitals, sizeof vitals);
    vitals.knockback = cvars->knockback > 0 ? cvars->knockback / PLAYER_MASS : 0;
    if (cvars->dmflags & DMFLAG_NO_SELF_DAMAGE) vitals.self_damage = 0;
    if (cvars->quad_factor >= 0) vitals.power_damage = cvars->quad_factor;
    if (cvars->life_steal > 0) vitals.life_steal = cvars->life_steal;
    if (cvars->regeneration > 0) vitals.regeneration = cvars->regeneration;
    if (cvars->spawn_health) vitals.spawn_health = cvars->spawn_health;
    if (cvars->spawn_armor) vitals.spawn_armor = cvars->spawn_armor;
    return ringer_rules_set_vitals(rules, &vitals);
}

static RingerStatus set_mode(RingerRules *rules, const Rq3Game *game, const Rq3Cvars *cvars) {
    RingerModeRules mode;
    ringer_rules_get_mode(rules, &mode, sizeof mode);
    RingerModMode described = rq3_mod_mode(&game->mod, cvars->gametype);
    mode.name = described.name;
    mode.teams = described.teams;
    mode.friendly_fire = (uint32_t)cvars->friendly_fire;
    mode.elimination |= described.elimination;
    mode.no_self_damage |= (uint32_t)cvars->no_self_damage;
    return ringer_rules_set_mode(rules, &mode);
}

static RingerStatus set_timing(RingerRules *rules, const Rq3Cvars *cvars) {
    RingerTimingRules timing;
    ringer_rules_get_timing(rules, &timing, sizeof timing);
    if (!cvars->equal_latency) timing.commands_run_in_slot_order = false;
    if (cvars->dmflags & DMFLAG_INSTANT_SWITCH) timing.weapon_switch_ms = 0;
    return ringer_rules_set_timing(rules, &timing);
}

static RingerStatus set_weapons(RingerRules *rules, const Rq3Cvars *cvars) {
    RingerStatus status = RINGER_STATUS_OK;
    for (uint32_t number = 0; number < RINGER_MAX_WEAPONS && !status; number++) {
        RingerWeaponRules weapon;
        if (ringer_rules_get_weapon(rules, number, &weapon, sizeof weapon)) continue;
        if (number == Q3_WP_MACHINEGUN && cvars->gametype == Q3_GT_TEAM) weapon.damage = TEAM_MACHINEGUN_DAMAGE;
        if (number == Q3_WP_RAILGUN && cvars->instant_kills) weapon.damage = INSTANT_RAILGUN_DAMAGE;
        if (number == Q3_WP_GAUNTLET && cvars->instant_kills) weapon.damage = INSTANT_GAUNTLET_DAMAGE;
        weapon.damage *= cvars->damage_scale;
        weapon.splash_damage *= cvars->damage_scale;
        status = ringer_rules_set_weapon(rules, number, &weapon);
    }
    return status;
}

static bool is_disabled(const Rq3Game *game, const char *class_name) {
    char cvar[Q3_MAX_STRING_CHARS];
    snprintf(cvar, sizeof cvar, "disable_%s", class_name);
    return rq3_cvar_integer(game->server, cvar);
}

static RingerStatus set_items(RingerRules *rules, const Rq3Game *game, const Rq3Cvars *cvars) {
    const float day = 86400, seconds = cvars->weapon_respawn_seconds;
    RingerStatus status = RINGER_STATUS_OK;
    RingerItemRules item;
    for (uint32_t kind = 0; !status && !ringer_rules_get_item(rules, kind, &item, sizeof item);) {
        if (cvars->no_items || (cvars->no_runes && item.effect == RINGER_EFFECT_RUNE) ||
            is_disabled(game, item.class_name)) {
            status = ringer_rules_remove_item(rules, kind);
            continue;
        }
        /* With a negative time a weapon never comes back. */
        if (item.effect == RINGER_EFFECT_WEAPON)
            item.respawn_ms = (uint32_t)(1000 * (seconds < 0 || seconds > day ? day : seconds));
        status = ringer_rules_set_item(rules, &item, NULL);
        kind++;
    }
    return status;
}

enum { PATH_SIZE = Q3_MAX_STRING_CHARS / 4 };

/* Null if there is no file. */
static void *read_rules_file(RingerQ3Server server, char path[PATH_SIZE], size_t *length) {
    rq3_cvar_text(server, "ringer_rules", path, PATH_SIZE);
    return path[0] ? rq3_read_file(server, path, length) : NULL;
}

static bool must_exist(const char *path) { return path[0] && !rq3_equal_ignoring_case(path, RQ3_DEFAULT_RULES); }

bool rq3_has_rules_file(RingerQ3Server server) {
    char path[PATH_SIZE];
    size_t length;
    void *bytes = read_rules_file(server, path, &length);
    bool has_file = bytes || must_exist(path);
    free(bytes);
    return has_file;
}

RingerRules *rq3_load_rules(const Rq3Game *game, RingerError *error) {
    char path[PATH_SIZE];
    size_t length = 0;
    RingerRules *rules = NULL;
    RingerError fault = {RINGER_STATUS_FILE, "it cannot be read"};
    void *bytes = read_rules_file(game->server, path, &length);
    if (!bytes && !must_exist(path)) {
        if (ringer_mod_copy_rules(game->mod.handle, &rules)) ringer_mod_get_error(game->mod.handle, error);
    } else if (!bytes || ringer_rules_create_from_toml(bytes, length, NULL, &rules, &fault)) {
        error->status = fault.status;
        snprintf(error->message, sizeof error->message, "%.100s: %.400s", path, fault.message);
    }
    free(bytes);
    return rules;
}

RingerRules *rq3_make_rules(const Rq3Game *game, const Rq3Cvars *cvars, RingerError *error) {
    RingerRules *rules = rq3_load_rules(game, error);
    if (!rules) return NULL;
    if (set_movement(rules, game, cvars) || set_vitals(rules, cvars) || set_mode(rules, game, cvars) ||
        set_timing(rules, cvars) || set_weapons(rules, cvars) || set_items(rules, game, cvars)) {
        ringer_rules_get_error(rules, error);
        ringer_rules_destroy(rules);
        return NULL;
    }
    return rules;
}
