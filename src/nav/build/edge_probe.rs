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

type ProbeResult = (Travel, Option<(Vec3, SurfaceKind)>);
pub type ProbeResults = ArrayVec<ProbeResult, { JUMP_SPEEDS.len() + DROP_SPEEDS.len() }>;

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
            let top = self.reach(edge, Vec3::Z * (profile.jump_height() + rules.step_height));
            let over = |cells: f32| {
                let over = self.reach(top, self.ahead(cells));
                let clear = over.distance(top) >= (cells - 1.0) * profile.spacing();
                clear.then(|| self.fall(Travel::Jump, over, Vec3::ZERO))
            };
            return [2.0, 7.0].into_iter().map_while(over).collect();
        }
        let ledge = self.reach(edge + Vec3::Z, self.ahead(1.5));
        let drop = |share: f32| self.fall(Travel::Drop, ledge, self.heading.extend(0.0) * (share * rules.run_speed));
        let jump = |share: f32| {
            self.fall(
                Travel::Jump,
                edge,
                (self.heading * share * rules.run_speed).extend(movement::model(rules).jump(0.0).upward_speed),
            )
        };
        DROP_SPEEDS.into_iter().map(drop).chain(JUMP_SPEEDS.into_iter().map(jump)).collect()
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
