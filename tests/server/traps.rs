//! Small levels whose doors, lifts, teleporters and crushers are worked by the real game.

use std::fs;

use ringer::math::Bounds;

use crate::levels::block;
use crate::map_file::MapFile;
use crate::support::{Console, Game, Server};

/// A hall with spawns in its west, whose floor is for each test to add.
struct Hall(MapFile);

impl Hall {
    fn new() -> Self {
        let boxes = vec![
            block([-720, -720, -416], [720, 720, -400]),
            block([-720, -720, 512], [720, 720, 528]),
            block([-720, -720, -400], [-704, 720, 512]),
            block([704, -720, -400], [720, 720, 512]),
            block([-720, -720, -400], [720, -704, 512]),
            block([-720, 704, -400], [720, 720, 512]),
        ];
        let hall = Self(MapFile { boxes, gravity: 800, ..MapFile::floor() });
        let spawns = ["-600 -300 32", "-600 300 32", "-400 0 32"].into_iter();
        spawns.fold(hall, |hall, origin| hall.point("info_player_deathmatch", origin, ""))
    }

    fn solid(mut self, min: [i32; 3], max: [i32; 3]) -> Self {
        self.0.boxes.push(block(min, max));
        self
    }

    fn floored() -> Self {
        Self::new().solid([-704, -704, -400], [704, 704, 0])
    }

    /// With a wall across it from X = 0, which has a doorway in its middle and ends at `north`.
    fn divided(thickness: i32, north: i32) -> Self {
        let hall = Self::floored().solid([0, -704, 0], [thickness, -64, 512]);
        hall.solid([0, 64, 0], [thickness, north, 512]).solid([0, -64, 128], [thickness, 64, 512])
    }

    /// `keys` are pairs of words.
    fn entity(mut self, class: &str, key: &str, value: &str, keys: &str) -> Self {
        let others: String = keys.split_whitespace().map(|word| format!("'{word}' ")).collect();
        self.0.entities += &format!("{{ 'classname' '{class}' '{key}' '{value}' {others}}}\n");
        self
    }

    fn point(self, class: &str, origin: &str, keys: &str) -> Self {
        self.entity(class, "origin", origin, keys)
    }

    fn brush(mut self, class: &str, bounds: Bounds, keys: &str) -> Self {
        self.0.models.push(bounds);
        let model = format!("*{}", self.0.models.len());
        self.entity(class, "model", &model, keys)
    }

    fn prize(self, origin: &str) -> Self {
        self.point("item_armor_body", origin, "")
    }

    /// A teleporter from the east wall back to the west.
    fn way_back(self, floor: i32, exit_class: &str) -> Self {
        let trigger = block([640, -32, floor], [704, 32, floor + 96]);
        self.brush("trigger_teleport", trigger, "target back").point(exit_class, "-300 -300 32", "targetname back")
    }

    /// Fires `first`, which leads through delays and relays to `last`.
    fn chain(self, delays: &[f32]) -> Self {
        let name = |at: usize| if at == 0 { "first".into() } else { format!("link{at}") };
        let hall = delays.iter().enumerate().fold(self, |hall, (at, delay)| {
            hall.point(
                "target_delay",
                "0 0 300",
                &format!("targetname {} target {} wait {delay}", name(at), name(at + 1)),
            )
        });
        hall.point("target_relay", "0 0 300", &format!("targetname {} target last", name(delays.len())))
    }

    fn run(&self, script: impl FnOnce(Server) -> Server) -> Console {
        let home = tempfile::tempdir().unwrap();
        let maps = home.path().join("baseoa/maps");
        fs::create_dir_all(&maps).unwrap();
        fs::write(maps.join("hall.bsp"), self.0.bytes()).unwrap();
        script(Server::new(Game::OpenArena).command("map hall").ringers(1)).run_in(home.path())
    }

    fn play(&self, seconds: u32) -> Console {
        self.run(|server| server.play(seconds).command("ringer explain Ringer0"))
    }

    /// The armour comes back every 25 s.
    #[track_caller]
    fn assert_prize_is_won(&self, case: &str) {
        let console = self.play(100);
        assert!(prizes(&console) >= 2 && console.deaths().is_empty(), "{case}:\n{console}");
    }
}

fn prizes(console: &Console) -> usize {
    console.lines().filter(|line| line.starts_with("Item:") && line.ends_with("item_armor_body")).count()
}

