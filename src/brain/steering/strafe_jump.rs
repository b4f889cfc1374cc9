//! Strafe-jumping: gaining speed in the air by accelerating at an angle to the velocity, where the movement model allows
//! that.

use super::circle_jump::CircleJump;
use super::intent::{Look, MoveIntent};
use crate::brain::context::BotContext;
use crate::brain::memory::Beliefs;
use crate::brain::skill::Skill;
use crate::brain::time::LONG_AGO;
use crate::frame::{Body, BodyFlags};
use crate::math::{Angles, Millis, Rng, Vec2, Vec3, lerp};
use crate::movement::{self, MovementModel};
use crate::nav::{CellId, GroundWalk, MAX_CLEARANCE, Steering, Travel, Waypoint};

/// A simulated jump that has not landed after this long is a fall.
const LONGEST_JUMP_MS: i32 = 1000;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct StrafeJump {
    /// The point that the jump in progress is making for.
    toward: Option<Vec3>,
    /// 1 while pushing to the left of the velocity, -1 to the right.
    side: f32,
    ready_at: Millis,
    /// The curve that it is running before a jump.
    circle: Option<CircleJump>,
    /// Whether the next run of jumps starts with one. It is drawn once, so that looking again cannot change it.
    means_to_circle: Option<bool>,
}

/// A straight stretch of the way, from the cell under the bot to `point`.
struct JumpLine {
    start: CellId,
    point: Vec3,
    /// How many waypoints it cuts.
    passed: usize,
    walk: GroundWalk,
    /// As far as a jump along it may carry.
    far: Vec3,
}

impl Default for StrafeJump {
    fn default() -> Self {
        Self { toward: None, side: 1.0, ready_at: LONG_AGO, circle: None, means_to_circle: None }
    }
}

/// The point so far along the way, and how many waypoints lie before it. `None` unless it is all plain walking.
fn along(mut from: Vec3, way: &[Waypoint], mut left: f32, margin: f32) -> Option<(Vec3, usize)> {
    for (passed, waypoint) in way.iter().enumerate() {
        let length = (waypoint.position - from).truncate().length();
        let plain = waypoint.travel == Travel::Walk && waypoint.link.is_none();
        if length >= left + if plain { 0.0 } else { margin } {
            return Some((from.lerp(waypoint.position, left / length), passed));
        } else if !plain {
            return None;
        }
        from = waypoint.position;
        left -= length;
    }
    None
}

impl StrafeJump {
    pub fn is_in_the_air(&self, beliefs: &Beliefs) -> bool {
        self.toward.is_some() && !beliefs.own.body.flags.intersects(BodyFlags::GROUNDED | BodyFlags::KNOCKED)
    }

    /// Ends a jump that has landed, and starts one, or the curve that leads into one, if the `way` ahead allows. Returns
    /// how many waypoints it cuts.
    pub fn take_off(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        skill: &Skill,
        way: &[Waypoint],
        rng: &mut Rng,
    ) -> usize {
        if self.is_in_the_air(beliefs) {
            return 0;
        }
        let body = &beliefs.own.body;
        let is_chained = self.toward.take().is_some();
        if !body.grounded() || body.flags.contains(BodyFlags::JUMP_HELD) || way.is_empty() {
            self.circle = None;
            return 0;
        }
        if ctx.now < self.ready_at || self.circle.as_mut().is_some_and(|circle| !circle.advance(ctx, body)) {
            return 0;
        }
        let circle = self.circle.take();
        if let Some(circle) = circle {
            self.side = circle.side;
        } else if !is_chained
            && self.wants_circle(ctx, body, skill, rng)
            && let Some(line) = self.line_for_circle(ctx, body, way)
        {
            self.circle = CircleJump::begin(ctx, (body, line.start), line.point, skill, rng);
            if self.circle.is_some() {
                self.ready_at = ctx.now;
                return line.passed;
            }
        }
        let Some((toward, passed)) = self.plan(ctx, beliefs, way) else {
            if circle.is_some() {
                self.ready_at = ctx.now + ctx.tuning.circle_jumping.wasted_rest_ms;
            }
            return 0;
        };
        let clumsiness = 1.0 - skill.level;
        self.toward = Some(toward);
        self.means_to_circle = None;
        self.ready_at = ctx.now + (ctx.tuning.strafe_jumping.beginner_rest_ms * clumsiness * clumsiness) as Millis;
        passed
    }

