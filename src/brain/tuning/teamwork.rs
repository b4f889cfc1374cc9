//! Acting together: helping in fights, keeping near, attacking in pairs, and choosing routes.

use super::schema::table;

table! {
    /// Helping team-mates and keeping near them. A bot under an order or a host's goal does neither.
    "teamwork", TeamworkTuning {
        /// A bot of skill 1 cooperates this much as keenly as one of skill 5.
        beginner_cooperation: Share = 0.15, 0.01..=1.0;
        /// What joining a team-mate's fight is worth, at full health.
        assist_worth: Points = 0.3, 0.0..=3.0;
        /// What going for the killer of a team-mate is worth, who is probably hurt.
        trade_worth: Points = 0.15, 0.0..=3.0;
        /// Health and armour multiply both, by up to this.
        most_fitness: Factor = 1.5, 0.1..=5.0;
        /// A fight is taken to go on for this long after the sighting that was called out.
        fight_ms: Ms = 2000, 0..=10000;
        /// A killer is looked for during this time.
        trade_ms: Ms = 3000, 0..=20000;
        /// And is the first choice of target for this long.
        grudge_ms: Ms = 3000, 0..=20000;
        /// A fight that is farther off than this will be over.
        assist_reach: Seconds = 4.5, 0.0..=20.0;
        /// A bot that has a role leaves it only for a fight or a powerup that is this near.
        assist_reach_on_duty: Seconds = 2.5, 0.0..=20.0;
        /// After a trip to a team-mate that came to nothing, none is begun for this long.
        rest_ms: Ms = 1500, 0..=30000;
        /// A buddy is chosen by strength over distance plus this. The greater it is, the more all follow the strongest.
        buddy_distance_offset: Units = 800.0, 1.0..=100000.0;
        /// One that is farther off than this is too far to join.
        farthest_buddy: Seconds = 12.0, 0.0..=60.0;
        /// The stronger of the two minds being apart only this much.
        leader_pull: Share = 0.3, 0.0..=1.0;
        /// Two are together within this much running.
        together_seconds: Seconds = 1.2, 0.0..=10.0;
        /// One sets off to rejoin the other at this many times that.
        together_slack: Factor = 1.5, 1.0..=5.0;
        /// The utility of rejoining. It is below that of a weapon or armour that the bot needs.
        regroup_utility: PointsPerSecond = 0.03, 0.0..=2.0;
        /// Each second that an item takes it away from its buddy is charged as this many.
        item_pull: Factor = 0.1, 0.0..=5.0;
        /// Falling back on the buddy saves this much of what a losing fight would cost.
        fall_back: Factor = 0.7, 0.0..=5.0;
        /// The chance that the call-out of a major item's time is heeded.
        item_calls: Share = 1.0, 0.0..=1.0;
        /// Being at a powerup as it appears is worth this much of the powerup.
        gather_worth: Share = 0.35, 0.0..=2.0;
        /// The team comes this much early for it.
        gather_early: Seconds = 4.0, 0.0..=30.0;
        /// And waits this far from it.
        gather_radius: Units = 200.0, 0.0..=2000.0;
    }
}

table! {
    /// Attacking an objective together, and escorting its carrier.
    "pairs", PairTuning {
        /// Attackers whose times to the objective differ by less than this take one route, and wait for each other.
        longest_lag: Seconds = 6.0, 0.0..=30.0;
        /// One that is less than this behind needs no waiting for.
        level_lag: Seconds = 1.2, 0.0..=10.0;
        /// Nor does one that is this near.
        together_range: Units = 400.0, 0.0..=2000.0;
        /// A bot waits for at most this long in one attack.
        longest_wait_ms: Ms = 4000, 0..=60000;
        /// It does not wait nearer to the objective than this, where the defenders would find it.
        nearest_wait: Seconds = 1.0, 0.0..=30.0;
        /// Nor farther from it than this.
        farthest_wait: Seconds = 30.0, 0.0..=120.0;
        /// It keeps watch within this of where it stopped.
        wait_radius: Units = 450.0, 50.0..=2000.0;
        /// With a partner beside it or ahead, its role is worth this much more, so that fewer items draw it aside.
        hurry: Factor = 1.0, 0.0..=10.0;
        /// A hunter makes for where the enemy's carrier will be after this much of the time to where it is.
        cut_off_lead: Share = 0.7, 0.0..=3.0;
        /// An escort makes for where the carrier will be after this long.
        escort_lead: Seconds = 2.5, 0.0..=10.0;
        /// And its role is worth this much more.
        escort_hurry: Factor = 0.7, 0.0..=10.0;
    }
}

table! {
    /// Choosing among the ways to an objective, and home with it. A team remembers danger by its lowest-numbered bot.
    "routes", RouteTuning {
        /// So many random places are tried as a place to go by. With 0, every route is the shortest.
        samples: Count = 64, 0..=256;
        /// A shorter trip than this goes the shortest way.
        shortest_trip: Seconds = 4.0, 0.0..=60.0;
        /// A route may be this many times as long as the shortest.
        longest: Factor = 1.15, 1.0..=3.0;
        /// The times to the place and on from it differ by at most this much of their sum, since routes part in the middle.
        off_center: Share = 0.3, 0.0..=1.0;
        /// Each route is charged a random time of up to this much of the shortest, so that the choice cannot be foreseen.
        whim: Share = 0.3, 0.0..=2.0;
        /// The same for a carrier, who is in more of a hurry.
        carrier_whim: Share = 0.05, 0.0..=2.0;
        /// Partners take up a bot's route for this long after it was chosen.
        shared_ms: Ms = 8000, 0..=60000;
        /// The place counts as passed from this near.
        passing_seconds: Seconds = 0.8, 0.1..=5.0;
        /// Where no flow field leads to an objective, the way is measured to an item within this of it.
        landmark_range: Units = 1000.0, 0.0..=5000.0;
        /// What passing a place costs where an enemy has just been seen.
        sighting_cost: Seconds = 1.0, 0.0..=30.0;
        /// And one where a team-mate has just died.
        death_cost: Seconds = 2.0, 0.0..=30.0;
        /// Both fade to nothing over this time.
        danger_ms: Ms = 20000, 1..=600000;
        /// A route passes such a place if it comes this near.
        danger_radius: Units = 300.0, 50.0..=2000.0;
    }
}
