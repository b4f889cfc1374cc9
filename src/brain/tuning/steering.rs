//! Following paths, crossing links and dodging.
//!
//! A cell is the spacing of the ground's samples: 8 units for Quake's player. A cell's *room* is its distance from a wall or
//! a ledge, and its *safety* its distance from a deadly edge.

use super::schema::table;

table! {
    /// Following a path over the ground.
    "walking", WalkingTuning {
        /// The work that one bot may spend on paths in a frame, in the units of a session's `path_budget`.
        path_budget: Count = 1500, 50..=100000;
        /// Paths keep this much room from walls where they can.
        path_room: Widths = 0.55, 0.0..=3.0;
        /// It steers round a moving obstacle that is this far ahead, at a run.
        dodge_seconds: Seconds = 0.8, 0.0..=5.0;
        /// The last waypoint is reached from this near.
        arrival_range: Widths = 0.3, 0.05..=2.0;
        /// And within this much of its height.
        arrival_height: Widths = 0.7, 0.1..=3.0;
        /// Another waypoint is passed within this much of its room.
        waypoint_room: Share = 0.5, 0.0..=1.0;
        /// Or within this much of a frame's travel, so that it cannot be stepped over.
        waypoint_step: Share = 0.6, 0.0..=2.0;
        /// Or from this near.
        waypoint_range: Widths = 0.15, 0.01..=2.0;
        /// A waypoint that is this far above or below is on another floor.
        waypoint_height: Widths = 2.5, 0.5..=10.0;
        /// Cutting a corner is tried from this near.
        cut_from: Widths = 2.5, 0.0..=10.0;
        /// It is cut once the way is clear to this far beyond it.
        cut_to: Widths = 3.0, 0.0..=10.0;
        /// With this much room.
        cut_room: Cells = 2, 0..=8;
        /// A straight walk must end within this of its goal's height, or it leads to another floor.
        same_floor: Steps = 3.0, 0.5..=10.0;
        /// How hard it leans against sideways drift, which makes turns crisp and evens out the coarseness of keys.
        drift_correction: Factor = 0.45, 0.0..=2.0;
        /// A weaker wish than this is not rounded to whole key presses.
        least_key_press: Share = 0.2, 0.0..=1.0;
        /// Under the kinematic model it jumps a step that has held it up for this long.
        hop_ms: Ms = 250, 0..=10_000;
        /// It is held up while it makes less than this share of its running speed along its way.
        hop_speed: Share = 0.5, 0.0..=1.0;
        /// And while it rises by less than this share of a step.
        hop_progress: Share = 0.3, 0.0..=2.0;
        /// The step must be this near to its middle.
        hop_reach: Widths = 0.8, 0.0..=2.0;
        /// And at least this share of the highest that can be walked up.
        hop_least_step: Share = 0.1, 0.0..=1.0;
        /// It sprints, if the rules let it, while the next corner is farther than this.
        sprint_range: Widths = 3.0, 0.0..=40.0;
        /// And only while the cosine of the angle between its view and its way is above this.
        sprint_facing: Share = 0.7, 0.0..=1.0;
        /// A waypoint with less room than this is a tight spot, and needs exact steering.
        tight_room: Widths = 0.25, 0.0..=2.0;
        /// From this near.
        tight_range: Widths = 1.5, 0.0..=10.0;
        /// No wide turns are made this near a place where the bot must stop.
        stopping_range: Widths = 3.0, 0.0..=10.0;
        /// After this long without getting nearer, the bot may be circling a waypoint, and turns sharply.
        circling_ms: Ms = 250, 0..=5000;
        /// For that test, its turns are taken to be this many times as wide as the tightest possible.
        turn_margin: Factor = 1.5, 1.0..=5.0;
        /// Running off the top of a descent is a leap. It is kept to this much of the way to a link's start.
        leap_share: Share = 0.75, 0.1..=1.0;
        /// But the bot slows to no less than this.
        least_leap_speed: RunSpeeds = 0.35, 0.1..=1.0;
        /// Rising faster than this, the top of a ramp would throw it into the air.
        ramp_rise: RunSpeeds = 0.15, 0.0..=1.0;
        /// So it slows near a deadly edge, or this near a link's start.
        ramp_range: Widths = 6.0, 0.0..=20.0;
        /// To this speed.
        ramp_speed: RunSpeeds = 0.55, 0.1..=1.0;
        /// In a host's controller, it brakes early on the way down to a link, if that is steeper than this.
        downhill_slope: Sine = 0.2, 0.0..=1.0;
        /// It counts on this much of its grip in the air.
        downhill_grip: Share = 0.5, 0.0..=1.0;
        /// But slows to no less than this.
        downhill_least_speed: RunSpeeds = 0.3, 0.1..=1.0;
        /// A swimmer aims above its waypoint by this much of the distance, to clear the bottom.
        swim_rise: Share = 0.1, 0.0..=1.0;
        /// With more room than this, no corner can be in the way.
        open_room: Cells = 4, 0..=8;
        /// Otherwise corners are felt for this far ahead.
        corner_probe: Widths = 1.3, 0.1..=5.0;
        /// Making less headway than this, the bot may have caught on a door frame.
        snagged_speed: RunSpeeds = 0.25, 0.0..=1.0;
        /// It first tries getting past by this far to either side.
        snag_small_shift: Widths = 0.25, 0.0..=2.0;
        /// And then by this far.
        snag_large_shift: Widths = 0.55, 0.0..=2.0;
    }
}

