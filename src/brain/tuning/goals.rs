//! Choosing what to do. Every goal's utility is in points of score a second, so that any two can be compared.

use super::schema::table;

table! {
    /// Choosing among the goals.
    "goals", GoalTuning {
        /// The present goal's utility is multiplied by this, since turning round costs time.
        loyalty: Factor = 1.4, 1.0..=5.0;
        /// And by this while it is new and no enemy shows, since a mind that changes too readily gets nowhere.
        new_goal_loyalty: Factor = 2.5, 1.0..=10.0;
        /// How long a goal is new.
        new_goal_ms: Ms = 1200, 0..=10000;
        /// With more players in the game than this, the time between plans grows in proportion.
        melee_players: Count = 10, 1..=1024;
        /// By up to this.
        most_melee_slack: Factor = 1.5, 1.0..=4.0;
        /// Added to every trip, so that a trifle next door does not always beat a prize down the hall.
        trip_overhead: Seconds = 2.0, 0.1..=10.0;
        /// A goal's destination must move this far before a new path is asked for.
        repath_distance: Widths = 4.0, 0.0..=20.0;
        /// A place that is only on the way counts as reached from this near.
        passing_distance: Widths = 2.5, 0.0..=10.0;
        /// Where no route is at hand, a trip is guessed to be this many times its straight line.
        route_winding: Factor = 1.5, 1.0..=5.0;
        /// And each unit of climb to add this many.
        climb_cost: Factor = 3.0, 0.0..=10.0;
        /// A rocket jump is taken only with this many times its damage in health and armour.
        rocket_jump_margin: Factor = 3.0, 1.0..=10.0;
        /// The same under orders, which are worth a greater risk.
        ordered_rocket_jump_margin: Factor = 1.4, 1.0..=10.0;
    }
}

table! {
    /// Whom to fight. Each enemy has a cost in units, and the cheapest is the target.
    "target", TargetTuning {
        /// A target stays one for this long out of view.
        memory_ms: Ms = 550, 0..=5000;
        /// Added to every distance, so that the factors below still tell at close range.
        base_cost: Units = 200.0, 0.0..=2000.0;
        /// Added for an enemy at a right angle to the view, as turning takes time.
        turn_cost: Units = 800.0, 0.0..=5000.0;
        /// Added for each point of its health and armour, so that the weak are finished.
        health_cost: Units = 1.5, 0.0..=20.0;
        /// Multiplies the present target's cost, so that the aim does not flit.
        current: Factor = 0.92, 0.05..=1.0;
        /// Multiplies that of whoever has just hurt the bot.
        attacker: Factor = 0.7, 0.05..=1.0;
        /// For how long after the hit.
        attacker_ms: Ms = 1500, 0..=10000;
        /// Multiplies that of an enemy who is out of view.
        hidden: Factor = 4.0, 1.0..=20.0;
        /// Multiplies that of a carrier, or of whoever an order names.
        wanted: Factor = 0.45, 0.05..=1.0;
        /// An enemy draws fire away from an objective only if it has landed a hit this recently.
        pressing_ms: Ms = 1000, 0..=10000;
        /// And is this near.
        pressing_range: Units = 400.0, 0.0..=5000.0;
    }
}

