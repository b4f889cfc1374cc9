//! Plays and records one match on the real server.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use ringer::replay::Replay;

use crate::figures::Figures;
use crate::options::{Map, Mode, Options, Rival, Side};
use crate::support::modes::STOCK_BOTS;
use crate::support::{Console, Game, Server, drop_in_module, replays_in};
use crate::watcher;

const CACHE_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/quake3/cache");
/// Of real time for each minute of play. Only a server that hangs comes near this.
const PATIENCE: Duration = Duration::from_secs(120);

/// The game's own bot thinks on every other frame, and aims far better if those are the frames in which the game updates
/// what its bots see. They are for one that joins with the map, and are not for one that joins this much later, so the two
/// slot orders meet it once in each state.
const JOINING_GAP_MS: u32 = 150;

pub struct ServerMatch<'a> {
    pub options: &'a Options,
    pub map: &'a Map,
    pub seed: u32,
}

/// Gives the module's folder a navigation cache that all matches with this build of it share.
fn share_cache(module: &Path, folder: &Path) -> Result<()> {
    let cache = format!("{CACHE_FOLDER}/{:016x}", xxhash_rust::xxh3::xxh3_64(&fs::read(module)?));
    fs::create_dir_all(&cache)?;
    fs::create_dir_all(folder)?;
    Ok(symlink(cache, folder.join("navigation"))?)
}

fn has_flags(replay: &Replay) -> bool {
    let mut decoder = replay.decoder();
    std::iter::from_fn(|| Some(decoder.advance()?.objectives().next().is_some())).any(|has_some| has_some)
}

impl ServerMatch<'_> {
    /// Ringer's figures, and then the rival's.
    pub fn play(&self) -> Result<[Figures; 2]> {
        let home = tempfile::tempdir()?;
        self.furnish(&home.path().join("baseoa"))?;
        let server = self.join(self.server().command(format!("map {}", self.map.name)));
        let server = server.set("ringer_record", 1).play(60 * self.options.minutes());
        self.check(&server.run_in(home.path()))?;
        let [replay] = &replays_in(home.path())[..] else { bail!("a limit or a vote cut the match short") };
        let replay = Replay::open(replay)?;
        ensure!(self.options.mode != Mode::Ctf || has_flags(&replay), "{} has no flags", self.map.name);
        let mut sides = watcher::watch(&replay, &self.map.world, self.options.players());
        sides.rotate_left(self.ringers_place());
        Ok(sides)
    }

    /// 0 if Ringer has the first slots, and otherwise 1.
    fn ringers_place(&self) -> usize {
        usize::from(self.options.side.map_or(self.seed.is_multiple_of(2), |side| side == Side::Second))
    }

    fn furnish(&self, folder: &Path) -> Result<()> {
        share_cache(&self.options.module.clone().unwrap_or_else(drop_in_module), &folder.join("ringer"))?;
        if let Rival::Module(module) = &self.options.rival {
            share_cache(module, &folder.join("rival"))?;
        }
        if let Some(file) = &self.options.tuning {
            fs::copy(file, folder.join("Ringer.toml"))?;
        }
        if let Rival::Ringer(Some(file)) = &self.options.rival {
            fs::copy(file, folder.join("Rival.toml"))?;
        }
        if let Some(file) = &self.map.file {
            let copy = folder.join(format!("maps/{}.bsp", self.map.name));
            fs::create_dir(folder.join("maps"))?;
            fs::copy(file, &copy)?;
            // The game's own bots need it.
            if file.with_extension("aas").exists() {
                fs::copy(file.with_extension("aas"), copy.with_extension("aas"))?;
            }
        }
        Ok(())
    }

    fn server(&self) -> Server {
        let options = self.options;
        let game = options.game.as_ref().map_or(Game::OpenArena.path(), |path| path.display().to_string());
        let mut server =
            Server::new(Game::OpenArena).allowed(PATIENCE * options.minutes()).set("ringer_seed", self.seed);
        if let Some(module) = &options.module {
            server = server.with_module(module);
        }
        server = match &options.rival {
            // Ringer's module runs the rival's, which runs the game. With one seed, both would draw the same numbers.
            Rival::Module(module) => server
                .set("ringer_game", module.display())
                .set("rival_game", game)
                .set("rival_seed", self.seed ^ 1 << 30),
            _ => server.set("ringer_game", game),
        };
        server = server.set("g_gametype", options.mode.of_game().gametype);
        options.set.iter().fold(server, |server, (name, value)| server.set(name, value))
    }

    fn join(&self, mut server: Server) -> Server {
        let Options { skill, rival_skill, .. } = self.options;
        for (place, colour) in ["red", "blue"].into_iter().enumerate() {
            let team = if self.options.mode.of_game().teams { colour } else { "free" };
            for index in 0..usize::from(self.options.players()) {
                let add_ringer = |server: Server, name: &str, skill: f32, is_tuned: bool| {
                    let server = server.command(format!("ringer add {name}{index} {skill} {team}"));
                    if is_tuned { server.command(format!("ringer tune {name}{index} {name}.toml")) } else { server }
                };
                server = match &self.options.rival {
                    _ if place == self.ringers_place() => {
                        add_ringer(server, "Ringer", *skill, self.options.tuning.is_some())
                    }
                    Rival::Ringer(tuning) => add_ringer(server, "Rival", *rival_skill, tuning.is_some()),
                    Rival::Module(_) => server.command(format!("rival add Rival{index} {rival_skill} {team}")),
                    Rival::Stock => {
                        let character = STOCK_BOTS[index % STOCK_BOTS.len()];
                        server.command(format!("addbot {character} {rival_skill} {team} 0 Rival{index}"))
                    }
                };
            }
            server = server.command(format!("sleep {JOINING_GAP_MS}"));
        }
        server
    }

    /// A match that is not the one asked for must not be counted.
    fn check(&self, console: &Console) -> Result<()> {
        let is_about_tuning = |line: &&str| line.contains("Ringer.toml") || line.contains("Rival.toml");
        if let Some(complaint) = console.lines().filter(is_about_tuning).find(|line| !line.contains(" plays by ")) {
            bail!("{complaint}");
        }
        let players = self.options.players();
        for slot in 0..2 * players {
            let side = if usize::from(slot / players) == self.ringers_place() { "Ringer" } else { "Rival" };
            let name = format!("{side}{}", slot % players);
            ensure!(
                console.player_info(slot.into(), "n") == Some(&name),
                "{name} did not join slot {slot}:\n{console}"
            );
        }
        Ok(())
    }
}
