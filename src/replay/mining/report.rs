//! The report that replays are added to, one at a time.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::stats::PhaseStats;
use super::{analyzer, comparison};
use crate::replay::format::geometry::LevelGeometry;
use crate::replay::play::file::Replay;

/// Statistics accumulated over any number of replays.
#[derive(Default, Serialize)]
pub struct MiningReport {
    pub replays: u64,
    /// Files that were passed over, being the same as one already added.
    pub copies: u64,
    pub truncated: u64,
    pub damaged_blocks: u64,
    pub unreadable: Vec<Unreadable>,
    /// Match play. What happened after a match was decided is counted neither here nor in `warmup`.
    pub matches: PhaseStats,
    pub warmup: PhaseStats,
    /// Each map's geometry, from the first replay that had it.
    #[serde(skip)]
    pub(super) geometries: BTreeMap<String, LevelGeometry>,
    #[serde(skip)]
    ids: BTreeSet<String>,
    #[serde(skip)]
    pub(super) baseline: Option<Box<MiningReport>>,
}

#[derive(Serialize)]
pub struct Unreadable {
    pub file: String,
    pub error: String,
}

impl MiningReport {
    /// Adds one replay's statistics, unless it has them already. `file` is the name by which the report refers to it.
    pub fn add(&mut self, file: &str, replay: &Replay) {
        if !self.ids.insert(replay.id()) {
            self.copies += 1;
            return;
        }
        self.replays += 1;
        self.truncated += u64::from(replay.is_truncated());
        self.damaged_blocks += replay.damaged_blocks() as u64;
        let geometry = self.geometries.entry(replay.about().map_name().into()).or_default();
        if geometry.faces.is_empty() {
            *geometry = replay.geometry();
        }
        analyzer::analyze(file, replay, [&mut self.matches, &mut self.warmup]);
    }

    /// Makes every form of the report compare its matches with another set's, such as those from before a change.
    pub fn set_baseline(&mut self, baseline: MiningReport) {
        self.baseline = Some(Box::new(baseline));
    }

    pub fn json(&self) -> serde_json::Value {
        let mut json = serde_json::json!(self);
        for (phase, stats) in [("matches", &self.matches), ("warmup", &self.warmup)] {
            json[phase]["death_clusters"] = stats
                .heatmaps
                .values()
                .flat_map(|heat| heat.death_clusters())
                .map(|it| serde_json::json!(it))
                .collect();
        }
        if let Some(baseline) = &self.baseline {
            json["comparison"] = serde_json::json!(comparison::compare(&baseline.matches, &self.matches));
            json["baseline"] = baseline.json();
        }
        json
    }
}