const WALL_BUTTON: Bounds = block([-8, 200, 24], [0, 232, 56]);

#[test]
fn a_door_that_opens_too_little_is_gone_round_and_one_that_opens_enough_is_gone_through() {
    for (thickness, keys) in [(8, "angle 0"), (32, "angle 180"), (16, "angle -1 lip 110"), (16, "angle 90 lip 116")] {
        let door = block([0, -64, 0], [thickness, 64, 128]);
        let hall = Hall::divided(thickness, 560).brush("func_door", door, keys).prize("200 0 24");
        let console = hall.run(|server| server.play(1).command("ringer goto Ringer0 200 0 24").play(7));
        assert_eq!(prizes(&console), 1, "{keys}:\n{console}");
    }
    for (thickness, keys) in [(16, "angle -1 lip 80"), (64, "angle -1"), (64, "angle -2"), (16, "angle -1 speed 16")] {
        let door = block([0, -64, 0], [thickness, 64, 128]);
        Hall::divided(thickness, 704).brush("func_door", door, keys).prize("200 0 24").assert_prize_is_won(keys);
    }
}

#[test]
fn a_wall_that_only_bobs_leaves_no_path() {
    for keys in ["height 32", "height 12 speed 1", "height 24 spawnflags 2"] {
        let hall = Hall::divided(8, 704).brush("func_bobbing", block([0, -80, -8], [8, 80, 120]), keys);
        let console =
            hall.run(|server| server.command("ringer goto Ringer0 200 0 24").play(3).command("ringer explain Ringer0"));
        assert!(console.has("no path to 200 0 24"), "{keys}:\n{console}");
    }
}

#[test]
fn a_door_is_waited_for_through_its_delays() {
    for (delays, wait) in [(&[3.0][..], 5), (&[1.0, 2.5, 4.0], 1), (&[0.5], 2)] {
        for class in ["func_button", "trigger_multiple"] {
            let door = format!("angle -1 targetname last wait {wait}");
            let hall = Hall::divided(16, 704).brush("func_door", block([0, -64, 0], [16, 64, 128]), &door);
            let hall = hall.brush(class, WALL_BUTTON, "target first").chain(delays).way_back(0, "target_position");
            hall.prize("300 0 24").assert_prize_is_won(&format!("{class} {delays:?}"));
        }
    }
}

#[test]
fn a_lift_is_called_down_and_ridden() {
    let beside = block([376, 120, 24], [384, 152, 56]);
    let far_off = block([-8, 696, 24], [24, 704, 56]);
    for (button, keys, delays, lift) in [
        (beside, "angle 0", &[][..], "speed 150 wait 3"),
        (beside, "angle 0", &[2.0, 2.0], "speed 60 wait 2"),
        (far_off, "angle 90", &[], "speed 200 wait 6"),
        (block([376, 200, 150], [384, 264, 214]), "angle 0 health 1", &[1.0], "speed 300 wait 4"),
    ] {
        let hall = Hall::floored().solid([384, -704, 0], [704, 704, 256]).prize("600 0 280");
        let hall =
            hall.brush("func_door", block([256, -64, 0], [384, 64, 256]), &format!("angle -2 targetname last {lift}"));
        hall.brush("func_button", button, &format!("target first {keys}")).chain(delays).assert_prize_is_won(lift);
    }
}

#[test]
fn a_switch_that_teleports_is_a_way_through() {
    for (class, keys, delays) in [
        ("func_button", "", &[][..]),
        ("func_button", "", &[2.0, 1.0]),
        ("func_button", "health 1", &[]),
        ("trigger_multiple", "", &[2.0]),
    ] {
        let hall =
            Hall::floored().solid([0, -704, 0], [32, 704, 512]).prize("500 200 24").way_back(0, "target_position");
        let hall = hall.brush(class, WALL_BUTTON, &format!("target first {keys}")).chain(delays);
        let hall = hall.point("target_teleporter", "0 0 100", "targetname last target exit");
        hall.point("target_position", "300 0 32", "targetname exit")
            .assert_prize_is_won(&format!("{class} {keys} {delays:?}"));
    }
}

