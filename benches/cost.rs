//! What a frame of sixteen bots costs a real server: beside the stock bots, or those of an earlier release's module, on the
//! maps named; or else at its worst on every map.

#[allow(dead_code)]
#[path = "../tests/server/support/mod.rs"]
mod support;

use support::{Game, Server, maps};

const BOTS: u32 = 16;
/// The two kinds take turns, so that a noisy spell falls on both.
const ROUNDS: u32 = 3;

/// Microseconds for each bot frame, from a second after the last bot has joined.
fn frames(server: Server, map: &str, seed: u32, seconds: u32, join: &str) -> Vec<f64> {
    let server = server.timed().set("ringer_seed", seed).command(format!("map {map}")).play(3);
    let server = (0..BOTS).fold(server, |server, bot| server.command(join.replace("NAME", &format!("Bot{bot}"))));
    let console = server.play(1).mark("all in").play(seconds).run();
    assert_eq!(console.records("ClientBegin").len(), BOTS as usize, "not all joined on {map}:\n{console}");
    console.after("all in").records("Timed").iter().map(|times| f64::from(times[0]) / 1000.0).collect()
}

fn rivals(module: Option<&str>, map: &str, seed: u32, seconds: u32) -> Vec<f64> {
    let server = Server::new(Game::OpenArena);
    let Some(module) = module else { return frames(server, map, seed, seconds, "addbot Sarge 5 free 0 NAME") };
    let module = std::fs::canonicalize(module).unwrap_or_else(|error| panic!("cannot find {module}: {error}"));
    let server = server.set("ringer_game", module.display()).set("rival_game", Game::OpenArena.path());
    frames(server.set("rival_seed", seed), map, seed, seconds, "rival add NAME 5")
}

fn ringers(map: &str, seed: u32, seconds: u32) -> Vec<f64> {
    frames(Server::new(Game::OpenArena), map, seed, seconds, "ringer add NAME 5")
}

/// The mean, the 99th percentile and the most.
fn summary(mut frames: Vec<f64>) -> [f64; 3] {
    frames.sort_by(f64::total_cmp);
    let count = frames.len();
    [frames.iter().sum::<f64>() / count as f64, frames[count * 99 / 100], frames[count - 1]]
}

fn compare(module: Option<&str>, maps: &[String]) {
    println!("{:18}{:>24}{:>24}{:>14}", "map", "rival: mean, p99, most", "Ringer", "share");
    for map in maps {
        let (theirs, ours): (Vec<_>, Vec<_>) =
            (1..=ROUNDS).map(|seed| (rivals(module, map, seed, 120), ringers(map, seed, 120))).unzip();
        let (theirs, ours) = (summary(theirs.concat()), summary(ours.concat()));
        let columns = |times: [f64; 3]| times.map(|time| format!("{time:8.0}")).concat();
        println!("{map:18}{}{}{:7.2}{:7.2}", columns(theirs), columns(ours), ours[0] / theirs[0], ours[1] / theirs[1]);
    }
}

fn find_worst_frames() {
    println!("{:18}{:>8}{:>8}{:>8}{:>16}", "map", "mean", "p99", "most", "times the mean");
    for map in maps::installed().keys() {
        let [mean, p99, most] = summary(ringers(map, 1, 180));
        println!("{map:18}{mean:8.0}{p99:8.0}{most:8.0}{:16.1}", most / mean);
    }
}

fn main() {
    let words = std::env::args().skip(1).filter(|word| !word.starts_with('-'));
    let (modules, maps): (Vec<String>, Vec<String>) = words.partition(|word| word.ends_with(".so"));
    if maps.is_empty() { find_worst_frames() } else { compare(modules.first().map(String::as_str), &maps) }
}
