//! Weapons that are reloaded, spread and recoil, and the fighting from cover that goes with them.

use super::schema::table;

table! {
    /// Handling a weapon whose spread changes. A gain is the ratio of two chances to hit.
    "gunplay", GunplayTuning {
        /// Nearer than this it keeps dodging at full speed, since it would be an easy mark.
        least_steady_range: Widths = 6.0, 0.0..=100.0;
        /// It stops to shoot for this gain.
        stop_gain: Factor = 1.35, 1.0..=10.0;
        /// It crouches for this one.
        crouch_gain: Factor = 1.08, 1.0..=10.0;
        /// And it raises the sights for this one.
        sights_gain: Factor = 1.04, 1.0..=10.0;
        /// It lets go of the trigger when its chance to hit is down to this much of a settled weapon's.
        pause_below: Share = 0.72, 0.0..=1.0;
        /// It fires again from this much.
        resume_above: Share = 0.85, 0.0..=1.0;
        /// Or after this long, and then for at least as long.
        longest_pause_ms: Ms = 500, 0..=5000;
        /// It stops firing at this heat, unless the enemy is nearly dead.
        most_heat: Share = 0.95, 0.0..=1.0;
        /// It starts again at this one.
        cooled_heat: Share = 0.6, 0.0..=1.0;
        /// An enemy is nearly dead within this many hits.
        finishing_hits: Factor = 2.0, 0.0..=10.0;
        /// Where hits count by zone, a shot at the body goes this much of the way from its middle to the eyes.
        upper_chest: Share = 0.2, 0.0..=1.0;
        /// A blow or a throw needs the aim within this.
        melee_tolerance: Degrees = 25.0, 1.0..=90.0;
        /// The same for a throw.
        throw_tolerance: Degrees = 1.5, 0.1..=20.0;
        /// A throw is made only below this speed, since its arc was worked out from where the bot stood.
        throw_speed: RunSpeeds = 0.6, 0.01..=2.0;
    }
}

table! {
    /// When to reload. Each share is of a full magazine.
    "reloading", ReloadTuning {
        /// Below this it looks for cover to reload in.
        nearly_empty: Share = 0.15, 0.0..=1.0;
        /// Below this it reloads as soon as no enemy can see it.
        when_hidden: Share = 0.35, 0.0..=1.0;
        /// Below this it reloads behind cover.
        in_cover: Share = 0.6, 0.0..=1.0;
        /// Below this it reloads when all is quiet, even a weapon that it has put away.
        when_quiet: Share = 0.85, 0.0..=1.0;
        /// All is quiet once no enemy has been seen, or has hit it, for this long.
        quiet_ms: Ms = 3000, 0..=30000;
        /// An enemy is taken to be where it was sensed for this long.
        watched_ms: Ms = 3000, 0..=30000;
        /// An empty weapon is worth this many shots in a fight that would be over before it was loaded.
        empty_worth: Factor = 0.05, 0.0..=1.0;
    }
}

