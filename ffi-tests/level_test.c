/* Levels: from a map's bytes, and made in code. */
#include "harness.h"

#include <stdlib.h>

#define REFUSED(call, status, words) CHECK_REFUSED(builder, builder, call, RINGER_STATUS_##status, words)

/* A whole map in Quake 3's format: one solid cube 128 units across, and a spawn. */
typedef struct {
    char magic[4];
    int32_t version, lumps[17][2];
    struct {
        char name[64];
        int32_t surface, contents;
    } shader;
    float planes[6][4];
    int32_t node[9], leaf[12], leaf_brush;
    struct {
        float min[3], max[3];
        int32_t first_face, faces, first_brush, brushes;
    } model;
    int32_t brush[3], sides[6][2];
    char entities[128];
} Map;

#define LUMP(number, member) [number] = {offsetof(Map, member), sizeof((Map *)0)->member}
static const Map CUBE = {
    .magic = {'I', 'B', 'S', 'P'},
    .version = 46,
    .lumps = {LUMP(0, entities), LUMP(1, shader), LUMP(2, planes), LUMP(3, node), LUMP(4, leaf), LUMP(6, leaf_brush),
              LUMP(7, model), LUMP(8, brush), LUMP(9, sides)},
    .shader = {"stone", 0, 1},
    .planes = {{-1, 0, 0, 64}, {1, 0, 0, 64}, {0, -1, 0, 64}, {0, 1, 0, 64}, {0, 0, -1, 64}, {0, 0, 1, 64}},
    .node = {0, -1, -1},
    .leaf = {[11] = 1},
    .model = {{-64, -64, -64}, {64, 64, 64}, 0, 0, 0, 1},
    .brush = {0, 6, 0},
    .sides = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}},
    .entities =
        "{ \"classname\" \"worldspawn\" }\n{ \"classname\" \"info_player_deathmatch\" \"origin\" \"32 16 96\" }\n",
};

static RingerHit ray(const RingerLevel *level, RingerVec3 from, RingerVec3 to) {
    RingerScene *scene;
    RingerSweep sweep;
    RingerHit hit = {0};
    ringer_sweep_init(&sweep, sizeof sweep);
    sweep.from = from;
    sweep.to = to;
    CHECK_OK(ringer_scene_create(level, NULL, &scene, NULL));
    CHECK_OK(ringer_scene_sweep(scene, &sweep, &hit, sizeof hit));
    ringer_scene_destroy(scene);
    return hit;
}

TEST(a_map_gives_its_solids_and_entities_in_the_hosts_space) {
    const RingerSpace unity = {sizeof unity, RINGER_UP_Y, RINGER_HANDEDNESS_LEFT, 1};
    RingerLevel *level;
    RingerEntity spawn;
    RingerError error;
    uint32_t count;
    CHECK_ERROR(ringer_level_create_from_bsp(&CUBE, sizeof CUBE, &unity, &level, &error), RINGER_STATUS_OK, error, "");
    CHECK_OK(ringer_level_get_entities(level, &spawn, 1, sizeof spawn, &count, NULL));
    CHECK(count == 1 && spawn.kind == RINGER_ENTITY_SPAWN && spawn.position.x == 1 && spawn.position.z == 0.5f);
    RingerHit hit = ray(level, (RingerVec3){0, 10, 0}, (RingerVec3){0, 0, 0});
    CHECK_NEAR(hit.end.y, 2, 0.01);
    CHECK(hit.normal.y == 1);
    ringer_level_destroy(level);
}

TEST(a_cut_corrupt_or_foreign_map_is_named) {
    RingerLevel *level;
    RingerError error;
#define REFUSED_MAP(bytes, length, words)                                                                              \
    CHECK_ERROR(ringer_level_create_from_bsp(bytes, length, NULL, &level, &error), RINGER_STATUS_BAD_LEVEL, error,     \
                words)
    REFUSED_MAP(&CUBE, sizeof CUBE - 1, "cut short");
    REFUSED_MAP(&CUBE, 20, "cut short");
    REFUSED_MAP(&CUBE, 0, "empty");
    Map map = CUBE;
    map.sides[2][0] = 6;
    REFUSED_MAP(&map, sizeof map, "corrupt");
    map = CUBE, map.planes[0][3] = NAN;
    REFUSED_MAP(&map, sizeof map, "corrupt");
    map = CUBE, map.version = 38;
    REFUSED_MAP(&map, sizeof map, "Quake 2");
    REFUSED_MAP("version https://git-lfs.github.com/spec/v1\n", 43, "LFS");
    CHECK(level == NULL);
    CHECK_ERROR(ringer_level_create_from_bsp(NULL, 9, NULL, &level, &error), RINGER_STATUS_NULL, error,
                "bytes is null");
}

TEST(no_damage_to_a_map_harms_the_host) {
    const int32_t values[] = {-1, INT32_MAX, INT32_MIN, 1000};
    for (size_t at = 0; at < sizeof CUBE; at += 4) {
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            Map map = CUBE;
            RingerLevel *level;
            memcpy((char *)&map + at, &values[i], sizeof *values);
            RingerStatus status = ringer_level_create_from_bsp(&map, sizeof map, NULL, &level, NULL);
            CHECK(status == (level ? RINGER_STATUS_OK : RINGER_STATUS_BAD_LEVEL));
            ringer_level_destroy(level);
        }
    }
}

