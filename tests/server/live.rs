//! Debian's server and its real client, in real time, on loopback and with no master servers. The client draws on an X
//! server of its own. Nothing here waits for a fixed time.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::net::UdpSocket;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::support::{Console, DATA, ENGINE, drop_in_module};

const CLIENT: &str = "/usr/lib/ioquake3/ioquake3";
const CLIENT_DATA: &str = "/usr/lib/openarena";
/// Only what never happens comes near this.
const PATIENCE: Duration = Duration::from_secs(120);
const GLANCE: Duration = Duration::from_millis(50);

const LAUNCH: &str = "+set com_basegame baseoa +set com_protocol 71 +set com_legacyprotocol 71 +set vm_game 0 \
    +set net_enabled 1 +set net_ip 127.0.0.1 +set sv_maxclients 24";
/// With flood protection the server would ignore a command that came within a second of the last.
const CONFIG: &str = r#"set sv_master1 ""; set sv_master2 ""; set sv_master3 ""; set sv_master4 ""; set sv_master5 ""
    set cl_motd 0; set sv_floodProtect 0; set g_floodMinTime 0; set timelimit 0; set fraglimit 0; set ringer_chat 1"#;
/// As little drawing as it can do, and every model loaded at once.
const CLIENT_CONFIG: &str = "set name Ann; set team_model sarge; set team_headmodel sarge; set com_introplayed 1
    set cl_renderer opengl1; set r_mode 0; set r_fullscreen 0; set r_picmip 4; set r_vertexlight 1; set com_maxfps 10
    set s_initsound 0; set in_mouse 0; set cg_deferPlayers 0";

/// Ends the process when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A server or a client, by its console.
pub struct Engine {
    process: Running,
    home: TempDir,
    /// How much of its output has been waited past.
    seen: usize,
    sent: u32,
}

impl Engine {
    fn start(mut command: Command, data: &str, config: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("baseoa");
        fs::create_dir(&folder).unwrap();
        fs::copy(drop_in_module(), folder.join(drop_in_module().file_name().unwrap())).unwrap();
        fs::write(folder.join("autoexec.cfg"), format!("{CONFIG}\n{config}\n")).unwrap();
        let output = File::create(home.path().join("console")).unwrap();
        command.args(LAUNCH.split(' ')).args(["+set", "fs_basepath", data, "+set", "fs_homepath"]).arg(home.path());
        command.env("HOME", home.path()).stdin(Stdio::piped()).stdout(output.try_clone().unwrap()).stderr(output);
        let process = Running(command.spawn().expect("install Debian's openarena and openarena-server"));
        Self { process, home, seen: 0, sent: 0 }
    }

    /// A pure server that has run these commands, of which one starts a map; and its address.
    pub fn server(commands: &str) -> (Self, String) {
        let port = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
        let mut command = Command::new(ENGINE);
        command.args(["+set", "dedicated", "1", "+set", "net_port", &port]);
        let mut server = Self::start(command, DATA, "");
        let started = server.ask(commands);
        started.expect("ringer: ready");
        // It tries the next port if that one has been taken meanwhile.
        let output = server.output();
        let address = output.lines().rev().find_map(|line| line.strip_prefix("Opening IP socket: ")).unwrap().into();
        (server, address)
    }

    fn log(&self) -> PathBuf {
        self.home.path().join("console")
    }

    fn text(&self) -> String {
        // One character for each byte, so that a place in it stays put as it grows.
        fs::read(self.log()).unwrap().iter().map(|byte| if byte.is_ascii() { *byte as char } else { '?' }).collect()
    }

    pub fn output(&self) -> Console {
        Console::new(self.text())
    }

    /// Through a file, since the console garbles a long line.
    pub fn send(&mut self, commands: &str) {
        self.sent += 1;
        fs::write(self.home.path().join(format!("baseoa/{}.cfg", self.sent)), commands).unwrap();
        self.process.0.stdin.as_ref().unwrap().write_all(format!("execq {}\n", self.sent).as_bytes()).unwrap();
    }

