//! Sections that come and go; and that after any changes, paths are those of a fresh build of the same world.

use ringer::level::{Contents, Level, LevelBuilder};
use ringer::math::{Bounds, Rng, Vec2, Vec3};
use ringer::nav::{BuildError, PathState};
use ringer::session::{Handle, Session, Settings, SharedLevel};

use crate::field::*;
use crate::support::*;

/// In metres. The world is two sections by two.
const SECTION: f32 = 40.0;
/// How far the time of a path in a changed world may be from that in a fresh build of it: a share, and seconds. Both
/// searches are approximate, and each may have found other jumps.
const TOLERANCE: (f32, f32) = (0.15, 0.5);
/// The same for the sum of all the paths' times.
const TOTAL_TOLERANCE: f32 = 0.02;

fn corner(section: usize) -> Vec2 {
    Vec2::new((section % 2) as f32, (section / 2) as f32) * SECTION
}

fn bounds(section: usize) -> Bounds {
    Bounds::new(corner(section).extend(-10.0) * METRE, (corner(section) + SECTION).extend(10.0) * METRE)
}

fn add_section(builder: &mut LevelBuilder, section: usize) {
    add_hills(builder, corner(section), SECTION);
    add_house(builder, corner(section) + 12.0, &mut Rng::new(section as u64, 0));
}

fn level(add: impl FnOnce(&mut LevelBuilder)) -> Level {
    let mut builder = LevelBuilder::new();
    add_spawn(&mut builder, on_hills(3.0, 3.0));
    add(&mut builder);
    builder.build().unwrap()
}

fn solids(section: usize) -> SharedLevel {
    SharedLevel::new(level(|builder| add_section(builder, section)))
}

fn session_on(level: Level) -> Session {
    Session::new(&SharedLevel::new(level), soldier(), Settings::default()).unwrap()
}

fn baked() -> Vec<Vec<u8>> {
    let whole = session_on(level(|builder| (0..4).for_each(|section| add_section(builder, section))));
    (0..4).map(|section| whole.bake_section(bounds(section)).unwrap()).collect()
}

fn empty_session() -> Session {
    session_on(level(|builder| add_box(builder, [-40.0, -40.0, -9.0], [-39.0, -39.0, -8.0])))
}

#[test]
fn sections_join_up_and_only_the_paths_over_one_that_goes_are_told() {
    let baked = baked();
    for (has_solids, is_baked) in [(true, false), (true, true), (false, true)] {
        let mut session = empty_session();
        let load = |session: &mut Session, section: usize| {
            let handle = session
                .load_section(has_solids.then(|| solids(section)).as_ref(), is_baked.then_some(&baked[section][..]));
            settle(session);
            handle.unwrap()
        };
        load(&mut session, 0);
        let bytes = session.navigation_status().bytes;
        let [home, away, nowhere] = [(35.0, 5.0), (75.0, 5.0), (75.0, 75.0)]
            .map(|(x, y)| find_and_keep(&mut session, request(on_hills(3.0, 3.0), on_hills(x, y))));
        let edge = session.overlay().cast_ray(on_hills(3.0, 3.0), on_hills(75.0, 3.0).truncate()).unwrap().end;
        assert_near(edge.x / METRE, SECTION, 0.6);
        let east = load(&mut session, 1);
        assert_eq!(session.changed_paths().collect::<Vec<_>>(), [away]);
        session.repath(away, on_hills(3.0, 3.0)).unwrap();
        assert_eq!(changes(&mut session), [away]);
        assert_near(session.path(away).unwrap().length() / METRE, 72.1, 0.5);
        assert_eq!(session.scene().sees(on_hills(60.0, 3.0), metres(60.0, 3.0, -9.0)), !has_solids);

        session.remove_section(east).unwrap();
        settle(&mut session);
        assert_eq!(session.changed_paths().collect::<Vec<_>>(), [away]);
        assert_eq!([home, nowhere].map(|path| state(&session, path)), [PathState::Valid, PathState::NoPath]);
        assert!(session.scene().sees(on_hills(60.0, 3.0), metres(60.0, 3.0, -9.0)));
        assert!(
            session.navigation_status().bytes < bytes * 13 / 10,
            "{bytes} and then {:?}",
            session.navigation_status()
        );
    }
}

