// A guard, made of settings and a patrol. It strolls round the house, and fights only someone who fires at it or whom
// it sees come too near.
#include "characters.hpp"

constexpr uint32_t RIFLE = 1;
constexpr float TOO_NEAR = 8;

Guard::Guard(Game &its_game, ringer::Session &its_session)
    : Character(its_game, its_session, its_game.enlist(WATCHMEN, RIFLE, {-7, 0, 7}), 3) {
    RingerControl control = session.control(bot);
    control.fire = RINGER_FIRE_RETURN;
    control.pace = 0.35f;
    control.leash_center = {0, 0, 0};
    control.leash_radius = 14;
    control.sight_range = 25;
    control.field_of_view = 90;
    session.set_control(bot, control);

    const RingerPatrolStop round[] = {ringer::patrol_stop({7, 0, 7}, 3000, 0), ringer::patrol_stop({7, 0, -7}),
                                      ringer::patrol_stop({-7, 0, -7}, 3000, 180), ringer::patrol_stop({-7, 0, 7})};
    session.set_patrol(bot, round);
}

void Guard::update() {
    RingerControl control = session.control(bot);
    if (control.target != RINGER_NONE && !game.soldiers[control.target].is_alive()) control.target = RINGER_NONE;
    for (const RingerBelief &other : session.beliefs(bot))
        if (other.enemy && other.in_view && other.noticed && length(other.position - self().origin) < TOO_NEAR)
            control.target = other.player;
    session.set_control(bot, control);
}
