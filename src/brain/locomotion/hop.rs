//! Strafe-jumping: in the air, pushing at just the angle to the velocity that the speed limit does not see.

use super::{Look, Stride};
use crate::brain::atlas::Atlas;
use crate::brain::beliefs::{Beliefs, LONG_AGO};
use crate::brain::skill::Skill;
use crate::frame::{Body, BodyFlags};
use crate::math::{Angles, Millis, Vec2, Vec3};
use crate::movement;
use crate::nav::Steering;
use crate::rules::MovementRules;

/// Bots below this level of skill, from 0 to 1, only run.
const LEAST_LEVEL: f32 = 0.3;
/// A hop starts only at this share of the running speed, and this nearly (as a cosine) along the way.
const LEAST_SPEED: f32 = 0.92;
const LEAST_ALIGNMENT: f32 = 0.96;
/// The strafe changes sides when the velocity has swung this far (as a sine) past the way.
const SWING: f32 = 0.07;
/// After a hop is found unsafe, none is tried for this long.
const RETRY_MS: Millis = 250;
const LONGEST_HOP_MS: i32 = 1000;

#[derive(Clone, Copy, Debug)]
pub struct Hop {
    /// The point that the hop in progress is making for.
    toward: Option<Vec3>,
    /// 1 while pushing to the left of the velocity, -1 to the right.
    side: f32,
    refused_at: Millis,
}

impl Default for Hop {
    fn default() -> Self {
        Self { toward: None, side: 1.0, refused_at: LONG_AGO }
    }
}

impl Hop {
    pub fn is_in_the_air(&self, beliefs: &Beliefs) -> bool {
        self.toward.is_some() && !beliefs.own.body.flags.intersects(BodyFlags::GROUNDED | BodyFlags::KNOCKED)
    }

    /// `way` is the next waypoint, and the one after if the bot need not stop at the first.
    pub fn stride(
        &mut self,
        atlas: &Atlas,
        beliefs: &Beliefs,
        skill: &Skill,
        way: (Vec3, Option<Vec3>),
        allowed: bool,
    ) -> Option<Stride> {
        let body = &beliefs.own.body;
        if !self.is_in_the_air(beliefs) {
            let ready =
                allowed && body.grounded() && skill.level >= LEAST_LEVEL && atlas.now - self.refused_at >= RETRY_MS;
            self.toward = ready.then(|| self.plan(atlas, beliefs, way)).flatten();
        }
        let steering = self.push(atlas.movement(), body, self.toward?, atlas.frame_seconds());
        // The push is forward and one strafe key, so the view lies half a right angle from it.
        let view = Angles::along(steering.wish.extend(0.0)).turned(Vec2::X * (-45.0 * self.side));
        Some(Stride::exact(steering).looking(Look::Sweep(view)))
    }

    fn push(&mut self, rules: &MovementRules, body: &Body, toward: Vec3, dt: f32) -> Steering {
        let velocity = body.velocity.truncate();
        let (heading, way) = (velocity.normalize_or_zero(), (toward - body.origin).truncate().normalize_or_zero());
        if way.perp_dot(heading) * self.side > SWING {
            self.side = -self.side;
        }
        let gain = rules.air_acceleration * rules.run_speed * dt;
        let along = ((rules.run_speed - gain) / velocity.length().max(1.0)).clamp(0.0, 1.0);
        let wish = heading * along + heading.perp() * self.side * (1.0 - along * along).sqrt();
        Steering { wish, lift: f32::from(u8::from(body.grounded())), blast: false }
    }

    /// The point to hop towards, if there is room for a hop and the movement code says that it lands safely.
    fn plan(&mut self, atlas: &Atlas, beliefs: &Beliefs, (waypoint, after): (Vec3, Option<Vec3>)) -> Option<Vec3> {
        let (body, rules, ground) = (&beliefs.own.body, atlas.movement(), atlas.ground());
        let (velocity, offset) = (body.velocity.truncate(), (waypoint - body.origin).truncate());
        let (speed, way) = (velocity.length(), offset.normalize_or_zero());
        let length = 2.0 * rules.jump_speed / rules.gravity.max(1.0) * (speed + 0.25 * rules.run_speed);
        let straight_on = after
            .map(|after| (after - waypoint).truncate())
            .filter(|onward| onward.normalize_or_zero().dot(way) > LEAST_ALIGNMENT);
        let runway = offset.length()
            + straight_on.map_or(if after.is_some() { 0.0 } else { -2.0 * atlas.width() }, Vec2::length);
        if speed < LEAST_SPEED * rules.run_speed
            || velocity.dot(way) < LEAST_ALIGNMENT * speed
            || runway < length
            || body.flags.contains(BodyFlags::JUMP_HELD)
        {
            return None;
        }
        self.refused_at = atlas.now;
        let far = body.origin + (way * (length + 2.0 * atlas.width())).extend(0.0);
        let walk = ground.walk(ground.beneath(body.origin)?, far.truncate(), |cell| cell.area.is_empty());
        if !walk.arrived || walk.safety < 5 || atlas.overlay.blocks(body.origin, far) {
            return None;
        }
        let (toward, scene, step_ms) =
            (body.origin + (far - body.origin) * 2.0, beliefs.scene(atlas), atlas.frame_ms.max(50) as i32);
        let (mut rehearsal, mut flyer) = (*self, *body);
        for _ in 0..LONGEST_HOP_MS / step_ms {
            let command = rehearsal.push(rules, &flyer, toward, step_ms as f32 * 0.001).command(flyer.view);
            movement::step(&scene, rules, &mut flyer, &command, step_ms);
            if flyer.grounded() {
                let safe = ground.beneath(flyer.origin).is_some_and(|cell| {
                    ground.cell(cell).safety >= 5 && flyer.origin.z - ground.cell(cell).z < ground.step
                });
                let worthwhile = safe && flyer.velocity.truncate().dot(way) > 0.9 * speed;
                self.refused_at = if worthwhile { LONG_AGO } else { atlas.now };
                return worthwhile.then_some(toward);
            }
        }
        None
    }
}
