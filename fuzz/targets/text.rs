//! Rules, mods, rosters, tunings, chat and phrasebooks.

use ringer::brain::Tuning;
use ringer::chat::Phrasebook;
use ringer::ffi::mods::{ringer_mod_create_from_toml, ringer_mod_destroy};
use ringer::ffi::status::{RINGER_STATUS_INVALID, RINGER_STATUS_OK};
use ringer::lobby::read_roster;
use ringer::rules::Rules;
use ringer::session::{BotSettings, ChatScope};

use super::play::{self, Match};
use super::{accepted, court, one_in};

const RULES: &str = r#"preset = "quake3"
units_per_metre = 32
vitals = { spawn_health = 125, full_health = 100, armor_protection = 0.5, self_damage = 0.5, knockback = 5 }
timing = { weapon_switch_ms = 450, missile_head_start_ms = 50, commands_run_in_slot_order = true }
mode = { name = "team", teams = true }
faction = [{ team = 9, others = "neutral", hostile = [2], friendly = [1, 3] }]
class = [{ number = 1, weapons = [1, 5], movement = { run_speed = 400 } }]
item = [
  { class_name = "item_quad", effect = "powerup", powers = ["haste"], duration_ms = 9000, respawn_ms = 1000 },
  { class_name = "item_health", amount = 25, limit = 100 },
  { class_name = "weapon_new", effect = "weapon", weapon = 15, amount = 5, respawn_ms = 5 },
]
[movement]
half_width = 15
bottom = -24
top = 32
gravity = 800
run_speed = 320
jump_speed = 270
step_height = 18
friction = 6
ground_acceleration = 10
air_acceleration = 1
max_step_ms = 66
fall_speed = [600, 700]
[[weapon]]
number = 15
damage = 10
range = 900
speed = 700
gravity = 800
bounce = 0.5
fuse_ms = 2500
refire_ms = 100
pellets = 1
splash_damage = 99
splash_radius = 99
[[weapon]]
number = 9
remove = true
"#;

pub fn rules(input: &[u8]) -> bool {
    let Some(rules) = accepted(Rules::from_toml(input)) else { return false };
    let is_usual = rules.classes.is_empty() && court::BUILT.built_navigation(&rules).is_some();
    if is_usual || one_in(4, input) {
        let level = if is_usual { court::BUILT.clone() } else { court::bare() };
        if play::survey(&level, &rules) {
            Match::new(&level, rules).tour();
        }
    }
    true
}

pub fn rules_seeds() -> Vec<Vec<u8>> {
    vec![RULES.into(), include_bytes!("../../examples-c/engine/rules.toml").into()]
}

/// A mod's description has only the C interface.
#[allow(unsafe_code)]
pub fn game_mod(input: &[u8]) -> bool {
    let mut game = std::ptr::null_mut();
    // SAFETY: the input is as long as the call is told, and the description is null or live.
    let status = unsafe {
        let status = ringer_mod_create_from_toml(input.as_ptr().cast(), input.len(), &mut game, std::ptr::null_mut());
        ringer_mod_destroy(game);
        status
    };
    assert!([RINGER_STATUS_OK, RINGER_STATUS_INVALID].contains(&status));
    status == RINGER_STATUS_OK
}

pub fn game_mod_seeds() -> Vec<Vec<u8>> {
    vec![
        include_bytes!("../../hosts/quake3/mods/quake3.toml").into(),
        include_bytes!("../../hosts/quake3/mods/ratmod.toml").into(),
        include_bytes!("../../hosts/quake3/mods/invasion.toml").into(),
    ]
}

pub fn roster(input: &[u8]) -> bool {
    let Some(roster) = accepted(read_roster(input, &Rules::quake3())) else { return false };
    let mut game = Match::new(&court::BUILT, Rules::quake3());
    for (player, character) in (0..play::PLAYERS).zip(roster) {
        let (skill, personality) = ((3.0 + character.skill_offset).clamp(1.0, 5.0), character.personality);
        game.session.add_bot(BotSettings { player, skill, personality, ..BotSettings::default() }).unwrap();
        game.session.set_name(player, &character.name).unwrap();
    }
    game.run(8);
    true
}

