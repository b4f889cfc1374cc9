//! A save that cannot be used is refused with the cause, and changes nothing.

use ringer::level::Contents;
use ringer::math::Vec3;
use ringer::session::{LoadOptions, SaveError, Session, SessionError, Settings, SharedLevel};

use crate::game::*;

/// The magic number, the version, and the two parts' lengths.
const HEADER: usize = 28;

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// A sound save with another durable part.
pub fn edited(save: &[u8], edit: impl FnOnce(&str) -> String) -> Vec<u8> {
    let length = u64::from_le_bytes(save[12..20].try_into().unwrap()) as usize;
    let (json, exact) = save[HEADER..save.len() - 4].split_at(length);
    let json = edit(str::from_utf8(json).unwrap());
    sealed([&save[..12], &(json.len() as u64).to_le_bytes(), &save[20..HEADER], json.as_bytes(), exact].concat())
}

fn refusal(session: &mut Session, save: &[u8], options: LoadOptions) -> SaveError {
    match session.load(save, options) {
        Err(SessionError::Save(error)) => error,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_cut_or_damaged_save_is_refused_and_the_match_goes_on() {
    let mut game = Game::new().played_to(30);
    let save = game.session.save();
    let mut refused = |bytes: &[u8]| refusal(&mut game.session, bytes, LoadOptions::default());
    for length in 0..save.len() {
        assert_eq!(refused(&save[..length]), SaveError::Cut(length));
    }
    for byte in (0..HEADER).chain((HEADER..save.len()).rev().step_by(997)) {
        let mut damaged = save.clone();
        damaged[byte] ^= 1 << (byte % 8);
        let error = refused(&damaged).to_string();
        assert!(byte < HEADER || error.contains("its checksum is wrong"), "{error}");
    }
    assert!(refused(&[&save[..], b"abc"].concat()).to_string().contains("3 bytes follow its end"));
    assert_eq!(refused(b"[movement]\ngravity = 800"), SaveError::Foreign);
    assert_eq!(refused(&sealed([&save[..8], &[2], &save[9..save.len() - 4]].concat())), SaveError::Newer(2));
    assert_eq!(game.played_to(60).host.hash, Game::new().played_to(60).host.hash);
}

#[test]
fn a_save_of_another_level_or_other_rules_is_refused_with_the_difference() {
    let save = Game::new().played_to(3).session.save();
    let message = |level: &SharedLevel, rules, settings| {
        let session = Session::starting_early(level, rules, settings, Box::new(ringer::jobs::SingleThread));
        refusal(&mut session.unwrap(), &save, LoadOptions::default()).to_string()
    };
    let changed = |change: fn(&mut ringer::level::LevelBuilder)| {
        let mut builder = builder();
        change(&mut builder);
        message(&SharedLevel::new(builder.build().unwrap()), rules(), settings(1))
    };
    let added = changed(|level| drop(level.add_box(block([0; 3], [9; 3]), Contents::SOLID)));
    assert_eq!(added, "the saved game is of another level: that had 4 solids, and this has 5");
    assert!(changed(|level| level.entities_mut().spawns[0].position += Vec3::X).ends_with("their spawns differ"));
    assert!(changed(|level| level.entities_mut().items.clear()).ends_with("their solids or entities differ"));

    let mut other = rules();
    other.weapons[2].as_mut().unwrap().damage = 7.25;
    assert!(message(&LEVEL, other, settings(1)).ends_with("rules.weapons[2].damage was 7, and is 7.25"));
    assert!(message(&LEVEL, ringer::rules::Rules::quake3(), settings(1)).ends_with("teams was true, and is false"));
    let cramped = message(&LEVEL, rules(), Settings { max_players: 4, ..settings(1) });
    assert!(cramped.contains("does not fit this session") && cramped.contains("numbered below 4"), "{cramped}");
}

#[test]
fn the_durable_part_is_checked_as_the_hosts_calls_are() {
    let mut game = Game::new().played_to(135);
    let save = game.session.save_durable();
    let (first, second) = (game.host.handles.bots[0].to_bits(), game.host.handles.bots[1].to_bits());
    let forgeries = [
        ("\"skill\":4.5", "\"skill\":45".into(), "skill must be from 1 to 5"),
        (&format!("\"handle\":{second}"), format!("\"handle\":{first}"), "no room for its bot"),
        (&format!("\"handle\":{first}"), format!("\"handle\":{}", u64::MAX), "no room for its bot"),
        ("\"tuning\":0", "\"tuning\":1".into(), "tuning is missing"),
        ("\"kind\":3", "\"kind\":200".into(), "an area's kind"),
        ("\"start\":1,\"end\":2", "\"start\":1,\"end\":4000000000".into(), "not all among the level's 4"),
        ("\"bots\":[", "\"bots\":[[".into(), "is damaged"),
    ];
    for (sound, forged, cause) in forgeries {
        let forged = edited(&save, |json| json.replace(sound, &forged));
        let error = refusal(&mut game.session, &forged, LoadOptions::default()).to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(game.session.save_durable(), save);
}

#[test]
fn keys_that_a_later_release_adds_are_passed_over() {
    let save = Game::new().played_to(3).session.save_durable();
    let later = edited(&save, |json| {
        json.replace("{\"", "{\"to_come\":[1],\"").replace("\"source\":{\"to_come\":[1],", "\"source\":{")
    });
    empty_session().load(&later, LoadOptions::default()).unwrap();
}
