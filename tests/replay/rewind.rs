use std::sync::Arc;

use ringer::brain::Tuning;
use ringer::frame::{Command, EventKind};
use ringer::math::{Bounds, Vec3};
use ringer::nav::PathRequest;
use ringer::replay::{Phase, RecorderState, Replay, ReplayError, ReplayEvent, ReplayEventKind};
use ringer::session::{ChatScope, Handle, RecordingSettings, RewindSettings, verify};

use crate::scripted_host::{FRAME_MS, START, ScriptedHost, at, frames};

fn duel(settings: RecordingSettings, interval_ms: i64) -> ScriptedHost {
    let mut host = ScriptedHost::with(2, RecordingSettings { exact_log: true, ..settings });
    host.session.set_rewind(RewindSettings { window_ms: 10_000, interval_ms });
    host.add_bot(0);
    host.add_bot(1);
    host
}

fn rewind(host: &mut ScriptedHost, to: i64) {
    host.snapshot = host.session.rewind(START + to).unwrap().snapshot;
}

#[test]
fn the_same_inputs_give_the_same_commands_and_the_same_movie() {
    let mut host = duel(RecordingSettings::default(), 0);
    host.run(3350);
    let first_time = host.run(9000);
    for _ in 0..2 {
        rewind(&mut host, 3350);
        assert!(host.run(9000) == first_time);
    }
    let mut straight = duel(RecordingSettings::default(), 0);
    straight.run(12_350);
    assert!(frames(&host.replay()) == frames(&straight.replay()));
}

/// One frame of a host that makes every kind of call now and then. It gives what the host is told.
fn busy_frame(host: &mut ScriptedHost, bot: Handle) -> (Vec<Command>, usize) {
    let frame = (host.snapshot.time - START) / FRAME_MS;
    let commands = host.step();
    let session = &mut host.session;
    let place = at(frame as f32 * 4.0 - 300.0, -200.0);
    let mut reported = 0;
    match frame % 40 {
        3 => _ = session.add_obstacle(Bounds::new(place, place + 30.0)).unwrap(),
        5 => _ = session.find_path(PathRequest { from: at(-400.0, -200.0), to: place, ..Default::default() }).unwrap(),
        8 | 11 => reported = session.changed_paths().count(),
        13 => session.hear_chat(1, ChatScope::All, "hello").unwrap(),
        17 => session.record_event(ReplayEvent { text: "mine".into(), ..Default::default() }).unwrap(),
        19 => session.record_phase(if frame < 40 { Phase::Warmup } else { Phase::Match }),
        23 => session.send_bot(bot, Some(place)).unwrap(),
        29 => {
            let file = format!("[dodging]\nshortest_ms = {}", 100 + frame);
            session.set_tuning(bot, Arc::new(Tuning::from_toml(file.as_bytes()).unwrap().0)).unwrap();
        }
        _ => {}
    }
    if frame == 70 || frame == 74 {
        session.recorder().unwrap().set_paused(frame == 70);
    }
    (commands, reported)
}

#[test]
fn every_frame_of_a_busy_host_is_rewound_to_exactly() {
    const FRAMES: usize = 130;
    let start = || {
        let mut host = ScriptedHost::with(3, RecordingSettings { exact_log: true, ..Default::default() });
        host.session.set_rewind(RewindSettings { window_ms: 10_000, interval_ms: 0 });
        let bots = [0, 2].map(|player| host.add_bot(player));
        (host, bots[0])
    };
    let (mut straight, bot) = start();
    let told: Vec<_> = (0..FRAMES).map(|_| busy_frame(&mut straight, bot)).collect();
    assert!(told.iter().any(|(_, reported)| *reported > 0));

    let (mut host, bot) = start();
    (0..FRAMES).for_each(|_| drop(busy_frame(&mut host, bot)));
    // In this order the last rewinds do not undo all that the others have recorded.
    for frame in (1..FRAMES).rev().chain([20, 50, 73, 99]) {
        rewind(&mut host, frame as i64 * FRAME_MS);
        // A rewind leaves the recorder paused or not, as it finds it.
        host.session.recorder().unwrap().set_paused((71..=74).contains(&frame));
        let again: Vec<_> = (frame..FRAMES).map(|_| busy_frame(&mut host, bot)).collect();
        assert!(again == told[frame..], "from frame {frame}");
    }
    let replay = host.replay();
    assert!(frames(&replay) == frames(&straight.replay()));
    assert!(verify(&replay, |_| {}).unwrap().is_identical());
}

#[test]
fn a_handle_from_before_the_checkpoint_still_works_and_a_later_one_is_stale() {
    let mut host = duel(RecordingSettings::default(), 0);
    let obstacle = |host: &mut ScriptedHost| {
        host.run(200);
        host.session.add_obstacle(Bounds::new(Vec3::splat(-90.0), Vec3::splat(-30.0))).unwrap()
    };
    let [first, dropped] = [(); 2].map(|()| obstacle(&mut host));
    host.run(200);
    rewind(&mut host, 300);
    let second = obstacle(&mut host);
    host.run(400);
    rewind(&mut host, 700);
    assert!(host.session.remove_obstacle(dropped).is_err());
    assert!(host.session.remove_obstacle(first).is_ok() && host.session.remove_obstacle(second).is_ok());
}

