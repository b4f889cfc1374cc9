/* One mesh level, told as Z-up units, as Y-up metres, as those mirrored, and in centimetres. */
#include "harness.h"

#include <stdlib.h>

enum { MOST_WAYPOINTS = 64, PATHS = 100, LARGEST_FILE = 1 << 16 };

static const RingerSpace FILE_SPACE = {sizeof(RingerSpace), RINGER_UP_Y, RINGER_HANDEDNESS_RIGHT, 1};
static const RingerSpace SPACES[] = {
    {sizeof(RingerSpace), RINGER_UP_Z, RINGER_HANDEDNESS_RIGHT, 32},
    {sizeof(RingerSpace), RINGER_UP_Y, RINGER_HANDEDNESS_LEFT, 1},
    {sizeof(RingerSpace), RINGER_UP_Z, RINGER_HANDEDNESS_LEFT, 100},
};

/* From the file's axes. */
static RingerVec3 told_in(const RingerSpace *space, RingerVec3 point) {
    float scale = space->units_per_metre, side = space->handedness == RINGER_HANDEDNESS_RIGHT ? 1 : -1;
    if (space->up == RINGER_UP_Y) return (RingerVec3){point.x * scale, point.y * scale, point.z * scale * side};
    return (RingerVec3){point.x * scale, -point.z * scale * side, point.y * scale};
}

static RingerSession *start_on(RingerBuilder *builder) {
    RingerLevel *level;
    RingerSession *session;
    CHECK_OK(ringer_level_create(builder, &level, NULL) || ringer_session_create(level, NULL, NULL, &session, NULL));
    ringer_builder_destroy(builder);
    ringer_level_destroy(level);
    return session;
}

static const char *yard(void) {
    static char text[LARGEST_FILE];
    FILE *file = fopen("examples-c/engine/yard.obj", "rb");
    if (!CHECK(file)) return "";
    CHECK(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    return text;
}

/* The yard's faces are convex, and count their vertices back from the latest. */
static RingerSession *start_from_triangles(const RingerSpace *space) {
    static RingerVec3 vertices[1024];
    static uint32_t indices[3 * 1024];
    uint32_t vertex_count = 0, triangle_count = 0, mirrored = space->handedness == RINGER_HANDEDNESS_LEFT;
    for (const char *line = yard(); *line; line = strchr(line, '\n') + 1) {
        RingerVec3 vertex;
        if (sscanf(line, "v %f %f %f", &vertex.x, &vertex.y, &vertex.z) == 3)
            vertices[vertex_count++] = told_in(space, vertex);
        if (*line != 'f') continue;
        char *rest;
        long first = strtol(line + 1, &rest, 10), last = strtol(rest, &rest, 10);
        while (*rest == ' ') {
            uint32_t *triangle = &indices[3 * triangle_count++];
            triangle[0] = vertex_count + (uint32_t)first;
            triangle[1 + mirrored] = vertex_count + (uint32_t)last;
            triangle[2 - mirrored] = vertex_count + (uint32_t)(last = strtol(rest, &rest, 10));
        }
    }
    RingerBuilder *builder;
    ringer_builder_create(space, &builder, NULL);
    CHECK_OK(ringer_builder_add_mesh(builder, vertices, vertex_count, sizeof *vertices, indices, triangle_count,
                                     RINGER_CONTENTS_SOLID));
    return start_on(builder);
}

static uint32_t find_waypoints(RingerSession *session, RingerVec3 from, RingerVec3 to, RingerWaypoint *waypoints) {
    RingerPath path = request_path(session, from, to, RINGER_ABILITY_JUMP | RINGER_ABILITY_DROP);
    uint32_t count = 0;
    CHECK(finish_path(session, path).state == RINGER_PATH_VALID);
    CHECK_OK(ringer_path_get_waypoints(session, path, waypoints, MOST_WAYPOINTS, sizeof *waypoints, &count));
    ringer_path_release(session, path);
    return count;
}

TEST(a_mesh_yields_the_same_paths_in_every_space) {
    RingerBuilder *builder;
    ringer_builder_create(&FILE_SPACE, &builder, NULL);
    CHECK_OK(ringer_builder_add_obj(builder, yard(), strlen(yard()), NULL, RINGER_CONTENTS_SOLID));
    RingerSession *original = start_on(builder);
    for (const RingerSpace *space = SPACES; space < SPACES + COUNT_OF(SPACES); space++) {
        RingerSession *session = start_from_triangles(space);
        uint32_t corners = 0;
        for (int pair = 0; pair < PATHS; pair++) {
            RingerVec3 from, to;
            RingerWaypoint wanted[MOST_WAYPOINTS], got[MOST_WAYPOINTS];
            CHECK_OK(ringer_ground_pick_random(original, NULL, &from) ||
                     ringer_ground_pick_random(original, &from, &to));
            uint32_t count = find_waypoints(original, from, to, wanted);
            if (!CHECK(find_waypoints(session, told_in(space, from), told_in(space, to), got) == count)) continue;
            for (uint32_t i = 0; i < count; i++) {
                RingerVec3 a = told_in(space, wanted[i].position), b = got[i].position;
                CHECK(hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z) < 0.001f * space->units_per_metre);
                CHECK(got[i].travel == wanted[i].travel);
            }
            corners += count - 2;
        }
        CHECK(corners > PATHS);
        ringer_session_destroy(session);
    }
    ringer_session_destroy(original);
}