table! {
    /// Which weapon to hold, and when to spare it.
    "weapons", WeaponTuning {
        /// A point of damage to the bot itself weighs as much as this many to the enemy.
        self_harm: Factor = 0.7, 0.0..=10.0;
        /// A missile is taken to burst this much nearer than its target, who may be closing in.
        splash_margin: Widths = 2.0, 0.0..=10.0;
        /// With no target in view, only this much of the time to switch weapons counts.
        idle_switch_cost: Share = 0.45, 0.0..=1.0;
        /// A hit counts for no more than this many times what the enemy is thought to have left, so a quick weapon finishes.
        overkill: Factor = 4.0, 0.5..=100.0;
        /// A weapon that does not stream promises this many times as much, since its user can dodge and hide between shots.
        single_shot: Factor = 1.5, 0.1..=5.0;
        /// The same in a crowd, where there is no hiding from everyone.
        crowd_single_shot: Factor = 1.1, 0.1..=5.0;
        /// One that also has neither spread nor splash gains that only beyond this range, since a miss nearer in is fatal.
        precision_range: Units = 260.0, 0.0..=5000.0;
        /// A stream of missiles this many, since whoever dodges one runs into the next.
        missile_stream: Factor = 1.1, 0.1..=5.0;
        /// And one with splash this many again, since a good player dodges it.
        splash: Factor = 0.77, 0.1..=5.0;
        /// The same in a crowd, where fights are in the open and not round corners.
        crowd_splash: Factor = 0.75, 0.1..=5.0;
        /// In a fight the weapon in hand seems this many times as good, since a switch leaves the bot unarmed.
        loyalty: Factor = 1.9, 1.0..=5.0;
        /// The same while an enemy is expected round a corner.
        wary_loyalty: Factor = 1.4, 1.0..=5.0;
        /// The same with nobody near.
        idle_loyalty: Factor = 1.02, 1.0..=5.0;
        /// It then expects to meet someone at this many times the distance to the wall that it faces.
        outlook_reach: Factor = 1.4, 0.1..=5.0;
        /// The weight of each new look in its average of that.
        outlook_weight: Share = 0.4, 0.0..=1.0;
        /// Ammunition for less fire than this is scarce.
        scarce_seconds: Seconds = 4.0, 0.0..=30.0;
        /// Scarce ammunition is not spent on a shot that promises less than this much of a near one.
        poor_shot: Share = 0.4, 0.0..=1.0;
    }
}

table! {
    /// How a fight is expected to go.
    "odds", OddsTuning {
        /// With only a melee weapon, it expects to gain on an enemy at this speed, since enemies back away.
        closing_speed: RunSpeeds = 0.25, 0.01..=2.0;
        /// And then to land this much of its blows.
        melee_hits: Share = 0.5, 0.01..=1.0;
        /// What a death costs in a duel or a team: the enemy's point, and all that had been gathered.
        death_cost: Points = 0.85, 0.0..=5.0;
        /// What it costs in a large free-for-all, where little but time is lost.
        crowd_death_cost: Points = 0.3, 0.0..=5.0;
        /// A death costs this many times as much where it puts the bot out of its team's round, until that round stalls.
        round_death_cost: Factor = 1.4, 1.0..=5.0;
        /// The most aggressive personality feels this much less of that cost, and the least as much more.
        aggression_discount: Share = 0.7, 0.0..=1.0;
        /// In a crowd a kill that is put off goes to someone else, so a fight matters up to this much more.
        crowd_urgency: Share = 1.2, 0.0..=5.0;
        /// An enemy's unseen weapons are taken to deal at least this much of what the bot's own do.
        unseen_weapons: Share = 0.4, 0.0..=2.0;
        /// Anyone who was in view this recently is counted into a team's fight.
        present_ms: Ms = 1500, 0..=10000;
        /// A team-mate in the fight counts for this much of the bot itself.
        ally_strength: Share = 0.5, 0.0..=2.0;
        /// Added to both sides' times to kill: however uneven the weapons, each needs a moment to react.
        reaction_seconds: Seconds = 0.3, 0.01..=2.0;
        /// However fast the victim heals, this much of the damage is taken to tell, since it comes in bursts.
        least_net_damage: Share = 0.3, 0.01..=1.0;
        /// No fight is expected to last longer, since someone leaves.
        longest_fight: Seconds = 6.0, 0.5..=30.0;
        /// In choosing a range, this much of its own damage is added to the enemy's, so that a harmless range wins nothing.
        range_risk_floor: Share = 0.3, 0.0..=2.0;
        /// The range that it is at seems this many times as good, so that it does not shuttle between two.
        current_range: Factor = 1.1, 1.0..=2.0;
        /// It keeps within this much of its weapon's range.
        weapon_reach: Share = 0.7, 0.1..=1.0;
        /// An enemy counts as seen, and not just heard, for this long after it was.
        seen_ms: Ms = 4000, 0..=20000;
    }
}

