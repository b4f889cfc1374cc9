//! Strafe-jumping: in the air, pushing at just the angle to the velocity that the speed limit does not see.

use super::{Look, Stride};
use crate::brain::atlas::Atlas;
use crate::brain::beliefs::{Beliefs, LONG_AGO};
use crate::brain::skill::Skill;
use crate::frame::{Body, BodyFlags};
use crate::math::{Angles, Millis, Vec2, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::{MOST_ROOM, Steering, Travel, Waypoint};
use crate::rules::MovementRules;

/// A hop starts only at this share of the running speed, and this nearly (as a cosine) along the way.
const LEAST_SPEED: f32 = 0.88;
const LEAST_ALIGNMENT: f32 = 0.92;
/// A hop may carry past a corner by this share of its length.
const OVERSHOOT: f32 = 0.35;
/// The strafe changes sides when the velocity has swung this far (as a sine) past the way.
const SWING: f32 = 0.07;
/// After a hop is found unsafe, none is tried for this long. The clumsiest bot also rests this long between hops.
const RETRY_MS: Millis = 100;
const LONGEST_REST_MS: f32 = 6000.0;
const LONGEST_HOP_MS: i32 = 1000;
/// Keys push in eight directions, and one that falls short of the best angle gains nothing. So the wish is turned
/// outwards by nearly half the gap between keys, and the view by a margin for the hand. In degrees.
const KEY_BIAS: f32 = 19.0;
const VIEW_MARGIN: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Hop {
    /// The point that the hop in progress is making for.
    toward: Option<Vec3>,
    /// 1 while pushing to the left of the velocity, -1 to the right.
    side: f32,
    ready_at: Millis,
}

impl Default for Hop {
    fn default() -> Self {
        Self { toward: None, side: 1.0, ready_at: LONG_AGO }
    }
}

/// The point so far along the way, and how many waypoints lie before it. `None` unless it is all plain walking.
fn along(mut from: Vec3, way: &[Waypoint], mut left: f32, margin: f32) -> Option<(Vec3, usize)> {
    for (passed, waypoint) in way.iter().enumerate() {
        let (length, plain) = (
            (waypoint.position - from).truncate().length(),
            waypoint.travel == Travel::Walk && waypoint.link.is_none(),
        );
        if length >= left + if plain { 0.0 } else { margin } {
            return Some((from.lerp(waypoint.position, left / length), passed));
        } else if !plain {
            return None;
        }
        (from, left) = (waypoint.position, left - length);
    }
    None
}

impl Hop {
    pub fn is_in_the_air(&self, beliefs: &Beliefs) -> bool {
        self.toward.is_some() && !beliefs.own.body.flags.intersects(BodyFlags::GROUNDED | BodyFlags::KNOCKED)
    }

    /// Ends a hop that has landed, and starts one if the `way` ahead allows. Returns how many waypoints it cuts.
    pub fn take_off(&mut self, atlas: &Atlas, beliefs: &Beliefs, skill: &Skill, way: &[Waypoint]) -> usize {
        if self.is_in_the_air(beliefs) {
            return 0;
        }
        let body = &beliefs.own.body;
        let ready = body.grounded() && !body.flags.contains(BodyFlags::JUMP_HELD) && atlas.now >= self.ready_at;
        let (toward, passed) = ready.then(|| self.plan(atlas, beliefs, way)).flatten().unzip();
        self.toward = toward;
        if toward.is_some() {
            let clumsiness = 1.0 - skill.level;
            self.ready_at = atlas.now + (LONGEST_REST_MS * clumsiness * clumsiness) as Millis;
        }
        passed.unwrap_or(0)
    }

    pub fn stride(&mut self, atlas: &Atlas, beliefs: &Beliefs) -> Option<Stride> {
        let steering = self.push(atlas.movement(), &beliefs.own.body, self.toward?, atlas.frame_seconds());
        // The push is forward and one strafe key, so the view lies half a right angle from it.
        let view = Angles::along(steering.wish.extend(0.0)).turned(Vec2::X * ((VIEW_MARGIN - 45.0) * self.side));
        let wish = steering.wish.rotate(Angles::new(0.0, KEY_BIAS * self.side).heading());
        Some(Stride::keys(Steering { wish, ..steering }).looking(Look::Sweep(view)))
    }

    fn push(&mut self, rules: &MovementRules, body: &Body, toward: Vec3, dt: f32) -> Steering {
        let velocity = body.velocity.truncate();
        let (heading, way) = (velocity.normalize_or_zero(), (toward - body.origin).truncate().normalize_or_zero());
        if way.perp_dot(heading) * self.side > SWING {
            self.side = -self.side;
        }
        let along = movement::model(rules).strafe_angle(velocity.length(), dt);
        let wish = heading * along + heading.perp() * self.side * (1.0 - along * along).sqrt();
        Steering { wish, lift: f32::from(u8::from(body.grounded())), blast: false }
    }

    /// The point to hop towards, if there is room for a hop and it is safe, and how many waypoints that cuts.
    fn plan(&mut self, atlas: &Atlas, beliefs: &Beliefs, way: &[Waypoint]) -> Option<(Vec3, usize)> {
        let (body, rules, ground) = (&beliefs.own.body, atlas.movement(), atlas.ground());
        let (heading, speed) = body.velocity.truncate().normalize_and_length();
        let length = movement::model(rules).strafe_jump_length(speed, 0.2)?;
        if speed < LEAST_SPEED * rules.run_speed {
            return None;
        }
        let start = ground.beneath(body.origin)?;
        let marks = [1.0, 1.0 - OVERSHOOT].into_iter().filter_map(|share| {
            let (point, passed) = along(body.origin, way, share * length, (1.0 - share) * length + atlas.width())?;
            let direction = (point - body.origin).truncate().normalize_or_zero();
            (direction.dot(heading) >= LEAST_ALIGNMENT).then_some((point, direction, passed))
        });
        for (point, direction, passed) in marks {
            self.ready_at = atlas.now + RETRY_MS;
            let walk = ground.skim(start, point.truncate(), |cell| cell.area.is_empty());
            let arrives = walk.arrived && (ground.cell(walk.last).z - point.z).abs() < 3.0 * ground.step;
            let far = point + (direction * (OVERSHOOT * length + atlas.width())).extend(0.0);
            // A long way down is a fall.
            let falls = body.origin.z - point.z > 2.0 * atlas.navigation.profile.jump_height();
            if !arrives || falls || walk.safety < 5 || atlas.overlay.blocks(body.origin, far) {
                continue;
            }
            let toward = far + (far - body.origin);
            // Where the ground goes on beyond the landing, with no deadly edge anywhere near, nothing can go wrong.
            let beyond = ground.skim(walk.last, far.truncate(), |cell| cell.area.is_empty());
            let walled =
                || !beliefs.scene(atlas).sees(ground.position(beyond.last), far.with_z(ground.cell(beyond.last).z));
            let plain = walk.safety.min(beyond.safety) >= MOST_ROOM && (beyond.arrived || walled());
            if plain || self.lands_safely(atlas, beliefs, toward) {
                return Some((toward, passed));
            }
            self.ready_at = atlas.now + 3 * RETRY_MS;
            break;
        }
        None
    }

    /// Runs the hop through the movement code.
    fn lands_safely(mut self, atlas: &Atlas, beliefs: &Beliefs, toward: Vec3) -> bool {
        const STEP_MS: i32 = 60;
        let (rules, ground, scene, mut flyer) =
            (atlas.movement(), atlas.ground(), beliefs.scene(atlas), beliefs.own.body);
        for _ in 0..LONGEST_HOP_MS / STEP_MS {
            let command = self.push(rules, &flyer, toward, STEP_MS as f32 * 0.001).command(flyer.view);
            movement::step(&scene, rules, &mut flyer, &command, STEP_MS);
            if flyer.grounded() {
                let under =
                    ground.beneath(flyer.origin).filter(|cell| flyer.origin.z - ground.cell(*cell).z < ground.step);
                let skid =
                    under.map(|cell| ground.skim(cell, (flyer.origin + 0.15 * flyer.velocity).truncate(), |_| true));
                return skid
                    .is_some_and(|skid| skid.arrived && skid.safety >= 4 && ground.cell(skid.last).area.is_empty());
            }
        }
        false
    }
}
