//! Finds and opens the replays in the files and folders that a subcommand is given.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use ringer::replay::Replay;
use ringer::replay::mining::Unreadable;
use walkdir::WalkDir;

#[derive(Args)]
pub struct ReplayFiles {
    /// Replays, and folders that are searched for *.replay at any depth.
    #[arg(required = true, value_name = "FILE|FOLDER")]
    inputs: Vec<PathBuf>,
}

impl ReplayFiles {
    pub fn of(inputs: &[PathBuf]) -> Self {
        Self { inputs: inputs.into() }
    }

    /// What cannot be listed is kept, so that opening it says why. A file that is named twice is read once.
    fn files(&self) -> Vec<PathBuf> {
        let is_replay = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("replay"));
        let walks = self.inputs.iter().flat_map(|input| WalkDir::new(input).follow_links(true).sort_by_file_name());
        let found = walks.filter_map(|entry| match entry {
            Ok(entry) => (!entry.file_type().is_dir() && (entry.depth() == 0 || is_replay(entry.path())))
                .then(|| entry.into_path()),
            Err(error) => error.path().map(Path::to_owned),
        });
        let mut seen = HashSet::new();
        found.filter(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()))).collect()
    }

    /// A file that cannot be read is reported, and the rest go on.
    pub fn each(&self, mut visit: impl FnMut(&str, &Replay) -> Result<()>) -> Result<Vec<Unreadable>> {
        let files = self.files();
        let mut unreadable = Vec::new();
        ensure!(!files.is_empty(), "there is no *.replay file in {}", self.inputs[0].display());
        let style = ProgressStyle::with_template("{bar:40} {pos} of {len} replays, {eta} left")?;
        let bar = ProgressBar::new(files.len() as u64).with_style(style);
        for path in bar.wrap_iter(files.iter()) {
            let file = path.to_string_lossy();
            let opened = Replay::open(path).map_err(|error| error.to_string());
            let has_frames = |replay: Replay| replay.decoder().advance().is_some().then_some(replay);
            match opened.and_then(|replay| has_frames(replay).ok_or("it has no whole frame".into())) {
                Ok(replay) => visit(&file, &replay)?,
                Err(error) => {
                    bar.suspend(|| eprintln!("ringer: passing over {file}: {error}"));
                    unreadable.push(Unreadable { file: file.into(), error });
                }
            }
        }
        bar.finish_and_clear();
        ensure!(unreadable.len() < files.len(), "no replay could be read");
        Ok(unreadable)
    }
}