table! {
    /// Noticing that a path is not working, and getting out of trouble.
    "recovery", RecoveryTuning {
        /// Coming this much nearer to the next waypoint counts as progress.
        progress: Widths = 0.25, 0.0..=2.0;
        /// This long without progress is a stall.
        stall_ms: Ms = 1100, 200..=20000;
        /// The same at a door, which takes time to open.
        door_stall_ms: Ms = 2200, 200..=20000;
        /// The same before a rocket jump, for which the weapon must be raised.
        rocket_jump_stall_ms: Ms = 3300, 200..=20000;
        /// The same while waiting for a lift or a platform.
        lift_stall_ms: Ms = 8000, 200..=60000;
        /// Each new path restarts those clocks, so staying in one spot for this long is a stall too.
        stuck_ms: Ms = 8000, 1000..=60000;
        /// One spot is this large.
        stuck_radius: Widths = 2.0, 0.5..=10.0;
        /// After a stall, the bot runs in a random direction for this long.
        back_off_ms: Ms = 350, 0..=3000;
        /// A destination is given up after so many stalls and failed links.
        most_setbacks: Count = 4, 1..=100;
        /// A link that failed is avoided for this long, whatever was to blame.
        distrust_ms: Ms = 40000, 0..=1000000;
        /// After so many requests have found no path, any way out will do, and the bot runs blindly.
        most_dead_ends: Count = 20, 1..=200;
        /// For this long in each direction.
        blind_run_ms: Ms = 1200, 100..=10000;
        /// This often it checks that it is still on its path.
        check_period_ms: Ms = 250, 0..=5000;
        /// It is off the path when this far to the side.
        off_path_distance: Widths = 0.6, 0.1..=5.0;
        /// Or this far above or below.
        off_path_height: Widths = 1.5, 0.5..=10.0;
        /// This far below, it has fallen off, which counts against the link ahead.
        fallen_height: Widths = 3.0, 0.5..=20.0;
        /// Standing off the navmesh for this long means being lost.
        lost_ms: Ms = 1500, 100..=20000;
        /// Rising or falling more slowly than this counts as standing.
        standing_speed: UnitsPerSecond = 100.0, 0.0..=500.0;
        /// Staying in one spot for this long with no firm ground means being wedged.
        wedged_ms: Ms = 2000, 200..=20000;
        /// That spot is this large.
        wedged_radius: Widths = 2.0, 0.5..=10.0;
        /// A swimmer makes for the surface after this much of its breath.
        breath_used: Share = 0.6666667, 0.1..=1.0;
        /// Air is looked for this far above it.
        air_range: Widths = 40.0, 1.0..=200.0;
        /// Faster than this in the air, the bot has been thrown by a blast or a strafe-jump.
        thrown_speed: RunSpeeds = 1.1, 1.0..=3.0;
        /// A thrown bot checks the ground this far ahead.
        thrown_lookahead: Seconds = 0.65, 0.0..=3.0;
        /// Over ground with more safety than this, a fall needs no steering.
        fall_safety: Cells = 5, 0..=8;
        /// A falling bot chooses again where to land this often.
        landing_period_ms: Ms = 200, 0..=2000;
        /// It aims this far in from the edge of that ground.
        landing_inset: Cells = 3, 0..=8;
    }
}