#[test]
fn streaming_to_and_fro_makes_nothing_grow() {
    let baked = baked();
    let mut session = empty_session();
    session.load_section(None, Some(&baked[0])).unwrap();
    let sizes = [(); 8].map(|()| {
        for bytes in &baked[1..] {
            let section = session.load_section(None, Some(bytes)).unwrap();
            settle(&mut session);
            session.remove_section(section).unwrap();
            settle(&mut session);
        }
        let mesh = &session.overlay().navigation().mesh;
        (mesh.polygons.len(), mesh.links.len(), mesh.edges.len())
    });
    assert_eq!(sizes[5], sizes[7], "{sizes:?}");
}

#[test]
fn a_baked_house_on_the_levels_own_ground_blocks_the_paths_there_and_leaves_no_trace() {
    let hills = |builder: &mut LevelBuilder| add_hills(builder, Vec2::ZERO, SECTION);
    let house = |builder: &mut LevelBuilder| add_house(builder, Vec2::splat(12.0), &mut Rng::new(0, 0));
    let baked = session_on(level(|builder| add_section(builder, 0))).bake_section(bounds(0)).unwrap();
    let mut session = session_on(level(hills));
    let across = request(on_hills(17.0, 3.0), on_hills(17.0, 35.0));
    let path = find_and_keep(&mut session, across);
    let section = session.load_section(Some(&SharedLevel::new(level(house))), Some(&baked)).unwrap();
    settle(&mut session);
    assert_eq!(state(&session, path), PathState::NeedsRepathing);
    assert!(find(&mut session, across).unwrap().length() > 33.0 * METRE);
    session.remove_section(section).unwrap();
    settle(&mut session);
    assert_near(find(&mut session, across).unwrap().length() / METRE, 32.0, 0.2);
}

#[test]
fn a_tile_that_would_pass_the_memory_limit_is_reported() {
    let mut session = empty_session();
    session.limit_navigation(session.navigation_status().bytes + 10_000).unwrap();
    session.load_section(Some(&solids(0)), None).unwrap();
    step_until(&mut session, |session| session.navigation_status().waiting_tiles == 0);
    assert!(matches!(session.take_build_failure(), Some(BuildError::TooMuchMemory { .. })));
    assert_eq!(session.take_build_failure(), None);
}

#[test]
fn a_checkpoint_brings_back_a_section_that_has_gone() {
    let mut session = empty_session();
    let section = session.load_section(Some(&solids(0)), None).unwrap();
    session.step();
    let half_built = session.checkpoint();
    session.remove_section(section).unwrap();
    settle(&mut session);
    session.restore(&half_built).unwrap();
    settle(&mut session);
    assert!(find(&mut session, request(on_hills(3.0, 3.0), on_hills(35.0, 35.0))).is_some());
    assert!(!session.scene().sees(on_hills(3.0, 3.0), metres(3.0, 3.0, -9.0)));
}

/// A world as the host knows it. The level holds section 0 and the `walls` that have not been destroyed.
struct World {
    session: Session,
    walls: Vec<Option<Bounds>>,
    sections: [Option<Handle>; 4],
    wrecks: Vec<(Handle, Bounds)>,
    obstacles: Vec<(Handle, Bounds)>,
}

fn random_box(rng: &mut Rng, side: f32, heights: &[f32]) -> Bounds {
    let corner = Vec2::new(rng.between(6.0, side - 8.0), rng.between(6.0, side - 8.0));
    let far = corner + Vec2::new(rng.between(0.5, 7.0), rng.between(0.5, 7.0));
    let top = height(corner.x, corner.y) + heights[rng.below(heights.len())];
    Bounds::new(corner.extend(-4.0) * METRE, far.extend(top) * METRE)
}

fn boxes(builder: &mut LevelBuilder, all: impl IntoIterator<Item = Bounds>) {
    all.into_iter().for_each(|bounds| _ = builder.add_box(bounds, Contents::SOLID).unwrap());
}

