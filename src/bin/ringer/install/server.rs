//! Finds a server: its engine, its installation, its home, its game and its mods.

use std::collections::BTreeSet;
use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::binary::{entries, is_foreign};
use super::debian::{self, Service};
use super::engine::{Engine, Family, Home, UserFolders};
use super::games::{self, BASE_GAMES};

const USUAL_INSTALLATIONS: [&str; 7] = [
    "/usr/local/games/quake3",
    "/usr/local/games/openarena",
    "/opt/quake3",
    "/opt/openarena",
    r"C:\Program Files\ioquake3",
    r"C:\Program Files (x86)\Quake III Arena",
    r"C:\Program Files (x86)\Steam\steamapps\common\Quake 3 Arena",
];

/// A home for an engine that has none but its installation, where the game's own module already has the name.
const SPARE_HOME: &str = "ringer-home";

#[derive(Args)]
pub struct ServerOptions {
    /// The server's folder, its program, or a mod's folder in it [default: the current folder, the tool's and the one
    /// above that, Debian's openarena-server, then the usual places]
    path: Option<PathBuf>,
    /// The mod to launch or check.
    #[arg(long = "mod", value_name = "NAME")]
    mod_name: Option<String>,
    /// The folder above baseq3 or baseoa, if the program is not in it: the server's fs_basepath.
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// The server's fs_homepath, if it is not the usual one.
    #[arg(long, value_name = "FOLDER")]
    home: Option<PathBuf>,
    /// For Debian's openarena-server service, or that instance of it.
    #[arg(long, value_name = "INSTANCE", num_args = 0..=1, default_missing_value = debian::MAIN_INSTANCE)]
    #[arg(conflicts_with_all = ["path", "data", "home"])]
    service: Option<String>,
}

pub struct Server {
    pub engine: Engine,
    /// Debian's script starts it, and gives it its installation and its game.
    pub is_debians: bool,
    pub service: Option<Service>,
    pub installation: PathBuf,
    pub home: Home,
    pub base_game: String,
    pub mods: BTreeSet<String>,
    pub chosen_mod: Option<String>,
}

/// What a path says of a server.
#[derive(Default)]
struct Location {
    engine: Option<Engine>,
    installation: Option<PathBuf>,
    /// The game's or mod's folder that it names.
    game: Option<String>,
}

fn has_base_game(folder: &Path) -> bool {
    games::base_game_in(&[folder], BASE_GAMES[0]).is_some()
}

fn locate(path: &Path) -> Result<Location> {
    ensure!(path.exists(), "{} does not exist", path.display());
    if path == Path::new(debian::LAUNCHER) {
        return locate(Path::new(debian::INSTALLATION));
    }
    let parent = path.parent().unwrap_or(path);
    if path.is_file() {
        let engine = Engine::read(path).with_context(|| format!("{} is not a Quake 3 server", path.display()))?;
        return Ok(Location { engine: Some(engine), ..Location::default() });
    }
    let engine = Engine::find_in(path);
    if engine.is_some() || has_base_game(path) {
        let installation = engine.is_none().then(|| path.into());
        return Ok(Location { engine, installation, game: None });
    }
    let is_in_server = games::is_game_folder(path) && (has_base_game(parent) || Engine::find_in(parent).is_some());
    ensure!(is_in_server, "{} holds no Quake 3 server, and no game such as baseq3 or baseoa", path.display());
    Ok(Location { game: path.file_name().map(|name| name.to_string_lossy().into()), ..locate(parent)? })
}

fn search() -> Result<Location> {
    let tool = env::current_exe().ok();
    let near_tool = tool.iter().flat_map(|tool| tool.ancestors().skip(1).take(2)).map(PathBuf::from);
    let near = env::current_dir().into_iter().chain(near_tool);
    let find = |folder: PathBuf| Some(Location { engine: Some(Engine::find_in(&folder)?), ..Location::default() });
    // A folder such as /usr/bin holds too many programs to read, and no game.
    near.filter(|folder| entries(folder).iter().any(|game| games::is_game_folder(game)))
        .find_map(find)
        .or_else(|| locate(Path::new(debian::INSTALLATION)).ok())
        .or_else(|| USUAL_INSTALLATIONS.into_iter().map(PathBuf::from).find_map(find))
        .context("no Quake 3 server was found; give its folder, as in `ringer install FOLDER`")
}

