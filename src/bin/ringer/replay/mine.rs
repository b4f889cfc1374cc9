//! `ringer replay mine`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use ringer::replay::mining::MiningReport;
use ringer::replay::viewer;

use super::files::ReplayFiles;
use crate::ToolOutput;

#[derive(Args)]
pub struct MineCommand {
    #[command(flatten)]
    replays: ReplayFiles,
    /// Also write a page with charts and heatmaps, and in the folder FILE-replays the viewers that it links to.
    #[arg(long, alias = "html", value_name = "FILE.html")]
    page: Option<PathBuf>,
    /// Write the page alone, with no links.
    #[arg(long, requires = "page")]
    no_viewers: bool,
    /// Compare with these replays, such as those from before a change to a map or a weapon. May be repeated.
    #[arg(long, value_name = "FILE|FOLDER")]
    baseline: Vec<PathBuf>,
}

fn mine(replays: &ReplayFiles) -> Result<MiningReport> {
    let mut report = MiningReport::default();
    report.unreadable = replays.each(|file, replay| {
        report.add(file, replay);
        Ok(())
    })?;
    Ok(report)
}

/// Writes a viewer for each replay that the page names. Gives, by replay, its viewer's path from the page.
fn write_viewers<'a>(report: &'a MiningReport, page: &Path) -> Result<HashMap<&'a str, String>> {
    let name = format!("{}-replays", page.file_stem().unwrap_or_default().to_string_lossy());
    let folder = page.with_file_name(&name);
    let mut paths = HashMap::new();
    // A pipe cannot be read a second time.
    for file in report.cited_files().into_iter().filter(|file| Path::new(file).is_file()) {
        let replay = super::open(file.as_ref())?;
        let viewer = format!("{}.html", replay.id());
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        super::write_page(&folder.join(&viewer), &viewer::page(&replay))?;
        paths.insert(file, format!("{name}/{viewer}"));
    }
    Ok(paths)
}

impl MineCommand {
    pub fn run(&self) -> Result<ToolOutput> {
        let mut report = mine(&self.replays)?;
        if !self.baseline.is_empty() {
            let mut baseline = mine(&ReplayFiles::of(&self.baseline))?;
            ensure!(baseline.matches.player_seconds > 0.0, "the baseline has no match play to compare with");
            report.unreadable.append(&mut baseline.unreadable);
            report.set_baseline(baseline);
        }
        let mut text = report.text();
        if let Some(page) = &self.page {
            super::refuse_to_replace_replay(page)?;
            let viewers = if self.no_viewers { HashMap::new() } else { write_viewers(&report, page)? };
            super::write_page(page, &report.page_with_viewers(|file| viewers.get(file).cloned()))?;
            text += &format!("\nCharts and heatmaps: {}", page.display());
        }
        Ok(ToolOutput { text, json: report.json(), passed: report.unreadable.is_empty() })
    }
}
