//! `ringer prepare`: fills a server's navigation cache.

mod maps;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ringer::rules::Rules;
use ringer::session::{self, CacheFolder, CacheNote, SharedLevel};
use serde_json::json;

use crate::ToolOutput;
use crate::input;
use maps::FoundMap;

/// Where the server's module looks, in the game's home folder.
const CACHE_FOLDER: &str = "ringer/navigation";
const RULES_FILE: &str = "ringer/rules.toml";

#[derive(Args)]
#[command(after_help = "The options must describe the server as it will run: under other movement it builds afresh.")]
pub struct PrepareCommand {
    /// The game's folder among those that the server writes to, such as ~/.openarena/baseoa. Its maps are prepared too.
    home: PathBuf,
    /// More maps: the game's other folders, archives (.pk3) or compiled maps (.bsp). Of two with one name, the first wins.
    sources: Vec<PathBuf>,
    /// Prepare only this map. May be repeated.
    #[arg(long = "map", value_name = "NAME")]
    names: Vec<String>,
    /// The game's rules [default: ringer/rules.toml in one of the folders, else quake3 if HOME is a baseq3 or
    /// a missionpack, else openarena]
    #[arg(long, value_name = "openarena|quake3|cpm|FILE.toml")]
    rules: Option<PathBuf>,
    /// Take the rules from a mod's description: one that the server names after "playing", or a file.
    #[arg(long = "mod", value_name = "NAME|FILE.toml", conflicts_with = "rules")]
    game: Option<PathBuf>,
    /// In place of each map's own, or else the game's (g_gravity).
    #[arg(long, value_name = "UNITS/S²")]
    gravity: Option<f32>,
    /// In place of the game's running speed (g_speed).
    #[arg(long, value_name = "UNITS/S")]
    speed: Option<f32>,
    /// For a server with pmove_fixed 1: its pmove_msec.
    #[arg(long, value_name = "MS", alias = "pmove-msec")]
    fixed_step: Option<i32>,
    /// How many maps to build at once [default: one for each processor]
    #[arg(long, value_name = "NUMBER")]
    jobs: Option<NonZero<usize>>,
}

/// The names of the maps, by what became of them, and what went wrong with a map or an archive.
#[derive(Default)]
struct PrepareReport {
    built: Vec<String>,
    cached: Vec<String>,
    faults: Vec<String>,
    found: BTreeSet<String>,
}

