//! `ringer demo`: says who is in a server's multiview recording, and cuts demos from it.

mod clock;
mod cut;
mod highlight;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Subcommand;
use ringer::demo::Multiview;
use serde_json::json;

use crate::ToolOutput;

#[derive(Subcommand)]
pub enum DemoCommand {
    /// List the players of a .multiview file, and when each was there.
    Info { file: PathBuf },
    /// Write a demo from one player's eyes: all of it, a span of time, or a highlight.
    Cut(cut::CutCommand),
}

impl DemoCommand {
    pub fn run(&self) -> Result<ToolOutput> {
        match self {
            Self::Info { file } => info(file),
            Self::Cut(cut) => cut.run(),
        }
    }
}

fn info(file: &Path) -> Result<ToolOutput> {
    let recording = Multiview::open(file)?;
    let seconds = |time: &i32| clock::seconds_into(&recording, *time);
    let length = seconds(recording.span.end());
    let mut text = format!("{}, {}, protocol {}\n", recording.map, clock::show(length), recording.protocol);
    if recording.is_truncated {
        text += "It is still being written, or was cut short. What it holds can be used.\n";
    }
    text += "slot   from     to  kind    name\n";
    let mut players = Vec::new();
    for player in &recording.appearances {
        let [from, to] = [player.span.start(), player.span.end()].map(seconds);
        let kind = if player.is_bot { "bot" } else { "person" };
        writeln!(text, "{:4}{:>7}{:>7}  {kind:8}{}", player.slot, clock::show(from), clock::show(to), player.name)?;
        players.push(json!({
            "slot": player.slot, "name": player.name, "bot": player.is_bot, "from_seconds": from, "to_seconds": to,
        }));
    }
    let json = json!({
        "map": recording.map, "seconds": length, "protocol": recording.protocol, "truncated": recording.is_truncated,
        "players": players,
    });
    Ok(ToolOutput { text, json, passed: true })
}
