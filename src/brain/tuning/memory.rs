//! Judgement: what skill does to it, and how a bot turns what it has sensed into beliefs.

use super::schema::table;

table! {
    /// How judgement changes from skill 1 to skill 5.
    "skill", SkillTuning {
        /// How much of a fight is spent dodging, at skill 1.
        beginner_dodging: Share = 0.1, 0.0..=1.0;
        /// The same at skill 5.
        expert_dodging: Share = 1.0, 0.0..=1.0;
        /// Even an adaptive bot that has sunk below skill 1 dodges this much.
        least_dodging: Share = 0.1, 0.0..=1.0;
        /// Scales the fear of death and the worth of armour at skill 1, so that a beginner runs at every enemy.
        beginner_prudence: Factor = 0.12, 0.01..=2.0;
        /// The same at skill 5.
        expert_prudence: Factor = 1.0, 0.01..=2.0;
        /// How far wrong the sense of an item's worth can be, at skill 1.
        beginner_misjudgement: Share = 0.8, 0.01..=1.0;
        /// The same at skill 5. What is left varies its routes.
        expert_misjudgement: Share = 0.1, 0.01..=1.0;
        /// The cap on that, so that no useful item seems worthless.
        most_misjudgement: Share = 0.9, 0.0..=1.0;
        /// How often a bot at skill 1 thinks of where an unseen enemy is about to be. At skill 5 it always does.
        beginner_anticipation: Share = 0.1, 0.01..=1.0;
        /// The standard error of its count to an item's return, as a share of that time, at skill 1.
        beginner_miscount: Share = 0.25, 0.001..=0.28;
        /// The same at skill 5.
        expert_miscount: Share = 0.004, 0.001..=0.28;
        /// A favourite weapon seems this many times as good as it is.
        favourite_weapon: Factor = 1.5, 1.0..=5.0;
        /// How far a kill or a death against a person moves the skill that adaptive bots use on that person.
        adaptive_step: SkillLevels = 0.35, 0.0..=2.0;
    }
}

table! {
    /// Which few players and things a bot keeps in mind. A player's remoteness is its distance, plus a unit for each
    /// millisecond since it was seen.
    "attention", AttentionTuning {
        /// A newcomer must be this many times less remote than the player that it pushes out, so that the list is stable.
        newcomer_margin: Factor = 1.5, 1.0..=5.0;
        /// A team-mate counts as this many times as far away as an enemy.
        ally_distance: Factor = 4.0, 1.0..=20.0;
        /// Hearing someone counts as having seen them this long ago.
        sound_age_ms: Ms = 1000, 0..=10000;
        /// A newcomer who is only heard must be this much less remote again.
        sound_handicap: Units = 1000.0, 0.0..=10000.0;
        /// Smoke that is out of view is taken to stay for this long.
        smoke_memory_ms: Ms = 8000, 0..=120000;
        /// A dropped item that is out of view is remembered for this long.
        dropped_item_memory_ms: Ms = 3000, 0..=30000;
    }
}

table! {
    /// Guessing at other players' health, which no game tells.
    "enemy_health", EnemyHealthTuning {
        /// Out of sight and earshot, a player is taken to find nothing for this long.
        grace_seconds: Seconds = 2.0, 0.0..=20.0;
        /// After that, it is taken to find this much of full health.
        health_gain: PerSecond = 0.04, 0.0..=0.5;
        /// And this much of full health in armour.
        armor_gain: PerSecond = 0.02, 0.0..=0.5;
        /// The armour that it tends to, as a share of full health.
        usual_armor: Share = 0.5, 0.0..=2.0;
        /// Both go this far with what the bot has left for it: from nothing to twice as much.
        supply_weight: Share = 1.0, 0.0..=1.0;
        /// An item that the bot took last counts as left for the enemy from this long after its return.
        unclaimed_ms: Ms = 3000, 0..=60000;
        /// Whoever survives a hit has at least this much of full health, however much the bot thinks it has done.
        least_health: Share = 0.1, 0.01..=1.0;
        /// A cry of pain tells health to a quarter. The guess is kept this much of a quarter inside that.
        cry_margin: Share = 0.2, 0.0..=0.45;
        /// A hit with pellets or splash on someone unseen is taken to do this much of its full damage.
        unseen_hit: Share = 0.5, 0.0..=1.0;
        /// The half-width of the target that pellets are taken to fall on.
        pellet_target: Widths = 0.33, 0.0..=2.0;
        /// At most this many of the pellets are taken to hit, however near.
        most_pellets: Share = 0.7, 0.0..=1.0;
        /// A confirmed hit by splash did at least this much of the most that splash does.
        least_splash: Share = 0.1, 0.0..=1.0;
    }
}

