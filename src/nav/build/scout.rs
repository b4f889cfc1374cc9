//! Where someone at an edge of the ground comes down, after each way of leaving it.

use arrayvec::ArrayVec;

use super::site::Site;
use crate::collision::Scene;
use crate::level::Contents;
use crate::math::{Vec2, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::ground::Ground;
use crate::nav::link::{Footing, Travel};

/// The shares of the running speed at which jumps and drops are tried.
const JUMP_SPEEDS: [f32; 3] = [1.0, 0.68, 0.4];
const DROP_SPEEDS: [f32; 2] = [0.3, 1.0];

type Landing = (Travel, Option<(Vec3, Footing)>);
pub type Landings = ArrayVec<Landing, { JUMP_SPEEDS.len() + DROP_SPEEDS.len() }>;

pub struct Scout<'a> {
    pub site: &'a Site,
    pub scene: &'a Scene<'a>,
    pub from: Vec3,
    pub heading: Vec2,
    /// The edge is a wall's foot, and no ledge.
    pub wall: bool,
}

impl Scout<'_> {
    pub fn on_foot(&self) -> Landings {
        let (profile, rules, edge) = (&self.site.profile, &self.site.profile.movement, self.from);
        if self.wall {
            let top = self.reach(edge, Vec3::Z * (profile.jump_height() + rules.step_height));
            let over = |cells: f32| {
                let over = self.reach(top, self.ahead(cells));
                let clear = over.distance(top) >= (cells - 1.0) * profile.spacing();
                clear.then(|| self.fall(Travel::Jump, over, Vec3::ZERO))
            };
            return [2.0, 7.0].into_iter().map_while(over).collect();
        }
        let brink = self.reach(edge + Vec3::Z, self.ahead(1.5));
        let drop = |share: f32| self.fall(Travel::Drop, brink, self.heading.extend(0.0) * (share * rules.run_speed));
        let jump = |share: f32| {
            self.fall(
                Travel::Jump,
                edge,
                (self.heading * share * rules.run_speed).extend(movement::model(rules).jump(0.0).upward_speed),
            )
        };
        DROP_SPEEDS.into_iter().map(drop).chain(JUMP_SPEEDS.into_iter().map(jump)).collect()
    }

    pub fn swimming(&self) -> Landings {
        let out = || self.reach(self.from, self.heading.extend(0.1) * (2.0 * self.site.profile.spacing()));
        let end = if self.wall { self.top_of_bank() } else { Some(out()) };
        end.map(|end| self.fall(Travel::Swim, end, Vec3::ZERO)).into_iter().collect()
    }

    /// Looks up an underwater wall for its top.
    fn top_of_bank(&self) -> Option<Vec3> {
        let (site, step) = (self.site, Ground::step_for(&self.site.profile));
        let (mut at, mut dry_steps) = (self.from, 0);
        while dry_steps < 4 {
            let rise = site.sweep(self.scene, at, at + Vec3::Z * step);
            at = rise.end;
            dry_steps += u32::from(!self.scene.contents(at).contains(Contents::WATER));
            let across = site.sweep(self.scene, at, at + self.ahead(3.0));
            if across.fraction == 1.0 {
                return Some(across.end);
            } else if rise.fraction < 1.0 {
                break;
            }
        }
        None
    }

    fn ahead(&self, cells: f32) -> Vec3 {
        self.heading.extend(0.0) * (cells * self.site.profile.spacing())
    }

    fn reach(&self, from: Vec3, by: Vec3) -> Vec3 {
        self.site.sweep(self.scene, from, from + by).end
    }

    fn fall(&self, travel: Travel, from: Vec3, velocity: Vec3) -> Landing {
        (travel, self.site.arc(self.scene, from, velocity))
    }
}
