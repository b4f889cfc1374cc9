#include "course.h"

#include <stdlib.h>

static RingerEntity entity_of(uint32_t kind, RingerVec3 position) {
    RingerEntity entity;
    ringer_entity_init(&entity, sizeof entity);
    entity.kind = kind;
    entity.position = position;
    return entity;
}

RingerBuilder *begin_course(RingerVec3 spawn) {
    RingerBuilder *builder = NULL;
    RingerEntity entity = entity_of(RINGER_ENTITY_SPAWN, spawn);
    CHECK_OK(ringer_builder_create(NULL, &builder, NULL));
    CHECK_OK(ringer_builder_add_entity(builder, &entity));
    return builder;
}

void add_block(RingerBuilder *builder, RingerVec3 min, RingerVec3 max) {
    CHECK_OK(ringer_builder_add_box(builder, &min, &max, RINGER_CONTENTS_SOLID));
}

void add_pad(RingerBuilder *builder, RingerVec3 middle, RingerVec3 velocity) {
    RingerEntity pad = entity_of(RINGER_ENTITY_PAD, middle);
    pad.min = AT(middle.x - 32, middle.y - 32, middle.z);
    pad.max = AT(middle.x + 32, middle.y + 32, middle.z + 8);
    pad.velocity = velocity;
    CHECK_OK(ringer_builder_add_entity(builder, &pad));
}

void add_item(RingerBuilder *builder, const char *class_name, RingerVec3 position, bool suspended) {
    RingerEntity item = entity_of(RINGER_ENTITY_ITEM, position);
    item.class_name = class_name;
    item.suspended = suspended;
    CHECK_OK(ringer_builder_add_entity(builder, &item));
}

Arena *start_course(RingerBuilder *builder, uint32_t bots, float skill) {
    RingerLevel *level = NULL;
    RingerError error;
    CHECK_OK(ringer_level_create(builder, &level, NULL));
    Arena *arena = arena_create(level, &(ArenaOptions){.bots = bots, .skill = skill, .seed = 1, .teams = true}, &error);
    ringer_builder_destroy(builder);
    ringer_level_destroy(level);
    if (!CHECK(arena != NULL)) abort();
    for (uint32_t i = 0; i < bots; i++) arena->state.players[i].state.team = RINGER_TEAM_RED;
    return arena;
}

RingerPlayer *runner(Arena *arena) { return &arena->state.players[0].state; }

float distance_between(RingerVec3 a, RingerVec3 b) { return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z); }

bool is_at(Arena *arena, RingerVec3 place) { return distance_between(runner(arena)->origin, place) < 16; }

float run_to(Arena *arena, RingerVec3 place) {
    CHECK_OK(ringer_bot_send(arena->session, arena->bots[0], &place));
    for (int ms = 0; ms < 60000 && runner(arena)->life == RINGER_LIFE_ALIVE; ms += ARENA_FRAME_MS) {
        if (is_at(arena, place)) return (float)ms / 1000;
        play(arena, ARENA_FRAME_MS);
    }
    return INFINITY;
}
