// Plays a match of the squad game between bots, and prints the result. Usage: squads RULES [REPLAY]
#include "game.hpp"

#include <fstream>
#include <iostream>
#include <sstream>

constexpr int64_t MATCH_MS = 3 * 60 * 1000;
constexpr float SKILL = 4;

int main(int count, char **arguments) try {
    std::ifstream file(count > 1 ? arguments[1] : "");
    if (!file) throw std::runtime_error("give the path of rules.toml");
    std::stringstream text;
    text << file.rdbuf();
    auto rules = ringer::Rules::from_toml(text.str(), SPACE);

    const Layout layout = depot();
    Game game(layout, rules, 1);
    ringer::Session session(level_for_bots(layout), rules);
    if (count > 2) session.start_recording(arguments[2]);
    for (const uint32_t team : {RINGER_TEAM_RED, RINGER_TEAM_BLUE})
        for (uint32_t place = 0; place < 5; place++)
            session.add_bot(game.enlist(team, place + 1, layout.spawns[team - 1][place]).id, SKILL);

    while (game.time_ms < MATCH_MS) {
        for (const RingerCommand &command : session.think(game.snapshot()))
            game.soldiers[command.player].command = command;
        game.advance();
    }
    if (count > 2) session.stop_recording();

    std::cout << "Red " << game.scores[0] << ", blue " << game.scores[1] << "\n";
    for (const Soldier &soldier : game.soldiers)
        std::cout << (soldier.team == RINGER_TEAM_RED ? "  red" : " blue") << " with weapon " << soldier.main_weapon
                  << ": " << soldier.kills << " kills, " << soldier.deaths << " deaths\n";
} catch (const std::exception &error) {
    std::cerr << "squads: " << error.what() << "\n";
    return 1;
}
