//! Taking a link: waiting for its mover, rehearsing it from where the bot really is, and then flying it.

use super::footing::Footing as Whereabouts;
use super::{Look, Stride, custom};
use crate::brain::atlas::Atlas;
use crate::brain::beliefs::Beliefs;
use crate::brain::weapons::shots_left;
use crate::math::{Angles, Bounds, Millis, Vec3, millis};
use crate::movement::{self, MovementModel};
use crate::nav::{Area, Cell, Control, Ending, Footing, Link, LinkId, Pilot, Steering, Travel, Trial};

/// A link is rehearsed from within this many player widths of its start, and lined up for from a little farther.
const REHEARSAL_WIDTHS: f32 = 1.3;
const LINE_UP_WIDTHS: f32 = 2.0;
/// A deck is waited for within this many player widths of the link onto it.
pub const WAITING_WIDTHS: f32 = 3.0;
/// How many of a pad's other flights are rehearsed when the planned one fails.
const SPARE_FLIGHTS: usize = 3;
/// A link may take this much longer than it did when it was proved.
pub const OVERRUN_MS: Millis = 1500;
/// A switch is leant on, or shot at, for this long if its door is not heard to move.
const WORK_SWITCH_MS: [Millis; 2] = [500, 1200];
/// Looking at least this far down, in degrees, puts a missile under the feet.
const BLAST_PITCH: f32 = 80.0;

pub enum Progress {
    Underway,
    Done,
    Failed,
}

#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub id: LinkId,
    pub link: Link,
    pilot: Pilot,
    began_at: Millis,
    /// When it last came down, if it is on the ground after a flight.
    landed_at: Option<Millis>,
    /// A drop that is taken at a run, to land well beyond where the path has it.
    pub overruns: bool,
}

/// How far a deck is from where a link expects it, and how fast it moves; nothing for other footings.
fn deck_offset(beliefs: &Beliefs, footing: Footing) -> (Vec3, Vec3) {
    let Footing::Deck { model, origin } = footing else { return Default::default() };
    beliefs.mover(model).map_or(Default::default(), |(at, velocity)| (at - origin, velocity))
}

/// The link with its ends carried along by their decks.
fn carried(beliefs: &Beliefs, link: &Link) -> Link {
    let (start, end) = (deck_offset(beliefs, link.leaves).0, deck_offset(beliefs, link.reaches).0);
    Link { from: link.from + start, edge: link.edge + start, to: link.to + end, ..*link }
}

/// Whether a deck is, or in a moment will be, where a link needs it.
fn is_docked(atlas: &Atlas, beliefs: &Beliefs, footing: Footing) -> bool {
    let (offset, velocity) = deck_offset(beliefs, footing);
    let near = |offset: Vec3| {
        offset.z.abs() < 0.7 * atlas.movement().step_height && offset.truncate().length() < 0.8 * atlas.width()
    };
    let arriving = offset.dot(velocity) < 0.0 && offset.length() < (0.25 * velocity.length()).min(2.0 * atlas.width());
    arriving || (near(offset) && near(offset + 0.15 * velocity))
}

/// Where to wait for a deck that is away, if the link starts in its course: there it would be held up, or crush the bot.
fn waiting_place(atlas: &Atlas, beliefs: &Beliefs, link: &Link) -> Option<Vec3> {
    let (ground, risky) = (atlas.ground(), |cell: &Cell| cell.area.contains(Area::RISKY));
    let away = link.leaves == Footing::Floor && !is_docked(atlas, beliefs, link.reaches);
    let start = ground.beneath(link.from).filter(|cell| away && risky(ground.cell(*cell)))?;
    let reach = Vec3::new(WAITING_WIDTHS * atlas.width(), WAITING_WIDTHS * atlas.width(), ground.step);
    let clear = ground.nearest(link.from, Bounds::new(link.from, link.from).grown(reach), |cell| !risky(cell))?;
    let beyond = ground.position(clear) + (ground.position(clear) - link.from).normalize_or_zero() * ground.spacing;
    Some(ground.position(ground.walk(start, beyond.truncate(), |_| true).last))
}

fn has_moved(atlas: &Atlas, beliefs: &Beliefs, control: &Control) -> bool {
    let rest = atlas.knowledge.movers.iter().find(|pose| pose.model == control.model);
    rest.zip(beliefs.mover(control.model))
        .is_some_and(|(rest, (at, velocity))| at != rest.origin && (at - rest.origin).dot(velocity) >= 0.0)
}

fn rehearses_well(atlas: &Atlas, beliefs: &Beliefs, link: &Link) -> bool {
    let (profile, step_ms) = (&atlas.navigation.profile, atlas.frame_ms.max(25) as i32);
    let trial = Trial { scene: beliefs.scene(atlas), profile, step_ms, kick_share: 1.0 };
    let flight = trial.fly(link, Pilot::default(), beliefs.own.body);
    flight.ending == Ending::Arrived && trial.can_stop(link, flight.body)
}

