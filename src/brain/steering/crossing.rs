//! Taking an off-mesh link: lining up, simulating it from where the bot really is, and then crossing it.

use super::host_link;
use super::intent::{Look, MoveIntent};
use super::location::Location;
use super::platforms::{carried, has_moved, is_docked, waiting_place};
use super::switches::OperatedSwitch;
use crate::brain::context::BotContext;
use crate::brain::memory::{Beliefs, loaded_weapons};
use crate::math::{Angles, Millis, Vec2, Vec3, millis, nearest_share};
use crate::movement::{self, MovementModel};
use crate::nav::{
    Area, Link, LinkFollower, LinkId, LinkOutcome, LinkSimulator, LinkSwitch, Steering, SurfaceKind, Travel,
};

pub enum CrossingState {
    Underway,
    Done,
    Failed,
}

/// A link that is being crossed.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Crossing {
    pub id: LinkId,
    pub link: Link,
    pilot: LinkFollower,
    pub began_at: Millis,
    /// When it last came down, if it is on the ground after a flight.
    landed_at: Option<Millis>,
    /// A drop that is taken at a run, to land well beyond where the path has it.
    pub overruns: bool,
    pub switch: Option<OperatedSwitch>,
    /// A pad or a teleporter that the bot has touched, and that has so far done nothing.
    pub dead_launcher: Option<SurfaceKind>,
}

/// Simulations take steps at least this long, so that a high frame rate does not multiply their cost.
const SHORTEST_STEP_MS: Millis = 25;

/// Runs the link through the movement model, from the body as it is now.
fn rehearses_well(ctx: &BotContext, beliefs: &Beliefs, link: &Link) -> bool {
    let profile = &ctx.navigation.profile;
    let step_ms = ctx.frame_ms.max(SHORTEST_STEP_MS) as i32;
    let trial = LinkSimulator { scene: beliefs.scene(ctx), profile, step_ms, kick_share: 1.0 };
    let flight = trial.simulate(link, LinkFollower::default(), beliefs.own.body);
    flight.ending == LinkOutcome::Arrived
        && trial.can_stop(link, flight.body)
        && trial.has_reserve(link, beliefs.own.body)
}

/// A drop with its landing moved to where running off the edge would put it, if that is safe and on the way.
fn at_a_run(ctx: &BotContext, link: &Link, onward: Vec3) -> Option<Link> {
    let tuning = &ctx.tuning.links;
    let plain =
        link.travel == Travel::Drop && [link.leaves, link.reaches] == [SurfaceKind::Floor; 2] && link.catch.is_none();
    let ground = ctx.ground();
    let rules = ctx.movement();
    let heading = LinkFollower::heading(link);
    let flight = movement::model(rules).arc(0.0).landing_time(link.to.z - link.edge.z);
    let veer = (onward - link.edge).truncate().normalize_or_zero();
    let far =
        link.edge.truncate() + (heading + tuning.drop_veer * veer).normalize_or_zero() * (flight * rules.run_speed);
    let on_the_way =
        far.distance(onward.truncate()) < (link.to - onward).truncate().length() + tuning.drop_detour * ctx.width();
    let walk = ground.walk(ground.beneath(link.to).filter(|_| plain && on_the_way)?, far, |cell| cell.area.is_empty());
    (walk.arrived && walk.safety > tuning.drop_safety).then(|| Link { to: ground.position(walk.last), ..*link })
}

