//! The command-line tool.

mod check;
mod demo;
mod input;
mod install;
mod nav;
mod phrasebook;
mod prepare;
mod replay;
mod tuning;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Tools for Ringer, the bots for arena shooters.
#[derive(Parser)]
#[command(name = "ringer", version)]
struct Arguments {
    /// Print one JSON object in place of text.
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: ToolCommand,
}

#[derive(Subcommand)]
enum ToolCommand {
    /// Compare Ringer's physics with a recording from a game.
    #[command(subcommand)]
    Check(check::CheckCommand),
    /// Cut demos for Quake 3's client from a server's recording of a match.
    #[command(subcommand)]
    Demo(demo::DemoCommand),
    /// Put the bots on a Quake 3 server, and print the line that starts it.
    Install(install::InstallCommand),
    /// Build a level's navigation, list the items that cannot be reached, find a path, and draw it all.
    Nav(nav::NavCommand),
    /// Print what the bots understand and say as TOML, to edit or translate; or check such a file.
    Phrasebook(phrasebook::PhrasebookCommand),
    /// Fill a server's navigation cache, so that its bots start at once on every map.
    Prepare(prepare::PrepareCommand),
    /// Describe, verify, watch, mine and export recordings.
    #[command(subcommand)]
    Replay(replay::ReplayCommand),
    /// Print the numbers that shape the bots' behaviour as TOML, each with its unit, range and reason.
    Tuning(tuning::TuningCommand),
}

/// What a subcommand found, in both of the forms that can be printed.
struct ToolOutput {
    text: String,
    json: serde_json::Value,
    /// If not, the tool exits with 1. Errors exit with 2.
    passed: bool,
}

fn run(arguments: &Arguments) -> anyhow::Result<bool> {
    let report = match &arguments.command {
        ToolCommand::Check(check) => check.run()?,
        ToolCommand::Demo(demo) => demo.run()?,
        ToolCommand::Install(install) => install.run()?,
        ToolCommand::Nav(nav) => nav.run()?,
        ToolCommand::Phrasebook(phrasebook) => phrasebook.run()?,
        ToolCommand::Prepare(prepare) => prepare.run()?,
        ToolCommand::Replay(replay) => replay.run()?,
        ToolCommand::Tuning(tuning) => tuning.run()?,
    };
    let output = if arguments.json { report.json.to_string() } else { report.text };
    match writeln!(std::io::stdout(), "{}", output.trim_end()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(report.passed),
    }
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            eprintln!("ringer: {error:#}");
            ExitCode::from(2)
        }
    }
}
