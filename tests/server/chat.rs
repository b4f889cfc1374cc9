//! Chat on real maps: their location names, the bots' call-outs, and `ringer_phrasebook`.

use std::fs;

use crate::support::{Console, Game, Server};

const COMPLETED: i32 = 3;

/// Capture the flag, with Tenor and a person on the red team.
fn with_a_person(map: &str, name: &str) -> Server {
    let server = Server::new(Game::OpenArena).visited().set("g_gametype", 4).command(format!("map {map}")).play(1);
    let server = server.command("ringer add Tenor 4 red").command(format!("visitor join {name}")).play(1);
    server.command("visitor do team red").play(2)
}

fn say(server: Server, line: &str) -> Server {
    server.mark(line).command(format!("visitor do say_team {line}")).play(3)
}

/// What the bots have said to their team.
fn team_lines(console: &Console) -> Vec<&str> {
    let said = console.lines().filter_map(|line| line.strip_prefix("sayteam: ")?.split_once(": "));
    said.filter(|(name, _)| *name != "Ann").map(|(_, text)| text).collect()
}

#[test]
fn a_bot_goes_to_a_maps_own_locations_however_they_are_written() {
    let hydronex = [("their sniper spot", "Blue Sniper Spot"), ("east tube", "East Tube"), ("mid", "mid")];
    let joined =
        [("the blue platforms", "blueplatforms"), ("our platform", "redplatforms"), ("their base", "their base")];
    let unnamed = [("mid", "mid"), ("their base", "their base"), ("base", "our base")];
    for (map, places) in [("hydronex2", hydronex), ("oa_ctf4ish", joined), ("oa_bases3", unnamed)] {
        let order = |place: &str| format!("tenor go to {place}");
        let console =
            places.iter().fold(with_a_person(map, "Ann"), |it, (place, _)| say(it, &order(place)).play(55)).run();
        for (place, name) in places {
            let trip = console.after(&order(place));
            assert_eq!(team_lines(&trip), [format!("ok, going to {name}")], "{map}");
            assert!(trip.records("Order").iter().any(|record| record[1] == COMPLETED), "{map} {place}:\n{trip}");
        }
    }
}

#[test]
fn call_outs_name_places_and_stay_sparse() {
    const MINUTES: u32 = 10;
    let teams = ["red", "red", "blue", "blue", "blue"].iter().enumerate();
    let server = teams.fold(with_a_person("oasago2", "Ann").set("bot_nochat", 0), |server, (index, team)| {
        server.command(format!("ringer add Ringer{index} 4 {team}"))
    });
    let console = server.play(60 * MINUTES).run();
    let lines = team_lines(&console);
    assert!((MINUTES / 2..=3 * MINUTES).contains(&(lines.len() as u32)), "{lines:#?}");
    assert!(lines.iter().any(|line| line.contains("carrier") && line.contains(" at ")), "{lines:#?}");
    assert!(!console.has("sayteam: Ringer2"), "the team without people talks:\n{console}");
}

#[test]
fn the_phrasebook_is_a_file_or_a_language_and_a_faulty_one_is_named() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("baseoa/ringer");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("phrasebook.toml"), "answers.accepted = '!aye\"; quit; 100% {doing} ☠'").unwrap();
    fs::write(folder.join("bad.toml"), "[orders]\nguard = '<none>'").unwrap();
    let speaking = |server: Server, name: &str| server.set("ringer_phrasebook", name).play(2);
    let server = say(with_a_person("oa_ctf4ish", "Ann"), "tenor roam");
    let server = say(speaking(server, "de"), "holt unsere Flagge zurueck");
    let server = server.command("map_restart 0").play(3).command("visitor do team red").play(6);
    let server = say(server.mark("menu").command("visitor do vsay_team followme").play(3), "tenor greif an");
    let console = say(speaking(server, "ringer/bad.toml"), "tenor defend").run_in(home.path());
    assert_eq!(team_lines(&console.after("tenor roam")), ["aye   quit  100  roaming ?"]);
    assert_eq!(team_lines(&console.after("holt unsere")), ["ok, hole unsere Flagge zurueck"]);
    assert_eq!(team_lines(&console.after("menu")), ["ok, folge dir"]);
    console.expect("not using the phrasebook ringer/bad.toml: line 2: orders.guard: there is no list <none>");
    assert_eq!(team_lines(&console.after("tenor defend")), ["ok, defending the base"]);
}
