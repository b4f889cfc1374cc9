//! The level as the build sees it, and the question that it asks most: can a player stand here?

use std::sync::Arc;

use crate::collision::{Hit, MoverPose, Scene, Target, Trigger, World};
use crate::frame::{Body, BodyFlags};
use crate::level::{Contents, Entities, ModelId, Mover, SKIN};
use crate::math::{Bounds, Vec3};
use crate::movement;
use crate::nav::flight::{DEADLY_DAMAGE, HARMFUL, Trial, launcher};
use crate::nav::link::{Footing, Link};
use crate::nav::mesh::Area;
use crate::nav::profile::Profile;
use crate::nav::roles::{self, Role};

/// Paths keep out of the level's bot-only clipping, since bots follow them.
pub const BLOCKING: Contents = Contents::SOLID.union(Contents::PLAYER_CLIP).union(Contents::BOT_CLIP);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stand {
    Floor {
        z: f32,
        area: Area,
    },
    /// On a mover that will not stay.
    Mover {
        z: f32,
        model: ModelId,
    },
    Launcher {
        z: f32,
        footing: Footing,
    },
    /// Nothing to stand on within a step, or too steep.
    Ledge,
    Wall,
    Deadly,
}

pub struct Site {
    pub world: Arc<World>,
    pub profile: Profile,
    pub removed: Vec<u64>,
    /// In the order of the level's movers.
    pub roles: Vec<Role>,
    /// The movers that are in the way while nothing is disturbed; doors come last.
    resting: Vec<MoverPose>,
    before_doors: usize,
    /// Origins at which a player is in a door or a mover's course.
    zones: Vec<(Bounds, Area)>,
    /// Origins at which a player may touch a launcher or, with `None`, a deadly hazard.
    pub triggers: Vec<(Bounds, Option<Footing>)>,
}

pub fn standing(origin: Vec3) -> Body {
    Body { flags: BodyFlags::GROUNDED | BodyFlags::BOT, ..Body::at(origin) }
}

impl Site {
    pub fn new(world: Arc<World>, profile: Profile, removed: Vec<u64>) -> Self {
        let (entities, hull) = (world.level().entities(), profile.movement.hull);
        let roles: Vec<Role> = entities.movers.iter().map(|mover| Role::of(mover, entities, &profile)).collect();
        let (mut resting, mut doors, mut zones) = (Vec::new(), Vec::new(), Vec::new());
        for (mover, role) in entities.movers.iter().zip(&roles) {
            let pose = MoverPose { model: mover.model, origin: mover.rest, angles: Vec3::ZERO };
            match *role {
                Role::Solid | Role::Lift => resting.push(pose),
                Role::Door { locked } => {
                    let inside = mover.bounds.moved(mover.rest).touched_by(hull).grown(Vec3::new(0.0, 0.0, -1.0));
                    zones.push((inside, if locked { Area::DOOR | Area::LOCKED } else { Area::DOOR }));
                    doors.push(pose);
                }
                Role::Absent | Role::Ferry | Role::Menace => {}
            }
            if matches!(role, Role::Lift | Role::Ferry | Role::Menace) {
                let inside = |bounds: Bounds| bounds.touched_by(hull).grown(Vec3::splat(-1.0));
                zones.extend(roles::course(mover).into_iter().map(|bounds| (inside(bounds), Area::RISKY)));
            }
        }
        let before_doors = resting.len();
        resting.append(&mut doors);
        let pads = entities.pads.iter().enumerate().map(|(index, pad)| (pad.volume, Some(Footing::Pad(index))));
        let gates =
            entities.teleporters.iter().enumerate().map(|(at, gate)| (gate.volume, Some(Footing::Teleporter(at))));
        let deadly = entities.hazards.iter().filter(|hazard| hazard.damage_per_second >= DEADLY_DAMAGE);
        let volumes = pads.chain(gates).chain(deadly.map(|hazard| (hazard.volume, None)));
        let triggers = volumes.map(|(volume, footing)| (volume.bounds.touched_by(hull), footing)).collect();
        Self { world, profile, removed, roles, resting, before_doors, zones, triggers }
    }

    pub fn entities(&self) -> &Entities {
        self.world.level().entities()
    }

    pub fn movers(&self) -> impl Iterator<Item = (&Mover, Role)> {
        self.entities().movers.iter().zip(self.roles.iter().copied())
    }

    pub fn role(&self, model: ModelId) -> Role {
        self.movers().find(|(mover, _)| mover.model == model).map_or(Role::Absent, |(_, role)| role)
    }

