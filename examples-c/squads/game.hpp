// A military shooter: two squads fight over three zones. It takes a command for each soldier, and does not care whether
// a person or a bot gave it.
#pragma once

#include "physics.hpp"

#include <array>
#include <random>

constexpr int FRAME_MS = 16;
constexpr float FRAME_SECONDS = FRAME_MS / 1000.0f;
// Weapons 1 to 5 are main weapons.
constexpr uint32_t PISTOL = 6, KNIFE = 7, GRENADE = 8;

// The part that Ringer reads is its own struct, so a snapshot needs no copying.
struct Soldier : RingerPlayer {
    RingerCommand command{};
    uint32_t main_weapon = 1;
    Vec3 home{}; // Where it spawns.
    int32_t full_health = 0;
    Vec3 drive{}; // The level velocity that the controller is asked for.
    float bloom = 0, sights = 0, healed = 0, recharged = 0, stride = 0;
    int32_t trigger_ms = 0, offhand_wait_ms = 0;
    uint32_t burst_left = 0;
    int64_t hit_at = 0;
    int kills = 0, deaths = 0;

    bool is_alive() const { return life == RINGER_LIFE_ALIVE; }
    bool is_grounded() const { return flags & RINGER_BODY_GROUNDED; }
    bool is_crouched() const { return flags & RINGER_BODY_CROUCHED; }
    bool presses(uint32_t button) const { return command.buttons & button; }
};

struct Grenade : RingerMissile {
    int32_t fuse_ms = 0;
};

class Game {
  public:
    Game(const Layout &layout, ringer::Rules &rules, uint32_t seed);

    // Its id is its place in `soldiers`. Without `health` it has the rules'.
    Soldier &enlist(uint32_t team, uint32_t main_weapon, Vec3 home, int32_t health = 0);
    ringer::Snapshot snapshot() const;
    // Runs each soldier's command for one frame.
    void advance();

    Vec3 eye(const Soldier &soldier) const;
    bool is_clear(Vec3 from, Vec3 to) const { return !physics_.cast_ray(from, to); }

    int64_t time_ms = 0;
    std::vector<Soldier> soldiers;
    std::vector<RingerEvent> events; // Of the last frame.
    std::vector<RingerObjective> zones;
    std::vector<RingerSmoke> smoke;
    int32_t scores[2] = {0, 0};
    std::array<RingerWeaponRules, RINGER_MAX_WEAPONS> weapons{};

  private:
    // game.cpp
    void spawn(Soldier &soldier);
    void move(Soldier &soldier);
    void heal(Soldier &soldier);
    void hurt(Soldier &victim, Soldier &attacker, uint32_t weapon, float damage);
    void work_doors();
    void count_zones();
    void blow_smoke();
    RingerEvent &announce(uint32_t kind, const Soldier &soldier);
    // weapons.cpp
    void handle_weapon(Soldier &soldier);
    bool wants_shot(Soldier &soldier, const RingerWeaponRules &weapon);
    void fire(Soldier &soldier, const RingerWeaponRules &weapon);
    void use_offhand(Soldier &soldier);
    void trace_shot(Soldier &shooter, uint32_t weapon, Vec3 direction);
    void fly_grenades();
    float between(float low, float high) { return low + (high - low) * static_cast<float>(rng_() % 65536) / 65536; }

    Layout layout_;
    RingerMovementRules movement_;
    RingerVitalRules vitals_;
    RingerTimingRules timing_;
    Physics physics_;
    std::minstd_rand rng_;
    std::vector<RingerMover> doors_;
    std::vector<Grenade> grenades_;
    uint32_t thrown_ = 0;
    std::vector<uint32_t> holders_; // By zone: the team that holds it, or none.
};
