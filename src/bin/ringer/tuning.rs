//! `ringer tuning`: prints a whole tuning, to be edited or read by a script.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use ringer::brain::Tuning;
use serde_json::json;

use crate::{ToolOutput, input};

#[derive(Args)]
pub struct TuningCommand {
    /// A tuning file to check, and to print in place of the defaults.
    file: Option<PathBuf>,
}

impl TuningCommand {
    pub fn run(&self) -> Result<ToolOutput> {
        let mut tuning = Tuning::default();
        let mut unknown_keys = Vec::new();
        if let Some(path) = &self.file {
            (tuning, unknown_keys) =
                Tuning::from_toml(&input::read(path)?).with_context(|| path.display().to_string())?;
            unknown_keys.iter().for_each(|key| eprintln!("ringer: {}: {key}", path.display()));
        }
        // By way of its shortest decimal, so that 0.1 is not printed as 0.10000000149.
        let number = |value: f32| value.to_string().parse::<serde_json::Number>().ok();
        let keys = tuning.values().map(|(key, value)| {
            json!({
                "key": key.path(), "value": number(value), "unit": key.unit, "min": number(key.min), "max": number(key.max),
                "whole": key.whole, "human_limit": key.is_human_limit(), "reason": key.reason,
            })
        });
        let unknown: Vec<&String> = unknown_keys.iter().map(|key| &key.path).collect();
        let json = json!({ "keys": keys.collect::<Vec<_>>(), "unknown_keys": unknown });
        Ok(ToolOutput { text: tuning.to_toml(), json, passed: true })
    }
}
