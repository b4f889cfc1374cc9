// Three characters for the squad game, one for each depth of control. Make one, and call `update` before each frame.
#pragma once

#include "game.hpp"

constexpr uint32_t WATCHMEN = 3, MONSTERS = 4;

struct Character {
    Game &game;
    ringer::Session &session;
    uint32_t id;
    RingerBot bot;

    Character(Game &its_game, ringer::Session &its_session, const Soldier &soldier, float skill)
        : game(its_game), session(its_session), id(soldier.id), bot(session.add_bot(id, skill)) {}
    Soldier &self() const { return game.soldiers[id]; }
};

struct Guard : Character {
    Guard(Game &its_game, ringer::Session &its_session);
    void update();
};

struct Companion : Character {
    Companion(Game &its_game, ringer::Session &its_session, uint32_t its_leader);
    void update();

    uint32_t leader;
    int64_t fights_until_ms = 0;
};

struct Boss : Character {
    Boss(Game &its_game, ringer::Session &its_session);
    void update();
};
