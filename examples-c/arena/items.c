/* Items: where they lie, what they give, and when they come back. */
#include "game.h"

static const float ITEM_HALF_SIZE = 16, REACH = 36, LONGEST_DROP = 4096;

/* An item whose class the rules do not know is left out. */
void arena_place_item(Arena *arena, RingerRules *rules, const RingerEntity *entity) {
    ArenaItem *item = &arena->state.items[arena->state.item_count];
    ringer_item_init(&item->state, sizeof item->state);
    if (ringer_rules_find_item(rules, entity->class_name, &item->state.kind)) return;
    ringer_rules_get_item(rules, item->state.kind, &item->rules, sizeof item->rules);
    item->rules.class_name = NULL; /* It was only lent. */
    item->state.id = arena->state.item_count++;
    item->state.position = entity->position;
    item->present = true;
    if (entity->suspended) return;
    RingerVec3 below = along(entity->position, (RingerVec3){0, 0, -1}, LONGEST_DROP);
    item->state.position = arena_ray(arena, entity->position, below, RINGER_CONTENTS_SOLID, RINGER_NONE).end;
    item->state.position.z += ITEM_HALF_SIZE;
}

/* False if it was already at the limit. */
static bool top_up(int32_t *value, int32_t amount, int32_t limit) {
    if (*value >= limit) return false;
    *value = *value + amount < limit ? *value + amount : limit;
    return true;
}

static bool give(const Arena *arena, RingerPlayer *player, const RingerItemRules *item) {
    int32_t *ammo = &player->ammo[item->weapon], max_ammo = arena->weapons[item->weapon].max_ammo;
    switch (item->effect) {
    case RINGER_EFFECT_HEALTH: return top_up(&player->health, item->amount, item->limit);
    case RINGER_EFFECT_ARMOR: return top_up(&player->armor, item->amount, item->limit);
    case RINGER_EFFECT_AMMO: return top_up(ammo, item->amount, max_ammo);
    case RINGER_EFFECT_WEAPON:
        if (!heist_may_take(player, item->weapon)) return false;
        player->weapons |= 1u << item->weapon;
        top_up(ammo, item->amount, max_ammo);
        return true;
    default: return false;
    }
}

void arena_pick_up(Arena *arena, ArenaPlayer *player) {
    for (uint32_t i = 0; i < arena->state.item_count; i++) {
        ArenaItem *item = &arena->state.items[i];
        RingerVec3 gap = between(player->state.origin, item->state.position);
        bool touching = fabsf(gap.x) <= REACH && fabsf(gap.y) <= REACH && fabsf(gap.z) <= REACH;
        if (!item->present || !touching || !give(arena, &player->state, &item->rules)) continue;
        item->present = false;
        item->back_at_ms = arena->state.time_ms + item->rules.respawn_ms;
        player->pickups++;
        arena_announce(arena, RINGER_EVENT_PICKUP, player->state.id, item->state.position)->item = item->state.kind;
    }
}

void arena_respawn_items(Arena *arena) {
    for (uint32_t i = 0; i < arena->state.item_count; i++) {
        ArenaItem *item = &arena->state.items[i];
        if (item->present || arena->state.time_ms < item->back_at_ms) continue;
        item->present = true;
        arena_announce(arena, RINGER_EVENT_ITEM_RESPAWN, RINGER_NONE, item->state.position)->item = item->state.kind;
    }
}
