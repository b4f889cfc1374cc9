//! Sweeps beside the stock server's on every installed map, and prediction beside a straight line.
//! `make bench` builds what this needs and runs it.

#[allow(dead_code)]
#[path = "../tests/server/recording.rs"]
mod recording;
#[allow(dead_code)]
#[path = "../tests/server/support/mod.rs"]
mod support;

use recording::{HORIZONS_MS, MATCH_MAPS, Misses, Recording};
use support::Game;

const MATCH_MINUTES: u32 = 10;

fn main() {
    speed();
    prediction();
}

fn speed() {
    let mut rows = [("sight", Vec::new()), ("player", Vec::new()), ("step", Vec::new())];
    for map in Recording::installed_maps() {
        let recording = Recording::new(&map);
        let sweeps = (recording.sweeps(), recording.check("sweeps", &[]));
        let steps = (recording.steps(Game::OpenArena, &[]), recording.check("steps", &[]));
        for ((kind, times), (console, report)) in rows.iter_mut().zip([&sweeps, &sweeps, &steps]) {
            times.push([f64::from(console.records(kind)[0][0]), report["ns"][*kind].as_f64().unwrap()]);
        }
    }
    println!("Nanoseconds for one, as a geometric mean over {} maps", rows[0].1.len());
    println!("{:8}{:>9}{:>9}{:>9}   least and most", "", "server", "Ringer", "ratio");
    for (kind, times) in rows {
        let mean =
            |side: usize| libm::exp(times.iter().map(|pair| libm::log(pair[side])).sum::<f64>() / times.len() as f64);
        let ratios = || times.iter().map(|[server, ringer]| server / ringer);
        let (least, most) = (ratios().fold(f64::MAX, f64::min), ratios().fold(0.0, f64::max));
        println!("{kind:8}{:9.0}{:9.0}{:9.1}   {least:.1} to {most:.1}", mean(0), mean(1), mean(0) / mean(1));
    }
}

fn prediction() {
    let mut misses = [Misses::default(); 3];
    MATCH_MAPS.iter().for_each(|map| Recording::new(map).stock_match(MATCH_MINUTES, &mut misses));
    println!("\nMean error in units, over {} frames of stock bots", misses[0].count);
    println!("{:>8}{:>15}{:>9}{:>9}", "ahead", "straight line", "Ringer", "lower");
    for (ahead, misses) in HORIZONS_MS.iter().zip(misses) {
        let [line, predicted] = [misses.straight_line, misses.predicted].map(|sum| sum / f64::from(misses.count));
        println!("{ahead:5} ms{line:15.1}{predicted:9.1}{:8.0}%", 100.0 * misses.gain());
    }
}
