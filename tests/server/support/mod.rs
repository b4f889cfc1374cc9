//! Runs Debian's stock server on a script, with the network off and a clock that never waits.

mod console;
pub mod maps;
pub mod modes;

pub use console::Console;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

pub const ENGINE: &str = "/usr/lib/ioquake3/ioq3ded";
pub const DATA: &str = "/usr/lib/openarena-server";
/// Only a server that hangs comes near this.
const PATIENCE: Duration = Duration::from_secs(300);

/// The real game module.
#[derive(Clone, Copy, Debug)]
pub enum Game {
    OpenArena,
    Quake3,
    TeamArena,
}

impl Game {
    pub fn path(self) -> String {
        let folder = match self {
            Self::OpenArena => "openarena-server/baseoa",
            Self::Quake3 => "ioquake3/baseq3",
            Self::TeamArena => "ioquake3/missionpack",
        };
        format!("/usr/lib/{folder}/{}", module_name())
    }
}

fn module_name() -> String {
    format!("qagame{}.so", std::env::consts::ARCH)
}

fn built(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/quake3").join(name);
    assert!(path.exists(), "{} is missing: run these tests with `make test-server`", path.display());
    path
}

pub fn drop_in_module() -> PathBuf {
    built(&module_name())
}

/// The replays that a server has left in its home folder, the oldest first.
pub fn replays_in(home: &Path) -> Vec<PathBuf> {
    files_in(&home.join("baseoa/ringer/replays"))
}

pub fn demos_in(home: &Path) -> Vec<PathBuf> {
    files_in(&home.join("baseoa/demos"))
}

pub fn multiviews_in(home: &Path) -> Vec<PathBuf> {
    files_in(&home.join("baseoa/ringer/demos"))
}

/// The files of a server's navigation cache, by name.
pub fn caches_in(home: &Path) -> Vec<PathBuf> {
    files_in(&home.join("baseoa/ringer/navigation"))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths
}

/// A script for the server's console.
pub struct Server {
    module: PathBuf,
    folder: &'static str,
    arguments: Vec<String>,
    script: Vec<String>,
    patience: Duration,
    /// For a shell, in place of the usual way to start it.
    launch_line: Option<String>,
}

impl Server {
    fn unscripted() -> Self {
        Self {
            module: drop_in_module(),
            folder: "baseoa",
            arguments: Vec::new(),
            script: Vec::new(),
            patience: PATIENCE,
            launch_line: None,
        }
    }

    /// A server that has the module already, started as its owner would, but with the network off.
    pub fn started_by(line: &str) -> Self {
        Self { launch_line: Some(format!("exec {line} +set dedicated 1 +set net_enabled 0")), ..Self::unscripted() }
    }

    /// A match with no limits, behind the drop-in module.
    pub fn new(game: Game) -> Self {
        let mut server = Self::unscripted();
        for cvar in ["timelimit", "fraglimit", "capturelimit", "g_doWarmup"] {
            server = server.set(cvar, 0);
        }
        server.set("bot_nochat", 1).set("ringer_seed", 1).set("ringer_game", game.path())
    }

    /// Uses the copy of the module that prints each snapshot's events; see `witness.c`.
    pub fn witnessed(self) -> Self {
        Self { module: built("witness.so"), ..self }
    }

    /// Uses the copy of the module that watches errands; see `errand_witness.c`.
    pub fn with_errand_witness(self) -> Self {
        Self { module: built("errand_witness.so"), ..self }
    }

    /// Uses the copy of the module that takes the `visitor` command; see `visitor.c`.
    pub fn visited(self) -> Self {
        Self { module: built("visitor.so"), ..self }
    }

    /// Uses the copy of the module that times some calls; see `stopwatch.c`.
    #[allow(dead_code, reason = "only a benchmark uses it")]
    pub fn timed(self) -> Self {
        Self { module: built("stopwatch.so"), ..self }
    }

    /// Uses the module that records the server's physics, in place of the bots; see `probe/probe.c`.
    pub fn probed(self) -> Self {
        Self { module: built("probe.so"), ..self }
    }

    /// Uses a game of our own, into which the adapter is linked; see `linked/mod.c`.
    pub fn linked(self) -> Self {
        Self { module: built("linked.so"), ..self }
    }

    #[allow(dead_code, reason = "only a benchmark uses it")]
    pub fn with_module(self, module: &Path) -> Self {
        Self { module: module.into(), ..self }
    }

    /// Starts the server in a mod's folder, where the module is then put.
    pub fn in_mod(self, folder: &'static str) -> Self {
        Self { folder, ..self.launched_with("fs_game", folder) }
    }

