//! The files and options that subcommands share.

use std::path::Path;

use anyhow::{Context, Result};
use clap::ValueEnum;
use ringer::level::Level;
use ringer::rules::Rules;

#[derive(Clone, Copy, ValueEnum)]
pub enum Preset {
    Openarena,
    #[value(alias = "baseq3")]
    Quake3,
}

impl Preset {
    pub fn rules(self) -> Rules {
        match self {
            Self::Openarena => Rules::openarena(),
            Self::Quake3 => Rules::quake3(),
        }
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn level(path: &Path) -> Result<Level> {
    Level::from_bsp(&read(path)?).with_context(|| path.display().to_string())
}
