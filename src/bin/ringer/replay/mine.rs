//! `ringer replay mine`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringer::replay::mining::MiningReport;

use super::files::ReplayFiles;
use crate::ToolOutput;

#[derive(Args)]
pub struct MineCommand {
    #[command(flatten)]
    replays: ReplayFiles,
    /// Also write a page with charts and heatmaps.
    #[arg(long, alias = "html", value_name = "FILE.html")]
    page: Option<PathBuf>,
}

impl MineCommand {
    pub fn run(&self) -> Result<ToolOutput> {
        let mut report = MiningReport::default();
        report.unreadable = self.replays.each(|file, replay| {
            report.add(file, replay);
            Ok(())
        })?;
        let mut text = report.text();
        if let Some(page) = &self.page {
            super::write_page(page, &report.page())?;
            text += &format!("\nCharts and heatmaps: {}", page.display());
        }
        Ok(ToolOutput { text, json: report.json(), passed: report.unreadable.is_empty() })
    }
}
