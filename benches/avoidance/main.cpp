// Crowds that swap sides through doors and corridors, and the cost of 500 agents, beside DetourCrowd.
#include "crowd.hpp"

#include <algorithm>
#include <random>

constexpr const char *USAGE = "usage: RULES.toml passages|cost|check\n"
                              "   or: RULES.toml WIDTH LENGTH DEGREES COUNT STEERING SEED, which prints every position";
constexpr uint32_t SEEDS = 20;
// A run that has not ended by the first has failed. The second is the mark at the door that `check` tries.
constexpr float MOST_SECONDS = 60, MARK_SECONDS = 20;
// An agent is at its goal within a body's width.
constexpr float ARRIVED = 0.8f;
constexpr float ROOM = 10, WALL_HEIGHT = 3;

namespace {

struct Steering {
    const char *name;
    std::unique_ptr<Crowd> (*make)(const Venue &, uint32_t seed);
    // Rivals go on dodging each other at their goals, so for them it is enough to have been there.
    bool must_stay = true;
};

const Steering STEERINGS[] = {
    {"team", team_of_bots}, {"rivals", rival_bots, false}, {"agents", ringer_agents}, {"Detour", detour_agents}};

// Two square rooms, and a way between them.
struct Passage {
    float width, length, degrees;
    uint32_t count;
};

const Passage DOORS[] = {{1.4f, 0.3f, 0, 12}, {1.4f, 0.3f, 0, 8}};
const Passage OTHERS[] = {{1.4f, 0.3f, 0, 2},    {1.4f, 0.3f, 0, 24}, {1.4f, 0.3f, 90, 12}, {1.4f, 0.3f, 35, 12},
                          {1.4f, 0.3f, 112, 12}, {1.2f, 0.3f, 0, 12}, {1.8f, 0.3f, 0, 12},  {2.4f, 0.3f, 0, 12},
                          {1.4f, 4, 0, 12},      {1.4f, 10, 60, 12},  {1.9f, 10, 0, 12},    {2.2f, 10, 0, 12},
                          {3, 10, 20, 24}};

Venue venue_of(Mesh mesh, const std::string &rules_toml, uint32_t most_agents) {
    ringer::Builder builder = builder_of(mesh);
    return {std::move(mesh), ringer::Level(builder), rules_toml, most_agents};
}

// A floor, with a wall round it, that reaches so far from the origin along X and Z.
Mesh walled_floor(float x, float z, float degrees) {
    Mesh mesh;
    mesh.add_slab({-x - 0.3f, -1, -z - 0.3f}, {x + 0.3f, 0, z + 0.3f}, 0, degrees);
    for (const float turn : {degrees, degrees + 180}) {
        mesh.add_slab({x, 0, -z}, {x + 0.3f, WALL_HEIGHT, z}, 0, turn);
        mesh.add_slab({-x, 0, z}, {x, WALL_HEIGHT, z + 0.3f}, 0, turn);
    }
    return mesh;
}

Mesh rooms_of(const Passage &passage) {
    const float half = passage.length / 2;
    Mesh mesh = walled_floor(half + ROOM, ROOM / 2, passage.degrees);
    for (const float turn : {passage.degrees, passage.degrees + 180})
        mesh.add_slab({-half, 0, passage.width / 2}, {half, WALL_HEIGHT, ROOM / 2}, 0, turn);
    return mesh;
}

float between(std::minstd_rand &rng, float low, float high) {
    return low + (high - low) * static_cast<float>(rng() % 10000) / 10000;
}

// Adds a place that `draw` gives, clear of the others.
template <class Draw> void add_apart(std::vector<Vec3> &places, Draw draw) {
    for (int tries = 0; tries < 10000; tries++) {
        const Vec3 place = draw();
        if (std::any_of(places.begin(), places.end(), [&](Vec3 other) { return length(other - place) < 1.3f; }))
            continue;
        return places.push_back(place);
    }
    throw std::runtime_error("there is no room for so many");
}

// The seconds until all are at their goals at once. Each is sent to where one in the other room began.
float swap_sides(const Passage &passage, const Venue &venue, const Steering &steering, uint32_t seed, bool prints) {
    const std::unique_ptr<Crowd> owned = steering.make(venue, seed);
    Crowd &crowd = *owned;
    std::vector<bool> is_there(passage.count);
    std::minstd_rand rng(seed * 7919);
    std::vector<Vec3> places;
    for (uint32_t agent = 0; agent < passage.count; agent++) {
        const float angle = (passage.degrees + (agent % 2 ? 180 : 0)) * 0.01745329f;
        const Vec3 along = {std::cos(angle), 0, std::sin(angle)}, across = {-along.z, 0, along.x};
        add_apart(places, [&] {
            const Vec3 depth = along * (passage.length / 2 + between(rng, 2, ROOM - 2));
            return depth + across * between(rng, 1.5f - ROOM / 2, ROOM / 2 - 1.5f);
        });
        crowd.add(places.back());
    }
    for (uint32_t agent = 0; agent < passage.count; agent++) crowd.send(agent, places[agent ^ 1]);
    for (int frame = 0; frame < MOST_SECONDS * FRAMES_A_SECOND; frame++) {
        crowd.play_frame();
        uint32_t arrived = 0;
        for (uint32_t agent = 0; agent < passage.count; agent++) {
            is_there[agent] =
                length(crowd.position(agent) - places[agent ^ 1]) < ARRIVED || (is_there[agent] && !steering.must_stay);
            arrived += is_there[agent];
            if (prints) std::printf("%s%c", text(crowd.position(agent)).c_str(), " \n"[agent + 1 == passage.count]);
        }
        if (arrived == passage.count) return static_cast<float>(frame) * FRAME_SECONDS;
    }
    return INFINITY;
}

// Prints a line of the table, and gives the longest time that Ringer took.
float try_passage(const Passage &passage, const std::string &rules_toml, bool with_detour) {
    const Venue venue = venue_of(rooms_of(passage), rules_toml, passage.count);
    std::printf("%4.1f m wide, %4.1f long, at %3.0f degrees, %2u agents:", passage.width, passage.length,
                passage.degrees, passage.count);
    float longest = 0;
    for (const Steering &steering : STEERINGS) {
        const bool is_detour = steering.make == detour_agents;
        if (is_detour && !with_detour) continue;
        std::vector<float> times;
        for (uint32_t seed = 1; seed <= SEEDS; seed++)
            times.push_back(swap_sides(passage, venue, steering, seed, false));
        const auto slowest = std::max_element(times.begin(), times.end()) - times.begin();
        std::sort(times.begin(), times.end());
        std::printf("  %s %2td/%u %4.1f %4.1f (%2td)", steering.name,
                    SEEDS - std::count(times.begin(), times.end(), INFINITY), SEEDS, times[SEEDS / 2], times.back(),
                    slowest + 1);
        if (!is_detour) longest = std::max(longest, times.back());
    }
    std::printf("\n");
    std::fflush(stdout);
    return longest;
}

// Agents cross a square with pillars, each to a new place when it arrives.
void measure_cost(const std::string &rules_toml) {
    constexpr uint32_t AGENTS = 500;
    constexpr int WARM_FRAMES = 2 * FRAMES_A_SECOND, TIMED_FRAMES = 20 * FRAMES_A_SECOND;
    constexpr float HALF = 40, PITCH = 10;
    Mesh mesh = walled_floor(HALF, HALF, 0);
    for (float x = PITCH - HALF; x < HALF; x += PITCH)
        for (float z = PITCH - HALF; z < HALF; z += PITCH)
            mesh.add_slab({x - 1, 0, z - 1}, {x + 1, WALL_HEIGHT, z + 1});
    const Venue venue = venue_of(mesh, rules_toml, AGENTS);
    for (const Steering &steering : STEERINGS) {
        std::minstd_rand rng(1);
        const auto anywhere = [&] {
            for (;;) {
                const Vec3 place = {between(rng, 1 - HALF, HALF - 1), 0, between(rng, 1 - HALF, HALF - 1)};
                if (std::abs(std::remainder(place.x, PITCH)) > 2 || std::abs(std::remainder(place.z, PITCH)) > 2)
                    return place;
            }
        };
        const std::unique_ptr<Crowd> crowd = steering.make(venue, 1);
        std::vector<Vec3> goals;
        for (uint32_t agent = 0; agent < AGENTS; agent++) add_apart(goals, anywhere), crowd->add(goals.back());
        double seconds = 0;
        int arrivals = 0;
        for (int frame = -WARM_FRAMES; frame < TIMED_FRAMES; frame++) {
            for (uint32_t agent = 0; agent < AGENTS; agent++) {
                if (length(crowd->position(agent) - goals[agent]) >= ARRIVED) continue;
                crowd->send(agent, goals[agent] = anywhere());
                arrivals += frame >= 0;
            }
            const double spent = crowd->play_frame();
            if (frame >= 0) seconds += spent;
        }
        std::printf("%u agents, %-6s: %.2f ms a frame, %d arrivals in %d s\n", AGENTS, steering.name,
                    1000 * seconds / TIMED_FRAMES, arrivals, TIMED_FRAMES / FRAMES_A_SECOND);
    }
}

void print_one_run(const std::vector<std::string> &words, const std::string &rules_toml) {
    const Passage passage = {std::stof(words[1]), std::stof(words[2]), std::stof(words[3]),
                             static_cast<uint32_t>(std::stoul(words[4]))};
    const auto seed = static_cast<uint32_t>(std::stoul(words[6]));
    const auto is_named = [&](const Steering &steering) { return words[5] == steering.name; };
    const Steering *steering = std::find_if(std::begin(STEERINGS), std::end(STEERINGS), is_named);
    if (steering == std::end(STEERINGS) || passage.count % 2)
        throw std::runtime_error("STEERING is team, rivals, agents or Detour, and COUNT is even");
    const Venue venue = venue_of(rooms_of(passage), rules_toml, passage.count);
    swap_sides(passage, venue, *steering, seed, true);
}

} // namespace

int main(int count, char **arguments) try {
    const std::vector<std::string> words(arguments + 1, arguments + count);
    const std::string part = words.size() == 2 ? words[1] : "";
    if (words.size() != 7 && part != "passages" && part != "cost" && part != "check") throw std::runtime_error(USAGE);
    const std::string rules_toml = read_file(words[0]);
    if (part.empty()) return print_one_run(words, rules_toml), 0;
    if (part == "cost") return measure_cost(rules_toml), 0;
    std::printf("Capsules by %s. The seeds that end within %.0f s; the median and longest time (its seed).\n",
                physics_name(), MOST_SECONDS);
    float longest = 0;
    for (const Passage &door : DOORS) longest = std::max(longest, try_passage(door, rules_toml, part != "check"));
    if (part == "check") return longest > MARK_SECONDS;
    for (const Passage &passage : OTHERS) try_passage(passage, rules_toml, true);
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s: %s\n", arguments[0], error.what());
    return 2;
}
