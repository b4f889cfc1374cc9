//! The limits of a person's senses and hands. Moving one makes a bot more or less than human, not a better player.
//!
//! A pair named `beginner_` and `expert_` gives the values at skill 1 and at skill 5.

use super::schema::table;

table! {
    /// What the eyes take in, and how often.
    "limits.sight", SightLimits {
        /// Of half the field of view, which is 110 degrees across as on a player's screen.
        field_of_view: Cosine = 0.574, 0.0..=0.95;
        /// Missiles and items are too small to make out beyond this.
        detail_range: Units = 1400.0, 100.0..=10000.0;
        /// Someone this near is felt, whichever way the bot faces.
        touch_range: Widths = 1.8, 0.0..=5.0;
        /// The shimmer of an invisible player shows only this near.
        shimmer_range: Units = 250.0, 0.0..=2000.0;
        /// Someone who was out of view for less than this needs no new reaction.
        blink_ms: Ms = 300, 0..=2000;
        /// A reaction that is under way survives only a break in view shorter than this.
        flicker_ms: Ms = 100, 0..=1000;
        /// With its target in view, a bot glances at everything else only this often.
        glance_period_ms: Ms = 100, 10..=1000;
        /// The same with more players than `goals.melee_players`.
        melee_glance_period_ms: Ms = 200, 10..=1000;
        /// Someone this near is watched in every frame, even during a fight with another.
        watched_range: Widths = 5.0, 0.0..=50.0;
        /// About so many of the nearest players are looked for in every frame, and the rest less often.
        crowd_size: Count = 32, 4..=256;
        /// A missile this near is noticed whichever way it flies.
        missile_near_range: Units = 450.0, 0.0..=2000.0;
        /// A farther missile is noticed only if it flies this nearly towards the bot.
        missile_approach: Cosine = 0.8, 0.0..=1.0;
        /// A missile's path is foreseen, and a bouncing one remembered, for this long.
        missile_foresight_ms: Ms = 1500, 100..=5000;
        /// The same for one that is thrown, which is slower.
        grenade_foresight_ms: Ms = 3000, 100..=10000;
        /// A missile that flies straight needs another look only this often.
        missile_recheck_ms: Ms = 150, 0..=1000;
        /// So many item spots are considered for a look, in turn.
        items_considered: PerSecond = 100.0, 1.0..=1000.0;
        /// At most so many of them get a look in one frame.
        item_looks_per_frame: Count = 1, 1..=16;
        /// An item spot that has been seen is not looked at again for this long.
        item_recheck_ms: Ms = 700, 0..=10000;
        /// An item spot this near is known without looking.
        item_underfoot_range: Units = 56.0, 0.0..=200.0;
        /// Dropped items are looked for this often.
        dropped_item_period_ms: Ms = 400, 10..=5000;
        /// Smoke is looked at this often, to know where it lies. It hides things at once.
        smoke_period_ms: Ms = 200, 10..=5000;
        /// Hidden objectives, such as a dropped flag, are looked for this often.
        objective_period_ms: Ms = 200, 10..=5000;
        /// A hidden objective this near is noticed even behind the bot.
        objective_near_range: Units = 200.0, 0.0..=1000.0;
    }
}

table! {
    /// How far sounds carry, and how well they are placed.
    "limits.hearing", HearingLimits {
        /// How far footsteps carry.
        footstep_range: Units = 500.0, 0.0..=10000.0;
        /// How far jumps, landings, cries and pickups carry.
        soft_range: Units = 900.0, 0.0..=10000.0;
        /// How far shots, jump pads and teleporters carry.
        loud_range: Units = 1250.0, 0.0..=10000.0;
        /// How far doors and lifts are heard moving. Beyond this they are taken to be at rest.
        mover_range: Units = 700.0, 0.0..=10000.0;
        /// A sound is placed with a standard error of this much of its distance.
        position_error: Share = 0.1, 0.0..=1.0;
        /// The error in height, relative to that: players know what floors there are.
        height_error: Factor = 0.3, 0.0..=2.0;
        /// Sounds from one player closer together than this are one, so a stream of shots is not placed exactly.
        same_sound_ms: Ms = 150, 0..=1000;
        /// The same with more players than `goals.melee_players`.
        melee_same_sound_ms: Ms = 400, 0..=1000;
        /// Sounds within this time are averaged, as their errors cancel.
        averaging_ms: MeanMs = 600.0, 1.0..=5000.0;
        /// The least weight of a new sound in that average, so that a moving source is still followed.
        least_new_weight: Share = 0.3, 0.0..=1.0;
        /// A team-mate's call-out matters only this near, unless it is of a carrier.
        call_out_range: Units = 1100.0, 0.0..=10000.0;
        /// The standard error of the place that a call-out gives.
        call_out_error: Units = 60.0, 0.0..=1000.0;
        /// The team's display and call-outs are refreshed this often, and a call-out takes as long to say. A team goes
        /// by its lowest-numbered bot.
        radio_period_ms: Ms = 600, 50..=5000;
    }
}

