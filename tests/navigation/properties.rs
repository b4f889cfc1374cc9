//! What holds for any seed, on levels of random walls, terraces and bridges.

use std::collections::{BTreeSet, VecDeque};

use ringer::level::{Contents, Level};
use ringer::math::{Angles, Bounds, Rng, Vec3};
use ringer::nav::{Abilities, PathRequest, PathState};
use ringer::session::Session;

use crate::destruction::rebuild;
use crate::levels::*;
use crate::support::*;

const SEEDS: u64 = 24;
const SOLIDS: u32 = 28;

fn random_box(rng: &mut Rng, largest: f32) -> Bounds {
    let corner = Vec3::new(rng.between(-512.0, 480.0), rng.between(-512.0, 480.0), 0.0);
    Bounds::new(corner, corner + Vec3::new(rng.between(8.0, largest), rng.between(8.0, largest), 256.0))
}

/// The floor is solid 0. Those that `kept` refuses are left out, and change no other.
fn ruins(seed: u64, kept: impl Fn(u32) -> bool) -> Level {
    let mut rng = Rng::new(seed, 0);
    yard(|builder| {
        for index in 1..=SOLIDS {
            let Bounds { min, max } = random_box(&mut rng, 220.0);
            let along = Angles::new(0.0, rng.between(0.0, 180.0)).forward() * 120.0;
            let wall = [min - along, min + along].map(|end| [end, end + along.cross(Vec3::Z) * 0.15]);
            let wall = wall.as_flattened().iter().flat_map(|foot| [*foot, foot.with_z(TALL as f32)]);
            let on_spawn = Bounds::new(min - along.abs(), max + along.abs()).grown(Vec3::splat(40.0)).contains(WEST);
            match index % 4 {
                _ if on_spawn => builder.add_box(block([0, 0, -30], [8, 8, -20]), Contents::SOLID),
                _ if !kept(index) => continue,
                0 => builder.add_convex(&wall.collect::<Vec<_>>(), Contents::SOLID),
                1 => builder.add_box(Bounds::new(min, max.with_z(TALL as f32)), Contents::SOLID),
                2 => builder.add_box(Bounds::new(min, max.with_z(16.0)), Contents::SOLID),
                _ => builder.add_box(Bounds::new(min.with_z(96.0), max.with_z(112.0)), Contents::SOLID),
            }
            .unwrap();
        }
    })
}

fn random_request(session: &mut Session, rng: &mut Rng) -> PathRequest {
    let [from, to] = [(); 2].map(|()| session.random_position(None).unwrap().unwrap());
    PathRequest { radius: [0.0, 0.0, 12.0, 40.0][rng.below(4)], ..request(from, to) }
}

#[test]
fn no_valid_path_crosses_a_solid_an_obstacle_or_an_unloaded_section() {
    let mut checked = 0;
    for seed in 0..SEEDS {
        let mut session = session(ruins(seed, |_| true));
        let mut rng = Rng::new(seed, 1);
        let requests = [(); 24].map(|()| random_request(&mut session, &mut rng));
        let paths = requests.map(|request| find_and_keep(&mut session, request));
        paths.iter().for_each(|path| assert_eq!(state(&session, *path), PathState::Valid));
        let mut barriers = [(); 6].map(|()| random_box(&mut rng, 120.0));
        let obstacles = barriers.map(|bounds| session.add_obstacle(bounds).unwrap());
        let streamed = random_box(&mut rng, 400.0);
        let section = session.add_section(streamed).unwrap();
        for round in 0..8 {
            let moved = rng.below(barriers.len());
            let unloaded = round % 2 == 1;
            barriers[moved] = random_box(&mut rng, 120.0);
            session.move_obstacle(obstacles[moved], barriers[moved]).unwrap();
            session.set_section_loaded(section, !unloaded).unwrap();
            let closed: Vec<Bounds> = barriers.into_iter().chain(unloaded.then_some(streamed)).collect();
            session.step();
            for (path, request) in paths.into_iter().zip(requests) {
                if state(&session, path) == PathState::NeedsRepathing {
                    session.repath(path, request.from).unwrap();
                    step_until(&mut session, |session| state(session, path) != PathState::Computing);
                }
                if state(&session, path) == PathState::Valid {
                    assert_clear(&session, session.path(path).unwrap(), &closed);
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > SEEDS * 24 * 8 / 2, "only {checked} paths were valid");
}

/// These levels have door frames on tiles' borders, and a ledge one cell wide that leads back past a wall's end.
#[test]
fn no_path_cuts_an_awkward_corner() {
    for seed in [9, 107, 111, 116, 133, 165, 174, 182] {
        let mut session = session(ruins(seed, |_| true));
        let mut rng = Rng::new(1, 1);
        for _ in 0..300 {
            let request = random_request(&mut session, &mut rng);
            let path = find(&mut session, request).unwrap();
            assert_clear(&session, &path, &[]);
        }
    }
}

/// The cells that a flood reaches from `from` while keeping a cell away from every wall and barrier.
fn clear_ground(session: &Session, from: Vec3) -> Vec<Vec3> {
    let overlay = session.overlay();
    let ground = &session.overlay().navigation().ground;
    let mut open = VecDeque::from_iter(ground.beneath(from));
    let mut reached = BTreeSet::new();
    while let Some(id) = open.pop_front() {
        if ground.get(id).room > 0 && overlay.clearance(ground.position(id)) > CELL && reached.insert(id) {
            open.extend([(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().filter_map(|side| ground.beside(id, side)));
        }
    }
    reached.into_iter().map(|id| ground.position(id)).collect()
}

#[test]
fn among_obstacles_a_path_is_found_wherever_a_flood_gets() {
    for seed in 0..SEEDS {
        let mut session = session(ruins(seed, |_| true));
        let mut rng = Rng::new(seed, 2);
        (0..14).for_each(|_| drop(session.add_obstacle(random_box(&mut rng, 140.0))));
        let from = session.random_position(None).unwrap().unwrap();
        let reached = clear_ground(&session, from);
        for to in reached.iter().step_by(reached.len() / 40 + 1) {
            assert!(session.can_go(from, *to, Abilities::USUAL).unwrap(), "seed {seed}: from {from} to {to}");
        }
    }
}

#[test]
fn a_rebuild_finds_the_ground_that_a_fresh_build_does() {
    for seed in 0..SEEDS / 2 {
        let mut session = session(ruins(seed, |_| true));
        let mut rng = Rng::new(seed, 3);
        let requests = [(); 24].map(|()| random_request(&mut session, &mut rng));
        let paths = requests.map(|request| find_and_keep(&mut session, request));
        let gone = [(); 5].map(|()| 1 + rng.below(SOLIDS as usize) as u32);
        gone.iter().for_each(|solid| session.destroy_solids(*solid..solid + 1).unwrap());
        rebuild(&mut session);
        let kept = paths.map(|path| session.path(path).unwrap());
        kept.iter().filter(|path| path.state == PathState::Valid).for_each(|path| assert_clear(&session, path, &[]));
        let mut fresh = crate::support::session(ruins(seed, |solid| !gone.contains(&solid)));
        for _ in 0..40 {
            let to = fresh.random_position(None).unwrap().unwrap();
            route(&mut session, WEST, to);
        }
    }
}