impl World {
    fn new(rng: &mut Rng) -> Self {
        let walls: Vec<Bounds> = (0..6).map(|_| random_box(rng, SECTION, &[4.0])).collect();
        let session = session_on(level(|builder| {
            boxes(builder, walls.clone());
            add_section(builder, 0);
        }));
        Self {
            session,
            walls: walls.into_iter().map(Some).collect(),
            sections: [None; 4],
            wrecks: Vec::new(),
            obstacles: Vec::new(),
        }
    }

    fn change(&mut self, rng: &mut Rng, baked: &[Vec<u8>]) {
        let session = &mut self.session;
        let shape = random_box(rng, 2.0 * SECTION, &[0.7, 4.0, 4.0]);
        match rng.below(9) {
            0..=1 => {
                let section = 1 + rng.below(3);
                let bytes = rng.chance(0.5).then_some(&baked[section][..]);
                match self.sections[section].take_if(|_| rng.chance(0.5)) {
                    Some(handle) => session.remove_section(handle).unwrap(),
                    None => {
                        _ = self.sections[section]
                            .get_or_insert_with(|| session.load_section(Some(&solids(section)), bytes).unwrap())
                    }
                }
            }
            2 => {
                let wall = rng.below(self.walls.len());
                self.walls[wall] = None;
                session.destroy_solids(wall as u32..wall as u32 + 1).unwrap();
            }
            3 => {
                let wreck = SharedLevel::new(level(|builder| boxes(builder, [shape])));
                self.wrecks.push((session.load_section(Some(&wreck), None).unwrap(), shape));
            }
            4 if !self.wrecks.is_empty() => {
                session.remove_section(self.wrecks.swap_remove(rng.below(self.wrecks.len())).0).unwrap()
            }
            5 if !self.obstacles.is_empty() => {
                session.remove_obstacle(self.obstacles.swap_remove(rng.below(self.obstacles.len())).0).unwrap()
            }
            6 if !self.obstacles.is_empty() => {
                self.obstacles[0].1 = shape;
                session.move_obstacle(self.obstacles[0].0, shape).unwrap();
            }
            _ => self.obstacles.push((session.add_obstacle(shape).unwrap(), shape)),
        }
        // The next change may come while this one is half done.
        (0..rng.below(6)).for_each(|_| session.step());
    }

    fn built_afresh(&self) -> Session {
        let mut fresh = session_on(level(|builder| {
            boxes(builder, self.walls.iter().flatten().copied().chain(self.wrecks.iter().map(|(_, bounds)| *bounds)));
            (0..4)
                .filter(|at| *at == 0 || self.sections[*at].is_some())
                .for_each(|section| add_section(builder, section));
        }));
        self.obstacles.iter().for_each(|(_, bounds)| _ = fresh.add_obstacle(*bounds).unwrap());
        fresh
    }
}

#[test]
fn after_any_changes_the_paths_are_those_of_a_fresh_build() {
    let baked = baked();
    let mut totals = [0.0; 2];
    for seed in 0..10 {
        let mut rng = Rng::new(seed, 0);
        let mut world = World::new(&mut rng);
        (0..40).for_each(|_| world.change(&mut rng, &baked));
        let mut sessions = [world.built_afresh(), world.session];
        for session in &mut sessions {
            (0..20).for_each(|_| session.step());
            settle(session);
        }
        let ends: Vec<Vec3> = (0..120).map(|_| sessions[0].random_position(None).unwrap().unwrap()).collect();
        for [from, to] in ends.as_chunks().0 {
            let seconds =
                sessions.each_mut().map(|session| find(session, request(*from, *to)).map(|path| path.seconds));
            let [Some(fresh), Some(changed)] = seconds else { panic!("seed {seed}: {seconds:?} from {from} to {to}") };
            assert!(
                (changed - fresh).abs() <= TOLERANCE.0 * fresh + TOLERANCE.1,
                "seed {seed}: {seconds:?} from {from} to {to}"
            );
            totals = [totals[0] + fresh, totals[1] + changed];
        }
    }
    assert_near(totals[1] / totals[0], 1.0, TOTAL_TOLERANCE);
}
