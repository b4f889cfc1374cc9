//! Bends the way that the legs want to go: dodging aim and missiles, passing other players, and never off an edge.

use super::atlas::Atlas;
use super::beliefs::{Beliefs, Contact, Threat};
use super::locomotion::{Gait, Stride};
use super::skill::Skill;
use crate::math::{Millis, Rng, Vec2, Vec3, nearest_share, seconds};
use crate::movement::{self, MovementModel};
use crate::nav::{Area, Steering};

/// A dodge lasts at least this many milliseconds. Beyond that it is as likely to end at any moment, after this many
/// more on average, so that it has no rhythm.
const DODGE_MS: (f32, f32) = (180.0, 330.0);
/// A direction is open if there is ground for this many seconds of running.
const OPEN_SECONDS: f32 = 0.25;
/// Missiles that arrive later than this, in seconds, are not dodged yet.
const MISSILE_HORIZON: f32 = 1.0;
/// Others are steered round within this many player widths.
const PASSING_WIDTHS: f32 = 3.0;
/// A curve is taken at this share of the running speed: pushing across the velocity escapes the limit.
const SWING_SPEED: f32 = 1.1;
/// A change of keys takes about this many seconds to tell.
const INERTIA_SECONDS: f32 = 0.1;

#[derive(Clone, Copy)]
pub struct Opposition<'a> {
    pub target: Option<&'a Contact>,
    /// To keep from the target, when the legs have nowhere to go.
    pub range: Option<f32>,
}

#[derive(Clone, Debug, Default)]
pub struct Footwork {
    /// Towards the enemy and to its left. The sideways part is 1, -1, or 0 for no dodge.
    dodge: Vec2,
    since: Millis,
    until: Millis,
}

impl Footwork {
    pub fn adjust(
        &mut self,
        atlas: &Atlas,
        beliefs: &Beliefs,
        skill: &Skill,
        rng: &mut Rng,
        opposition: Opposition,
        mut stride: Stride,
    ) -> Stride {
        let body = &beliefs.own.body;
        if stride.gait != Gait::Keys || !body.grounded() {
            return stride;
        }
        let onward = stride.steering.wish;
        let mut wish = onward + passing(atlas, beliefs, onward);
        if let Some(target) = opposition.target {
            wish = self.weave(atlas, beliefs, skill, rng, (target, opposition.range), wish);
        }
        if skill.dodging > 0.5 || self.dodge.y != 0.0 {
            wish = evade(atlas, beliefs, wish).unwrap_or(wish);
        }
        if wish != onward && wish.length() > 0.1 && is_open(atlas, body.origin, wish.normalize()) {
            stride.steering.wish = wish.normalize();
        }
        if beliefs.threats.is_empty() && !stride.homing && stride.steering.lift == 0.0 {
            stride.steering.wish = swing(atlas, beliefs, stride.steering.wish).unwrap_or(stride.steering.wish);
        }
        if !beliefs.movers.is_empty() && skirts_a_mover(atlas, body.origin, stride.steering.wish) {
            stride.gait = Gait::Exact;
        }
        keep_from_the_brink(atlas, beliefs, stride)
    }

    /// Steps from side to side across an enemy's aim, and in or out to keep the range.
    fn weave(
        &mut self,
        atlas: &Atlas,
        beliefs: &Beliefs,
        skill: &Skill,
        rng: &mut Rng,
        (target, range): (&Contact, Option<f32>),
        onward: Vec2,
    ) -> Vec2 {
        let origin = beliefs.own.body.origin;
        let (toward, distance) = (target.position - origin).truncate().normalize_and_length();
        let closing = range.map_or(0.0, |range| (2.0 * (distance - range) / range.max(1.0)).clamp(-1.0, 1.0));
        // Running across the enemy's view is a dodge already, and must not be undone.
        let room = 1.0 - 0.8 * onward.perp_dot(toward).abs().min(1.0);
        let wish = |dodge: Vec2| onward + toward * (closing + dodge.x * room) + toward.perp() * dodge.y * room;
        let opens = |dodge: Vec2| is_open(atlas, origin, wish(dodge).normalize_or_zero());
        if atlas.now >= self.until
            || (self.dodge.y != 0.0 && atlas.now - self.since >= DODGE_MS.0 as Millis && !opens(self.dodge))
        {
            self.since = atlas.now;
            let side = if self.dodge.y == 0.0 { rng.between(-1.0, 1.0).signum() } else { -self.dodge.y };
            let slant = if self.dodge.x == 0.0 {
                rng.between(-1.0, 1.0)
            } else {
                self.dodge.x.signum() * rng.between(-0.6, 1.0)
            };
            let slant = if range.is_some() { slant } else { 0.0 };
            let ways = [
                Vec2::new(slant, side),
                Vec2::new(-slant, side),
                Vec2::new(-slant, -side),
                Vec2::new(-1.5, side),
                Vec2::new(1.5, side),
            ];
            let dodge = rng.chance(skill.dodging).then(|| ways.into_iter().find(|dodge| opens(*dodge))).flatten();
            self.dodge = dodge.unwrap_or_default();
            self.until = atlas.now + (DODGE_MS.0 - DODGE_MS.1 * libm::logf(rng.between(0.05, 1.0))) as Millis;
        }
        wish(self.dodge)
    }
}

