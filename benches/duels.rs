//! Seeded duels on the real server, in both slot orders. `make duels ARGS=--help` runs it.

#[allow(dead_code)]
#[path = "../tests/server/support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use clap::Parser;
use support::{Game, Server};

#[derive(Parser)]
struct Options {
    /// Ringer's skill
    #[arg(long, default_value_t = 5.0)]
    skill: f32,
    /// The rival's skill
    #[arg(long, default_value_t = 5.0)]
    rival: f32,
    /// The rival is another Ringer, and not one of the game's own bots
    #[arg(long)]
    ringer: bool,
    /// A tuning file for Ringer
    #[arg(long)]
    tuning: Option<PathBuf>,
    /// A tuning file for the rival
    #[arg(long, requires = "ringer")]
    rival_tuning: Option<PathBuf>,
    #[arg(long, default_value_t = 30)]
    minutes: u32,
    /// Each seed is one duel on each map; odd ones give Ringer the first slot
    #[arg(long, value_delimiter = ',', default_value = "1,2")]
    seeds: Vec<u32>,
    /// A cvar, as NAME=VALUE
    #[arg(long)]
    set: Vec<String>,
    #[arg(default_values = ["aggressor", "oa_dm1", "oa_dm4", "oa_rpg3dm2", "q3dm6ish", "sleekgrinder", "pul1duel-oa", "wrackdm17"])]
    maps: Vec<String>,
    /// Passed by Cargo
    #[arg(long, hide = true)]
    bench: bool,
}

/// Kills, deaths to the rival and other deaths, each by the game's name for the cause.
#[derive(Default)]
struct Tally([BTreeMap<String, u32>; 3]);

impl Tally {
    fn add(&mut self, options: &Options, map: &str, seed: u32) {
        let rival = match options.ringer {
            true => format!("ringer add Rival {}", options.rival),
            false => format!("addbot Sarge {} free 0 Rival", options.rival),
        };
        let (mut joins, slot) = ([format!("ringer add Ringer {}", options.skill), rival], 1 - seed as i32 % 2);
        joins.rotate_left(slot as usize);
        let cvars = options.set.iter().map(|pair| pair.split_once('=').expect("--set takes NAME=VALUE"));
        let server = cvars.fold(Server::new(Game::OpenArena), |server, (name, value)| server.set(name, value));
        let server = server.set("ringer_seed", seed).command(format!("map {map}")).play(3);
        let mut server = joins.into_iter().fold(server, |server, join| server.command(join).play(1));
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("baseoa");
        fs::create_dir(&folder).unwrap();
        for (bot, file) in [("Ringer", &options.tuning), ("Rival", &options.rival_tuning)] {
            if let Some(file) = file {
                fs::copy(file, folder.join(format!("{bot}.toml")))
                    .unwrap_or_else(|error| panic!("{}: {error}", file.display()));
                server = server.command(format!("ringer tune {bot} {bot}.toml"));
            }
        }
        let console = server.play(60 * options.minutes).run_in(home.path());
        if let Some(refusal) = console.lines().find(|line| line.contains("not using the tuning")) {
            panic!("{refusal}");
        }
        let causes =
            console.lines().filter(|line| line.starts_with("Kill: ")).filter_map(|line| line.rsplit("MOD_").next());
        for ((killer, victim), cause) in console.deaths().into_iter().zip(causes) {
            let column = match (killer, victim == slot) {
                (killer, false) if killer == slot => 0,
                (killer, true) if killer == 1 - slot => 1,
                (_, true) => 2,
                (_, false) => continue,
            };
            *self.0[column].entry(cause.to_lowercase()).or_default() += 1;
        }
    }

    fn totals(&self) -> [u32; 3] {
        self.0.each_ref().map(|causes| causes.values().sum())
    }
}

fn print_row(name: &str, [kills, deaths, blunders]: [u32; 3]) {
    let (count, share) = (f64::from(kills + deaths), f64::from(kills) / f64::from(kills + deaths));
    let error = (share * (1.0 - share) / count).sqrt();
    println!("{name:16}{kills:7}{deaths:7}{blunders:10}{:8.1}% ± {:.1}", 100.0 * share, 100.0 * error);
}

fn main() {
    let (options, mut tally) = (Options::parse(), Tally::default());
    println!("{:16}{:>7}{:>7}{:>10}{:>9}", "map", "kills", "deaths", "own fault", "share");
    for map in &options.maps {
        let before = tally.totals();
        options.seeds.iter().for_each(|seed| tally.add(&options, map, *seed));
        print_row(map, std::array::from_fn(|column| tally.totals()[column] - before[column]));
    }
    print_row("all", tally.totals());
    for (title, causes) in ["kills", "deaths", "own fault"].iter().zip(&tally.0) {
        println!(
            "{title}: {}",
            causes.iter().map(|(cause, count)| format!("{cause} {count}")).collect::<Vec<_>>().join(", ")
        );
    }
}