table! {
    /// How long it takes to notice, to follow and to think.
    "limits.reaction", ReactionLimits {
        /// The usual time from something coming into view to acting on it, at skill 1.
        beginner_ms: MeanMs = 580.0, 50.0..=2000.0;
        /// The same at skill 5: that of a quick player.
        expert_ms: MeanMs = 215.0, 50.0..=2000.0;
        /// How much quicker the personality with the best reactions is.
        quickest_personality: Share = 0.1, 0.0..=0.5;
        /// How much slower the one with the worst is.
        slowest_personality: Share = 0.2, 0.0..=1.0;
        /// Reaction times are log-normal, as people's are, with this standard deviation.
        spread: Share = 0.16, 0.0..=0.5;
        /// No reaction takes less than this much of the usual time.
        quickest: Share = 0.82, 0.1..=1.0;
        /// Reacting to something expected takes this much of the time.
        expected: Share = 0.85, 0.1..=1.0;
        /// Someone is expected who was sensed this recently.
        expected_ms: Ms = 2500, 0..=20000;
        /// Someone is also expected who appears this near to a place where they were guessed to be.
        expected_range: Units = 200.0, 0.0..=1000.0;
        /// At the edge of the view, a reaction takes this much longer.
        peripheral_delay: Share = 0.35, 0.0..=2.0;
        /// The least age of the motion by which the eye tracks a target, at skill 1.
        beginner_tracking_lag_ms: MeanMs = 300.0, 10.0..=500.0;
        /// The same at skill 5.
        expert_tracking_lag_ms: MeanMs = 150.0, 10.0..=500.0;
        /// The eye takes in a target's motion afresh this often, whatever the frame rate.
        tracking_period_ms: Ms = 100, 10..=250;
        /// For a missile that flies longer than this, half as often will do.
        long_flight_seconds: Seconds = 0.6, 0.0..=5.0;
        /// Goals and weapons are thought over this often.
        deliberation_period_ms: Ms = 300, 50..=2000;
        /// Even urgent news is not thought over more often than this.
        deliberation_gap_ms: Ms = 100, 0..=1000;
    }
}

table! {
    /// The hand on the mouse.
    "limits.hand", HandLimits {
        /// How far the aim wanders from a still and distant target, at skill 1.
        beginner_tremor: Degrees = 2.0, 0.01..=20.0;
        /// The same at skill 5.
        expert_tremor: Degrees = 0.4, 0.01..=20.0;
        /// How far the hand runs ahead of or behind a target that crosses the view, at skill 1.
        beginner_mistiming: Seconds = 0.2, 0.001..=1.0;
        /// The same at skill 5.
        expert_mistiming: Seconds = 0.06, 0.001..=1.0;
        /// By how much of its length a flick misses, at skill 1.
        beginner_flick_error: Share = 0.2, 0.001..=0.5;
        /// The same at skill 5.
        expert_flick_error: Share = 0.06, 0.001..=0.5;
        /// Multiplies the times of flicks and tracking, at skill 1.
        beginner_slowness: Factor = 2.2, 0.2..=5.0;
        /// The same at skill 5.
        expert_slowness: Factor = 1.0, 0.2..=5.0;
        /// How much quicker and less exact the loosest personality is, and how much steadier the other extreme.
        personality_range: Share = 0.2, 0.0..=0.5;
        /// The fixed part of a flick's time, by Fitts's law.
        flick_seconds: Seconds = 0.045, 0.005..=0.5;
        /// What each doubling of a flick's length adds to its time.
        flick_seconds_per_doubling: Seconds = 0.036, 0.0..=0.5;
        /// The width of the target in that law: doublings are counted from here.
        flick_target_width: Degrees = 2.0, 0.1..=20.0;
        /// Flicks go too far more often than not, by this many standard deviations.
        flick_overshoot: Factor = 0.4, -1.0..=1.0;
        /// A flick's error across its direction, relative to that along it.
        flick_sideways_error: Factor = 0.4, 0.0..=2.0;
        /// A flick is broken off when what matters now is this far away on the other side.
        flick_abort_angle: Degrees = 25.0, 0.0..=180.0;
        /// No hand turns faster.
        fastest_turn: DegreesPerSecond = 1400.0, 100.0..=5000.0;
        /// Smaller errors are tracked smoothly, and larger ones flicked across.
        tracking_range: Degrees = 7.0, 0.0..=45.0;
        /// The time in which tracking removes most of an error.
        tracking_seconds: Seconds = 0.04, 0.005..=0.5;
        /// Mistiming stops growing for a target that crosses the view faster than this.
        fastest_tracking: DegreesPerSecond = 200.0, 10.0..=2000.0;
        /// The view stays this far short of straight up and down, where yaw has no meaning.
        steepest_pitch: Degrees = 87.0, 45.0..=89.0;
        /// The time in which the aim's wander forgets itself.
        wander_seconds: Seconds = 0.45, 0.01..=5.0;
        /// People spread their aim over a target, with a standard deviation of this much of its width.
        wander_per_width: Share = 0.25, 0.0..=1.0;
        /// The wander up and down, relative to that from side to side.
        vertical_wander: Factor = 0.7, 0.0..=2.0;
        /// The hand can be held still for one shot, but not for a stream. This much of the wander is left.
        single_shot_wander: Share = 0.93, 0.0..=1.0;
        /// One shot at a chosen moment has this much of a stream's mistiming.
        single_shot_mistiming: Share = 0.35, 0.0..=1.0;
        /// The share of a weapon's climb that the hand takes back as it happens.
        beginner_recoil_control: Share = 0.2, 0.0..=1.0;
        /// The same at skill 5.
        expert_recoil_control: Share = 0.8, 0.0..=1.0;
        /// The standard deviation of that share, from shot to shot.
        recoil_error: Share = 0.2, 0.0..=1.0;
        /// The least time from one pull of the trigger to the next.
        fastest_click_ms: Ms = 150, 0..=1000;
    }
}
