// A deathmatch with whatever weapons, health and ammunition the rules have.
#pragma once

#include "controller.hpp"

#include <array>
#include <random>

constexpr uint32_t FRAME_MS = 16;

// Each of these derives from what the library reads of it, so a snapshot points straight at the game's own vectors.
struct Player : RingerPlayer {
    int64_t died_at_ms = 0;
    float stride = 0; // Since the last footstep.
    Vec3 anchor{}; // The spot that it has not got away from, and since when.
    int64_t anchored_at_ms = 0, stuck_ms = 0;
    int kills = 0, deaths = 0, own_fault_deaths = 0, pickups = 0;
};

struct Missile : RingerMissile {
    RingerFlight flight;
};

struct Item : RingerItem {
    int64_t back_at_ms;
};

struct Weapon : RingerWeaponRules {
    int shots = 0, hits = 0, kills = 0;
};

class Game {
  public:
    Game(const ringer::Level &level, ringer::Rules &rules, const std::vector<float> &skills, float pace, uint32_t seed);

    void play_frame();

    int64_t time_ms = 0;
    std::vector<Player> players;
    std::array<Weapon, RINGER_MAX_WEAPONS> weapons{};
    ringer::Session session;

  private:
    ringer::Snapshot snapshot() const;
    float roll() { return static_cast<float>(dice_() % 2001) / 1000 - 1; } // From -1 to 1.
    RingerEvent &announce(uint32_t kind, uint32_t player, Vec3 position);
    RingerHit ray(Vec3 from, Vec3 to, uint32_t mask, uint32_t ignore);
    Vec3 chest(const Player &player) const;
    void spawn(Player &player);
    void move(Player &player, const RingerCommand &command);
    void use_weapon(Player &player, const RingerCommand &command);
    void hurt(Player &victim, uint32_t attacker, uint32_t weapon, float damage);
    void burst(const Missile &missile);
    void fly_missiles();
    bool give(Player &player, const RingerItemRules &item) const;
    void tend_items();

    ringer::Scene scene_;
    RingerMovementRules movement_;
    RingerVitalRules vitals_;
    RingerTimingRules timing_;
    Controller controller_;
    std::minstd_rand dice_;
    std::vector<RingerItemRules> kinds_;
    std::vector<Vec3> spawns_;
    std::vector<Item> lying_, taken_;
    std::vector<Missile> missiles_;
    std::vector<RingerEvent> events_;
    uint32_t missiles_fired_ = 0;
};
