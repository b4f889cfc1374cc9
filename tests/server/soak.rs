//! A server that is left running. `make soak` plays a day; otherwise the same script is cut to a few minutes.

use std::time::Duration;

use ringer::replay::Replay;

use crate::support::{Console, Game, Server, replays_in};

/// Maps, with their `g_gametype`.
const ROTATION: [(&str, u32); 12] = [
    ("aggressor", 0),
    ("oa_ctf4ish", 4),
    ("oa_dm4", 3),
    ("wrackdm17", 0),
    ("oa_ctf4ish", 5),
    ("oasago2", 6),
    ("am_thornish", 7),
    ("oa_dm1", 8),
    ("oa_ctf2", 9),
    ("oa_dm7", 10),
    ("oasago2", 11),
    ("oa_dm2", 12),
];
/// What the allocator's own rounding and the length of a file's name can account for.
const SLACK_KB: i32 = 16;

/// Laps of the rotation, and then one match of many rounds, since a change of map unloads the module.
struct Plan {
    maps: usize,
    laps: u32,
    long_rounds: u32,
    round_seconds: u32,
}

const DAY: Plan = Plan { maps: 12, laps: 10, long_rounds: 24, round_seconds: 600 };
const MINUTES: Plan = Plan { maps: 2, laps: 3, long_rounds: 8, round_seconds: 30 };

/// Bots come and go, by command and by filling, around a few that stay.
fn round(server: Server, seconds: u32) -> Server {
    let server = server.set("ringer_fill", 8).command("ringer add Guest 4").play(seconds / 3);
    let server = server.set("ringer_fill", 4).command("ringer kick Guest").play(seconds / 3);
    server.set("ringer_fill", 10).play(seconds / 3)
}

/// Heap in use and resident memory in kilobytes, and open files, at each weighing.
fn weights(console: &Console, stage: &str) -> Vec<Vec<i32>> {
    let weights = console.after(stage).records("Weight");
    println!("{stage}: {weights:?}");
    weights
}

#[test]
fn memory_stays_level_while_maps_modes_and_bots_change() {
    let plan = if std::env::var_os("SOAK").is_some() { DAY } else { MINUTES };
    let mut server = Server::new(Game::OpenArena).allowed(Duration::from_secs(6 * u64::from(plan.round_seconds)));
    server = server.set("bot_nochat", 0).mark("laps");
    for lap in 0..plan.laps {
        for (index, (map, gametype)) in ROTATION[..plan.maps].iter().enumerate() {
            server = server.set("ringer_seed", lap).set("ringer_record", 1 + index % 2).set("g_gametype", gametype);
            server = round(server.command(format!("map {map}")), plan.round_seconds);
        }
        server =
            server.set("ringer_fill", 0).command("ringer kick all").command("map_restart 0").play(1).command("weigh");
    }
    server = server.mark("match").set("ringer_record", 2).set("g_gametype", 4).command("map oa_ctf4ish");
    for _ in 0..plan.long_rounds {
        server = round(server, plan.round_seconds).command("weigh");
    }
    let home = tempfile::tempdir().unwrap();
    let console = server.run_in(home.path());
    assert!(!console.has("missed a frame") && !console.has("ringer: cannot") && !console.has("not recording"));

    let (laps, rounds) = (weights(&console, "laps"), weights(&console, "match"));
    assert_eq!((laps.len() as u32, rounds.len() as u32), (plan.laps, plan.long_rounds));
    assert!(laps.iter().all(|lap| lap[0] <= laps[0][0] + SLACK_KB && lap[2] == laps[0][2]));
    let (early, late) = rounds.split_at(rounds.len() / 2);
    let most = early.iter().map(|round| round[0]).max().unwrap();
    assert!(late.iter().all(|round| round[0] <= most + SLACK_KB && round[2] == early[0][2]));

    let (mut recorded_ms, replays) = (0, replays_in(home.path()));
    for path in &replays {
        let replay = Replay::open(path).unwrap();
        assert!(!replay.is_truncated() && replay.damaged_blocks() == 0, "{}", path.display());
        recorded_ms += replay.span().1 - replay.span().0;
    }
    let played_ms = i64::from((plan.maps as u32 * plan.laps + plan.long_rounds) * plan.round_seconds) * 1000;
    let (kills, joined) = (console.kills_by(0..16), console.split("ringer: added").count() - 1);
    println!("{played_ms} ms played, {recorded_ms} in {} replays; {kills} kills; {joined} bots added", replays.len());
    assert!(recorded_ms > played_ms * 9 / 10 && kills as i64 > played_ms / 60_000);
}

/// The server never lets its clock wrap: a little short of 2^31 ms it drops everyone, and loads the map again.
#[test]
fn bots_play_and_record_until_the_servers_clock_runs_out_and_then_come_back() {
    const LAST_SECOND: u32 = 0x7000_0000 / 1000;
    // Three weeks go by in frames of five seconds, which is the longest that the server allows.
    let server = Server::new(Game::OpenArena).command("devmap aggressor").set("sv_fps", 1).set("timescale", 5);
    let server = server.play((LAST_SECOND - 90) / 5).set("timescale", 1).set("sv_fps", 20).play(5);
    let server = server.mark("late").set("ringer_record", 2).set("ringer_fill", 6).set("ringer_skill", 5).play(180);
    let home = tempfile::tempdir().unwrap();
    let console = server.run_in(home.path());
    assert!(!console.has("missed a frame"), "{console}");
    let kills: Vec<usize> = console.split("due to time wrapping").map(|part| part.kills_by(0..6)).collect();
    assert!(kills[0] >= 3 && kills.len() > 1 && kills[kills.len() - 1] >= 3, "{kills:?}\n{console}");

    let replay = Replay::open(&replays_in(home.path())[0]).unwrap();
    assert!(!replay.is_truncated() && replay.span().1 / 1000 >= i64::from(LAST_SECOND) - 1);
    assert!(ringer::session::verify(&replay, |_| ()).unwrap().is_identical());
}
