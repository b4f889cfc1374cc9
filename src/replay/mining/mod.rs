//! What many matches show of a game and its maps.

mod page;
mod plan;
mod tables;
mod tally;
mod watch;

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Replay, Shape};

pub use tally::{Accuracy, CELL, Heat, Highlight, ItemControl, PlayerTally, Quit, Stuck, Tally, Where};

#[derive(Default, Serialize)]
pub struct Findings {
    pub replays: u64,
    pub truncated: u64,
    pub damaged_blocks: u64,
    pub unreadable: Vec<Unreadable>,
    /// What happened once a match was decided is in neither.
    pub matches: Tally,
    pub warmup: Tally,
    /// By map, as the first replay of each had it.
    #[serde(skip)]
    shapes: BTreeMap<String, Shape>,
}

#[derive(Serialize)]
pub struct Unreadable {
    pub file: String,
    pub error: String,
}

impl Findings {
    /// `file` is what the findings will call it.
    pub fn add(&mut self, file: &str, replay: &Replay) {
        self.replays += 1;
        self.truncated += u64::from(replay.is_truncated());
        self.damaged_blocks += replay.damaged_blocks() as u64;
        let shape = self.shapes.entry(replay.about().map_name().into()).or_default();
        if shape.faces.is_empty() {
            *shape = replay.shape();
        }
        watch::watch(file, replay, [&mut self.matches, &mut self.warmup]);
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::to_value(self).expect("it is plain data")
    }
}

/// As "12:05".
pub fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

/// Players' text, made safe for a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
