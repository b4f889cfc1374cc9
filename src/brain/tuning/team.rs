//! Objectives, roles, orders and chat.

use super::schema::table;

table! {
    /// What an objective or a role asks of a bot, and how it carries that out.
    "duty", DutyTuning {
        /// The utility of playing a role.
        role_utility: PointsPerSecond = 0.13, 0.0..=2.0;
        /// Multiplies that for stopping a carrier or recovering the team's own flag, which cannot wait.
        urgent_role: Factor = 4.0, 1.0..=10.0;
        /// The utility of grabbing a loose objective that is near.
        grab_utility: PointsPerSecond = 0.5, 0.0..=2.0;
        /// The utility of carrying one home.
        carry_utility: PointsPerSecond = 0.6, 0.0..=2.0;
        /// A loose objective this near is grabbed, whatever the role.
        grab_range: Units = 600.0, 0.0..=5000.0;
        /// Each unit that it lies above the bot counts as this many more of distance.
        grab_climb_cost: Factor = 2.0, 0.0..=10.0;
        /// The team's own counts as only this much as far.
        recovery_distance: Share = 0.5, 0.05..=1.0;
        /// Without teams, objectives are ranked by value over distance plus this, so that the nearest does not always win.
        solo_distance_offset: Units = 1100.0, 1.0..=10000.0;
        /// An escort or a hunter keeps this near.
        escort_radius: Units = 250.0, 50.0..=2000.0;
        /// A hunted enemy is looked for where it was last known to be, for this long.
        hunt_memory_ms: Ms = 5000, 0..=30000;
        /// The hunter makes for where that enemy would be after this long.
        hunt_lead: Seconds = 0.3, 0.0..=3.0;
        /// A carrier this near its base is taken to be waiting there, and a hunter from farther off attacks the base.
        base_range: Units = 700.0, 0.0..=5000.0;
        /// At its post, a duty keeps this much of its utility, which lets the bot fight and pick up what is near.
        at_post: Share = 0.3, 0.0..=1.0;
        /// A place that must be touched is waited on from this near.
        touch_range: Widths = 1.2, 0.0..=5.0;
        /// The bot comes to within this much of its post's radius, and keeps watch from there.
        post_distance: Share = 0.6, 0.0..=1.0;
        /// Once there, it may stray to this many times the radius before it turns back.
        post_slack: Factor = 1.3, 1.0..=3.0;
        /// A watcher changes its place and the way that it looks after at least this long.
        shortest_dwell: Seconds = 1.2, 0.1..=20.0;
        /// And at most this long.
        longest_dwell: Seconds = 3.0, 0.1..=20.0;
        /// So many spawns are drawn to find one that enemies use, whose approach is then watched.
        spawn_samples: Count = 6, 1..=32;
        /// After a trip that failed, the duty rests for this long.
        retry_ms: Ms = 2000, 0..=30000;
        /// Multiplies the utility of destroying something, which heals if it is left.
        siege: Factor = 1.5, 0.1..=5.0;
        /// It is shot at from no nearer than this, clear of the splash.
        siege_nearest: Units = 190.0, 0.0..=2000.0;
        /// And no farther than this.
        siege_farthest: Units = 600.0, 100.0..=5000.0;
        /// The best place is this much of the way out to the mean of those two.
        siege_range: Share = 0.8, 0.1..=2.0;
        /// Sight is tested to a point this many of its radii in front, as the thing itself may be solid.
        siege_clearance: Factor = 1.5, 0.0..=5.0;
        /// The chance of moving on at each deliberation, so as not to be a sitting target.
        siege_move_chance: Share = 0.4, 0.0..=1.0;
    }
}

table! {
    /// Sharing a team's objectives out. Each offers a role whose value falls with every player who takes it. A team goes by
    /// its lowest-numbered bot.
    "roles", RoleTuning {
        /// A bot keeps its role unless another is this much nearer.
        handover_distance: Units = 700.0, 0.0..=5000.0;
        /// Defending is worth this many times as much with the lead, and as many times less without it.
        lead_caution: Factor = 1.25, 0.2..=5.0;
        /// The value of escorting a carrier, out of the objective's.
        escort_value: Factor = 0.9, 0.0..=5.0;
        /// A carrier this near to its destination is home.
        home_range: Units = 900.0, 0.0..=5000.0;
        /// The value of guarding one that waits there for the team's own objective.
        guard_value: Factor = 0.3, 0.0..=5.0;
        /// How much of that is left for each further guard.
        guard_decay: Share = 0.3, 0.0..=1.0;
        /// The value of stopping the enemy's carrier.
        intercept_value: Factor = 0.85, 0.0..=5.0;
        /// How much of the value is left for each further escort.
        escort_decay: Share = 0.7, 0.0..=1.0;
        /// For each further interceptor.
        intercept_decay: Share = 0.85, 0.0..=1.0;
        /// For each further player to touch something, which one can do alone.
        reach_decay: Share = 0.4, 0.0..=1.0;
        /// For each further holder of a point.
        hold_decay: Share = 0.6, 0.0..=1.0;
        /// For each further defender.
        defend_decay: Share = 0.5, 0.0..=1.0;
        /// For each further attacker, who adds much.
        attack_decay: Share = 0.8, 0.0..=1.0;
        /// What a person says that they will play is believed for this long.
        declaration_ms: Ms = 60000, 0..=1000000;
    }
}

