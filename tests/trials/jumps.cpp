// Every jump link is tried from rest at its start, and again at a run. The bot is sent to the link's end, with walking
// made so dear that its path takes the link.
#include "trial.hpp"

#include <random>

constexpr float WALKING_COST = 100;
// A running start is at most this far away, and at least half as far.
constexpr float APPROACH = 3;
constexpr int APPROACH_DIRECTIONS = 12;
// The time in which the bot must take off; by which it may overrun the link's own; and for which it must stay up.
constexpr float TAKE_OFF_SECONDS = 4, OVERRUN_SECONDS = 1, STAY_SECONDS = 0.3f;

namespace {

enum class Outcome { Landed, NeverJumped, Missed, WentAnotherWay };

// Whether the first link on the path from `start` to this link's end is this one.
bool leads_over(ringer::Session &session, Vec3 start, const RingerLinkInfo &link) {
    auto request = ringer::defaults(ringer_path_request_init);
    request.from = start;
    request.to = link.to;
    request.area_costs[0] = WALKING_COST;
    const auto path = session.read<RingerPath>(ringer_path_find, &request);
    while (session.read<RingerPathInfo>(ringer_path_poll, path).state == RINGER_PATH_COMPUTING)
        session.call(ringer_session_step);
    const auto waypoints = session.list<RingerWaypoint>(ringer_path_get_waypoints, path);
    session.call(ringer_path_release, path);
    for (size_t at = 0; at + 1 < waypoints.size(); at++)
        if (waypoints[at].travel != RINGER_TRAVEL_WALK)
            return waypoints[at].travel == RINGER_TRAVEL_JUMP && length(waypoints[at].edge - link.edge) < 0.05f &&
                   length(waypoints[at + 1].position - link.to) < 0.05f;
    return false;
}

std::vector<Vec3> starts_for(ringer::Session &session, const RingerLinkInfo &link, std::minstd_rand &rng) {
    std::vector<Vec3> starts;
    if (leads_over(session, link.from, link)) starts.push_back(link.from);
    for (int tries = 0; tries < APPROACH_DIRECTIONS; tries++) {
        const float angle = static_cast<float>(rng() % 6283) / 1000;
        const Vec3 towards = link.from + Vec3{std::cos(angle), 0, std::sin(angle)} * APPROACH;
        RingerStraight walk;
        if (!session.ask(ringer_ground_cast_ray, &link.from, &towards, &walk, uint32_t{sizeof walk})) break;
        if (length(walk.end - link.from) < APPROACH / 2 || !leads_over(session, walk.end, link)) continue;
        starts.push_back(walk.end);
        break;
    }
    return starts;
}

// One jump must bring the bot to the link's end. `place` is set to where that jump came down.
Outcome attempt(Host &host, Character &jumper, const RingerLinkInfo &link, bool traces, Vec3 &place) {
    const auto play = [&] {
        host.play_frame();
        if (traces) host.trace(jumper);
    };
    for (float seconds = 0; play(), !jumper.jumped; seconds += FRAME_SECONDS) {
        place = jumper.origin;
        if (stands_at(jumper, link.to)) return Outcome::WentAnotherWay;
        if (seconds > TAKE_OFF_SECONDS || host.has_fallen(jumper)) return Outcome::NeverJumped;
    }
    bool has_come_down = false;
    for (float seconds = 0; !stands_at(jumper, link.to); seconds += FRAME_SECONDS) {
        play();
        if (!has_come_down) place = jumper.origin;
        has_come_down |= jumper.is_grounded();
        if (jumper.jumped || seconds > link.seconds + OVERRUN_SECONDS) return Outcome::Missed;
    }
    for (float seconds = 0; seconds < STAY_SECONDS; seconds += FRAME_SECONDS) play();
    return jumper.is_grounded() && jumper.origin.y > link.to.y - 0.5f ? Outcome::Landed : Outcome::Missed;
}

} // namespace

JumpFigures try_jumps(const Trial &trial, const ringer::Level &level) {
    Host host = trial.start(level);
    std::minstd_rand rng(trial.seed);
    JumpFigures figures;
    int64_t number = 0;
    for (const RingerLinkInfo &link : host.session.list<RingerLinkInfo>(ringer_mesh_get_links)) {
        if (link.travel != RINGER_TRAVEL_JUMP) continue;
        const std::string name = "from " + text(link.from) + " edge " + text(link.edge) + " to " + text(link.to);
        const int64_t tried_before = figures.landed.of;
        for (const Vec3 start : starts_for(host.session, link, rng)) {
            Character &jumper = host.seat(0, trial.skill);
            host.spawn(jumper, start);
            host.session.set_area_cost(jumper.bot, 0, WALKING_COST);
            host.session.call(ringer_bot_send, jumper.bot, &link.to);
            Vec3 place = start;
            const Outcome outcome = attempt(host, jumper, link, number == trial.traced, place);
            if (outcome != Outcome::WentAnotherWay) figures.landed.add(outcome == Outcome::Landed);
            if (trial.verbose && (outcome == Outcome::Missed || outcome == Outcome::NeverJumped))
                std::printf("  jump %lld FAILS, %s at %s: start %s, link %s\n", static_cast<long long>(number),
                            outcome == Outcome::Missed ? "coming down" : "never taking off", text(place).c_str(),
                            text(start).c_str(), name.c_str());
            number++;
        }
        figures.links++;
        if (figures.landed.of > tried_before) continue;
        figures.untried_links++;
        if (trial.verbose) std::printf("  no bot would take the link %s\n", name.c_str());
    }
    host.session.stop_recording();
    return figures;
}