/// Whether a runner that has yet to leap would meet another player in the air, and is the one to hold back.
fn is_flight_contested(ctx: &BotContext, beliefs: &Beliefs, link: &Link) -> bool {
    let rules = ctx.movement();
    let own = &beliefs.own;
    if !link.travel.is_leap() || movement::model(rules).recovers_in_air() || !own.body.grounded() {
        return false;
    }
    let (heading, length) = (link.to - own.body.origin).truncate().normalize_and_length();
    beliefs.contacts.iter().filter(|other| ctx.now - other.seen_at <= ctx.tuning.crowd.memory_ms).any(|other| {
        let offset = other.position - own.body.origin;
        let start = offset.truncate();
        let end = start + (other.velocity.truncate() / rules.run_speed - heading) * length;
        let nearest = start.lerp(end, nearest_share(start, end, Vec2::ZERO)).length();
        let is_in_air = other.velocity.z != 0.0
            && ctx
                .ground()
                .beneath(other.position)
                .is_none_or(|cell| other.position.z > ctx.ground().get(cell).z + rules.step_height);
        let goes_first = is_in_air || other.id < own.id || other.velocity.truncate().dot(heading) >= 0.0;
        goes_first
            && start.dot(heading) > 0.0
            && offset.z.abs() < rules.hull.size().z
            && nearest < ctx.tuning.links.flight_room * ctx.width()
    })
}

impl Crossing {
    /// Starts the link if now is a good moment. `onward` is the waypoint after its end.
    pub fn begin(
        ctx: &BotContext,
        beliefs: &Beliefs,
        location: &Location,
        (id, link): (LinkId, &Link),
        onward: Option<Vec3>,
    ) -> Option<Self> {
        let tuning = &ctx.tuning.links;
        let own = &beliefs.own;
        let body = &beliefs.own.body;
        let width = ctx.width();
        let crossing = Self {
            id,
            link: *link,
            pilot: LinkFollower::default(),
            began_at: ctx.now,
            landed_at: None,
            overruns: false,
            switch: OperatedSwitch::of(ctx, link),
            dead_launcher: Some(link.leaves).filter(|_| link.travel == Travel::Pad),
        };
        if link.travel == Travel::Pad {
            // Where the pad caught the bot decides which of its flights can still be made.
            let flights = |onward: bool| {
                let all = ctx.navigation.mesh.links_from(link.from_polygon);
                all.filter(move |(other, flight)| *other != id && flight.reaches.launches() == onward)
                    .take(tuning.spare_flights)
            };
            let mut others = flights(false).chain(flights(true));
            let instead = (!rehearses_well(ctx, beliefs, link))
                .then(|| others.find(|(_, other)| rehearses_well(ctx, beliefs, other)));
            return Some(instead.flatten().map_or(crossing, |(id, link)| Self { id, link: *link, ..crossing }));
        } else if link.travel == Travel::Ride || link.leaves.launches() {
            return Some(crossing);
        } else if link.control.is_some() {
            let offset = link.from - body.origin;
            let is_there = offset.truncate().length() < tuning.exact_range * width
                && (offset.z.abs() < width || location.swimming);
            return (is_there && (body.grounded() || location.swimming)).then_some(crossing);
        }
        let link = &carried(beliefs, link);
        let offset = link.from - body.origin;
        let distance = offset.truncate().length();
        let on_platform = link.leaves != SurfaceKind::Floor;
        let settled = body.grounded() || location.swimming;
        let near =
            on_platform || (distance < tuning.rehearsal_range * width && (offset.z.abs() < width || location.swimming));
        if !settled || !near || !is_docked(ctx, beliefs, link.leaves) || !is_docked(ctx, beliefs, link.reaches) {
            return None;
        }
        let armed =
            ctx.navigation.profile.blast.is_some_and(|blast| own.weapon == blast.weapon && own.weapon_wait_ms <= 0);
        if link.travel == Travel::RocketJump && !(armed && body.view.pitch > tuning.rocket_jump_pitch) {
            return None;
        }
        if link.travel == Travel::Custom {
            return (distance < tuning.exact_range * width).then_some(crossing);
        }
        if let Some(link) =
            onward.and_then(|onward| at_a_run(ctx, link, onward)).filter(|link| rehearses_well(ctx, beliefs, link))
        {
            return Some(Self { link, overruns: true, ..crossing });
        }
        // From rest at its start the link is proved already; from anywhere else it is simulated first.
        let as_proved = distance < tuning.proved_range * width
            && body.velocity.truncate().length() < tuning.proved_speed * ctx.movement().run_speed;
        (as_proved || rehearses_well(ctx, beliefs, link)).then_some(crossing)
    }

