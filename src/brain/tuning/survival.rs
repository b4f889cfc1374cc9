//! Staying alive, where that is what scores.

use super::schema::table;

table! {
    /// Hiding, in a round that the last player alive wins or with an objective that is to be kept. A refuge's cost is the
    /// share of the level that can see it, plus its risks.
    "survival", SurvivalTuning {
        /// What being hidden is worth.
        hiding_utility: PointsPerSecond = 0.1, 0.0..=5.0;
        /// A fight is sought only if the chance of winning it is above this.
        sure_win: Share = 0.9, 0.0..=1.0;
        /// It stands and fights an enemy who has hit it from within this range.
        cornered_range: Units = 1500.0, 0.0..=10000.0;
        /// For this long after the hit.
        cornered_ms: Ms = 1500, 0..=10000;
        /// When nobody has died for this long it comes out, so that a round does not drag.
        patience_ms: Ms = 30000, 0..=600000;
        /// In each deliberation the least risky of so many random places is weighed as a refuge.
        places: Count = 3, 1..=32;
        /// By so many sight lines.
        sight_lines: Count = 24, 1..=128;
        /// The risk of each second of the way there.
        travel_risk: PerSecond = 0.02, 0.0..=1.0;
        /// That of an enemy who stands on the very spot.
        enemy_risk: Weight = 0.5, 0.0..=10.0;
        /// It falls to nothing at this range.
        safe_range: Units = 1000.0, 1.0..=10000.0;
        /// An enemy who is nearer to the place than the bot is adds this much of it.
        enemy_in_the_way: Share = 0.5, 0.0..=5.0;
        /// The risk of a place that an enemy can see from where it was.
        watched_risk: Weight = 0.5, 0.0..=10.0;
        /// An enemy counts for this long after it was last seen or heard.
        enemy_memory_ms: Ms = 8000, 0..=30000;
        /// A new refuge must cost this much less than the old, which is more than the error of the sample.
        least_gain: Weight = 0.12, 0.0..=1.0;
    }
}
