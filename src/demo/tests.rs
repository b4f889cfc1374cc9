//! Made-up games. The real client judges the demos themselves, in `tests/server/demos.rs`.

use std::fs;
use std::path::Path;

use super::frame::{EntityWords, MessageTarget, ServerFrame};
use super::multiview::{MultiviewEncoder, MultiviewReader};
use super::writer::{DemoWriter, MAX_MESSAGE_BYTES};
use super::{DemoError, Multiview};
use crate::math::Rng;

/// Random words, with entities and players that come and go.
fn noisy_frames(count: i32, entities: u32) -> Vec<ServerFrame> {
    let mut rng = Rng::new(1, 1);
    let mut frame = ServerFrame::default();
    let next = |number| {
        frame.time = 50 * number;
        frame.messages.clear();
        frame.add_message(MessageTarget::Configstring(544), format!("n\\^1Ann{number}\\t\\0").as_bytes());
        frame.add_message(MessageTarget::Client(63), b"print \xff");
        frame.clients = 1 | (number as u64 % 2) << 63;
        frame.players[0].0[..30].fill_with(|| (rng.bits() as u32) << (rng.bits() % 32));
        frame.entities = (0..entities).filter(|_| !rng.bits().is_multiple_of(8)).map(EntityWords::blank).collect();
        frame.entities.iter_mut().for_each(|entity| entity.0[1..52].fill_with(|| rng.bits() as u32));
        frame.clone()
    };
    (0..count).map(next).collect()
}

fn recorded(frames: &[ServerFrame]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = MultiviewEncoder::new(68, &mut bytes);
    for block in frames.chunks(2).chain([&[][..]]) {
        block.iter().for_each(|frame| encoder.add_frame(frame));
        encoder.end_block(&mut bytes);
    }
    bytes
}

fn read_back(path: &Path, bytes: &[u8]) -> (Vec<ServerFrame>, bool) {
    fs::write(path, bytes).unwrap();
    let mut reader = MultiviewReader::open(path).unwrap();
    (std::iter::from_fn(|| reader.next_frame().unwrap().cloned()).collect(), reader.is_whole)
}

#[test]
fn a_recording_reads_back_exactly_up_to_any_damage() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let frames = noisy_frames(8, 6);
    let bytes = recorded(&frames);
    assert!(read_back(file.path(), &bytes) == (frames.clone(), true));
    for place in (16..bytes.len()).step_by(97) {
        let mut flipped = bytes.clone();
        flipped[place] ^= 0x10;
        for damaged in [&bytes[..place], &flipped] {
            let (read, is_whole) = read_back(file.path(), damaged);
            assert!(!is_whole && frames.starts_with(&read) && read.len() + 3 > 8 * place / bytes.len(), "{place}");
        }
    }
}

#[test]
fn players_are_listed_by_their_stays() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, recorded(&noisy_frames(4, 1))).unwrap();
    let recording = Multiview::open(file.path()).unwrap();
    let stays: Vec<_> = recording.appearances.iter().map(|it| (it.slot, &*it.name, it.span.clone())).collect();
    assert_eq!(stays, [(0, "Ann3", 0..=150), (63, "", 50..=50), (63, "", 150..=150)]);
    assert!(matches!(recording.cut(63, 100..=100), Err(DemoError::NothingToCut)));
    assert!(matches!(recording.cut(64, 0..=150), Err(DemoError::NothingToCut)));
}

#[test]
fn a_crowded_frame_still_fits_a_message() {
    let mut writer = DemoWriter::default();
    let mut demo = Vec::new();
    for mut frame in noisy_frames(3, 1023) {
        (0..100).for_each(|_| frame.add_message(MessageTarget::Everyone, &[0xf7; 1022]));
        writer.write_frame(&frame, 0, &mut demo).unwrap();
    }
    let mut rest = &demo[..];
    let lengths = std::iter::from_fn(|| {
        let length = u32::from_le_bytes(rest.split_off(..8)?[4..].try_into().unwrap());
        rest.split_off(..length as usize).map(<[u8]>::len)
    });
    let snapshots: Vec<_> = lengths.skip(1).collect();
    assert_eq!(snapshots.len(), 3);
    assert!(snapshots.iter().all(|length| (MAX_MESSAGE_BYTES / 2..=MAX_MESSAGE_BYTES).contains(length)));
}

#[test]
fn too_many_configstrings_are_refused() {
    let mut frame = ServerFrame::default();
    (0..16).for_each(|index| frame.add_message(MessageTarget::Configstring(index), &[b'a'; 1000]));
    let written = DemoWriter::default().write_frame(&frame, 0, &mut Vec::new());
    assert!(matches!(written, Err(DemoError::GamestateTooLarge)));
}
