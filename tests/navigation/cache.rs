//! Building in slices, and navigation as bytes.

use ringer::jobs::{Jobs, SingleThread};
use ringer::level::Level;
use ringer::math::Rng;
use ringer::nav::CacheError;
use ringer::rules::Rules;
use ringer::session::{Session, Settings, SharedLevel};

use crate::levels::*;
use crate::support::*;

fn saved(level: &SharedLevel) -> Vec<u8> {
    level.navigation(&Rules::openarena()).unwrap().to_bytes(level.world().level())
}

#[test]
fn a_polled_build_rises_steadily_to_the_same_result() {
    let level = SharedLevel::new(footbridge());
    let mut builder = level.begin_build(&Rules::openarena());
    let mut progress = Vec::new();
    let navigation = loop {
        progress.push(builder.progress());
        if let Some(navigation) = builder.advance(&SingleThread, 500).unwrap() {
            break navigation;
        }
    };
    assert!(progress.len() > 10 && progress.is_sorted() && builder.progress() == 1.0);
    assert!(navigation.to_bytes(level.world().level()) == saved(&level));
}

#[test]
fn workers_change_neither_a_build_nor_how_far_each_slice_gets() {
    /// None of the others ever turns up.
    struct Four;
    impl Jobs for Four {
        fn size(&self) -> usize {
            4
        }
        fn run(&self, shift: &(dyn Fn(usize) + Sync)) {
            shift(0);
        }
    }
    let level = SharedLevel::new(yard(|builder| {
        (1..5).for_each(|step| _ = solid(builder, [128 * step - 400, 100, 0], [128 * step - 330, 300, 36 * step]));
    }));
    let [alone, shared] = [&SingleThread as &dyn Jobs, &Four].map(|jobs| {
        let mut builder = level.begin_build(&Rules::openarena());
        let mut progress = Vec::new();
        // Routes come after this, in slices that grow with the workers. No rebuild has them.
        while builder.progress() < 0.85 {
            progress.push(builder.progress());
            assert!(builder.advance(jobs, 20).unwrap().is_none());
        }
        let navigation = builder.finish(jobs).unwrap();
        assert!(navigation.mesh.links.len() > 10);
        (progress, navigation.to_bytes(level.world().level()))
    });
    assert!(alone == shared);
}

#[test]
fn a_loaded_cache_gives_the_same_paths_and_bytes() {
    let built = SharedLevel::new(footbridge());
    let loaded = SharedLevel::new(footbridge());
    loaded.load_navigation(&Rules::openarena(), &saved(&built)).unwrap();
    assert!(saved(&built) == saved(&loaded));
    let [first, second] = [built, loaded].map(|level| {
        let mut session = Session::new(&level, Rules::openarena(), Settings::default()).unwrap();
        route(&mut session, at(0, 0, 128), at(100, -400, 0)).waypoints().to_vec()
    });
    assert_eq!(first, second);
}

#[test]
fn a_cache_for_another_level_or_other_movement_is_stale() {
    let bytes = saved(&SharedLevel::new(footbridge()));
    let mut rules = Rules::openarena();
    assert_eq!(SharedLevel::new(two_doorways()).load_navigation(&rules, &bytes).err(), Some(CacheError::Stale));
    rules.movement.gravity = 400.0;
    assert_eq!(SharedLevel::new(footbridge()).load_navigation(&rules, &bytes).err(), Some(CacheError::Stale));
}

#[test]
fn a_cut_or_damaged_cache_is_refused_and_the_level_is_built_afresh() {
    let bytes = saved(&SharedLevel::new(footbridge()));
    let level = SharedLevel::new(footbridge());
    let rules = Rules::openarena();
    let mut rng = Rng::new(1, 0);
    let load = |bytes: &[u8]| level.load_navigation(&rules, bytes).err();
    assert_eq!(load(b"IBSP and so on"), Some(CacheError::Foreign));
    for length in (0..32).chain([bytes.len() / 2, bytes.len() - 1]) {
        assert_eq!(load(&bytes[..length]), Some(CacheError::Damaged), "{length}");
    }
    for _ in 0..200 {
        let mut damaged = bytes.clone();
        damaged[8 + rng.below(bytes.len() - 8)] ^= 1 << rng.below(8);
        assert_eq!(load(&damaged), Some(CacheError::Damaged));
    }
    assert!(level.built_navigation(&rules).is_none());
    route(&mut Session::new(&level, rules, Settings::default()).unwrap(), WEST, EAST);
}

#[test]
fn a_cache_whose_polygons_claim_more_ground_than_it_has_is_refused() {
    let built = SharedLevel::new(footbridge());
    let rules = Rules::openarena();
    let mut navigation = (*built.navigation(&rules).unwrap()).clone();
    navigation.mesh.polygons.iter_mut().for_each(|polygon| polygon.cells = u32::MAX);
    let bytes = navigation.to_bytes(built.world().level());
    assert_eq!(SharedLevel::new(footbridge()).load_navigation(&rules, &bytes).err(), Some(CacheError::Damaged));
}

/// A session on a cache whose routes are made up: `entry` gives a time and an exit for a polygon with so many exits.
fn with_routes(make: fn() -> Level, mut entry: impl FnMut(usize) -> (u16, u16)) -> Session {
    let built = SharedLevel::new(make());
    let level = SharedLevel::new(make());
    let rules = Rules::openarena();
    let mut bytes = saved(&built);
    let navigation = built.navigation(&rules).unwrap();
    let count = navigation.mesh.polygons.len();
    // A cache ends in six numbers for each pair of polygons, and a checksum.
    let last_kept = (0..bytes.len() - 4).rev().filter(|at| bytes[*at] < 0x80).nth(6 * count * count).unwrap();
    bytes.truncate(last_kept + 1);
    for polygon in (0..count as u32).cycle().take(count * count) {
        bytes.extend(postcard::to_allocvec(&(entry(navigation.mesh.leaving(polygon).len()), [i16::MIN; 4])).unwrap());
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    level.load_navigation(&rules, &bytes).unwrap();
    Session::new(&level, rules, Settings::default()).unwrap()
}

#[test]
fn routes_in_a_cache_that_end_short_of_their_goal_give_no_path() {
    let mut session = with_routes(footbridge, |_| (0, u16::MAX));
    assert!(find(&mut session, request(at(0, 0, 128), at(100, -400, 0))).is_none());
}

#[test]
fn routes_in_a_cache_that_go_in_circles_give_way_to_a_search() {
    for seed in 0..20 {
        let mut rng = Rng::new(seed, 0);
        let mut session = with_routes(footbridge, |exits| (rng.below(1000) as u16, rng.below(exits) as u16));
        assert!(find(&mut session, request(at(0, 0, 128), at(100, -400, 0))).is_some(), "seed {seed}");
    }
}
