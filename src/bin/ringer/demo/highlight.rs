//! Finds a highlight of a match's replay in its multiview recording. Both keep the server's time.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ringer::demo::Multiview;
use ringer::replay::Replay;
use ringer::replay::mining::MiningReport;

/// What is shown around the moment.
const BEFORE_MS: i32 = 8000;
const AFTER_MS: i32 = 8000;

pub struct Clip {
    pub player: String,
    pub what: String,
    pub span: RangeInclusive<i32>,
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
    let time = (replay.span().0 as f64 + 1000.0 * highlight["at_seconds"].as_f64().unwrap_or_default()) as i32;
    ensure!(
        text("map").eq_ignore_ascii_case(&recording.map) && recording.span.contains(&time),
        "that highlight is not in the recording; is {} a replay of another match?",
        file.display()
    );
    let span = time.saturating_sub(BEFORE_MS)..=time.saturating_add(AFTER_MS);
    Ok(Clip { player: text("player"), what: text("what"), span })
}
