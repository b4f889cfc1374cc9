// Measures how well bots move in a capsule controller that was written elsewhere. README.md defines the figures.
#include "levels.hpp"
#include "trial.hpp"

#include <algorithm>
#include <functional>
#include <map>

constexpr const char *USAGE = R"(usage: LEVEL RULES.toml [OPTION]...
  LEVEL is tower, garden, or the path of an OBJ file with Y up, in metres.
  --seed 1  --skill 4  --trips 200  --bot-minutes 80
  --only trips|jumps|fight
  --check          fail if a figure misses its mark
  --calibrate      first measure the characters in the garden, and play by the rules that fit
  --verbose        list each failure
  --trace N        with --only: print that trip, jump or fall frame by frame
  --record FILE    with --only: write a replay
How the characters really move, whatever the rules say:
  --speed 5  --jump 6.5  --gravity 20  --step 0.35  --acceleration 40  --air-grip 0.25
  --feed-back      a wall takes away the speed that it stops)";

constexpr double LEAST_ARRIVED = 98, LEAST_LANDED = 99, MOST_STUCK = 0.5, MOST_MISFIT = 3;
constexpr int64_t BOT_MINUTES_A_FALL = 80;

namespace {

struct Options {
    Trial trial;
    std::string level, only;
    bool checks = false, calibrates = false;

    bool runs(const char *part) const { return only.empty() || only == part; }
};

using Setter = std::function<bool(const std::string &)>;

template <class T> Setter between(T &field, double least, double most) {
    return [&field, least, most](const std::string &word) {
        char *end;
        const double value = std::strtod(word.c_str(), &end);
        if (word.empty() || *end || !(value >= least && value <= most)) return false;
        field = static_cast<T>(value);
        return std::is_floating_point_v<T> || value == std::floor(value);
    };
}

Options parse(const std::vector<std::string> &words) {
    if (words.size() < 2) throw std::runtime_error(USAGE);
    Options options;
    Trial &trial = options.trial;
    const std::map<std::string, bool *> switches = {{"--check", &options.checks},
                                                    {"--calibrate", &options.calibrates},
                                                    {"--verbose", &trial.verbose},
                                                    {"--feed-back", &trial.motor.feeds_back}};
    const std::map<std::string, Setter> setters = {
        {"--seed", between(trial.seed, 1, 1e9)},
        {"--skill", between(trial.skill, 1, 5)},
        {"--trips", between(trial.trips, 1, 1e6)},
        {"--bot-minutes", between(trial.bot_minutes, 1, 1e6)},
        {"--trace", between(trial.traced, 0, 1e9)},
        {"--speed", between(trial.motor.speed, 0.1, 50)},
        {"--jump", between(trial.motor.capsule.jump_speed, 0.1, 50)},
        {"--gravity", between(trial.motor.capsule.gravity, 0.1, 200)},
        {"--step", between(trial.motor.capsule.step_height, 0, 1)},
        {"--acceleration", between(trial.motor.acceleration, 0.1, 1e4)},
        {"--air-grip", between(trial.motor.air_grip, 0, 1)},
        {"--record", [&](const std::string &path) { return !(trial.record = path).empty(); }},
        {"--only",
         [&](const std::string &part) {
             options.only = part;
             return part == "trips" || part == "jumps" || part == "fight";
         }},
    };
    for (size_t at = 2; at < words.size(); at++) {
        const std::string &option = words[at];
        if (switches.count(option)) *switches.at(option) = true;
        else if (!setters.count(option) || ++at == words.size()) throw std::runtime_error(USAGE);
        else if (!setters.at(option)(words[at])) throw std::runtime_error(option + " cannot be \"" + words[at] + "\"");
    }
    if (options.only.empty() && (trial.traced >= 0 || !trial.record.empty()))
        throw std::runtime_error("--trace and --record need --only");
    options.level = words[0].substr(words[0].rfind('/') + 1);
    trial.mesh = words[0] == "tower" ? tower() : words[0] == "garden" ? garden() : read_obj(words[0]);
    trial.rules_toml = read_file(words[1]);
    return options;
}

RingerMovementRules calibrate(Trial trial) {
    trial.mesh = garden();
    trial.trips = 40;
    trial.verbose = false;
    trial.record.clear();
    trial.traced = -1;
    ringer::Builder builder = builder_of(trial.mesh);
    return try_trips(trial, ringer::Level(builder)).calibrated;
}

} // namespace

int main(int count, char **words) try {
    Options options = parse({words + 1, words + count});
    Trial &trial = options.trial;
    ringer::Builder builder = builder_of(trial.mesh);
    const ringer::Level level(builder);
    bool all_met = true;
    const auto begin_line = [&](const char *part, bool met) {
        std::printf("%-6s %-12s seed %u %-5s %-6s ", physics_name(), options.level.c_str(), trial.seed, part,
                    met ? "ok" : "MISSED");
        all_met &= met;
    };
    if (options.calibrates) {
        const RingerMovementRules fitted = *(trial.movement = calibrate(trial));
        const double speed = 100 * (fitted.run_speed / trial.motor.speed - 1);
        const double jump = 100 * (fitted.jump_speed / trial.motor.capsule.jump_speed - 1);
        const double gravity = 100 * (fitted.gravity / trial.motor.capsule.gravity - 1);
        begin_line("rules", std::max({std::abs(speed), std::abs(jump), std::abs(gravity)}) <= MOST_MISFIT);
        std::printf(
            "speed %+.1f%%, jump %+.1f%%, gravity %+.1f%%; acceleration_ms %d, air_grip %.2f, step_height %.2f\n",
            speed, jump, gravity, fitted.acceleration_ms, fitted.air_grip, fitted.step_height);
    }
    if (options.runs("trips")) {
        const TripFigures trips = try_trips(trial, level);
        begin_line("trips", trips.arrived.percent() >= LEAST_ARRIVED && trips.stuck.percent() < MOST_STUCK);
        std::printf("%.1f%% of %u arrive, in %.2f of the estimate; stuck %.2f%%\n", trips.arrived.percent(),
                    trial.trips, trips.arrived.count ? trips.seconds / trips.estimated_seconds : 0,
                    trips.stuck.percent());
    }
    if (options.runs("jumps")) {
        const JumpFigures jumps = try_jumps(trial, level);
        begin_line("jumps", jumps.links == 0 || jumps.landed.percent() >= LEAST_LANDED);
        std::printf("%.1f%% of %lld land, over %lld links; no bot would take %lld more\n", jumps.landed.percent(),
                    static_cast<long long>(jumps.landed.of), static_cast<long long>(jumps.links - jumps.untried_links),
                    static_cast<long long>(jumps.untried_links));
    }
    if (options.runs("fight")) {
        const FightFigures fight = try_fight(trial, level);
        begin_line("fight", fight.falls * BOT_MINUTES_A_FALL <= trial.bot_minutes && fight.kills > 0 &&
                                fight.stuck.percent() < MOST_STUCK);
        std::printf("%lld fatal falls and %lld kills in %u bot-minutes; stuck %.2f%%\n",
                    static_cast<long long>(fight.falls), static_cast<long long>(fight.kills), trial.bot_minutes,
                    fight.stuck.percent());
    }
    return options.checks && !all_met;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s: %s\n", words[0], error.what());
    return 2;
}