table! {
    /// Taking off-mesh links: jumps, drops, pads, lifts and switches.
    "links", LinkTuning {
        /// The bot lines up for a link from this near its start.
        line_up_range: Widths = 2.0, 0.5..=10.0;
        /// From this near it simulates the link as it stands, and goes at once if that lands well.
        rehearsal_range: Widths = 1.3, 0.2..=5.0;
        /// From this near, the link was proved when navigation was built, and needs no simulation.
        proved_range: Widths = 0.2, 0.05..=1.0;
        /// If the bot is also slower than this.
        proved_speed: RunSpeeds = 0.15, 0.01..=1.0;
        /// A switch or a host's link is begun from this near.
        exact_range: Widths = 0.5, 0.1..=2.0;
        /// Under the kinematic model it holds back from a leap that would pass this near to another player.
        flight_room: Widths = 1.2, 0.0..=4.0;
        /// When the planned flight from a pad would fail, so many of its others are simulated.
        spare_flights: Count = 3, 0..=16;
        /// Looking at least this far down puts a rocket under the feet.
        rocket_jump_pitch: Degrees = 80.0, 45.0..=85.0;
        /// The weapon for that is raised from this much running away.
        arming_seconds: Seconds = 0.8, 0.0..=5.0;
        /// A drop that is taken at a run may veer this much towards the next waypoint.
        drop_veer: Share = 0.25, 0.0..=1.0;
        /// It may land this much farther from that waypoint than the planned drop.
        drop_detour: Widths = 0.5, 0.0..=5.0;
        /// It needs more safety than this where it lands.
        drop_safety: Cells = 5, 0..=8;
        /// A lift is waited for within this of the link onto it.
        waiting_range: Widths = 3.0, 0.5..=10.0;
        /// A platform is in place within this of the right height.
        docked_height: Steps = 0.7, 0.1..=2.0;
        /// And this near to the side.
        docked_distance: Widths = 0.8, 0.1..=3.0;
        /// It must stay so for this long, or the step across would miss.
        docked_seconds: Seconds = 0.15, 0.0..=1.0;
        /// One that will arrive within this time is as good as there.
        arriving_seconds: Seconds = 0.25, 0.0..=1.0;
        /// If it is also this near.
        arriving_distance: Widths = 2.0, 0.0..=10.0;
        /// A button is pressed for this long if its door is not heard to move.
        press_ms: Ms = 500, 100..=5000;
        /// A switch is shot at for this long.
        shoot_ms: Ms = 1200, 100..=5000;
        /// A link has failed if it takes this much longer than planned, or twice that while in the air.
        overrun_ms: Ms = 1500, 100..=20000;
        /// A ride may take twice its time and this much more again, as the platform may first go the other way.
        ride_overrun_ms: Ms = 4500, 0..=60000;
        /// A rider who is this far from the platform has fallen off.
        fell_off_distance: Widths = 5.0, 1.0..=20.0;
        /// Touching the same pad after this long is a second throw, and so a failure.
        rethrown_ms: Ms = 600, 100..=5000;
        /// A bot that has landed has this long to walk to the link's end.
        walk_on_ms: Ms = 600, 0..=5000;
        /// Landing this far below the end is a miss.
        missed_height: Widths = 3.0, 0.5..=10.0;
        /// No landing is a miss this soon after the start, when a launch may skim the ground.
        skim_ms: Ms = 300, 0..=2000;
        /// A host may set the player down this far from the end of its own link.
        host_link_range: Widths = 2.0, 0.5..=10.0;
    }
}

table! {
    /// Strafe-jumping.
    "strafe_jumping", StrafeJumpTuning {
        /// A jump starts only from this speed.
        least_speed: RunSpeeds = 0.88, 0.1..=2.0;
        /// And only while moving this nearly along the path.
        least_alignment: Cosine = 0.92, 0.0..=1.0;
        /// The speed that a jump is expected to gain on average, which sets how much path it needs.
        expected_gain: RunSpeeds = 0.18, 0.0..=1.0;
        /// A jump may carry past a corner by this much of its length.
        overshoot: Share = 0.35, 0.0..=0.9;
        /// The strafe changes sides when the velocity has swung this far past the path.
        swing: Sine = 0.07, 0.0..=0.5;
        /// Keys give eight directions, and one that falls short of the best angle gains nothing. So the wish is turned
        /// outwards by this: nearly half the gap between them.
        key_bias: Degrees = 21.0, 0.0..=22.5;
        /// And the view by this, as a margin for the hand.
        view_margin: Degrees = 6.0, 0.0..=20.0;
        /// An expert's hand turns the view with the strafe, which keeps the best angle, once it is within this of that.
        carving_range: Degrees = 20.0, 0.0..=90.0;
        /// It turns no faster than this.
        carving_turn: DegreesPerSecond = 150.0, 10.0..=800.0;
        /// The rest between jumps at skill 1. It falls with the square of what skill lacks, to none at skill 5.
        beginner_rest_ms: MeanMs = 6000.0, 0.0..=60000.0;
        /// After finding no room for a jump, the bot looks again after this long.
        retry_ms: Ms = 100, 0..=5000;
        /// After simulating one that lands badly, which costs more, after this long.
        unsafe_retry_ms: Ms = 300, 0..=5000;
        /// A descent of more than this many jump heights is a fall, and is not jumped down.
        deepest_descent: Factor = 2.0, 0.0..=10.0;
        /// The least safety under a jump.
        safety: Cells = 4, 0..=8;
        /// The least safety where it lands.
        landing_safety: Cells = 4, 0..=8;
        /// Allowing for a skid of this long.
        skid_seconds: Seconds = 0.15, 0.0..=1.0;
    }
}