TEST(convex_solids_and_meshes_collide) {
    const RingerVec3 wedge[] = {{0, 0, 0}, {0, 64, 0}, {64, 0, 0}, {64, 64, 0}, {64, 0, 64}, {64, 64, 64}};
    const struct {
        RingerVec3 position;
        float texture[2];
    } vertices[] = {{{100, 0, 10}, {0}}, {{200, 0, 10}, {0}}, {{100, 100, 10}, {0}}};
    RingerBuilder *builder;
    RingerLevel *level;
    ringer_builder_create(NULL, &builder, NULL);
    CHECK_OK(ringer_builder_add_convex(builder, wedge, COUNT_OF(wedge), sizeof *wedge, RINGER_CONTENTS_SOLID));
    CHECK_OK(ringer_builder_set_surface(builder, RINGER_SURFACE_SLICK));
    CHECK_OK(ringer_builder_add_mesh(builder, &vertices->position, 3, sizeof *vertices, (uint32_t[]){0, 1, 2}, 1,
                                     RINGER_CONTENTS_SOLID));
    CHECK_OK(ringer_level_create(builder, &level, NULL));
    ringer_builder_destroy(builder);

    RingerHit slope = ray(level, (RingerVec3){32, 32, 100}, (RingerVec3){32, 32, 0});
    CHECK_NEAR(slope.end.z, 32, 0.25);
    CHECK_NEAR(slope.normal.x, -0.7071, 0.001);
    RingerHit sheet = ray(level, (RingerVec3){120, 20, -100}, (RingerVec3){120, 20, 100});
    CHECK_NEAR(sheet.end.z, 10, 0.25);
    CHECK(slope.surface == 0 && sheet.surface == RINGER_SURFACE_SLICK);
    CHECK(ray(level, (RingerVec3){190, 90, 100}, (RingerVec3){190, 90, -100}).fraction == 1);
    ringer_level_destroy(level);
}

TEST(a_height_field_lies_along_the_hosts_axes) {
    /* Three columns and two rows, within rows of four. */
    const float heights[] = {0, 1, 2, NAN, 4, 5, 6};
    for (uint32_t kind = 0; kind < 4; kind++) {
        const RingerSpace space = {sizeof space, kind / 2, kind % 2, 1};
        const bool y_up = space.up == RINGER_UP_Y;
        RingerBuilder *builder;
        RingerLevel *level;
        RingerHeightField field;
        uint32_t first, count;
        CHECK_OK(ringer_height_field_init(&field, sizeof field));
        field.columns = 3;
        field.rows = 2;
        field.row_stride = 4;
        field.origin = (RingerVec3){10, 10, 10};
        field.column_spacing = 2;
        field.row_spacing = 8;
        field.height_scale = 0.5f;
        ringer_builder_create(&space, &builder, NULL);
        CHECK_OK(
            ringer_builder_add_height_field(builder, &field, heights, COUNT_OF(heights), 0, RINGER_CONTENTS_SOLID));
        CHECK(!ringer_builder_get_last_solids(builder, &first, &count) && first == 0 && count == 4);
        CHECK_OK(ringer_level_create(builder, &level, NULL));
        ringer_builder_destroy(builder);

        /* Column 1.5 and row 0.25 have a height of 2.5. */
        RingerHit hit = y_up ? ray(level, (RingerVec3){13, 50, 12}, (RingerVec3){13, 0, 12})
                             : ray(level, (RingerVec3){13, 12, 50}, (RingerVec3){13, 12, 0});
        CHECK_NEAR(y_up ? hit.end.y : hit.end.z, 11.25, 0.01);
        CHECK(hit.normal.x < 0 && (y_up ? hit.normal.z : hit.normal.y) < 0);
        ringer_level_destroy(level);
    }
}

