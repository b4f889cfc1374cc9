// The three trials, and what they share: their settings, and what counts as arrived and as stuck.
#pragma once

#include "host.hpp"

struct Trial {
    Mesh mesh;
    std::string rules_toml, record;
    Motor motor;
    uint32_t seed = 1, trips = 200, bot_minutes = 80;
    float skill = 4;
    bool verbose = false;
    // The trip, jump or fall to print frame by frame, by its number in the list of failures.
    int64_t traced = -1;

    // In place of the file's, once they have been calibrated.
    std::optional<RingerMovementRules> movement;

    ringer::Rules rules() const {
        auto read = ringer::Rules::from_toml(rules_toml, SPACE);
        if (movement) read.set(*movement);
        return read;
    }
    Host start(const ringer::Level &level) const {
        ringer::Rules read = rules();
        Host host(mesh, level, read, motor, seed);
        if (!record.empty()) host.session.start_recording(record.c_str());
        return host;
    }
};

struct Share {
    int64_t count = 0, of = 0;

    void add(bool counts) { count += counts, of++; }
    double percent() const { return of ? 100.0 * static_cast<double>(count) / static_cast<double>(of) : 0; }
};

inline bool stands_at(const Character &character, Vec3 place) {
    const Vec3 offset = place - character.origin;
    return character.is_grounded() && length(level(offset)) < 0.6f && std::abs(offset.y) < 0.5f;
}

// A bot is stuck if it has somewhere to go, and stays within a metre of one spot for two seconds. Those seconds count.
class StuckWatch {
  public:
    // True in the frame in which it turns out to be stuck.
    bool watch(Vec3 origin, bool should_move, Share &stuck) {
        constexpr int64_t PATIENCE = 2 * FRAMES_A_SECOND;
        if (!should_move || frames_ == 0 || length(origin - spot_) > 1) spot_ = origin, frames_ = 0;
        frames_++;
        stuck.add(frames_ > PATIENCE);
        if (frames_ == PATIENCE) stuck.count += PATIENCE;
        return frames_ == PATIENCE;
    }

  private:
    Vec3 spot_{};
    int64_t frames_ = 0;
};

struct TripFigures {
    Share arrived, stuck;
    double seconds = 0, estimated_seconds = 0; // Of the trips that arrived.
    RingerMovementRules calibrated{};
};

struct JumpFigures {
    Share landed;
    int64_t links = 0, untried_links = 0;
};

struct FightFigures {
    Share stuck;
    int64_t falls = 0, kills = 0;
};

TripFigures try_trips(const Trial &trial, const ringer::Level &level);
JumpFigures try_jumps(const Trial &trial, const ringer::Level &level);
FightFigures try_fight(const Trial &trial, const ringer::Level &level);
