//! How long a real server goes without sleeping while navigation is built for four bots, on the real clock and with no
//! seed. The commands that load or restart a map take time of their own, so a server with no bots runs them too.

#[allow(dead_code)]
#[path = "../tests/server/support/mod.rs"]
mod support;

use support::{Console, Game, Server};

const BOTS: u32 = 4;
const ROUNDS: u32 = 3;
const BUILT: &str = "ringer: built navigation";
const PICKUP: &str = "Item: ";
/// How long after the last restart each comes, so that they fall in different stages of a build.
const RESTARTS_MS: [u32; 7] = [200, 400, 700, 1000, 1500, 2200, 3000];

/// The server's work between two sleeps, in milliseconds. A frame lies within one.
struct Spell {
    end: f64,
    length: f64,
}

fn spells(console: &Console) -> Vec<Spell> {
    let spell = |numbers: &Vec<i32>| Spell { end: numbers[0].into(), length: f64::from(numbers[1]) / 1000.0 };
    console.records("Awake").iter().map(spell).collect()
}

fn longest(spells: &[Spell]) -> f64 {
    spells.iter().map(|spell| spell.length).fold(0.0, f64::max)
}

fn live_server(bots: u32) -> Server {
    Server::new(Game::OpenArena).command("map aggressor").ringers(bots).play(1).unseeded().command("live")
}

/// From the spell in which the server starts the game on the map.
fn from_game_start(console: &Console) -> Console {
    console.beyond("InitGame:")
}

/// Prints the command's own length, the longest spell after it, and the seconds until it is built and until a pickup.
fn print_change(console: &Console) {
    let all = spells(&from_game_start(console));
    let began = all[0].end - all[0].length;
    let seconds_to = |rest: &Console| (spells(rest)[0].end - began) / 1000.0;
    let playing = console.beyond(BUILT);
    println!(
        "{:24}{:14.0}{:20.1}{:12.1}{:18.1}",
        "bots, no cache",
        all[0].length,
        longest(&all[1..]),
        seconds_to(&playing),
        seconds_to(&playing.beyond(PICKUP))
    );
}

fn change_map(map: &str) {
    let command = format!("map {map}");
    println!("{command:24}{:>14}{:>20}{:>12}{:>18}", "command, ms", "longest frame, ms", "built, s", "first pickup, s");
    for _ in 0..ROUNDS {
        let alone = spells(&from_game_start(&live_server(0).mark("map").command(&command).play(3).run().after("map")));
        println!("{:24}{:14.0}{:20.1}", "no bots", alone[0].length, longest(&alone[1..]));

        let server = live_server(BOTS).mark("map").command(&command).play_until(BUILT).play_until(PICKUP).play(2);
        let server = server.mark("gravity").set("g_gravity", 700).play_until("start afresh").play(2);
        let console = server.run();
        print_change(&console.after("map"));
        println!("{:24}{:14}{:20.1}", "then g_gravity 700", "", longest(&spells(&console.after("gravity"))));
    }
}

fn restart(map: &str) {
    println!("map_restart, ms, when the last one was {RESTARTS_MS:?} ms ago");
    for (name, bots) in [("no bots", 0), ("bots, during a build", BOTS)] {
        let server = live_server(bots).command(format!("map {map}")).play(1).mark("restarts");
        let again = |server: Server, wait: &u32| server.command(format!("sleep {wait}")).command("map_restart 0");
        let console = RESTARTS_MS.iter().fold(server, again).play(1).run().after("restarts");
        let lengths = console.split("InitGame:").skip(1).map(|rest| format!("{:8.1}", spells(&rest)[0].length));
        println!("{name:24}{}", lengths.collect::<String>());
    }
}

fn main() {
    for map in std::env::args().skip(1).filter(|word| !word.starts_with('-')) {
        change_map(&map);
        restart(&map);
    }
    print!("Load average: {}", std::fs::read_to_string("/proc/loadavg").unwrap_or_default());
}
