//! `ringer_record`.

use ringer::replay::mining::MiningReport;
use ringer::replay::{Phase, Replay, ReplayEvent, ReplayEventKind, Sampler};
use ringer::session::verify;

use crate::support::{Console, Game, Server, replays_in};

fn recording(level: u32, map: &str) -> Server {
    Server::new(Game::OpenArena).set("ringer_record", level).command(format!("map {map}"))
}

fn run(run: impl FnOnce(&std::path::Path) -> Console) -> (Console, Vec<Replay>) {
    let home = tempfile::tempdir().unwrap();
    let console = run(home.path());
    (console, replays_in(home.path()).iter().map(|path| Replay::open(path).unwrap()).collect())
}

fn events(replay: &Replay, kind: ReplayEventKind) -> Vec<ReplayEvent<'static>> {
    replay.events(i64::MIN, i64::MAX).unwrap().into_iter().filter(|event| event.kind == kind).collect()
}

fn sorted(mut deaths: Vec<(i32, i32)>) -> Vec<(i32, i32)> {
    deaths.sort();
    deaths
}

fn deaths(replay: &Replay) -> Vec<(i32, i32)> {
    let slot = |player: Option<u16>| player.map_or(1022, i32::from);
    sorted(events(replay, ReplayEventKind::DEATH).iter().map(|death| (slot(death.other), slot(death.player))).collect())
}

fn seconds(replay: &Replay) -> i64 {
    (replay.span().1 - replay.span().0) / 1000
}

#[test]
fn ten_minutes_of_eight_are_small_and_have_the_kills_of_the_log() {
    let (console, replays) = run(|home| recording(1, "aggressor").ringers(8).play(600).run_in(home));
    let [replay] = &replays[..] else { panic!("{console}") };
    assert!(!replay.is_truncated() && !replay.has_log() && seconds(replay) >= 599);
    assert!(replay.byte_count() <= 200 * 8 * 600, "{} bytes", replay.byte_count());
    assert_eq!(deaths(replay), sorted(console.deaths()));

    let mut report = MiningReport::default();
    report.add("", replay);
    for (cause, means) in [("railgun", "MOD_RAILGUN"), ("rocketlauncher", "MOD_ROCKET"), ("shotgun", "MOD_SHOTGUN")] {
        let logged = console.lines().filter(|line| line.starts_with("Kill:") && line.contains(means)).count();
        assert_eq!(report.matches.causes[cause], logged as u64, "{cause}");
    }
}

#[test]
fn every_frame_is_as_the_log_has_it_and_the_bots_repeat_themselves() {
    let (_, replays) = run(|home| recording(2, "oa_dm1").ringers(8).play(600).run_in(home));
    let (mut sampler, mut place, mut angle) = (Sampler::new(&replays[0]), 0.0f32, 0.0f32);
    let verdict = verify(&replays[0], |truth| {
        let shown = sampler.sample(truth.time as f64);
        let places = |it: &ringer::frame::Snapshot| -> Vec<_> {
            let mut movers = it.movers.clone();
            movers.sort_by_key(|mover| mover.model);
            let players = it.players.iter().map(|player| player.body.origin);
            let things = it.missiles.iter().map(|it| it.position).chain(it.items.iter().map(|item| item.position));
            players.chain(things).chain(movers.iter().map(|mover| mover.origin)).collect()
        };
        assert_eq!(places(shown).len(), places(truth).len());
        place = places(shown).iter().zip(places(truth)).map(|(a, b)| a.distance(b)).fold(place, f32::max);
        let turns = shown.players.iter().zip(&truth.players).map(|(a, b)| a.body.view.turn_to(b.body.view).length());
        angle = turns.fold(angle, f32::max);
    });
    let verdict = verdict.unwrap();
    println!("{} frames; the worst errors are {place} units and {angle} degrees", verdict.frames);
    assert!(verdict.is_identical() && verdict.frames > 11_900 && verdict.other_build.is_none(), "{verdict:?}");
    assert!(place <= 0.125 && angle <= 0.1, "{place} units, {angle} degrees");
}

#[test]
fn stock_bots_alone_are_recorded_with_their_names_chat_and_phases() {
    let server = recording(1, "aggressor").set("bot_nochat", 0).set("g_doWarmup", 1).set("g_warmup", 10);
    let server =
        server.set("fraglimit", 5).command("map_restart 0").play(3).command("addbot Sarge 5 free 0 ^1^aSe\u{f1}or");
    let server =
        ["Grunt", "Major", "Kyonshi"].iter().fold(server, |server, bot| server.command(format!("addbot {bot} 5")));
    let (console, replays) = run(|home| server.play(200).run_in(home));
    let phases: Vec<_> =
        replays.iter().flat_map(|it| events(it, ReplayEventKind::PHASE)).map(|it| Phase::numbered(it.amount)).collect();
    assert!(phases.windows(3).any(|run| run == [Phase::Warmup, Phase::Match, Phase::Over]), "{phases:?}\n{console}");
    let said: Vec<_> = replays.iter().flat_map(|replay| events(replay, ReplayEventKind::CHAT)).collect();
    assert!(!said.is_empty() && said.len() <= console.lines().filter(|line| line.starts_with("say: ")).count());
    let mut sampler = Sampler::new(&replays[0]);
    sampler.sample(f64::MAX);
    assert!(sampler.frame().name(0).starts_with("Se") && sampler.frame().name(1) == "Grunt");
}

#[test]
fn a_killed_server_loses_at_most_five_seconds() {
    let (console, replays) = run(|home| recording(2, "aggressor").ringers(4).play(64).run_and_kill_in(home));
    assert!(replays[0].is_truncated() && seconds(&replays[0]) >= 59, "{} s", seconds(&replays[0]));
    let kept = deaths(&replays[0]);
    assert_eq!(kept, sorted(console.deaths()[..kept.len()].to_vec()));
    assert!(verify(&replays[0], |_| {}).unwrap().is_identical());
}

#[test]
fn a_full_disk_stops_the_recording_and_not_the_game() {
    let server = recording(1, "aggressor").ringers(8).command("disk 100000").play(120).mark("full").play(30);
    let (console, replays) = run(|home| server.run_in(home));
    console.expect("the recording has stopped, and the game goes on: cannot write");
    assert!(console.after("full").kills_by(0..8) > 5);
    assert!(replays[0].is_truncated() && seconds(&replays[0]) > 30 && replays[0].damaged_blocks() == 0);
}

#[test]
fn the_cvar_can_change_during_a_match() {
    let server = recording(0, "aggressor").ringers(2).play(5);
    let server = [1, 0, 2].into_iter().fold(server, |server, level| server.set("ringer_record", level).play(10));
    let (_, replays) = run(|home| server.run_in(home));
    let found: Vec<_> = replays.iter().map(|it| (it.has_log(), it.is_truncated(), seconds(it) >= 8)).collect();
    assert_eq!(found, [(false, false, true), (true, false, true)]);
    assert!(verify(&replays[1], |_| {}).unwrap().is_identical());
}