    pub fn steer(&mut self, ctx: &BotContext, beliefs: &Beliefs, skill: &Skill) -> Option<MoveIntent> {
        let tuning = &ctx.tuning.strafe_jumping;
        let body = &beliefs.own.body;
        if let Some(circle) = &self.circle {
            return circle.steer(ctx, body);
        }
        let steering = self.strafe(ctx, body, self.toward?, ctx.frame_seconds());
        // The wish is forward and one strafe key, so the view lies half a right angle from it.
        let view = Angles::along(steering.wish.extend(0.0)).turned(Vec2::X * ((tuning.view_margin - 45.0) * self.side));
        let wish = steering.wish.rotate(Angles::new(0.0, tuning.key_bias * self.side).heading());
        let error = body.view.turn_to(view).x;
        let most = tuning.carving_turn * ctx.frame_seconds();
        let look = match error.abs() < tuning.carving_range * skill.level {
            true => Look::Carve(body.view.turned(Vec2::X * error.clamp(-most, most))),
            false => Look::Sweep(view),
        };
        Some(MoveIntent::keys(Steering { wish, ..steering }).looking(look))
    }

    /// The wish that gains the most speed, to whichever side keeps the body on course.
    fn strafe(&mut self, ctx: &BotContext, body: &Body, toward: Vec3, dt: f32) -> Steering {
        let velocity = body.velocity.truncate();
        let way = (toward - body.origin).truncate().normalize_or_zero();
        if way.perp_dot(velocity.normalize_or_zero()) * self.side > ctx.tuning.strafe_jumping.swing {
            self.side = -self.side;
        }
        let along = movement::model(ctx.movement()).strafe_angle(velocity.length(), dt);
        Steering { lift: f32::from(u8::from(body.grounded())), ..Steering::strafe(velocity, along, self.side) }
    }

    /// Whether the next jump is to have a curve before it.
    fn wants_circle(&mut self, ctx: &BotContext, body: &Body, skill: &Skill, rng: &mut Rng) -> bool {
        let tuning = &ctx.tuning.circle_jumping;
        let speed = body.velocity.truncate().length();
        let share = lerp(tuning.beginner_share, tuning.expert_share, skill.level);
        speed < tuning.needless_speed * movement::run_speed(ctx.movement(), body)
            && movement::model(ctx.movement()).ground_strafe(speed, ctx.frame_seconds()).is_some()
            && *self.means_to_circle.get_or_insert_with(|| rng.chance(share))
    }

    /// A line that is long enough for the curve and then a jump.
    fn line_for_circle(&mut self, ctx: &BotContext, body: &Body, way: &[Waypoint]) -> Option<JumpLine> {
        let tuning = &ctx.tuning.circle_jumping;
        let speed = tuning.expected_speed * ctx.movement().run_speed;
        let jump =
            movement::model(ctx.movement()).strafe_jump_length(speed, ctx.tuning.strafe_jumping.expected_gain)?;
        self.line(ctx, body, way, jump + tuning.length * ctx.width(), tuning.least_alignment)
    }