TEST(a_bad_height_field_is_refused) {
    const float heights[] = {0, 0, 0, 0, NAN};
    const uint32_t solid = RINGER_CONTENTS_SOLID;
    RingerBuilder *builder;
    RingerHeightField field;
    ringer_builder_create(NULL, &builder, NULL);
    ringer_height_field_init(&field, sizeof field);
    REFUSED(ringer_builder_add_height_field(builder, NULL, heights, 4, 0, solid), NULL, "field is null");
    REFUSED(ringer_builder_add_height_field(builder, &field, heights, 4, 0, solid), INVALID, "columns");
    field.columns = field.rows = 2000;
    REFUSED(ringer_builder_add_height_field(builder, &field, heights, 4, 0, solid), INVALID, "squares");
    field.columns = field.rows = 2;
    REFUSED(ringer_builder_add_height_field(builder, &field, NULL, 4, 0, solid), NULL, "heights is null");
    REFUSED(ringer_builder_add_height_field(builder, &field, heights, 3, 0, solid), INVALID, "needs 4");
    REFUSED(ringer_builder_add_height_field(builder, &field, heights, 4, 2, solid), INVALID, "stride");
    REFUSED(ringer_builder_add_height_field(builder, &field, heights + 1, 4, 0, solid), INVALID, "not finite");
    REFUSED(ringer_builder_add_height_field(builder, &field, heights, 4, 0, RINGER_CONTENTS_WATER), INVALID, "inside");
    field.row_stride = 1;
    REFUSED(ringer_builder_add_height_field(builder, &field, heights, 4, 0, solid), INVALID, "row_stride");
    field.row_stride = 2;
    field.row_spacing = 0;
    REFUSED(ringer_builder_add_height_field(builder, &field, heights, 4, 0, solid), INVALID, "row_spacing");
    field.row_spacing = 300000;
    REFUSED(ringer_builder_add_height_field(builder, &field, heights, 4, 0, solid), INVALID, "beyond");
    field.row_spacing = 1;
    uint32_t first, count;
    CHECK_OK(ringer_builder_add_height_field(builder, &field, heights, 4, 0, solid));
    CHECK(!ringer_builder_get_last_solids(builder, &first, &count) && first == 0 && count == 2);
    ringer_builder_destroy(builder);
}

TEST(a_builder_survives_its_mistakes) {
    const RingerVec3 low = {0, 0, 0}, high = {64, 64, 64}, flat[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
    RingerBuilder *builder;
    RingerLevel *level;
    RingerError error;
    ringer_builder_create(NULL, &builder, NULL);
    CHECK_ERROR(ringer_level_create(builder, &level, &error), RINGER_STATUS_BAD_LEVEL, error, "no fixed solids");
    REFUSED(ringer_builder_add_box(builder, &high, &low, RINGER_CONTENTS_SOLID), INVALID, "min is above max");
    REFUSED(ringer_builder_add_box(builder, &low, &(RingerVec3){1, NAN, 1}, RINGER_CONTENTS_SOLID), INVALID, "NaN");
    REFUSED(ringer_builder_add_box(builder, &low, &high, 0), INVALID, "contents");
    REFUSED(ringer_builder_add_box(builder, NULL, &high, RINGER_CONTENTS_SOLID), NULL, "min is null");
    REFUSED(ringer_builder_add_convex(builder, flat, 4, sizeof *flat, RINGER_CONTENTS_SOLID), INVALID, "one plane");
    REFUSED(ringer_builder_add_mesh(builder, flat, 4, sizeof *flat, (uint32_t[]){0, 1, 4}, 1, RINGER_CONTENTS_SOLID),
            INVALID, "vertex 4");

    RingerEntity entity;
    ringer_entity_init(&entity, sizeof entity);
    entity.position.x = 900000;
    REFUSED(ringer_builder_add_entity(builder, &entity), INVALID, "position");
    entity.kind = RINGER_ENTITY_PAD;
    entity.max = high;
    REFUSED(ringer_builder_add_entity(builder, &entity), INVALID, "target above");

    uint32_t count = 1;
    CHECK_OK(ringer_builder_add_box(builder, &low, &high, RINGER_CONTENTS_SOLID));
    CHECK_OK(ringer_level_create(builder, &level, NULL));
    CHECK(!ringer_level_get_entities(level, NULL, 0, 0, &count, NULL) && count == 0);
    ringer_level_destroy(level);
    ringer_builder_destroy(builder);
}

TEST(a_loader_reads_a_map_in_the_hosts_space) {
    const RingerSpace unity = {sizeof unity, RINGER_UP_Y, RINGER_HANDEDNESS_LEFT, 1};
    RingerLoader *loader;
    RingerLevel *level;
    Map map = CUBE;
    CHECK_OK(ringer_loader_create_from_bsp(&map, sizeof map, &unity, NULL, NULL, &loader, NULL));
    memset(&map, 0, sizeof map);
    CHECK_OK(ringer_loader_wait(loader) || ringer_loader_get_level(loader, &level) || ringer_loader_destroy(loader));
    CHECK_NEAR(ray(level, (RingerVec3){0, 10, 0}, (RingerVec3){0, 0, 0}).end.y, 2, 0.01);
    ringer_level_destroy(level);
}

TEST(a_loader_names_the_fault_in_a_map) {
    RingerLoader *loader;
    RingerLoaderStatus status;
    RingerLevel *level;
    CHECK_OK(ringer_loader_create_from_bsp(&CUBE, sizeof CUBE - 200, NULL, NULL, NULL, &loader, NULL));
    CHECK_REFUSED(loader, loader, ringer_loader_wait(loader), RINGER_STATUS_BAD_LEVEL, "cut short");
    CHECK_OK(ringer_loader_set_rules(loader, NULL));
    CHECK_REFUSED(loader, loader, ringer_loader_poll(loader, &status, sizeof status), RINGER_STATUS_BAD_LEVEL,
                  "cut short");
    CHECK_REFUSED(loader, loader, ringer_loader_get_level(loader, &level), RINGER_STATUS_NOT_FOUND, "not been read");
    CHECK_OK(ringer_loader_destroy(loader));
}
