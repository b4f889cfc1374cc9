// Plays the squad game between bots that are given its full rules and bots that are given what version 1 could say.
// Usage: versus RULES SEEDS MINUTES SKILL FIRST_SEED [--check] [key=value ...]. Each seed is played from both ends.
// The keys tune the squad with the full rules. Those under `limits` tune both, so that they have the same hands.
#include "game.hpp"

#include <algorithm>
#include <cstddef>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

namespace {

constexpr double LEAST_KILL_SHARE = 0.70, MOST_WATCHED_RELOADING = 0.25;
// The cosine of half a field of view of 110 degrees.
constexpr float FIELD_OF_VIEW = 0.574f;

struct Tally {
    double kills = 0, points = 0, suicides = 0, frames = 0, stuck = 0;
    double reloading = 0, reloading_in_view = 0, reloading_in_line = 0;
    std::map<uint32_t, int> kills_by_weapon;
    std::map<std::string, double> activities;
};

// Both squads move by the same rules. The weapons keep only their older fields, set as near to the truth as they can
// be.
ringer::Rules older_rules(const std::string &text) {
    auto rules = ringer::Rules::from_toml(text, SPACE);
    for (uint32_t number = 1; number <= GRENADE; number++) {
        RingerWeaponRules weapon = *rules.weapon(number);
        weapon.spread += (weapon.move_spread + weapon.max_bloom) / 2;
        weapon.refire_ms += weapon.charge_ms + weapon.burst_pause_ms / std::max(weapon.burst, 1u);
        weapon.size = offsetof(RingerWeaponRules, magazine);
        rules.call(ringer_rules_set_weapon, number, nullptr);
        rules.set(number, weapon);
    }
    RingerVitalRules vitals = rules.vitals();
    vitals.spawn_health = vitals.full_health += vitals.shield;
    vitals.shield = 0;
    vitals.regeneration = vitals.shield_recharge = 0;
    rules.set(vitals);
    return rules;
}

// What a programmer would do for bots that know nothing of these weapons: reload when a magazine is empty, work the
// trigger for them, and let them hold the knife and the grenade.
class OlderSquad {
  public:
    ringer::Snapshot snapshot(const Game &game) {
        players_.assign(game.soldiers.begin(), game.soldiers.end());
        held_.resize(players_.size());
        for (RingerPlayer &player : players_) {
            for (uint32_t number = 1; number <= PISTOL; number++) player.ammo[number] += player.magazines[number];
            player.health += player.shield;
            player.size = offsetof(RingerPlayer, magazines);
            if (held_[player.id] < KNIFE) continue;
            player.weapon = held_[player.id];
            player.weapon_wait_ms = game.soldiers[player.id].offhand_wait_ms;
        }
        ringer::Snapshot snapshot = game.snapshot();
        snapshot.smoke_count = 0;
        return snapshot.with(players_);
    }

    void obey(Game &game, RingerCommand command) {
        Soldier &soldier = game.soldiers[command.player];
        const RingerWeaponRules &weapon = game.weapons[soldier.weapon];
        const bool fires = command.buttons & RINGER_BUTTON_ATTACK;
        const bool is_charging = soldier.trigger_ms > 0 && soldier.trigger_ms < static_cast<int32_t>(weapon.charge_ms);
        const bool must_let_go = soldier.trigger_ms > 0 && (weapon.burst || weapon.charge_ms);
        held_[soldier.id] = command.weapon;
        command.buttons &= ~uint32_t{RINGER_BUTTON_ATTACK};
        if (command.weapon >= KNIFE && fires)
            command.buttons |= command.weapon == KNIFE ? RINGER_BUTTON_MELEE : RINGER_BUTTON_THROW;
        else if (is_charging || (fires && !must_let_go)) command.buttons |= RINGER_BUTTON_ATTACK;
        if (weapon.magazine && soldier.magazines[soldier.weapon] == 0) command.buttons |= RINGER_BUTTON_RELOAD;
        soldier.command = command;
    }

