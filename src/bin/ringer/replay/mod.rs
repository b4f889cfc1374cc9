//! `ringer replay`: describes, checks, shows, mines and exports recordings.

mod calibrate;
mod export;
mod files;
mod info;
mod mine;
mod parquet;
mod verify;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Subcommand;
use ringer::replay::{self, ReplayError};
use serde_json::json;

use crate::ToolOutput;

#[derive(Subcommand)]
pub enum ReplayCommand {
    /// Say what a replay holds, and whether it is whole.
    Info { file: PathBuf },
    /// Run the bots again from a replay's exact log, and compare every command.
    Verify { file: PathBuf },
    /// Write one page that plays a replay in a browser, with no network.
    View {
        file: PathBuf,
        /// By default the replay's own name, ending in .html.
        #[arg(short, long, alias = "out", value_name = "FILE.html")]
        output: Option<PathBuf>,
    },
    /// Find what kills, what hits, who holds the items, where players go, and what is worth watching.
    Mine(mine::MineCommand),
    /// Write events and positions for other tools.
    Export(export::ExportCommand),
    /// Measure how the players really run, jump and step, and give the movement rules that would fit.
    Calibrate(calibrate::CalibrateCommand),
}

impl ReplayCommand {
    pub fn run(&self) -> Result<ToolOutput> {
        match self {
            Self::Info { file } => Ok(info::report(&open(file)?)),
            Self::Verify { file } => verify::report(&open(file)?).with_context(|| file.display().to_string()),
            Self::View { file, output } => view(file, &output.clone().unwrap_or_else(|| file.with_extension("html"))),
            Self::Mine(mine) => mine.run(),
            Self::Export(export) => export.run(),
            Self::Calibrate(calibrate) => calibrate.run(),
        }
    }
}

fn open(path: &Path) -> Result<replay::Replay> {
    replay::Replay::open(path).map_err(|error| match error {
        ReplayError::File(_) => error.into(),
        _ => anyhow::Error::from(error).context(path.display().to_string()),
    })
}

/// So that swapped arguments cannot destroy a recording.
fn refuse_to_replace_replay(path: &Path) -> Result<()> {
    let holds_replay = match path.is_file().then(|| replay::Replay::open(path)) {
        None | Some(Err(ReplayError::Foreign)) => false,
        Some(Ok(found)) => found.byte_count() > 0,
        Some(Err(error)) => bail!("{} may be a replay, and will not be replaced by a page: {error}", path.display()),
    };
    ensure!(!holds_replay, "{} is a replay, and will not be replaced by a page", path.display());
    Ok(())
}

fn write_page(path: &Path, html: &str) -> Result<()> {
    refuse_to_replace_replay(path)?;
    std::fs::write(path, html).with_context(|| format!("cannot write {}", path.display()))
}

fn view(file: &Path, page: &Path) -> Result<ToolOutput> {
    let replay = open(file)?;
    ensure!(replay.decoder().advance().is_some(), "{} has no whole frame to show", file.display());
    write_page(page, &replay::viewer::page(&replay))?;
    let text = format!("Watch it in a browser: {}", page.display());
    Ok(ToolOutput { text, json: json!({ "page": page.to_string_lossy() }), passed: true })
}
