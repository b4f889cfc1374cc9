//! Where to look, how far to lead, and when to fire.

use super::schema::table;

table! {
    /// Where a bot looks when it has nothing to shoot at.
    "gaze", GazeTuning {
        /// It turns towards where an enemy was sensed for this long, before it has thought where that can have gone.
        startled_ms: Ms = 680, 0..=5000;
        /// Travelling, it looks this far along its path.
        ahead_seconds: Seconds = 0.8, 0.1..=3.0;
        /// But past no more waypoints than this, or it would look through walls.
        ahead_waypoints: Count = 4, 1..=16;
        /// Crossing a link, it looks this far beyond the end.
        beyond_link: Widths = 2.0, 0.0..=10.0;
        /// The hand makes no turn until the view is this far off the way ahead.
        travel_slack: Degrees = 44.0, 0.0..=90.0;
        /// Or this far off a corner that it is watching.
        corner_slack: Degrees = 22.0, 0.0..=90.0;
        /// The same on guard, where the host may have given it a facing.
        guard_slack: Degrees = 4.0, 0.0..=90.0;
        /// Or this far off what it glances at.
        glance_slack: Degrees = 20.0, 0.0..=90.0;
        /// Or this far off the best view for strafe-jumping.
        strafe_slack: Degrees = 25.0, 0.0..=90.0;
        /// While the hand turns with a strafe, it brings the pitch this much of the way back to rest.
        carving_pitch_gain: PerSecond = 1.5, 0.0..=10.0;
        /// The crosshair rests this far below what it is watching, towards where an enemy's feet would be.
        resting_pitch: Degrees = 6.0, -10.0..=20.0;
        /// The standard deviation of that from player to player.
        resting_pitch_spread: Degrees = 2.0, 0.0..=10.0;
        /// The eyes stay on a corner or a noise for this long, before they follow a new guess.
        dwell_ms: Ms = 400, 0..=5000;
        /// With no enemy to think of, it glances at something this often on average.
        glance_period_ms: MeanMs = 5000.0, 100.0..=600000.0;
        /// For this long.
        glance_ms: Ms = 700, 0..=5000;
        /// So many of those glances are behind it. The others are at items, and at the exits that lead to them.
        behind_share: Share = 0.1, 0.0..=1.0;
        /// On the move, an item or an exit gets a glance only if it lies within this of the view.
        widest_glance: Cosine = 0.0, -1.0..=1.0;
        /// It looks no farther up or down a path than this, to keep enemies in view.
        travel_pitch: Degrees = 20.0, 0.0..=85.0;
        /// Where there can be ladders it looks up only this far, or it would take hold of one in passing.
        pitch_among_ladders: Degrees = 8.0, 0.0..=85.0;
    }
}

table! {
    /// The hand when there is nothing to aim at. The defaults are fitted to people's duels.
    "idle_hand", IdleHandTuning {
        /// A turn takes this many times as long as a flick at a target would.
        slowness: Factor = 0.9, 0.5..=5.0;
        /// The standard deviation of that, on a log scale.
        slowness_spread: Share = 0.3, 0.0..=1.0;
        /// A turn need not be exact, so it can be quicker than a flick. It takes at least this much of that time.
        least_slowness: Factor = 0.6, 0.5..=5.0;
        /// It bows out in pitch by this much of its yaw, as a hand that pivots at the wrist does.
        arc: Factor = 0.03, -0.3..=0.3;
        /// The standard deviation of that.
        arc_spread: Factor = 0.06, 0.0..=0.3;
        /// A longer turn than this is made with the arm, and bows no more.
        longest_arc: Degrees = 60.0, 0.0..=180.0;
        /// After a turn the hand is still for this long on average, to see the result.
        pause_seconds: Seconds = 0.2, 0.0..=2.0;
        /// Unless the error is this many times what would usually call for a turn.
        pause_patience: Factor = 2.0, 1.0..=10.0;
        /// It covers this much of the error, since falling short is cheaper than turning back.
        reach: Share = 0.86, 0.3..=1.2;
        /// The standard deviation of that.
        reach_error: Share = 0.1, 0.0..=0.3;
        /// Its error across its direction, out of its length.
        sideways_error: Share = 0.08, 0.0..=0.5;
        /// It mends this much of the pitch's error along with the yaw's.
        pitch_share: Share = 0.55, 0.0..=1.0;
        /// An error in pitch calls for a turn as much as this many times that in yaw.
        pitch_weight: Factor = 1.0, 0.0..=5.0;
        /// Between turns the hand drifts towards the mark for this long on average.
        drift_seconds: Seconds = 0.5, 0.05..=10.0;
        /// And then rests for this long.
        rest_seconds: Seconds = 0.4, 0.0..=10.0;
        /// A drift removes this much of the error in yaw.
        yaw_gain: PerSecond = 0.9, 0.0..=10.0;
        /// And in pitch.
        pitch_gain: PerSecond = 3.8, 0.0..=10.0;
        /// And follows this much of the mark's own movement across the view.
        pursuit: Share = 0.5, 0.0..=1.0;
        /// The time in which it starts and stops.
        inertia_seconds: Seconds = 0.05, 0.005..=1.0;
        /// The standard deviation from player to player, on a log scale, of how short rests are and how frequent glances.
        restlessness_spread: Share = 0.5, 0.0..=1.0;
        /// And that of the error that is put up with.
        calm_spread: Share = 0.15, 0.0..=1.0;
        /// And that of the pitch that comes with each degree of yaw.
        tilt_spread: Share = 0.04, 0.0..=0.2;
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
        surface_range: Share = 0.42, 0.0..=1.0;
        /// A shot with splash is held for up to this long, if by then it would meet a falling target at the floor.
        juggle_ms: Ms = 100, 0..=1000;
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
        single_shot_tolerance: Factor = 1.1, 0.1..=10.0;
        /// This much of the splash's radius adds to the target's size.
        splash_tolerance: Share = 0.25, 0.0..=1.0;
        /// This much of the weapon's spread adds to the tolerance.
        spread_tolerance: Share = 0.3, 0.0..=1.0;
        /// A switch is shot at when the aim is this near.
        switch_tolerance: Degrees = 1.0, 0.1..=10.0;
        /// A missile that would burst on something in the way is fired only if that is within this much of its splash's
        /// radius of the aim point.
        early_burst: Share = 0.8, 0.0..=2.0;
        /// The most that a shot may hurt the bot, out of what it can take.
        most_self_harm: Share = 0.25, 0.0..=1.0;
        /// A stream goes on for so many reaction times after its target has left the view.
        release_reactions: Factor = 1.0, 0.0..=5.0;
        /// A dead bot presses the button up to so many reaction times after the game would let it respawn.
        respawn_reactions: Factor = 1.7, 0.0..=20.0;
        /// An ally is given this much room, for its own moving and the aim's wander.
        ally_margin: Units = 12.0, 0.0..=100.0;
        /// An ally who has left the view is still allowed for during this time.
        ally_memory_ms: Ms = 400, 0..=5000;
    }
}