table! {
    /// Standing to fight, closing in and chasing.
    "attack", AttackTuning {
        /// A bot that goes for an item still shoots on the way, so only this much of a fight is at stake.
        at_stake: Share = 0.28, 0.0..=1.0;
        /// An enemy that is not chased is mostly met later anyway, so only this much is.
        at_stake_unseen: Share = 0.16, 0.0..=1.0;
        /// Added to the length of every fight, for getting back to business afterwards.
        overhead: Seconds = 1.0, 0.1..=10.0;
        /// The most aggressive personality values a fight this much more, and the least as much less.
        aggression_bonus: Share = 0.9, 0.0..=1.0;
        /// A bot whose order waits on an enemy has nothing else to do, and values the fight this many times as much.
        under_orders: Factor = 4.5, 1.0..=10.0;
        /// It closes in when the enemy is this many times its best range away.
        too_far: Factor = 1.5, 1.0..=5.0;
        /// But not by a route this many times the gap, which would only lose sight of it.
        longest_approach: Factor = 2.0, 1.0..=10.0;
        /// After a chase that found no way, none is begun for this long.
        retry_ms: Ms = 4000, 0..=30000;
    }
}

table! {
    /// Taking height or cover, and lying in ambush. Places are found by random walks over the navmesh.
    "positions", PositionTuning {
        /// Fighting from above makes a fight worth this many times as much.
        height_bonus: Factor = 1.2, 1.0..=3.0;
        /// A place must be this much higher than the bot's to be worth going to.
        least_height_gain: Widths = 1.3, 0.0..=10.0;
        /// A bot that is this far above its enemy seeks no more height.
        high_enough: Widths = 2.0, 0.0..=20.0;
        /// How much of a losing fight's cost is saved by getting out of sight.
        cover_saving: PerSecond = 0.08, 0.0..=2.0;
        /// Cover must be at least this much of the bot's present distance from the enemy.
        cover_distance: Share = 0.9, 0.0..=2.0;
        /// Each unit that it lies higher counts as this many more of distance, since a way up can be defended.
        cover_height: Factor = 3.0, 0.0..=20.0;
        /// The first shot multiplies the chance of winning by this.
        surprise_bonus: Factor = 2.3, 1.0..=3.0;
        /// What a shot at an enemy who is about to walk into view unawares is worth besides, to a bot that is sure to win.
        free_shot: Points = 0.8, 0.0..=10.0;
        /// The most aggressive personality values an ambush this much less, and the least as much more.
        aggression_impatience: Share = 0.95, 0.0..=1.0;
        /// An ambush may be off the best range by this much of it.
        range_tolerance: Share = 0.6, 0.0..=2.0;
        /// A position is held for this long.
        hold_ms: Ms = 2500, 0..=30000;
        /// Height or an ambush is searched for at most this often, since searches cost sight lines.
        search_period_ms: Ms = 1500, 0..=10000;
        /// Cover is more urgent, and is searched for this often.
        cover_search_period_ms: Ms = 500, 0..=10000;
        /// After an ambush no position is searched for during this time, so that a bot does not camp.
        ambush_rest_ms: Ms = 4500, 0..=60000;
        /// So many random walks are tried in a search.
        walks: Count = 4, 0..=32;
        /// Each crosses at most so many polygons.
        walk_polygons: Count = 7, 1..=32;
        /// And ends within this much running.
        walk_seconds: Seconds = 1.6, 0.1..=10.0;
    }
}

