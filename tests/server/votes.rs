//! The players' votes on the bots.

use crate::people::{census, settle, skills};
use crate::support::{Game, Server};

/// People are in the first slots, and the game is filled to six.
fn with_people(game: Game, names: &[&str]) -> Server {
    let server = Server::new(game).visited().set("ringer_vote", 1).command("map oa_dm1");
    names
        .iter()
        .fold(server, |server, name| server.command(format!("visitor join {name}")))
        .set("ringer_fill", 6)
        .play(8)
}

#[test]
fn votes_change_the_bots_within_the_owners_bounds_until_the_people_have_left() {
    for game in [Game::OpenArena, Game::Quake3] {
        let steps = [
            ("visitor do callvote bots more", 6, 3.0),
            ("visitor do say !bots more", 6, 3.0),
            ("visitor do bots fewer", 5, 3.0),
            ("visitor do say_team !bots less", 4, 3.0),
            ("visitor do bots fewer", 4, 3.0),
            ("visitor do bots easier", 4, 2.5),
            ("visitor do bots easier", 4, 2.5),
            ("map oa_dm4", 4, 2.5),
            ("visitor do bots harder; visitor do bots HARDER", 4, 3.5),
            ("ringer_vote 0", 5, 3.0),
            ("ringer_vote 1", 4, 3.5),
            ("visitor leave", 6, 3.0),
        ];
        let server = with_people(game, &["Ann"]).set("ringer_vote_fill", "5-7").set("ringer_vote_skill", "2.5-5");
        let console =
            (0..).zip(steps).fold(server, |server, (index, step)| settle(server, &format!("{index}."), step.0)).run();
        for (index, (command, fillers, skill)) in (0..).zip(steps) {
            assert_eq!(
                skills(&console.after(&format!("{index}.")), ""),
                vec![skill; fillers],
                "{game:?} {index} {command}"
            );
        }
        for refusal in ["no room for more bots", "No more bots can be voted off", "No bot can be made easier"] {
            console.expect(refusal);
        }
    }
}

#[test]
fn a_vote_needs_most_of_the_people_who_play() {
    let server = with_people(Game::OpenArena, &["Ann", "Bob", "Cy", "Dov"]).command("visitor as 3 team s").play(2);
    let server = server.mark("called").command("visitor as 0 bots more; visitor as 0 vote yes; visitor as 3 vote yes");
    let server = server.command("visitor as 1 callvote map oa_dm4; visitor as 2 bots easier").play(2);
    let server = server.mark("carried").command("visitor as 1 vote no; visitor as 2 vote y").play(2);
    let server =
        server.mark("lost").command("visitor as 0 bots more; visitor as 1 vote n; visitor as 2 vote 0").play(2);
    let server = server.mark("again").command("visitor as 0 bots more; visitor as 3 bots more").play(2);
    let server = server.mark("ignored").command("visitor as 1 bots easier").play(32);
    let server = server.mark("cut short").command("visitor as 2 bots easier; map_restart 0").play(2);
    let server = server.mark("the game's").command("visitor as 0 callvote timelimit 9; visitor as 2 bots more").play(1);
    let console = settle(server, "last", "wait").run();
    for (mark, words) in [
        ("called", "Told 1: cs 9 \"More bots?\""),
        ("called", "Told 3: print \"Join the game to vote."),
        ("called", "Told 1: print \"Another vote is running."),
        ("called", "Told 2: print \"Another vote is running."),
        ("carried", "Told 0: cs 11 \"1\""),
        ("carried", "Told 3: print \"Vote passed: more bots."),
        ("carried", "Told 0: cs 8 \"\""),
        ("lost", "Vote failed: more bots."),
        ("again", "Told 0: print \"Your last vote failed"),
        ("again", "Told 3: print \"Join the game to call a vote."),
        ("ignored", "Vote failed: easier bots."),
        ("cut short", "Told 0: cs 8 \"\""),
        ("the game's", "Told 2: print \"Another vote is running."),
    ] {
        console.after(mark).expect(words);
    }
    assert!(!console.after("called").has("Vote passed"), "{console}");
    assert_eq!((census(&console, "last"), skills(&console.after("last"), "")), (vec![3, 4, 0, 1], vec![3.0; 4]));
}

#[test]
fn a_vote_moves_teams_by_a_pair_and_can_clear_the_server_of_bots() {
    let server =
        Server::new(Game::OpenArena).visited().set("ringer_vote", 1).set("g_gametype", 3).set("ringer_fill", 4);
    let server = server.command("map oa_dm1; visitor join Ann; visitor do team red").play(5);
    let steps = [("more", 5), ("fewer", 3), ("fewer", 1), ("fewer", 0), ("more", 1)];
    let vote = |server, (index, (word, _))| settle(server, &format!("{index}."), &format!("visitor do bots {word}"));
    let console = (0..).zip(steps).fold(server, vote).run();
    for (index, (_, fillers)) in (0..).zip(steps) {
        assert_eq!(census(&console, &format!("{index}.")), [1, fillers, 0, 0], "{index}");
    }
}

#[test]
fn nobody_votes_unless_the_owner_allows_it_and_a_votes_words_are_never_run() {
    let server = with_people(Game::OpenArena, &["Ann"]).mark("words").command("visitor do callvote bots quit").play(1);
    let server = server.set("ringer_vote", 0).mark("off").command("visitor do callvote bots more; visitor do bots");
    let console = settle(server, "last", "visitor do say !bots harder").run();
    console.after("words").expect("To call a vote, say");
    console.after("off").expect("Invalid vote string");
    assert!(!console.after("off").has("The bots' skill"), "{console}");
    assert_eq!(skills(&console.after("last"), ""), [3.0; 5]);
}

#[test]
fn numbers_that_the_game_keeps_up_are_not_voted_on_and_nobody_holds_up_its_votes_for_long() {
    let server = Server::new(Game::OpenArena).visited().set("ringer_vote", 1).set("bot_minplayers", 3);
    let server = server.command("map oa_dm1; visitor join Ann; visitor join Bob; ringer add").play(2).mark("numbers");
    let server = server.command("visitor as 0 bots more").play(1).mark("skill");
    let server =
        (0..4).fold(server, |server, _| server.command("visitor as 0 bots easier; visitor as 1 vote n").play(31));
    let console = server.run();
    console.after("numbers").expect("There is no room for more bots");
    assert_eq!(console.lines().filter(|line| line.starts_with("ringer: Vote failed")).count(), 3, "{console}");
    console.expect("Too many of your votes have failed");
}
