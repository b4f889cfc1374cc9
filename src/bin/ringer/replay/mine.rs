//! `ringer replay mine`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringer::replay::mining::MiningReport;

use super::fleet::Fleet;
use crate::Report;

#[derive(Args)]
pub struct Mine {
    #[command(flatten)]
    fleet: Fleet,
    /// Also write a page with charts and heatmaps.
    #[arg(long, alias = "html", value_name = "FILE.html")]
    page: Option<PathBuf>,
}

impl Mine {
    pub fn run(&self) -> Result<Report> {
        let mut report = MiningReport::default();
        report.unreadable = self.fleet.each(|file, replay| {
            report.add(file, replay);
            Ok(())
        })?;
        let mut text = report.text();
        if let Some(page) = &self.page {
            super::write_page(page, &report.page())?;
            text += &format!("\nCharts and heatmaps: {}", page.display());
        }
        Ok(Report { text, json: report.json(), passed: report.unreadable.is_empty() })
    }
}
