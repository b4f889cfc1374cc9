//! The `ringer` console command.

use crate::support::{Console, Game, Server};

fn on_a_map() -> Server {
    Server::new(Game::OpenArena).command("map aggressor")
}

/// From the first bot's line of `ringer status`.
fn position(status: &Console) -> Vec<f32> {
    let line = status.lines().find_map(|line| line.strip_prefix("ringer: slot")?.split_once(" at "));
    line.unwrap().1.split(' ').take(3).map(|word| word.parse().unwrap()).collect()
}

#[test]
fn kicked_bots_leave_and_their_slots_serve_again() {
    let server = on_a_map().ringers(4).play(5).command("ringer kick ringer1").command("clientkick 2").play(1);
    let server = server.mark("two").command("ringer status").command("addbot Sarge 3").play(5);
    let server = server.mark("none").command("ringer kick all").command("ringer status").play(5);
    let console = server.mark("back").command("ringer add \"New One\" 2.5").command("ringer status").play(120).run();
    console.after("two").expect("ringer: 2 bots");
    console.after("none").expect("ringer: 0 bots");
    assert_eq!(console.after("none").records("ClientDisconnect"), [[0], [3]]);
    console.after("back").expect("New One       skill 2.5");
    assert!(console.after("back").records("Item").iter().any(|taken| taken[0] == 0), "{console}");
}

#[test]
fn a_bot_goes_where_it_is_sent() {
    // Where it first stood is a place that it can get back to.
    let start = position(&on_a_map().ringers(1).play(1).command("ringer status").run());
    let server =
        on_a_map().ringers(1).play(20).command(format!("ringer goto Ringer0 {} {} {}", start[0], start[1], start[2]));
    let console = server.play(30).mark("there").command("ringer status").command("ringer goto Ringer0").play(30).run();
    let end = position(&console.after("there"));
    assert!(start.iter().zip(&end).all(|(a, b)| (a - b).abs() < 64.0), "sent to {start:?}, but is at {end:?}");
    assert!(!console.after("there").records("Item").is_empty(), "it did not play on");
}

#[test]
fn mistakes_are_named_and_add_nobody() {
    let mistakes = [
        ("ringer", "usage: ringer kick NAME|all"),
        ("ringer add X 3 red major twice", "usage: ringer add [NAME] [SKILL]"),
        ("ringer add X red 3", "the server has no such model"),
        ("ringer add X 3 red sorceress", "the server has no such model"),
        ("ringer add X 3 sar", "the server has no such model"),
        ("ringer add X major red", "the order is name, skill, team, model"),
        ("ringer stats now", "usage: ringer stats [reset]"),
        ("ringer add X 6", "skill is a number from 1 to 5"),
        ("ringer add X nan", "skill is a number from 1 to 5"),
        ("ringer add X 3x", "skill is a number from 1 to 5"),
        ("ringer add X 3 green", "the team is red, blue or free"),
        ("ringer add RINGER0 3", "already a bot of that name"),
        (r"ringer add a\skill\9 3", "cannot hold a backslash"),
        ("ringer add 0123456789012345678901234567890123456789 3", "1 to 31 bytes"),
        ("ringer kick Nobody", "no bot of ours is called Nobody"),
        ("ringer goto Ringer0 1 2", "X, Y and Z are three numbers"),
        ("ringer goto Ringer0 1 2 inf", "X, Y and Z are three numbers"),
    ];
    let mut server = on_a_map().ringers(1);
    for (index, (command, _)) in mistakes.iter().enumerate() {
        server = server.mark(&format!("{index}.")).command(*command);
    }
    let console = server.mark("status").command("ringer status").run();
    for (index, (_, complaint)) in mistakes.iter().enumerate() {
        console.after(&format!("{index}.")).expect(complaint);
    }
    console.after("status").expect("ringer: 1 bot,");
}

#[test]
fn a_full_server_says_so() {
    let console = on_a_map().ringers(17).play(10).command("ringer status").run();
    console.expect("cannot add Ringer16: every client slot is taken");
    console.expect("ringer: 16 bots");
}
