//! The agent profile: the size and physics of the player that a navmesh is built for.

use crate::level::{Level, ModelId};
use crate::movement::{self, MovementModel};
use crate::rules::{BodyShape, ModeRules, MovementRules, Rules, WeaponId};

/// All that a level's navigation depends on besides the level. Sessions with equal profiles share one.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Profile {
    pub movement: MovementRules,
    pub blast: Option<Blast>,
    /// Movers that the mode leaves out.
    pub absent: Vec<ModelId>,
}

/// The effect of a rocket jump: firing at one's own feet while jumping.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Blast {
    pub weapon: WeaponId,
    /// Upward speed gained, in units a second.
    pub kick: f32,
    pub damage: f32,
    /// If the ground were this much farther below the feet, in units, there would be no knockback left.
    pub reach: f32,
}

/// The feet have risen about this far, in units, when the missile explodes beneath them.
const EXPLOSION_DISTANCE: f32 = 16.0;

fn absent_movers(level: &Level, mode: &ModeRules) -> Vec<ModelId> {
    level.entities().movers.iter().filter(|mover| !mover.modes.include(mode)).map(|mover| mover.model).collect()
}

impl Profile {
    pub fn new(level: &Level, rules: &Rules) -> Self {
        let bursts_at_once = rules.all_weapons().filter(|(_, weapon)| !weapon.is_hitscan() && weapon.gravity == 0.0);
        let blasts = bursts_at_once.map(|(weapon, numbers)| {
            let splash = numbers.splash_at(EXPLOSION_DISTANCE);
            // The player goes on rising while the missile covers the extra way.
            let reach =
                (numbers.splash_radius - EXPLOSION_DISTANCE) * (1.0 - rules.movement.jump_speed / numbers.speed);
            Blast { weapon, kick: splash * rules.vitals.knockback, damage: splash * rules.vitals.self_damage, reach }
        });
        let useful = blasts.filter(|blast| blast.kick > rules.movement.jump_speed * 0.5);
        let blast = useful.reduce(|best, next| if next.kick > best.kick { next } else { best });
        Self { movement: rules.movement, blast, absent: absent_movers(level, &rules.mode) }
    }

    /// The same player in another mode. On most levels that changes nothing.
    pub(crate) fn in_mode(&self, level: &Level, mode: &ModeRules) -> Self {
        Self { absent: absent_movers(level, mode), ..self.clone() }
    }

    /// The player's width, by which navigation scales its other lengths.
    pub fn width(&self) -> f32 {
        self.movement.hull.size().truncate().min_element()
    }

    /// The distance between the heightfield's columns: 8 units for Quake's player.
    pub fn spacing(&self) -> f32 {
        self.width() * 8.0 / 30.0
    }

    pub fn jump_height(&self) -> f32 {
        movement::model(&self.movement).jump(0.0).apex_height()
    }

    /// How far past the last of the ground at a ledge the body may still rest on it.
    pub(crate) fn overhang(&self) -> f32 {
        if self.movement.needs_ground_under_middle() { 0.5 * self.width() + self.movement.ledge_margin } else { 0.0 }
    }

    /// A move to ground that is lower by less than this is a jump, and no drop. A round body that runs across a gap bumps
    /// on its far edge, and each controller makes something else of that.
    pub(crate) fn least_drop(&self) -> f32 {
        if self.movement.needs_ground_under_middle() { self.movement.step_height } else { 0.0 }
    }

    /// How far below the floor that it stands on the body may be, as it rolls over that floor's edge.
    pub(crate) fn sag(&self) -> f32 {
        if self.movement.shape == BodyShape::Capsule { self.movement.step_height.min(0.5 * self.width()) } else { 0.0 }
    }

    /// How much higher than its feet rise a jumper can land.
    pub(crate) fn airborne_step(&self) -> f32 {
        movement::model(&self.movement).airborne_step()
    }
}