    #[track_caller]
    fn poll<T>(&mut self, what: &str, mut attempt: impl FnMut(&mut Self) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            if let Some(result) = attempt(self) {
                return result;
            }
            let is_alive = self.process.0.try_wait().unwrap().is_none();
            assert!(is_alive && started.elapsed() < PATIENCE, "waited in vain for {what}:\n{}", self.output());
            std::thread::sleep(GLANCE);
        }
    }

    /// Gives what it printed since the last wait, up to and with these words.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> Console {
        self.poll(words, |engine| {
            let text = engine.text();
            let end = engine.seen + text[engine.seen..].find(words)? + words.len();
            Some(Console::new(text[std::mem::replace(&mut engine.seen, end)..end].into()))
        })
    }

    /// Gives what it printed while it ran these commands. Later waits do not look at anything earlier.
    #[track_caller]
    pub fn ask(&mut self, commands: &str) -> Console {
        self.send(&format!("echo Asked; {commands}; echo Answered"));
        self.wait_for("Asked");
        self.wait_for("Answered")
    }

    /// Asks again and again, until the answer is right.
    #[track_caller]
    pub fn ask_until(&mut self, commands: &str, is_right: impl Fn(&Console) -> bool) -> Console {
        self.poll(commands, |engine| Some(engine.ask(commands)).filter(&is_right))
    }
}

/// The real client, whose player is called Ann.
pub struct Person {
    pub client: Engine,
    display: String,
    _x_server: Running,
}

impl Person {
    pub fn in_menu() -> Self {
        // With no socket file to leave behind, and no repeating of keys.
        let options = "-displayfd 1 -nolisten tcp -nolisten unix -noreset -r -screen 0 320x240x24";
        let x_server =
            Command::new("Xvfb").args(options.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut x_server = Running(x_server.expect("install Debian's xvfb"));
        let number = BufReader::new(x_server.0.stdout.as_mut().unwrap()).lines().next().expect("Xvfb did not start");
        let display = format!(":{}", number.unwrap());

        let mut command = Command::new(CLIENT);
        command.args(["+set", "net_port", "0"]).env("DISPLAY", &display).env("SDL_VIDEODRIVER", "x11");
        command.env("LIBGL_ALWAYS_SOFTWARE", "1").env("LP_NUM_THREADS", "0");
        Self { client: Engine::start(command, CLIENT_DATA, CLIENT_CONFIG), display, _x_server: x_server }
    }

    /// It has run these commands, which connect or start a map, and is in the game or spectating.
    pub fn after(commands: &str) -> Self {
        let mut person = Self::in_menu();
        person.client.send(commands);
        person.wait_for_map();
        person
    }

    pub fn connect(address: &str) -> Self {
        Self::after(&format!("connect {address}"))
    }

    /// Until it has loaded the next map and the game takes its commands.
    pub fn wait_for_map(&mut self) {
        self.client.wait_for("CL_InitCGame");
        self.client.wait_for("Com_TouchMemory");
        // The game ignores this until the client has entered, and its answer takes a while to come.
        let from = self.client.seen;
        self.client.poll("the game to answer", |client| {
            client.ask("cmd where; wait 4");
            client.text()[from..].lines().any(|line| line.starts_with('(') && line.ends_with(')')).then_some(())
        });
    }

    /// Plays a demo to its end as fast as it can, a frame for each 50 ms, without drawing the world. Gives the count of
    /// frames, and what it printed.
    pub fn watch(&mut self, demo: &Path) -> (usize, Console) {
        let folder = self.client.home.path().join("baseoa/demos");
        fs::create_dir_all(&folder).unwrap();
        let name = demo.file_name().unwrap();
        fs::copy(demo, folder.join(name)).unwrap();
        self.client.send(&format!("set r_norefresh 1; set timedemo 1; demo {}", name.display()));
        let shown = self.client.wait_for(" frames ");
        let frames = shown.lines().next_back().unwrap().split_whitespace().rev().nth(1).unwrap().parse().unwrap();
        (frames, shown)
    }

    /// By X's names for them. The client gets them in order, however slow it is.
    pub fn press(&self, keys: &str) {
        let status = Command::new("xdotool").arg("key").args(keys.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("install Debian's xdotool").success());
    }
}
