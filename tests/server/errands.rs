//! A lone bot is sent to each item that navigation calls reachable, one after another.
//! `ERRAND_MAPS` names other maps, or is `all`; `make bench-errands` shows the table.

use ringer::level::Level;
use ringer::math::Vec3;
use ringer::nav::{Obstruction, Reachability};
use ringer::rules::Rules;
use ringer::session::SharedLevel;

use crate::support::{Game, Server, maps};

/// Plain; with lava and teleporters; with pads over a void.
const USUAL_MAPS: &str = "aggressor oa_dm4 wrackdm17";
/// Several times what crossing the largest map takes.
const PATIENCE_SECONDS: u32 = 90;

struct Errand {
    class: String,
    position: Vec3,
    rocket_jump: bool,
}

#[derive(Default)]
struct Tally {
    sent: usize,
    reached: usize,
    taken: usize,
    deaths: usize,
}

/// Also prints the items that cannot be reached, and counts them all.
fn errands(map: &str) -> (Vec<Errand>, usize) {
    let level = SharedLevel::new(Level::from_bsp(&maps::bytes(map)).unwrap());
    let navigation = level.navigation(&Rules::openarena()).unwrap();
    let items = level.world().level().entities().items.iter().zip(&navigation.items);
    let reachable = items.filter_map(|(spot, site)| {
        let tell =
            |why: &Obstruction| println!("  {map}: {} at {:.0} is unreachable: {why}", spot.class, site.position);
        let rocket_jump = navigation.item_reach(site).inspect_err(tell).ok()? == Reachability::RocketJump;
        Some(Errand { class: spot.class.clone(), position: site.position, rocket_jump })
    });
    (reachable.collect(), navigation.items.len())
}

/// For rocket jumps the bot is given a launcher and healed, in a mode that has no items to take.
fn run(map: &str, errands: &[&Errand], rockets: bool, tally: &mut Tally) {
    let server = Server::new(Game::OpenArena).with_errand_witness();
    let server = if rockets { server.set("g_rockets", 1).set("g_regen", 20) } else { server };
    let mut server = server.command(format!("map {map}")).ringers(1).play(1);
    for (index, Errand { position: Vec3 { x, y, z }, .. }) in errands.iter().enumerate() {
        let sent = server.mark(&format!("{index}.")).command(format!("ringer goto Ringer0 {x} {y} {z}"));
        server = sent.play_until_arrival(PATIENCE_SECONDS).command("ringer status");
    }
    let console = server.run();
    tally.sent += errands.len();
    tally.deaths += console.deaths().len();
    for (index, Errand { class, position, .. }) in errands.iter().enumerate() {
        let part = console.after(&format!("{index}."));
        tally.taken += usize::from(part.has("SawTaken"));
        if part.has("SawTaken") || part.has("SawTouched") {
            tally.reached += 1;
        } else {
            let end = part.lines().rev().find_map(|line| line.split_once("  at ")).map_or("", |(_, end)| end);
            let (how, deaths) = (if rockets { " by rocket jump" } else { "" }, part.deaths().len());
            println!("  {map}: missed {class} at {position:.0}{how}; died {deaths} times, and ended at {end}");
        }
    }
}

#[test]
fn a_lone_bot_gets_to_every_reachable_item() {
    let chosen = std::env::var("ERRAND_MAPS").unwrap_or(USUAL_MAPS.into());
    let names: Vec<String> = match chosen.as_str() {
        "all" => maps::installed().into_keys().collect(),
        names => names.split_whitespace().map(String::from).collect(),
    };
    let (mut items, mut sent, mut reached) = (0, 0, 0);
    for map in &names {
        let ((all, count), mut tally) = (errands(map), Tally::default());
        for rockets in [false, true] {
            let these: Vec<&Errand> = all.iter().filter(|errand| errand.rocket_jump == rockets).collect();
            if !these.is_empty() {
                run(map, &these, rockets, &mut tally);
            }
        }
        println!(
            "{map:20} reached {:3} of {:3}, took {:3}, died {:2} times",
            tally.reached, tally.sent, tally.taken, tally.deaths
        );
        (items, sent, reached) = (items + count, sent + tally.sent, reached + tally.reached);
    }
    println!("In all, {sent} of {items} items are reachable: {:.2}%", 100.0 * sent as f64 / items as f64);
    println!("In all, reached {reached} of {sent}: {:.2}%", 100.0 * reached as f64 / sent as f64);
    assert!(sent > 0 && reached * 100 >= sent * 99);
    // Some maps bury many of their items, so that share is no promise for any few that are named.
    assert!(sent * 100 >= items * 97 || !["all", USUAL_MAPS].contains(&chosen.as_str()));
}
