//! The command line.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Parser, ValueEnum, value_parser};
use ringer::collision::World;
use ringer::level::Level;

use crate::support::{maps, modes};

const DUEL_MAPS: [&str; 8] =
    ["aggressor", "oa_dm1", "oa_dm4", "oa_rpg3dm2", "q3dm6ish", "sleekgrinder", "pul1duel-oa", "wrackdm17"];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Mode {
    Duel,
    /// Team deathmatch
    Team,
    /// Capture the flag
    Ctf,
}

impl Mode {
    pub fn of_game(self) -> &'static modes::Mode {
        modes::Mode::named(match self {
            Self::Duel => "ffa",
            Self::Team => "team",
            Self::Ctf => "ctf",
        })
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Side {
    First,
    Second,
}

#[derive(Clone)]
pub enum Rival {
    Stock,
    /// The same module's bots, with a tuning file or the defaults.
    Ringer(Option<PathBuf>),
    /// The bots of a module that `rival.sh` has built.
    Module(PathBuf),
}

pub struct Map {
    pub name: String,
    /// For a map that is not installed.
    pub file: Option<PathBuf>,
    pub world: World,
}

#[derive(Parser)]
#[command(name = "duels", about = "Plays seeded matches between Ringer and a rival on Debian's OpenArena server.")]
pub struct Options {
    /// `stock` for the game's own bots; `ringer` or a .toml tuning file for Ringers; or an earlier release's module, such
    /// as target/rivals/1.0.so or target/rivals/COMMIT.so, which make builds
    #[arg(long, default_value = "stock", value_parser = rival)]
    pub rival: Rival,
    /// A tuning file for Ringer
    #[arg(long, value_parser = file)]
    pub tuning: Option<PathBuf>,
    /// Ringer's skill
    #[arg(long, default_value_t = 5.0, value_parser = skill)]
    pub skill: f32,
    #[arg(long, default_value_t = 5.0, value_parser = skill)]
    pub rival_skill: f32,
    #[arg(long, value_enum, default_value_t = Mode::Duel)]
    pub mode: Mode,
    /// Players a side, in the team modes
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u16).range(1..=8))]
    players: u16,
    /// Of each match [default: 30 for a duel, and otherwise 10]
    #[arg(long, value_parser = value_parser!(u32).range(1..=600))]
    minutes: Option<u32>,
    /// Each seed is one match on each map
    #[arg(long, alias = "seed", value_delimiter = ',', default_value = "1,2")]
    pub seeds: Vec<u32>,
    /// Which slots Ringer has; the first are red [default: first for odd seeds]
    #[arg(long, value_enum)]
    pub side: Option<Side>,
    /// A cvar, as NAME=VALUE
    #[arg(long, value_parser = cvar)]
    pub set: Vec<(String, String)>,
    /// A mod's game module or QVM, in place of OpenArena's
    #[arg(long, value_parser = file)]
    pub game: Option<PathBuf>,
    /// Ringer's module, in place of the one in target/quake3
    #[arg(long, value_parser = file)]
    pub module: Option<PathBuf>,
    /// How many of a map's matches to play at once
    #[arg(long, default_value_t = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))]
    pub jobs: NonZeroUsize,
    /// Print only the totals, as a match command does for `make tune`
    #[arg(long)]
    pub json: bool,
    /// Installed maps, or .bsp files [default: eight for duels, and four for each other mode]
    maps: Vec<String>,
    #[arg(long, hide = true)]
    map: Vec<String>,
}

fn file(text: &str) -> Result<PathBuf> {
    ensure!(Path::new(text).is_file(), "there is no such file");
    Ok(fs::canonicalize(text)?)
}

fn rival(text: &str) -> Result<Rival> {
    Ok(match text {
        "stock" => Rival::Stock,
        "ringer" => Rival::Ringer(None),
        _ if text.ends_with(".toml") => Rival::Ringer(Some(file(text)?)),
        _ if text.ends_with(".so") => Rival::Module(file(text)?),
        _ => bail!("it is `stock`, `ringer`, a .toml file or a .so file"),
    })
}

fn skill(text: &str) -> Result<f32> {
    text.parse().ok().filter(|skill| (1.0..=5.0).contains(skill)).context("a skill is from 1 to 5")
}

fn cvar(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("it takes NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

impl Map {
    fn load(name: &str) -> Result<Self> {
        let (name, file, bytes) = match name.strip_suffix(".bsp") {
            Some(stem) => (stem.rsplit('/').next().unwrap_or(stem), Some(name.into()), fs::read(name)?),
            None if maps::installed().contains_key(name) => (name, None, maps::bytes(name)),
            None => bail!("it is not installed"),
        };
        Ok(Self { name: name.into(), file, world: World::new(Level::from_bsp(&bytes)?) })
    }
}

impl Options {
    pub fn players(&self) -> u16 {
        if self.mode == Mode::Duel { 1 } else { self.players }
    }

    pub fn minutes(&self) -> u32 {
        self.minutes.unwrap_or(if self.mode == Mode::Duel { 30 } else { 10 })
    }

    pub fn maps(&self) -> Result<Vec<Map>> {
        let mut names: Vec<&str> = self.maps.iter().chain(&self.map).map(String::as_str).collect();
        if names.is_empty() {
            names.extend(if self.mode == Mode::Duel { &DUEL_MAPS[..] } else { &self.mode.of_game().maps });
        }
        names.into_iter().map(|name| Map::load(name).with_context(|| format!("cannot read the map {name}"))).collect()
    }
}
