//! What a person gets, with the real client.

use std::collections::BTreeSet;

use crate::live::{Engine, Person};
use crate::people::{census_in, skills};
use crate::support::Console;

/// Waits for so many people playing, fillers, other bots and spectators.
#[track_caller]
fn wait_for_census(server: &mut Engine, counts: [u32; 4]) -> Console {
    server.ask_until("ringer status", |status| census_in(status) == counts)
}

/// The bots' lines of `ringer status` that have these words: each one's slot and name.
fn bots(status: &Console, words: &str) -> Vec<(i32, String)> {
    let lines = status.lines().filter(|line| line.contains(words)).filter_map(|line| line.strip_prefix("ringer: slot"));
    let columns = lines.map(|line| line.split_whitespace().collect::<Vec<_>>());
    columns.map(|columns| (columns[0].parse().unwrap(), columns[1].into())).collect()
}

#[test]
fn a_vote_or_an_admin_kicks_a_bot_and_bans_nobody_else() {
    let (mut server, address) = Engine::server("map oa_dm1; ringer add Tenor; ringer add Treble; ringer add Knell");
    let mut ann = Person::connect(&address);
    let treble = bots(&server.ask("!setlevel Ann 5; ringer status"), "Treble")[0].0;
    for (command, news) in [
        ("callvote kick Tenor".into(), "Tenor^7 was kicked"),
        (format!("callvote clientkick {treble}"), "Treble^7 was kicked"),
        ("say !kick Knell too good".into(), "Knell^7 has been kicked"),
    ] {
        ann.client.send(&command);
        ann.client.wait_for(news);
    }
    // A restart checks everyone against the bans.
    server.send("ringer add Knell; map_restart 0");
    server.wait_for("ringer: ready");
    wait_for_census(&mut server, [1, 0, 1, 0]);
}

#[test]
fn a_bot_gives_up_its_place_in_a_duel_and_takes_it_back_to_be_watched() {
    let (mut server, address) = Engine::server("set g_gametype 1; set g_warmup 2; set ringer_fill 8; map oa_dm1");
    wait_for_census(&mut server, [0, 2, 0, 0]);
    let mut ann = Person::connect(&address);
    // With no limits, the bots' match would never end.
    wait_for_census(&mut server, [1, 1, 0, 0]);
    ann.client.send("team spectator");
    wait_for_census(&mut server, [0, 2, 0, 1]);
}

#[test]
fn a_bot_leaves_a_game_that_has_its_most_players() {
    let (mut server, address) = Engine::server("set g_maxGameClients 4; set ringer_fill 4; map oa_dm1");
    wait_for_census(&mut server, [0, 4, 0, 0]);
    let mut ann = Person::connect(&address);
    wait_for_census(&mut server, [1, 3, 0, 0]);

    server.send("g_gametype 3; ringer_fill 8; map oa_dm1");
    ann.wait_for_map();
    wait_for_census(&mut server, [0, 4, 0, 1]).expect("the most that the game lets play");
    ann.client.send("team blue");
    let status = wait_for_census(&mut server, [1, 3, 0, 0]);
    assert_eq!([bots(&status, "  red  ").len(), bots(&status, "  blue  ").len()], [2, 1]);
}

#[test]
fn a_bot_that_is_out_of_the_round_leaves_first() {
    // With so many lives the round never ends, and only a latecomer is out of it.
    let rules = "set g_gametype 10; set g_lms_lives 999; set elimination_roundtime 0; set elimination_warmup 3; \
        set elimination_activewarmup 2";
    let (mut server, address) = Engine::server(&format!("{rules}; set ringer_fill 3; map oa_dm1"));
    let mut living = bots(&wait_for_census(&mut server, [0, 3, 0, 0]), "");
    server.send("map_restart 0");
    server.wait_for("ringer: ready");
    server.wait_for("Round 1 has started");
    // The latecomer gets the middle slot, so that no order of slots would pick it.
    server.ask(&format!("ringer kick {}", living.remove(1).1));
    let status = wait_for_census(&mut server, [0, 3, 0, 0]);
    assert_eq!(bots(&status, "watching"), bots(&status, "")[1..2], "{status}");
    let _ann = Person::connect(&address);
    assert_eq!(bots(&wait_for_census(&mut server, [1, 2, 0, 0]), ""), living);
}

