//! Doing as the host directs.

use super::schema::table;

table! {
    /// Carrying out a host's settings, patrols, goals and actions.
    "control", ControlTuning {
        /// The utility of a patrol: less than an order's, and more than a role's.
        patrol_utility: PointsPerSecond = 0.2, 0.0..=2.0;
        /// After so many trips in a row have failed, a stop is skipped, or a goal or a walk has failed.
        attempts: Count = 3, 1..=100;
        /// A goal or a walk that is moved this far from where a trip was bound starts that count afresh.
        other_place: Widths = 10.0, 1.0..=100.0;
        /// A bot that only returns fire fights an attacker for this long after its last shot.
        provoked_ms: Ms = 10000, 0..=600000;
        /// A shot that is seen to be aimed this near to the bot provokes it as a hit does.
        near_miss: Widths = 3.0, 0.0..=20.0;
        /// A fight that may not be refused counts as worth at least this, and one that may not be fought as costing as much.
        least_stake: Points = 0.5, 0.01..=2.0;
        /// A bot that never retreats goes no farther from its target than it is, by more than this.
        most_ground_given: Widths = 3.0, 0.0..=20.0;
        /// A leashed bot that is dodging brakes this long before it would cross the edge.
        leash_lookahead: Seconds = 0.25, 0.0..=2.0;
        /// A look has arrived once the view is within this of its mark.
        look_tolerance: Degrees = 3.0, 0.1..=45.0;
        /// An action on a player fails once nothing has been known of that player for this long.
        lost_ms: Ms = 5000, 0..=600000;
    }
}
