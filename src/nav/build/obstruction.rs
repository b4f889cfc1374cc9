//! Movers that never clear the way: a door that opens too little, or a wall that only bobs.

use super::context::BuildContext;
use crate::level::{Mover, MoverMotion};
use crate::math::{Bounds, Vec3};
use crate::nav::links::movers::{self, MoverRole};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::link::Link;

impl BuildContext {
    /// The area of the ground at `origin`, less what movers never free of it. `None` if a player never fits there.
    pub fn area_left_by_movers(&self, origin: Vec3, area: Area) -> Option<Area> {
        if !area.intersects(Area::DOOR | Area::RISKY) {
            return Some(area);
        }
        let rules = &self.profile.movement;
        let is_never_free = |hull: Bounds| {
            let body = self.slimmed(hull, rules.step_height).moved(origin);
            self.movers().any(|(mover, role)| {
                let touches = |at: Vec3| self.world.touches(&mover.volume_at(at), body);
                let is_in_doorway = || touches(mover.rest) || !matches!(role, MoverRole::Door { .. });
                is_in_doorway() && is_at_every_opening(mover, role, touches)
            })
        };
        match is_never_free(rules.hull) {
            false => Some(area),
            true => (!is_never_free(rules.crouch_hull())).then_some(area | Area::LOW),
        }
    }

    /// Whether some mover is in the link's way wherever that mover goes.
    pub fn is_barred_by_mover(&self, link: &Link) -> bool {
        let rules = &self.profile.movement;
        self.movers().filter(|(mover, _)| !link.uses_platform(mover.model)).any(|(mover, role)| {
            let is_door = matches!(role, MoverRole::Door { .. });
            let hull = self.slimmed(rules.hull, if is_door { rules.step_height } else { 1.0 });
            let meets = |at: Vec3| {
                let volume = mover.volume_at(at);
                link.crosses(volume.bounds.touched_by(hull))
                    && link.any_piece(|from, to| {
                        let steps = (from.distance(to) / self.profile.spacing()) as u32 + 1;
                        let body = |step: u32| hull.moved(from.lerp(to, step as f32 / steps as f32));
                        (0..=steps).any(|step| self.world.touches(&volume, body(step)))
                    })
            };
            (!is_door || meets(mover.rest)) && is_at_every_opening(mover, role, meets)
        })
    }

    /// Without its feet, which step over a sill, and half a cell from each side, so that a narrow way keeps a column.
    fn slimmed(&self, hull: Bounds, feet: f32) -> Bounds {
        let slim = hull.grown(Vec3::new(-0.5, -0.5, 0.0) * self.profile.spacing());
        Bounds::new(slim.min + Vec3::Z * feet.min(0.5 * hull.size().z), slim.max)
    }
}

/// Whether `holds` for each origin at which the mover might let a player by.
fn is_at_every_opening(mover: &Mover, role: MoverRole, holds: impl Fn(Vec3) -> bool) -> bool {
    match (role, &mover.motion) {
        (MoverRole::Door { .. }, MoverMotion::Slide { travel, .. }) => holds(mover.rest + *travel),
        (_, MoverMotion::Turn { .. }) => false,
        (MoverRole::Ferry | MoverRole::Menace, _) => {
            holds(mover.rest) && movers::stops(mover).into_iter().all(|(at, _)| holds(at))
        }
        _ => false,
    }
}
