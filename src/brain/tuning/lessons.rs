//! Learning from what goes wrong, waiting for movers, and telling the host of trouble.

use super::schema::table;

table! {
    /// Remembering, for the rest of the match, the places and links where the bot or its team came to harm.
    "lessons", LessonTuning {
        /// What a route pays for each failure that only lost time. All these are divided among the safe passages since.
        delay_cost: Seconds = 8.0, 0.0..=300.0;
        /// For each fall.
        fall_cost: Seconds = 15.0, 0.0..=300.0;
        /// For each death.
        death_cost: Seconds = 30.0, 0.0..=300.0;
        /// For a door, lift, pad or teleporter that does not work. Nothing costs more.
        broken_cost: Seconds = 120.0, 0.0..=1000.0;
        /// After so many failures, and fewer safe passages, the bot goes that way only under orders.
        shunned_after: Count = 2, 1..=100;
        /// For this long, times the number of failures.
        shunned_ms: Ms = 45000, 0..=1000000;
        /// Unless it has turned down so many trips in a row, and so has nowhere else to go.
        most_refusals: Count = 12, 1..=200;
        /// A place reaches this far from where it happened.
        place_radius: Widths = 1.2, 0.5..=10.0;
        /// And this much farther where the ground itself killed, since the bot may have met only the edge of that.
        deadly_margin: Widths = 1.2, 0.0..=10.0;
        /// Places that touch become one, up to this size.
        largest_place: Widths = 12.0, 1.0..=100.0;
        /// Links whose ends are this near to those of one that failed count as the same.
        same_link: Widths = 1.5, 0.1..=10.0;
        /// Coming down this far below the path is a fall.
        fall_height: Widths = 2.0, 0.5..=20.0;
        /// A place is not blamed this soon after the bot was hit, or was up against a player.
        excused_ms: Ms = 1500, 0..=10000;
        /// A player this near is in the way.
        jostling_range: Widths = 1.8, 0.0..=10.0;
        /// A death this soon after a link has ended is the link's fault.
        aftermath_ms: Ms = 500, 0..=5000;
        /// A passage was safe if nothing has gone wrong this long after it.
        proof_ms: Ms = 1500, 0..=10000;
        /// Two mishaps at one place within this time are one.
        same_mishap_ms: Ms = 3000, 0..=20000;
        /// Near where it has fallen, the bot slows to this.
        careful_speed: RunSpeeds = 0.6, 0.1..=1.0;
        /// Within this long a run of a place where it came to any harm, it does not strafe-jump.
        careful_seconds: Seconds = 1.2, 0.0..=5.0;
    }
}

table! {
    /// Waiting for doors and lifts, and timing a run past what moves by itself.
    "movers", MoverTuning {
        /// A mover may be this late, and later by half of its switch's delay.
        lateness_ms: Ms = 1500, 0..=20000;
        /// One that moves by itself is waited for through so many of its rounds, and any other through one.
        rounds_awaited: Factor = 2.0, 0.5..=10.0;
        /// It is foreseen this far ahead.
        horizon: Seconds = 3.0, 0.5..=10.0;
        /// A run past it must be safe even if this much early or late. That shrinks to nothing over one round of waiting.
        time_margin: Seconds = 0.25, 0.0..=2.0;
        /// And must miss it by this much.
        clearance: Widths = 0.2, 0.0..=2.0;
        /// The time that getting up to speed loses, and that stopping is allowed.
        inertia_seconds: Seconds = 0.2, 0.0..=2.0;
        /// The bot waits this far from where the mover goes.
        waiting_distance: Widths = 0.5, 0.0..=5.0;
        /// Standing in its way, the bot gets out this long before it would be hit.
        escape_seconds: Seconds = 1.2, 0.1..=5.0;
        /// It looks this far for a way out.
        escape_range: Widths = 8.0, 1.0..=30.0;
        /// On a timed run, a dodge may turn no farther from the path than this.
        least_alignment: Cosine = 0.75, 0.0..=1.0;
        /// And there is none unless the run would still be safe this much later.
        dodging_margin: Seconds = 0.7, 0.0..=5.0;
    }
}

table! {
    /// Telling the host that the bot is stuck, waiting, without a path or trapped.
    "trouble", TroubleTuning {
        /// A shorter wait is not worth telling.
        least_wait_ms: Ms = 400, 0..=10000;
        /// A bot that has got this far away, or has arrived, is no longer stuck.
        freed_distance: Widths = 5.0, 1.0..=50.0;
        /// A bot without a usable path checks this often whether it is in a pit.
        pit_period_ms: Ms = 1000, 100..=20000;
        /// After this long in a pit it asks to respawn, and again as often.
        trapped_ms: Ms = 5000, 500..=1000000;
        /// Off the navmesh or wedged, it first tries blind runs for this long.
        lost_ms: Ms = 12000, 500..=1000000;
    }
}
