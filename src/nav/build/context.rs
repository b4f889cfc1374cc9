//! The level as the build sees it: its collision, with each mover classified and posed.

use std::sync::Arc;

use crate::collision::{Hit, MoverPose, Scene, World};
use crate::frame::{Body, BodyFlags};
use crate::level::{Contents, Entities, ModelId, Mover, Plane, Surface, Switch};
use crate::math::{Bounds, Vec3};
use crate::nav::links::movers::{self, MoverRole};
use crate::nav::links::simulation::{DEADLY_DAMAGE, LinkSimulator};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::{Link, SurfaceKind};
use crate::nav::mesh::packed_tile::HEIGHT_TOLERANCE;
use crate::nav::profile::Profile;

/// Paths keep out of the level's bot-only clipping, since bots follow them.
pub const BLOCKING: Contents = Contents::SOLID.union(Contents::PLAYER_CLIP).union(Contents::BOT_CLIP);

/// The read-only inputs of a build.
pub struct BuildContext {
    pub world: Arc<World>,
    pub profile: Profile,
    /// A bit for each destroyed solid.
    pub removed: Vec<u64>,
    /// In the order of the level's movers.
    pub roles: Vec<MoverRole>,
    /// The movers that are in the way while nothing is disturbed; doors come last.
    resting: Vec<MoverPose>,
    before_doors: usize,
    /// Those of them that never move.
    unmoving: Vec<MoverPose>,
    /// The player origins that lie in a door or in a mover's swept volume, with the area flags that they get.
    pub zones: Vec<(Bounds, Area)>,
    /// The player origins that may touch a launcher (a pad or teleporter) or, with `None`, a deadly hazard.
    pub triggers: Vec<(Bounds, Option<SurfaceKind>)>,
    /// The sides of a compiled map's brushes that can be climbed, each with its brush's bounds.
    pub ladder_sides: Vec<(Bounds, Plane)>,
}

pub fn standing(origin: Vec3) -> Body {
    Body { flags: BodyFlags::GROUNDED | BodyFlags::BOT, ..Body::at(origin) }
}

impl BuildContext {
    pub fn new(world: Arc<World>, profile: Profile, removed: Vec<u64>) -> Self {
        let entities = world.level().entities();
        let hull = profile.movement.hull;
        let roles: Vec<MoverRole> =
            entities.movers.iter().map(|mover| MoverRole::in_world(mover, &world, &profile)).collect();
        let mut resting = Vec::new();
        let mut unmoving = Vec::new();
        let mut doors = Vec::new();
        let mut zones = Vec::new();
        for (mover, role) in entities.movers.iter().zip(&roles) {
            let pose = MoverPose { model: mover.model, origin: mover.rest, angles: Vec3::ZERO };
            unmoving.extend((*role == MoverRole::Solid).then_some(pose));
            match *role {
                MoverRole::Solid | MoverRole::Lift => resting.push(pose),
                MoverRole::Door { locked } => {
                    let inside = mover.bounds.moved(mover.rest).touched_by(hull).grown(Vec3::new(0.0, 0.0, -1.0));
                    zones.push((inside, if locked { Area::DOOR | Area::LOCKED } else { Area::DOOR }));
                    doors.push(pose);
                }
                MoverRole::Absent | MoverRole::Ferry | MoverRole::Menace => {}
            }
            if matches!(role, MoverRole::Lift | MoverRole::Ferry | MoverRole::Menace) {
                let inside = |bounds: Bounds| bounds.touched_by(hull).grown(Vec3::splat(-1.0));
                zones.extend(movers::swept_bounds(mover).into_iter().map(|bounds| (inside(bounds), Area::RISKY)));
            }
        }
        let traps = entities.switch_teleporters.iter().filter(|teleporter| teleporter.switch.button.is_none());
        zones.extend(traps.filter(|it| !it.switch.shot).map(|it| (it.switch.bounds.touched_by(hull), Area::RISKY)));
        let level = world.level();
        let ladder_sides = level.brushes().iter().filter(|brush| brush.model == 0).flat_map(|brush| {
            let sides = level.brush_sides(brush).iter().filter(|side| side.surface.contains(Surface::LADDER));
            sides.map(|side| (brush.bounds, side.plane))
        });
        let ladder_sides = if profile.movement.ladder_speed > 0.0 { ladder_sides.collect() } else { Vec::new() };
        let before_doors = resting.len();
        resting.append(&mut doors);
        let pads = entities.pads.iter().enumerate().map(|(index, pad)| (pad.volume, Some(SurfaceKind::Pad(index))));
        let teleporters = entities
            .teleporters
            .iter()
            .enumerate()
            .map(|(at, teleporter)| (teleporter.volume, Some(SurfaceKind::Teleporter(at))));
        let deadly = entities.hazards.iter().filter(|hazard| hazard.damage_per_second >= DEADLY_DAMAGE);
        let volumes = pads.chain(teleporters).chain(deadly.map(|hazard| (hazard.volume, None)));
        let triggers = volumes.map(|(volume, footing)| (volume.bounds.touched_by(hull), footing)).collect();
        Self { world, profile, removed, roles, resting, before_doors, unmoving, zones, ladder_sides, triggers }
    }

