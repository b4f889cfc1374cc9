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
    /* The ceiling. */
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

/* West, east, south and north. */
static const RingerVec3 WALLS[4][2] = {
    {{-800, -800, -96}, {-768, 800, 512}},
    {{768, -800, -96}, {800, 800, 512}},
    {{-768, -800, -96}, {768, -768, 512}},
    {{-768, 768, -96}, {768, 800, 512}},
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

/* Where a wall has a doorway, if there is a hall beyond it: from and to, along the wall. */
static const float DOORWAYS[2][2] = {{-240, -112}, {-448, -320}};
enum { DOORWAY_HEIGHT = 128, HALL_PITCH = 1600 };

typedef struct {
    RingerBuilder *builder;
    int column, row, across;
    RingerStatus status; /* The first failure, after which nothing is added. */
} Hall;

static RingerVec3 placed(const Hall *hall, RingerVec3 point) {
    return along(point, (RingerVec3){(float)hall->column, (float)hall->row, 0}, HALL_PITCH);
}

static void add_box(Hall *hall, RingerVec3 min, RingerVec3 max, uint32_t contents) {
    min = placed(hall, min);
    max = placed(hall, max);
    if (!hall->status) hall->status = ringer_builder_add_box(hall->builder, &min, &max, contents);
}

static void add_wall(Hall *hall, int side) {
    int runs_east = side / 2, beyond = (runs_east ? hall->row : hall->column) + (side % 2 ? 1 : -1);
    RingerVec3 min = WALLS[side][0], max = WALLS[side][1];
    if (beyond >= 0 && beyond < hall->across) {
        float *from = runs_east ? &min.x : &min.y, *to = runs_east ? &max.x : &max.y, end = *to;
        *to = DOORWAYS[runs_east][0];
        add_box(hall, min, max, RINGER_CONTENTS_SOLID);
        *from = *to;
        *to = DOORWAYS[runs_east][1];
        add_box(hall, min, (RingerVec3){max.x, max.y, 0}, RINGER_CONTENTS_SOLID);
        add_box(hall, (RingerVec3){min.x, min.y, DOORWAY_HEIGHT}, max, RINGER_CONTENTS_SOLID);
        *from = *to;
        *to = end;
    }
    add_box(hall, min, max, RINGER_CONTENTS_SOLID);
}

static void add_solids(Hall *hall) {
    RingerVec3 ramp[COUNT_OF(RAMP)];
    for (size_t i = 0; i < COUNT_OF(RAMP); i++) ramp[i] = placed(hall, RAMP[i]);
    add_box(hall, LAVA[0], LAVA[1], RINGER_CONTENTS_LAVA);
    if (!hall->status)
        hall->status =
            ringer_builder_add_convex(hall->builder, ramp, COUNT_OF(ramp), sizeof *ramp, RINGER_CONTENTS_SOLID);
    for (int side = 0; side < 4; side++) add_wall(hall, side);
    for (size_t i = 0; i < COUNT_OF(SOLIDS); i++) add_box(hall, SOLIDS[i][0], SOLIDS[i][1], RINGER_CONTENTS_SOLID);
    for (int stair = 0; stair < STAIRS; stair++) {
        float north = (float)(-256 - STAIR_RUN * stair), top = (float)(GALLERY - STAIR_RISE * stair);
        add_box(hall, (RingerVec3){-768, north - STAIR_RUN, 0}, (RingerVec3){-608, north, top}, RINGER_CONTENTS_SOLID);
    }
}

static void add_entity(Hall *hall, const RingerEntity *entity) {
    if (!hall->status) hall->status = ringer_builder_add_entity(hall->builder, entity);
}

static void add_trigger(Hall *hall, uint32_t kind, const RingerVec3 box[2], RingerVec3 target) {
    RingerEntity entity;
    ringer_entity_init(&entity, sizeof entity);
    entity.kind = kind;
    entity.min = placed(hall, box[0]);
    entity.max = placed(hall, box[1]);
    entity.target = placed(hall, target);
    entity.damage_per_second = 300;
    add_entity(hall, &entity);
}

static void add_entities(Hall *hall) {
    static const RingerVec3 pad[2] = {{-32, 216, 0}, {32, 280, 8}}, gate[2] = {{688, -768, 0}, {768, -688, 96}};
    add_trigger(hall, RINGER_ENTITY_PAD, pad, (RingerVec3){0, 440, GALLERY + 120});
    add_trigger(hall, RINGER_ENTITY_TELEPORTER, gate, (RingerVec3){-440, 620, GALLERY + STAND});
    add_trigger(hall, RINGER_ENTITY_HAZARD, LAVA, (RingerVec3){0, 0, 0});

    RingerEntity entity;
    ringer_entity_init(&entity, sizeof entity);
    for (size_t i = 0; i < COUNT_OF(SPAWNS); i++) {
        entity.kind = RINGER_ENTITY_SPAWN;
        entity.position = placed(hall, SPAWNS[i].position);
        entity.yaw = SPAWNS[i].yaw;
        add_entity(hall, &entity);
    }
    for (size_t i = 0; i < COUNT_OF(ITEMS); i++) {
        entity.kind = RINGER_ENTITY_ITEM;
        entity.class_name = ITEMS[i].class_name;
        entity.position = placed(hall, ITEMS[i].position);
        add_entity(hall, &entity);
    }
}

RingerLevel *arena_level_create_tiled(int halls_across, RingerError *error) {
    Hall hall = {.across = halls_across};
    RingerLevel *level = NULL;
    if (ringer_builder_create(NULL, &hall.builder, error)) return NULL;
    for (hall.row = 0; hall.row < halls_across; hall.row++)
        for (hall.column = 0; hall.column < halls_across; hall.column++) {
            add_solids(&hall);
            add_entities(&hall);
        }
    if (hall.status) ringer_builder_get_error(hall.builder, error);
    else ringer_level_create(hall.builder, &level, error);
    ringer_builder_destroy(hall.builder);
    return level;
}

RingerLevel *arena_level_create(RingerError *error) { return arena_level_create_tiled(1, error); }