fn is_open(atlas: &Atlas, from: Vec3, direction: Vec2) -> bool {
    let (ground, reach) = (atlas.ground(), direction * (OPEN_SECONDS * atlas.movement().run_speed));
    ground.beneath(from).is_some_and(|cell| {
        let start = ground.cell(cell);
        let walk = ground.skim(cell, from.truncate() + reach, |next| (next.area - start.area - Area::DOOR).is_empty());
        walk.arrived && walk.safety >= start.safety.min(3) && !atlas.overlay.blocks(from, from + reach.extend(0.0))
    })
}

/// Whether keys, which may be a quarter of a right angle out, could carry it to where a mover sweeps.
fn skirts_a_mover(atlas: &Atlas, from: Vec3, wish: Vec2) -> bool {
    let ground = atlas.ground();
    [0.5, -0.5].into_iter().any(|side| {
        let beside = from + ((wish + side * wish.perp()) * atlas.width()).extend(0.0);
        ground.beneath(beside).is_some_and(|cell| ground.cell(cell).area.contains(Area::RISKY))
    })
}

/// Takes a sharp turn as a tight curve, which keeps the speed, where there is room for one.
fn swing(atlas: &Atlas, beliefs: &Beliefs, wish: Vec2) -> Option<Vec2> {
    let (body, rules, dt) = (&beliefs.own.body, atlas.movement(), atlas.frame_seconds());
    let (heading, speed) = body.velocity.truncate().normalize_and_length();
    let widest = movement::model(rules).widest_turn(speed, SWING_SPEED * rules.run_speed, dt).clamp(0.0, 0.7);
    if speed < 0.7 * rules.run_speed || wish.length() < 0.5 || wish.dot(heading) >= widest {
        return None;
    }
    let (ground, left) = (atlas.ground(), heading.perp() * heading.perp_dot(wish).signum());
    let start = ground.beneath(body.origin)?;
    // The curve bulges furthest here.
    let has_room = |side: &Vec2| {
        let bulge = (heading * (1.0 - 0.7 * wish.dot(*side).max(0.0)) + *side) * atlas.width();
        let walk = ground.skim(start, body.origin.truncate() + bulge, |cell| cell.area.is_empty());
        walk.arrived && walk.safety > 4
    };
    let side = [left, -left][..if wish.dot(heading) < -0.9 { 2 } else { 1 }].iter().copied().find(has_room)?;
    Some(heading * widest + side * (1.0 - widest * widest).sqrt())
}

/// A push to the side of whoever stands in the way. Head on, both keep right.
fn passing(atlas: &Atlas, beliefs: &Beliefs, onward: Vec2) -> Vec2 {
    let (origin, width) = (beliefs.own.body.origin, atlas.width());
    let seen = beliefs
        .contacts
        .iter()
        .filter(|other| other.seen_at == atlas.now && (other.position.z - origin.z).abs() < 2.0 * width);
    let push = |other: &Contact| {
        let offset = (other.position - origin).truncate();
        let (ahead, leftward) = (offset.dot(onward), onward.perp_dot(offset));
        let in_the_way = ahead > 0.0 && ahead < PASSING_WIDTHS * width && leftward.abs() < 1.4 * width;
        if in_the_way { onward.perp() * if leftward > -0.2 * width { -1.0 } else { 1.0 } } else { Vec2::ZERO }
    };
    seen.map(push).sum()
}

