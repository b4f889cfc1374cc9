//! `ringer replay calibrate`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use ringer::math::UNITS_PER_METRE;
use ringer::session::{self, Calibration, Measurement};
use serde_json::{Value, json};

use crate::{ToolOutput, input};

#[derive(Args)]
pub struct CalibrateCommand {
    file: PathBuf,
    /// The rules to compare with: a preset, or a TOML file.
    #[arg(long, value_name = "NAME|FILE")]
    rules: PathBuf,
}

/// A value in the host's units, of which `scale` make one of the library's.
fn shown(measurement: &Measurement, value: f32, scale: f32) -> f64 {
    (f64::from(if measurement.rule.is_length() { value * scale } else { value }) * 1000.0).round() / 1000.0
}

fn describe(text: &mut String, class: usize, calibration: &Calibration, scale: f32) -> Result<Value> {
    let mut rows = Vec::new();
    let mut changes = String::new();
    writeln!(text, "{:16} {:>9} {:>9} {:>8}", format!("Class {class}"), "Rules", "Measured", "Samples")?;
    for it in &calibration.measurements {
        let key = it.rule.key();
        let given = shown(it, it.given, scale);
        let measured = it.measured.map(|value| shown(it, value, scale));
        let seen = measured.map_or("not seen".into(), |value| value.to_string());
        writeln!(text, "{key:16} {given:>9} {seen:>9} {:>8}{}", it.samples, if it.differs { "  differs" } else { "" })?;
        if it.differs {
            writeln!(changes, "{key} = {seen}")?;
        }
        rows.push(
            json!({ "rule": key, "given": given, "measured": measured, "samples": it.samples, "differs": it.differs }),
        );
    }
    let table = if class == 0 { "[movement]" } else { "[class.movement]" };
    match changes.is_empty() {
        true => writeln!(text, "\nNothing that was seen differs from the rules.\n")?,
        false => writeln!(
            text,
            "\nThese would fit, with units_per_metre = {}:\n\n{table}\n{changes}",
            (UNITS_PER_METRE * scale * 1e4).round() / 1e4
        )?,
    }
    Ok(json!({ "class": class, "measurements": rows }))
}

impl CalibrateCommand {
    pub fn run(&self) -> Result<ToolOutput> {
        let replay = super::open(&self.file)?;
        let rules = input::rules(&self.rules)?;
        let name = self.file.display();
        let classes =
            session::calibrate(&replay, &rules).with_context(|| format!("{name} has no level to measure by"))?;
        let mut all = classes.iter().flat_map(|class| &class.measurements);
        ensure!(all.clone().any(|it| it.measured.is_some()), "nobody in {name} runs or jumps enough to be measured");
        let scale = replay.about().host_axes[0].length();
        let mut text = String::new();
        let described = classes.iter().enumerate().map(|(class, it)| describe(&mut text, class, it, scale));
        let described = described.collect::<Result<Vec<Value>>>()?;
        let fits = !all.any(|it| it.differs);
        let json = json!({ "fits": fits, "units_per_metre": UNITS_PER_METRE * scale, "classes": described });
        Ok(ToolOutput { text, json, passed: fits })
    }
}
