// Opens the files of version 1 that lie in the folder that it is given, and finds in them all that was put there.
#include "holds.h"

#include <math.h>

#define SAME(a, b) (sizeof(a) == sizeof(b) && !memcmp(&(a), &(b), sizeof(a)))
#define LENT(Type, first, stride, index) ((const Type *)((const char *)(first) + (size_t)(index) * (stride)))

static char bytes[1 << 20];

static size_t load(const char *folder, const char *name) {
    snprintf(bytes, sizeof bytes, "%s/%s", folder, name);
    FILE *file = fopen(bytes, "rb");
    HOLDS(file);
    size_t length = fread(bytes, 1, sizeof bytes, file);
    HOLDS(feof(file) && !fclose(file));
    return length;
}

static void check_numbers(RingerRules *rules) {
    /* clang-format off */
    const RingerMovementRules moving = {
        sizeof moving, {-14, -14, -20}, {14, 14, 30}, 12, 25, 10, 700, 300, 0.5f, 0.75f, 260, 16, 0.625f, 11, 2, 5,
        {600, 900}, {4, 40}, 0, 33, 90, 3, 7, 1.5f, 2.5f, 50, 1.25f, 1, 350, 150, 85, 1.0625f, 0.5f, 12, 210, 240, 28,
        {5, 21}, 190, 340, 1900};
    /* clang-format on */
    const RingerVitalRules living = {sizeof living, 110, 90, 0.75f, 0.25f, 4, 9000, 1500};
    const RingerTimingRules timed = {sizeof timed, 300, 25, 1, 0};
    const RingerWeaponRules sling = {sizeof sling, 35, 3, 2.5f, 400, 2000, 900, 600, 0.125f, 0.5f, 3000, 20, 80, 2, 60};
    RingerMovementRules movement;
    RingerVitalRules vitals;
    RingerTimingRules timing;
    RingerWeaponRules weapon;
    RingerModeRules mode;
    OK(ringer_rules_get_movement(rules, &movement, sizeof movement));
    OK(ringer_rules_get_vitals(rules, &vitals, sizeof vitals));
    OK(ringer_rules_get_timing(rules, &timing, sizeof timing));
    OK(ringer_rules_get_weapon(rules, 12, &weapon, sizeof weapon));
    HOLDS(SAME(movement, moving) && SAME(vitals, living) && SAME(timing, timed) && SAME(weapon, sling));
    HOLDS(ringer_rules_get_weapon(rules, 9, &weapon, sizeof weapon) == RINGER_STATUS_NOT_FOUND);
    OK(ringer_rules_get_weapon(rules, 7, &weapon, sizeof weapon));
    OK(ringer_rules_get_mode(rules, &mode, sizeof mode));
    HOLDS(weapon.damage == 100 && mode.teams && mode.friendly_fire && !strcmp(mode.name, "siege"));
}

static void check_items(RingerRules *rules) {
    const RingerItemRules wanted[] = {
        {.effect = RINGER_EFFECT_HEALTH, .class_name = "bread", .amount = 15, .limit = 120},
        {.effect = RINGER_EFFECT_ARMOR, .class_name = "vest", .amount = 40, .limit = 150},
        {.effect = RINGER_EFFECT_WEAPON, .class_name = "weapon_sling", .amount = 8, .weapon = 12},
        {.effect = RINGER_EFFECT_AMMO, .class_name = "stones", .amount = 6, .weapon = 12},
        {.effect = RINGER_EFFECT_POWERUP, .class_name = "elixir", .powers = 63, .duration_ms = 7000},
        {.effect = RINGER_EFFECT_HOLDABLE, .class_name = "charm", .limit = 80, .escapes = 1},
    };
    uint32_t first;
    HOLDS(ringer_rules_find_item(rules, "item_quad", &first) == RINGER_STATUS_NOT_FOUND);
    OK(ringer_rules_find_item(rules, "bread", &first));
    for (uint32_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        RingerItemRules item, whole = wanted[i];
        OK(ringer_rules_get_item(rules, first + i, &item, sizeof item));
        HOLDS(!strcmp(item.class_name, whole.class_name));
        whole.size = sizeof whole, whole.class_name = item.class_name, whole.respawn_ms = 1000 * (i + 1);
        HOLDS(SAME(item, whole));
    }
}

