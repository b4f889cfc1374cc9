//! The question that the build asks most: can a player stand here, and on what?

use super::context::{BLOCKING, BuildContext, standing};
use crate::collision::{Hit, Scene, Target, Trigger};
use crate::level::{Contents, ModelId, SKIN};
use crate::math::{Bounds, Vec3};
use crate::movement::{self, Footing, FootingProbe};
use crate::nav::links::movers::MoverRole;
use crate::nav::links::simulation::{DEADLY_DAMAGE, HARMFUL, launcher};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::link::SurfaceKind;
use crate::rules::BodyShape;

/// What a player finds on stepping to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FloorProbe {
    Floor {
        z: f32,
        area: Area,
    },
    /// On a lift, platform or other mover that will move away.
    Mover {
        z: f32,
        model: ModelId,
    },
    /// Touching a pad or a teleporter.
    Launcher {
        z: f32,
        footing: SurfaceKind,
    },
    /// Nothing to stand on within a step, or too steep.
    Ledge,
    Wall,
    Deadly,
}

impl BuildContext {
    /// What a player finds on stepping to `at` from ground at that height.
    pub fn probe_floor(&self, at: Vec3) -> FloorProbe {
        let in_door = self.zones.iter().any(|(zone, area)| area.contains(Area::DOOR) && zone.contains(at));
        self.probe_floor_in(&if in_door { self.open_scene() } else { self.scene() }, at)
    }

    /// Like [`Self::probe_floor`], but ground so near a launcher that a runner would brush it counts as the launcher's.
    pub fn probe_floor_with_margin(&self, at: Vec3) -> FloorProbe {
        let found = self.probe_floor(at);
        let FloorProbe::Floor { z, .. } = found else { return found };
        let origin = at.with_z(z);
        let margin = Vec3::new(0.6, 0.6, 0.0) * self.profile.spacing();
        let body = self.profile.movement.hull.grown(margin).moved(origin);
        let brushes = |(_, trigger)| {
            let (volume, footing) = match trigger {
                Trigger::Pad(index) => (&self.entities().pads[index].volume, SurfaceKind::Pad(index)),
                Trigger::Teleporter(index) => {
                    (&self.entities().teleporters[index].volume, SurfaceKind::Teleporter(index))
                }
                Trigger::Hazard(_) => return None,
            };
            self.world.touches(volume, body).then_some(footing)
        };
        self.world.triggers_near(body).find_map(brushes).map_or(found, |footing| FloorProbe::Launcher { z, footing })
    }

    pub fn probe_floor_in(&self, scene: &Scene, at: Vec3) -> FloorProbe {
        let rules = &self.profile.movement;
        let Some((hit, mut area)) = self.step_down(scene, at) else { return FloorProbe::Wall };
        let z = match self.standing_height(scene, &hit) {
            // A capsule's round bottom lets it come down on the edge of what is too high to step on to.
            Some(z) if z > at.z + rules.step_height + 2.0 * SKIN => return FloorProbe::Wall,
            Some(z) if z < at.z - rules.step_height - 2.0 * SKIN => return FloorProbe::Ledge,
            Some(z) => z,
            None if rules.shape != BodyShape::Box && hit.end.z > at.z + SKIN => return FloorProbe::Wall,
            None => return FloorProbe::Ledge,
        };
        let origin = hit.end.with_z(z);
        if let Target::Mover(model) = hit.target {
            match self.role(model) {
                MoverRole::Solid => {}
                MoverRole::Door { locked: true } => area |= Area::RISKY,
                _ => return FloorProbe::Mover { z, model },
            }
        }
        let touched = movement::touch_triggers(&self.world, rules, &mut standing(origin));
        if let Some(footing) = launcher(touched) {
            return FloorProbe::Launcher { z, footing };
        }
        let harm = touched.hazard.map_or(0.0, |index| self.entities().hazards[index].damage_per_second);
        let at_feet = scene.contents_among(origin + Vec3::Z * (rules.hull.min.z + 1.0), Contents::LIQUID);
        if harm >= DEADLY_DAMAGE || at_feet.intersects(HARMFUL) {
            return FloorProbe::Deadly;
        }
        area.set(Area::WATER, at_feet.contains(Contents::WATER) && scene.contents(origin).contains(Contents::WATER));
        let zones = self.zones.iter().filter(|(zone, _)| zone.contains(origin)).map(|(_, area)| *area);
        let area = zones.fold(if harm > 0.0 { area | Area::RISKY } else { area }, Area::union);
        self.area_left_by_movers(origin, area).map_or(FloorProbe::Wall, |area| FloorProbe::Floor { z, area })
    }

    /// The height of the origin, if the body can stand where a downward sweep has ended.
    fn standing_height(&self, scene: &Scene, landing: &Hit) -> Option<f32> {
        let rules = &self.profile.movement;
        if landing.fraction == 1.0 || !rules.needs_ground_under_middle() {
            return (landing.fraction < 1.0 && landing.normal.z >= rules.min_ground_normal).then_some(landing.end.z);
        }
        let probe = FootingProbe { scene, rules, hull: rules.crouch_hull(), mask: BLOCKING };
        let Footing::Firm(z) = probe.footing(landing) else { return None };
        (rules.ledge_margin == 0.0 || probe.has_margin(landing.end, rules.ledge_margin)).then_some(z)
    }

    /// Lowers the body from a step above `at` to a step below, starting lower, then crouched, under a ceiling.
    fn step_down(&self, scene: &Scene, at: Vec3) -> Option<(Hit, Area)> {
        let rules = &self.profile.movement;
        // With no step at all, it must still pass the skin to find a floor.
        let below = at - Vec3::Z * (rules.step_height.max(2.0 * SKIN) + self.profile.sag());
        let overlaps = |bounds: Bounds| scene.overlaps_shape(bounds, rules.shape, BLOCKING);
        let lower = |hull: Bounds, lift: f32| {
            let hit = scene.sweep_shape(at + Vec3::Z * lift, below, hull, rules.shape, BLOCKING);
            // A sweep that starts across a curved surface passes through it, so the end is tested by itself.
            (!hit.start_solid && !overlaps(hull.moved(hit.end))).then_some(hit)
        };
        if let Some(hit) = lower(rules.hull, rules.step_height) {
            return Some((hit, Area::empty()));
        }
        let waist = Bounds::new(rules.hull.min + Vec3::Z * rules.step_height, rules.crouch_hull().max);
        if overlaps(waist.moved(at)) {
            return None;
        }
        let slope = self.profile.spacing() * 1.05;
        let lifts = [rules.step_height, slope, 0.0, -slope];
        let (hit, hull) = [rules.hull, rules.crouch_hull()]
            .into_iter()
            .find_map(|hull| Some((lifts.into_iter().find_map(|lift| lower(hull, lift))?, hull)))?;
        let low = hull != rules.hull && overlaps(rules.hull.moved(hit.end));
        Some((hit, if low { Area::LOW } else { Area::empty() }))
    }
}
