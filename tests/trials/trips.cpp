// A lone bot, new each time, is sent between random places that have a path.
#include "trial.hpp"

// A trip may take this multiple of its path's estimate, and these seconds more.
constexpr float LATENESS = 2, GRACE_SECONDS = 3;
constexpr float SHORTEST_TRIP = 3;

namespace {

struct Trip {
    Vec3 from, to;
    float estimate;
};

std::vector<Trip> pick_trips(const Trial &trial, ringer::Session &session) {
    std::vector<Trip> trips;
    for (uint32_t tries = 0; trips.size() < trial.trips; tries++) {
        if (tries > 100 * trial.trips) throw std::runtime_error("the level has no room for trips");
        session.call(ringer_session_step);
        auto request = ringer::defaults(ringer_path_request_init);
        request.from = session.read<Vec3>(ringer_ground_pick_random, nullptr);
        request.to = session.read<Vec3>(ringer_ground_pick_random, &request.from);
        float seconds;
        if (length(request.to - request.from) > SHORTEST_TRIP && session.ask(ringer_path_estimate, &request, &seconds))
            trips.push_back({request.from, request.to, seconds});
    }
    return trips;
}

} // namespace

TripFigures try_trips(const Trial &trial, const ringer::Level &level) {
    Host host = trial.start(level);
    host.session.set_learning(RINGER_LEARN_CALIBRATION);
    TripFigures figures;
    for (const Trip &trip : pick_trips(trial, host.session)) {
        const int64_t number = figures.arrived.of;
        Character &runner = host.seat(0, trial.skill);
        host.spawn(runner, trip.from);
        host.session.call(ringer_bot_send, runner.bot, &trip.to);
        const auto report = [&](const char *what, Vec3 where, float seconds) {
            if (trial.verbose)
                std::printf("  trip %lld %s at %s after %.1f s: from %s to %s, estimate %.1f s\n",
                            static_cast<long long>(number), what, text(where).c_str(), seconds, text(trip.from).c_str(),
                            text(trip.to).c_str(), trip.estimate);
        };

        StuckWatch watch;
        Vec3 last_ground = trip.from;
        float seconds = 0;
        while (!stands_at(runner, trip.to) && !host.has_fallen(runner) &&
               seconds < LATENESS * trip.estimate + GRACE_SECONDS) {
            host.play_frame();
            seconds += FRAME_SECONDS;
            if (number == trial.traced) host.trace(runner);
            if (runner.is_grounded()) last_ground = runner.origin;
            if (watch.watch(runner.origin, true, figures.stuck)) report("sticks", runner.origin, seconds);
        }
        const bool arrived = stands_at(runner, trip.to);
        figures.arrived.add(arrived);
        if (arrived) figures.seconds += seconds, figures.estimated_seconds += trip.estimate;
        else report(host.has_fallen(runner) ? "FAILS, falling off" : "FAILS, late", last_ground, seconds);
    }
    figures.calibrated = host.session.calibrated_movement();
    host.session.stop_recording();
    return figures;
}