// A class shows only in how its players move.
static void check_class(const RingerRules *rules) {
    RingerBuilder *builder;
    RingerLevel *level;
    RingerScene *scene;
    RingerPlayer player;
    RingerCommand command;
    OK(ringer_builder_create(NULL, &builder, NULL));
    OK(ringer_builder_add_box(builder, &(RingerVec3){-512, -512, -40}, &(RingerVec3){512, 512, -21},
                              RINGER_CONTENTS_SOLID));
    OK(ringer_level_create(builder, &level, NULL));
    OK(ringer_scene_create(level, rules, &scene, NULL));
    OK(ringer_player_init(&player, sizeof player));
    OK(ringer_command_init(&command, sizeof command));
    player.class_number = 1, command.forward = 127;
    OK(ringer_scene_move(scene, &player, &command, 1000, NULL, 0));
    HOLDS(fabsf(player.velocity.x - 150) < 1);
    OK(ringer_scene_destroy(scene));
    OK(ringer_level_destroy(level));
    OK(ringer_builder_destroy(builder));
}

static void check_roster(size_t length, const RingerRules *rules) {
    const RingerCharacter wanted[] = {
        {sizeof *wanted, "Zoë", "major/red", -0.5f, 1, 0.25f, -0.75f, 1 << 5 | 1 << 7 | 1 << 12},
        {.size = sizeof *wanted, .name = "Plain"},
    };
    RingerCharacter read[2];
    uint32_t count;
    OK(ringer_roster_read(bytes, length, rules, read, 2, sizeof *read, &count, NULL));
    HOLDS(count == 2 && SAME(read, wanted));
}

// Sums, so that no order within a list is promised. A place counts in whole eighths of a unit, as it is stored.
typedef struct {
    long players, missiles, items, objectives, captions, events;
} Sums;

static long weigh(RingerVec3 place) {
    return lroundf(8 * place.x) + 3 * lroundf(8 * place.y) + 5 * lroundf(8 * place.z);
}

static void add_frame(RingerReplay *replay, int64_t time_ms, Sums *sums) {
    RingerSnapshot world;
    OK(ringer_replay_sample(replay, (double)time_ms, &world, sizeof world));
    for (uint32_t i = 0; i < world.player_count; i++) {
        const RingerPlayer *it = LENT(RingerPlayer, world.players, world.player_stride, i);
        RingerCaption caption;
        OK(ringer_replay_get_caption(replay, it->id, &caption, sizeof caption));
        sums->players += weigh(it->origin) + lroundf(8 * it->yaw) + lroundf(8 * it->pitch) + it->health + it->armor +
                         it->score + it->team + it->life + it->weapon + it->weapons + it->class_number;
        sums->captions += (long)strlen(caption.name) + caption.activity + weigh(caption.goal);
    }
    for (uint32_t i = 0; i < world.missile_count; i++)
        sums->missiles += weigh(LENT(RingerMissile, world.missiles, world.missile_stride, i)->position);
    for (uint32_t i = 0; i < world.item_count; i++)
        sums->items += weigh(LENT(RingerItem, world.items, world.item_stride, i)->position);
    for (uint32_t i = 0; i < world.objective_count; i++) {
        const RingerObjective *it = LENT(RingerObjective, world.objectives, world.objective_stride, i);
        sums->objectives += weigh(it->position) + it->kind + it->team;
    }
}

// Half a minute of the arena's heist.
static void check_replay(size_t length) {
    RingerReplay *replay;
    RingerReplayInfo info;
    OK(ringer_replay_create(bytes, length, NULL, &replay, NULL));
    OK(ringer_replay_get_info(replay, &info, sizeof info));
    HOLDS(!info.truncated && !info.damaged_blocks && !info.first_ms && info.last_ms == 30000);
    HOLDS(!strcmp(info.map, "hall") && !strncmp(info.build, "1.0.0", 5));

    static RingerReplayEvent events[4096];
    uint32_t count;
    Sums sums = {0};
    OK(ringer_replay_get_events(replay, -1, info.last_ms, events, 4096, sizeof *events, &count));
    for (const RingerReplayEvent *it = events; it < events + count; it++)
        sums.events += (long)it->time_ms + weigh(it->position) + it->kind + it->amount + (it->player & 0xFF);
    for (int64_t time_ms = 0; time_ms <= info.last_ms; time_ms += 50) add_frame(replay, time_ms, &sums);
    const Sums wanted = {17463034, -99328, 35663335, 12494657, 13419363, 39662393};
    HOLDS(SAME(sums, wanted));
    OK(ringer_replay_destroy(replay));
}

int main(int count, char **words) {
    RingerRules *rules;
    HOLDS(count == 2);
    OK(ringer_rules_create_from_toml(bytes, load(words[1], "rules.toml"), NULL, &rules, NULL));
    check_numbers(rules);
    check_items(rules);
    check_class(rules);
    check_roster(load(words[1], "roster.toml"), rules);
    OK(ringer_rules_destroy(rules));
    check_replay(load(words[1], "match.replay"));
    return 0;
}
