//! Collision
//!
//! A scene is a level with players and movers placed in it: the collision that the bots plan with, offered so that a
//! game can use it too. A game that has its own needs no scene.

use crate::collision::{Blocker, Hit, MoverPose, Scene, Sweep, Target, World};
use crate::ffi::boundary::check;
use crate::ffi::boundary::guard::{self, Guarded, GuardedObject};
use crate::ffi::boundary::marshal::{self, Out, StructOut, growable};
use crate::ffi::level::{RINGER_CONTENTS_SOLID, RingerLevel};
use crate::ffi::player::RINGER_NONE;
use crate::ffi::rules::{RingerRules, copy_rules};
use crate::ffi::session::RingerSession;
use crate::ffi::snapshot::{RingerSnapshot, read_snapshot};
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::*;
use crate::frame::{Body, Life, Snapshot};
use crate::movement::hull;
use crate::predict::{ForecastCache, InferredMotion, Prediction};
use crate::rules::{MAX_WEAPONS, MovementRules, WeaponRules};
use std::sync::Arc;

/// A scene has room for this many players from the start, and grows for more.
const INITIAL_PLAYERS: usize = 64;

/// A level with players and movers in it. One caller at a time.
pub struct RingerScene(Guarded<HostScene>);

/// A box, or a ray, to move through a scene.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerSweep {
    pub size: u32,
    pub from: RingerVec3,
    pub to: RingerVec3,
    /// The box that is swept, relative to the moving point. Default: both zero, a ray.
    pub hull_min: RingerVec3,
    pub hull_max: RingerVec3,
    /// What stops it: any of `RINGER_CONTENTS_*`. Default: solid.
    pub mask: u32,
    /// A player to pass through, such as the one who shoots. Default: `RINGER_NONE`.
    pub ignore: u32,
}

/// Where a sweep ended: an eighth of a Quake unit short of what it met.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerHit {
    pub size: u32,
    /// The share of the way that was covered; 1 if nothing was met.
    pub fraction: f32,
    pub end: RingerVec3,
    /// The unit normal of the surface that was hit; zero if nothing was, or if `all_solid`.
    pub normal: RingerVec3,
    /// 1 if it began inside something, which alone does not stop it.
    pub start_solid: u32,
    /// 1 if it never left that thing, and so went nowhere.
    pub all_solid: u32,
    /// The contents of what it hit: any of `RINGER_CONTENTS_*`.
    pub contents: u32,
    /// The surface that it hit: any of `RINGER_SURFACE_*`.
    pub surface: u32,
    /// The player that it met, or `RINGER_NONE`.
    pub player: u32,
    /// The model of the mover that it met, or `RINGER_NONE`.
    pub model: u32,
}
growable!(RingerSweep, RingerHit);

impl Default for RingerSweep {
    fn default() -> Self {
        Self { mask: RINGER_CONTENTS_SOLID, ignore: RINGER_NONE, ..marshal::zeroed() }
    }
}

impl RingerSweep {
    fn checked(&self, space: Space) -> CallResult<Sweep> {
        Ok(Sweep {
            from: space.vector("from", self.from)?,
            to: space.vector("to", self.to)?,
            hull: space.bounds(["hull_min", "hull_max"], self.hull_min, self.hull_max)?,
            mask: check::flags("mask", self.mask)?,
        })
    }
}

impl RingerHit {
    fn of(hit: &Hit, space: Space) -> Self {
        Self {
            size: 0,
            fraction: hit.fraction,
            end: space.vector_out(hit.end),
            normal: space.direction_out(hit.normal),
            start_solid: hit.start_solid.into(),
            all_solid: hit.all_solid.into(),
            contents: hit.contents.bits(),
            surface: hit.surface.bits(),
            player: if let Target::Body(id) = hit.target { id } else { RINGER_NONE },
            model: if let Target::Mover(model) = hit.target { model } else { RINGER_NONE },
        }
    }
}

pub(crate) struct HostScene {
    pub world: Arc<World>,
    pub space: Space,
    pub movement: MovementRules,
    /// The movement rules of classes 1 and up.
    classes: Vec<MovementRules>,
    weapons: [Option<WeaponRules>; MAX_WEAPONS],
    forecasts: ForecastCache,
    /// This mode's movers, in their rest poses.
    resting: Vec<MoverPose>,
    movers: Vec<MoverPose>,
    bodies: Vec<Blocker>,
    /// As in [`Scene::removed`].
    removed: Vec<u64>,
    snapshot: Snapshot,
}

impl GuardedObject for RingerScene {
    type Value = HostScene;
    const NAME: &str = "scene";
    fn guarded(&self) -> &Guarded<HostScene> {
        &self.0
    }
}

