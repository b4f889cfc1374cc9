//! Playing against an enemy who is out of sight: foreseeing it, firing ahead of it, and keeping quiet.

use super::schema::table;

table! {
    /// Foreseeing where a lost enemy will come into view, by running its particles ahead.
    "foresight", ForesightTuning {
        /// It is tried for this long after the enemy was last seen or heard.
        news_ms: Ms = 3000, 0..=60000;
        /// With more players in the game than this it is a crowd, which soon gives another target and leaves no lulls.
        most_players: Count = 6, 0..=1024;
        /// Each particle is run ahead in so many steps, which cost a sight line each.
        steps: Count = 3, 0..=16;
        /// Each is this long.
        step_seconds: Seconds = 0.35, 0.05..=2.0;
        /// An entrance farther away than this is of no use.
        range: Units = 1000.0, 0.0..=10000.0;
        /// Particles that appear this near each other use the same entrance.
        cluster_radius: Widths = 4.0, 0.5..=20.0;
        /// The bot watches an entrance that is at least this likely.
        watch_chance: Share = 0.25, 0.0..=1.0;
    }
}

table! {
    /// Firing at where an enemy is about to be.
    "pre_fire", PreFireTuning {
        /// The entrance must be at least this likely.
        least_chance: Share = 0.14, 0.0..=2.0;
        /// A missile may arrive this long before the enemy.
        early_ms: Ms = 500, 0..=5000;
        /// Or this long after.
        late_ms: Ms = 600, 0..=5000;
        /// One that bounces, and so lies in wait, may arrive this long before.
        lobbed_early_ms: Ms = 1000, 0..=5000;
        /// So many shots are kept for an enemy in view.
        reserve: Count = 2, 0..=100;
        /// Before a fight, the chance to fire first adds this much of its splash's damage to what a weapon promises.
        worth: Share = 0.2, 0.0..=5.0;
        /// For one that bounces this much, and only when the bot would rather close the way than fight.
        closing_worth: Share = 1.5, 0.0..=5.0;
    }
}

table! {
    /// Keeping quiet and on the ground where an enemy is likely.
    "stealth", StealthTuning {
        /// The bot does not jump for speed with a lost enemy this near: a jump is loud, and cannot be dodged in.
        grounded_seconds: Seconds = 1.7, 0.0..=20.0;
        /// That enemy's place must be at least this likely.
        least_chance: Share = 0.35, 0.0..=1.0;
        /// It walks with one this near, out of the range of footsteps.
        walking_range: Factor = 0.7, 0.0..=5.0;
        /// Both reach this many times as far when the bot would rather not fight.
        when_weaker: Factor = 1.0, 0.1..=10.0;
        /// But not within this time of their having seen each other, when there is nothing to hide.
        unaware_ms: Ms = 2000, 0..=30000;
        /// It walks for at most this long.
        longest_ms: Ms = 1500, 0..=30000;
        /// And then not again for this long.
        rest_ms: Ms = 4000, 0..=60000;
        /// A bot that is farther than this from its duty has no time for either.
        duty_range: Units = 300.0, 0.0..=100000.0;
        /// The fastest that makes no sound.
        pace: RunSpeeds = 0.5, 0.1..=1.0;
    }
}

table! {
    /// Stepping behind a corner while a slow weapon recovers.
    "peeking", PeekTuning {
        /// A shorter wait for the weapon is not worth it.
        least_wait_ms: Ms = 600, 0..=100000;
        /// The corner must be within this much running.
        longest_run: Seconds = 0.8, 0.1..=2.0;
        /// One that lies straight back along the path counts as this much farther.
        detour_seconds: Seconds = 0.3, 0.0..=2.0;
        /// It must hide the bot from where the enemy will be after this long.
        lead_seconds: Seconds = 0.2, 0.0..=2.0;
        /// The bot goes this far behind it.
        depth: Widths = 2.8, 0.0..=10.0;
        /// And is there from this near.
        arrival: Widths = 0.7, 0.3..=3.0;
        /// It comes out this long before the weapon is ready.
        early_ms: Ms = 250, 0..=2000;
        /// With the odds in its favour, so often it goes back for another shot, and otherwise on its way.
        return_share: Share = 0.65, 0.0..=1.0;
        /// After finding no corner, it looks again after this long.
        retry_ms: Ms = 200, 50..=5000;
        /// A corner hides from one enemy, so no other may have been in view this recently.
        alone_ms: Ms = 1000, 0..=10000;
    }
}