/// Without links resolved, so that it stays as its owner knows it.
fn absolute(path: &Option<PathBuf>) -> Result<Option<PathBuf>> {
    let resolve = |path: &PathBuf| {
        let whole = path::absolute(path).with_context(|| format!("cannot use the path {path:?}"))?;
        let climbs = whole.components().any(|part| part == path::Component::ParentDir);
        Ok(if climbs { whole.canonicalize().unwrap_or(whole) } else { whole.components().collect() })
    };
    path.as_ref().map(resolve).transpose()
}

impl ServerOptions {
    pub fn find(&self) -> Result<Server> {
        let service = self.service.as_deref().map(Service::new).transpose()?;
        let location = match absolute(&self.path)? {
            Some(path) => locate(&path)?,
            None if service.is_some() => locate(Path::new(debian::INSTALLATION))?,
            None => search()?,
        };
        let engine = location.engine.or_else(|| Engine::read(Path::new(debian::ENGINE)));
        let engine = engine.context("the game is there, but no server; give its program, and the game with --data")?;
        let has_debians_engine = engine.program == Path::new(debian::ENGINE);
        let beside_engine = engine.program.parent().unwrap_or(&engine.program);
        let user = service.as_ref().map(Service::user_folders).or_else(UserFolders::current);
        let given_home = absolute(&self.home)?.map(Home::at);
        let home_for = |com_homepath| given_home.clone().or_else(|| engine.usual_home(user.as_ref()?, com_homepath));

        let installation = absolute(&self.data)?.or(location.installation).unwrap_or_else(|| {
            let has_game = has_base_game(beside_engine) || home_for(None).is_some_and(|it| has_base_game(&it.data));
            let borrows = !has_game && !engine.platform.is_windows && Path::new(debian::INSTALLATION).exists();
            if borrows { debian::INSTALLATION.into() } else { beside_engine.into() }
        });
        let is_debians = has_debians_engine && installation == Path::new(debian::INSTALLATION);
        let com_homepath = service.as_ref().map(Service::com_homepath);
        let home = home_for(com_homepath.as_deref().or(is_debians.then_some(debian::COM_HOMEPATH)));
        let home = home.unwrap_or_else(|| Home::at(home_in(&installation, &engine)));

        let roots = [installation.as_path(), &home.data];
        let preferred = if is_debians || engine.family == Family::OpenArena { "baseoa" } else { "baseq3" };
        let named_base = location.game.as_deref().filter(|name| BASE_GAMES.contains(name));
        let Some(base_game) = games::base_game_in(&roots, named_base.unwrap_or(preferred)) else {
            bail!("{} has no game, such as baseq3 or baseoa; give its folder with --data", installation.display());
        };
        let is_mod = |name: &String| *name != base_game && !BASE_GAMES.contains(&name.as_str());
        let mods: BTreeSet<_> = roots.iter().flat_map(|root| games::games_in(root)).filter(is_mod).collect();
        let chosen_mod = self.mod_name.clone().or(location.game).filter(|name| *name != base_game);
        if let Some(name) = chosen_mod.as_ref().filter(|name| !mods.contains(*name)) {
            bail!(
                "there is no mod {name:?} in {} or in {}; there are {mods:?}",
                roots[0].display(),
                roots[1].display()
            );
        }
        Ok(Server { engine, is_debians, service, installation, home, base_game, mods, chosen_mod })
    }
}

fn home_in(installation: &Path, engine: &Engine) -> PathBuf {
    let is_taken = |game: &String| is_foreign(&installation.join(game).join(&engine.module_name));
    let spare = installation.join(SPARE_HOME);
    if spare.exists() || games::games_in(installation).iter().any(is_taken) { spare } else { installation.into() }
}

impl Server {
    /// The folder of the game that is to run.
    pub fn game(&self) -> &str {
        self.chosen_mod.as_ref().unwrap_or(&self.base_game)
    }

    /// The base game, then the mods.
    pub fn games(&self) -> impl Iterator<Item = &str> {
        [&self.base_game].into_iter().chain(&self.mods).map(String::as_str)
    }

    pub fn module_path(&self, game: &str) -> PathBuf {
        self.home.data.join(game).join(&self.engine.module_name)
    }
}