table! {
    /// Learning how each player dodges: whether it keeps going, stops or doubles back.
    "habits", HabitTuning {
        /// How far ahead the outcome is judged. A history holds little more than this.
        horizon_ms: Ms = 500, 100..=550;
        /// How often a player in view is studied.
        period_ms: Ms = 200, 10..=2000;
        /// The weight that older observations keep at each new one, so that a change of style is followed.
        retention: Share = 0.97, 0.5..=1.0;
        /// A slower player is not dodging, and tells nothing.
        least_speed: RunSpeeds = 0.5, 0.05..=1.0;
        /// A player who comes back into view within this time, and towards the bot, has given chase.
        pursuit_ms: Ms = 3000, 0..=30000;
        /// The weight of each meeting in the estimate of how often it does.
        pursuit_weight: Share = 0.1, 0.0..=1.0;
        /// What is assumed of a stranger, in observations: doubling back at once.
        prior_reverses: Weight = 0.0, 0.0..=20.0;
        /// Doubling back a little later.
        prior_turns_back: Weight = 0.5, 0.0..=20.0;
        /// Getting nowhere.
        prior_stops: Weight = 1.0, 0.0..=20.0;
        /// Slowing or veering.
        prior_slows: Weight = 1.5, 0.0..=20.0;
        /// Keeping going, which most do.
        prior_keeps_going: Weight = 3.0, 0.0..=20.0;
    }
}

table! {
    /// The particle filter that follows an enemy who is out of sight.
    "tracking", TrackingTuning {
        /// An enemy is given up after this long without news.
        give_up_ms: Ms = 15000, 1000..=60000;
        /// So many particles come for the bot, until the player's habit is known. The others go for items.
        pursuing: Share = 0.4, 0.0..=1.0;
        /// A particle goes for the most tempting of so many random items: major, due, and often taken by enemies.
        lures: Count = 3, 1..=16;
        /// An item tempts from this long before it is due.
        lure_ms: Ms = 5000, 0..=60000;
        /// A player who is heard again within this time is taken to be on the same trip.
        same_trip_ms: Ms = 1500, 0..=10000;
        /// But for this chance.
        change_of_mind: Share = 0.25, 0.0..=1.0;
        /// After this long without a sound, particles within `silence_range` are ruled out.
        silence_ms: Ms = 700, 0..=10000;
        /// Anyone who came this near would have been heard.
        silence_range: Units = 300.0, 0.0..=2000.0;
        /// Particles this near each other support the same guess.
        cluster_radius: Units = 400.0, 50.0..=2000.0;
        /// Added to a guess's distance when guesses are ranked, so that nearness does not outweigh likelihood.
        distance_offset: Units = 800.0, 50.0..=5000.0;
        /// A guess within this much of the cluster's radius of the last one is the same guess.
        same_guess: Share = 0.6, 0.0..=2.0;
        /// The last guess is kept until another is this many times as good, so that the view does not flit.
        conviction: Factor = 2.5, 1.0..=10.0;
        /// The bot watches a corner for an enemy that is at least this likely to be behind it.
        watch_chance: Share = 0.4, 0.0..=1.0;
        /// And that could be here within this time.
        watch_seconds: Seconds = 2.2, 0.0..=10.0;
        /// The most portals that are looked through to find that corner.
        corner_depth: Count = 7, 0..=32;
        /// A corner nearer than this would only fill the view, so the bot looks towards the enemy itself.
        nearest_corner: Widths = 3.0, 0.0..=20.0;
    }
}

table! {
    /// When items are expected back.
    "item_timers", ItemTimerTuning {
        /// A timed item may be this late before the bot decides that it missed a pickup.
        grace_ms: Ms = 1000, 0..=10000;
        /// An enemy who was sensed within earshot this recently is taken to have heard the bot's own pickup.
        overheard_ms: Ms = 3000, 0..=30000;
        /// A major item that is gone within this time of having been there was taken between the two, which times it too.
        longest_bracket_ms: Ms = 12000, 0..=60000;
        /// It is expected back this far into that span, since it is better to wait than to miss it again.
        bracket_share: Share = 0.3, 0.0..=1.0;
        /// Any other item that is found missing is expected after half its respawn time, or half of this if that is longer.
        least_respawn_ms: Ms = 4000, 0..=60000;
        /// Each miss in a row adds as much again, up to so many: the item may not be in this game at all.
        most_misses: Count = 20, 1..=200;
    }
}

