//! Bends the way that the legs want to go: dodging aim and missiles, passing other players, and never off an edge.

use super::atlas::Atlas;
use super::beliefs::{Beliefs, Contact};
use super::locomotion::{Gait, Stride};
use super::skill::Skill;
use crate::math::{Dice, Millis, Vec2, Vec3};
use crate::nav::{Area, Steering};

/// A dodge lasts between these many milliseconds, so that it has no rhythm.
const DODGE_MS: (f32, f32) = (200.0, 750.0);
/// A direction is open if there is ground for this many seconds of running.
const OPEN_SECONDS: f32 = 0.25;
/// Missiles that arrive later than this, in seconds, are not dodged yet.
const MISSILE_HORIZON: f32 = 1.0;
/// Others are steered round within this many player widths.
const PASSING_WIDTHS: f32 = 3.0;

#[derive(Clone, Debug, Default)]
pub struct Footwork {
    /// 1 to the left of the line to the enemy, -1 to the right, 0 for no dodge.
    side: f32,
    until: Millis,
}

impl Footwork {
    pub fn adjust(
        &mut self,
        atlas: &Atlas,
        beliefs: &Beliefs,
        skill: &Skill,
        dice: &mut Dice,
        target: Option<&Contact>,
        mut stride: Stride,
    ) -> Stride {
        let body = &beliefs.own.body;
        if stride.gait == Gait::Exact || !body.grounded() {
            return stride;
        }
        let onward = stride.steering.wish;
        let mut wish = onward + passing(atlas, beliefs, onward);
        if let Some(target) = target {
            let across = (target.position - body.origin).truncate().normalize_or_zero().perp();
            if atlas.now >= self.until || (self.side != 0.0 && !is_open(atlas, body.origin, across * self.side)) {
                let reverse = if self.side == 0.0 { dice.chance(0.5) } else { dice.chance(0.8) == (self.side > 0.0) };
                self.side = if !dice.chance(skill.dodging) {
                    0.0
                } else if reverse {
                    -1.0
                } else {
                    1.0
                };
                self.until = atlas.now + dice.between(DODGE_MS.0, DODGE_MS.1) as Millis;
            }
            // Running across the enemy's view is a dodge already, and must not be undone.
            let sideways = onward.dot(across).abs();
            wish += across * self.side * (1.0 - 0.8 * sideways);
        }
        wish += 2.5 * skill.dodging * away_from_missiles(atlas, beliefs);
        if wish != onward && wish.length() > 0.1 && is_open(atlas, body.origin, wish.normalize()) {
            (stride.steering.wish, stride.gait) = (wish.normalize(), Gait::Keys);
        }
        keep_from_the_brink(atlas, beliefs, stride)
    }
}

fn is_open(atlas: &Atlas, from: Vec3, direction: Vec2) -> bool {
    let (ground, reach) = (atlas.ground(), direction * (OPEN_SECONDS * atlas.movement().run_speed));
    ground.beneath(from).is_some_and(|cell| {
        let start = ground.cell(cell);
        let walk = ground.walk(cell, from.truncate() + reach, |next| (next.area - start.area - Area::DOOR).is_empty());
        walk.arrived && walk.safety >= start.safety.min(3) && !atlas.overlay.blocks(from, from + reach.extend(0.0))
    })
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

fn away_from_missiles(atlas: &Atlas, beliefs: &Beliefs) -> Vec2 {
    let body = &beliefs.own.body;
    let noticed = beliefs.threats.iter().filter(|threat| atlas.now >= threat.noticed_at);
    let pushes = noticed.filter_map(|threat| {
        let (missile, weapon) = (&threat.missile, atlas.rules().weapon(threat.missile.weapon)?);
        let offset =
            body.origin - missile.position - missile.velocity * crate::math::seconds(atlas.now - threat.seen_at);
        let closing = missile.velocity - 0.5 * body.velocity;
        let when = (offset.dot(closing) / closing.length_squared().max(1.0)).max(0.0);
        let miss = offset - closing * when;
        let danger = 1.0 - miss.length() / (weapon.splash_radius + 1.5 * atlas.width());
        let away = miss.truncate().try_normalize().unwrap_or(missile.velocity.truncate().normalize_or_zero().perp());
        (when < MISSILE_HORIZON && danger > 0.0)
            .then(|| away * danger.sqrt() * (weapon.damage.max(weapon.splash_damage) / 100.0).min(1.0))
    });
    pushes.sum()
}

/// Near a deadly edge, steers exactly, and brakes if the body would slide over it.
fn keep_from_the_brink(atlas: &Atlas, beliefs: &Beliefs, mut stride: Stride) -> Stride {
    let (ground, body, rules, dt) = (atlas.ground(), &beliefs.own.body, atlas.movement(), atlas.frame_seconds());
    let Some(cell) = ground.beneath(body.origin).filter(|cell| ground.cell(*cell).safety < 7) else { return stride };
    let velocity = body.velocity.truncate();
    let slide = ground.walk(cell, body.origin.truncate() + velocity * (dt + 0.05), |_| true);
    let speed =
        if slide.arrived || ground.cell(slide.last).safety > 0 { rules.run_speed } else { 0.4 * rules.run_speed };
    if slide.safety < 3 {
        let lift = stride.steering.lift.min(0.0);
        stride.steering = Steering { lift, ..Steering::match_velocity(rules, body, stride.steering.wish * speed, dt) };
        stride.gait = Gait::Exact;
    }
    stride
}
