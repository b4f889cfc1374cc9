// The squad game as a match command for `make tune`: one seeded match between two tunings. See docs/tuning.md.
#include "game.hpp"

#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

namespace {

constexpr float SKILL = 4;

// Pairs of --NAME VALUE. Those that nobody asks for are passed over: this game has one mode and one map.
class Options {
  public:
    Options(int count, char **arguments) {
        for (int at = 1; at + 1 < count; at += 2) values_[arguments[at]] = arguments[at + 1];
    }

    const std::string &text(const std::string &name) const {
        if (!values_.count(name)) throw std::runtime_error(name + " is missing");
        return values_.at(name);
    }

    uint32_t number(const std::string &name) const {
        std::istringstream digits(text(name));
        int64_t value = 0;
        if (!(digits >> value) || !digits.eof() || value < 0 || value > UINT32_MAX)
            throw std::runtime_error(name + " takes a whole number from 0 to 4294967295");
        return static_cast<uint32_t>(value);
    }

    std::string file(const std::string &name) const {
        std::ifstream stream(text(name));
        if (!stream) throw std::runtime_error("cannot read " + text(name));
        std::stringstream content;
        content << stream.rdbuf();
        return content.str();
    }

  private:
    std::map<std::string, std::string> values_;
};

} // namespace

int main(int count, char **arguments) try {
    const Options options(count, arguments);
    auto rules = ringer::Rules::from_toml(options.file("--rules"), SPACE);
    const auto tuning = ringer::Tuning::from_toml(options.file("--tuning"));
    const auto rival = ringer::Tuning::from_toml(options.file("--rival"));
    const uint32_t our_team = options.text("--side") == "first" ? RINGER_TEAM_RED : RINGER_TEAM_BLUE;
    const int64_t length_ms = int64_t{60'000} * options.number("--minutes");
    auto settings = ringer::defaults(ringer_session_settings_init);
    settings.seed = options.number("--seed");

    const Layout layout = depot();
    Game game(layout, rules, options.number("--seed"));
    ringer::Session session(level_for_bots(layout), rules, settings);
    for (const uint32_t team : {RINGER_TEAM_RED, RINGER_TEAM_BLUE})
        for (uint32_t place = 0; place < 5; place++) {
            const uint32_t id = game.enlist(team, place + 1, layout.spawns[team - 1][place]).id;
            session.set_tuning(session.add_bot(id, SKILL), team == our_team ? tuning : rival);
        }

    while (game.time_ms < length_ms) {
        for (const RingerCommand &command : session.think(game.snapshot()))
            game.soldiers[command.player].command = command;
        game.advance();
    }
    std::cout << R"({"score": )" << game.scores[our_team - 1] << R"(, "rival_score": )" << game.scores[2 - our_team]
              << "}\n";
} catch (const std::exception &error) {
    std::cerr << "match: " << error.what() << "\n";
    return 1;
}
