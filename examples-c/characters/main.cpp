// Plays a scene with each character, and says whether it behaved. Usage: characters RULES
#include "characters.hpp"

#include <fstream>
#include <functional>
#include <iostream>
#include <set>
#include <sstream>

namespace {

constexpr uint32_t HERO = 0, RIFLE = 1;
constexpr int32_t TOUGH = 100000;
bool all_held = true;

void expect(bool holds, const char *what) {
    std::cout << (holds ? "  ok: " : "  FAILED: ") << what << "\n";
    all_held &= holds;
}

// The hero stands in for a person: it is a bot that does only what the scene tells it to.
struct Play {
    Game game;
    ringer::Session session;
    RingerBot hero;
    std::function<void()> direct;

    Play(const Layout &layout, const ringer::Level &level, ringer::Rules &rules, Vec3 start)
        : game(layout, rules, 1), session(level, rules), hero(add_extra(RINGER_TEAM_RED, start)) {}

    RingerBot add_extra(uint32_t team, Vec3 start) {
        const RingerBot bot = session.add_bot(game.enlist(team, RIFLE, start, TOUGH).id, 5);
        RingerControl control = session.control(bot);
        control.manual = 1;
        session.set_control(bot, control);
        return bot;
    }

    // False if that has not come about in so many seconds.
    bool until(int seconds, const std::function<bool()> &holds) {
        for (const int64_t end_ms = game.time_ms + 1000 * seconds; game.time_ms < end_ms;) {
            direct();
            for (const RingerCommand &command : session.think(game.snapshot()))
                game.soldiers[command.player].command = command;
            game.advance();
            if (holds()) return true;
        }
        return false;
    }

    bool has_walked() { return session.poll_action(hero, RINGER_ACTION_WALK) == RINGER_PROGRESS_COMPLETED; }
    float distance_to_hero(const Character &other) { return length(other.self().origin - game.soldiers[HERO].origin); }
};

bool fires(const Character &character) { return character.self().presses(RINGER_BUTTON_ATTACK); }

void meet_the_guard(Play &&play) {
    std::cout << "The guard\n";
    Guard guard(play.game, play.session);
    play.direct = [&] { guard.update(); };
    std::set<uint32_t> waited_at;
    float top_speed = 0;
    bool has_seen = false;
    const bool has_fired = play.until(40, [&] {
        uint32_t stop;
        if (play.session.poll_patrol(guard.bot, &stop) == RINGER_PROGRESS_ARRIVED) waited_at.insert(stop);
        for (const RingerBelief &other : play.session.beliefs(guard.bot)) has_seen |= other.in_view;
        top_speed = std::max(top_speed, length(level(guard.self().velocity)));
        return fires(guard);
    });
    expect(waited_at == std::set<uint32_t>{0, 2}, "walks its round, and waits at two corners");
    expect(top_speed > 1.5f && top_speed < 2, "strolls");
    expect(has_seen && !has_fired, "sees the hero, who keeps away, and holds its fire");
    play.session.walk_to(play.hero, {10, 0, 7});
    expect(play.until(40, [&] { return fires(guard); }) && play.distance_to_hero(guard) < 10,
           "fires once the hero is near");
    play.session.walk_to(play.hero, {32, 0, 0});
    expect(!play.until(15, [&] { return length(guard.self().origin) > 15; }), "does not leave the house to give chase");
    expect(play.until(20, [&] { return play.session.explain(guard.bot).activity == RINGER_ACTIVITY_PATROLLING; }),
           "goes back to its round");
}

void walk_with_the_companion(Play &&play) {
    std::cout << "The companion\n";
    Companion companion(play.game, play.session, HERO);
    const auto enemy = static_cast<uint32_t>(play.game.soldiers.size());
    play.add_extra(RINGER_TEAM_BLUE, {7, 0, 3.5f});
    play.direct = [&] { companion.update(); };
    play.session.walk_to(play.hero, {19, 0, 4});
    bool has_fired = false;
    const auto has_caught_up = [&] {
        has_fired |= fires(companion);
        return play.has_walked() && play.distance_to_hero(companion) < 6;
    };
    expect(play.until(15, has_caught_up), "follows the hero");
    const auto misbehaves = [&] { return fires(companion) || play.distance_to_hero(companion) > 7; };
    expect(!has_fired && !play.until(5, misbehaves), "stays near, and starts no fight");

    Soldier &hero = play.game.soldiers[HERO];
    hero.health = hero.full_health / 5;
    expect(play.until(10, [&] { return hero.health == hero.full_health; }) && play.distance_to_hero(companion) < 2,
           "comes to give first aid");
    play.session.look_at(play.hero, play.game.eye(play.game.soldiers[enemy]));
    play.session.engage(play.hero, enemy);
    expect(play.until(8, [&] { return fires(companion); }), "joins in once the hero fires");
}

void fight_the_boss(Play &&play) {
    std::cout << "The boss\n";
    Boss boss(play.game, play.session);
    play.direct = [&] { boss.update(); };
    const auto is_at_home = [&] { return length(boss.self().origin - boss.self().home) < 2; };
    expect(!play.until(3, [&] { return fires(boss) || !is_at_home(); }), "waits in its lair");
    play.session.walk_to(play.hero, {-11, 0, 7.5f});
    expect(play.until(15, [&] { return fires(boss); }), "opens fire on the hero");
    expect(!play.until(6, [&] { return !is_at_home(); }), "stands its ground");
    play.session.look_at(play.hero, play.game.eye(boss.self()));
    play.session.engage(play.hero, boss.id);
    expect(play.until(60, [&] { return !is_at_home(); }) && 2 * boss.self().health < boss.self().full_health,
           "leaves its lair at half health");
    play.session.stop_action(play.hero, RINGER_ACTION_ENGAGE);
    expect(play.until(8, [&] { return play.distance_to_hero(boss) < 3.5f; }), "charges");
    play.game.soldiers[HERO].health = 1;
    expect(play.until(30, is_at_home) && play.game.soldiers[HERO].deaths == 1, "kills the hero, and goes home");
}

} // namespace

int main(int count, char **arguments) try {
    std::ifstream file(count > 1 ? arguments[1] : "");
    if (!file) throw std::runtime_error("give the path of the squad game's rules.toml");
    std::stringstream text;
    text << file.rdbuf();
    auto rules = ringer::Rules::from_toml(text.str(), SPACE);
    const Layout layout = depot();
    const ringer::Level level = level_for_bots(layout);

    meet_the_guard(Play(layout, level, rules, {24, 0, 7}));
    walk_with_the_companion(Play(layout, level, rules, {32, 0, 2.5f}));
    fight_the_boss(Play(layout, level, rules, {7, 0, -3}));
    return all_held ? 0 : 1;
} catch (const std::exception &error) {
    std::cerr << "characters: " << error.what() << "\n";
    return 1;
}
