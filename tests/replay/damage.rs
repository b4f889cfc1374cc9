use ringer::replay::{Frame, RecorderState, Replay, ReplayError, ReplayEvent, Sampler};
use ringer::session::{RecordingSettings, SessionError, verify};

use crate::sample_match::sample_match;
use crate::scripted_host::{ScriptedHost, frames};

const HEADER_BYTES: usize = 40;

/// Where each block ends, and its kind.
fn blocks(file: &[u8]) -> Vec<(usize, u8)> {
    let next = |at: usize| {
        let length = u32::from_le_bytes(*file.get(at + 28..)?.first_chunk()?);
        Some((at + HEADER_BYTES + length as usize, file[at + 6]))
    };
    std::iter::successors(next(0), |(end, _)| next(*end)).collect()
}

fn times(frames: &[Frame]) -> Vec<i64> {
    frames.iter().map(|frame| frame.time).collect()
}

#[test]
fn a_file_cut_at_any_byte_gives_every_whole_block_and_says_that_it_was_cut() {
    let file = sample_match();
    let whole = frames(&Replay::from_bytes(file.clone()).unwrap());
    for length in 0..file.len() {
        let cut = Replay::from_bytes(file[..length].into()).unwrap();
        let kept = blocks(&file).iter().filter(|(end, kind)| *end <= length && *kind == 3).count();
        assert!(cut.is_truncated() && cut.damaged_blocks() == 0, "at {length}");
        assert!(frames(&cut) == whole[..whole.len().min(100 * kept)], "at {length}");
    }
}

#[test]
fn a_flipped_bit_costs_one_block_with_or_without_the_index() {
    let file = sample_match();
    let whole = frames(&Replay::from_bytes(file.clone()).unwrap());
    let layout = blocks(&file);
    for length in [file.len(), layout[layout.len() - 3].0] {
        for place in 0..length {
            let mut damaged = file[..length].to_vec();
            damaged[place] ^= 1 << (place % 8);
            let replay = Replay::from_bytes(damaged).unwrap();
            let block = layout.partition_point(|it| it.0 <= place);
            let kept = whole.chunks(100).enumerate().filter(|(number, _)| number + 2 != block);
            let kept: Vec<i64> = kept.flat_map(|(_, frames)| times(frames)).collect();
            assert_eq!((times(&frames(&replay)), replay.damaged_blocks()), (kept.clone(), 1), "at {place}");
            if place % 50 == 0 {
                let mut sampler = Sampler::new(replay);
                for time in times(&whole).into_iter().rev().step_by(30) {
                    sampler.sample(time as f64);
                    assert_eq!(sampler.frame().time, *kept.iter().rfind(|it| **it <= time).unwrap_or(&kept[0]));
                }
            }
        }
    }
}

#[test]
fn an_index_of_blocks_that_overlap_is_not_believed() {
    let block = |kind: u8, first: usize, body: &[u8]| {
        let times = [first as u64, 0].map(u64::to_le_bytes);
        let sizes = [body.len() as u32, crc32fast::hash(body)];
        let sizes = sizes.map(u32::to_le_bytes);
        let head = [&b"\x89RPL\x01\0"[..], &[kind, 0, 0, 0, 0, 0], times.as_flattened(), sizes.as_flattened()].concat();
        [&head[..], &crc32fast::hash(&head).to_le_bytes(), body].concat()
    };
    let packed = |content: &[u8]| miniz_oxide::deflate::compress_to_vec(content, 1);
    // A movie of one frame, after a block of an unknown kind or inside it.
    let movie = block(3, 0, &packed(&[0; 3]));
    for (mut file, count) in [([block(99, 0, &[]), movie.clone()].concat(), 1), (block(99, 0, &movie), 0)] {
        let index = file.len();
        file.extend(block(4, 0, &packed(&[0, 99, 0, 0, 0, 3, HEADER_BYTES as u8, 0, 0])));
        file.extend(block(5, index, &[]));
        assert_eq!(frames(&Replay::from_bytes(file).unwrap()).len(), count);
    }
}

pub fn of_a_later_version() -> Vec<u8> {
    let mut file = sample_match();
    file.truncate(blocks(&file)[0].0);
    file[4] = 3;
    let checksum = crc32fast::hash(&file[..36]);
    file[36..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
    file
}

#[test]
fn other_files_and_later_versions_are_refused_by_name() {
    assert_eq!(Replay::from_bytes(b"IBSP.\0\0\0".repeat(20)).err(), Some(ReplayError::Foreign));
    assert_eq!(Replay::from_bytes(of_a_later_version()).err(), Some(ReplayError::Newer(3)));
}

#[test]
fn a_damaged_log_is_verified_as_far_as_it_goes() {
    let mut host = ScriptedHost::with(2, RecordingSettings { exact_log: true, ..Default::default() });
    host.add_bot(0);
    host.run(15_000);
    let mut file = host.bytes();
    let second = blocks(&file).into_iter().filter(|block| block.1 == 7).nth(1).unwrap().0;
    file[second - 1] ^= 1;
    let verdict = verify(&Replay::from_bytes(file).unwrap(), |_| {}).unwrap();
    assert!(verdict.stopped_short && !verdict.is_identical() && verdict.frames == 100, "{verdict:?}");
}

#[test]
fn a_host_that_never_drains_loses_its_recording_and_not_its_memory() {
    let mut host = ScriptedHost::with(1, RecordingSettings { most_waiting: 2000, ..Default::default() });
    host.run(600_000);
    let recorder = host.session.recorder().unwrap();
    assert!(matches!(recorder.state(), RecorderState::Failed(ReplayError::Undrained(_))) && recorder.waiting() < 2200);
    assert!(host.replay().is_truncated());
}

#[test]
fn a_recording_that_ends_full_of_events_refuses_no_more() {
    let mut host = ScriptedHost::new(1);
    let event = ReplayEvent { payload: vec![0; 1 << 16].into(), ..ReplayEvent::default() };
    assert!((0..100).any(|_| host.session.record_event(event.clone()).is_err()));
    host.session.recorder().unwrap().stop();
    assert_eq!(host.session.record_event(event), Ok(()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named_and_the_session_plays_on() {
    let mut host = ScriptedHost::new(1);
    host.session.recorder().unwrap().stop();
    host.drain();
    let refusal =
        host.session.start_recording(RecordingSettings { path: Some("/dev/full".into()), ..Default::default() });
    assert!(matches!(refusal, Err(SessionError::Replay(ReplayError::File(why))) if why.contains("No space left")));
    host.add_bot(0);
    assert_eq!(host.run(1000).len(), 20);
}