#[test]
fn the_team_orders_menu_lists_the_bots_that_were_there_first() {
    let (mut server, address) = Engine::server("set g_gametype 3; set ringer_fill 4; map oa_dm1; ringer add Ada 3 red");
    wait_for_census(&mut server, [0, 3, 1, 0]);
    server.ask("ringer_fill 6");
    wait_for_census(&mut server, [0, 5, 1, 0]);
    let mut ann = Person::connect(&address);
    ann.client.send("team red");
    ann.client.wait_for("Ann^7 entered the game");
    let team = bots(&wait_for_census(&mut server, [1, 4, 1, 0]), "  red  ");
    ann.client.wait_for("made room");
    assert_eq!(team.len(), 2);
    // Until they play, they hear nothing.
    server.ask_until("ringer status", |status| !status.has("building navigation"));
    for (row, (_, name)) in team.iter().enumerate() {
        // The game's menu, its team orders, the bot below "Everyone", and the third order. Escape then closes the menu.
        ann.press(&format!("Escape Down Return {}Return Down Down Return Escape", "Down ".repeat(row + 1)));
        server.wait_for(&format!("sayteam: Ann: {name} "));
        server.wait_for(&format!("sayteam: {name}: "));
    }
}

#[test]
fn the_bots_wear_varied_models_that_the_client_can_load() {
    const FAILURE: &str = "load failure";
    let strangers = (0..4).map(|index| format!("ringer add Stranger{index}; ")).collect::<String>();
    let (mut server, address) = Engine::server(&format!("map oa_dm1; {}{strangers}", "ringer add; ".repeat(16)));
    let all = bots(&server.ask("ringer status"), "");
    let log = server.output();
    let models = |named: &dyn Fn(&str) -> bool| -> BTreeSet<&str> {
        all.iter().filter(|(_, name)| named(name)).map(|(slot, _)| log.player_info(*slot, "model").unwrap()).collect()
    };
    assert_eq!((all.len(), models(&|_| true).len(), models(&|name| name.starts_with("Stranger")).len()), (20, 16, 4));

    let mut ann = Person::connect(&address);
    server.send("g_gametype 3; map oa_dm1");
    ann.wait_for_map();
    let loaded = ann.client.output();
    assert!(!loaded.has(FAILURE) && !loaded.has("Failed to load model"), "{loaded}");
    // The client does complain of a skin that it lacks.
    server.send("g_gametype 0; map oa_dm1");
    ann.client.send("model sorceress");
    ann.client.wait_for(FAILURE);
}

#[test]
fn a_person_sees_the_bots_skill_votes_on_it_and_reads_explain_over_rcon() {
    let (mut server, address) =
        Engine::server("set ringer_vote 1; set rconPassword word; map oa_dm1; ringer add Ada 4; ringer add Bob 2.5");
    let mut ann = Person::connect(&address);
    ann.client.send("say !bots");
    ann.client.wait_for("Bob^7 2.5, Ada^7 4");
    ann.client.send("callvote bots easier");
    ann.client.wait_for("Vote passed: easier bots.");
    ann.client.output().expect("Say !bots");
    server.ask_until("ringer status", |status| skills(status, "") == [2.0, 3.5]);

    server.ask_until("ringer explain Ada", |lines| lines.has("expects to win"));
    ann.client.send("set rconPassword word");
    // The server answers few such requests in a second.
    ann.client.ask_until("rcon ringer explain Ada; wait 20", |lines| lines.has(" percent of such fights"));
}

#[test]
fn the_add_bots_menu_gives_a_ringer() {
    let mut ann = Person::after("set ringer_replace_bots 1; map oa_dm1");
    // The game's menu, its Add Bots, and backwards past Back to Accept.
    ann.press("Escape Down Return Up Up Return");
    ann.client.wait_for("ringer: added Andriy, skill 2");
    ann.client.ask("ringer status").expect("ringer: 1 bot,");
}
