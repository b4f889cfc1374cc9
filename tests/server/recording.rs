//! Has the probe module record the server's physics, and the tool compare the library with it.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use ringer::collision::World;
use ringer::frame::BodyFlags;
use ringer::level::Level;
use ringer::math::{Angles, Millis, Vec3, seconds};
use ringer::predict::{Forecast, History, InferredMotion, Sample};
use ringer::rules::MovementRules;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Console, Game, Server};

pub const ROWS: u32 = 20_000;
/// What the probe records in a second of the game.
const STEPS_A_SECOND: u32 = 4000;
/// The `dmflags` bit that keeps falls from killing the probe's puppet.
pub const NO_FALL_DAMAGE: u32 = 8;
pub const HORIZONS_MS: [Millis; 3] = [100, 250, 500];
/// Plain, jump pads over a void, lava and teleporters, water, lifts, and curves.
pub const MATCH_MAPS: [&str; 6] = ["aggressor", "wrackdm17", "oa_dm4", "oa_dm7", "oa_dm2", "oa_spirit3"];

/// A folder for one map's recordings.
pub struct Recording {
    map: String,
    folder: TempDir,
}

impl Recording {
    pub fn new(map: &str) -> Self {
        Self { map: map.into(), folder: tempfile::tempdir().unwrap() }
    }

    pub fn installed_maps() -> Vec<String> {
        let recording = Self::new("aggressor");
        recording.probe(recording.load(Server::new(Game::OpenArena)), "maps", "").run();
        let mut maps: Vec<String> = recording.read("maps").lines().map(|name| name.replace(".bsp", "")).collect();
        maps.sort();
        maps
    }

    /// Gives the console, which has the server's nanoseconds for each kind of sweep.
    pub fn sweeps(&self) -> Console {
        self.probe(self.load(Server::new(Game::OpenArena)), "sweeps", ROWS).run()
    }

    pub fn steps(&self, game: Game, cvars: &[(&str, u32)]) -> Console {
        // Loading a map sets gravity, so the settings come afterwards.
        let server = self.load(Server::new(game).set("dmflags", NO_FALL_DAMAGE));
        let server = cvars.iter().fold(server, |server, (cvar, value)| server.set(cvar, value));
        self.probe(server, "steps", ROWS).play(ROWS / STEPS_A_SECOND + 1).run()
    }

    /// What `ringer check` makes of the recorded "steps" or "sweeps".
    pub fn check(&self, kind: &str, options: &[&str]) -> Value {
        let output = Command::new(env!("CARGO_BIN_EXE_ringer"))
            .args(["check", if kind == "steps" { "moves" } else { "traces" }, &self.path("copy"), &self.path(kind)])
            .args(options)
            // The level as the adapter loads it, since this processor made the recording.
            .args(["--native", "--json"])
            .output()
            .unwrap();
        assert!(output.status.success(), "{}: {}", self.map, String::from_utf8_lossy(&output.stderr));
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["rows"], ROWS, "{}", self.map);
        report
    }

    /// Has four of the game's own bots play, and adds how well their motion is predicted to `misses`.
    pub fn stock_match(&self, minutes: u32, misses: &mut [Misses; 3]) {
        let server = self.probe(self.load(Server::new(Game::OpenArena)), "motion", "");
        let bots = [("Sarge", 5), ("Grunt", 5), ("Major", 4), ("Kyonshi", 3)];
        let server = bots.iter().fold(server, |server, (name, skill)| server.command(format!("addbot {name} {skill}")));
        server.play(minutes * 60).run();
        let world = World::new(Level::from_bsp(&fs::read(self.path("copy")).unwrap()).unwrap());
        lives(&self.read("motion")).for_each(|life| add_life(misses, &world, &life));
    }

    fn load(&self, server: Server) -> Server {
        // Items take a few frames to drop to the floor.
        let server = server.probed().command(format!("map {}", self.map)).play(1);
        self.probe(server, "copy", format!("maps/{}.bsp", self.map))
    }

    fn probe(&self, server: Server, kind: &str, argument: impl std::fmt::Display) -> Server {
        server.command(format!("probe {kind} \"{}\" {argument}", self.path(kind)))
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

/// Each player's samples from a spawn to a death.
fn lives(motion: &str) -> impl Iterator<Item = Vec<Sample>> {
    let mut lives = BTreeMap::<_, Vec<Sample>>::new();
    for line in motion.lines() {
        let cells: Vec<f32> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
        let seen = [BodyFlags::GROUNDED, BodyFlags::CROUCHED, BodyFlags::FLYING, BodyFlags::HASTED];
        let flags = seen.into_iter().zip(&cells[13..]).filter(|(_, on)| **on != 0.0).map(|(flag, _)| flag);
        lives.entry((cells[0] as u32, cells[11] as u32)).or_default().push(Sample {
            time: cells[1] as Millis,
            origin: Vec3::from_slice(&cells[2..]),
            velocity: Vec3::from_slice(&cells[5..]),
            view: Angles::new(cells[8], cells[9]),
            flags: BodyFlags::BOT | flags.collect(),
            teleports: cells[12] as u32,
        });
    }
    lives.into_values()
}

/// Summed distances from where players really went, at one horizon.
#[derive(Clone, Copy, Debug, Default)]
pub struct Misses {
    pub count: u32,
    pub predicted: f64,
    pub straight_line: f64,
}

impl Misses {
    /// How much lower the prediction's mean error is than the straight line's, as a share.
    pub fn gain(&self) -> f64 {
        1.0 - self.predicted / self.straight_line
    }
}

/// Predicts from every frame of a life, seeing only the frames so far. Nothing is left out but the last moments, which
/// have no future to compare with.
fn add_life(misses: &mut [Misses; 3], world: &World, life: &[Sample]) {
    let (rules, mut history) = (MovementRules::OPENARENA, History::default());
    for (index, now) in life.iter().enumerate() {
        history.record(*now);
        let mut forecast = Forecast::new(InferredMotion::infer(&history, now.time, &rules).unwrap());
        for (misses, ahead) in misses.iter_mut().zip(HORIZONS_MS) {
            let Some(then) = life[index..].iter().find(|later| later.time >= now.time + ahead) else { continue };
            let predicted = forecast.through(&world.scene(), &rules).position(then.time);
            let extrapolated = now.origin + now.velocity * seconds(then.time - now.time);
            misses.count += 1;
            misses.predicted += f64::from(predicted.distance(then.origin));
            misses.straight_line += f64::from(extrapolated.distance(then.origin));
        }
    }
}
