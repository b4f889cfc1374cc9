//! How a weapon's spread depends on what its user does, and what that does to the chance of a hit.

use crate::brain::context::BotContext;
use crate::brain::skill::Skill;
use crate::math::lerp;
use crate::rules::WeaponRules;

/// All about a shooter that changes the spread. The default is standing still, with a settled weapon at the hip.
#[derive(Clone, Copy, Debug, Default)]
pub struct Posture {
    /// As a share of the running speed; 2 in the air.
    pub pace: f32,
    pub is_crouched: bool,
    /// How far the sights are raised, from 0 to 1.
    pub sights: f32,
    /// The degrees that earlier shots have added.
    pub bloom: f32,
}

impl Posture {
    /// The best that it can do without crouching.
    pub const STEADY: Self = Self { pace: 0.0, is_crouched: false, sights: 1.0, bloom: 0.0 };

    /// In degrees.
    pub fn spread(self, weapon: &WeaponRules) -> f32 {
        let handling = &weapon.handling;
        (weapon.spread + handling.move_spread * self.pace + self.bloom)
            * if self.is_crouched { handling.crouch_spread } else { 1.0 }
            * lerp(1.0, handling.sights_spread, self.sights)
    }
}

/// The scatter of one bot's shots at one range, taken as a normal distribution.
#[derive(Clone, Copy)]
pub struct Scatter {
    /// The standard deviation, in units.
    deviation: f32,
}

impl Scatter {
    pub fn new(ctx: &BotContext, skill: &Skill, range: f32, spread: f32) -> Self {
        let wander = range * skill.tremor.to_radians() + ctx.tuning.limits.hand.wander_per_width * ctx.width();
        // Shots that fill a cone evenly deviate by half its angle along each axis.
        Self { deviation: libm::hypotf(wander, 0.5 * range * spread.to_radians()) }
    }

    /// The share that falls within this distance of the aim along one axis. It approximates the error function.
    pub fn within(self, half_size: f32) -> f32 {
        half_size / (half_size * half_size + std::f32::consts::FRAC_PI_2 * self.deviation * self.deviation).sqrt()
    }

    /// The chance to hit a standing player who is aimed at in the middle.
    pub fn body_chance(self, ctx: &BotContext) -> f32 {
        self.within(0.5 * ctx.width()) * self.within(0.5 * ctx.movement().hull.size().z)
    }
}

/// The chance to hit with a weapon at a range, by posture.
pub fn hit_chance(ctx: &BotContext, skill: &Skill, weapon: &WeaponRules, range: f32, posture: Posture) -> f32 {
    Scatter::new(ctx, skill, range, posture.spread(weapon)).body_chance(ctx)
}
