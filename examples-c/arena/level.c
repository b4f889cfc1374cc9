/* A hall 1,536 units square, with a lava pit in the middle and a gallery along its north and west walls.
 * A ramp, a stair, a pad and a teleporter lead up. */
#include "game.h"

enum { GALLERY = 192, STAIRS = 12, STAIR_RISE = GALLERY / STAIRS, STAIR_RUN = 32, STAND = 25 };

static const RingerVec3 SOLIDS[][2] = {
    /* The floor around the pit, and the pit's own. */
    {{-768, -768, -96}, {768, -128, 0}},
    {{-768, 128, -96}, {768, 768, 0}},
    {{-768, -128, -96}, {-128, 128, 0}},
    {{128, -128, -96}, {768, 128, 0}},
    {{-128, -128, -128}, {128, 128, -96}},
    /* Walls and ceiling. */
    {{-800, -800, -96}, {-768, 800, 512}},
    {{768, -800, -96}, {800, 800, 512}},
    {{-768, -800, -96}, {768, -768, 512}},
    {{-768, 768, -96}, {768, 800, 512}},
    {{-800, -800, 512}, {800, 800, 544}},
    /* The gallery. */
    {{-768, 448, GALLERY - 16}, {768, 768, GALLERY}},
    {{-768, -256, GALLERY - 16}, {-512, 448, GALLERY}},
    /* Pillars, and walls to hide behind. */
    {{-336, -336, 0}, {-240, -240, 512}},
    {{240, -336, 0}, {336, -240, 512}},
    {{-336, 240, 0}, {-240, 336, 512}},
    {{240, 240, 0}, {336, 336, 512}},
    {{-160, -560, 0}, {160, -528, 128}},
    {{-16, 560, 0}, {16, 768, GALLERY - 16}},
};

static const RingerVec3 RAMP[] = {{576, -64, 0}, {768, -64, 0},       {576, 448, 0},
                                  {768, 448, 0}, {576, 448, GALLERY}, {768, 448, GALLERY}};
static const RingerVec3 LAVA[2] = {{-128, -128, -96}, {128, 128, -24}};

static const struct {
    RingerVec3 position;
    float yaw;
} SPAWNS[] = {{{-480, -660, STAND}, 45},         {{460, -660, STAND}, 135},
              {{-640, 640, STAND}, -45},         {{420, 640, STAND}, -135},
              {{-640, 100, GALLERY + STAND}, 0}, {{300, 660, GALLERY + STAND}, -90},
              {{-640, -60, STAND}, 0},           {{460, 0, STAND}, 180}};

static const struct {
    const char *class_name;
    RingerVec3 position;
} ITEMS[] = {
    {"launcher", {0, -240, 32}},           {"rockets", {-420, 0, 32}},
    {"rockets", {660, 660, GALLERY + 32}}, {"lance", {-660, 660, GALLERY + 32}},
    {"charges", {660, -300, 32}},          {"scattergun", {-200, 660, 32}},
    {"scattergun", {440, -420, 32}},       {"shells", {200, 660, 32}},
    {"bullets", {-420, -440, 32}},         {"bullets", {420, 200, 32}},
    {"armor", {0, 700, GALLERY + 32}},     {"armor", {0, -680, 32}},
    {"health", {-660, 300, 32}},           {"health", {660, 620, 32}},
    {"health", {-260, -680, 32}},          {"health", {-640, -160, GALLERY + 32}},
};

static RingerStatus add_solids(RingerBuilder *builder) {
    RingerStatus status = ringer_builder_add_box(builder, &LAVA[0], &LAVA[1], RINGER_CONTENTS_LAVA);
    if (!status) status = ringer_builder_add_convex(builder, RAMP, COUNT_OF(RAMP), sizeof *RAMP, RINGER_CONTENTS_SOLID);
    for (size_t i = 0; i < COUNT_OF(SOLIDS) && !status; i++)
        status = ringer_builder_add_box(builder, &SOLIDS[i][0], &SOLIDS[i][1], RINGER_CONTENTS_SOLID);
    for (int stair = 0; stair < STAIRS && !status; stair++) {
        float north = (float)(-256 - STAIR_RUN * stair), top = (float)(GALLERY - STAIR_RISE * stair);
        RingerVec3 min = {-768, north - STAIR_RUN, 0}, max = {-608, north, top};
        status = ringer_builder_add_box(builder, &min, &max, RINGER_CONTENTS_SOLID);
    }
    return status;
}

static RingerStatus add_trigger(RingerBuilder *builder, uint32_t kind, const RingerVec3 box[2], RingerVec3 target) {
    RingerEntity entity;
    ringer_entity_init(&entity, sizeof entity);
    entity.kind = kind;
    entity.min = box[0];
    entity.max = box[1];
    entity.target = target;
    entity.damage_per_second = 300;
    return ringer_builder_add_entity(builder, &entity);
}

static RingerStatus add_entities(RingerBuilder *builder) {
    static const RingerVec3 pad[2] = {{-32, 216, 0}, {32, 280, 8}}, gate[2] = {{688, -768, 0}, {768, -688, 96}};
    RingerStatus status = add_trigger(builder, RINGER_ENTITY_PAD, pad, (RingerVec3){0, 440, GALLERY + 120});
    if (!status)
        status = add_trigger(builder, RINGER_ENTITY_TELEPORTER, gate, (RingerVec3){-440, 620, GALLERY + STAND});
    if (!status) status = add_trigger(builder, RINGER_ENTITY_HAZARD, LAVA, (RingerVec3){0, 0, 0});

    RingerEntity entity;
    ringer_entity_init(&entity, sizeof entity);
    for (size_t i = 0; i < COUNT_OF(SPAWNS) && !status; i++) {
        entity.kind = RINGER_ENTITY_SPAWN;
        entity.position = SPAWNS[i].position;
        entity.yaw = SPAWNS[i].yaw;
        status = ringer_builder_add_entity(builder, &entity);
    }
    for (size_t i = 0; i < COUNT_OF(ITEMS) && !status; i++) {
        entity.kind = RINGER_ENTITY_ITEM;
        entity.class_name = ITEMS[i].class_name;
        entity.position = ITEMS[i].position;
        status = ringer_builder_add_entity(builder, &entity);
    }
    return status;
}

RingerLevel *arena_level_create(RingerError *error) {
    RingerBuilder *builder;
    RingerLevel *level = NULL;
    if (ringer_builder_create(NULL, &builder, error)) return NULL;
    if (add_solids(builder) || add_entities(builder)) ringer_builder_get_error(builder, error);
    else ringer_level_create(builder, &level, error);
    ringer_builder_destroy(builder);
    return level;
}