impl HostScene {
    /// The scene with one player left out. The order of bodies means nothing, so that one is moved to the end.
    pub fn without(&mut self, player: u32) -> Scene<'_> {
        let mut others = self.bodies.len();
        if let Some(index) = self.bodies.iter().position(|body| body.id == player) {
            others -= 1;
            self.bodies.swap(index, others);
        }
        Scene { movers: &self.movers, bodies: &self.bodies[..others], removed: &self.removed, world: &self.world }
    }

    /// Keeps a placed player's box where the player now is.
    pub fn follow(&mut self, player: u32, rules: &MovementRules, body: &Body) {
        if let Some(blocker) = self.bodies.iter_mut().find(|blocker| blocker.id == player) {
            blocker.bounds = hull(rules, body).moved(body.origin);
        }
    }

    pub fn movement_of(&self, class: u8) -> CallResult<MovementRules> {
        let rules = usize::from(class).checked_sub(1).map_or(Some(&self.movement), |index| self.classes.get(index));
        rules.copied().ok_or_else(|| Failure::invalid(format_args!("the rules have no class {class}")))
    }

    pub fn weapon(&self, number: u32) -> CallResult<WeaponRules> {
        let weapon = self.weapons[usize::from(check::weapon("weapon", number)?)];
        weapon.ok_or_else(|| Failure::invalid(format_args!("the rules have no weapon {number}")))
    }

    pub fn predict(&mut self, motion: &InferredMotion) -> Prediction<'_> {
        let scene = Scene { movers: &self.movers, removed: &self.removed, ..self.world.scene() };
        self.forecasts.predict(&scene, &self.movement, motion)
    }

    fn sweep(&mut self, sweep: &RingerSweep) -> CallResult<RingerHit> {
        let Sweep { from, to, hull, mask } = sweep.checked(self.space)?;
        Ok(RingerHit::of(&self.without(sweep.ignore).sweep(from, to, hull, mask), self.space))
    }

    /// Everything is checked before anything is moved.
    fn place(&mut self) -> CallResult {
        let models = self.world.level().model_count() as u32;
        for (index, mover) in self.snapshot.movers.iter().enumerate() {
            check::within("model", mover.model, 1..=models - 1).map_err(|fault| fault.in_element("movers", index))?;
        }
        for (index, player) in self.snapshot.players.iter().enumerate().filter(|(_, it)| it.life == Life::Alive) {
            self.movement_of(player.class).map_err(|fault| fault.in_element("players", index))?;
        }
        let listed = &self.snapshot.movers;
        self.movers.clear();
        self.movers.extend(self.resting.iter().filter(|pose| listed.iter().all(|mover| mover.model != pose.model)));
        self.movers.extend(listed.iter().map(|it| MoverPose { model: it.model, origin: it.origin, angles: it.angles }));
        self.bodies.clear();
        for player in self.snapshot.players.iter().filter(|player| player.life == Life::Alive) {
            let bounds = hull(&self.movement_of(player.class)?, &player.body).moved(player.body.origin);
            self.bodies.push(Blocker { id: player.id.into(), bounds });
        }
        Ok(())
    }
}

/// Makes a scene with no players, and the movers at rest. `rules` may be null, for Quake 3's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_create(
    level: *const RingerLevel,
    rules: *const RingerRules,
    scene: *mut *mut RingerScene,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("scene", scene, error, || {
            let level = RingerLevel::at(level)?;
            let rules = copy_rules(rules)?;
            let world = level.shared.world().clone();
            let movers = world.level().entities().movers.iter().filter(|mover| mover.modes.include(&rules.mode));
            let resting: Vec<_> =
                movers.map(|it| MoverPose { model: it.model, origin: it.rest, ..Default::default() }).collect();
            Ok(RingerScene(Guarded::new(HostScene {
                space: level.space,
                movement: rules.movement,
                classes: rules.classes.iter().map(|class| class.movement).collect(),
                weapons: rules.weapons,
                forecasts: ForecastCache::new(INITIAL_PLAYERS),
                movers: resting.clone(),
                bodies: Vec::with_capacity(INITIAL_PLAYERS),
                removed: Vec::new(),
                snapshot: Snapshot::with_room_for(INITIAL_PLAYERS),
                resting,
                world,
            })))
        })
    }
}

/// Frees the scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_destroy(scene: *mut RingerScene) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::destroy(scene) }
}

/// Fetches the latest failure of a call on this scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_get_error(scene: *const RingerScene, error: *mut RingerError) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::last_error(scene, error) }
}

/// Gives the scene exactly the solids of a session on the same level: without those that are destroyed there, and with
/// those of its sections. It counts as a call on both objects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_copy_destruction(
    scene: *mut RingerScene,
    session: *mut RingerSession,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(scene, |host| {
            let session = session.as_ref().ok_or_else(|| Failure::null("session"))?;
            session.guarded().enter(|other| {
                if !other.session.world().has_same_level(&host.world) {
                    return Err(Failure::invalid("the session is on another level"));
                }
                let removed = other.session.overlay().removed_solids();
                if host.removed != removed || !Arc::ptr_eq(other.session.world(), &host.world) {
                    host.world = other.session.world().clone();
                    removed.clone_into(&mut host.removed);
                    host.forecasts.clear();
                }
                Ok(())
            })
        })
    }
}

/// Puts a snapshot's living players and its movers in the scene, in place of those before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_place(scene: *mut RingerScene, snapshot: *const RingerSnapshot) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(scene, |host| {
            read_snapshot(snapshot, host.space, &mut host.snapshot)?;
            host.place()
        })
    }
}