table! {
    /// The bot's record of its own shots, and the first guess that the record starts from.
    "accuracy", AccuracyTuning {
        /// A shot that rises or falls by less than this much of its length is level.
        level_slope: Sine = 0.2, 0.0..=1.0;
        /// The first guess is trusted as much as this much firing.
        prior_seconds: Seconds = 30.0, 0.1..=120.0;
        /// The record spans about this much firing, so that it follows a change of opponent.
        memory_seconds: Seconds = 90.0, 1.0..=1000.0;
        /// One shot of a very slow weapon leaves at least this much of the record standing.
        least_retention: Share = 0.5, 0.0..=1.0;
        /// For how much of the eye's lag a dodging target is taken to run off its expected path.
        dodge_per_lag: Share = 0.15, 0.0..=1.0;
        /// And for how much of a missile's flight.
        dodge_per_flight: Share = 0.3, 0.0..=1.0;
        /// The typical error of a shot, out of its weapon's whole spread.
        spread_error: Share = 0.75, 0.0..=2.0;
        /// A lobbed missile misses by this many times as much as a straight one.
        lob_error: Factor = 2.5, 1.0..=10.0;
        /// How steeply the chance of a hit falls as the miss grows.
        miss_falloff: Factor = 1.6, 0.1..=10.0;
        /// The target's reach to each side, out of half a player's width. A box is wider from its corners.
        target_half_width: Factor = 1.2, 0.1..=5.0;
        /// Its reach up and down in the same measure: generous, since targets seldom dodge that way.
        target_half_height: Factor = 4.0, 0.1..=10.0;
        /// How much of a splash's radius does useful damage.
        splash_reach: Share = 0.6, 0.0..=1.0;
        /// Splash needs a floor in view. This much of it counts when shooting down.
        splash_down: Share = 0.6, 0.0..=1.0;
        /// When shooting level.
        splash_level: Share = 0.5, 0.0..=1.0;
        /// When shooting up.
        splash_up: Share = 0.15, 0.0..=1.0;
    }
}

table! {
    /// What fights are like in each band of range: point blank, near, middle, far and distant.
    "ranges", RangeTuning {
        /// How much fighting is at about 110 units.
        point_blank_share: Share = 0.1, 0.0..=1.0;
        /// At about 250.
        near_share: Share = 0.3, 0.0..=1.0;
        /// At about 450.
        middle_share: Share = 0.3, 0.0..=1.0;
        /// At about 680.
        far_share: Share = 0.18, 0.0..=1.0;
        /// At 1,150 or so.
        distant_share: Share = 0.12, 0.0..=1.0;
        /// How long an enemy tends to stay in view at point blank.
        point_blank_exposure: Seconds = 2.0, 0.1..=10.0;
        /// When near.
        near_exposure: Seconds = 2.0, 0.1..=10.0;
        /// At middle range.
        middle_exposure: Seconds = 1.6, 0.1..=10.0;
        /// When far.
        far_exposure: Seconds = 1.1, 0.1..=10.0;
        /// When distant: only a glimpse, which favours one heavy shot.
        distant_exposure: Seconds = 0.9, 0.1..=10.0;
    }
}

impl HabitTuning {
    pub fn prior(&self) -> [f32; 5] {
        [self.prior_reverses, self.prior_turns_back, self.prior_stops, self.prior_slows, self.prior_keeps_going]
    }
}

impl RangeTuning {
    pub fn exposures(&self) -> [f32; 5] {
        [self.point_blank_exposure, self.near_exposure, self.middle_exposure, self.far_exposure, self.distant_exposure]
    }

    /// The mean of a figure that is given for each band, weighted by how much fighting is done there.
    pub fn mean(&self, by_range: [f32; 5]) -> f32 {
        let shares = [self.point_blank_share, self.near_share, self.middle_share, self.far_share, self.distant_share];
        by_range.iter().zip(shares).map(|(figure, share)| figure * share).sum()
    }
}
