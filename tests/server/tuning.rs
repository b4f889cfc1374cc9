//! Tuning files on the server: `ringer_tuning` for all the bots, and `ringer tune` for one.

use std::fs;

use ringer::brain::Tuning;

use crate::support::{Console, Game, Server};

const CLUMSY: &str = "[limits.reaction]\nexpert_ms = 1500\n[limits.hand]\nexpert_tremor = 15\n";

fn on_a_map() -> Server {
    Server::new(Game::OpenArena).set("ringer_seed", 1).command("map aggressor")
}

fn run_with(files: &[(&str, &str)], server: Server) -> Console {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("baseoa/ringer");
    fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    server.run_in(home.path())
}

#[test]
fn the_printed_defaults_play_the_same_match_as_no_file() {
    let log = |files| {
        let console = run_with(files, on_a_map().ringers(4).play(90));
        assert!(console.deaths().len() >= 5, "{console}");
        assert_eq!(console.has("using the tuning ringer/tuning.toml"), !files.is_empty(), "{console}");
        (console.deaths(), console.records("Item"))
    };
    let defaults = Tuning::default().to_toml();
    let printed = [("tuning.toml", defaults.as_str())];
    let untuned = log(&[]);
    assert_eq!(log(&printed), untuned);
    assert_ne!(log(&[("tuning.toml", "items.loyalty = 3")]), untuned);
}

#[test]
fn two_tunings_play_each_other_through_a_map_change() {
    let server = on_a_map().ringers(2).command("ringer tune Ringer0 ringer/clumsy.toml").play(1);
    let server = server.command("map oa_dm4").mark("first").play(900).mark("swapped");
    let server = server.set("ringer_tuning", "ringer/clumsy.toml").command("ringer tune Ringer0 ringer/usual.toml");
    let console = run_with(&[("clumsy.toml", CLUMSY), ("usual.toml", "")], server.play(900));
    let [first, second] =
        ["first", "swapped"].map(|mark| [0, 1].map(|slot| console.after(mark).kills_by(slot..slot + 1)));
    assert!(first[1] >= 15 + 3 * first[0] && second[0] >= 15 + 3 * second[1], "{first:?}, then {second:?}");
}

#[test]
fn faults_in_a_tuning_are_named_and_the_bots_play_on() {
    let files = [("tuning.toml", "[items]\nzest = 1\nloyalty = 2\n"), ("bad.toml", "items.loyalty = 0")];
    let server = on_a_map().ringers(1).play(2).command("ringer tune Ringer0 ringer/bad.toml");
    let console = run_with(&files, server.set("ringer_tuning", "nowhere.toml").play(2).mark("later").play(30));
    console.expect("ringer/tuning.toml, line 2: items.zest is not a key, and is passed over");
    console.expect("not using the tuning ringer/bad.toml: line 1: items.loyalty must be from 1 to 5");
    console.expect("not using the tuning nowhere.toml: it cannot be read");
    assert!(!console.after("later").records("Item").is_empty(), "{console}");
}