    pub fn entities(&self) -> &Entities {
        self.world.level().entities()
    }

    pub fn movers(&self) -> impl Iterator<Item = (&Mover, MoverRole)> {
        self.entities().movers.iter().zip(self.roles.iter().copied())
    }

    pub fn role(&self, model: ModelId) -> MoverRole {
        self.movers().find(|(mover, _)| mover.model == model).map_or(MoverRole::Absent, |(_, role)| role)
    }

    /// The collision scene with every door shut.
    pub fn scene(&self) -> Scene<'_> {
        Scene { movers: &self.resting, removed: &self.removed, ..self.world.scene() }
    }

    /// The collision scene with every door open.
    pub fn open_scene(&self) -> Scene<'_> {
        Scene { movers: &self.resting[..self.before_doors], ..self.scene() }
    }

    /// The collision scene without the movers that move.
    pub fn unmoving_scene(&self) -> Scene<'_> {
        Scene { movers: &self.unmoving, ..self.scene() }
    }

    /// A place on the ground, moved to the floor's exact height if it is from a packed tile, whose heights are rounded.
    pub fn settled(&self, ground: &Heightfield, point: Vec3) -> Vec3 {
        if ground.packed_tile(ground.tile_at(point)).is_none() {
            return point;
        }
        let error = Vec3::Z * (3.0 * HEIGHT_TOLERANCE * ground.step);
        let hit = self.sweep(&self.open_scene(), point + error, point - error);
        if hit.start_solid || hit.fraction == 1.0 { point } else { hit.end }
    }

    /// The movers to collide with on a link between these two surfaces. Locked doors stay shut.
    pub fn poses(&self, footings: [SurfaceKind; 2]) -> Vec<MoverPose> {
        let in_the_way = |pose: &&MoverPose| self.role(pose.model) != MoverRole::Door { locked: false };
        let mut poses: Vec<MoverPose> = self.resting.iter().filter(in_the_way).copied().collect();
        for footing in footings {
            if let SurfaceKind::Deck { model, origin } = footing {
                poses.retain(|pose| pose.model != model);
                poses.push(MoverPose { model, origin, angles: Vec3::ZERO });
            }
        }
        poses
    }

    /// A simulator with no errors added, at a server's usual frame length.
    pub fn simulator<'a>(&'a self, scene: Scene<'a>) -> LinkSimulator<'a> {
        LinkSimulator { scene, profile: &self.profile, step_ms: 50, kick_share: 1.0 }
    }

    pub fn sweep(&self, scene: &Scene, from: Vec3, to: Vec3) -> Hit {
        scene.sweep_shape(from, to, self.profile.movement.hull, self.profile.movement.shape, BLOCKING)
    }

    /// Whether the link passes through the swept volume of a fan, a pendulum or a crusher.
    pub fn crosses_dangerous_mover(&self, link: &Link) -> bool {
        let dangerous = self.movers().filter(|(_, role)| *role == MoverRole::Menace);
        dangerous
            .flat_map(|(mover, _)| movers::swept_bounds(mover))
            .any(|swept_bounds| link.crosses(swept_bounds.touched_by(self.profile.movement.hull)))
    }

    /// Whether a player at `from` has a clear shot at the switch.
    pub fn can_shoot(&self, from: Vec3, switch: &Switch) -> bool {
        let eye = from + Vec3::Z * self.profile.movement.eye_height;
        let hit = self.scene().sweep(eye, switch.bounds.center(), Bounds::POINT, Contents::SOLID);
        switch.bounds.grown(Vec3::splat(2.0)).contains(hit.end)
    }

    /// How high someone under water at `from` can swim straight up, stopping at `limit`.
    pub fn surface_above(&self, from: Vec3, limit: f32) -> Vec3 {
        let scene = self.open_scene();
        let stride = self.profile.spacing();
        let ceiling = self.sweep(&scene, from, from.with_z(limit.max(from.z))).end.z;
        let heights = (0..).map(|steps| from + Vec3::Z * (steps as f32 * stride)).take_while(|at| at.z <= ceiling);
        heights
            .take_while(|at| scene.contents_among(*at, Contents::WATER).contains(Contents::WATER))
            .last()
            .unwrap_or(from)
    }
}
