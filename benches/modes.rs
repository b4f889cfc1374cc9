//! Ringers against as many of the game's own bots, in each of OpenArena's modes. `make modes ARGS=--help` runs it.

#[allow(dead_code)]
#[path = "../tests/server/support/mod.rs"]
mod support;

use std::fs;
use std::path::PathBuf;

use clap::Parser;
use support::modes::{MODES, Mode};
use support::{Game, Server};

#[derive(Parser)]
struct Options {
    /// The skill of both sides
    #[arg(long, default_value_t = 5)]
    skill: u32,
    /// Players a side
    #[arg(long, default_value_t = 3)]
    players: i32,
    #[arg(long, default_value_t = 10)]
    minutes: u32,
    /// Each seed is one match on each map; odd ones make the Ringers red
    #[arg(long, value_delimiter = ',', default_value = "1,2")]
    seeds: Vec<u32>,
    /// In place of each mode's own four
    #[arg(long, value_delimiter = ',')]
    maps: Vec<String>,
    /// Another game module or QVM than Debian's. Possession needs OAX.
    #[arg(long)]
    game: Option<PathBuf>,
    /// A tuning file for the Ringers
    #[arg(long)]
    tuning: Option<PathBuf>,
    /// A cvar, as NAME=VALUE
    #[arg(long)]
    set: Vec<String>,
    /// By default, all that Debian's game has
    modes: Vec<String>,
    /// Passed by Cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn server(options: &Options, seed: u32) -> Server {
    let cvars = options.set.iter().map(|pair| pair.split_once('=').expect("--set takes NAME=VALUE"));
    let server = cvars.fold(Server::new(Game::OpenArena), |server, (name, value)| server.set(name, value));
    let game = options.game.as_ref().map_or(Game::OpenArena.path(), |path| path.display().to_string());
    server.set("ringer_game", game).set("ringer_seed", seed)
}

fn play_mode(options: &Options, mode: &Mode, home: &std::path::Path) {
    let maps = if options.maps.is_empty() { mode.maps.map(String::from).into() } else { options.maps.clone() };
    let mut total = [0, 0];
    let mut drawn = 0;
    print!("{:12}", mode.name);
    for map in maps {
        let mut on_map = [0, 0];
        for seed in &options.seeds {
            let sides = mode.sides(options.players, seed % 2 == 1);
            let ready = sides.join(mode.start(server(options, *seed), &map), options.skill);
            let console = sides.finish(ready.play(60 * options.minutes)).run_in(home);
            let Some(scores) = sides.scores(&console) else {
                drawn += 1;
                continue;
            };
            for side in 0..2 {
                on_map[side] += scores[side];
                total[side] += scores[side];
            }
        }
        print!("{:26}", format!("{map} {} to {}", on_map[0], on_map[1]));
    }
    println!("all {} to {}, and {drawn} drawn", total[0], total[1]);
}

fn main() {
    let options = Options::parse();
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("baseoa/ringer");
    fs::create_dir_all(&folder).unwrap();
    if let Some(file) = &options.tuning {
        fs::copy(file, folder.join("tuning.toml")).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    }
    let named = |name: &String| {
        let known = || MODES.map(|mode| mode.name).join(", ");
        MODES.iter().find(|mode| mode.name == name).unwrap_or_else(|| panic!("{name} is none of {}", known()))
    };
    let modes: Vec<&Mode> = match options.modes.is_empty() {
        true => MODES.iter().filter(|mode| mode.name != "possession").collect(),
        false => options.modes.iter().map(named).collect(),
    };
    modes.into_iter().for_each(|mode| play_mode(&options, mode, home.path()));
}
