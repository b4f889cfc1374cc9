//! What a replay of eight on a real server costs: in bytes, beside the stock bots' thinking, to seek in and to mine.
//! With no maps named, only the bytes, on every map.

#[allow(dead_code)]
#[path = "../tests/server/support/mod.rs"]
mod support;

use std::hint::black_box;
use std::path::Path;

use cpu_time::ThreadTime;
use ringer::math::Rng;
use ringer::replay::mining::MiningReport;
use ringer::replay::{Replay, Sampler};
use support::{Game, Server, maps, replays_in};

const SECONDS: u32 = 600;
const SEEKS: u32 = 2000;

/// Microseconds for a bot frame and for a snapshot.
fn play(map: &str, record: u32, seconds: u32, home: &Path, add: impl FnOnce(Server) -> Server) -> [f64; 2] {
    let server = Server::new(Game::OpenArena).timed().set("ringer_record", record).command(format!("map {map}"));
    let times = add(server.play(3)).play(seconds).run_in(home).records("Timed");
    [0, 1].map(|place| times.iter().map(|frame| f64::from(frame[place])).sum::<f64>() / times.len() as f64 / 1000.0)
}

/// With the microseconds for a snapshot.
fn recorded(map: &str, seconds: u32) -> (Vec<u8>, f64) {
    let home = tempfile::tempdir().unwrap();
    let [_, snapshot] = play(map, 1, seconds, home.path(), |server| server.ringers(8));
    (std::fs::read(&replays_in(home.path())[0]).unwrap(), snapshot)
}

fn best_seconds(mut work: impl FnMut()) -> f64 {
    let mut once = |_| {
        let began = ThreadTime::now();
        work();
        began.elapsed().as_secs_f64()
    };
    (0..5).map(&mut once).fold(f64::MAX, f64::min)
}

fn measure_every_map() {
    let size = |map: &str| recorded(map, SECONDS).0.len() as u32 / (8 * SECONDS);
    let mut sizes: Vec<_> = maps::installed().into_keys().map(|map| (size(&map), map)).collect();
    sizes.sort();
    sizes.iter().for_each(|(size, map)| println!("{map:20}{size:4}"));
    println!("The median of {} maps is {} bytes a player-second", sizes.len(), sizes[sizes.len() / 2].0);
}

fn main() {
    let maps: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if maps.is_empty() {
        return measure_every_map();
    }
    println!("map           bytes a player-second  recording µs  stock bots µs  share  mining, times real time");
    for map in &maps {
        let home = tempfile::tempdir().unwrap();
        let add_stock = |server| (0..8).fold(server, |server: Server, _| server.command("addbot Sarge 5"));
        let [stock, _] = play(map, 0, SECONDS, home.path(), add_stock);
        let [_, bare] = play(map, 0, SECONDS, home.path(), |server| server.ringers(8));
        let (bytes, recording) = recorded(map, SECONDS);
        let mining =
            best_seconds(|| black_box(MiningReport::default()).add("", &Replay::from_bytes(bytes.clone()).unwrap()));
        let (size, cost, speed) = (bytes.len() as u32 / (8 * SECONDS), recording - bare, f64::from(SECONDS) / mining);
        println!("{map:14}{size:21}{cost:14.1}{stock:15.0}{:>7}{speed:25.0}", format!("1/{:.0}", stock / cost));
    }
    for seconds in [60, 3600] {
        let mut sampler = Sampler::new(Replay::from_bytes(recorded(&maps[0], seconds).0).unwrap());
        let ((first, last), mut rng) = (sampler.replay().span(), Rng::new(1, 1));
        let mut seek = |_| black_box(sampler.sample((first + (rng.bits() >> 1) as i64 % (last - first)) as f64)).time;
        let took = best_seconds(|| _ = black_box((0..SEEKS).map(&mut seek).max()));
        println!("A seek to a random time in {seconds} s of {}: {:.0} µs", maps[0], took * 1e6 / f64::from(SEEKS));
    }
}
