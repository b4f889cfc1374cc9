// Bullet: the level's collision, and a btKinematicCharacterController for each soldier.
#pragma once

#include "level.hpp"

class Physics {
  public:
    struct Step {
        Vec3 feet;
        bool grounded;
    };
    struct Hit {
        Vec3 point, normal;
    };

    Physics(const Layout &layout, const RingerMovementRules &rules);
    ~Physics();

    void add(uint32_t id, Vec3 feet);
    void remove(uint32_t id);
    // At a level velocity, under gravity.
    Step walk(uint32_t id, Vec3 velocity, bool jumps, float seconds);
    // At any velocity, without.
    Step climb(uint32_t id, Vec3 velocity, float seconds);
    void place_door(size_t door, Vec3 center);
    // Against the level and its doors.
    std::optional<Hit> cast_ray(Vec3 from, Vec3 to) const;

  private:
    struct World;
    std::unique_ptr<World> world_;
};
