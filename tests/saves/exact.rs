//! A save from the same build goes on exactly as the saved session would have.

use std::path::Path;
use std::process::Command;

use ringer::jobs::SingleThread;
use ringer::math::Rng;
use ringer::nav::PathState;
use ringer::replay::{RecorderState, Replay};
use ringer::session::{LoadOptions, RecordingSettings, Resumption, RewindSettings, Session, verify};

use crate::game::*;

/// Names the save file that a child process is to play on from.
const SAVE_FILE: &str = "RINGER_TEST_SAVE_FILE";

fn resumed(mut session: Session, host: &HostState, save: &[u8]) -> Game {
    assert_eq!(session.load(save, LoadOptions::default()).unwrap().resumption, Resumption::Exact);
    Game { session, host: host.clone() }
}

fn finish_in_this_process(file: &Path) {
    let (host, save): (HostState, Vec<u8>) = postcard::from_bytes(&std::fs::read(file).unwrap()).unwrap();
    let hash = resumed(empty_session(), &host, &save).played_to(FRAMES).host.hash;
    std::fs::write(file, hash.to_le_bytes()).unwrap();
}

#[test]
fn a_match_that_is_saved_at_random_frames_ends_the_same_in_a_new_process() {
    if let Some(file) = std::env::var_os(SAVE_FILE) {
        return finish_in_this_process(file.as_ref());
    }
    let folder = tempfile::tempdir().unwrap();
    let mut rng = Rng::new(1, 0);
    let mut game = Game::new();
    let mut files = Vec::new();
    let (mut while_rebuilding, mut while_pathfinding) = (0, 0);
    // One frame in each eighth of the match.
    for frame in (0..8).map(|eighth| eighth * FRAMES / 8 + rng.below(FRAMES as usize / 8) as u32) {
        game = game.played_to(frame);
        let Game { session, host } = &game;
        while_rebuilding += u32::from(session.navigation_status().waiting_tiles > 0);
        while_pathfinding +=
            host.handles.paths.iter().filter(|it| session.path(**it).unwrap().state == PathState::Computing).count();
        let file = folder.path().join(format!("frame-{frame}"));
        std::fs::write(&file, postcard::to_allocvec(&(host, session.save())).unwrap()).unwrap();
        files.push(file);
    }
    let end = game.played_to(FRAMES).host;
    assert!(end.kills > 3 && end.remarks > 1, "{} kills, {} remarks", end.kills, end.remarks);
    assert!(while_rebuilding > 0 && while_pathfinding > 0, "{while_rebuilding}, {while_pathfinding}");
    assert_eq!(Game::new().played_to(FRAMES).host.hash, end.hash, "saving changed the match");
    for file in files {
        let mut child = Command::new(std::env::current_exe().unwrap());
        let output = child.arg("ends_the_same_in_a_new_process").env(SAVE_FILE, &file).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
        assert_eq!(std::fs::read(&file).unwrap(), end.hash.to_le_bytes(), "{file:?}");
    }
}

/// Whatever is half done in any frame is saved, and a save of a loaded session is as good as the first.
fn check_relay(start: impl Fn() -> Game, fresh: impl Fn() -> Session, every: usize) {
    let mut unbroken = start();
    let mut relayed = start();
    for frame in (0..=FRAMES).step_by(every) {
        unbroken = unbroken.played_to(frame);
        relayed = relayed.played_to(frame);
        assert_eq!(relayed.host.hash, unbroken.host.hash, "by frame {frame}");
        relayed = resumed(fresh(), &relayed.host, &relayed.session.save());
    }
}

#[test]
fn a_match_that_moves_to_a_new_session_every_few_frames_plays_the_same() {
    check_relay(Game::new, empty_session, 11);
}

#[test]
fn so_does_one_that_builds_its_navigation_as_it_plays() {
    let early = || Session::starting_early(&bare_level(), rules(), settings(1), Box::new(SingleThread)).unwrap();
    check_relay(Game::starting_early, early, 23);
    check_relay(Game::starting_early, empty_session, 97);
}

#[test]
fn navigation_from_a_cache_stands_in_for_the_one_that_was_built() {
    let cache = LEVEL.navigation(&rules()).unwrap().to_bytes(LEVEL.world().level());
    let level = bare_level();
    level.load_navigation(&rules(), &cache).unwrap();
    check_relay(Game::new, || Session::new(&level, rules(), settings(1)).unwrap(), 61);
}

#[test]
fn an_unchanged_navmesh_is_not_saved() {
    let mut session = empty_session();
    let unchanged = session.save().len() - session.save_durable().len();
    session.destroy_solids(WALL..WALL + 1).unwrap();
    session.step();
    let changed = session.save().len() - session.save_durable().len();
    assert!(unchanged < 1000 && changed > 2 * unchanged, "{unchanged} and {changed} bytes");
}

#[test]
fn a_running_session_loads_an_earlier_save_and_can_still_restore_a_checkpoint() {
    let game = Game::new().played_to(120);
    let (host, save) = (game.host.clone(), game.session.save());
    let mut game = game.played_to(200);
    let (later, checkpoint) = (game.host.clone(), game.session.checkpoint());
    game.session.set_rewind(RewindSettings { window_ms: 1000, interval_ms: 500 });
    let game = game.played_to(210);
    let hash = game.host.hash;

    let game = resumed(game.session, &host, &save);
    assert_eq!(game.session.rewind_span(), None);
    assert!(game.session.world().scene().sees(at(900.0, 0.0), at(900.0, 0.0).with_z(-99.0)), "the annex is gone");
    let mut game = game.played_to(210);
    assert!(game.host.hash == hash && game.session.rewind_span().is_some());
    game.session.restore(&checkpoint).unwrap();
    assert_eq!(Game { host: later, ..game }.played_to(210).host.hash, hash);
}

fn finished_replay(session: &mut Session) -> Replay {
    let recorder = session.recorder().unwrap();
    let mut bytes = vec![0; recorder.waiting()];
    recorder.drain(&mut bytes);
    Replay::from_bytes(bytes).unwrap()
}

#[test]
fn an_exact_log_that_starts_with_a_load_repeats_and_the_next_load_ends_it() {
    let saved = Game::new().played_to(200);
    let save = saved.session.save();
    for durable_only in [false, true] {
        let mut session = empty_session();
        session.start_recording(RecordingSettings { exact_log: true, ..<_>::default() }).unwrap();
        session.load(&save, LoadOptions { durable_only, ..<_>::default() }).unwrap();
        let mut session = Game { session, host: saved.host.clone() }.played_to(250).session;
        session.load(&save, LoadOptions::default()).unwrap();
        assert_eq!(session.recorder().unwrap().state(), &RecorderState::Stopped);
        let replay = finished_replay(&mut session);
        let verdict = verify(&replay, |_| {}).unwrap();
        assert!(!replay.is_truncated() && verdict.is_identical() && verdict.frames == 50, "{verdict:?}");
    }
}
