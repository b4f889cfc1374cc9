use ringer::collision::World;
use ringer::level::{Activation, Contents, Launch, Level, LevelBuilder, LevelError, MoverMotion};
use ringer::math::{Bounds, Rng, Vec3};

use crate::levels::*;
use crate::map_file::MapFile;

/// An arch over the floor, 200 high in the middle, and one of every kind of entity.
fn furnished() -> MapFile {
    let row = |y| [v(-200.0, y, 0.0), v(0.0, y, 400.0), v(200.0, y, 0.0)];
    let entities = "
        { 'classname' 'info_player_start' 'origin' '1 2 24' 'angle' '90' } // a comment
        { 'classname' 'team_CTF_bluespawn' 'Origin' '5 5 24' }
        { 'classname' 'weapon_railgun' 'origin' '9 9 9' 'spawnflags' '1' 'wait' '12s' 'notfree' '1' }
        { 'classname' 'item_botroam' }
        { 'classname' 'trigger_push' 'model' '*1' 'target' 'Top' }
        { 'classname' 'target_position' 'targetname' 'top' 'origin' '0 0 500' }
        { 'classname' 'trigger_teleport' 'model' '*1' 'target' 'top' }
        { 'classname' 'trigger_teleport' 'model' '*1' 'target' 'top' 'spawnflags' '1' }
        { 'classname' 'trigger_hurt' 'model' '*1' 'dmg' '7' }
        { 'classname' 'func_button' 'model' '*2' 'target' 'later' 'health' '1' }
        { 'classname' 'target_delay' 'targetname' 'later' 'target' 'loop' 'wait' '3' }
        { 'classname' 'target_relay' 'targetname' 'loop' 'target' 'gate' }
        { 'classname' 'target_relay' 'targetname' 'gate' 'target' 'loop' }
        { 'classname' 'func_door' 'model' '*3' 'targetname' 'gate' 'team' 'pair' 'angle' '-1' }
        { 'classname' 'func_door' 'model' '*4' 'team' 'pair' }
        { 'classname' 'func_plat' 'model' '*5' 'height' '100' }";
    MapFile {
        patch: Some([row(-100.0), row(0.0), row(100.0)].as_flattened().try_into().unwrap()),
        models: vec![block([500, 500, 0], [564, 564, 128]); 5],
        entities: entities.into(),
        ..MapFile::floor()
    }
}

#[test]
fn entities_mean_what_they_do_in_the_game() {
    let level = Level::from_bsp(&furnished().bytes()).unwrap();
    let entities = level.entities();
    assert_eq!(level.gravity(), Some(600.0));
    let spawns: Vec<_> = entities.spawns.iter().map(|spawn| (spawn.position, spawn.yaw, spawn.team)).collect();
    assert_eq!(spawns, [(v(1.0, 2.0, 33.0), 90.0, 0), (v(5.0, 5.0, 33.0), 0.0, 2)]);
    let [item] = &entities.items[..] else { panic!("{:?}", entities.items) };
    assert!(item.suspended && item.respawn_seconds == Some(12.0) && item.modes.not_free);
    assert_eq!(entities.pads[0].launch, Launch::Arc { from: v(532.0, 532.0, 64.0), apex: v(0.0, 0.0, 500.0) });
    assert_eq!((entities.teleporters.len(), entities.teleporters[0].exits[0].position.z), (1, 501.0));
    assert_eq!(entities.hazards[0].damage_per_second, 70.0);

    let [_, door, twin, lift] = &entities.movers[..] else { panic!("{:?}", entities.movers) };
    assert_eq!(door.motion, MoverMotion::Slide { travel: Vec3::Z * 122.0, speed: 400.0, wait_seconds: 2.0 });
    assert_eq!((twin.activation, lift.activation, lift.rest.z), (Activation::Switch, Activation::Contact, -100.0));
    let [switch] = &entities.switches[..] else { panic!("{:?}", entities.switches) };
    assert_eq!(
        (switch.shot, switch.button, &switch.starts[..], switch.delay_seconds),
        (true, Some(2), &[3, 4][..], 3.0)
    );
}

#[test]
fn a_curve_blocks_from_its_front_as_a_few_flat_pieces_and_models_stay_out_of_the_level() {
    for wide in [false, true] {
        let world = World::new(Level::from_bsp(&MapFile { wide, ..furnished() }.bytes()).unwrap());
        let height = |x, hull| world.scene().sweep(v(x, 0.0, 500.0), v(x, 0.0, 1.0), hull, Contents::SOLID).end.z;
        // The true curve is 187.5 high here; the engine's chord runs from 200 at 0 to 150 at 100.
        assert_near(height(50.0, Bounds::POINT), 175.14, 0.01);
        assert_near(height(0.0, RULES.hull), 224.125, 0.02);
        assert!(world.scene().sees(v(50.0, 0.0, 10.0), v(50.0, 0.0, 500.0)));
        for (one, other, is_open) in [(10.0, 500.0, false), (500.0, 10.0, false), (10.0, 100.0, true)] {
            let [one, other] = [one, other].map(|z| v(50.0, 0.0, z));
            assert_eq!(world.scene().sees_both_ways(one, other, &mut Default::default()), is_open);
        }
        assert_eq!(world.scene().contents(v(532.0, 532.0, 64.0)), Contents::empty());
    }
}

