// The engine's space: Y up, right-handed, metres.
#pragma once

#include <ringer.hpp>

using Vec3 = RingerVec3;

inline const RingerSpace SPACE = ringer::space(RINGER_UP_Y, RINGER_HANDEDNESS_RIGHT, 1);
constexpr Vec3 UP = {0, 1, 0};

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline Vec3 level(Vec3 a) { return {a.x, 0, a.z}; }
inline Vec3 at_most(Vec3 a, float limit) { return length(a) > limit ? a * (limit / length(a)) : a; }