table! {
    /// Hiding from the enemies that the bot believes in, and looking out to shoot.
    "cover", CoverTuning {
        /// What cover is worth to a bot that cannot shoot, or that would soon heal.
        need_utility: PointsPerSecond = 0.8, 0.0..=5.0;
        /// What fighting from cover is worth otherwise, with weapons that reward it.
        fight_utility: PointsPerSecond = 0.13, 0.0..=5.0;
        /// A weapon that needs longer than this to be ready is a reason to hide.
        long_wait_ms: Ms = 1800, 0..=30000;
        /// The bot comes out this long before it is.
        ready_ms: Ms = 250, 0..=5000;
        /// It hides to heal below this much of its full health and shield.
        hurt_below: Share = 0.5, 0.0..=1.0;
        /// Until it has this much.
        healed_above: Share = 0.7, 0.0..=1.0;
        /// But not if that would take longer than this.
        longest_recovery: Seconds = 9.0, 0.0..=60.0;
        /// An enemy counts for this long after it was last seen or heard.
        enemy_memory_ms: Ms = 5000, 0..=30000;
        /// It goes into cover only this soon after it has seen an enemy, or been hit.
        under_fire_ms: Ms = 1500, 0..=30000;
        /// With any weapon loaded, it stands and fights an enemy who is this near.
        rush_range: Widths = 8.0, 0.0..=100.0;
        /// Or who was so this lately.
        rush_ms: Ms = 1000, 0..=10000;
        /// No place this near to an enemy is cover.
        least_range: Widths = 5.0, 0.0..=50.0;
        /// The longest run to cover that is needed.
        need_seconds: Seconds = 2.0, 0.1..=10.0;
        /// The longest to cover that is only useful.
        fight_seconds: Seconds = 1.0, 0.1..=10.0;
        /// With an enemy in view, that is also at most this much of the time that killing it would take.
        under_fire: Share = 0.2, 0.0..=5.0;
        /// A place with no way to look out counts as this much farther.
        blind_seconds: Seconds = 0.6, 0.0..=10.0;
        /// A search that found nothing is not repeated for this long.
        retry_ms: Ms = 600, 0..=10000;
        /// It keeps down between two looks for up to this long.
        hide_ms: MeanMs = 900.0, 0.0..=10000.0;
        /// A look that shows nobody ends after this long.
        peek_ms: Ms = 1800, 100..=10000;
        /// On its way to a duty, it fights from one place for at most this long.
        longest_halt_ms: Ms = 2000, 0..=60000;
        /// It is still on its way beyond this many times the duty's radius.
        post_reach: Factor = 2.0, 0.0..=20.0;
        /// After such a halt, or a look that showed nobody, it moves on for this long.
        advance_ms: Ms = 4000, 0..=60000;
        /// It leaves a team-mate this much room.
        elbow_room: Widths = 1.8, 0.0..=10.0;
        /// It steers straight for the exact spot from this near.
        post_range: Widths = 3.5, 0.5..=10.0;
        /// It is behind its cover from this near.
        settled_range: Widths = 0.6, 0.1..=3.0;
    }
}

table! {
    /// Against an enemy who is dug in: suppressing, flanking and throwing. And getting away from a grenade.
    "assault", AssaultTuning {
        /// An enemy is dug in once it has been sensed in one place over this long, and is now hidden.
        dug_in_ms: Ms = 800, 0..=30000;
        /// One place is this wide, besides the error of the ear.
        dug_in_radius: Widths = 4.0, 0.5..=50.0;
        /// The bot keeps its aim on where an enemy vanished for this long.
        watch_ms: Ms = 3000, 0..=30000;
        /// It fires there, for a team-mate's sake, with more than this much of a magazine.
        suppress_above: Share = 0.6, 0.0..=1.0;
        /// In bursts of this long.
        suppress_ms: Ms = 300, 0..=10000;
        /// One begins this often.
        suppress_period_ms: Ms = 1000, 100..=10000;
        /// Team-mates this near to the enemy are in the same fight.
        squad_range: Units = 1200.0, 0.0..=10000.0;
        /// What going round an enemy's cover is worth.
        flank_utility: PointsPerSecond = 0.3, 0.0..=5.0;
        /// The longest way round.
        flank_seconds: Seconds = 5.0, 0.5..=20.0;
        /// It must end at least this far round, as the enemy sees it.
        flank_angle: Degrees = 45.0, 10.0..=75.0;
        /// What a throw is worth.
        throw_utility: PointsPerSecond = 0.6, 0.0..=5.0;
        /// It must burst within this much of its radius of the enemy.
        throw_reach: Share = 0.6, 0.05..=1.0;
        /// So many arcs are tried.
        throw_arcs: Count = 10, 2..=32;
        /// The highest of them.
        steepest_throw: Degrees = 60.0, 0.0..=85.0;
        /// A throw that has not been made in this time is given up.
        throw_ms: Ms = 1500, 100..=10000;
        /// The least time between two throws.
        throw_rest_ms: Ms = 5000, 0..=60000;
        /// A search for a way round, or for an arc, is not repeated for this long.
        retry_ms: Ms = 1500, 0..=10000;
        /// What getting away from a grenade is worth.
        escape_utility: PointsPerSecond = 4.0, 0.0..=20.0;
        /// It runs from one within this much of its radius.
        escape_reach: Share = 0.6, 0.0..=2.0;
        /// The longest run from one.
        escape_seconds: Seconds = 2.0, 0.1..=10.0;
    }
}

table! {
    /// Fighting in and beside smoke, in games whose weapons make cover pay.
    "smoke", SmokeTuning {
        /// It fires at an enemy whom it hears through smoke from this near.
        blind_fire_range: Widths = 30.0, 0.0..=200.0;
        /// For this long after each sound.
        blind_fire_ms: Ms = 500, 0..=5000;
        /// Being hit through smoke is a reason to take cover for this long.
        blinded_ms: Ms = 1500, 0..=10000;
    }
}