/// A drop with its landing moved to where running off the edge would put it, if that is safe and on the way.
fn at_a_run(atlas: &Atlas, link: &Link, onward: Vec3) -> Option<Link> {
    let plain =
        link.travel == Travel::Drop && [link.leaves, link.reaches] == [Footing::Floor; 2] && link.catch.is_none();
    let (ground, rules, heading) = (atlas.ground(), atlas.movement(), Pilot::heading(link));
    let flight = movement::model(rules).arc(0.0).landing_time(link.to.z - link.edge.z);
    let veer = (onward - link.edge).truncate().normalize_or_zero();
    let far = link.edge.truncate() + (heading + 0.25 * veer).normalize_or_zero() * (flight * rules.run_speed);
    let on_the_way = far.distance(onward.truncate()) < (link.to - onward).truncate().length() + 0.5 * atlas.width();
    let walk = ground.walk(ground.beneath(link.to).filter(|_| plain && on_the_way)?, far, |cell| cell.area.is_empty());
    (walk.arrived && walk.safety > 5).then(|| Link { to: ground.position(walk.last), ..*link })
}

impl Crossing {
    /// Starts the link if now is a good moment. `onward` is the waypoint after its end.
    pub fn begin(
        atlas: &Atlas,
        beliefs: &Beliefs,
        whereabouts: &Whereabouts,
        (id, link): (LinkId, &Link),
        onward: Option<Vec3>,
    ) -> Option<Self> {
        let (own, body, width) = (&beliefs.own, &beliefs.own.body, atlas.width());
        let crossing =
            Self { id, link: *link, pilot: Pilot::default(), began_at: atlas.now, landed_at: None, overruns: false };
        if link.travel == Travel::Pad {
            // Where the pad caught the bot decides which of its flights can still be made.
            let flights = |onward: bool| {
                let all = atlas.navigation.mesh.links_from(link.from_polygon);
                all.filter(move |(other, flight)| *other != id && flight.reaches.launches() == onward)
                    .take(SPARE_FLIGHTS)
            };
            let mut others = flights(false).chain(flights(true));
            let instead = (!rehearses_well(atlas, beliefs, link))
                .then(|| others.find(|(_, other)| rehearses_well(atlas, beliefs, other)));
            return Some(instead.flatten().map_or(crossing, |(id, link)| Self { id, link: *link, ..crossing }));
        } else if matches!(link.travel, Travel::Teleport | Travel::Ride) {
            return Some(crossing);
        }
        let link = &carried(beliefs, link);
        let offset = link.from - body.origin;
        let (distance, on_deck) = (offset.truncate().length(), link.leaves != Footing::Floor);
        let settled = body.grounded() || whereabouts.swimming;
        let near = on_deck || (distance < REHEARSAL_WIDTHS * width && (offset.z.abs() < width || whereabouts.swimming));
        if !settled || !near || !is_docked(atlas, beliefs, link.leaves) || !is_docked(atlas, beliefs, link.reaches) {
            return None;
        }
        let armed =
            atlas.navigation.profile.blast.is_some_and(|blast| own.weapon == blast.weapon && own.weapon_wait_ms <= 0);
        if link.travel == Travel::RocketJump && !(armed && body.view.pitch > BLAST_PITCH) {
            return None;
        }
        if matches!(link.travel, Travel::Press | Travel::Shoot | Travel::Custom) {
            return (distance < 0.5 * width).then_some(crossing);
        }
        if let Some(link) =
            onward.and_then(|onward| at_a_run(atlas, link, onward)).filter(|link| rehearses_well(atlas, beliefs, link))
        {
            return Some(Self { link, overruns: true, ..crossing });
        }
        // From rest at its start the link is proved already; from anywhere else it is tried in the mind first.
        let as_proved = distance < 0.2 * width && body.velocity.truncate().length() < 0.15 * atlas.movement().run_speed;
        (as_proved || rehearses_well(atlas, beliefs, link)).then_some(crossing)
    }

    /// Steering for the last few steps to a link's start, and for waiting there.
    pub fn line_up(atlas: &Atlas, beliefs: &Beliefs, whereabouts: &Whereabouts, link: &Link) -> Option<Stride> {
        let (body, start) = (&beliefs.own.body, carried(beliefs, link).from);
        let from = waiting_place(atlas, beliefs, link).unwrap_or(start);
        let distance = (from - body.origin).truncate().length().min((start - body.origin).truncate().length());
        let blast = atlas.navigation.profile.blast.filter(|_| link.travel == Travel::RocketJump);
        if distance > LINE_UP_WIDTHS * atlas.width() && link.leaves == Footing::Floor {
            return None;
        }
        let steering = if whereabouts.swimming {
            Steering::swim_to(body, from)
        } else {
            Steering::stop_at(atlas.movement(), body, from, atlas.frame_seconds())
        };
        let ducks = whereabouts.cell.is_some_and(|cell| cell.area.contains(Area::LOW));
        let stride = Stride::exact(Steering { lift: if ducks { -1.0 } else { steering.lift }, ..steering });
        Some(blast.map_or(stride, |blast| Stride {
            weapon: Some(blast.weapon),
            look: Look::Must(Pilot::blast_view(link)),
            ..stride
        }))
    }

