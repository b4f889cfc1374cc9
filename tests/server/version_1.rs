//! What version 1 gave operators to type. Nothing here may change or go.

use std::process::Command;

use crate::support::{Game, Server};

#[test]
fn the_cvars_are_there_with_their_defaults() {
    let cvars = [
        ("ringer_adaptive", "0"),
        ("ringer_chat", "2"),
        ("ringer_dialect", ""),
        ("ringer_equal_latency", "1"),
        ("ringer_fill", "0"),
        ("ringer_game", ""),
        ("ringer_record", "0"),
        ("ringer_roster", "ringer/roster.toml"),
        ("ringer_rules", "ringer/rules.toml"),
        ("ringer_seed", ""),
        ("ringer_skill", "3"),
    ];
    let server = Server::new(Game::OpenArena).command("unset ringer_seed").command("unset ringer_game");
    let console = server.command("map oa_dm1").command("cvarlist ringer_*").run();
    cvars.iter().for_each(|(name, default)| console.expect(&format!(" {name} \"{default}\"")));
}

#[test]
fn the_console_commands_are_there() {
    let commands = [
        ("ringer add Ada 4.5", "added Ada, skill 4.5"),
        ("ringer add Bob 1 red", "added Bob"),
        ("ringer add Cleo 2 blue", "added Cleo"),
        ("ringer add Dov 5 free", "added Dov"),
        ("ringer status", "4 bots"),
        ("ringer goto Ada 0 0 0", "Ada is on its way"),
        ("ringer explain Ada", "ringer: Ada"),
        ("ringer goto Ada", "Ada plays on"),
        ("ringer kick Ada", "kicked Ada"),
        ("ringer kick all", "kicked Dov"),
    ];
    let server = Server::new(Game::OpenArena).set("g_gametype", 3).command("map oa_dm1");
    let console = commands.iter().fold(server, |server, (line, _)| server.mark(line).command(*line).play(1)).run();
    for (part, (_, answer)) in console.split("Mark:").skip(1).zip(commands) {
        part.expect(answer);
    }
}

#[test]
fn the_tools_subcommands_and_options_are_there() {
    for (subcommand, options) in [
        ("check moves", "json worst require native rules gravity speed fixed-step set"),
        ("check traces", "json worst require native rules gravity speed fixed-step set"),
        ("nav", "json rules gravity from to radius rocket-jumps picture below map up left-handed units-per-metre"),
        ("replay info", "json"),
        ("replay verify", "json"),
        ("replay view", "json output"),
        ("replay mine", "json page"),
        ("replay export", "json output format every pseudonyms"),
    ] {
        let tool = Command::new(env!("CARGO_BIN_EXE_ringer")).args(subcommand.split(' ')).arg("--help").output();
        let help = String::from_utf8(tool.unwrap().stdout).unwrap();
        for option in options.split(' ') {
            assert!(help.split_whitespace().any(|word| word == format!("--{option}")), "{subcommand} lacks --{option}");
        }
    }
}
