//! Saved games. The input is the durable part, a zero and the exact state, which are given a sound header and checksum.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use ringer::brain::Tuning;
use ringer::frame::{
    Action, Audience, BotControl, Directions, Focus, HostGoal, Leash, Order, OrderKind, Patrol, PatrolStop,
};
use ringer::level::{Contents, LevelBuilder};
use ringer::math::{Bounds, Vec3};
use ringer::nav::{Abilities, CustomLink, PathRequest};
use ringer::rules::{Relation, Rules};
use ringer::session::{BotSettings, Learning, LoadOptions, Resumption, SharedLevel};

use serde_json::Value;

use super::court::{BUILT, spot};
use super::{accepted, json_edits, play};

/// The magic number and the version. The two parts' lengths follow.
const START: &[u8; 12] = b"RINGSAV\0\x01\0\0\0";

/// Without the rules, which are most of its length, and are only compared.
static DURABLE: LazyLock<Value> = LazyLock::new(|| {
    let input = input_of(&played_match().session.save_durable());
    let mut durable: Value = serde_json::from_slice(&input[..input.len() - 1]).unwrap();
    durable["rules"] = serde_json::json!({});
    durable
});

/// Most damage to JSON only breaks its syntax, so this input is a list of edits to a sound durable part.
pub fn save_values(edits: &[u8]) -> bool {
    save(json_edits::edited(&DURABLE, edits).to_string().as_bytes())
}

pub fn save_values_seeds() -> Vec<Vec<u8>> {
    vec![vec![0; 16]]
}

pub fn save(input: &[u8]) -> bool {
    let (durable, exact) = input.split_at(input.iter().position(|byte| *byte == 0).unwrap_or(input.len()));
    let exact = exact.get(1..).unwrap_or_default();
    let [durable_length, exact_length] = [durable, exact].map(|part| (part.len() as u64).to_le_bytes());
    let mut sealed = [&START[..], &durable_length, &exact_length, durable, exact].concat();
    sealed.extend(crc32fast::hash(&sealed).to_le_bytes());

    // A load replaces all that the last input left, and making a session would take most of the time.
    thread_local!(static GAME: RefCell<play::Match> = play::Match::new(&BUILT, Rules::quake3()).into());
    GAME.with_borrow_mut(|game| {
        assert!(game.session.load(&[&START[..], input].concat(), LoadOptions::default()).is_err());
        let Some(report) = accepted(game.session.load(&sealed, LoadOptions::default())) else { return false };
        // Reading a forged exact state must be safe, but playing on from one is not promised to be.
        if report.resumption != Resumption::Exact {
            let start = game.snapshot.clone();
            game.run(4);
            game.snapshot = start;
            let again = game.session.load(&game.session.save(), LoadOptions::default());
            assert_eq!(again.unwrap().resumption, Resumption::Exact);
        }
        true
    })
}

pub fn save_seeds() -> Vec<Vec<u8>> {
    vec![DURABLE.to_string().into_bytes(), input_of(&played_match().session.save())]
}

fn input_of(save: &[u8]) -> Vec<u8> {
    let (lengths, parts) = save[START.len()..save.len() - 4].split_at(16);
    let (durable, exact) = parts.split_at(u64::from_le_bytes(lengths[..8].try_into().unwrap()) as usize);
    [durable, &[0], exact].concat()
}

fn played_match() -> play::Match {
    let mut game = busy_match();
    game.run(3);
    game
}

/// With one of all that a save can hold.
pub fn busy_match() -> play::Match {
    let mut game = play::Match::new(&BUILT, Rules::quake3());
    game.add_bots(BotSettings::default());
    game.run(2);
    let session = &mut game.session;
    let bot = session.commands()[0].bot;
    let mut tuning = Tuning::default();
    tuning.set("dodging.shortest_ms", 123.0).unwrap();
    session.set_tuning(bot, Arc::new(tuning)).unwrap();
    session.set_name(1, "Ada").unwrap();
    session.set_learning(Learning { weapons: true, ..Learning::default() });
    let (from, to) = (spot(-60.0, -30.0), spot(20.0, 40.0));
    session.send_bot(bot, Some(to)).unwrap();
    session
        .give_order(Audience::Player(2), Order { kind: OrderKind::Patrol, place: Some(to), ..<_>::default() })
        .unwrap();
    session.find_path(PathRequest { from, to, radius: 8.0, abilities: Abilities::USUAL }).unwrap();
    let directions = Directions {
        control: BotControl { leash: Some(Leash { center: Focus::Place(to), radius: 200.0 }), ..BotControl::FREE },
        patrol: Patrol { stops: vec![PatrolStop { place: from, wait_ms: 9, facing: Some(9.0) }], ..<_>::default() },
        goals: vec![HostGoal { id: 1, focus: Focus::Player(0), radius: 9.0, score_per_second: 1.0, stay_ms: Some(9) }],
        actions: vec![Action::Walk { to: Focus::Place(from), radius: 9.0 }, Action::Engage(0)],
    };
    session.direct(session.commands()[2].bot, &directions).unwrap();
    session.set_relation(1, Some(2), Relation::Neutral).unwrap();
    let small = Bounds::POINT.grown(Vec3::splat(8.0));
    session.add_obstacle(small.moved(spot(0.0, 100.0))).unwrap();
    session.add_shaped_obstacle(&[spot(-100.0, 0.0), spot(-90.0, 9.0)]).unwrap();
    session.add_area(&[from, to], 2).unwrap();
    session.add_section(small).unwrap();
    session.add_link(CustomLink { from, to, seconds: 1.0, tag: 9 }).unwrap();
    session.destroy_solids(1..2).unwrap();
    let mut rubble = LevelBuilder::new();
    rubble.add_box(small.moved(Vec3::X * 90.0), Contents::SOLID).unwrap();
    rubble.add_mesh(&[from, to, Vec3::ZERO], &[[0, 1, 2]], Contents::SOLID).unwrap();
    rubble.add_height_field(Vec3::Y * 90.0, [9.0; 2].into(), 2, &[0.0, 1.0, 2.0, 3.0], Contents::SOLID).unwrap();
    session.load_section(Some(&SharedLevel::new(rubble.build().unwrap())), None).unwrap();
    game
}
