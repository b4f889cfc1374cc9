#include "level.hpp"

// Low walls hide a soldier who crouches, and containers one who stands.
constexpr float LOW = 1.25f, HIGH = 2.6f, ROOF = 3.2f;

static Vec3 opposite(Vec3 point) { return {-point.x, point.y, -point.z}; }

static void add_pair(std::vector<Box> &boxes, Box box) {
    boxes.push_back(box);
    boxes.push_back({{-box.max.x, box.min.y, -box.max.z}, {-box.min.x, box.max.y, -box.min.z}});
}

Layout depot() {
    Layout layout;
    const auto wall = [&](float x, float z, float far_x, float far_z, float top, float bottom = 0) {
        add_pair(layout.walls, {{x, bottom, z}, {far_x, top, far_z}});
    };
    layout.walls.push_back({{-36, -1, -23}, {36, 0, 23}});
    wall(-36, -23, 36, -22, 8);
    wall(35, -22, 36, 22, 8);
    wall(28, -7, 28.5f, 7, 4); // It shelters the spawns.

    // A house in the middle, with a door in each end and a ladder up each side.
    layout.walls.push_back({{-5, ROOF - 0.3f, -5}, {5, ROOF, 5}});
    wall(-5, 4.6f, 5, 5, ROOF);
    wall(4.6f, -5, 5, 1, ROOF);
    wall(4.6f, 3, 5, 5, ROOF);
    wall(4.6f, 1, 5, 3, ROOF, DOOR_TRAVEL);
    wall(4.6f, -5, 5, 5, ROOF + LOW, ROOF);
    wall(1, -1.5f, 1.5f, 1.5f, LOW);
    add_pair(layout.doors, {{4.7f, 0, 1}, {4.9f, DOOR_TRAVEL, 3}});
    add_pair(layout.ladders, {{1.5f, 0, 5}, {2.5f, ROOF + 0.3f, 5.2f}});

    wall(19, 9, 21.5f, 15, HIGH);
    wall(17, -16, 23, -13.5f, HIGH);
    wall(12, -5, 14.5f, 0, HIGH);
    wall(9, 16, 11.5f, 22, HIGH);
    wall(7, -12, 9.5f, -9, HIGH);
    wall(21, -3, 21.5f, 2, LOW);
    wall(14, 5, 14.5f, 9, LOW);
    wall(12, -20, 12.5f, -16, LOW);
    wall(3, 11, 3.5f, 15, LOW);
    wall(3, -18.5f, 3.5f, -15, LOW);
    wall(-2, 9, 1, 9.5f, LOW);
    wall(26, 15, 26.5f, 19, LOW);
    wall(25, -12, 25.5f, -9, LOW);

    layout.zones = {{0, 0, 0}, {0, 0, 15}, {0, 0, -15}};
    for (const float z : {-5.0f, -2.5f, 0.0f, 2.5f, 5.0f}) {
        layout.spawns[0].push_back({32, 0, z});
        layout.spawns[1].push_back(opposite({32, 0, z}));
    }
    return layout;
}

ringer::Level level_for_bots(const Layout &layout) {
    ringer::Builder builder(SPACE);
    for (const Box &box : layout.walls) builder.add_box(box.min, box.max);
    for (const Box &box : layout.ladders) builder.add_box(box.min, box.max, RINGER_CONTENTS_LADDER);
    for (const Box &box : layout.doors) {
        auto door = ringer::defaults(ringer_mover_settings_init);
        door.travel = UP * DOOR_TRAVEL;
        door.speed = DOOR_SPEED;
        builder.read<uint32_t>(ringer_builder_begin_mover, &door);
        builder.add_box(box.min, box.max);
        builder.call(ringer_builder_end_mover);
    }
    for (const uint32_t team : {RINGER_TEAM_RED, RINGER_TEAM_BLUE})
        for (const Vec3 place : layout.spawns[team - 1]) {
            auto spawn = ringer::defaults(ringer_entity_init);
            spawn.kind = RINGER_ENTITY_SPAWN;
            spawn.position = place + UP * 0.1f;
            spawn.team = team;
            builder.add(spawn);
        }
    return ringer::Level(builder);
}
