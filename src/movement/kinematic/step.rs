//! Cuts a command into steps, and turns each step's input into a velocity.

use super::Kinematic;
use crate::collision::{Hit, Scene};
use crate::frame::{Body, BodyFlags, Buttons, Command};
use crate::level::Contents;
use crate::math::{Angles, Bounds, Vec3};
use crate::movement::MAX_COMMAND_MS;
use crate::movement::body::{WAIST_DEEP, clip_mask, hull, immersion, run_speed};
use crate::movement::report::StepReport;
use crate::rules::MovementRules;

const TIMED: BodyFlags = BodyFlags::KNOCKED.union(BodyFlags::LANDED).union(BodyFlags::MANTLING);

/// A command being run.
pub(super) struct CharacterMove<'a> {
    pub scene: &'a Scene<'a>,
    pub rules: &'a MovementRules,
    pub body: &'a mut Body,
    pub keys: &'a Command,
    pub mask: Contents,
    pub report: StepReport,
}

pub(super) fn run_command(scene: &Scene, model: Kinematic, body: &mut Body, keys: &Command, msec: i32) -> StepReport {
    let rules = model.0;
    let mut left = msec.min(MAX_COMMAND_MS);
    if left <= 0 {
        return StepReport::default();
    }
    body.view = Angles::new(keys.view.pitch.max(-rules.max_pitch).min(rules.max_pitch), keys.view.yaw);
    body.flags.remove(BodyFlags::JUST_SPAWNED);
    let mut character =
        CharacterMove { scene, rules, keys, mask: clip_mask(body), report: StepReport::default(), body };
    character.choose_stance();
    character.get_clear();
    character.measure_water();
    while left > 0 {
        let msec = left.min(rules.max_step_ms.max(1));
        character.run(model, msec);
        character.measure_water();
        left -= msec;
    }
    character.report
}

impl CharacterMove<'_> {
    pub fn hull(&self) -> Bounds {
        hull(self.rules, self.body)
    }

    pub fn sweep(&self, from: Vec3, by: Vec3) -> Hit {
        self.scene.sweep_shape(from, from + by, self.hull(), self.rules.shape, self.mask)
    }

    pub fn is_in_solid(&self, hull: Bounds, origin: Vec3) -> bool {
        self.scene.overlaps_shape(hull.moved(origin), self.rules.shape, self.mask)
    }

    fn has(&self, flag: BodyFlags) -> bool {
        self.body.flags.contains(flag)
    }

    fn measure_water(&mut self) {
        (self.report.water_level, self.report.liquid) = immersion(self.scene, self.rules, self.body);
    }

    fn choose_stance(&mut self) {
        let is_held_down = || self.body.crouched() && self.is_in_solid(self.rules.hull, self.body.origin);
        let crouches = !self.rules.no_crouch && (self.keys.up < 0 || is_held_down());
        self.body.flags.set(BodyFlags::CROUCHED, crouches);
    }

    fn top_speed(&self) -> f32 {
        run_speed(self.rules, self.body)
            * match () {
                () if self.report.water_level >= WAIST_DEEP => self.rules.swim_scale,
                () if self.body.crouched() => self.rules.crouch_scale,
                () if self.keys.buttons.contains(Buttons::SPRINT) => self.rules.kinematic.sprint_scale,
                () => 1.0,
            }
    }

    fn run(&mut self, model: Kinematic, msec: i32) {
        let seconds = msec as f32 * 0.001;
        self.body.timer_ms = (self.body.timer_ms - msec).max(0);
        if self.body.timer_ms == 0 {
            self.body.flags.remove(TIMED);
        }
        if self.keys.up <= 0 {
            self.body.flags.remove(BodyFlags::JUMP_HELD);
        }
        if self.has(BodyFlags::MANTLING) || self.starts_mantling() {
            return self.mantle(seconds);
        }
        let wish = self.keys.wish();
        let grip = model.grip(wish != glam::Vec2::ZERO) * seconds;
        if self.has(BodyFlags::FLYING) || self.report.water_level >= WAIST_DEEP {
            let wished = wish.extend(f32::from(self.keys.up) / 127.0).clamp_length_max(1.0) * self.top_speed();
            self.body.velocity = self.body.velocity.move_towards(wished, grip);
            return self.float(seconds);
        }
        let has_grip = self.body.grounded() && !self.has(BodyFlags::KNOCKED);
        let grip = if has_grip { grip } else { grip * self.rules.kinematic.air_grip };
        let level = self.body.velocity.truncate().move_towards(wish * self.top_speed(), grip);
        self.body.velocity = level.extend(self.body.velocity.z);
        self.jump();
        // On a slope a host may report a rising velocity, but never one this steep.
        let is_launched = self.body.velocity.z > self.rules.lift_off_speed + 2.0 * level.length();
        if self.body.grounded() && !is_launched { self.walk(seconds) } else { self.fall(seconds) }
    }

    fn jump(&mut self) {
        let is_grounded = self.body.grounded();
        let speed = if is_grounded { self.rules.jump_speed } else { self.rules.kinematic.air_jump_speed };
        let is_spent = self.has(BodyFlags::JUMP_HELD) || (!is_grounded && self.has(BodyFlags::AIR_JUMPED));
        if self.keys.up > 0 && speed > 0.0 && !is_spent {
            self.body.velocity.z = speed;
            self.body.flags.insert(BodyFlags::JUMP_HELD);
            self.body.flags.remove(BodyFlags::GROUNDED);
            self.body.flags.set(BodyFlags::AIR_JUMPED, !is_grounded);
            self.report.jumped = true;
        }
    }
}
