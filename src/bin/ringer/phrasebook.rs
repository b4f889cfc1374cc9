//! `ringer phrasebook`: prints a phrasebook to start from, and checks one that has been edited.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use ringer::chat::Phrasebook;
use serde_json::json;

use crate::{ToolOutput, input};

#[derive(Args)]
pub struct PhrasebookCommand {
    /// A language that is built in (en or de), or a file to check and to print.
    #[arg(default_value = "en")]
    source: PathBuf,
}

impl PhrasebookCommand {
    pub fn run(&self) -> Result<ToolOutput> {
        let source = &self.source;
        let book = match Phrasebook::languages().find(|code| source.as_os_str().eq_ignore_ascii_case(code)) {
            Some(language) => Phrasebook::built_in(language)?,
            None => {
                let bytes = input::read(source).context("it takes en, de, or a TOML file")?;
                Phrasebook::from_toml(&bytes).with_context(|| source.display().to_string())?
            }
        };
        let json = json!({ "file": book.file(), "languages": Phrasebook::languages().collect::<Vec<_>>() });
        Ok(ToolOutput { text: book.file().into(), json, passed: true })
    }
}
