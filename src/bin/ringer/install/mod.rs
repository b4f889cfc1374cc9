//! `ringer install`: puts the drop-in module where a server looks for its game.

mod binary;
mod check;
mod debian;
mod engine;
mod files;
mod games;
mod launch;
mod server;

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use crate::ToolOutput;
use server::{Server, ServerOptions};

#[derive(Args)]
pub struct InstallCommand {
    #[command(flatten)]
    server: ServerOptions,
    /// Change nothing, and say why the server would not load the module.
    #[arg(long, conflicts_with = "remove")]
    check: bool,
    /// Take the module away again. Replays, caches and your own files stay.
    #[arg(long)]
    remove: bool,
    /// The module to install [default: the one that came with the tool]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["check", "remove"])]
    module: Option<PathBuf>,
}

/// What was done or found.
#[derive(Default)]
struct Outcome {
    installed: Vec<PathBuf>,
    removed: Vec<PathBuf>,
    /// Each keeps the chosen game from having bots.
    problems: Vec<String>,
    notes: Vec<String>,
    launch: Option<String>,
}

fn launch_line(server: &Server) -> Result<String> {
    if server.service.is_some() { launch::service_options(server) } else { launch::command_line(server) }
}

impl InstallCommand {
    pub fn run(&self) -> Result<ToolOutput> {
        let server = self.server.find()?;
        let outcome = match () {
            () if self.remove => remove(&server)?,
            () if self.check => check(&server)?,
            () => self.install(&server)?,
        };
        Ok(report(&server, &outcome))
    }

    fn install(&self, server: &Server) -> Result<Outcome> {
        let module = files::module_for(server.engine.platform, self.module.as_deref())?;
        let mut outcome = Outcome { launch: Some(launch_line(server)?), ..Outcome::default() };
        if let Some(obstacle) = check::obstacle(server, server.game()) {
            bail!("{obstacle}");
        }
        // ioquake3 takes a mod's own code before it looks in the base game's folder, so each mod needs a copy.
        for game in server.games() {
            if let Some(obstacle) = check::obstacle(server, game) {
                outcome.notes.push(format!("Not installed for {game}: {obstacle}"));
                continue;
            }
            let path = server.module_path(game);
            files::place(&module, &server.home.data, &path)?;
            outcome.installed.push(path);
        }
        if server.chosen_mod.is_none() && !server.mods.is_empty() {
            outcome.notes.push("For a mod's launch line, add --mod NAME".into());
        }
        outcome.notes.extend(service_note(server));
        Ok(outcome)
    }
}

fn service_note(server: &Server) -> Option<String> {
    let note = "Debian's service has a home of its own; for that, run this as root with --service";
    (server.is_debians && server.service.is_none()).then(|| note.into())
}

fn check(server: &Server) -> Result<Outcome> {
    let problems = check::problems(server);
    let verdict =
        problems.is_empty().then(|| format!("The server will load {}", check::module_in_use(server).display()));
    let notes = verdict.into_iter().chain(service_note(server)).collect();
    Ok(Outcome { problems, notes, launch: Some(launch_line(server)?), ..Outcome::default() })
}

fn remove(server: &Server) -> Result<Outcome> {
    let removed = files::remove_all(&server.home.data)?;
    let note = if removed.is_empty() {
        "The module is not in this home"
    } else {
        "The server has saved vm_game 0; start it once with +set vm_game 2 to go back to the default"
    };
    Ok(Outcome { removed, notes: vec![note.into()], ..Outcome::default() })
}

fn report(server: &Server, outcome: &Outcome) -> ToolOutput {
    let engine = &server.engine;
    let mut lines = vec![
        format!("Server:    {} ({} for {})", engine.program.display(), engine.family.name(), engine.platform),
        format!("Game:      {} in {}", server.base_game, server.installation.display()),
        format!("Home:      {}", server.home.data.display()),
    ];
    if !server.mods.is_empty() {
        lines.push(format!("Mods:      {}", Vec::from_iter(server.games().skip(1)).join(", ")));
    }
    lines.extend(outcome.installed.iter().map(|path| format!("Installed: {}", path.display())));
    lines.extend(outcome.removed.iter().map(|path| format!("Removed:   {}", path.display())));
    lines.extend(outcome.problems.iter().map(|problem| format!("Problem:   {problem}.")));
    lines.extend(outcome.notes.iter().map(|note| format!("{note}.")));
    if let Some(launch) = &outcome.launch {
        lines.push(match &server.service {
            Some(service) => {
                format!(
                    "\nPut this in {}, then run `systemctl restart {}`:",
                    service.options_file().display(),
                    service.unit()
                )
            }
            None => "\nStart the server with:".into(),
        });
        lines.push(launch.clone());
    }
    let texts = |paths: &[PathBuf]| Vec::from_iter(paths.iter().map(|path| path.display().to_string()));
    let json = json!({
        "engine": engine.family.name(), "platform": engine.platform.to_string(),
        "server": engine.program.to_string_lossy(), "data": server.installation.to_string_lossy(),
        "home": server.home.data.to_string_lossy(), "game": server.base_game, "mods": server.mods,
        "installed": texts(&outcome.installed), "removed": texts(&outcome.removed),
        "problems": outcome.problems, "notes": outcome.notes, "launch": outcome.launch,
    });
    ToolOutput { text: lines.join("\n"), json, passed: outcome.problems.is_empty() }
}
