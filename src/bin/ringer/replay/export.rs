//! `ringer replay export`.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use ringer::replay::export::{self, Format, Rows};
use serde_json::json;

use super::files::ReplayFiles;
use crate::ToolOutput;

#[derive(Args)]
pub struct ExportCommand {
    #[command(flatten)]
    replays: ReplayFiles,
    /// Its events/ and positions/ get a file for each replay, which a second export replaces.
    #[arg(short, long, alias = "out", value_name = "FOLDER")]
    output: PathBuf,
    #[arg(long, value_enum, ignore_case = true, default_value = "csv")]
    format: OutputFormat,
    /// The time between samples of positions; 0 for none.
    #[arg(long, value_name = "MS", default_value_t = 500)]
    every: u32,
    /// Replace names by pseudonyms that only this secret leads to, and leave out chat and payloads.
    #[arg(long, value_name = "SECRET", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pseudonyms: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum OutputFormat {
    Csv,
    /// JSON Lines.
    Jsonl,
    /// In a folder for each map, as DuckDB and Spark expect.
    Parquet,
    /// time#type#x_y_z#pitch_yaw_roll
    Lines,
    /// Google Analytics 4 Measurement Protocol bodies, one on each line, for you to send.
    Ga4,
}

/// The Hive partition folder for a map. The escaping also keeps the map's name from leading out of the folder.
fn partition(map: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    let letters = map[..map.floor_char_boundary(80)].bytes();
    let letters = letters.map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") });
    format!("map={}", letters.collect::<String>())
}

/// Writes to a hidden file and then renames it, so that readers never see a partial file.
fn write_atomically(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
    let partial = path.with_file_name(format!(".{}.partial", std::process::id()));
    let attempt = || -> Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut out = BufWriter::new(File::create(&partial)?);
        write(&mut out)?;
        drop(out.into_inner().map_err(|error| error.into_error())?);
        Ok(fs::rename(&partial, path)?)
    };
    attempt()
        .inspect_err(|_| drop(fs::remove_file(&partial)))
        .with_context(|| format!("cannot write {}", path.display()))
}

impl ExportCommand {
    pub fn run(&self) -> Result<ToolOutput> {
        let (format, ending) = match self.format {
            OutputFormat::Csv => (Some(Format::Csv), "csv"),
            OutputFormat::Jsonl => (Some(Format::JsonLines), "jsonl"),
            OutputFormat::Lines => (Some(Format::Lines), "txt"),
            OutputFormat::Ga4 => (Some(Format::Analytics), "ga4.jsonl"),
            OutputFormat::Parquet => (None, "parquet"),
        };
        let positions =
            (self.every > 0 && self.format != OutputFormat::Ga4).then_some(Rows::Positions(self.every.into()));
        let mut written = Vec::new();
        let mut ids = HashSet::new();
        let unreadable = self.replays.each(|_, replay| {
            let export = export::Export::new(replay, self.pseudonyms.as_deref());
            if !ids.insert(export.id().to_owned()) {
                return Ok(());
            }
            for (rows, folder) in [(Rows::Events, "events")].into_iter().chain(positions.zip(Some("positions"))) {
                let mut path = self.output.join(folder);
                path.extend(format.is_none().then(|| partition(replay.about().map_name())));
                path.push(format!("{}.{ending}", export.id()));
                write_atomically(&path, |out| match format {
                    Some(format) => Ok(export.write(rows, format, out)?),
                    None => super::parquet::write(&export, rows, out),
                })?;
                written.push(path.to_string_lossy().into_owned());
            }
            Ok(())
        })?;
        let text = format!("Files written under {}: {}", self.output.display(), written.len());
        Ok(ToolOutput {
            text,
            passed: unreadable.is_empty(),
            json: json!({ "files": written, "unreadable": unreadable }),
        })
    }
}