#[test]
fn a_pit_whose_teleporter_is_dead_is_tried_once() {
    for rim in [-100, 400] {
        // The game has no such class, and so the teleporter has no exit.
        let hall = Hall::new().solid([-704, -704, -400], [rim, 704, 0]).solid([rim, -704, -400], [704, 704, -200]);
        let console = hall.prize("550 200 -176").way_back(-200, "info_teleport_destination").play(180);
        assert_eq!(console.deaths().len(), 1, "{rim}:\n{console}");
        assert!(prizes(&console) <= 1 && !console.has("trapped"), "{rim}:\n{console}");
    }
}

#[test]
fn a_teleporter_that_kills_is_taken_once() {
    // A pendulum anywhere kills a player who is inside a solid, as one is at this exit.
    let hall = Hall::floored().solid([0, -704, 0], [32, 560, 512]).prize("600 -600 24");
    let hall = hall.brush("trigger_teleport", block([-200, -340, 0], [-136, -260, 96]), "target exit");
    let hall = hall.point("target_position", "400 -600 16", "targetname exit");
    let console = hall.brush("func_pendulum", block([640, 640, 440], [680, 680, 480]), "speed 1").play(120);
    assert!(console.deaths().len() == 1 && prizes(&console) >= 2, "{console}");
}

fn bridge() -> Hall {
    let hall = Hall::new().brush("trigger_hurt", block([-704, -704, -400], [704, 704, -300]), "dmg 1000");
    hall.solid([-704, -400, -32], [-300, 400, 0])
        .solid([300, -400, -32], [704, 400, 0])
        .solid([-300, -80, -32], [300, 80, 0])
}

#[test]
fn a_crusher_is_timed() {
    let bobbing = |bounds, keys| bridge().brush("func_bobbing", bounds, keys);
    let timed = |keys: &str, period: u32| {
        let door = bridge().brush(
            "func_door",
            block([-64, -80, 128], [64, 80, 256]),
            &format!("angle -2 lip 4 spawnflags 4 dmg 999 targetname last {keys}"),
        );
        door.point("func_timer", "0 0 300", &format!("spawnflags 1 target last wait {period} random 0"))
    };
    let halls = [
        bobbing(block([-64, -80, 110], [64, 80, 238]), "height 108 speed 4"),
        bobbing(block([-128, -80, 82], [128, 80, 200]), "height 80 speed 2.5"),
        bobbing(block([-48, -64, 2], [48, 64, 128]), "height 250 speed 5 spawnflags 2"),
        timed("speed 400 wait 1", 3),
        timed("speed 100 wait 0.5", 5),
    ];
    for (case, hall) in halls.iter().enumerate() {
        let console = hall.run(|server| {
            (0..16).fold(server, |server, trip| {
                let sent =
                    server.command(format!("ringer goto Ringer0 {} 0 24", if trip % 2 == 0 { 500 } else { -500 }));
                sent.command(format!("sleep {}", 9000 + 350 * trip)).command("ringer status")
            })
        });
        let arrivals = console.lines().filter(|line| line.ends_with("arrived")).count();
        assert!(arrivals == 16 && console.deaths().is_empty(), "{case}:\n{console}");
    }
}

#[test]
fn an_item_on_a_platform_is_fetched() {
    for (keys, item) in [
        ("height 96 speed 6", "-520 520 130"),
        ("height 40 speed 4", "-570 570 90"),
        ("height 100 speed 8 spawnflags 1", "-500 540 40"),
    ] {
        bridge()
            .brush("func_bobbing", block([-600, 440, -16], [-440, 600, 0]), keys)
            .prize(item)
            .assert_prize_is_won(keys);
    }
}

#[test]
fn a_bot_in_a_well_says_that_it_is_trapped_and_respawns() {
    let hall = Hall::new().solid([-704, -704, -400], [704, 704, -160]).solid([-704, -704, -160], [200, 704, 0]);
    let hall = hall.solid([200, -704, -160], [704, 400, 0]).point("info_player_deathmatch", "600 600 -128", "");
    let console = hall.prize("-200 0 24").run(|server| {
        let sent = server.command("ringer goto Ringer0 500 550 -136").play(8).command("ringer explain Ringer0");
        let recalled = sent.mark("recalled").command("ringer goto Ringer0 -600 0 24").play(2);
        recalled.command("ringer explain Ringer0").play(60).mark("later").command("ringer status")
    });
    assert!(console.after("recalled").has("trapped at") && console.after("recalled").has("a pit"), "{console}");
    assert!(console.has("MOD_SUICIDE") && console.after("later").has("arrived"), "{console}");
}