    /// For a cvar that only the command line can set.
    pub fn launched_with(mut self, cvar: &str, value: &str) -> Self {
        self.arguments.extend(["+set", cvar, value].map(String::from));
        self
    }

    /// For commands on the command line, such as `+exec server.cfg`.
    pub fn launched_to(mut self, arguments: &[&str]) -> Self {
        self.arguments.extend(arguments.iter().map(|word| word.to_string()));
        self
    }

    /// For a script that takes longer than any test should.
    pub fn allowed(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    pub fn set(self, cvar: &str, value: impl std::fmt::Display) -> Self {
        self.command(format!("set {cvar} \"{value}\""))
    }

    pub fn command(mut self, line: impl Into<String>) -> Self {
        self.script.push(line.into());
        self
    }

    /// Adds bots at skill 5, called Ringer0 and so on.
    pub fn ringers(self, count: u32) -> Self {
        (0..count).fold(self, |server, index| server.command(format!("ringer add Ringer{index} 5")))
    }

    pub fn play(self, seconds: u32) -> Self {
        self.command(format!("sleep {}", seconds * 1000))
    }

    /// Plays until the witness sees a bot reach where it was sent, or the time is up.
    pub fn play_until_arrival(self, seconds: u32) -> Self {
        self.command(format!("doze {}", seconds * 1000))
    }

    /// Plays until the server has printed these words, since the last command.
    pub fn play_until(self, words: &str) -> Self {
        self.command(format!("await {words}"))
    }

    /// As servers are usually run: nothing then waits for navigation.
    pub fn unseeded(self) -> Self {
        self.set("ringer_seed", "")
    }

    /// Prints a line for [`Console::after`] to find.
    pub fn mark(self, name: &str) -> Self {
        self.command(format!("echo {}{name}", console::MARK))
    }

    /// Fails unless the server reaches the end of the script and quits cleanly.
    pub fn run(self) -> Console {
        self.run_in(tempfile::tempdir().unwrap().path())
    }

    /// With a home folder that outlasts the run.
    pub fn run_in(self, home: &Path) -> Console {
        let (status, console) = self.launch(home);
        assert!(status.success(), "the server ended with {status}:\n{console}");
        console.after("end");
        console
    }

    /// The server is killed at the end of the script, with no chance to finish anything.
    pub fn run_and_kill_in(self, home: &Path) -> Console {
        let (status, console) = self.command("die").launch(home);
        assert_eq!(status.code(), None, "{console}");
        console
    }

    /// Puts the module in place, and gives the command that starts the server.
    fn prepare(&self, home: &Path) -> Command {
        if let Some(line) = &self.launch_line {
            let mut shell = Command::new("sh");
            shell.args(["-c", line]).env("HOME", home);
            return shell;
        }
        let folder = home.join(self.folder);
        fs::create_dir_all(&folder).unwrap();
        fs::copy(&self.module, folder.join(module_name())).unwrap();
        let mut engine = Command::new(ENGINE);
        engine
            .args("+set dedicated 1 +set net_enabled 0 +set vm_game 0 +set sv_pure 0 +set sv_maxclients 16".split(' '))
            .args(["+set", "com_basegame", "baseoa", "+set", "fs_basepath", DATA, "+set", "fs_homepath"])
            .arg(home)
            .args(&self.arguments);
        engine
    }

    fn launch(self, home: &Path) -> (ExitStatus, Console) {
        assert!(Path::new(ENGINE).exists() && Path::new(DATA).exists(), "install Debian's openarena-server");
        let mut command = self.prepare(home);
        let patience = self.patience;
        let log = home.join("console");
        let script = home.join("script");
        fs::write(&script, self.mark("end").command("quit\n").script.join("\n")).unwrap();

        let output = File::create(&log).unwrap();
        let child = command
            // Blocks in that cache would weigh as if they were in use.
            .env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0")
            .env("LD_PRELOAD", built("clock.so"))
            .stdin(File::open(script).unwrap())
            .stdout(output.try_clone().unwrap())
            .stderr(output)
            .spawn()
            .unwrap();
        let status = finish(child, patience);
        (status, Console::new(String::from_utf8_lossy(&fs::read(log).unwrap()).into_owned()))
    }
}

fn finish(mut child: Child, patience: Duration) -> ExitStatus {
    let started = Instant::now();
    while child.try_wait().unwrap().is_none() {
        if started.elapsed() > patience {
            child.kill().unwrap();
            break;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    child.wait().unwrap()
}
