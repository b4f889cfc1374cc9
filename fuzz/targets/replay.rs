//! Replays. The input is read as a file, or else is blocks in the open, which are packed and sealed first.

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
/// Ends an open block, which is its head from the version to the last time, and then its content.
const DIVIDER: &[u8] = b"\xf7END";
const OPEN_HEAD: usize = 24;
const HEAD: usize = 40;

pub fn sealed(head: &[u8], content: &[u8]) -> Vec<u8> {
    let body = if content.is_empty() { Vec::new() } else { miniz_oxide::deflate::compress_to_vec(content, 0) };
    let head = [MARKER, head, &(body.len() as u32).to_le_bytes(), &crc32fast::hash(&body).to_le_bytes()].concat();
    [&head[..], &crc32fast::hash(&head).to_le_bytes(), &body].concat()
}

fn file_of(mut blocks: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    while let Some(end) = blocks.windows(DIVIDER.len()).position(|bytes| bytes == DIVIDER) {
        if let Some((head, content)) = blocks[..end].split_at_checked(OPEN_HEAD) {
            file.extend(sealed(head, content));
        }
        blocks = &blocks[end + DIVIDER.len()..];
    }
    file
}

/// The index is made anew, since the blocks move.
fn opened(mut file: &[u8]) -> Vec<u8> {
    let (mut blocks, mut index) = (Vec::new(), vec![0]);
    while let Some((head, rest)) = file.split_first_chunk::<HEAD>() {
        let (body, rest) = rest.split_at(u32::from_le_bytes(head[28..32].try_into().unwrap()) as usize);
        let (mut head, offset) = (head[MARKER.len()..][..OPEN_HEAD].to_vec(), file_of(&blocks).len() as u64);
        let [first, last] = [8, 16].map(|at| i64::from_le_bytes(head[at..][..8].try_into().unwrap()));
        let content = match head[2] {
            4 => std::mem::replace(&mut index, offset.to_le_bytes().into()),
            5 => {
                head[8..16].copy_from_slice(&index);
                Vec::new()
            }
            kind => {
                // Postcard happens to write numbers as replays do.
                index.extend(postcard::to_allocvec(&(u16::from(kind), offset, first, last - first)).unwrap());
                miniz_oxide::inflate::decompress_to_vec(body).unwrap()
            }
        };
        blocks.extend([&head, &content, DIVIDER].concat());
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
    let (mut sampler, (first, last)) = (Sampler::new(&replay), replay.span());
    for share in [0.5, 0.501, 1.1, 0.2, -0.1, 0.99] {
        sampler.sample(first as f64 + (last - first) as f64 * share);
        let frame = sampler.frame();
        for player in frame.players() {
            let _ = (frame.name(player.id), frame.path(player.id).count(), frame.beliefs(player.id).count());
        }
    }
    accepted(replay.events(first, last));
    let choice = crc32fast::hash(input) as usize;
    let (export, format) = (Export::new(&replay, [None, Some("key")][choice % 2]), choice / 2 % 4);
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

/// Of a short match on teams.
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
    let (story, short) = (include_bytes!("../../tests/replay/golden-1.replay"), recording(false));
    vec![opened(story), opened(&short), opened(&recording(true)), short]
}
