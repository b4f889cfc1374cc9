//! Cheap ballistic sweeps that estimate where a fall or a jump lands. They only suggest links, which are then validated
//! with the real movement code.

use super::context::{BLOCKING, BuildContext, standing};
use super::floor_probe::FloorProbe;
use crate::collision::{Scene, Trigger};
use crate::level::Contents;
use crate::math::Vec3;
use crate::movement::{self, MovementModel};
use crate::nav::links::simulation::{DEADLY_DAMAGE, HARMFUL, launcher};
use crate::nav::mesh::link::SurfaceKind;

const MAX_SEGMENTS: usize = 36;
/// How often a flight is checked for having nothing left to land on, so that a high level costs no more than a low one.
const VOID_CHECK_SEGMENTS: usize = 4;
const MAX_BUMPS: u32 = 5;
/// The duration of one straight segment of an arc, and of one that is falling fast and so bends little.
const SEGMENT_SECONDS: [f32; 2] = [0.11, 0.3];

impl BuildContext {
    /// Where a body thrown from `from` lands, and on what. `None` if it dies or never lands.
    pub fn arc(&self, scene: &Scene, from: Vec3, mut velocity: Vec3) -> Option<(Vec3, SurfaceKind)> {
        let rules = &self.profile.movement;
        let mut at = from;
        let mut bumps = 0;
        let bottom = self.world.bounds().min.z;
        for segment in 0..MAX_SEGMENTS {
            if segment % VOID_CHECK_SEGMENTS == VOID_CHECK_SEGMENTS - 1
                && self.falls_past_everything(scene, at, velocity)
            {
                return None;
            }
            let dt = SEGMENT_SECONDS[usize::from(velocity.z < -1.5 * velocity.truncate().length())];
            let (offset, speed_lost) = movement::model(rules).coast(velocity, dt);
            let hit = self.sweep(scene, at, at + offset);
            if hit.start_solid || hit.end.z < bottom {
                return None;
            }
            if let Some((point, footing)) = self.trigger_between(at, hit.end) {
                return Some((point, footing?));
            }
            at = hit.end;
            velocity.z -= speed_lost * hit.fraction;
            let at_feet = scene.contents_among(at + Vec3::Z * (rules.hull.min.z + 1.0), Contents::LIQUID);
            if at_feet.intersects(HARMFUL) {
                return None;
            } else if at_feet.contains(Contents::WATER) {
                velocity = Vec3::NEG_Z * 2.0 * rules.run_speed;
            }
            if hit.fraction == 1.0 {
                continue;
            } else if hit.normal.z >= rules.min_ground_normal {
                // A body that has come down on an edge with its middle outside is taken to get on to the floor.
                let inward = -hit.normal.with_z(0.0).normalize_or_zero() * self.profile.overhang();
                let is_on_edge = inward != Vec3::ZERO && self.probe_floor_in(scene, at) == FloorProbe::Ledge;
                return Some((if is_on_edge { at + inward } else { at }, SurfaceKind::Floor));
            }
            let over_lip = at - hit.normal.with_z(0.0) * self.profile.spacing();
            let step = self.sweep(scene, over_lip + Vec3::Z * rules.step_height, over_lip);
            if !step.start_solid && step.fraction < 1.0 && step.normal.z >= rules.min_ground_normal {
                return Some((step.end, SurfaceKind::Floor));
            }
            bumps += 1;
            if bumps > MAX_BUMPS {
                return None;
            }
            velocity -= hit.normal * (velocity.dot(hit.normal) * 1.01);
        }
        None
    }

    /// Whether a falling body can meet nothing on its way to the bottom of the level.
    fn falls_past_everything(&self, scene: &Scene, from: Vec3, velocity: Vec3) -> bool {
        let rules = &self.profile.movement;
        let depth = self.world.bounds().min.z - from.z;
        let seconds = movement::model(rules).arc(velocity.z).landing_time(depth) + SEGMENT_SECONDS[1];
        let end = from + (velocity.truncate() * seconds).extend(depth);
        let fall = rules.hull.moved(from).union(rules.hull.moved(end)).grown(Vec3::ONE);
        velocity.z <= 0.0
            && scene.movers.is_empty()
            && self.world.triggers_near(fall).next().is_none()
            && !scene.any_solid(fall, BLOCKING | Contents::LIQUID)
    }

    /// Whether to run from the ground at `from` to the next column, `to`, where this was `found`, is to die.
    pub fn is_deadly_edge(&self, from: Vec3, to: Vec3, found: FloorProbe) -> bool {
        let velocity = (to - from) / self.profile.spacing() * 0.5 * self.profile.movement.run_speed;
        let scene = self.open_scene();
        let beyond = || match self.profile.overhang() {
            0.0 => to,
            overhang => self.sweep(&scene, to, to + (to - from).normalize_or_zero() * overhang).end,
        };
        found == FloorProbe::Deadly || (found == FloorProbe::Ledge && self.arc(&scene, beyond(), velocity).is_none())
    }

    /// The first launcher (pad or teleporter), or with `None` deadly hazard, that a body touches on a straight move.
    fn trigger_between(&self, from: Vec3, to: Vec3) -> Option<(Vec3, Option<SurfaceKind>)> {
        let hull = self.profile.movement.hull;
        let is_harmless = |at: usize| self.entities().hazards[at].damage_per_second < DEADLY_DAMAGE;
        let near = self.world.triggers_near(hull.moved(from).union(hull.moved(to)));
        let near = near.filter(|(_, trigger)| !matches!(*trigger, Trigger::Hazard(at) if is_harmless(at)));
        let first =
            near.filter_map(|(bounds, _)| bounds.touched_by(hull).entered_at(from, to)).min_by(f32::total_cmp)?;
        let start = from.lerp(to, first);
        let samples = (start.distance(to) / self.profile.width()) as u32 + 1;
        (0..=samples).find_map(|sample| {
            let point = start.lerp(to, sample as f32 / samples as f32);
            let touched = movement::touch_triggers(&self.world, &self.profile.movement, &mut standing(point));
            let deadly = touched.hazard.is_some_and(|at| !is_harmless(at));
            launcher(touched).map(|footing| (point, Some(footing))).or(deadly.then_some((point, None)))
        })
    }
}
