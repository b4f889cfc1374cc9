// A boss, under the game's own behaviour tree. It waits in its lair and fights from there, until at half health it
// charges.
#include "characters.hpp"

constexpr uint32_t MACHINE_GUN = 4, MEMORY_MS = 4000;
constexpr Vec3 LAIR = {-24, 0, 8}, ENTRANCE = {0, 1.6f, 8};

Boss::Boss(Game &its_game, ringer::Session &its_session)
    : Character(its_game, its_session, its_game.enlist(MONSTERS, MACHINE_GUN, LAIR, 2000), 3) {
    RingerControl control = session.control(bot);
    control.manual = 1;
    control.pace = 0.4f;
    session.set_control(bot, control);
}

void Boss::update() {
    std::optional<RingerBelief> prey;
    for (const RingerBelief &other : session.beliefs(bot))
        if (other.enemy && other.noticed && other.age_ms < (prey ? prey->age_ms : MEMORY_MS)) prey = other;

    if (!prey) {
        session.stop_action(bot, RINGER_ACTION_ENGAGE);
        session.look_at(bot, ENTRANCE);
        if (length(self().origin - LAIR) > 2) session.walk_to(bot, LAIR);
        return;
    }
    session.look_at_player(bot, prey->player);
    session.engage(bot, prey->player);
    const bool is_enraged = 2 * self().health < self().full_health;
    if (is_enraged) session.walk_to_player(bot, prey->player, 3);
    else session.stop_action(bot, RINGER_ACTION_WALK);
}
