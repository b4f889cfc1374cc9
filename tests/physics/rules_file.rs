//! Rules from TOML.

use ringer::math::{Bounds, Vec3};
use ringer::rules::{ItemEffect, Powers, Rules};

const EXAMPLE: &str = include_str!("../../examples-c/engine/rules.toml");

fn read(text: &str) -> Rules {
    Rules::from_toml(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn a_preset_alone_is_that_preset() {
    assert_eq!(read("preset = 'OpenArena'\n[movement]\n[mode]"), Rules::openarena());
}

#[test]
fn lengths_scale_with_the_units_and_nothing_else_does() {
    let rules = read(EXAMPLE);
    assert_eq!(rules.movement.hull, Bounds::new(Vec3::new(-11.2, -11.2, 0.0), Vec3::new(11.2, 11.2, 60.8)));
    assert_eq!((rules.movement.run_speed, rules.movement.air_acceleration, rules.movement.friction), (224.0, 0.0, 6.0));
    let mortar = rules.weapon(2).unwrap();
    assert_eq!((mortar.damage, mortar.speed, mortar.splash_radius, mortar.refire_ms), (80.0, 768.0, 112.0, 1100));
    assert_eq!(rules.all_weapons().count(), 2);
    let effects: Vec<_> = rules.items.iter().map(|item| item.effect).collect();
    assert_eq!(effects, [ItemEffect::Weapon { weapon: 2, ammo: 6 }, ItemEffect::Health { amount: 40, limit: 100 }]);
}

#[test]
fn a_presets_parts_can_be_changed_and_removed() {
    let rules = read(
        "preset = 'quake3'
        mode = { name = 'ctf', teams = true }
        weapon = [{ number = 7, damage = 1_000 }, { number = 9, remove = true }]
        item = [
            { class_name = 'ITEM_QUAD', powers = ['damage', 'Haste'] },
            { class_name = 'item_flight', remove = true },
        ]",
    );
    assert!(rules.mode.teams && rules.mode.name == "ctf" && !rules.mode.friendly_fire);
    assert_eq!(rules.weapon(7).map(|rail| (rail.damage, rail.refire_ms)), Some((1000.0, 1500)));
    assert!(rules.weapon(9).is_none());
    assert_eq!(["weapon_bfg", "ammo_bfg", "item_flight"].map(|class| rules.item_named(class)), [None; 3]);
    let quad = rules.item(rules.item_named("item_quad").unwrap()).unwrap();
    assert_eq!(quad.effect, ItemEffect::Powerup { powers: Powers::DAMAGE | Powers::HASTE, duration_ms: 30_000 });
}

#[test]
fn a_class_starts_from_everyones_movement() {
    let text = format!(
        "{EXAMPLE}[[class]]\nnumber = 1\nweapons = [2]\n[class.movement]\nrun_speed = 5\n[[class]]\nnumber = 2"
    );
    let rules = read(&text);
    assert_eq!((rules.class(1).weapons, rules.class(1).movement.run_speed), (4, 160.0));
    assert_eq!((rules.class(1).movement.hull, rules.class(2)), (rules.movement.hull, rules.class(0)));
    let fault = |old, new| Rules::from_toml(text.replace(old, new).as_bytes()).unwrap_err().cause;
    assert!(fault("class]]\nnumber = 2", "class]]\nnumber = 3").starts_with("class.number must be 2"));
    assert!(fault("[2]", "[2, 9]").starts_with("class.weapons has 9"));
    assert!(fault("run_speed = 5", "run_speed = 0").starts_with("class.movement.run_speed is 0"));
}

#[test]
fn every_way_of_saving_it_gives_the_same_rules() {
    let wide: Vec<u8> = format!("\u{feff}{EXAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        EXAMPLE.replace('\n', "\r\n"),
        EXAMPLE.replace('\n', "\r"),
        format!("\u{feff}{EXAMPLE}"),
        EXAMPLE.replace("1100", "1100.0"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide, [b"# caf\xe9\n", EXAMPLE.as_bytes()].concat()])
    {
        assert_eq!(Rules::from_toml(&bytes), Ok(read(EXAMPLE)));
    }
}

#[test]
fn a_fault_is_named_with_its_key_and_line() {
    // What is replaced, by what, the line that is then blamed, and the words.
    for (old, new, blamed, words) in [
        ("run_speed = 7", "run_sped = 7", "run_sped", "movement.run_sped is not a key here; did you mean run_speed?"),
        (
            "run_speed = 7",
            "run_speed = 700",
            "run_speed",
            "movement.run_speed is 700, and must be from 0.03125 to 156.25",
        ),
        ("run_speed = 7", "run_speed = nan", "run_speed", "movement.run_speed is NaN"),
        ("run_speed = 7", "run_speed = '7'", "run_speed", "movement.run_speed must be a number, and is a string"),
        ("run_speed = 7", "run_speed = 7,5", "run_speed", "in \"run_speed = 7,5\""),
        ("top = 1.9", "top = 1.5", "eye_height", "movement.eye_height is 1.75, and must be from 0 to 1.5"),
        ("crouch_top = 1.2", "crouch_top = 0", "crouch_top", "movement.crouch_top is 0, and must be from 0.03125"),
        ("[0, 0]", "[0]", "fall_damage", "movement.fall_damage must be a list of 2 numbers"),
        ("units_per_metre = 1", "", "half_width", "movement.half_width needs units"),
        ("\"unarmed\"", "\"doom\"", "preset", "preset is \"doom\", which is unknown; there are quake3"),
        ("preset =", "Preset =", "Preset", "Preset is not a key here; did you mean preset?"),
        ("[vitals]", "[vital]", "[vital]", "vital is not a key here; did you mean vitals?"),
        ("[vitals]", "[[vitals]]", "[[vitals]]", "vitals must be a table, written [vitals]"),
        ("pellets = 3", "pellets = 2.5", "pellets", "weapon.pellets must be a whole number"),
        ("number = 2", "number = 1 #", "number = 1 #", "weapon.number is 1, as an earlier weapon's is"),
        ("number = 2", "number = 16", "number = 16", "weapon.number is 16, and must be from 0 to 15"),
        ("range = 14", "", "[[weapon]]", "weapon.range is missing"),
        ("weapon = 2", "weapon = 3", "weapon = 3", "item.weapon is 3, but the rules have no such weapon"),
        ("amount = 6", "amount = 6\nlimit = 9", "limit = 9", "item.limit is not a key here"),
        ("\"health\"", "\"armour\"", "effect = \"armour", "did you mean armor?"),
        ("\"bandage\"", "\"MORTAR\"", "class_name = \"MORTAR", "as an earlier item's is"),
    ] {
        let text = EXAMPLE.replacen(old, new, 1).replace('\n', "\r\n");
        let error = Rules::from_toml(text.as_bytes()).unwrap_err();
        assert!(error.cause.contains(words), "{error}");
        assert_eq!(error.line, 1 + text.lines().position(|line| line.starts_with(blamed)).unwrap(), "{error}");
    }
}

#[test]
fn the_manuals_examples_are_read() {
    let examples: Vec<&str> = include_str!("../../docs/rules.md").split("```toml\n").skip(1).collect();
    assert!(!examples.is_empty());
    examples.iter().for_each(|example| assert_ne!(read(example.split("```").next().unwrap()), Rules::quake3()));
}
