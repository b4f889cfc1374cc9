//! Movement that takes practice.

use super::schema::table;

table! {
    /// Circle jumps: a curve on the ground, for speed, before the first of a run of strafe-jumps.
    "circle_jumping", CircleJumpTuning {
        /// So many of a beginner's first jumps have one.
        beginner_share: Share = 0.1, 0.0..=1.0;
        /// And so many of an expert's.
        expert_share: Share = 0.8, 0.0..=1.0;
        /// The fastest that a beginner's view follows the curve. One that lags behind gains less.
        beginner_turn: DegreesPerSecond = 280.0, 0.0..=800.0;
        /// The same for an expert.
        expert_turn: DegreesPerSecond = 420.0, 0.0..=800.0;
        /// That varies by up to this much from jump to jump.
        turn_spread: Share = 0.15, 0.0..=1.0;
        /// The bot veers this far out from its line, and then swings back to it.
        veer: Degrees = 28.0, 0.0..=60.0;
        /// After a corner it may already be moving this far off the line.
        least_alignment: Cosine = 0.4, 0.0..=1.0;
        /// The curve takes this much of the way.
        length: Widths = 2.0, 0.0..=20.0;
        /// And this much room beside it.
        room: Widths = 1.0, 0.0..=5.0;
        /// The speed at take-off that it plans for.
        expected_speed: RunSpeeds = 1.18, 1.0..=2.0;
        /// A bot that is faster than this just jumps.
        needless_speed: RunSpeeds = 1.15, 1.0..=2.0;
        /// The curve is given up after this long.
        longest_ms: Ms = 400, 50..=1000;
        /// After one that led to no jump, none is tried for this long.
        wasted_rest_ms: Ms = 600, 0..=10000;
    }
}

table! {
    /// Short cuts by rocket jump, or over a gap that takes a strafe-jump. One must save the sum of its prices.
    "shortcuts", ShortcutTuning {
        /// A beginner's price for either kind. It falls with the square of what skill lacks.
        beginner_saving: Seconds = 10.0, 0.0..=1000.0;
        /// An expert's.
        expert_saving: Seconds = 0.2, 0.0..=1000.0;
        /// For a strafe-jump: lining up, and the risk.
        strafe_jump: Seconds = 0.4, 0.0..=1000.0;
        /// For a rocket jump: lining up, and looking down.
        rocket_jump: Seconds = 0.6, 0.0..=1000.0;
        /// For damage, by its share of all that the bot can take. So it is dear to the weak and cheap to the strong.
        whole_stack: Seconds = 12.0, 0.0..=1000.0;
        /// For the last shot. With more, it is divided among them.
        last_shot: Seconds = 3.0, 0.0..=1000.0;
        /// For a rocket jump with an unseen enemy surely at hand, who will hear it and find the bot hurt.
        near_enemy: Seconds = 4.0, 0.0..=1000.0;
        /// That falls to nothing for an enemy this far away.
        enemy_seconds: Seconds = 4.0, 0.1..=60.0;
    }
}
