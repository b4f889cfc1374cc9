//! Where to look, how far to lead, and when to fire.

use super::schema::table;

table! {
    /// Where a bot looks when it has nothing to shoot at.
    "gaze", GazeTuning {
        /// It turns towards where an enemy was sensed for this long, before it has thought where that can have gone.
        startled_ms: Ms = 600, 0..=5000;
        /// Travelling, it looks this far along its path.
        ahead_seconds: Seconds = 0.8, 0.1..=3.0;
        /// But past no more waypoints than this, or it would look through walls.
        ahead_waypoints: Count = 4, 1..=16;
        /// Crossing a link, it looks this far beyond the end.
        beyond_link: Widths = 2.0, 0.0..=10.0;
        /// The view rests until it is this far off the way ahead, as a person's does.
        travel_slack: Degrees = 22.0, 0.0..=90.0;
        /// Or this far off a corner that it is watching.
        corner_slack: Degrees = 9.0, 0.0..=90.0;
        /// It looks no farther up or down a path than this, to keep enemies in view.
        travel_pitch: Degrees = 20.0, 0.0..=85.0;
        /// Where there can be ladders it looks up only this far, or it would take hold of one in passing.
        pitch_among_ladders: Degrees = 8.0, 0.0..=85.0;
    }
}

table! {
    /// Leading a target.
    "lead", LeadTuning {
        /// While the weapon is further than this from ready, the aim only stays near the target, which spares a forecast.
        ready_ms: Ms = 300, 0..=5000;
        /// Such a rough aim follows the target's last velocity for at most this long.
        rough_seconds: Seconds = 0.4, 0.0..=2.0;
        /// Nobody is trusted to hold the same keys for longer than this.
        longest_ms: Ms = 1100, 0..=2000;
        /// If the chest is hidden, the aim goes this far inside the top or the bottom of the body.
        body_inset: Units = 5.0, 0.0..=20.0;
        /// In choosing the lead, this much of the splash's radius counts as a hit.
        splash_forgiveness: Share = 0.7, 0.0..=1.0;
        /// A weapon is aimed at floors and walls only if its splash has at least this radius.
        least_splash: Widths = 2.0, 0.0..=10.0;
        /// A surface must be within this much of that radius of the target.
        surface_range: Share = 0.5, 0.0..=1.0;
        /// A wall is looked for beside the target, and this much behind it for each unit to the side.
        wall_slant: Factor = 0.5, 0.0..=3.0;
    }
}

table! {
    /// When to pull the trigger.
    "trigger", TriggerTuning {
        /// A weapon that streams is held down while the aim is within this many times the target's size.
        stream_tolerance: Factor = 3.0, 0.1..=10.0;
        /// A slow one waits for the aim to be within this many.
        single_shot_tolerance: Factor = 0.9, 0.1..=10.0;
        /// This much of the splash's radius adds to the target's size.
        splash_tolerance: Share = 0.3, 0.0..=1.0;
        /// This much of the weapon's spread adds to the tolerance.
        spread_tolerance: Share = 0.3, 0.0..=1.0;
        /// A switch is shot at when the aim is this near.
        switch_tolerance: Degrees = 1.0, 0.1..=10.0;
        /// A missile that would burst on something in the way is fired only if that is within this much of its splash's
        /// radius of the aim point.
        early_burst: Share = 0.8, 0.0..=2.0;
        /// The most that a shot may hurt the bot, out of what it can take.
        most_self_harm: Share = 0.15, 0.0..=1.0;
        /// An ally is given this much room, for its own moving and the aim's wander.
        ally_margin: Units = 12.0, 0.0..=100.0;
        /// An ally who has left the view is still allowed for during this time.
        ally_memory_ms: Ms = 400, 0..=5000;
    }
}
