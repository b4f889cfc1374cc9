//! What is mined from a replay is what the server logged.

use ringer::replay::Replay;
use ringer::replay::mining::{MiningReport, PlayerStats};

use crate::support::modes::{MODES, Mode};
use crate::support::{Console, Game, Server, replays_in};

const PLAYERS: i32 = 6;

/// Kills, team kills, takes, returns and captures.
type Figures = [u64; 5];

/// The label of the mode's lines in the log, the column of the player, and the events that are a take, a return and a
/// capture. The event is two columns after the player.
fn log_format(mode: &Mode) -> (&'static str, usize, [&'static [i32]; 3]) {
    match mode.gametype {
        4 => ("CTF", 0, [&[0], &[2], &[1]]),
        5 => ("1FCTF", 0, [&[0], &[], &[1]]),
        6 => ("OBELISK", 0, [&[], &[], &[3]]),
        7 => ("HARVESTER", 0, [&[3], &[], &[0]]),
        9 => ("CTF_ELIMINATION", 1, [&[0], &[2], &[1]]),
        11 => ("DD", 0, [&[0, 1], &[], &[]]),
        12 => ("DOM", 0, [&[0], &[], &[]]),
        _ => ("", 0, [&[]; 3]),
    }
}

fn logged(console: &Console, mode: &Mode, slot: i32) -> Figures {
    let team = |slot| console.player_info(slot, "t");
    let victims = console.deaths().into_iter().filter(|(killer, victim)| *killer == slot && *victim != slot);
    let (friends, enemies): (Vec<_>, Vec<_>) = victims.partition(|(_, victim)| team(*victim) == team(slot));
    let (label, column, events) = log_format(mode);
    let records = console.records(label);
    let count =
        |events: &[i32]| records.iter().filter(|it| it[column] == slot && events.contains(&it[column + 2])).count();
    let [takes, returns, captures] = events.map(count);
    [enemies.len(), friends.len(), takes, returns, captures].map(|count| count as u64)
}

fn mined(report: &MiningReport, slot: i32) -> Figures {
    let figures = |it: &PlayerStats| [it.kills, it.team_kills, it.takes, it.returns, it.scores];
    let phases =
        [&report.matches, &report.warmup].map(|phase| phase.players.get(&format!("Ringer{slot}")).map(figures));
    std::array::from_fn(|figure| phases.iter().flatten().map(|phase| phase[figure]).sum())
}

#[test]
fn kills_team_kills_takes_and_captures_are_those_of_the_log_in_every_team_mode() {
    let mut totals = Figures::default();
    let mut differences = Vec::new();
    for mode in MODES.iter().filter(|mode| mode.teams) {
        let home = tempfile::tempdir().unwrap();
        let server = Server::new(Game::OpenArena).set("ringer_record", 1).set("g_friendlyFire", 1);
        let map = if mode.maps.contains(&"oa_ctf4ish") { "oa_ctf4ish" } else { "aggressor" };
        // One side is weaker, so that there are captures. Splash that hurts friends is left on in every mode.
        let add =
            |server: Server, slot| server.command(format!("ringer add Ringer{slot} {}", ["5 red", "1 blue"][slot % 2]));
        let server = (0..PLAYERS as usize).fold(mode.start(server.set("elimination_selfdamage", 4), map), add);
        let console = server.play(240).run_in(home.path());
        let mut report = MiningReport::default();
        replays_in(home.path()).iter().for_each(|path| report.add("", &Replay::open(path).unwrap()));
        for slot in 0..PLAYERS {
            let logged = logged(&console, mode, slot);
            let mined = mined(&report, slot);
            differences.extend((mined != logged).then(|| format!("{} {slot}: {mined:?} for {logged:?}", mode.name)));
            totals = std::array::from_fn(|figure| totals[figure] + logged[figure]);
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
    assert!(totals.iter().all(|total| *total > 0), "{totals:?}");
}

#[test]
fn players_have_their_names_from_the_first_frame_after_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let server = Server::new(Game::OpenArena).set("ringer_record", 1).command("map aggressor").ringers(3);
    server.play(3).command("map_restart 0").play(3).run_in(home.path());
    let paths = replays_in(home.path());
    assert_eq!(paths.len(), 2);
    for replay in paths.iter().map(|path| Replay::open(path).unwrap()) {
        let mut decoder = replay.decoder();
        while let Some(frame) = decoder.advance() {
            assert!(frame.players().all(|it| frame.name(it.id) == format!("Ringer{}", it.id)), "at {}", frame.time);
        }
    }
}
