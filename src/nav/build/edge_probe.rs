//! Probes an edge of the ground: where a player lands after each way of jumping, dropping or swimming off it.

use arrayvec::ArrayVec;

use super::context::BuildContext;
use crate::collision::Scene;
use crate::level::Contents;
use crate::math::{Vec2, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::SurfaceKind;
use crate::nav::mesh::travel::Travel;

/// The shares of the running speed at which jumps and drops are tried.
const JUMP_SPEEDS: [f32; 3] = [1.0, 0.68, 0.4];
const DROP_SPEEDS: [f32; 2] = [0.3, 1.0];
const EXTRA_LEAPS: usize = 3;

type ProbeResult = (Travel, Option<(Vec3, SurfaceKind)>);
pub type ProbeResults = ArrayVec<ProbeResult, { JUMP_SPEEDS.len() + DROP_SPEEDS.len() + EXTRA_LEAPS }>;

pub struct EdgeProbe<'a> {
    pub context: &'a BuildContext,
    pub scene: &'a Scene<'a>,
    pub from: Vec3,
    pub heading: Vec2,
    /// The edge is the foot of a wall, not a ledge.
    pub wall: bool,
}

impl EdgeProbe<'_> {
    pub fn on_foot(&self) -> ProbeResults {
        let profile = &self.context.profile;
        let rules = &self.context.profile.movement;
        let edge = self.from;
        if self.wall {
            let leaps = [Travel::Jump].into_iter().chain(profile.extra_leaps());
            return leaps.map(|travel| self.over_wall(travel)).find(|found| !found.is_empty()).unwrap_or_default();
        }
        let ledge = self.reach(edge + Vec3::Z, self.ahead(1.5 + profile.overhang() / profile.spacing()));
        let drop = |share: f32| self.fall(Travel::Drop, ledge, self.heading.extend(0.0) * (share * rules.run_speed));
        let jump = |share: f32| {
            self.fall(
                Travel::Jump,
                edge,
                (self.heading * share * rules.run_speed).extend(movement::model(rules).jump(0.0).upward_speed),
            )
        };
        let extra = profile.extra_leaps().filter_map(|travel| self.leap(travel));
        DROP_SPEEDS.into_iter().map(drop).chain(JUMP_SPEEDS.into_iter().map(jump)).chain(extra).collect()
    }

    /// The landings just over the top of a wall and beyond it, if this kind of leap clears it.
    fn over_wall(&self, travel: Travel) -> ProbeResults {
        let profile = &self.context.profile;
        let top = self.reach(self.from, Vec3::Z * (profile.flight(travel).height() + profile.airborne_step()));
        // A body that needs ground under its middle stands a radius from the wall, and lands as far beyond its face.
        let inset = profile.overhang() / profile.spacing();
        let over = |cells: f32| {
            let over = self.reach(top, self.ahead(cells + inset));
            let clear = over.distance(top) >= (cells + inset - 1.0) * profile.spacing();
            clear.then(|| self.fall(travel, over, Vec3::ZERO))
        };
        [2.0, 7.0].into_iter().map_while(over).collect()
    }

    /// The longest flight of this kind, less what is kept in hand for errors.
    fn leap(&self, travel: Travel) -> Option<ProbeResult> {
        const SPEED_USED: f32 = 0.85;
        let rules = &self.context.profile.movement;
        let model = movement::model(rules);
        let level = self.heading * (SPEED_USED * self.context.profile.flight(travel).speed);
        let jump = model.jump(0.0);
        match travel {
            Travel::SprintJump => Some(self.fall(travel, self.from, level.extend(jump.upward_speed))),
            Travel::DoubleJump => {
                let top = self.reach(self.from, (level * jump.apex_time()).extend(jump.apex_height()));
                Some(self.fall(travel, top, level.extend(rules.extra_moves().air_jump_speed)))
            }
            _ => None,
        }
    }

    pub fn swimming(&self) -> ProbeResults {
        let out = || self.reach(self.from, self.heading.extend(0.1) * (2.0 * self.context.profile.spacing()));
        let end = if self.wall { self.top_of_bank() } else { Some(out()) };
        end.map(|end| self.fall(Travel::Swim, end, Vec3::ZERO)).into_iter().collect()
    }

    /// Swims up an underwater wall to find its top.
    fn top_of_bank(&self) -> Option<Vec3> {
        let context = self.context;
        let step = Heightfield::step_for(&self.context.profile);
        let mut at = self.from;
        let mut dry_steps = 0;
        while dry_steps < 4 {
            let rise = context.sweep(self.scene, at, at + Vec3::Z * step);
            at = rise.end;
            dry_steps += u32::from(!self.scene.contents(at).contains(Contents::WATER));
            let across = context.sweep(self.scene, at, at + self.ahead(3.0));
            if across.fraction == 1.0 {
                return Some(across.end);
            } else if rise.fraction < 1.0 {
                break;
            }
        }
        None
    }

    fn ahead(&self, cells: f32) -> Vec3 {
        self.heading.extend(0.0) * (cells * self.context.profile.spacing())
    }

    fn reach(&self, from: Vec3, by: Vec3) -> Vec3 {
        self.context.sweep(self.scene, from, from + by).end
    }

    fn fall(&self, travel: Travel, from: Vec3, velocity: Vec3) -> ProbeResult {
        (travel, self.context.arc(self.scene, from, velocity))
    }
}
