//! The report that replays are added to, one at a time.

use std::collections::BTreeMap;

use serde::Serialize;

use super::analyzer;
use super::stats::PhaseStats;
use crate::replay::format::geometry::LevelGeometry;
use crate::replay::play::file::Replay;

/// Statistics accumulated over any number of replays.
#[derive(Default, Serialize)]
pub struct MiningReport {
    pub replays: u64,
    pub truncated: u64,
    pub damaged_blocks: u64,
    pub unreadable: Vec<Unreadable>,
    /// Match play. What happened after a match was decided is counted neither here nor in `warmup`.
    pub matches: PhaseStats,
    pub warmup: PhaseStats,
    /// Each map's geometry, from the first replay that had it.
    #[serde(skip)]
    pub(super) geometries: BTreeMap<String, LevelGeometry>,
}

#[derive(Serialize)]
pub struct Unreadable {
    pub file: String,
    pub error: String,
}

impl MiningReport {
    /// Adds one replay's statistics. `file` is the name by which the report refers to it.
    pub fn add(&mut self, file: &str, replay: &Replay) {
        self.replays += 1;
        self.truncated += u64::from(replay.is_truncated());
        self.damaged_blocks += replay.damaged_blocks() as u64;
        let geometry = self.geometries.entry(replay.about().map_name().into()).or_default();
        if geometry.faces.is_empty() {
            *geometry = replay.geometry();
        }
        analyzer::analyze(file, replay, [&mut self.matches, &mut self.warmup]);
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::to_value(self).expect("it is plain data")
    }
}