#[test]
fn a_limit_in_bytes_shortens_the_window() {
    let mut host = duel(RecordingSettings::default(), 0);
    host.run(12_000);
    let limit = host.session.rewind_bytes() / 3;
    host.session.limit_rewind(limit);
    for _ in 0..300 {
        host.step();
        assert!(host.session.keep_blob(&[7; 100]) && host.session.rewind_bytes() <= limit);
    }
    let (oldest, newest) = host.session.rewind_span().unwrap();
    assert!((1000..5000).contains(&(newest - oldest)), "{}", newest - oldest);
    assert!(!host.session.keep_blob(&vec![0; limit]), "a blob over the limit is refused");
    assert_eq!(host.session.rewind(oldest).unwrap().blob, [7; 100]);

    host.session.limit_rewind(1000);
    host.step();
    let refusal = host.session.rewind(newest).err().unwrap();
    assert!(refusal.to_string().contains("the limit of 1000 bytes"), "{refusal}");
}

/// The history that is to be kept. Its handles differ according to how many were made before.
fn play_new_history(host: &mut ScriptedHost) {
    host.body(1).origin = at(-300.0, 200.0);
    let obstacle = host.session.add_obstacle(Bounds::new(Vec3::splat(-90.0), Vec3::splat(-30.0))).unwrap();
    host.session
        .move_obstacle(obstacle, Bounds::new(Vec3::new(-200.0, -600.0, 0.0), Vec3::new(-150.0, 300.0, 99.0)))
        .unwrap();
    host.session.hear_chat(0, ChatScope::All, "kept").unwrap();
    host.run(4000);
}

#[test]
fn only_the_new_history_is_left_in_a_file_or_in_drained_bytes() {
    let mut straight = duel(RecordingSettings::default(), 0);
    straight.run(7000);
    play_new_history(&mut straight);
    let wanted = straight.replay();

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.replay");
    for (to_file, drained) in [(true, false), (false, false), (false, true)] {
        let mut host = duel(RecordingSettings { path: to_file.then(|| path.clone()), ..Default::default() }, 1000);
        host.run(7500);
        host.session.hear_chat(0, ChatScope::All, "dropped").unwrap();
        let dropped_path = host.session.find_path(PathRequest::default()).unwrap();
        host.run(9000);
        drained.then(|| host.drain());
        rewind(&mut host, 7999);
        play_new_history(&mut host);
        assert!(host.session.path(dropped_path).is_err());

        let polled = host.bytes();
        let bytes = if to_file { std::fs::read(&path).unwrap() } else { polled };
        assert_eq!(bytes.len() > wanted.byte_count() + 200, drained, "what was never drained is taken back");
        // Without its last byte it has no index.
        for length in [bytes.len(), bytes.len() - 1] {
            let replay = Replay::from_bytes(bytes[..length].into()).unwrap();
            assert!(frames(&replay) == frames(&wanted) && replay.damaged_blocks() == 0);
            let verdict = verify(&replay, |_| {}).unwrap();
            assert!(verdict.is_identical() && verdict.frames == 220, "{verdict:?}");
        }
    }
}

#[test]
fn the_host_gets_the_world_its_blob_and_the_events_newest_first() {
    let mut host = duel(RecordingSettings::default(), 500);
    host.run(1000);
    host.add_event(EventKind::Pad, 0);
    let then = host.snapshot.clone();
    host.step();
    assert!(host.session.keep_blob(b"mine"));
    host.add_event(EventKind::Jump, 0);
    host.step();
    assert!(!host.session.keep_blob(b"no checkpoint"));
    host.run(900);
    host.add_event(EventKind::Land, 1);
    host.step();
    host.session.hear_chat(1, ChatScope::All, "not yet in a frame").unwrap();

    let rewound = host.session.rewind(START + 1200).unwrap();
    assert_eq!((&rewound.snapshot, &rewound.blob[..]), (&then, &b"mine"[..]));
    assert_eq!(
        rewound.undo.iter().map(|event| event.kind).collect::<Vec<_>>(),
        [ReplayEventKind::CHAT, ReplayEventKind::LAND, ReplayEventKind::JUMP]
    );
    host.snapshot = rewound.snapshot;
    host.step();
    assert_eq!(host.session.rewind(START).unwrap().undo.len(), 1, "the pad, once");
}

#[test]
fn the_window_is_bounded_and_a_refusal_changes_nothing() {
    let mut host = duel(RecordingSettings::default(), 0);
    host.run(30_050);
    assert_eq!(host.session.rewind_span(), Some((START + 20_000, START + 30_000)));
    let refusal = host.session.rewind(START + 19_999).err().unwrap();
    assert!(refusal.to_string().contains("the oldest checkpoint is at 30000 ms"), "{refusal}");
    assert_eq!(frames(&host.replay()).len(), 601);
}

#[test]
fn a_hosts_own_checkpoints_cut_the_recording_too() {
    let mut host = duel(RecordingSettings::default(), 0);
    host.run(2000);
    let early = host.session.checkpoint();
    let then = host.snapshot.clone();
    host.run(6000);
    let late = host.session.checkpoint();
    host.session.restore(&early).unwrap();
    host.snapshot = then;
    host.run(1000);
    host.session.restore(&late).unwrap();
    assert_eq!(*host.session.recorder().unwrap().state(), RecorderState::Failed(ReplayError::DroppedFuture));
    let replay = host.replay();
    assert_eq!((verify(&replay, |_| {}).unwrap().frames, replay.is_truncated()), (60, false));
}

#[test]
fn an_exact_log_cannot_start_late() {
    let mut host = ScriptedHost::new(1);
    host.step();
    host.session.recorder().unwrap().stop();
    host.drain();
    let refusal = host.session.start_recording(RecordingSettings { exact_log: true, ..Default::default() });
    assert!(refusal.unwrap_err().to_string().contains("must start before"));
}
