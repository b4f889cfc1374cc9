//! Why a server would not load the module. It never says so itself: it loads the game's own in silence.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::binary::{Binary, is_foreign, our_modules_in};
use super::engine::{Family, UserFolders};
use super::games::{self, BYTECODE};
use super::server::Server;

/// Newer builds of ioquake3 look for this first.
fn plain_name(server: &Server) -> String {
    format!("qagame.{}", server.engine.platform.extension())
}

/// A file of another's that holds the module's place, or that the engine comes to first.
pub fn obstacle(server: &Server, game: &str) -> Option<String> {
    let path = server.module_path(game);
    let advice = "Move it to the game's folder in the installation, where Ringer will find it, or use another --home";
    if is_foreign(&path) {
        return Some(format!("{} is not Ringer's module, or is damaged, and is left alone. {advice}", path.display()));
    }
    if server.engine.family != Family::SplitIoquake3 {
        return None;
    }
    let plain_name = plain_name(server);
    let config = server.home.config.join(game);
    let earlier = [config.join(&plain_name), config.join(&server.engine.module_name), path.with_file_name(plain_name)];
    let has_bytecode = server.home.config != server.home.data && games::holds(&config, BYTECODE);
    let first = earlier.into_iter().find(|path| is_foreign(path)).or(has_bytecode.then(|| config.join(BYTECODE)))?;
    Some(format!("the server loads {} before it comes to the module. {advice}", first.display()))
}

/// Copies of the module that this server passes by, each with the reason.
fn strays(server: &Server) -> Vec<String> {
    let wanted = server.module_path(server.game());
    let homes = UserFolders::current().map(|user| user.all_homes()).unwrap_or_default();
    let mut roots: Vec<PathBuf> = [server.home.data.clone()].into_iter().chain(homes).collect();
    let mut seen = BTreeSet::new();
    roots.retain(|root| root.canonicalize().is_ok_and(|real| seen.insert(real)));
    let mut games = vec![server.game(), &server.base_game];
    games.dedup();
    let folders = roots.iter().flat_map(|root| games.iter().map(|game| root.join(game)));
    let explain = |module: Binary| {
        let reason = if module.path.parent() == wanted.parent() {
            format!("has another name than {}, which this engine looks for", server.engine.module_name)
        } else if module.path.starts_with(&server.home.data) {
            format!("is in the base game's folder, and {} needs one in its own", server.game())
        } else {
            format!("is not in this server's home, {}", server.home.data.display())
        };
        format!("{} {reason}", module.path.display())
    };
    folders.flat_map(|folder| our_modules_in(&folder)).map(explain).collect()
}

/// The last value that a config or a command line gives a cvar.
fn last_value<'a>(settings: &'a str, cvar: &str) -> Option<&'a str> {
    let lines = settings.lines().map(|line| line.split("//").next().unwrap_or(line));
    let words: Vec<_> =
        lines.flat_map(|line| line.split([' ', '\t', '"', '\'', ';'])).filter(|it| !it.is_empty()).collect();
    words.windows(2).rfind(|pair| pair[0].eq_ignore_ascii_case(cvar)).map(|pair| pair[1])
}

/// The server saves `vm_game`, so a config that is newer than the module tells how it was last started.
fn started_without_native_games(server: &Server, module: &Path) -> Option<String> {
    let config = server.home.config.join(server.game()).join("q3config_server.cfg");
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    let saved = String::from_utf8_lossy(&fs::read(&config).ok()?).into_owned();
    // Quake3e leaves out a cvar that has its default.
    let value = last_value(&saved, "vm_game").unwrap_or("2");
    (value != "0" && modified(&config)? > modified(module)?).then(|| {
        format!("the server last ran with vm_game {value}, as {} shows; start it with +set vm_game 0", config.display())
    })
}

/// The copy that the server would come to: the game's own, or the base game's if the engine finds no code in the mod.
/// Quake3e tries every folder for a native module before it looks for bytecode.
pub fn module_in_use(server: &Server) -> PathBuf {
    let has_code = [&server.home.data, &server.installation].into_iter().any(|root| {
        let folder = root.join(server.game());
        folder.join(&server.engine.module_name).exists()
            || (server.engine.family != Family::Quake3e && games::holds(&folder, BYTECODE))
            || (server.engine.family == Family::SplitIoquake3 && folder.join(plain_name(server)).exists())
    });
    let in_base_game = server.module_path(&server.base_game);
    if !has_code && in_base_game.exists() { in_base_game } else { server.module_path(server.game()) }
}

pub fn problems(server: &Server) -> Vec<String> {
    let path = module_in_use(server);
    let mut problems = Vec::from_iter(obstacle(server, server.game()));
    match Binary::read(&path).filter(|module| module.is_ours) {
        Some(module) if module.platform != server.engine.platform => problems.push(format!(
            "{} is for {}, and the server for {}",
            path.display(),
            module.platform,
            server.engine.platform
        )),
        Some(_) if server.service.is_none() => problems.extend(started_without_native_games(server, &path)),
        Some(_) => {}
        None => {
            problems.push(format!("the module is not at {}; install it", path.display()));
            problems.extend(strays(server));
        }
    }
    if let Some(service) = server.service.as_ref().filter(|it| last_value(&it.settings(), "vm_game") != Some("0")) {
        problems.push(format!("DAEMON_OPTS in {} lacks +set vm_game 0", service.options_file().display()));
    }
    problems
}