/// The damage to expect from a missile for running along `way` from now on.
fn harm(atlas: &Atlas, beliefs: &Beliefs, threat: &Threat, way: Vec2) -> f32 {
    let (body, missile) = (&beliefs.own.body, &threat.missile);
    let Some(weapon) = atlas.rules().weapon(missile.weapon) else { return 0.0 };
    let running = (way * atlas.movement().run_speed).extend(0.0);
    let place = |time: f32| {
        body.origin + body.velocity * time.min(INERTIA_SECONDS) + running * (time - INERTIA_SECONDS).max(0.0)
    };
    let (unseen, bursts_in) = (seconds(atlas.now - threat.seen_at), seconds(threat.burst.1 - atlas.now));
    if weapon.gravity > 0.0 {
        // A lobbed one may be anywhere between where it was and where it will lie, and bursts at a touch.
        let (from, to) = (missile.position, threat.burst.0);
        let gap = |time: f32| {
            from.lerp(to, nearest_share(from.truncate(), to.truncate(), place(time).truncate())).distance(place(time))
        };
        let (touch, splash) =
            (gap(0.2).min(gap(0.4)) / atlas.width(), weapon.splash_at(to.distance(place(0.4)) - atlas.width()));
        return (0.6 * weapon.damage * (2.5 - touch).clamp(0.0, 1.0)).max(0.5 * splash);
    }
    let start = missile.position + missile.velocity * unseen;
    let passes_in = (body.origin - start).dot(missile.velocity) / missile.velocity.length_squared().max(1.0);
    let gap = (start + missile.velocity * passes_in).distance(place(passes_in)) / atlas.width();
    let soon = 0.0..bursts_in.min(MISSILE_HORIZON);
    let direct = if soon.contains(&passes_in) { weapon.damage * (2.0 - gap).clamp(0.0, 1.0) } else { 0.0 };
    let splash = weapon.splash_at(threat.burst.0.distance(place(bursts_in)) - atlas.width());
    direct.max(if (0.0..MISSILE_HORIZON).contains(&bursts_in) { splash } else { 0.0 })
}

/// A better way than `wish`, if that leads into a missile.
fn evade(atlas: &Atlas, beliefs: &Beliefs, wish: Vec2) -> Option<Vec2> {
    /// The damage that is worth taking to keep going, and not to turn right round.
    const DETOUR_COST: f32 = 4.0;
    let noticed = || beliefs.threats.iter().filter(|threat| atlas.now >= threat.noticed_at);
    let wish = wish.normalize_or_zero();
    let cost = |way: Vec2| {
        noticed().map(|threat| harm(atlas, beliefs, threat, way)).sum::<f32>()
            + 0.5 * DETOUR_COST * (1.0 - way.dot(wish))
    };
    let course = noticed().next()?.missile.velocity.truncate().normalize_or(Vec2::X);
    let as_it_is = Some(cost(wish)).filter(|cost| *cost > DETOUR_COST)?;
    let turns = [
        Vec2::Y,
        Vec2::NEG_Y,
        Vec2::new(0.707, 0.707),
        Vec2::new(0.707, -0.707),
        Vec2::new(-0.707, 0.707),
        Vec2::new(-0.707, -0.707),
    ];
    let mut ways = turns.map(|turn| course.rotate(turn)).map(|way| (cost(way), way));
    ways.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut better = ways.into_iter().take_while(|(cost, _)| *cost < as_it_is).map(|(_, way)| way);
    better.find(|way| is_open(atlas, beliefs.own.body.origin, *way))
}

/// Near a deadly edge, steers exactly, and brakes if the body would slide over it.
fn keep_from_the_brink(atlas: &Atlas, beliefs: &Beliefs, mut stride: Stride) -> Stride {
    let (ground, body, rules, dt) = (atlas.ground(), &beliefs.own.body, atlas.movement(), atlas.frame_seconds());
    let Some(cell) = ground.beneath(body.origin).filter(|cell| ground.cell(*cell).safety < 7) else { return stride };
    let velocity = body.velocity.truncate();
    let slide = ground.skim(cell, body.origin.truncate() + velocity * (dt + 0.05), |_| true);
    let speed =
        if slide.arrived || ground.cell(slide.last).safety > 0 { rules.run_speed } else { 0.4 * rules.run_speed };
    if slide.safety < 3 {
        let lift = stride.steering.lift.min(0.0);
        stride.steering = Steering { lift, ..Steering::match_velocity(rules, body, stride.steering.wish * speed, dt) };
        stride.gait = Gait::Exact;
    }
    stride
}
