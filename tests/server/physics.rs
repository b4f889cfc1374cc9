//! The library's collision, movement and prediction against the real thing.

use ringer::collision::World;
use ringer::level::{Contents, Level};
use ringer::math::Vec3;
use serde_json::Value;

use crate::recording::{MATCH_MAPS, Misses, NO_FALL_DAMAGE, ROWS, Recording};
use crate::support::{Game, maps};

/// One row in a thousand.
const ALLOWED: u64 = ROWS as u64 / 1000;

/// Runs every map before failing, so that one failure does not hide the rest.
fn agrees_on<Map: AsRef<str>>(maps: &[Map], check: impl Fn(&Recording) -> Value) {
    let mut failures = Vec::new();
    for map in maps.iter().map(Map::as_ref) {
        let report = check(&Recording::new(map));
        let wrong = u64::from(ROWS) - report["agreed"].as_u64().unwrap();
        println!("{map}: {wrong} of {ROWS} disagree");
        if wrong > ALLOWED {
            failures.push(format!("{map}: {wrong} disagree, the worst being {:#}", report["worst"][0]));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn every_map() -> Vec<String> {
    let maps = Recording::installed_maps();
    assert!(maps.len() >= 72, "OpenArena has 72 maps, and only these are installed: {maps:?}");
    maps
}

/// Every fourth map, from the one at `first`. `make test-physics` takes them all, which is slow.
fn sampled_maps(first: usize) -> Vec<String> {
    let takes_all = std::env::var_os("PHYSICS_ALL_MAPS").is_some();
    every_map().into_iter().enumerate().filter(|(at, _)| takes_all || at % 4 == first).map(|(_, map)| map).collect()
}

fn steps_agree<Map: AsRef<str>>(maps: &[Map], game: Game, cvars: &[(&str, u32)], options: &[&str]) {
    agrees_on(maps, |recording| {
        recording.steps(game, cvars);
        recording.check("steps", options)
    });
}

#[test]
fn sweeps_agree_on_the_games_maps() {
    agrees_on(&sampled_maps(0), |recording| {
        recording.sweeps();
        recording.check("sweeps", &[])
    });
}

#[test]
fn the_maps_visibility_tables_hide_much_and_nothing_that_a_ray_reaches() {
    let (mut hidden, mut open, mut hidden_though_open) = (0, 0, 0);
    for map in every_map() {
        let world = World::new(Level::from_bsp(&maps::bytes(&map)).unwrap());
        let (entities, visibility) = (world.level().entities(), world.level().visibility());
        let places =
            entities.spawns.iter().map(|spawn| spawn.position).chain(entities.items.iter().map(|item| item.position));
        let in_the_open = places
            .map(|place| place + Vec3::Z * 26.0)
            .filter(|eye| !world.scene().contents(*eye).contains(Contents::SOLID));
        let mut eyes = Vec::new();
        visibility.locate(in_the_open.map(|eye| (eye, [eye; 2])), |eye, cluster| eyes.push((eye, cluster)));
        for (from, to) in eyes.iter().flat_map(|from| eyes.iter().map(move |to| (from, to))) {
            let (is_hidden, is_open) = (visibility.pvs_row(from.1).hides(to.1), world.scene().sees(from.0, to.0));
            hidden += u32::from(is_hidden);
            open += u32::from(is_open);
            hidden_though_open += u32::from(is_hidden && is_open);
        }
    }
    println!("{hidden} lines are hidden and {open} open; {hidden_though_open} are both");
    assert!(hidden > open && hidden_though_open == 0);
}

#[test]
fn steps_agree_with_openarena_on_its_maps() {
    steps_agree(&sampled_maps(1), Game::OpenArena, &[], &["--rules", "openarena"]);
}

#[test]
fn steps_agree_with_quake3_on_the_same_maps() {
    steps_agree(&sampled_maps(2), Game::Quake3, &[], &["--rules", "quake3"]);
}

#[test]
fn steps_agree_under_other_settings() {
    const NO_STRAFE_JUMPS: u32 = 128;
    let maps = ["aggressor", "oa_dm7", "am_thornish"];
    for (game, rules) in [(Game::OpenArena, "openarena"), (Game::Quake3, "quake3")] {
        steps_agree(&maps, game, &[("g_gravity", 400)], &["--rules", rules, "--gravity", "400"]);
        steps_agree(&maps, game, &[("g_speed", 450)], &["--rules", rules]);
        steps_agree(&maps, game, &[("pmove_fixed", 1), ("pmove_msec", 10)], &["--rules", rules, "--fixed-step", "10"]);
    }
    steps_agree(&maps, Game::OpenArena, &[("pmove_float", 0)], &["--set", "round_velocity=1"]);
    let strict = [("dmflags", NO_FALL_DAMAGE | NO_STRAFE_JUMPS)];
    steps_agree(&maps, Game::OpenArena, &strict, &["--set", "strict_acceleration=1"]);
}

#[test]
fn the_wrong_rules_are_found_out() {
    let recording = Recording::new("aggressor");
    recording.steps(Game::OpenArena, &[]);
    let agreed = recording.check("steps", &["--set", "friction=5"])["agreed"].as_u64().unwrap();
    assert!(agreed < u64::from(ROWS) * 9 / 10, "{agreed}");
}

#[test]
fn stock_bots_are_predicted_far_better_than_by_a_straight_line() {
    let mut misses = [Misses::default(); 3];
    MATCH_MAPS.iter().for_each(|map| Recording::new(map).stock_match(3, &mut misses));
    println!("{misses:?}");
    assert!(
        misses.iter().all(|misses| misses.count > 50_000 && misses.gain() >= 0.3),
        "{:?}",
        misses.map(|m| m.gain())
    );
}
