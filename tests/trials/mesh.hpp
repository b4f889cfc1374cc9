// A level as triangles, which the physics engine and Ringer are both given.
#pragma once

#include "vector.hpp"

#include <string>

struct Mesh {
    std::vector<Vec3> vertices;
    std::vector<uint32_t> indices;

    // A box whose top and bottom both rise by `rise` along X, which is then turned about the origin by `degrees`, and
    // moved by `offset`.
    void add_slab(Vec3 min, Vec3 max, float rise = 0, float degrees = 0, Vec3 offset = {});
    float lowest() const;
};

std::string read_file(const std::string &path);
Mesh read_obj(const std::string &path);
