// The engine's own character controller, of the usual kind and nothing like Quake's: steady acceleration, no friction,
// feet that cling to slopes, and no steering in the air. A ringer::Scene stands in for the engine's collision.
#pragma once

#include "vector.hpp"

class Controller {
  public:
    // `pace` multiplies the speeds that the rules state, to show what happens when the rules are wrong.
    Controller(const RingerMovementRules &rules, float pace) : rules_(rules), pace_(pace) {}

    void move(ringer::Scene &scene, RingerPlayer &player, const RingerCommand &command, float seconds) const;

  private:
    RingerHit sweep(ringer::Scene &scene, const RingerPlayer &player, Vec3 from, Vec3 offset) const;
    Vec3 slide(ringer::Scene &scene, const RingerPlayer &player, Vec3 from, Vec3 offset) const;
    bool is_floor(const RingerHit &hit) const { return hit.fraction < 1 && hit.normal.y >= rules_.min_ground_normal; }
    void walk(ringer::Scene &scene, RingerPlayer &player, float seconds) const;
    void fall(ringer::Scene &scene, RingerPlayer &player, float seconds) const;

    RingerMovementRules rules_;
    float pace_;
};