#[test]
fn every_member_of_the_family_gives_the_same_level() {
    let wanted = Level::from_bsp(&furnished().bytes()).unwrap().fingerprint();
    for (wide, start) in [(false, b"IBSP\x2f"), (true, b"FBSP\x01"), (true, b"RBSP\x01")] {
        let mut bytes = MapFile { wide, ..furnished() }.bytes();
        bytes[..start.len()].copy_from_slice(start);
        // But for whose game it is: only other games have the wide records.
        let mut level = LevelBuilder::from(Level::from_bsp(&bytes).unwrap());
        assert_eq!(std::mem::take(&mut level.entities_mut().keeps_touching_items), wide);
        assert_eq!(level.build().unwrap().fingerprint(), wanted, "{}", start.escape_ascii());
    }
}

#[test]
fn team_spawns_are_known_in_any_letter_case_and_by_other_games_names() {
    let classes = ["team_CTF_redspawn", "TEAM_ctf_BLUEPLAYER", "team_CTF_alphaspawn", "info_player_team2"];
    let entities = classes.map(|class| format!("{{ 'ClassName' '{class}' }}\r\n")).concat();
    let level = Level::from_bsp(&MapFile { entities, ..MapFile::floor() }.bytes()).unwrap();
    assert_eq!(level.entities().spawns.iter().map(|spawn| spawn.team).collect::<Vec<_>>(), [1, 2, 1, 2]);
}

#[test]
fn foreign_files_are_named() {
    for (bytes, name) in [
        (&b"\x1d\0\0\0\0\0\0\0"[..], "Quake 1"),
        (b"IBSP\x26\0\0\0", "Quake 2"),
        (b"IBSP\x3b\0\0\0", "version 59"),
        (b"VBSP\x14\0\0\0", "Source"),
        (b"PK\x03\x04", "pk3"),
        (b"version https://git-lfs.github.com/spec/v1\n", "LFS"),
        (b"{\n\"classname\" \"worldspawn\"\n", "text"),
        (b"", "empty"),
    ] {
        let message = Level::from_bsp(bytes).unwrap_err().to_string();
        assert!(message.contains(name), "{message}");
    }
}

#[test]
fn a_map_cut_anywhere_is_said_to_be() {
    let bytes = furnished().bytes();
    for length in 4..bytes.len() {
        assert!(matches!(Level::from_bsp(&bytes[..length]), Err(LevelError::Cut { .. })), "at {length}");
    }
}

#[test]
fn a_damaged_map_is_refused_or_usable() {
    let (clean, mut rng, mut refused) = (furnished().bytes(), Rng::new(4, 0), 0);
    let words = [0, 1, !0, 1 << 31, !0 >> 1, f32::NAN.to_bits(), f32::MAX.to_bits(), 2e5f32.to_bits()];
    for _ in 0..20_000 {
        let mut bytes = clean.clone();
        for _ in 0..=rng.below(3) {
            let word = if rng.chance(0.7) { words[rng.below(words.len())] } else { rng.bits() as u32 };
            bytes.as_chunks_mut().0[rng.below(clean.len() / 4)] = word.to_le_bytes();
        }
        match Level::from_bsp(&bytes) {
            Err(_) => refused += 1,
            Ok(level) => {
                let mut body = standing(0.0, 230.0);
                hold(&World::new(level), &mut body, running(10.0), 20);
                assert!(body.origin.is_finite());
            }
        }
    }
    assert!((2000..18_000).contains(&refused), "{refused}");
}

#[test]
fn a_tie_goes_to_the_solid_that_the_maps_engine_meets_first() {
    let (east, north) = (block([100, -999, 0], [200, 999, 99]), block([-999, 100, 0], [999, 200, 99]));
    for (boxes, normal) in [([east, north], Vec3::NEG_X), ([north, east], Vec3::NEG_Y)] {
        let world = World::new(Level::from_bsp(&MapFile { boxes: boxes.into(), ..MapFile::floor() }.bytes()).unwrap());
        let corner = v(84.875, 84.875, 50.0);
        assert_eq!(world.scene().sweep(corner, corner + 5.0, RULES.hull, Contents::SOLID).normal, normal);
    }
}