    /// A straight line over safe ground for all or most of `length` along the way.
    fn line(
        &mut self,
        ctx: &BotContext,
        body: &Body,
        way: &[Waypoint],
        length: f32,
        alignment: f32,
    ) -> Option<JumpLine> {
        let tuning = &ctx.tuning.strafe_jumping;
        let ground = ctx.ground();
        let (heading, speed) = body.velocity.truncate().normalize_and_length();
        if speed < tuning.least_speed * ctx.movement().run_speed {
            return None;
        }
        let start = ground.beneath(body.origin)?;
        [1.0, 1.0 - tuning.overshoot].into_iter().find_map(|share| {
            let (point, passed) = along(body.origin, way, share * length, (1.0 - share) * length + ctx.width())?;
            let direction = (point - body.origin).truncate().normalize_or_zero();
            if direction.dot(heading) < alignment {
                return None;
            }
            self.ready_at = ctx.now + tuning.retry_ms;
            let walk = ground.walk_sparse(start, point.truncate(), |cell| cell.area.is_empty());
            let arrives =
                walk.arrived && (ground.get(walk.last).z - point.z).abs() < ctx.tuning.walking.same_floor * ground.step;
            let far = point + (direction * (tuning.overshoot * length + ctx.width())).extend(0.0);
            // A long way down is a fall.
            let falls = body.origin.z - point.z > tuning.deepest_descent * ctx.navigation.profile.jump_height();
            let is_open = arrives && !falls && walk.safety >= tuning.safety && !ctx.overlay.blocks(body.origin, far);
            is_open.then_some(JumpLine { start, point, passed, walk, far })
        })
    }

    /// The point to jump towards, if there is room for a jump and it is safe, and how many waypoints that cuts.
    fn plan(&mut self, ctx: &BotContext, beliefs: &Beliefs, way: &[Waypoint]) -> Option<(Vec3, usize)> {
        let tuning = &ctx.tuning.strafe_jumping;
        let body = &beliefs.own.body;
        let ground = ctx.ground();
        let speed = body.velocity.truncate().length();
        let length = movement::model(ctx.movement()).strafe_jump_length(speed, tuning.expected_gain)?;
        let JumpLine { passed, walk, far, .. } = self.line(ctx, body, way, length, tuning.least_alignment)?;
        let toward = far + (far - body.origin);
        // Where the ground goes on beyond the landing, with no deadly edge anywhere near, nothing can go wrong.
        let beyond = ground.walk_sparse(walk.last, far.truncate(), |cell| cell.area.is_empty());
        let walled = || !beliefs.scene(ctx).sees(ground.position(beyond.last), far.with_z(ground.get(beyond.last).z));
        let plain = walk.safety.min(beyond.safety) >= MAX_CLEARANCE && (beyond.arrived || walled());
        if plain || self.lands_safely(ctx, beliefs, toward) {
            return Some((toward, passed));
        }
        self.ready_at = ctx.now + tuning.unsafe_retry_ms;
        None
    }

    /// Runs the jump through the movement model.
    fn lands_safely(mut self, ctx: &BotContext, beliefs: &Beliefs, toward: Vec3) -> bool {
        let tuning = &ctx.tuning.strafe_jumping;
        const STEP_MS: i32 = 60;
        let rules = ctx.movement();
        let ground = ctx.ground();
        let scene = beliefs.scene(ctx);
        let mut body = beliefs.own.body;
        for _ in 0..LONGEST_JUMP_MS / STEP_MS {
            let command = self.strafe(ctx, &body, toward, STEP_MS as f32 * 0.001).command(body.view);
            movement::step(&scene, rules, &mut body, &command, STEP_MS);
            if body.grounded() {
                let under =
                    ground.beneath(body.origin).filter(|cell| body.origin.z - ground.get(*cell).z < ground.step);
                let skid = under.map(|cell| {
                    ground.walk_sparse(cell, (body.origin + tuning.skid_seconds * body.velocity).truncate(), |_| true)
                });
                return skid.is_some_and(|skid| {
                    skid.arrived && skid.safety >= tuning.landing_safety && ground.get(skid.last).area.is_empty()
                });
            }
        }
        false
    }
}