table! {
    /// Dodging an enemy's aim and missiles.
    "dodging", DodgingTuning {
        /// A dodge lasts at least this long, or it would go nowhere.
        shortest_ms: MeanMs = 180.0, 0.0..=2000.0;
        /// After that it is as likely to end at any moment, so that it has no rhythm. This is the mean of that part.
        mean_extra_ms: MeanMs = 200.0, 0.0..=5000.0;
        /// This share of the longest dodges is cut off, since a long run is easy to hit.
        longest_cut: Share = 0.05, 0.001..=1.0;
        /// How hard it moves in or out, for being off its best range by the whole of that range.
        range_keeping: Factor = 2.0, 0.0..=10.0;
        /// Running across the enemy's view is a dodge already, and replaces this much of the weaving.
        crossing_discount: Share = 0.8, 0.0..=1.0;
        /// The most that a dodge slants in or out against the last one, out of a full slant. Less than 1 favours keeping on.
        slant_reversal: Share = 0.6, 0.0..=1.0;
        /// Against a weapon that hits at once, so many dodges are jinks: outright reversals, whichever way the path leads.
        jink_share: Share = 1.0, 0.0..=1.0;
        /// So many against one that fires missiles.
        missile_jink_share: Share = 0.6, 0.0..=1.0;
        /// So many of those are kept when the bot would rather get away.
        fleeing_jink_share: Share = 1.0, 0.0..=1.0;
        /// A carrier's dodges are this much as wide as others'.
        carrier_weave: Factor = 1.3, 0.0..=3.0;
        /// And so many on the way to a duty.
        duty_jink_share: Share = 0.9, 0.0..=1.0;
        /// And so many in a crowd, where a jink across one enemy's aim is a pause in another's.
        crowd_jink_share: Share = 0.5, 0.0..=1.0;
        /// A farther enemy is not worth the delay.
        jink_range: Units = 2000.0, 0.0..=10000.0;
        /// A jink lasts at least this long.
        jink_ms: MeanMs = 100.0, 50.0..=2000.0;
        /// And on average this much more.
        jink_extra_ms: MeanMs = 115.0, 0.0..=2000.0;
        /// One the way that the path leads lasts up to this much longer, and one against it as much less.
        jink_drift: Share = 0.3, 0.0..=0.9;
        /// It goes in or out by at most about this much for each unit sideways.
        jink_slant: Factor = 0.55, 0.0..=3.0;
        /// Against a weapon that must track, so many dodges go against the enemy's own strafe, to cross its view fastest.
        counter_strafe: Share = 0.7, 0.0..=1.0;
        /// With such a weapon against one that need not, so many go with it, to hold the enemy still in the bot's view.
        mirror: Share = 0.3, 0.0..=1.0;
        /// Where both have one, so many go against it.
        even_counter_strafe: Share = 0.0, 0.0..=1.0;
        /// With no room to the sides, it slants in or out by this much for each unit sideways.
        cramped_slant: Factor = 1.5, 0.0..=5.0;
        /// A direction is open if there is ground for this much running.
        open_seconds: Seconds = 0.18, 0.05..=1.0;
        /// With this much safety.
        open_safety: Cells = 3, 0..=8;
        /// A bot that dodges more of the time than this also evades missiles between dodges.
        always_evades: Share = 0.5, 0.0..=1.0;
        /// Missiles that arrive later than this are not dodged yet.
        missile_horizon: Seconds = 1.0, 0.1..=3.0;
        /// A change of keys takes about this long to tell.
        inertia_seconds: Seconds = 0.1, 0.0..=1.0;
        /// The damage that is worth taking to keep going, and not to turn right round.
        detour_cost: Damage = 4.0, 0.0..=100.0;
        /// A missile that passes this far off is harmless, and one that passes a width nearer hits.
        missile_clearance: Widths = 2.0, 0.5..=10.0;
        /// The same for a grenade, whose bounces are hard to foresee.
        grenade_clearance: Widths = 2.5, 0.5..=10.0;
        /// The bot's distance from a grenade is judged this far ahead, and at half of that.
        grenade_lookahead: Seconds = 0.4, 0.0..=2.0;
        /// The chance of touching a grenade whose path it is on.
        grenade_touch: Share = 0.6, 0.0..=1.0;
        /// The chance of still being there when it bursts.
        grenade_splash: Share = 0.4, 0.0..=1.0;
    }
}

