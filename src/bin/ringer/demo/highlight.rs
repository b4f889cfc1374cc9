//! Finds a highlight of a match's replay in its multiview recording. Both keep the server's time and its slots.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ringer::demo::Multiview;
use ringer::frame::Life;
use ringer::replay::mining::MiningReport;
use ringer::replay::{Replay, Sampler};

/// What is shown around it.
const BEFORE_MS: i32 = 8000;
const AFTER_MS: i32 = 8000;
/// A person moves on between the moments at which the two files take the same frame.
const SAME_PLACE: f32 = 64.0;

pub struct Clip {
    /// A slot or a name.
    pub player: String,
    pub what: String,
    pub span: RangeInclusive<i32>,
}

/// The server's time starts again with each map, so only where the players are tells two matches on one map apart.
fn is_same_match(recording: &Multiview, replay: &Replay, time: i32) -> Result<bool> {
    let positions = recording.positions(time)?;
    let mut sampler = Sampler::new(replay);
    let living: Vec<_> = sampler.sample(time.into()).players.iter().filter(|it| it.life == Life::Alive).collect();
    let agreeing = living.iter().filter(|player| {
        positions.iter().any(|&(slot, at)| slot == player.id as usize && at.distance(player.body.origin) < SAME_PLACE)
    });
    Ok(!positions.is_empty() && 2 * agreeing.count() >= living.len())
}

/// `rank` counts from 1, in the order in which `ringer replay mine` lists them.
pub fn find(recording: &Multiview, file: &Path, rank: u32) -> Result<Clip> {
    let replay = Replay::open(file).with_context(|| format!("cannot use {} as a replay", file.display()))?;
    let mut report = MiningReport::default();
    report.add(&file.to_string_lossy(), &replay);
    let report = report.json();
    let highlights = report["matches"]["highlights"].as_array().map_or(&[][..], Vec::as_slice);
    let highlight = highlights
        .get(rank as usize - 1)
        .with_context(|| format!("there is no highlight {rank}: {} lists {}", file.display(), highlights.len()))?;
    let text = |key: &str| highlight[key].as_str().unwrap_or_default().to_string();
    let time = |key: &str| Some((replay.span().0 as f64 + 1000.0 * highlight[key].as_f64()?).round() as i32);
    let end = time("at_seconds").unwrap_or_default();
    ensure!(
        text("map").eq_ignore_ascii_case(&recording.map) && is_same_match(recording, &replay, end)?,
        "that highlight is not in the recording; is {} a replay of another match?",
        file.display()
    );
    let span = time("from_seconds").unwrap_or(end).saturating_sub(BEFORE_MS)..=end.saturating_add(AFTER_MS);
    let player = highlight["slot"].as_u64().map_or_else(|| text("player"), |slot| slot.to_string());
    Ok(Clip { player, what: text("what"), span })
}