impl PrepareCommand {
    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.home].into_iter().chain(&self.sources)
    }

    fn rules(&self) -> Result<Rules> {
        let file = || self.paths().map(|folder| folder.join(RULES_FILE)).find(|file| file.is_file());
        let is_quake3 =
            self.home.canonicalize().is_ok_and(|home| home.ends_with("baseq3") || home.ends_with("missionpack"));
        let preset = if is_quake3 { "quake3" } else { "openarena" };
        let mut rules = match &self.game {
            Some(game) => input::mod_rules(game)?,
            None => input::rules(&self.rules.clone().or_else(file).unwrap_or(preset.into()))?,
        };
        let movement = &mut rules.movement;
        movement.run_speed = self.speed.unwrap_or(movement.run_speed);
        movement.max_step_ms = self.fixed_step.unwrap_or(movement.max_step_ms);
        let mut tried = rules.clone();
        tried.movement.gravity = self.gravity.unwrap_or(tried.movement.gravity);
        check(&tried)?;
        Ok(rules)
    }

    /// Whether anything had to be built.
    fn prepare(&self, map: &FoundMap, mut rules: Rules, cache: &CacheFolder) -> Result<bool> {
        let level = map.level()?;
        // Every map sets g_gravity as it starts, and aims its pads for that.
        let first_gravity = level.gravity().unwrap_or(rules.movement.gravity);
        rules.movement.gravity = self.gravity.unwrap_or(first_gravity);
        if rules.movement.gravity != first_gravity {
            rules.movement.pad_gravity = first_gravity;
        }
        check(&rules)?;
        let notes = session::prepare(&SharedLevel::new(level), &rules, cache, &map.name)?;
        match notes.iter().find(|note| matches!(note, CacheNote::NotKept(..))) {
            Some(note) => bail!("{note}"),
            None => Ok(notes.iter().any(|note| matches!(note, CacheNote::Kept(_)))),
        }
    }

    /// Shows its progress only on a terminal.
    fn prepare_all(
        &self,
        maps: impl Iterator<Item = Result<FoundMap>> + Send,
        rules: &Rules,
        cache: &CacheFolder,
    ) -> Result<PrepareReport> {
        let style = ProgressStyle::with_template("{pos} done, preparing {msg}")?;
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        let maps = Mutex::new(maps);
        let report = Mutex::new(PrepareReport::default());
        let next = || maps.lock().unwrap().next();
        let work = || {
            while let Some(found) = next() {
                let outcome = found.and_then(|map| {
                    bar.set_message(map.name.clone());
                    report.lock().unwrap().found.insert(map.name.clone());
                    let was_built = self.prepare(&map, rules.clone(), cache);
                    Ok((was_built.with_context(|| format!("{} in {}", map.name, map.source.display()))?, map.name))
                });
                bar.inc(1);
                let mut report = report.lock().unwrap();
                match outcome {
                    Ok((true, name)) => report.built.push(name),
                    Ok((false, name)) => report.cached.push(name),
                    Err(error) => report.faults.push(format!("{error:#}")),
                }
            }
        };
        let jobs = self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        std::thread::scope(|scope| (0..jobs.min(ringer::jobs::MOST_WORKERS)).for_each(|_| drop(scope.spawn(work))));
        let mut report = report.into_inner().unwrap();
        [&mut report.built, &mut report.cached, &mut report.faults].into_iter().for_each(|list| list.sort());
        Ok(report)
    }

    pub fn run(&self) -> Result<ToolOutput> {
        let home = self.home.display();
        ensure!(self.home.is_dir(), "{home} is not a folder; name the game's home folder first, and then the maps");
        let rules = self.rules()?;
        let sources: Vec<_> = self.paths().map(|path| maps::sources_in(path)).collect::<Result<_>>()?;
        let sources: Vec<_> = sources.into_iter().flatten().collect();
        let names: BTreeSet<String> = self.names.iter().map(|name| maps::map_name(name)).collect();
        // The limit is the server's to keep, which alone knows it.
        let cache = CacheFolder { path: self.home.join(CACHE_FOLDER), limit_bytes: u64::MAX };
        let maps = maps::find(&sources, |name| names.is_empty() || names.contains(name));
        let PrepareReport { built, cached, mut faults, found } = self.prepare_all(maps, &rules, &cache)?;
        faults.extend(names.difference(&found).map(|name| format!("no map is called {name}")));
        ensure!(
            !found.is_empty() || !faults.is_empty(),
            "found no maps; after {home}, name the folder that has the game's pk3 files"
        );

        let bytes = cache.used_bytes();
        let megabytes = bytes.div_ceil(1 << 20);
        let mut text = format!(
            "Maps built: {}; already there: {}. {} holds {megabytes} MB\n",
            built.len(),
            cached.len(),
            cache.path.display()
        );
        if megabytes > CacheFolder::DEFAULT_MEGABYTES.into() {
            writeln!(text, "Set ringer_cache_mb to {megabytes} or more, or the server will remove some of that")?;
        }
        faults.iter().try_for_each(|fault| writeln!(text, "Failed: {fault}"))?;
        let folder = cache.path.to_string_lossy();
        let json = json!({ "folder": folder, "bytes": bytes, "built": built, "cached": cached, "faults": faults });
        Ok(ToolOutput { text, json, passed: faults.is_empty() })
    }
}

fn check(rules: &Rules) -> Result<()> {
    rules.check().map_err(|fault| anyhow!("the bots cannot play with these rules: {fault}"))
}
