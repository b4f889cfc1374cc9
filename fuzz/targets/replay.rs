//! Replays. The input is read as a file, or else is a list of plain blocks: uncompressed and without checksums, so that
//! mutations reach their content. Those are compressed and given checksums first. A packed movie is left as it is.

use std::io::sink;

use ringer::level::Level;
use ringer::replay::export::{Export, Format, Rows};
use ringer::replay::mining::MiningReport;
use ringer::replay::{Replay, Sampler, viewer};
use ringer::rules::Rules;
use ringer::session::{BotSettings, ChatScope, RecordingSettings, Settings, SharedLevel, verify};

use super::play::{self, Match};
use super::{accepted, court};

const MARKER: &[u8] = b"\x89RPL";
/// Ends a plain block, which is its header from the version to the last time, and then its content.
const DIVIDER: &[u8] = b"\xf7END";
const PLAIN_HEADER_BYTES: usize = 24;
const HEADER_BYTES: usize = 40;

fn is_packed(header: &[u8]) -> bool {
    header.starts_with(&[2, 0, 3, 0])
}

/// A block as a file holds it, from a plain header and content.
pub fn sealed(header: &[u8], content: &[u8]) -> Vec<u8> {
    let is_kept = content.is_empty() || is_packed(header);
    let body = if is_kept { content.into() } else { miniz_oxide::deflate::compress_to_vec(content, 0) };
    let header = [MARKER, header, &(body.len() as u32).to_le_bytes(), &crc32fast::hash(&body).to_le_bytes()].concat();
    [&header[..], &crc32fast::hash(&header).to_le_bytes(), &body].concat()
}

fn file_of(mut blocks: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    while let Some(end) = blocks.windows(DIVIDER.len()).position(|bytes| bytes == DIVIDER) {
        if let Some((header, content)) = blocks[..end].split_at_checked(PLAIN_HEADER_BYTES) {
            file.extend(sealed(header, content));
        }
        blocks = &blocks[end + DIVIDER.len()..];
    }
    file
}

/// A file's blocks in their plain form. The index is made anew, since the blocks move.
fn plain_blocks(mut file: &[u8]) -> Vec<u8> {
    let mut blocks = Vec::new();
    let mut index = vec![0];
    while let Some((header, rest)) = file.split_first_chunk::<HEADER_BYTES>() {
        let (body, rest) = rest.split_at(u32::from_le_bytes(header[28..32].try_into().unwrap()) as usize);
        let mut header = header[MARKER.len()..][..PLAIN_HEADER_BYTES].to_vec();
        let offset = file_of(&blocks).len() as u64;
        let [first, last] = [8, 16].map(|at| i64::from_le_bytes(header[at..][..8].try_into().unwrap()));
        let content = match header[2] {
            4 => std::mem::replace(&mut index, offset.to_le_bytes().into()),
            5 => {
                header[8..16].copy_from_slice(&index);
                Vec::new()
            }
            kind => {
                // Postcard happens to write numbers as replays do.
                index.extend(postcard::to_allocvec(&(u16::from(kind), offset, first, last - first)).unwrap());
                if is_packed(&header) { body.into() } else { miniz_oxide::inflate::decompress_to_vec(body).unwrap() }
            }
        };
        blocks.extend([&header, &content, DIVIDER].concat());
        file = rest;
    }
    blocks
}

/// False for a log that asks for a long survey or a long rebuild, as any host may.
fn is_quick_to_verify(replay: &Replay) -> bool {
    let start =
        postcard::from_bytes::<(String, Settings, Rules, Level, Vec<u8>)>(&replay.log_start().unwrap_or_default());
    let Ok((_, _, rules, level, navigation)) = start else { return true };
    let Some(level) = level.checked().ok().filter(|_| rules.check().is_ok()).map(SharedLevel::new) else { return true };
    let _ = level.load_navigation(&rules, &navigation);
    play::survey(&level, &rules)
}

pub fn replay(input: &[u8]) -> bool {
    let file = if input.starts_with(MARKER) { input.into() } else { file_of(input) };
    let Some(replay) = accepted(Replay::from_bytes(file)) else { return false };
    let mut sampler = Sampler::new(&replay);
    let (first, last) = replay.span();
    for share in [0.5, 0.501, 1.1, 0.2, -0.1, 0.99] {
        sampler.sample(first as f64 + (last - first) as f64 * share);
        let frame = sampler.frame();
        for player in frame.players() {
            let _ = (frame.name(player.id), frame.path(player.id).count(), frame.beliefs(player.id).count());
        }
    }
    accepted(replay.events(first, last));
    let choice = crc32fast::hash(input) as usize;
    let export = Export::new(&replay, [None, Some("key")][choice % 2]);
    let format = choice / 2 % 4;
    let format = [Format::Csv, Format::JsonLines, Format::Lines, Format::Analytics][format];
    for rows in [Rows::Events, Rows::Positions(1000)] {
        export.write(rows, format, &mut sink()).unwrap();
    }
    let mut report = MiningReport::default();
    report.add("file", &replay);
    match choice / 8 % 4 {
        0 => drop(report.text()),
        1 => drop(report.json()),
        2 => drop(report.page()),
        _ => drop(viewer::page(&replay)),
    }
    if is_quick_to_verify(&replay) {
        accepted(verify(&replay, |_| {}));
    }
    replay.decoder().advance().is_some() && replay.damaged_blocks() == 0 && !replay.is_truncated()
}

/// A replay of a short team match.
pub fn recording(exact_log: bool) -> Vec<u8> {
    let mut rules = Rules::quake3();
    rules.mode.teams = true;
    let mut game = Match::new(&court::BUILT, rules);
    game.session.start_recording(RecordingSettings { exact_log, ..RecordingSettings::default() }).unwrap();
    game.add_bots(BotSettings::default());
    game.session.set_name(1, "Ada").unwrap();
    game.run(6);
    game.session.hear_chat(0, ChatScope::Team, "Ada follow me").unwrap();
    game.session.add_obstacle(ringer::math::Bounds::new(court::spot(0.0, 0.0), court::spot(9.0, 9.0))).unwrap();
    game.snapshot.time += 5000;
    game.run(6);
    let recorder = game.session.recorder().unwrap();
    recorder.stop();
    let mut file = vec![0; recorder.waiting()];
    recorder.drain(&mut file);
    file
}

pub fn replay_seeds() -> Vec<Vec<u8>> {
    let story = include_bytes!("../../tests/replay/golden-1.replay");
    let short = recording(false);
    vec![plain_blocks(story), plain_blocks(&short), plain_blocks(&recording(true)), short]
}
