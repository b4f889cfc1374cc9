//! The figures that `make duels` takes from a replay, against the game's own log.

#[allow(dead_code, reason = "only one match is watched")]
#[path = "../../tools/duels/figures.rs"]
mod figures;
#[path = "../../tools/duels/watcher.rs"]
mod watcher;

use ringer::collision::World;
use ringer::level::Level;
use ringer::replay::Replay;

use crate::support::modes::Mode;
use crate::support::{Game, Server, maps, replays_in};

#[test]
fn each_sides_kills_grabs_and_captures_are_those_that_the_game_logs() {
    const MAP: &str = "oa_ctf4ish";
    let mode = Mode::named("ctf");
    let sides = mode.sides(3, true);
    let home = tempfile::tempdir().unwrap();
    let server = mode.start(Server::new(Game::OpenArena).set("ringer_record", 1), MAP);
    let console = sides.join(server, 5).play(240).run_in(home.path());
    let world = World::new(Level::from_bsp(&maps::bytes(MAP)).unwrap());
    let watched = watcher::watch(&Replay::open(&replays_in(home.path())[0]).unwrap(), &world, 3);

    for (side, own, others) in
        [(&watched[0], &sides.ringers, &sides.stock), (&watched[1], &sides.stock, &sides.ringers)]
    {
        let kills = console.deaths().iter().filter(|(by, of)| own.contains(by) && others.contains(of)).count();
        let flags = |kind| console.records("CTF").iter().filter(|it| own.contains(&it[0]) && it[2] == kind).count();
        let seen = [side.kill_count(), side.escorted_grabs.whole, side.captures];
        // The last frame is logged, but never recorded.
        for (seen, logged) in seen.into_iter().zip([kills, flags(0), flags(1)]) {
            assert!((0..=1).contains(&(logged as i64 - i64::from(seen))), "{seen} of {logged}");
        }
    }
    let ringers = &watched[0];
    assert!(ringers.kill_count() > 10 && ringers.escorted_grabs.whole > 1);
    let machinegun = ringers.accuracy["machinegun"];
    assert!((1..machinegun.whole).contains(&machinegun.part));
}