/// Fills in a ray that solids stop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_sweep_init(sweep: *mut RingerSweep, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(sweep, size) }
}

/// Finds how far a box or a ray gets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_sweep(
    scene: *mut RingerScene,
    sweep: *const RingerSweep,
    hit: *mut RingerHit,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(scene, |host| marshal::write("hit", hit, size, &host.sweep(&marshal::read("sweep", sweep)?)?))
    }
}

/// Finds what fills a point: any of `RINGER_CONTENTS_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_get_contents(
    scene: *mut RingerScene,
    point: *const RingerVec3,
    contents: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(scene, |host| {
            let point = host.space.vector_at("point", point)?;
            Out::new("contents", contents)?.put(host.without(RINGER_NONE).contents(point).bits());
            Ok(())
        })
    }
}

/// Runs many sweeps in one call, and gives `count` hits, in their order. If any is refused, none is run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_sweep_batch(
    scene: *mut RingerScene,
    sweeps: *const RingerSweep,
    count: u32,
    sweep_stride: u32,
    hits: *mut RingerHit,
    hit_stride: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer, and `hits` has room for `count`.
    unsafe {
        guard::call(scene, |host| {
            let sweeps = (sweeps, count, sweep_stride);
            let space = host.space;
            marshal::read_each("sweeps", sweeps, |sweep| sweep.checked(space).map(drop))?;
            let mut next = hits;
            marshal::read_each("sweeps", sweeps, |sweep| {
                let out = StructOut::new("hits", next, hit_stride)?;
                next = next.wrapping_byte_add(hit_stride as usize);
                host.sweep(sweep).map(|hit| out.put(&hit))
            })
        })
    }
}

/// Finds whether solids leave the line between two points clear: 1 or 0. It is faster than a sweep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_check_sight(
    scene: *mut RingerScene,
    from: *const RingerVec3,
    to: *const RingerVec3,
    clear: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(scene, |host| {
            let from = host.space.vector_at("from", from)?;
            let to = host.space.vector_at("to", to)?;
            Out::new("clear", clear)?.put(host.without(RINGER_NONE).sees(from, to).into());
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use std::ptr::{null, null_mut};

    use super::*;
    use crate::ffi::session::{ringer_session_create, ringer_session_destroy};
    use crate::frame::Player;
    use crate::level::{Contents, LevelBuilder, Spawn};
    use crate::math::{Axes, Bounds, Vec3};
    use crate::predict::{History, Sample};

    /// A floor, and solid 1 as a shelf 100 units above it.
    fn shelf() -> (RingerLevel, Box<RingerScene>) {
        let mut builder = LevelBuilder::new();
        for top in [0.0, 100.0] {
            let slab = Bounds::new(Vec3::new(-99.0, -99.0, top - 8.0), Vec3::new(99.0, 99.0, top));
            builder.add_box(slab, Contents::SOLID).unwrap();
        }
        builder.entities_mut().spawns.push(Spawn { position: Vec3::Z * 25.0, yaw: 0.0, team: 0 });
        let level = RingerLevel::new(builder.build().unwrap(), Space(Axes::QUAKE));
        let mut scene = null_mut();
        // SAFETY: the pointers are live or allowed to be null, and the scene comes from a box.
        unsafe {
            assert_eq!(ringer_scene_create(&level, null(), &mut scene, null_mut()), RINGER_STATUS_OK);
            (level, Box::from_raw(scene))
        }
    }

    #[test]
    fn a_refused_snapshot_leaves_the_scene_as_it_was() {
        let (_, scene) = shelf();
        let place = |player: Player| {
            scene.0.enter(|host| {
                host.snapshot.players = vec![player];
                host.place()
            })
        };
        place(Player::default()).unwrap();
        let refusal = place(Player { class: 3, ..Player::default() }).unwrap_err();
        assert_eq!(refusal.message, "players[0]: the rules have no class 3");
        assert_eq!(scene.0.enter(|host| Ok(host.bodies.len())).unwrap(), 1);
    }

    #[test]
    fn a_predicted_player_falls_through_what_is_destroyed() {
        let (level, mut scene) = shelf();
        let mut history = History::default();
        let mut session = null_mut();
        history.record(Sample::of(&Player { body: Body::at(Vec3::Z * 200.0), ..Player::default() }));
        let motion = InferredMotion::infer(&history, 0, &MovementRules::QUAKE3).unwrap();
        let landing = |scene: &RingerScene| scene.0.enter(|host| Ok(host.predict(&motion).at(1500).origin.z)).unwrap();
        assert_eq!(landing(&scene).round(), 124.0);
        // SAFETY: the pointers are live or allowed to be null.
        unsafe {
            assert_eq!(ringer_session_create(&level, null(), null(), &mut session, null_mut()), RINGER_STATUS_OK);
            crate::ffi::change::ringer_solids_remove(session, 1, 1);
            ringer_scene_copy_destruction(&mut *scene, session);
            ringer_session_destroy(session);
        }
        assert_eq!(landing(&scene).round(), 24.0);
    }
}