table! {
    /// Looking round the level, and varying routes.
    "roaming", RoamingTuning {
        /// What seeing a place that is as good as new is worth.
        worth: Points = 0.14, 0.0..=2.0;
        /// A shorter trip than this shows less, and is worth less.
        full_trip: Seconds = 2.0, 0.1..=10.0;
        /// With call-outs to go by, a team's bot values roaming only this much.
        in_a_team: Share = 0.5, 0.01..=2.0;
        /// Roaming is worth at least this, so that there is always something to do.
        least_utility: PointsPerSecond = 0.0001, 0.00001..=0.1;
        /// Visits are remembered in cubes of this size.
        cube_size: Widths = 5.0, 1.0..=50.0;
        /// A place is as good as new after this long.
        stale_ms: Ms = 180000, 1000..=1000000;
        /// So many random places are weighed for each decision.
        samples: Count = 24, 1..=128;
        /// And so many in a melee, where enemies need no finding.
        melee_samples: Count = 6, 1..=128;
        /// A detour on the way to an item may make the trip this many times as long.
        longest_detour: Factor = 1.15, 1.0..=3.0;
        /// Plus this.
        detour_allowance: Seconds = 0.8, 0.0..=10.0;
        /// Its place must be at least this stale.
        detour_staleness: Share = 0.7, 0.0..=1.0;
        /// And at least this far off, or it would show nothing new.
        shortest_detour: Seconds = 0.5, 0.0..=5.0;
    }
}

table! {
    /// Which item to go for: the first of the best chain of up to three.
    "items", ItemTuning {
        /// Items are weighed again this often, unless something happens.
        period_ms: Ms = 800, 0..=10000;
        /// The item that it is going for seems this many times as good.
        loyalty: Factor = 1.2, 1.0..=5.0;
        /// Each later item of a chain counts for this much of the one before, as plans go wrong.
        later_item: Share = 0.93, 0.0..=1.0;
        /// And for this much again if the chain already has one of its kind, which fills the same need.
        repeated_kind: Share = 0.3, 0.0..=1.0;
        /// An item worth less than this fills no need, so more of the same are as good.
        trifle: Points = 0.12, 0.0..=1.0;
        /// A spot is worth up to this just for not having been seen lately.
        curiosity: Points = 0.04, 0.0..=0.5;
        /// It reaches that worth after this long.
        curiosity_ms: Ms = 90000, 1000..=1000000;
        /// An item that a stronger enemy is nearer to, or that a team-mate needs more, counts for this much.
        contested: Share = 0.45, 0.0..=1.0;
        /// An enemy contests an item that it would reach less than this much later.
        contest_margin: Seconds = 0.5, 0.0..=5.0;
        /// A major item counts this many times, since whoever takes it also learns its time.
        major_bonus: Factor = 1.35, 0.5..=5.0;
        /// Once it is there, an enemy takes it at about this rate, so coming late loses some of its worth.
        hazard: PerSecond = 0.06, 0.0..=5.0;
        /// The same if an enemy knows its time.
        timed_hazard: PerSecond = 0.1, 0.0..=5.0;
        /// An enemy who knows a major item's time is expected there until this long after it.
        meeting_seconds: Seconds = 1.0, 0.0..=20.0;
        /// The bot then comes early, to hold the place, if its chance in a fight is above this.
        early_above: Share = 0.58, 0.0..=1.0;
        /// By this much.
        early_seconds: Seconds = 0.9, 0.0..=10.0;
        /// With a chance below this, it counts the item as contested.
        stay_away_below: Share = 0.25, 0.0..=1.0;
        /// The longest wait that is planned for a major item whose timer is known.
        longest_wait: Seconds = 1.5, 0.0..=10.0;
        /// The same for the one that it is already going for.
        longest_wait_en_route: Seconds = 3.0, 0.0..=10.0;
        /// Once there, the bot stays for a timed item that is due within this.
        stay_if_due_in: Seconds = 4.0, 0.0..=20.0;
        /// Or that is overdue by less than this.
        stay_if_overdue: Seconds = 0.5, 0.0..=5.0;
        /// An item that could not be reached is left alone for this long.
        unreachable_ms: Ms = 20000, 0..=200000;
        /// One that was reached and not picked up, for this long.
        refused_ms: Ms = 5000, 0..=200000;
        /// A rune that was reached and not picked up is taken for the other team's, and left alone for this long.
        refused_rune_ms: Ms = 600000, 0..=3600000;
        /// Teleporters and pads seldom cut a trip below this much of a straight run, so farther items are skipped unweighed.
        quickest_trip: Share = 0.7, 0.0..=1.0;
        /// An item on the way to a duty is taken to cost at least this much of that.
        quickest_trip_on_duty: Share = 0.3, 0.0..=1.0;
        /// At most this much of the trip to an item is credited for bringing the bot nearer to its duty.
        most_duty_credit: Share = 0.9, 0.0..=0.95;
        /// And at most this is charged for taking it farther away.
        most_duty_delay: Seconds = 20.0, 0.0..=60.0;
        /// The way to a dropped item is guessed to be this many times its straight line.
        dropped_winding: Factor = 1.5, 1.0..=5.0;
        /// A dropped item that is this far above or below is on another floor, and is left.
        dropped_height: Widths = 3.0, 0.0..=20.0;
        /// Team-mates this near the bot are thought of when it chooses.
        teammate_range: Units = 1200.0, 0.0..=10000.0;
        /// A person this near an item may want it.
        person_range: Units = 450.0, 0.0..=5000.0;
        /// Another bot's claim is respected if it gains this many times as much.
        claim_margin: Factor = 1.2, 1.0..=5.0;
        /// A holdable that heals or escapes is used below this much of full health.
        use_holdable_below: Share = 0.4, 0.0..=2.0;
        /// A shield is raised in a fight below this much.
        use_shield_below: Share = 0.7, 0.0..=2.0;
        /// A bomb is set off by a bot that is about to die anyway, with an enemy within this much of its radius.
        bomb_reach: Share = 0.6, 0.0..=1.0;
    }
}