table! {
    /// Keeping clear of other players and of edges, and keeping speed through turns.
    "avoidance", AvoidanceTuning {
        /// Another player is steered round from this far ahead.
        passing_range: Widths = 3.0, 0.0..=10.0;
        /// If it is this near to the line of travel.
        passing_width: Widths = 1.4, 0.0..=5.0;
        /// And within this much of the bot's height.
        passing_height: Widths = 2.0, 0.0..=10.0;
        /// It is passed on the right unless it is this far to the right already, so that two who meet agree.
        keep_right: Widths = 0.2, 0.0..=2.0;
        /// When dodging and passing leave a weaker wish than this, they cancel out and the path is followed.
        least_wish: Share = 0.1, 0.001..=1.0;
        /// A curve is taken at this speed: accelerating across the velocity escapes the usual limit.
        curve_speed: RunSpeeds = 1.1, 0.5..=2.0;
        /// With no target, errand or duty it is taken wider, at this speed. In a fight that would be easy to follow.
        wide_curve_speed: RunSpeeds = 1.2, 0.5..=2.0;
        /// That needs this much room.
        wide_curve_room: Cells = 3, 0..=8;
        /// A slower bot just turns.
        curve_least_speed: RunSpeeds = 0.7, 0.1..=2.0;
        /// So does one whose wish is weaker than this, as it means to slow down.
        curve_least_wish: Share = 0.5, 0.0..=1.0;
        /// The wish in a curve is turned at least this far from the velocity, or the turn would never end.
        curve_gentlest: Cosine = 0.7, 0.0..=0.99;
        /// A right-angled curve needs this much less room ahead than a full reversal.
        curve_bulge: Share = 0.7, 0.0..=1.0;
        /// A turn sharper than this may go round either way.
        curve_reversal: Cosine = -0.9, -1.0..=0.0;
        /// A curve needs more safety than this.
        curve_safety: Cells = 4, 0..=8;
        /// Whole key presses may stray to the side by this much of the wish, which must not lead under a mover.
        key_error: Share = 0.5, 0.0..=1.0;
        /// With less safety than this, a deadly edge is near.
        edge_safety: Cells = 7, 0..=8;
        /// There it looks at where it will slide during the next frame and this much more.
        edge_lookahead: Seconds = 0.05, 0.0..=1.0;
        /// If that has less safety than this, it steers exactly.
        exact_safety: Cells = 3, 0..=8;
        /// And if it would go over, it brakes to this.
        edge_speed: RunSpeeds = 0.4, 0.0..=1.0;
    }
}

table! {
    /// Short cuts by grappling hook: to a wall or ceiling near a later part of the path, and a drop from there.
    "grapple", GrappleTuning {
        /// A short cut is looked for this often.
        search_period_ms: Ms = 250, 50..=10000;
        /// Each search tries so many random shots.
        shots: Count = 12, 0..=64;
        /// Each passes up to this far above a waypoint.
        highest_aim: Widths = 10.0, 0.0..=50.0;
        /// The hook is not fired farther than this.
        range: Units = 1400.0, 0.0..=10000.0;
        /// The player must get this near to the hook, which otherwise drags it along something.
        anchor_gap: Widths = 2.5, 0.5..=10.0;
        /// A short cut must save this much, since it leaves the bot unarmed.
        least_saving: Seconds = 0.4, 0.0..=30.0;
        /// It fires when its view is this near to the anchor.
        aim_tolerance: Degrees = 1.5, 0.05..=10.0;
        /// While the hook is raised and flies, it expects to run towards the anchor at this speed.
        run_up_speed: RunSpeeds = 0.8, 0.0..=1.0;
        /// It lets go this near to where the pull ends.
        release_range: Widths = 0.7, 0.1..=5.0;
        /// Or when the shot or the pull has taken this much longer than it should.
        overdue_ms: Ms = 900, 0..=10000;
        /// After such a failure the hook is left alone for this long.
        rest_ms: Ms = 3000, 0..=60000;
    }
}
