// A small engine with its own physics, which plays a match on any OBJ mesh under the rules of a TOML file.
#include "game.hpp"

#include <fstream>
#include <sstream>
#include <string>

constexpr const char *USAGE =
    "usage: engine LEVEL.obj RULES.toml [--minutes 5] [--skills 5,5,5,5] [--pace 1] [--seed 1] [--record FILE]";
constexpr int SPAWNS = 12, ITEMS_OF_A_KIND = 4;

struct Options {
    std::string level, rules, record;
    std::vector<float> skills{5, 5, 5, 5};
    float minutes = 5, pace = 1, seed = 1;
};

static float number(const std::string &option, const std::string &text, float most) {
    char *end;
    const float value = std::strtof(text.c_str(), &end);
    if (*end || !(value > 0 && value <= most)) throw std::runtime_error(option + " cannot be \"" + text + "\"");
    return value;
}

static Options parse(const std::vector<std::string> &words) {
    if (words.size() < 2 || words.size() % 2) throw std::runtime_error(USAGE);
    Options options{words[0], words[1], ""};
    for (size_t at = 2; at < words.size(); at += 2) {
        const std::string &option = words[at], &value = words[at + 1];
        if (option == "--minutes") options.minutes = number(option, value, 10000);
        else if (option == "--pace") options.pace = number(option, value, 4);
        else if (option == "--seed") options.seed = number(option, value, 1e6);
        else if (option == "--record") options.record = value;
        else if (option == "--skills") {
            options.skills.clear();
            std::istringstream list(value);
            for (std::string skill; std::getline(list, skill, ',');) options.skills.push_back(number(option, skill, 5));
        } else throw std::runtime_error(USAGE);
    }
    return options;
}

static std::string read_file(const std::string &path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path);
    return {std::istreambuf_iterator<char>(file), {}};
}

// An OBJ file has no spawns or items. A real game has its designers' own; here they are strewn over the ground.
static ringer::Level furnish(const std::string &mesh, ringer::Rules &rules) {
    ringer::Builder builder(SPACE);
    builder.add_obj(mesh);
    ringer::Session bare(ringer::Level(builder), rules);
    const auto strew = [&](uint32_t kind, const char *class_name, float height) {
        RingerEntity entity = ringer::defaults(ringer_entity_init);
        entity.kind = kind;
        entity.class_name = class_name;
        entity.position = bare.read<Vec3>(ringer_ground_pick_random, nullptr) + UP * height;
        builder.add(entity);
    };
    for (int count = 0; count < SPAWNS; count++) strew(RINGER_ENTITY_SPAWN, nullptr, 0.05f);
    const float above_feet = rules.movement().hull_min.y + 0.5f;
    for (uint32_t kind = 0; const auto item = rules.item(kind); kind++)
        for (int count = 0; count < ITEMS_OF_A_KIND; count++) strew(RINGER_ENTITY_ITEM, item->class_name, above_feet);
    return ringer::Level(builder);
}

static void print_scoreboard(const Game &game, const Options &options) {
    for (const Player &player : game.players)
        std::printf("bot %u: skill %g, %d kills, %d deaths, %d by its own fault, %d pickups, %.1f s stuck\n", player.id,
                    options.skills[player.id], player.kills, player.deaths, player.own_fault_deaths, player.pickups,
                    static_cast<double>(player.stuck_ms) / 1000);
    for (size_t number = 0; number < game.weapons.size(); number++)
        if (const Weapon &weapon = game.weapons[number]; weapon.shots)
            std::printf("weapon %zu: %d shots, %d hits, %d kills\n", number, weapon.shots, weapon.hits, weapon.kills);
}

int main(int count, char **words) try {
    const Options options = parse({words + 1, words + count});
    ringer::Rules rules = ringer::Rules::from_toml(read_file(options.rules), SPACE);
    const ringer::Level level = furnish(read_file(options.level), rules);
    Game game(level, rules, options.skills, options.pace, static_cast<uint32_t>(options.seed));
    if (!options.record.empty()) game.session.start_recording(options.record.c_str());
    while (game.time_ms < static_cast<int64_t>(options.minutes * 60000)) game.play_frame();
    game.session.stop_recording();
    print_scoreboard(game, options);
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "engine: %s\n", error.what());
    return 1;
}