TEST(a_file_keeps_its_own_axes_and_a_bad_one_changes_nothing) {
    static const char FLOOR[] = "v 0 2 0\nv 0 2 4\nv 4 2 0\nf 1 2 3\n",
                      BAD[] = "v 0 9 0\nv 0 9 4\nv 4 9 0\nf 1 2 3\nf 1 2 4";
    RingerBuilder *builder;
    RingerLevel *level;
    RingerError error;
    ringer_builder_create(NULL, &builder, NULL);
    CHECK_OK(ringer_builder_add_obj(builder, FLOOR, strlen(FLOOR), &FILE_SPACE, RINGER_CONTENTS_SOLID));
    CHECK_REFUSED(builder, builder,
                  ringer_builder_add_obj(builder, BAD, strlen(BAD), &FILE_SPACE, RINGER_CONTENTS_SOLID),
                  RINGER_STATUS_BAD_LEVEL, "line 5");
    CHECK_ERROR(ringer_level_create_from_pk3(FLOOR, strlen(FLOOR), NULL, NULL, &level, &error), RINGER_STATUS_BAD_LEVEL,
                error, "not a pk3 archive");
    RingerSession *session = start_on(builder);
    RingerVec3 place;
    CHECK_OK(ringer_ground_pick_random(session, NULL, &place));
    CHECK_NEAR(place.z, 64 + 24, 0.5);
    ringer_session_destroy(session);
}

TEST(a_gltf_file_is_in_metres_and_brings_its_markers) {
    static const char FLOOR[] =
        "{\"asset\": {\"version\": \"2.0\"},"
        "\"nodes\": [{\"mesh\": 0}, {\"name\": \"spawn_blue\", \"translation\": [1, 2, 3]}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": 3}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
        "\"buffers\": [{\"byteLength\": 36, \"uri\": "
        "\"data:;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAABBAAAAQQAAAAAAAAAA\"}]}";
    RingerBuilder *builder;
    RingerLevel *level;
    RingerEntity spawn;
    uint32_t first, count;
    ringer_builder_create(NULL, &builder, NULL);
    CHECK_REFUSED(builder, builder, ringer_builder_add_gltf(builder, FLOOR, 40, NULL, RINGER_CONTENTS_SOLID),
                  RINGER_STATUS_BAD_LEVEL, "JSON is malformed");
    CHECK_OK(ringer_builder_add_gltf(builder, FLOOR, sizeof FLOOR, NULL, RINGER_CONTENTS_SOLID));
    CHECK_OK(ringer_builder_get_last_solids(builder, &first, &count));
    CHECK(first == 0 && count == 1);
    CHECK_OK(ringer_level_create(builder, &level, NULL));
    ringer_entity_init(&spawn, sizeof spawn);
    CHECK_OK(ringer_level_get_entities(level, &spawn, 1, sizeof spawn, &count, NULL));
    CHECK(count == 1 && spawn.team == RINGER_TEAM_BLUE);
    CHECK(spawn.position.x == 32 && spawn.position.y == -96 && spawn.position.z == 64);
    ringer_builder_destroy(builder);
    ringer_level_destroy(level);
}
