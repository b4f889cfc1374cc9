/* Descriptions of Quake 3 mods. */
#include "harness.h"

static RingerStatus describe(const char *text, RingerMod **mod, RingerError *error) {
    return ringer_mod_create_from_toml(text, strlen(text), mod, error);
}

TEST(a_mods_file_changes_only_what_it_names) {
    RingerMod *mod;
    if (!CHECK_OK(describe("name = 'padded'\n"
                           "based_on = 'teamarena'\n"
                           "detect = { cvar = 'gamename', starts_with = 'Pad' }\n"
                           "events = { entity_type = 17, jump = [90] }\n"
                           "items = { first = 2, classes = ['item_cake'] }\n"
                           "rules.weapon = [{ number = 7, damage = 60 }]\n"
                           "mode = [{ gametype = 3, name = 'lps', items = false }]\n",
                           &mod, NULL)))
        return;
    RingerModInfo info;
    CHECK_OK(ringer_mod_get_info(mod, &info, sizeof info));
    CHECK(!strcmp(info.name, "padded") && !strcmp(info.detect_cvar, "gamename") && !strcmp(info.detect_prefix, "Pad"));
    CHECK(info.event_entity_type == 17 && info.events[90] == RINGER_EVENT_JUMP && info.events[14] == RINGER_NONE);
    CHECK(info.events[23] == RINGER_EVENT_FIRE && info.ignored_weapons == 1u << 10);
    CHECK(info.death_causes[23] == RINGER_CAUSE_WEAPON && info.death_weapons[23] == 11);

    RingerModMode mode;
    CHECK_OK(ringer_mod_get_mode(mod, 3, &mode, sizeof mode));
    CHECK(!strcmp(mode.name, "lps") && !mode.teams && !mode.items);
    CHECK_OK(ringer_mod_get_mode(mod, 4, &mode, sizeof mode));
    CHECK(mode.teams && mode.items && mode.objective == RINGER_MOD_OBJECTIVE_TWO_FLAGS);

    const char *classes[] = {"", "item_armor_shard", "item_cake", ""}, *class_name;
    for (uint32_t number = 0; number < COUNT_OF(classes); number++)
        CHECK(!ringer_mod_get_item_class(mod, number, &class_name) && !strcmp(class_name, classes[number]));

    RingerRules *rules;
    RingerWeaponRules weapon;
    CHECK_OK(ringer_mod_copy_rules(mod, &rules));
    ringer_mod_destroy(mod);
    CHECK(!ringer_rules_get_weapon(rules, 7, &weapon, sizeof weapon) && weapon.damage == 60);
    CHECK(!ringer_rules_get_weapon(rules, 11, &weapon, sizeof weapon) && weapon.pellets == 15);
    ringer_rules_destroy(rules);
}

TEST(the_last_built_in_mod_fits_any_game) {
    RingerMod *mod;
    RingerModInfo info = {.detect_cvar = "none yet"};
    RingerError error;
    for (uint32_t index = 0; !ringer_mod_create_built_in(index, &mod, &error); index++) {
        CHECK(info.detect_cvar[0]);
        CHECK_OK(ringer_mod_get_info(mod, &info, sizeof info));
        ringer_mod_destroy(mod);
    }
    CHECK(error.status == RINGER_STATUS_NOT_FOUND && !info.detect_cvar[0] && !strcmp(info.name, "quake3"));
}

TEST(a_fault_in_a_mods_file_is_named) {
    RingerMod *mod;
    RingerError error;
    CHECK_ERROR(describe("name = 'x'\n[events]\njmup = [3]", &mod, &error), RINGER_STATUS_INVALID, error,
                "line 3: events.jmup is not a key here; did you mean jump?");
}
