//! The line that starts a server with bots. Its words are read twice: by the shell, and then by the engine.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::debian;
use super::engine::Family;
use super::games;
use super::server::Server;

/// Filling keeps a slot free, so the engine's default of eight would hold only seven.
const BOTS: &str = "+set vm_game 0 +set sv_maxclients 12 +set ringer_fill 8";

fn is_plain(word: &str) -> bool {
    let is_safe = |it: char| it.is_ascii_alphanumeric() || "/._-:".contains(it) || (cfg!(windows) && it == '\\');
    !word.is_empty() && word.chars().all(is_safe)
}

/// For `sh`, or on Windows for `cmd`.
fn quote_for_shell(word: &str) -> Result<String> {
    if is_plain(word) {
        Ok(word.into())
    } else if cfg!(windows) {
        ensure!(!word.contains('%'), "a command line cannot hold {word:?}, because of its percent sign");
        Ok(format!("\"{}\"", word.replace('"', "\"\"")))
    } else {
        Ok(format!("'{}'", word.replace('\'', r"'\''")))
    }
}

/// The engine joins its arguments and splits them again, at spaces, at `+` and `;`, and at bytes beyond ASCII.
fn quote(server: &Server, word: &str) -> Result<String> {
    let is_sayable = !word.contains(|it: char| it == '"' || it.is_control());
    ensure!(is_sayable, "the server cannot be given {word:?}, because of its quotation mark or control character");
    let gets_quotes = match server.engine.family {
        // On Windows these read the line as it was typed.
        Family::Quake3e | Family::Original => server.engine.platform.is_windows,
        _ => word.contains(' '),
    };
    if gets_quotes || is_plain(word) { quote_for_shell(word) } else { quote_for_shell(&format!("\"{word}\"")) }
}

fn text(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("a launch line cannot hold {path:?}, which is not UTF-8"))
}

/// The first by name, and the mod's own if it has any.
fn first_map(server: &Server) -> Option<String> {
    [server.game(), &server.base_game].into_iter().find_map(|game| {
        let maps =
            [&server.installation, &server.home.data].into_iter().flat_map(|root| games::maps_in(&root.join(game)));
        maps.filter(|map| is_plain(map)).min()
    })
}

/// The folders are spelled out, so that the line works from any folder and for any user.
pub fn command_line(server: &Server) -> Result<String> {
    let family = server.engine.family;
    let mut cvars = vec![("dedicated", "1")];
    if !server.is_debians {
        cvars.push(("fs_basepath", text(&server.installation)?));
        let own_game = if family == Family::OpenArena { "baseoa" } else { "baseq3" };
        if server.base_game != own_game {
            cvars.push((if family == Family::Quake3e { "fs_basegame" } else { "com_basegame" }, &server.base_game));
        }
        // OpenArena's clients speak Quake 3's protocol under another number.
        match family {
            _ if server.base_game != "baseoa" => {}
            Family::Quake3e => cvars.push(("protocol", "71-compat")),
            Family::Ioquake3 | Family::SplitIoquake3 => cvars.push(("com_legacyprotocol", "71")),
            Family::OpenArena | Family::Original => {}
        }
    }
    let is_split = server.home.data != server.home.config;
    cvars.push((if is_split { "fs_homedatapath" } else { "fs_homepath" }, text(&server.home.data)?));
    cvars.extend(server.chosen_mod.as_deref().map(|name| ("fs_game", name)));

    let program = if server.is_debians { debian::LAUNCHER } else { text(&server.engine.program)? };
    let emulator = if server.engine.platform.is_windows && !cfg!(windows) { "wine " } else { "" };
    let mut line = format!("{emulator}{}", quote_for_shell(program)?);
    for (cvar, value) in cvars {
        line += &format!(" +set {cvar} {}", quote(server, value)?);
    }
    let map = first_map(server).with_context(|| format!("{} has no map to start on", server.game()))?;
    Ok(format!("{line} {BOTS} +map {map}"))
}

/// For Debian's service, whose config names the map.
pub fn service_options(server: &Server) -> Result<String> {
    let Some(name) = &server.chosen_mod else { return Ok(format!("DAEMON_OPTS=\"{BOTS}\"")) };
    ensure!(is_plain(name), "the service's options cannot hold {name:?}; give the mod's folder a plainer name");
    Ok(format!("DAEMON_OPTS=\"+set fs_game {name} {BOTS}\""))
}