table! {
    /// Obeying a person's or the host's orders.
    "orders", OrderTuning {
        /// The utility of obeying. Only an item that the bot badly needs is worth more.
        utility: PointsPerSecond = 0.22, 0.0..=2.0;
        /// A guard moves about within this of its place.
        guard_radius: Units = 260.0, 50.0..=2000.0;
        /// An enemy who shows while the guard is within this many times that radius ends the order.
        on_guard: Factor = 1.5, 1.0..=5.0;
        /// A follower keeps this near.
        follow_radius: Units = 150.0, 50.0..=2000.0;
        /// A place counts as reached from this near.
        arrival_range: Widths = 2.0, 0.5..=10.0;
        /// An order waits for this long after an enemy was last sensed, so that the fight is finished.
        pursuit_ms: Ms = 3000, 0..=30000;
        /// A bot that keeps watch faces an enemy whom it has heard, for this long.
        alert_ms: Ms = 4000, 0..=60000;
        /// After so many trips in a row have failed, the order is reported as impossible.
        most_failures: Count = 3, 1..=100;
        /// A bot that was sent to a place goes back when it is pushed this far away.
        stray_distance: Widths = 3.0, 0.5..=20.0;
        /// For an order to whoever is best placed, a bot that is dead or has an order counts as this much farther away.
        busy_distance: Units = 3000.0, 0.0..=100000.0;
        /// And a carrier as this much, which all but rules it out.
        carrier_distance: Units = 100000.0, 0.0..=1000000.0;
    }
}

table! {
    /// The pace of what a bot says, and what it calls a place.
    "chat", ChatTuning {
        /// How long a line takes to type.
        typing_ms: Ms = 700, 0..=10000;
        /// And how much longer for each line that is already being typed, so that answers do not come in a burst.
        queue_ms: Ms = 400, 0..=10000;
        /// After this bot's small talk, all bots make none for at least this long.
        shortest_silence: Seconds = 60.0, 0.0..=3600.0;
        /// And at most this long.
        longest_silence: Seconds = 180.0, 0.0..=3600.0;
        /// The chance that a remark on a kill is this bot's as the killer, and not the victim's.
        boast_chance: Share = 0.4, 0.0..=1.0;
        /// A place goes by one of the level's location names that is this near.
        location_range: Units = 1200.0, 0.0..=20000.0;
        /// Or else by a weapon or a major item that is this near.
        landmark_range: Units = 500.0, 0.0..=5000.0;
        /// A base reaches this much of the way to the other.
        base_share: Share = 0.2, 0.0..=0.5;
        /// The middle reaches this much of the way between the bases to either side.
        middle_share: Share = 0.1, 0.0..=0.5;
        /// Asked where an enemy is, a bot tells of one that it has seen within this long.
        sighting_ms: Ms = 8000, 0..=60000;
    }
}

table! {
    /// What a chatty bot tells the people on its team unasked. Each pause holds for all the bots of that team.
    "callouts", CalloutTuning {
        /// The least time from one call-out to the next, of any kind.
        pause_ms: Ms = 8000, 0..=3600000;
        /// The most call-outs in any minute; 0 for none at all.
        most_a_minute: Count = 3, 0..=16;
        /// The least time between two about an enemy carrier, who must also have moved on.
        carrier_pause_ms: Ms = 12000, 0..=3600000;
        /// The least time between two about enemies who come for the base.
        incoming_pause_ms: Ms = 60000, 0..=3600000;
        /// The least time between two about an enemy with a powerup, which is about how long one lasts.
        powered_enemy_pause_ms: Ms = 30000, 0..=3600000;
        /// The least time between two calls for an escort.
        escort_pause_ms: Ms = 45000, 0..=3600000;
        /// The least time between two about a powerup that is about to come back.
        powerup_pause_ms: Ms = 45000, 0..=3600000;
        /// That is called at most this long before it is due, and at least half as long.
        powerup_warning_ms: Ms = 15000, 0..=60000;
        /// An enemy carrier is called once it has come this much of the way from the base. Most are stopped sooner.
        escape_share: Share = 0.35, 0.0..=1.0;
        /// Enemies are incoming once they are within this much of the way from the base to theirs.
        incoming_share: Share = 0.35, 0.0..=1.0;
        /// A carrier asks for an escort if no living team-mate is this near.
        escort_range: Units = 700.0, 0.0..=10000.0;
        /// And only with at least this much of the way between the bases still to go, or help would come too late.
        escort_share: Share = 0.5, 0.0..=1.0;
        /// People who are this near an enemy need not be told of it.
        obvious_range: Units = 400.0, 0.0..=10000.0;
    }
}