  private:
    std::vector<RingerPlayer> players_;
    std::vector<uint32_t> held_;
};

void watch_reloading(const Game &game, const Soldier &soldier, Tally &tally) {
    bool in_line = false, in_view = false;
    for (const Soldier &enemy : game.soldiers) {
        if (enemy.team == soldier.team || !enemy.is_alive()) continue;
        const Vec3 eye = game.eye(enemy), head = game.eye(soldier);
        if (!game.is_clear(eye, head) && !game.is_clear(eye, (head + soldier.origin) * 0.5f)) continue;
        in_line = true;
        in_view |= dot(head - eye, enemy.command.view) > FIELD_OF_VIEW * length(head - eye);
    }
    tally.reloading++;
    tally.reloading_in_line += in_line;
    tally.reloading_in_view += in_view;
}

struct Match {
    std::string rules;
    int64_t length_ms;
    float skill;
    uint32_t seed;
    uint32_t full_team; // The one with the full rules.
};

// The tallies are for the full rules, and then for the older ones.
void play(const Match &match, const ringer::Level &level, const ringer::Tuning (&tunings)[2], Tally (&tallies)[2]) {
    auto rules = ringer::Rules::from_toml(match.rules, SPACE);
    auto settings = ringer::defaults(ringer_session_settings_init);
    settings.seed = match.seed;
    ringer::Session sessions[2] = {{level, rules, settings}, {level, older_rules(match.rules), settings}};
    const Layout layout = depot();
    Game game(layout, rules, match.seed);
    const auto side = [&](uint32_t id) { return game.soldiers[id].team != match.full_team; };
    std::vector<RingerBot> bots;
    for (const uint32_t team : {RINGER_TEAM_RED, RINGER_TEAM_BLUE})
        for (uint32_t place = 0; place < 5; place++) {
            const uint32_t id = game.enlist(team, place + 1, layout.spawns[team - 1][place]).id;
            bots.push_back(sessions[side(id)].add_bot(id, match.skill));
            sessions[side(id)].set_tuning(bots.back(), tunings[side(id)]);
        }

    OlderSquad older;
    while (game.time_ms < match.length_ms) {
        for (const RingerCommand &command : sessions[0].think(game.snapshot()))
            game.soldiers[command.player].command = command;
        for (const RingerCommand &command : sessions[1].think(older.snapshot(game))) older.obey(game, command);
        game.advance();
        for (const RingerEvent &event : game.events) {
            if (event.kind != RINGER_EVENT_DEATH) continue;
            Tally &killer = tallies[side(event.other)];
            if (event.other == event.player) killer.suicides++;
            else killer.kills++, killer.kills_by_weapon[event.weapon]++;
        }
        for (const Soldier &soldier : game.soldiers) {
            if (!soldier.is_alive()) continue;
            Tally &tally = tallies[side(soldier.id)];
            const RingerExplanation mind = sessions[side(soldier.id)].explain(bots[soldier.id]);
            tally.frames++;
            tally.stuck += mind.trouble == RINGER_TROUBLE_STUCK;
            tally.activities[ringer_activity_describe(mind.activity)]++;
            if (soldier.reloading) watch_reloading(game, soldier, tally);
        }
    }
    tallies[0].points += game.scores[match.full_team - 1];
    tallies[1].points += game.scores[2 - match.full_team];
}

void print(const char *name, const Tally &tally, const Tally &other) {
    std::printf("%s: %.1f%% of the kills (%.0f, and %.0f of its own), %.1f%% of the points, stuck %.2f%%\n", name,
                100 * tally.kills / (tally.kills + other.kills), tally.kills, tally.suicides,
                100 * tally.points / (tally.points + other.points), 100 * tally.stuck / tally.frames);
    std::printf("  reloading %.1f%% of the time: %.1f%% of that in an enemy's view, %.1f%% in a line of sight\n  kills "
                "by weapon:",
                100 * tally.reloading / tally.frames, 100 * tally.reloading_in_view / tally.reloading,
                100 * tally.reloading_in_line / tally.reloading);
    for (const auto &[weapon, kills] : tally.kills_by_weapon) std::printf(" %u: %d", weapon, kills);
    std::printf("\n  time:");
    for (const auto &[activity, frames] : tally.activities)
        std::printf(" %s %.1f%%", activity.c_str(), 100 * frames / tally.frames);
    std::printf("\n");
}

} // namespace

int main(int count, char **arguments) try {
    if (count < 6)
        throw std::runtime_error("usage: versus RULES SEEDS MINUTES SKILL FIRST_SEED [--check] [key=value ...]");
    std::stringstream text;
    text << std::ifstream(arguments[1]).rdbuf();
    ringer::Tuning tunings[2];
    bool checks = false;
    for (const std::string option : std::vector<const char *>(arguments + 6, arguments + count)) {
        const size_t split = option.find('=');
        const int squads = option == "--check" ? 0 : option.rfind("limits.", 0) == 0 ? 2 : 1;
        checks = checks || squads == 0;
        for (int squad = 0; squad < squads; squad++)
            if (!tunings[squad].set(option.substr(0, split).c_str(), std::stof(option.substr(split + 1))))
                throw std::runtime_error("the tuning has no " + option);
    }
    const ringer::Level level = level_for_bots(depot());
    Tally tallies[2];
    for (int seed = std::stoi(arguments[5]), last = seed + std::stoi(arguments[2]); seed < last; seed++)
        for (const uint32_t team : {RINGER_TEAM_RED, RINGER_TEAM_BLUE})
            play({text.str(), 60'000 * std::stoll(arguments[3]), std::stof(arguments[4]), static_cast<uint32_t>(seed),
                  team},
                 level, tunings, tallies);
    const auto &[full, older] = tallies;
    print("full rules", full, older);
    print("version 1's", older, full);
    return checks && !(full.kills >= LEAST_KILL_SHARE * (full.kills + older.kills) &&
                       full.reloading_in_view < MOST_WATCHED_RELOADING * full.reloading);
} catch (const std::exception &error) {
    std::cerr << "versus: " << error.what() << "\n";
    return 2;
}