table! {
    /// What each kind of item is worth. Strength is the damage that a player can take times the damage that it deals.
    "item_worth", ItemWorthTuning {
        /// Between equals, a small share more strength wins that share of this from the next fight.
        strength: Points = 0.75, 0.0..=5.0;
        /// The same in a crowded game of teams, where one who is well armed wins several fights in a row.
        team_strength: Points = 1.6, 0.0..=5.0;
        /// A powerup that triples damage. One with another factor is worth more or less.
        damage_powerup: Points = 1.4, 0.0..=10.0;
        /// Any other powerup but flight, which would only get in the way of paths.
        powerup: Points = 0.6, 0.0..=10.0;
        /// A rune that doubles damage or health, for a bot that has none.
        strong_rune: Points = 4.0, 0.0..=10.0;
        /// One that costs its holder all armour.
        unarmored_rune: Points = 0.2, 0.0..=10.0;
        /// Any other rune.
        rune: Points = 0.8, 0.0..=10.0;
        /// Where everyone regenerates, health that would come back in this time is worth half as much.
        healing_seconds: Seconds = 5.0, 0.0..=60.0;
        /// A holdable item, for a bot that has none.
        holdable: Points = 0.25, 0.0..=5.0;
        /// Ammunition for this much fire wins a fight.
        enough_ammo: Seconds = 3.0, 0.1..=30.0;
        /// Ammunition for this much is plenty.
        plenty_ammo: Seconds = 14.0, 0.1..=120.0;
        /// Plenty of ammunition in reserve, for a weapon as good as the bot's best.
        ammo_reserve: Points = 0.22, 0.0..=2.0;
        /// Health and armour above full drain away, and lose this much of their worth.
        overcharge_loss: Share = 0.2, 0.0..=1.0;
        /// Denial in a duel: keeping health or armour from the enemy is worth this many times what it would do for a usual
        /// player, since an enemy that is kept down gains more.
        denial: Factor = 1.9, 0.0..=5.0;
        /// The same in a team, where a team-mate may as well get it.
        team_denial: Factor = 0.45, 0.0..=5.0;
        /// That usual player's health and armour, out of full health.
        usual_stack: Factor = 1.5, 0.5..=5.0;
        /// Denying a weapon is worth this much of what it would do, since whoever dies with one drops it.
        weapon_denial: Share = 0.1, 0.0..=2.0;
        /// Only a weapon that takes this long to come back can be denied.
        deniable_respawn_ms: Ms = 15000, 0..=200000;
    }
}
