use ringer::frame::EventKind;
use ringer::math::{Bounds, Vec3};
use ringer::nav::PathRequest;
use ringer::replay::{RecorderState, Replay, ReplayError, ReplayEventKind};
use ringer::session::{ChatScope, RecordingSettings, RewindSettings, verify};

use crate::studio::{START, Studio, at, frames};

fn duel(settings: RecordingSettings, interval_ms: i64) -> Studio {
    let mut studio = Studio::with(2, RecordingSettings { exact_log: true, ..settings });
    studio.session.set_rewind(RewindSettings { window_ms: 10_000, interval_ms });
    studio.add_bot(0);
    studio.add_bot(1);
    studio
}

fn rewind(studio: &mut Studio, to: i64) {
    studio.snapshot = studio.session.rewind(START + to).unwrap().snapshot;
}

#[test]
fn the_same_inputs_give_the_same_commands_and_the_same_movie() {
    let mut studio = duel(RecordingSettings::default(), 0);
    studio.run(3350);
    let first_time = studio.run(9000);
    for _ in 0..2 {
        rewind(&mut studio, 3350);
        assert!(studio.run(9000) == first_time);
    }
    let mut straight = duel(RecordingSettings::default(), 0);
    straight.run(12_350);
    assert!(frames(&studio.replay()) == frames(&straight.replay()));
}

/// The history that is to be kept. Its handles differ according to how many were made before.
fn go_on_otherwise(studio: &mut Studio) {
    studio.body(1).origin = at(-300.0, 200.0);
    let obstacle = studio.session.add_obstacle(Bounds::new(Vec3::splat(-90.0), Vec3::splat(-30.0))).unwrap();
    studio
        .session
        .move_obstacle(obstacle, Bounds::new(Vec3::new(-200.0, -600.0, 0.0), Vec3::new(-150.0, 300.0, 99.0)))
        .unwrap();
    studio.session.hear_chat(0, ChatScope::All, "kept").unwrap();
    studio.run(4000);
}

#[test]
fn only_the_new_history_is_left_in_a_file_or_in_drained_bytes() {
    let mut straight = duel(RecordingSettings::default(), 0);
    straight.run(7000);
    go_on_otherwise(&mut straight);
    let wanted = straight.replay();

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.replay");
    for (to_file, drained) in [(true, false), (false, false), (false, true)] {
        let mut studio = duel(RecordingSettings { path: to_file.then(|| path.clone()), ..Default::default() }, 1000);
        studio.run(7500);
        studio.session.hear_chat(0, ChatScope::All, "dropped").unwrap();
        let dropped_path = studio.session.find_path(PathRequest::default()).unwrap();
        studio.run(9000);
        drained.then(|| studio.drain());
        rewind(&mut studio, 7999);
        go_on_otherwise(&mut studio);
        assert!(studio.session.path(dropped_path).is_err());

        let polled = studio.bytes();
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
    let mut studio = duel(RecordingSettings::default(), 500);
    studio.run(1000);
    studio.tell(EventKind::Pad, 0);
    let then = studio.snapshot.clone();
    studio.step();
    assert!(studio.session.keep_blob(b"mine"));
    studio.tell(EventKind::Jump, 0);
    studio.step();
    assert!(!studio.session.keep_blob(b"no checkpoint"));
    studio.run(900);
    studio.tell(EventKind::Land, 1);
    studio.step();
    studio.session.hear_chat(1, ChatScope::All, "not yet in a frame").unwrap();

    let rewound = studio.session.rewind(START + 1200).unwrap();
    assert_eq!((&rewound.snapshot, &rewound.blob[..]), (&then, &b"mine"[..]));
    assert_eq!(
        rewound.undo.iter().map(|event| event.kind).collect::<Vec<_>>(),
        [ReplayEventKind::CHAT, ReplayEventKind::LAND, ReplayEventKind::JUMP]
    );
    studio.snapshot = rewound.snapshot;
    studio.step();
    assert_eq!(studio.session.rewind(START).unwrap().undo.len(), 1, "the pad, once");
}

#[test]
fn the_window_is_bounded_and_a_refusal_changes_nothing() {
    let mut studio = duel(RecordingSettings::default(), 0);
    studio.run(30_050);
    assert_eq!(studio.session.rewind_span(), Some((START + 20_000, START + 30_000)));
    let refusal = studio.session.rewind(START + 19_999).err().unwrap();
    assert!(refusal.to_string().contains("the oldest checkpoint is at 30000 ms"), "{refusal}");
    assert_eq!(frames(&studio.replay()).len(), 601);
}

#[test]
fn a_hosts_own_checkpoints_cut_the_recording_too() {
    let mut studio = duel(RecordingSettings::default(), 0);
    studio.run(2000);
    let (early, then) = (studio.session.checkpoint(), studio.snapshot.clone());
    studio.run(6000);
    let late = studio.session.checkpoint();
    studio.session.restore(&early).unwrap();
    studio.snapshot = then;
    studio.run(1000);
    studio.session.restore(&late).unwrap();
    assert_eq!(*studio.session.recorder().unwrap().state(), RecorderState::Failed(ReplayError::DroppedFuture));
    let replay = studio.replay();
    assert_eq!((verify(&replay, |_| {}).unwrap().frames, replay.is_truncated()), (60, false));
}

#[test]
fn an_exact_log_cannot_start_late() {
    let mut studio = Studio::new(1);
    studio.step();
    studio.session.recorder().unwrap().stop();
    studio.drain();
    let refusal = studio.session.start_recording(RecordingSettings { exact_log: true, ..Default::default() });
    assert!(refusal.unwrap_err().to_string().contains("must start before"));
}
