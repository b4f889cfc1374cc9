//! A mod's QVM under the drop-in module, beside the server's own interpreter and compiler.
//! `make bench-bytecode QVMS=...` builds what this needs and runs it.

#[allow(dead_code)]
#[path = "../tests/server/support/mod.rs"]
mod support;

use std::fs;
use std::time::{Duration, Instant};

use support::{Game, Server};

const BOTS: [&str; 8] = ["Sarge", "Major", "Grunt", "Kyonshi", "Merman", "Sergei", "Gargoyle", "Grism"];
const SECONDS: u32 = 90;
const FRAMES_PER_SECOND: u32 = 20;
const TURNS: usize = 3;

/// The whole run's time, with the mod's own bots playing for so many seconds.
fn time(qvm: &str, vm_game: &str, seconds: u32) -> f64 {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir_all(home.path().join("bytecode/vm")).unwrap();
    fs::copy(qvm, home.path().join("bytecode/vm/qagame.qvm")).unwrap_or_else(|error| panic!("{qvm}: {error}"));
    let server =
        Server::new(Game::OpenArena).in_mod("bytecode").launched_with("vm_game", vm_game).set("ringer_game", "");
    let server = server.allowed(Duration::from_secs(600)).command("map aggressor");
    let server = BOTS.iter().fold(server, |server, name| server.command(format!("addbot {name} 5"))).play(3);
    let started = Instant::now();
    let console = server.play(seconds).run_in(home.path());
    assert_eq!(console.has("as bytecode"), vm_game == "0", "{console}");
    assert!(seconds == 0 || console.deaths().len() >= 10, "{console}");
    started.elapsed().as_secs_f64()
}

fn main() {
    let qvms: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    assert!(!qvms.is_empty(), "name some mods' qagame.qvm files: make bench-bytecode QVMS=...");
    println!("Microseconds for a server frame with {} of the mod's own bots, the median of {TURNS} turns", BOTS.len());
    println!("{:>12}{:>10}{:>8}{:>22}", "interpreter", "compiler", "Ringer", "share of interpreter");
    for qvm in qvms {
        let turn = || ["1", "2", "0"].map(|vm_game| time(&qvm, vm_game, SECONDS) - time(&qvm, vm_game, 0));
        let turns = [(); TURNS].map(|()| turn());
        let [interpreter, compiler, ringer] = std::array::from_fn(|way| {
            let mut times = turns.map(|turn| turn[way]);
            times.sort_by(f64::total_cmp);
            1e6 * times[TURNS / 2] / f64::from(SECONDS * FRAMES_PER_SECOND)
        });
        println!("{interpreter:12.0}{compiler:10.0}{ringer:8.0}{:22.2}  {qvm}", ringer / interpreter);
    }
}
