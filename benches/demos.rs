//! What recording demos of 16 players costs a real server, in time and in bytes.

#[allow(dead_code)]
#[path = "../tests/server/support/mod.rs"]
mod support;

use support::{Game, Server, demos_in, multiviews_in};

const SECONDS: u32 = 300;

fn main() {
    println!("map           µs a frame: mean  median  99th percentile   MB in ten minutes: demo  multiview");
    for map in std::env::args().skip(1).filter(|word| !word.starts_with('-')) {
        let home = tempfile::tempdir().unwrap();
        let server = Server::new(Game::OpenArena).timed().set("ringer_demos", 1).set("g_gametype", 4);
        let console = server.command(format!("map {map}")).ringers(16).play(SECONDS).run_in(home.path());
        let mut times: Vec<f64> = console.records("Demo").iter().map(|frame| f64::from(frame[0]) / 1000.0).collect();
        times.sort_by(f64::total_cmp);
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        let [demo, multiview] = [demos_in, multiviews_in]
            .map(|files| files(home.path())[0].metadata().unwrap().len() as f64 * 600.0 / f64::from(SECONDS) / 1e6);
        println!("{map:14}{mean:16.1}{median:8.1}{slow:17.1}{demo:26.1}{multiview:11.1}");
    }
}
