//! What a step tells its caller, and what one step hands to the next.

use crate::collision::{Hit, Target};
use crate::frame::Body;
use crate::level::{Contents, Surface};
use crate::math::Vec3;
use crate::rules::MovementRules;

/// What happened during a command, and how it left the player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StepReport {
    pub jumped: bool,
    /// Downwards, at the moment of touching ground.
    pub landing_speed: Option<f32>,
    /// 0 dry, 1 feet under, 2 waist under, 3 eyes under.
    pub water_level: u8,
    /// What the feet are in.
    pub liquid: Contents,
    pub ground: Target,
    pub ground_surface: Surface,
    /// It slid along something too steep to walk on and too high to step over.
    pub blocked: bool,
}

impl StepReport {
    /// The health that the landing cost. Crouching makes a fall worse, and water softens it.
    pub fn fall_damage(&self, rules: &MovementRules, body: &Body) -> f32 {
        const ENERGY_LEFT_BY_WATER_LEVEL: [f32; 4] = [1.0, 0.5, 0.25, 0.0];
        let stiffness = if body.crouched() { 2.0 } else { 1.0 };
        let energy = stiffness * ENERGY_LEFT_BY_WATER_LEVEL[usize::from(self.water_level.min(3))];
        let speed = self.landing_speed.filter(|_| !self.ground_surface.contains(Surface::NO_DAMAGE));
        speed.map_or(0.0, |speed| rules.landing_damage(speed * energy.sqrt()))
    }
}

/// Caches the last sweep for ground, with the origin that it was made from. One step ends with that sweep and the next
/// would begin with the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Underfoot(pub(super) Option<(Vec3, Hit)>);
