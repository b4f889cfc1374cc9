#include "numbering.h"

#include <math.h>
#include <stdlib.h>

/* The game drops an item from where the map has it to the floor beneath. In units. */
static const float BESIDE = 1, ABOVE = 64;

/* The map is believed if so many kinds of item differ, and at least one for every so many that agree. */
enum { FEWEST_DIFFERING = 3, FEWEST_SHARE = 3 };

/* What the level has in the places of the game's items of one number. */
typedef struct {
    const char *class_name; /* The last that was seen, or null. */
    bool differ, as_described;
} Sighting;

/* The nearest of the level's items above the entity. Null if there is none, or several share that place, as those of
 * different modes do. */
static const char *class_above(const RingerEntity *entities, uint32_t count, const float origin[3]) {
    const RingerEntity *nearest = NULL;
    bool shared = false;
    for (const RingerEntity *each = entities; each < entities + count; each++) {
        if (each->kind != RINGER_ENTITY_ITEM || fabsf(each->position.x - origin[0]) > BESIDE ||
            fabsf(each->position.y - origin[1]) > BESIDE || each->position.z + ABOVE < origin[2])
            continue;
        shared |= nearest && fabsf(each->position.z - nearest->position.z) < ABOVE &&
                  !rq3_equal_ignoring_case(each->class_name, nearest->class_name);
        if (!nearest || each->position.z < nearest->position.z) nearest = each;
    }
    return nearest && !shared ? nearest->class_name : NULL;
}

static void sight_items(const Rq3Game *game, const RingerLevel *level, const Rq3Numbering *numbering,
                        Sighting sightings[Q3_MAX_ITEMS]) {
    uint32_t count = 0;
    ringer_level_get_entities(level, NULL, 0, sizeof(RingerEntity), &count, NULL);
    RingerEntity *entities = calloc(count + 1, sizeof *entities);
    if (!entities || ringer_level_get_entities(level, entities, count, sizeof *entities, &count, NULL)) count = 0;
    for (int index = Q3_MAX_CLIENTS; index < game->entity_count; index++) {
        const Q3Entity *entity = rq3_entity(game, index);
        int number = entity->s.modelindex;
        if (entity->s.eType != Q3_ET_ITEM || entity->s.modelindex2 || number <= 0 || number >= Q3_MAX_ITEMS) continue;
        const char *class_name = class_above(entities, count, entity->r.currentOrigin);
        if (!class_name) continue;
        Sighting *seen = &sightings[number];
        seen->differ |= seen->class_name && !rq3_equal_ignoring_case(class_name, seen->class_name);
        seen->as_described |= rq3_equal_ignoring_case(class_name, numbering->item_classes[number]);
        seen->class_name = class_name;
    }
    free(entities);
}

static void correct_items(const Rq3Game *game, const RingerLevel *level, Rq3Numbering *numbering) {
    Sighting sightings[Q3_MAX_ITEMS] = {{0}};
    sight_items(game, level, numbering, sightings);
    int agreeing = 0, differing = 0;
    for (const Sighting *seen = sightings; seen < sightings + Q3_MAX_ITEMS; seen++)
        agreeing += seen->as_described, differing += seen->class_name && !seen->as_described && !seen->differ;
    /* A mod that numbers items in its own way shifts most of them. One that swaps a few at spawn must be believed. */
    if (differing < FEWEST_DIFFERING || differing * FEWEST_SHARE < agreeing) return;
    for (int number = 0; number < Q3_MAX_ITEMS; number++) {
        const Sighting *seen = &sightings[number];
        if (seen->class_name && !seen->as_described && !seen->differ)
            numbering->item_classes[number] = seen->class_name;
    }
    rq3_print(game->server, "the game numbers %d of this map's items unlike %s, so the map is believed", differing,
              game->mod.info.name);
}

Rq3Numbering rq3_number(const Rq3Game *game, RingerRules *rules, const RingerLevel *level, bool learns) {
    Rq3Numbering numbering = {0};
    for (int number = 0; number < Q3_MAX_ITEMS; number++)
        numbering.item_classes[number] = rq3_mod_item_class(&game->mod, &game->own_items, number);
    if (learns && !game->own_items.first_classname) correct_items(game, level, &numbering);
    for (int number = 0; number < Q3_MAX_ITEMS; number++)
        if (ringer_rules_find_item(rules, numbering.item_classes[number], &numbering.item_kinds[number]))
            numbering.item_kinds[number] = RINGER_NONE;
    for (uint32_t number = 0; number < RINGER_MAX_WEAPONS; number++) {
        RingerWeaponRules weapon;
        bool to_learn = learns && number != Q3_WP_NONE && !(game->mod.info.ignored_weapons >> number & 1);
        if (to_learn || !ringer_rules_get_weapon(rules, number, &weapon, sizeof weapon))
            numbering.known_weapons |= 1u << number;
    }
    RingerGrappleRules grapple = {0};
    ringer_rules_get_grapple(rules, &grapple, sizeof grapple);
    if (grapple.pull_speed > 0) numbering.grapple = 1u << grapple.weapon;
    return numbering;
}
