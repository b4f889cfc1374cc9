/* What the game's numbers for items and weapons stand for in one set of rules. */
#ifndef RINGER_Q3_NUMBERING_H
#define RINGER_Q3_NUMBERING_H

#include "game.h"

typedef struct {
    const char *item_classes[Q3_MAX_ITEMS]; /* "" where there is no item. They belong to the mod or the level. */
    uint32_t item_kinds[Q3_MAX_ITEMS]; /* RINGER_NONE where the rules have no such item. */
    uint32_t known_weapons; /* A bit for each that the library is told of. */
    uint32_t grapple; /* The bit of the grappling hook, whose shots it is not told of. */
} Rq3Numbering;

static inline uint32_t rq3_item_kind(const Rq3Numbering *numbering, int number) {
    return number > 0 && number < Q3_MAX_ITEMS ? numbering->item_kinds[number] : RINGER_NONE;
}

static inline bool rq3_knows_weapon(const Rq3Numbering *numbering, int weapon) {
    return weapon >= 0 && weapon < RINGER_MAX_WEAPONS && (numbering->known_weapons >> weapon & 1);
}

/* Numbers the items as the mod's description does. If bots learn, they are also told of weapons that the rules lack,
 * and an item's number is corrected where the game's entities show that the level has another item in its place. */
Rq3Numbering rq3_number(const Rq3Game *game, RingerRules *rules, const RingerLevel *level, bool learns);

#endif
