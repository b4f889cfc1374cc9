//! The files that subcommands share.

use std::path::Path;

use anyhow::{Context, Result};
use ringer::level::Level;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn level(path: &Path) -> Result<Level> {
    Level::from_bsp(&read(path)?).with_context(|| path.display().to_string())
}
