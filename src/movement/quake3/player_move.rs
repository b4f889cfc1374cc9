//! The working state of one command, which every part of a step reads and changes.

use crate::collision::{Hit, Scene};
use crate::frame::{Body, BodyFlags, Command};
use crate::level::Contents;
use crate::math::{Bounds, Vec2, Vec3};
use crate::movement::report::{StepReport, Underfoot};
use crate::rules::MovementRules;

/// An `up` of at least this is the jump key.
pub(super) const JUMP_PRESS: i8 = 10;
const TIMED: BodyFlags = BodyFlags::LANDED.union(BodyFlags::KNOCKED).union(BodyFlags::WATER_JUMP);

/// A surface under the feet, whether or not it is flat enough to stand on.
#[derive(Clone, Copy)]
pub(super) struct Support {
    pub normal: Vec3,
    pub slick: bool,
}

/// A command being run.
pub(super) struct PlayerMove<'a> {
    pub scene: &'a Scene<'a>,
    pub rules: &'a MovementRules,
    pub body: &'a mut Body,
    pub keys: Command,
    pub heading: Vec2,
    pub hull: Bounds,
    pub mask: Contents,
    /// The length of the present step.
    pub seconds: f32,
    /// Origin and velocity when the present step began.
    pub start: (Vec3, Vec3),
    pub support: Option<Support>,
    pub underfoot: &'a mut Underfoot,
    pub report: StepReport,
}

impl PlayerMove<'_> {
    pub fn has(&self, flag: BodyFlags) -> bool {
        self.body.flags.contains(flag)
    }

    /// Whether it is on ground that is flat enough to walk on.
    pub fn is_standing(&self) -> bool {
        self.support.is_some() && self.body.grounded()
    }

    /// Whether its feet have no grip, as on ice or after a knockback.
    pub fn is_slippery(&self) -> bool {
        self.support.is_some_and(|support| support.slick) || self.has(BodyFlags::KNOCKED)
    }

    /// The downward speed that gravity adds in the present step.
    pub fn fall_per_step(&self) -> f32 {
        self.rules.gravity * self.seconds
    }

    pub fn end_timer(&mut self) {
        self.body.flags.remove(TIMED);
        self.body.timer_ms = 0;
    }

    pub fn sweep(&self, from: Vec3, to: Vec3) -> Hit {
        self.scene.sweep_shape(from, to, self.hull, self.rules.shape, self.mask)
    }

    pub fn overlaps(&self, bounds: Bounds) -> bool {
        self.scene.overlaps_shape(bounds, self.rules.shape, self.mask)
    }
}
