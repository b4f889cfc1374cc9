//! Walking among others.

use super::schema::table;

table! {
    /// Keeping clear of people whom the bot is not fighting, queueing at doors, and giving way.
    "crowd", CrowdTuning {
        /// Someone who has gone out of view is allowed for this much longer.
        memory_ms: Ms = 250, 0..=2000;
        /// Someone who is this far above or below is on another floor.
        same_floor: Widths = 1.8, 0.1..=10.0;
        /// Headings are compared by how much of this distance is free.
        horizon: Widths = 3.0, 1.0..=10.0;
        /// It goes no faster than would cover the free distance in this time.
        headway: Seconds = 0.2, 0.05..=2.0;
        /// The distance that it keeps from others, as a multiple of that at which they touch.
        spacing: Factor = 1.35, 1.0..=3.0;
        /// When it is blocked, that shrinks to this.
        least_spacing: Factor = 1.08, 1.0..=3.0;
        /// Over this time.
        squeeze_seconds: Seconds = 0.4, 0.05..=5.0;
        /// A free heading is worth the cosine of its turn and this much more, so that a sidestep beats standing.
        sidestep_worth: Weight = 0.4, 0.0..=2.0;
        /// And this much more again for carrying on as it is going, so that it does not dither.
        persistence: Weight = 0.2, 0.0..=1.0;
        /// And this much less to the left, so that two who meet agree.
        keep_right: Weight = 0.1, 0.0..=1.0;
        /// Avoiding people leads to no ground with less safety than this.
        least_safety: Cells = 2, 0..=8;
        /// Ground is a bottleneck if a player's middle has less than this from side to side.
        narrow: Widths = 1.55, 0.0..=4.0;
        /// Having found none ahead, it looks again after this long.
        look_period: Seconds = 0.12, 0.0..=1.0;
        /// With less than this it is a passage, where traffic keeps to the right.
        widest_passage: Widths = 4.5, 0.0..=10.0;
        /// It then stays this much of the passage from its right side.
        lane_margin: Share = 0.1, 0.0..=0.5;
        /// And swerves to the left by no more than this.
        lane_swerve: Sine = 0.3, 0.0..=1.1;
        /// So many players within a passage's width are traffic, whichever way they go.
        throng: Count = 4, 1..=9;
        /// It keeps right for this long after the traffic has passed.
        lane_seconds: Seconds = 1.0, 0.05..=10.0;
        /// Oncoming players are looked for this far along the path.
        sight_range: Widths = 16.0, 1.0..=50.0;
        /// And this far to either side of it. One who gives way stands as far from the middle of a bottleneck.
        lane: Widths = 1.7, 1.0..=5.0;
        /// And this much of its distance from it more, so that those who come out can fan out.
        lane_spread: Share = 0.3, 0.0..=1.0;
        /// Queueing begins this far from a bottleneck.
        queue_range: Widths = 3.5, 0.0..=10.0;
        /// Giving way begins this far from it, so that the back of a queue does not close the lane.
        waiting_range: Widths = 7.0, 0.0..=20.0;
        /// Someone who has come out of it is waited for until this far from it.
        exit_range: Widths = 2.5, 0.0..=20.0;
        /// From this near, it counts as being in it.
        mouth: Widths = 0.5, 0.0..=3.0;
        /// One who gives way waits this far before it.
        waiting_distance: Widths = 1.0, 0.0..=5.0;
        /// And for one to two times this long after the last has come through.
        least_wait: Seconds = 0.3, 0.05..=5.0;
        /// A place to wait, or to go back to, is reached from this near.
        near_enough: Widths = 0.25, 0.05..=1.0;
        /// Making less headway than this among people is being blocked, and a slower neighbour is standing.
        blocked_speed: RunSpeeds = 0.15, 0.01..=0.9;
        /// After being blocked for this long, and on average as long again, it backs off.
        patience: Seconds = 1.0, 0.05..=10.0;
        /// The same at a bottleneck where the other direction has right of way.
        inferior_patience: Seconds = 0.35, 0.05..=10.0;
        /// It backs off for at least this long.
        least_back_off: Seconds = 0.3, 0.05..=5.0;
        /// And at most this long. Chance then parts two who would each wait for the other.
        most_back_off: Seconds = 1.0, 0.05..=10.0;
        /// One who stands makes room for whoever comes at it faster than this.
        passing_speed: RunSpeeds = 0.3, 0.01..=2.0;
        /// It steps aside, and this much of that along the other's way, which leads out of a doorway.
        step_along: Share = 0.4, 0.0..=1.0;
        /// It goes back at this speed.
        stroll_speed: RunSpeeds = 0.25, 0.01..=1.0;
        /// So does a bot that has slid or been pushed this far from where it was sent.
        displaced: Widths = 0.75, 0.3..=20.0;
        /// If it has not got there in this time, it stays where it is.
        longest_stroll: Seconds = 8.0, 0.0..=60.0;
        /// A bot does not strafe-jump at someone who is this far ahead, or more if oncoming, and would land on them.
        hop_range: Widths = 10.0, 0.0..=50.0;
        /// Unless they are running away faster than this.
        hop_speed: RunSpeeds = 0.7, 0.0..=3.0;
        /// A bot that is sent somewhere gives way to armed enemies too, unless one has hurt it within this time.
        truce_ms: Ms = 3000, 0..=60000;
        /// A host's character cuts a corner from this near, if the way beyond is clear. It goes by the default alone.
        cut_from: Widths = 2.5, 0.0..=10.0;
        /// It asks for a new path when a wall has been in its way for this long, also by the default alone.
        astray_seconds: Seconds = 0.1, 0.0..=10.0;
        /// Waiting for others counts as a stall after this long.
        longest_wait_ms: Ms = 15000, 0..=600000;
    }
}