    pub fn progress(&mut self, atlas: &Atlas, beliefs: &Beliefs, whereabouts: &Whereabouts) -> Progress {
        let (link, body, elapsed) = (carried(beliefs, &self.link), &beliefs.own.body, atlas.now - self.began_at);
        if link.travel == Travel::Custom {
            return custom::progress(atlas, body, whereabouts, &link, elapsed);
        }
        let entered = match link.reaches {
            Footing::Teleporter(_) => beliefs.news.teleported,
            reaches => whereabouts.thrown_by == Some(reaches),
        };
        let done = match (link.travel, link.control) {
            (Travel::Ride, _) => is_docked(atlas, beliefs, link.reaches),
            (_, Some(control)) => {
                has_moved(atlas, beliefs, &control) || elapsed > WORK_SWITCH_MS[usize::from(control.shot)]
            }
            _ if link.reaches.launches() => entered,
            _ if self.overruns && body.grounded() && body.origin.z < link.to.z + atlas.movement().step_height => true,
            _ => self.pilot.has_landed(&atlas.navigation.profile, &link, body, whereabouts.swimming),
        };
        let flying = !body.grounded() && !whereabouts.swimming;
        self.landed_at = self.landed_at.or(Some(atlas.now)).filter(|_| self.pilot.took_off && body.grounded());
        let thrown =
            beliefs.news.teleported || whereabouts.thrown_by.is_some_and(|pad| pad != link.leaves || elapsed > 600);
        let ride_slack = if link.travel == Travel::Ride { millis(link.seconds) + 3 * OVERRUN_MS } else { 0 };
        let late = elapsed > millis(link.seconds) + OVERRUN_MS + ride_slack + if flying { OVERRUN_MS } else { 0 };
        let astray =
            self.landed_at.is_some_and(|at| atlas.now - at > 600 || link.to.z - body.origin.z > 3.0 * atlas.width());
        let fell_off = link.travel == Travel::Ride && (body.origin - link.from).length() > 5.0 * atlas.width();
        match () {
            () if done => Progress::Done,
            () if thrown || late || fell_off || (astray && !whereabouts.swimming && elapsed > 300) => Progress::Failed,
            () => Progress::Underway,
        }
    }

    pub fn stride(&mut self, atlas: &Atlas, beliefs: &Beliefs, whereabouts: &Whereabouts) -> Stride {
        let (link, body, rules) = (carried(beliefs, &self.link), &beliefs.own.body, atlas.movement());
        let stay = Stride::exact(Steering::stop_at(rules, body, link.from, atlas.frame_seconds()));
        match link.control.filter(|control| !has_moved(atlas, beliefs, control)) {
            Some(control) if control.shot => {
                let usable = |(id, weapon): &(u8, &crate::rules::WeaponRules)| {
                    beliefs.own.owns(*id)
                        && shots_left(&beliefs.own, *id, weapon) > 0.0
                        && weapon.range > control.target.distance(body.origin)
                };
                let gentlest = atlas
                    .rules()
                    .all_weapons()
                    .filter(usable)
                    .min_by_key(|(_, weapon)| (weapon.splash_radius as u32, weapon.refire_ms));
                return Stride { weapon: gentlest.map(|(id, _)| id), look: Look::Shoot(control.target), ..stay };
            }
            Some(control) => {
                let toward = (control.target - body.origin).truncate().clamp_length_max(atlas.width()) / atlas.width();
                return Stride::exact(Steering::toward(toward)).looking(Look::Ahead(control.target));
            }
            None if link.travel == Travel::Custom => return custom::stride(atlas, body, &link),
            None if link.travel == Travel::Ride || link.control.is_some() => return stay,
            None => {}
        }
        let steering =
            self.pilot.steer(&atlas.navigation.profile, &link, body, whereabouts.swimming, atlas.frame_ms as i32);
        let stride = Stride::exact(steering);
        match atlas.navigation.profile.blast {
            Some(blast) if link.travel == Travel::RocketJump && (!self.pilot.took_off || steering.blast) => {
                Stride { weapon: Some(blast.weapon), look: Look::Must(Pilot::blast_view(&link)), ..stride }
            }
            // Climbing out of water only works facing the bank.
            _ if whereabouts.swimming && link.travel == Travel::Swim => {
                stride.looking(Look::Must(Angles::along((link.to - link.from).with_z(0.0))))
            }
            _ => stride.looking(Look::Ahead(
                link.to + Pilot::heading(&link).extend(0.0) * 2.0 * atlas.width() + Vec3::Z * rules.eye_height,
            )),
        }
    }
}