    /// With every door shut.
    pub fn scene(&self) -> Scene<'_> {
        Scene { movers: &self.resting, removed: &self.removed, ..self.world.scene() }
    }

    pub fn open_scene(&self) -> Scene<'_> {
        Scene { movers: &self.resting[..self.before_doors], ..self.scene() }
    }

    /// The movers to collide with while going between these footings. Locked doors stay shut.
    pub fn poses(&self, footings: [Footing; 2]) -> Vec<MoverPose> {
        let in_the_way = |pose: &&MoverPose| self.role(pose.model) != Role::Door { locked: false };
        let mut poses: Vec<MoverPose> = self.resting.iter().filter(in_the_way).copied().collect();
        for footing in footings {
            if let Footing::Deck { model, origin } = footing {
                poses.retain(|pose| pose.model != model);
                poses.push(MoverPose { model, origin, angles: Vec3::ZERO });
            }
        }
        poses
    }

    /// A try at a link with no errors, at a server's usual frame length.
    pub fn trial<'a>(&'a self, scene: Scene<'a>) -> Trial<'a> {
        Trial { scene, profile: &self.profile, step_ms: 50, kick_share: 1.0 }
    }

    pub fn sweep(&self, scene: &Scene, from: Vec3, to: Vec3) -> Hit {
        scene.sweep(from, to, self.profile.movement.hull, BLOCKING)
    }

    pub fn is_menaced(&self, link: &Link) -> bool {
        let menaces = self.movers().filter(|(_, role)| *role == Role::Menace);
        menaces
            .flat_map(|(mover, _)| roles::course(mover))
            .any(|course| link.crosses(course.touched_by(self.profile.movement.hull)))
    }

    /// Like [`Self::stand`], but ground so near a launcher that a runner would brush it counts as the launcher's.
    pub fn stand_clear(&self, at: Vec3) -> Stand {
        let stand = self.stand(at);
        let Stand::Floor { z, .. } = stand else { return stand };
        let (origin, margin) = (at.with_z(z), Vec3::new(0.6, 0.6, 0.0) * self.profile.spacing());
        let body = self.profile.movement.hull.grown(margin).moved(origin);
        let brushes = |(_, trigger)| {
            let (volume, footing) = match trigger {
                Trigger::Pad(index) => (&self.entities().pads[index].volume, Footing::Pad(index)),
                Trigger::Teleporter(index) => (&self.entities().teleporters[index].volume, Footing::Teleporter(index)),
                Trigger::Hazard(_) => return None,
            };
            self.world.touches(volume, body).then_some(footing)
        };
        self.world.triggers_near(body).find_map(brushes).map_or(stand, |footing| Stand::Launcher { z, footing })
    }

    /// How high someone under water at `from` can swim straight up, stopping at `limit`.
    pub fn surface_above(&self, from: Vec3, limit: f32) -> Vec3 {
        let (scene, stride) = (self.open_scene(), self.profile.spacing());
        let ceiling = self.sweep(&scene, from, from.with_z(limit.max(from.z))).end.z;
        let heights = (0..).map(|steps| from + Vec3::Z * (steps as f32 * stride)).take_while(|at| at.z <= ceiling);
        heights
            .take_while(|at| scene.contents_among(*at, Contents::WATER).contains(Contents::WATER))
            .last()
            .unwrap_or(from)
    }

    /// What a player finds on stepping to `at` from ground at that height.
    pub fn stand(&self, at: Vec3) -> Stand {
        let in_door = self.zones.iter().any(|(zone, area)| area.contains(Area::DOOR) && zone.contains(at));
        self.stand_in(&if in_door { self.open_scene() } else { self.scene() }, at)
    }

    pub fn stand_in(&self, scene: &Scene, at: Vec3) -> Stand {
        let rules = &self.profile.movement;
        let Some((hit, mut area)) = self.step_down(scene, at) else { return Stand::Wall };
        if hit.fraction == 1.0 || hit.normal.z < rules.min_ground_normal {
            return Stand::Ledge;
        }
        let (origin, z) = (hit.end, hit.end.z);
        if let Target::Mover(model) = hit.target {
            match self.role(model) {
                Role::Solid => {}
                Role::Door { locked: true } => area |= Area::RISKY,
                _ => return Stand::Mover { z, model },
            }
        }
        let touched = movement::touch_triggers(&self.world, rules, &mut standing(origin));
        if let Some(footing) = launcher(touched) {
            return Stand::Launcher { z, footing };
        }
        let harm = touched.hazard.map_or(0.0, |index| self.entities().hazards[index].damage_per_second);
        let at_feet = scene.contents_among(origin + Vec3::Z * (rules.hull.min.z + 1.0), Contents::LIQUID);
        if harm >= DEADLY_DAMAGE || at_feet.intersects(HARMFUL) {
            return Stand::Deadly;
        }
        area.set(Area::WATER, at_feet.contains(Contents::WATER) && scene.contents(origin).contains(Contents::WATER));
        let zones = self.zones.iter().filter(|(zone, _)| zone.contains(origin)).map(|(_, area)| *area);
        Stand::Floor { z, area: zones.fold(if harm > 0.0 { area | Area::RISKY } else { area }, Area::union) }
    }

    /// Lowers the box from a step above `at` to a step below, starting lower, then crouched, under a ceiling.
    fn step_down(&self, scene: &Scene, at: Vec3) -> Option<(Hit, Area)> {
        let rules = &self.profile.movement;
        // With no step at all, it must still pass the skin to find a floor.
        let below = at - Vec3::Z * rules.step_height.max(2.0 * SKIN);
        let lower = |hull: Bounds, lift: f32| {
            let hit = scene.sweep(at + Vec3::Z * lift, below, hull, BLOCKING);
            // A sweep that starts across a curved surface passes through it, so the end is tested by itself.
            (!hit.start_solid && !scene.overlaps(hull.moved(hit.end), BLOCKING)).then_some(hit)
        };
        if let Some(hit) = lower(rules.hull, rules.step_height) {
            return Some((hit, Area::empty()));
        }
        let waist = Bounds::new(rules.hull.min + Vec3::Z * rules.step_height, rules.crouch_hull().max);
        if scene.overlaps(waist.moved(at), BLOCKING) {
            return None;
        }
        let slope = self.profile.spacing() * 1.05;
        let lifts = [rules.step_height, slope, 0.0, -slope];
        let (hit, hull) = [rules.hull, rules.crouch_hull()]
            .into_iter()
            .find_map(|hull| Some((lifts.into_iter().find_map(|lift| lower(hull, lift))?, hull)))?;
        let low = hull != rules.hull && scene.overlaps(rules.hull.moved(hit.end), BLOCKING);
        Some((hit, if low { Area::LOW } else { Area::empty() }))
    }
}
