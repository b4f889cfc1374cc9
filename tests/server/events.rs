//! What the adapter tells the library, against the game's own log.

use crate::support::{Console, Game, Server};

const ROCKET_LAUNCHER: i32 = 5;

/// Stock bots and ours. The script ends with one frame more than the adapter has reported, so that frame is cut off.
fn witnessed_match(game: Game, map: &str) -> Console {
    let server = Server::new(game).witnessed().set("g_debugDamage", 1).command(format!("map {map}")).ringers(3);
    let server = server.command("addbot Sarge 4").command("addbot Grunt 4");
    server.play(180).run().up_to_last("SawLists")
}

fn sorted<T: Ord>(mut list: Vec<T>) -> Vec<T> {
    list.sort();
    list
}

fn column(console: &Console, label: &str, index: usize) -> Vec<i32> {
    console.records(label).iter().map(|numbers| numbers[index]).collect()
}

/// From `g_debugDamage`'s lines, such as `9050: client:2 health:80 damage:5 armor:2`, for living players.
fn damage_dealt(console: &Console) -> i32 {
    let hits = console
        .lines()
        .filter_map(|line| line.split_once(": client:"))
        .map(|(_, rest)| rest.split([' ', ':']).filter_map(|word| word.parse().ok()).collect::<Vec<i32>>());
    hits.filter(|hit| hit[0] < 64 && hit[1] > 0).map(|hit| hit[2] + hit[3]).sum()
}

/// A pickup leaves no trace if the item was dropped, taken, and its sound replaced, all in one frame.
fn assert_pickups_agree(console: &Console) {
    let (mut told, mut logged) = (0, 0);
    for frame in console.split("SawLists") {
        let (takers, true_takers) = (column(&frame, "SawPickup", 0), column(&frame, "Item", 0));
        assert!(takers.len() <= true_takers.len() && takers.iter().all(|it| true_takers.contains(it)), "{frame}");
        (told, logged) = (told + takers.len(), logged + true_takers.len());
    }
    assert!(logged > 50 && (logged - told) * 100 <= logged, "told of {told} pickups out of {logged}");
}

#[test]
fn deaths_pickups_and_damage_agree_with_the_games_log() {
    for game in [Game::OpenArena, Game::Quake3, Game::TeamArena] {
        let console = witnessed_match(game, "aggressor");
        let logged =
            console.deaths().iter().map(|&(killer, victim)| (victim, if killer < 64 { killer } else { -1 })).collect();
        let told: Vec<_> = console.records("SawDeath").iter().map(|event| (event[0], event[1])).collect();
        assert!(told.len() > 10);
        assert_eq!(sorted(told), sorted(logged), "{game:?}");

        assert_pickups_agree(&console);

        // A fatal blow's excess is not the game's figure, and health can drain by a point in the frame of a hit.
        let survived = || console.split("SawLists").filter(|frame| frame.deaths().is_empty());
        let told: i32 = survived().flat_map(|frame| column(&frame, "SawDamage", 2)).sum();
        let dealt: i32 = survived().map(|frame| damage_dealt(&frame)).sum();
        assert!((told - dealt).abs() * 100 < dealt, "{game:?}: told of {told} points, and the game dealt {dealt}");
    }
}

/// The games keep these in different places.
#[test]
fn a_new_player_has_the_starting_weapons_and_no_armor() {
    const GAUNTLET_AND_MACHINEGUN: i32 = 0b110;
    for game in [Game::OpenArena, Game::Quake3, Game::TeamArena] {
        let console = Server::new(game).witnessed().command("map aggressor").ringers(1).play(1).run();
        assert_eq!(console.records("SawPlayer")[0], [125, 0, GAUNTLET_AND_MACHINEGUN, 100], "{game:?}");
    }
}

#[test]
fn every_kind_of_event_and_list_is_filled() {
    let console = witnessed_match(Game::OpenArena, "wrackdm17");
    for kind in "Footstep Jump Land Pad Teleport Fire Explosion Pickup ItemRespawn Pain Damage Death".split(' ') {
        assert!(!console.records(&format!("Saw{kind}")).is_empty(), "no {kind}");
    }
    let rockets = |label| column(&console, label, 3).iter().filter(|weapon| **weapon == ROCKET_LAUNCHER).count();
    assert!((1..=rockets("SawFire")).contains(&rockets("SawExplosion")), "a rocket bursts at most once");

    let lists = witnessed_match(Game::OpenArena, "oa_dm2").records("SawLists");
    assert_eq!(lists.last().unwrap()[0], 5);
    assert!((1..4).all(|list| lists.iter().any(|counts| counts[list] > 0)), "missiles, items and movers");
}

/// With `fixedtime` the server runs ten game frames for each bot frame, which is longer than an announcement lasts.
#[test]
fn no_death_is_lost_while_the_server_catches_up() {
    let server = Server::new(Game::OpenArena).witnessed().command("devmap oa_dm4").ringers(4);
    let server = server.command("addbot Sarge 4").command("addbot Grunt 4").play(1).set("fixedtime", 500);
    let console = server.play(30).run().up_to_last("SawLists");
    assert!(console.deaths().len() > 10 && console.records("SawLists").len() < 700);
    assert_eq!(console.records("SawDeath").len(), console.deaths().len());
}
