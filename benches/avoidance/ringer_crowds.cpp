#include "../recast/support.hpp"
#include "crowd.hpp"

constexpr float SKILL = 4;
// Bots hold it, but its shots do nothing here.
constexpr uint32_t WEAPON = 1;

namespace {

class Capsules : public Crowd {
  public:
    Capsules(const Venue &venue, ringer::Rules rules, uint32_t seed)
        : host_(venue.mesh, venue.level, rules, Motor(), seed, venue.most_agents) {}

    Vec3 position(uint32_t agent) override { return host_.characters[agent].origin; }

  protected:
    Character &enter(Vec3 place) {
        Character &character = host_.character(static_cast<uint32_t>(host_.characters.size()));
        host_.spawn(character, place);
        return character;
    }

    Host host_;
};

class Bots : public Capsules {
  public:
    using Capsules::Capsules;

    void add(Vec3 place) override {
        Character &character = host_.seat(enter(place).id, SKILL);
        character.team = RINGER_TEAM_RED;
        character.weapon = WEAPON;
        character.weapons = 1 << WEAPON;
        character.ammo[WEAPON] = -1;
    }
    void send(uint32_t agent, Vec3 goal) override {
        host_.session.call(ringer_bot_send, host_.characters[agent].bot, &goal);
    }
    double play_frame() override {
        const double seconds = processor_seconds([&] { host_.think(); });
        host_.move_all();
        return seconds;
    }
};

class Agents : public Capsules {
  public:
    using Capsules::Capsules;

    void add(Vec3 place) override {
        enter(place);
        agents_.push_back(ringer::defaults(ringer_crowd_agent_init));
    }
    void send(uint32_t agent, Vec3 goal) override {
        auto request = ringer::defaults(ringer_path_request_init);
        request.from = position(agent);
        request.to = goal;
        request.radius = 0.4f;
        request.abilities = 0;
        if (agents_[agent].path) host_.session.call(ringer_path_release, agents_[agent].path);
        agents_[agent].path = host_.session.read<RingerPath>(ringer_path_find, &request);
    }
    double play_frame() override {
        for (const Character &character : host_.characters) {
            agents_[character.id].origin = character.origin;
            agents_[character.id].velocity = character.velocity;
        }
        const double seconds = processor_seconds([&] {
            host_.session.call(ringer_session_step);
            const auto &moves = host_.session.steer_crowd(agents_, 1000 / FRAMES_A_SECOND);
            for (Character &character : host_.characters)
                character.command.wish = moves[character.id].velocity * (1 / Motor().speed);
        });
        host_.move_all();
        return seconds;
    }

  private:
    std::vector<RingerCrowdAgent> agents_;
};

ringer::Rules rules_of(const Venue &venue, bool teams) {
    ringer::Rules rules = ringer::Rules::from_toml(venue.rules_toml, SPACE);
    auto mode = rules.read<RingerModeRules>(ringer_rules_get_mode);
    mode.teams = teams;
    rules.set(mode);
    return rules;
}

} // namespace

std::unique_ptr<Crowd> team_of_bots(const Venue &venue, uint32_t seed) {
    return std::make_unique<Bots>(venue, rules_of(venue, true), seed);
}

std::unique_ptr<Crowd> rival_bots(const Venue &venue, uint32_t seed) {
    return std::make_unique<Bots>(venue, rules_of(venue, false), seed);
}

std::unique_ptr<Crowd> ringer_agents(const Venue &venue, uint32_t seed) {
    return std::make_unique<Agents>(venue, rules_of(venue, false), seed);
}