    /// Steering for the last few steps to a link's start, and for waiting there.
    pub fn line_up(ctx: &BotContext, beliefs: &Beliefs, location: &Location, link: &Link) -> Option<MoveIntent> {
        let body = &beliefs.own.body;
        let start = carried(beliefs, link).from;
        let from = waiting_place(ctx, beliefs, link).unwrap_or(start);
        let distance = (from - body.origin).truncate().length().min((start - body.origin).truncate().length());
        let blast = ctx.navigation.profile.blast.filter(|_| link.travel == Travel::RocketJump);
        if distance > ctx.tuning.links.line_up_range * ctx.width() && link.leaves == SurfaceKind::Floor {
            return None;
        }
        let steering = if location.swimming {
            Steering::swim_to(body, from)
        } else {
            Steering::stop_at(ctx.movement(), body, from, ctx.frame_seconds())
        };
        let ducks = location.cell.is_some_and(|cell| cell.area.contains(Area::LOW));
        let intent = MoveIntent::exact(Steering { lift: if ducks { -1.0 } else { steering.lift }, ..steering });
        Some(blast.map_or(intent, |blast| MoveIntent {
            weapon: Some(blast.weapon),
            look: Look::Must(LinkFollower::blast_view(link)),
            ..intent
        }))
    }

    pub fn progress(&mut self, ctx: &BotContext, beliefs: &Beliefs, location: &Location) -> CrossingState {
        let tuning = &ctx.tuning.links;
        let link = carried(beliefs, &self.link);
        let body = &beliefs.own.body;
        let elapsed = ctx.now - self.began_at;
        if link.travel == Travel::Custom {
            return match () {
                () if host_link::has_arrived(ctx, body, location, &link) => CrossingState::Done,
                () if elapsed > millis(link.seconds) + tuning.overrun_ms => CrossingState::Failed,
                () => CrossingState::Underway,
            };
        }
        let entered = match link.reaches {
            SurfaceKind::Teleporter(_) => beliefs.news.teleported,
            reaches => location.thrown_by == Some(reaches),
        };
        if beliefs.news.teleported || (link.travel == Travel::Pad && !body.grounded()) {
            self.dead_launcher = None;
        } else if let SurfaceKind::Teleporter(index) = link.reaches
            && movement::touch_triggers(ctx.world, ctx.movement(), &mut body.clone()).teleporter == Some(index)
        {
            self.dead_launcher = Some(link.reaches);
        }
        let done = match (link.travel, link.control) {
            (Travel::Ride, _) => is_docked(ctx, beliefs, link.reaches),
            (Travel::Teleport, Some(_)) => beliefs.news.teleported,
            (_, Some(control)) => {
                has_moved(ctx, beliefs, &control)
                    || elapsed > if control.shot { tuning.shoot_ms } else { tuning.press_ms }
            }
            _ if link.reaches.launches() => entered,
            _ if self.overruns && body.grounded() && body.origin.z < link.to.z + ctx.movement().step_height => true,
            _ => self.pilot.has_landed(&ctx.navigation.profile, &link, body, location.swimming),
        };
        let flying = !body.grounded() && !location.swimming;
        self.landed_at = self.landed_at.or(Some(ctx.now)).filter(|_| self.pilot.took_off && body.grounded());
        let thrown = beliefs.news.teleported
            || location.thrown_by.is_some_and(|pad| pad != link.leaves || elapsed > tuning.rethrown_ms);
        let ride_slack = if link.travel == Travel::Ride { millis(link.seconds) + tuning.ride_overrun_ms } else { 0 };
        let switch_slack = self.switch.map_or(0, |switch| switch.patience_ms(ctx) - switch.delay_ms);
        let late = elapsed
            > millis(link.seconds)
                + tuning.overrun_ms
                + ride_slack
                + switch_slack
                + if flying { tuning.overrun_ms } else { 0 };
        let astray = self.landed_at.is_some_and(|at| {
            ctx.now - at > tuning.walk_on_ms || link.to.z - body.origin.z > tuning.missed_height * ctx.width()
        });
        let fell_off =
            link.travel == Travel::Ride && (body.origin - link.from).length() > tuning.fell_off_distance * ctx.width();
        match () {
            () if done => CrossingState::Done,
            () if thrown || late || fell_off || (astray && !location.swimming && elapsed > tuning.skim_ms) => {
                CrossingState::Failed
            }
            () => CrossingState::Underway,
        }
    }

