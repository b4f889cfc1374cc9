// A crowd of soldiers, whoever steers them.
#pragma once

#include "host.hpp"

class Crowd {
  public:
    virtual ~Crowd() = default;
    // Agents are numbered from 0, in the order in which they are added.
    virtual void add(Vec3 place) = 0;
    virtual void send(uint32_t agent, Vec3 goal) = 0;
    virtual Vec3 position(uint32_t agent) = 0;
    // Gives the processor time that the steering took, in seconds.
    virtual double play_frame() = 0;
};

struct Venue {
    Mesh mesh;
    ringer::Level level;
    std::string rules_toml;
    uint32_t most_agents;
};

// Ringer's bots, of one team or each for itself, in colliding capsules.
std::unique_ptr<Crowd> team_of_bots(const Venue &venue, uint32_t seed);
std::unique_ptr<Crowd> rival_bots(const Venue &venue, uint32_t seed);
// The same capsules, steered by ringer_crowd_steer.
std::unique_ptr<Crowd> ringer_agents(const Venue &venue, uint32_t seed);
// DetourCrowd, which moves its agents itself, and lets them overlap.
std::unique_ptr<Crowd> detour_agents(const Venue &venue, uint32_t seed);
