// A companion, with a goal of the game's own. It keeps near its leader, starts no fight that the leader has not, and
// comes to give first aid, the more urgently the worse the wound.
#include "characters.hpp"

constexpr uint32_t CARBINE = 2, FIRST_AID = 1;
constexpr int64_t FIGHT_MS = 8000;

Companion::Companion(Game &its_game, ringer::Session &its_session, uint32_t its_leader)
    : Character(its_game, its_session, its_game.enlist(its_game.soldiers[its_leader].team, CARBINE, {32, 0, 5}), 4),
      leader(its_leader) {}

void Companion::update() {
    for (const RingerEvent &event : game.events)
        if (event.kind == RINGER_EVENT_FIRE && event.player == leader) fights_until_ms = game.time_ms + FIGHT_MS;
    RingerControl control = session.control(bot);
    control.fire = game.time_ms < fights_until_ms ? RINGER_FIRE_AT_WILL : RINGER_FIRE_RETURN;
    control.leash_player = leader;
    control.leash_radius = 6;
    session.set_control(bot, control);

    Soldier &patient = game.soldiers[leader];
    const bool is_treated = session.poll_goal(bot, FIRST_AID) == RINGER_PROGRESS_COMPLETED;
    if (is_treated && patient.is_alive()) patient.health = patient.full_health;
    const float wound = 1 - static_cast<float>(patient.health) / static_cast<float>(patient.full_health);
    if (!patient.is_alive() || wound < 0.3f) return session.remove_goal(bot, FIRST_AID);
    RingerGoal aid = ringer::defaults(ringer_goal_init);
    aid.id = FIRST_AID;
    aid.player = leader;
    aid.radius = 1.5f;
    aid.stay_ms = 1500;
    aid.score_per_second = wound;
    session.set_goal(bot, aid);
}