pub fn roster_seeds() -> Vec<Vec<u8>> {
    let one =
        "[[bot]]\nname = \"Zoë\"\nmodel = 'a/b'\nhand = -0.5\nfavourite_weapons = [\"rail\", \"weapon_shotgun\"]\n";
    vec![one.into(), include_bytes!("../../src/lobby/roster.toml").into()]
}

pub fn tuning(input: &[u8]) -> bool {
    let Some((tuning, unknown_keys)) = accepted(Tuning::from_toml(input)) else { return false };
    assert!(unknown_keys.iter().all(|key| key.to_string().len() < 4096));
    let tuning = std::sync::Arc::new(tuning);
    let mut game = Match::new(&court::BUILT, Rules::quake3());
    for player in 0..play::PLAYERS {
        let bot = game
            .session
            .add_bot(BotSettings { player, skill: 1.0 + f32::from(player), ..BotSettings::default() })
            .unwrap();
        game.session.set_tuning(bot, tuning.clone()).unwrap();
    }
    game.run(40);
    true
}

/// A short file, and every key at each end of its range.
pub fn tuning_seeds() -> Vec<Vec<u8>> {
    let every_key = |end: fn(&ringer::brain::TuningKey) -> f32| {
        Tuning::keys().map(|key| format!("{} = {}\n", key.path(), end(key))).collect::<String>().into()
    };
    vec![
        "[limits.sight]\ndetail_range = 2000\n[items]\nloyalty = 1.5\nretired = [1]\n".into(),
        every_key(|key| key.min),
        every_key(|key| key.max),
    ]
}

/// The first line names a bot, and player 0 says the others. It counts as accepted if any bot answers.
pub fn chat(input: &[u8]) -> bool {
    converse(None, input)
}

fn converse(book: Option<Phrasebook>, input: &[u8]) -> bool {
    let mut rules = Rules::quake3();
    rules.mode.teams = true;
    let (mut game, text) = (Match::new(&court::BUILT, rules), ringer::text::decode(input));
    book.into_iter().for_each(|book| game.session.set_phrasebook(book.into()));
    game.add_bots(BotSettings::default());
    let mut lines = text.lines();
    for (player, name) in (0..).zip(["Ann", lines.next().unwrap_or_default(), "^1[x]Alto", "Bass"]) {
        accepted(game.session.set_name(player, name));
    }
    game.run(1);
    let mut answered = false;
    for (line, reach) in lines.zip([ChatScope::Team, ChatScope::Player(1), ChatScope::Team, ChatScope::All]) {
        accepted(game.session.hear_chat(0, reach, line));
        for _ in 0..3 {
            game.snapshot.time += 600;
            game.run(1);
            answered |= !game.session.remarks().is_empty();
        }
    }
    answered
}

pub fn chat_seeds() -> Vec<Vec<u8>> {
    let phrasings = include_str!("../../tests/brain/phrasings.txt").lines().filter(|line| !line.starts_with('#'));
    let said: Vec<&str> = phrasings.filter_map(|line| Some(line.split_once(" |")?.0)).collect();
    said.chunks(2).map(|lines| format!("Tenor\nAlto report\n{}", lines.join("\n")).into()).collect()
}

pub fn phrasebook(input: &[u8]) -> bool {
    let Some(book) = accepted(Phrasebook::from_toml(input)) else { return false };
    converse(
        Some(book.in_ascii()),
        "Tenor\nall guard the rail for 2 minutes\nwo bist du\nquad is up, get it".as_bytes(),
    );
    true
}

pub fn phrasebook_seeds() -> Vec<Vec<u8>> {
    let short = "english_too = true\nletters = { 'ä' = 'ae' }\nnumbers = { 2 = 'two' }\n[lists]\nguard = 'guard | mind [well]'\n\
                 [orders]\nguard = ['<guard> (the | a) {place}']\n[answers]\naccepted = ['jä, {doing}']\n";
    vec![short.into(), include_bytes!("../../src/chat/phrasebook/de.toml").into()]
}
