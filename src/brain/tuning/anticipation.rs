//! Playing against an enemy who is out of sight: foreseeing it, firing ahead of it, and keeping quiet.

use super::schema::table;

table! {
    /// Foreseeing where a lost enemy will come into view, by running its particles ahead.
    "foresight", ForesightTuning {
        /// It is tried for this long after the enemy was last seen or heard.
        news_ms: Ms = 4000, 0..=60000;
        /// With no more players in the game than this, losing sight of a target is urgent news. A crowd soon gives another.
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
        /// And dodges already from this long before the enemy is due there, since reacting will take time.
        dodge_ms: Ms = 500, 0..=5000;
    }
}

table! {
    /// Firing at where an enemy is about to be.
    "pre_fire", PreFireTuning {
        /// The entrance must be at least this likely.
        least_chance: Share = 0.25, 0.0..=2.0;
        /// A missile may arrive this long before the enemy.
        early_ms: Ms = 250, 0..=5000;
        /// Or this long after.
        late_ms: Ms = 300, 0..=5000;
        /// One that bounces, and so lies in wait, may arrive this long before.
        lobbed_early_ms: Ms = 1000, 0..=5000;
        /// So many shots are kept for an enemy in view.
        reserve: Count = 3, 0..=100;
        /// A weapon that streams is fired at an entrance that is at least this likely.
        stream_chance: Share = 0.4, 0.0..=2.0;
        /// Within this time of having seen an enemy.
        stream_ms: Ms = 2500, 0..=30000;
        /// And with ammunition for more than this much fire.
        stream_reserve: Seconds = 3.0, 0.0..=60.0;
        /// Before a fight, the chance to fire first adds this much of its splash's damage to what a weapon promises.
        worth: Share = 0.5, 0.0..=5.0;
        /// For one that bounces this much, and only when the bot would rather close the way than fight.
        closing_worth: Share = 1.5, 0.0..=5.0;
    }
}

table! {
    /// Keeping quiet and on the ground where an enemy is likely.
    "stealth", StealthTuning {
        /// The bot does not jump for speed with a lost enemy this near: a jump is loud, and cannot be dodged in.
        grounded_seconds: Seconds = 2.0, 0.0..=20.0;
        /// That enemy's place must be at least this likely.
        least_chance: Share = 0.35, 0.0..=1.0;
        /// It walks with one this near, out of the range of footsteps.
        walking_range: Factor = 1.2, 0.0..=5.0;
        /// Both reach this many times as far when the bot would rather not fight.
        when_weaker: Factor = 1.3, 0.1..=10.0;
        /// But not within this time of their having seen each other, when there is nothing to hide.
        unaware_ms: Ms = 2000, 0..=30000;
        /// It walks for at most this long.
        longest_ms: Ms = 1500, 0..=30000;
        /// And then not again for this long.
        rest_ms: Ms = 4000, 0..=60000;
        /// The fastest that makes no sound.
        pace: RunSpeeds = 0.5, 0.1..=1.0;
    }
}