    /// A switch with a delay is operated only for a moment, since each touch may start that delay again.
    fn is_operating(&self, ctx: &BotContext, control: &LinkSwitch) -> bool {
        let tuning = &ctx.tuning.links;
        let reaching_ms = millis((control.target - self.link.from).truncate().length() / ctx.movement().run_speed);
        let span = if control.shot { tuning.shoot_ms } else { tuning.press_ms + reaching_ms };
        self.switch.is_none_or(|switch| switch.delay_ms < tuning.press_ms || ctx.now - self.began_at <= span)
    }

    pub fn steer(&mut self, ctx: &BotContext, beliefs: &Beliefs, location: &Location) -> MoveIntent {
        let link = carried(beliefs, &self.link);
        let body = &beliefs.own.body;
        let rules = ctx.movement();
        let stay = MoveIntent::exact(Steering::stop_at(rules, body, link.from, ctx.frame_seconds()));
        match link.control.filter(|control| self.is_operating(ctx, control) && !has_moved(ctx, beliefs, control)) {
            Some(control) if control.shot => {
                let usable = loaded_weapons(ctx.rules(), &beliefs.own)
                    .filter(|(_, weapon)| weapon.range > control.target.distance(body.origin));
                let gentlest = usable.min_by_key(|(_, weapon)| (weapon.splash_radius as u32, weapon.refire_ms));
                return MoveIntent { weapon: gentlest.map(|(id, _)| id), look: Look::Shoot(control.target), ..stay };
            }
            Some(control) => {
                let toward = (control.target - body.origin).truncate().clamp_length_max(ctx.width()) / ctx.width();
                return MoveIntent::exact(Steering::toward(toward)).looking(Look::Ahead(control.target));
            }
            None if link.travel == Travel::Custom => return host_link::steer(ctx, body, &link),
            None if link.travel == Travel::Teleport && link.control.is_some() => {
                return MoveIntent::exact(Steering::stop_at(rules, body, link.edge, ctx.frame_seconds()));
            }
            None if link.travel == Travel::Ride || link.control.is_some() => return stay,
            None if !self.pilot.took_off && is_flight_contested(ctx, beliefs, &link) => return stay,
            None => {}
        }
        let steering = self.pilot.steer(&ctx.navigation.profile, &link, body, location.swimming, ctx.frame_ms as i32);
        let intent = MoveIntent::exact(steering);
        match ctx.navigation.profile.blast {
            Some(blast) if link.travel == Travel::RocketJump && (!self.pilot.took_off || steering.blast) => {
                MoveIntent { weapon: Some(blast.weapon), look: Look::Must(LinkFollower::blast_view(&link)), ..intent }
            }
            _ if link.travel == Travel::Climb => {
                intent.looking(LinkFollower::climbing_view(&link, body).map_or(Look::Anywhere, Look::Must))
            }
            // Climbing out of water only works facing the bank.
            _ if location.swimming && link.travel == Travel::Swim => {
                intent.looking(Look::Must(Angles::along((link.to - link.from).with_z(0.0))))
            }
            _ => intent.looking(Look::Ahead(
                link.to
                    + LinkFollower::heading(&link).extend(0.0) * ctx.tuning.gaze.beyond_link * ctx.width()
                    + Vec3::Z * rules.eye_height,
            )),
        }
    }
}
