// The level, as boxes that the physics engine and Ringer are both given. It is the same from either squad's end.
#pragma once

#include "vector.hpp"

struct Box {
    Vec3 min, max;

    Vec3 center() const { return (min + max) * 0.5f; }
    bool is_within(Vec3 point, float margin) const {
        return point.x > min.x - margin && point.x < max.x + margin && point.z > min.z - margin &&
               point.z < max.z + margin && point.y > min.y - margin && point.y < max.y;
    }
};

struct Layout {
    std::vector<Box> walls, ladders, doors;
    std::vector<Vec3> zones;
    std::vector<Vec3> spawns[2]; // Red's and blue's.
};

constexpr float ZONE_RADIUS = 4;
// Doors slide up when a soldier comes near. Their models are numbered from 1, in the layout's order.
constexpr float DOOR_TRAVEL = 2.4f, DOOR_SPEED = 4, DOOR_REACH = 2;

Layout depot();
ringer::Level level_for_bots(const Layout &layout);
