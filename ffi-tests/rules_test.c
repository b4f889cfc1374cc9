/* Reading and changing rules. */
#include "harness.h"

#define REFUSED(call, status, words) CHECK_REFUSED(rules, rules, call, RINGER_STATUS_##status, words)

static RingerRules *preset(uint32_t which, const RingerSpace *space) {
    RingerRules *rules = NULL;
    CHECK_OK(ringer_rules_create(which, space, &rules, NULL));
    return rules;
}

/* Whatever a getter gives, its setter must take, in any units. */
TEST(every_part_of_a_preset_can_be_set_back) {
    const RingerSpace metres = {sizeof metres, RINGER_UP_Y, RINGER_HANDEDNESS_RIGHT, 1};
    const RingerSpace centimetres = {sizeof metres, RINGER_UP_Z, RINGER_HANDEDNESS_LEFT, 100};
    const RingerSpace *spaces[] = {NULL, &metres, &centimetres};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        RingerRules *rules = preset(RINGER_PRESET_OPENARENA, spaces[i]);
        RingerMovementRules movement;
        RingerVitalRules vitals;
        RingerTimingRules timing;
        RingerModeRules mode;
        RingerWeaponRules weapon;
        RingerItemRules item;
        CHECK_OK(ringer_rules_get_movement(rules, &movement, sizeof movement) ||
                 ringer_rules_set_movement(rules, &movement));
        CHECK_OK(ringer_rules_get_vitals(rules, &vitals, sizeof vitals) || ringer_rules_set_vitals(rules, &vitals));
        CHECK_OK(ringer_rules_get_timing(rules, &timing, sizeof timing) || ringer_rules_set_timing(rules, &timing));
        CHECK_OK(ringer_rules_get_mode(rules, &mode, sizeof mode) || ringer_rules_set_mode(rules, &mode));
        CHECK_NEAR(movement.run_speed, 10 * (spaces[i] ? spaces[i]->units_per_metre : 32), 0.001);
        uint32_t weapons = 0, kind = 0, stored;
        for (uint32_t number = 0; number < RINGER_MAX_WEAPONS; number++)
            if (!ringer_rules_get_weapon(rules, number, &weapon, sizeof weapon))
                weapons += CHECK_OK(ringer_rules_set_weapon(rules, number, &weapon));
        for (; !ringer_rules_get_item(rules, kind, &item, sizeof item); kind++)
            CHECK(!ringer_rules_set_item(rules, &item, &stored) && stored == kind);
        CHECK(weapons == 12 && kind > 30);
        ringer_rules_destroy(rules);
    }
}

TEST(items_are_found_added_and_removed_by_class) {
    RingerRules *rules = preset(RINGER_PRESET_QUAKE3, NULL);
    RingerItemRules item;
    uint32_t armor, tea;
    CHECK_OK(ringer_rules_find_item(rules, "ITEM_Armor_Body", &armor));
    CHECK_OK(ringer_rules_get_item(rules, armor, &item, sizeof item));
    CHECK(!strcmp(item.class_name, "item_armor_body") && item.effect == RINGER_EFFECT_ARMOR && item.amount == 100);

    item.class_name = "th\xC3\xA9";
    CHECK_OK(ringer_rules_set_item(rules, &item, &tea));
    CHECK_OK(ringer_rules_remove_item(rules, armor));
    REFUSED(ringer_rules_find_item(rules, "item_armor_body", &armor), NOT_FOUND, "item_armor_body");
    CHECK(!ringer_rules_find_item(rules, "th\xC3\xA9", &armor) && armor == tea - 1);
    REFUSED(ringer_rules_remove_item(rules, tea), NOT_FOUND, "no item of kind");
    item.class_name = "th\xE9";
    REFUSED(ringer_rules_set_item(rules, &item, NULL), INVALID, "not UTF-8");
    item.class_name = NULL;
    REFUSED(ringer_rules_set_item(rules, &item, NULL), NULL, "class_name is null");
    ringer_rules_destroy(rules);
}

TEST(a_refused_rule_changes_nothing) {
    RingerRules *rules = preset(RINGER_PRESET_QUAKE3, NULL);
    RingerMovementRules movement;
    ringer_rules_get_movement(rules, &movement, sizeof movement);
    movement.gravity = 100;
    movement.friction = NAN;
    REFUSED(ringer_rules_set_movement(rules, &movement), INVALID, "friction is NaN");
    ringer_rules_get_movement(rules, &movement, sizeof movement);
    CHECK(movement.gravity == 800);

    RingerWeaponRules weapon;
    ringer_weapon_rules_init(&weapon, sizeof weapon);
    REFUSED(ringer_rules_set_weapon(rules, 5, &weapon), INVALID, "range is 0");
    REFUSED(ringer_rules_set_weapon(rules, RINGER_MAX_WEAPONS, NULL), INVALID, "number is 16");
    CHECK(!ringer_rules_get_weapon(rules, 5, &weapon, sizeof weapon) && weapon.speed == 900);
    CHECK_OK(ringer_rules_set_weapon(rules, 5, NULL));
    REFUSED(ringer_rules_get_weapon(rules, 5, &weapon, sizeof weapon), NOT_FOUND, "no weapon 5");
    ringer_rules_destroy(rules);

    RingerError error;
    CHECK_ERROR(ringer_rules_create(99, NULL, &rules, &error), RINGER_STATUS_INVALID, error, "preset is 99");
}
