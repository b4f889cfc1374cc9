//! `ringer check`: does the library move and collide as a game does?

mod moves;
mod options;
mod table;
mod traces;

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::{Args, Subcommand};
use ringer::collision::World;
use ringer::level::Rounding;
use ringer::math::Vec3;
use serde_json::{Value, json};

use crate::{ToolOutput, input};
use table::CsvTable;

/// How far a position may be from the recorded one, in units. Two builds of one game differ by nearly this much.
const POSITION_TOLERANCE: f32 = 0.01;

#[derive(Subcommand)]
pub enum CheckCommand {
    /// Run recorded steps through the movement code, and time them. Each agrees within 0.01 unit and 1 unit a second.
    Moves {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        options: options::MovementOptions,
    },
    /// Run recorded sweeps through the collision code, and time them. Each agrees within 0.01 unit.
    Traces {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        options: options::MovementOptions,
    },
}

#[derive(Args)]
pub struct Files {
    /// The level, a .bsp file.
    map: PathBuf,
    /// The recording, a CSV file with the columns that docs/physics.md lists.
    recording: PathBuf,
    /// How many of the worst disagreements to print.
    #[arg(long, default_value_t = 5, value_name = "COUNT")]
    worst: usize,
    /// Exit with 1 if less than this percentage of the rows agree.
    #[arg(long, default_value_t = 0.0, value_name = "PERCENT", value_parser = percentage)]
    require: f64,
    /// Round the curves of a .bsp file as an engine on this processor does, and as the server module does.
    #[arg(long)]
    native: bool,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|fraction| (0.0..=100.0).contains(fraction))
        .ok_or("not from 0 to 100")
}

impl CheckCommand {
    pub fn run(&self) -> Result<ToolOutput> {
        let (Self::Moves { files, options } | Self::Traces { files, options }) = self;
        let rules = options.rules()?;
        let world =
            World::new(input::level(&files.map, if files.native { Rounding::Native } else { Rounding::Portable })?);
        let comparison = match self {
            Self::Moves { .. } => {
                moves::check(&world, &rules, options, &CsvTable::read(&files.recording, moves::COLUMNS)?)?
            }
            Self::Traces { .. } => traces::check(&world, &rules, &CsvTable::read(&files.recording, traces::COLUMNS)?)?,
        };
        Ok(comparison.report(files))
    }
}

/// A row that the library does not reproduce.
struct Disagreement {
    line: u64,
    /// The error, in multiples of the tolerance.
    size: f32,
    recorded: String,
    computed: String,
}

#[derive(Default)]
struct Comparison {
    rows: usize,
    disagreements: Vec<Disagreement>,
    /// Nanoseconds for one query, by kind.
    timings: Vec<(&'static str, Option<f64>)>,
}

impl Comparison {
    fn report(mut self, files: &Files) -> ToolOutput {
        let rows = self.rows;
        let agreed = self.rows - self.disagreements.len();
        let percent = 100.0 * agreed as f64 / rows as f64;
        self.disagreements.sort_by(|a, b| b.size.total_cmp(&a.size));
        self.disagreements.truncate(files.worst);

        let mut text = format!("{agreed} of {rows} rows agree ({percent:.3}%)\n");
        let mut json = json!({ "rows": rows, "agreed": agreed, "worst": [] });
        for (kind, nanoseconds) in self.timings {
            json["ns"][kind] = json!(nanoseconds.map(|time| (time * 10.0).round() / 10.0));
            text.extend(nanoseconds.map(|time| format!("{kind}: {time:.0} ns each\n")));
        }
        let worst = self.disagreements.iter().map(|Disagreement { line, recorded, computed, .. }| {
            let _ = write!(text, "\nline {line}\n  recorded  {recorded}\n  computed  {computed}\n");
            json!({ "line": line, "recorded": recorded, "computed": computed })
        });
        json["worst"] = worst.collect::<Value>();
        ToolOutput { text, json, passed: percent >= files.require }
    }
}

/// Runs `pass`, which does `count` things, five times, and takes the median time.
fn nanoseconds_each(count: usize, mut pass: impl FnMut()) -> f64 {
    let mut times = [(); 5].map(|()| {
        let began = Instant::now();
        pass();
        began.elapsed()
    });
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e9 / count as f64
}

fn show(vector: Vec3) -> String {
    format!("({:.3}, {:.3}, {:.3})", vector.x, vector.y, vector.z)
}
