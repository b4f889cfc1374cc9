/* The arena's own weapons and items, on Quake 3's movement. */
#include "game.h"

static const struct {
    uint32_t number, pellets, refire_ms;
    float damage, spread, speed, splash_damage, splash_radius;
} WEAPONS[] = {
    {.number = RIFLE, .pellets = 1, .refire_ms = 100, .damage = 7, .spread = 1.5f},
    {.number = SCATTERGUN, .pellets = 10, .refire_ms = 900, .damage = 10, .spread = 5},
    {.number = LAUNCHER,
     .pellets = 1,
     .refire_ms = 800,
     .damage = 100,
     .speed = 900,
     .splash_damage = 90,
     .splash_radius = 120},
    {.number = LANCE, .pellets = 1, .refire_ms = 1500, .damage = 90},
};

static const struct {
    const char *class_name;
    uint32_t effect, weapon;
    int32_t amount, limit;
    uint32_t respawn_seconds;
} ITEMS[] = {
    {"scattergun", RINGER_EFFECT_WEAPON, SCATTERGUN, 10, 0, 5},
    {"launcher", RINGER_EFFECT_WEAPON, LAUNCHER, 10, 0, 5},
    {"lance", RINGER_EFFECT_WEAPON, LANCE, 8, 0, 10},
    {"bullets", RINGER_EFFECT_AMMO, RIFLE, 50, 0, 20},
    {"shells", RINGER_EFFECT_AMMO, SCATTERGUN, 10, 0, 20},
    {"rockets", RINGER_EFFECT_AMMO, LAUNCHER, 5, 0, 20},
    {"charges", RINGER_EFFECT_AMMO, LANCE, 5, 0, 20},
    {"health", RINGER_EFFECT_HEALTH, 0, 35, 100, 20},
    {"armor", RINGER_EFFECT_ARMOR, 0, 50, 100, 25},
    {"rifle", RINGER_EFFECT_WEAPON, RIFLE, 50, 0, 5},
};

static RingerStatus set_weapons(RingerRules *rules) {
    RingerStatus status = RINGER_STATUS_OK;
    for (size_t i = 0; i < COUNT_OF(WEAPONS) && !status; i++) {
        RingerWeaponRules weapon;
        ringer_weapon_rules_init(&weapon, sizeof weapon);
        weapon.range = 4096;
        weapon.pellets = WEAPONS[i].pellets;
        weapon.refire_ms = WEAPONS[i].refire_ms;
        weapon.damage = WEAPONS[i].damage;
        weapon.spread = WEAPONS[i].spread;
        weapon.speed = WEAPONS[i].speed;
        weapon.splash_damage = WEAPONS[i].splash_damage;
        weapon.splash_radius = WEAPONS[i].splash_radius;
        status = ringer_rules_set_weapon(rules, WEAPONS[i].number, &weapon);
    }
    return status;
}

static RingerStatus set_items(RingerRules *rules) {
    RingerStatus status = RINGER_STATUS_OK;
    for (size_t i = 0; i < COUNT_OF(ITEMS) && !status; i++) {
        RingerItemRules item;
        ringer_item_rules_init(&item, sizeof item);
        item.class_name = ITEMS[i].class_name;
        item.effect = ITEMS[i].effect;
        item.weapon = ITEMS[i].weapon;
        item.amount = ITEMS[i].amount;
        item.limit = ITEMS[i].limit;
        item.respawn_ms = ITEMS[i].respawn_seconds * 1000;
        status = ringer_rules_set_item(rules, &item, NULL);
    }
    return status;
}

static RingerStatus set_match(RingerRules *rules, bool teams) {
    RingerVitalRules vitals;
    ringer_rules_get_vitals(rules, &vitals, sizeof vitals);
    vitals.spawn_health = vitals.full_health;

    RingerTimingRules timing;
    ringer_rules_get_timing(rules, &timing, sizeof timing);
    timing.missile_head_start_ms = ARENA_FRAME_MS;
    timing.commands_run_in_slot_order = 0;

    RingerModeRules mode;
    ringer_rules_get_mode(rules, &mode, sizeof mode);
    mode.name = teams ? "team" : "ffa";
    mode.teams = teams;

    RingerStatus status = ringer_rules_set_vitals(rules, &vitals);
    if (!status) status = ringer_rules_set_timing(rules, &timing);
    return status ? status : ringer_rules_set_mode(rules, &mode);
}

RingerRules *arena_rules_create(bool teams, RingerError *error) {
    RingerRules *rules;
    if (ringer_rules_create(RINGER_PRESET_UNARMED, NULL, &rules, error)) return NULL;
    if (!set_weapons(rules) && !set_items(rules) && !set_match(rules, teams)) return rules;
    ringer_rules_get_error(rules, error);
    ringer_rules_destroy(rules);
    return NULL;
}
