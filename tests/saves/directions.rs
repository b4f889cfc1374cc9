//! What a host has directed its bots to do is saved with them.

use ringer::frame::*;
use ringer::session::{LoadOptions, Resumption};

use crate::game::*;

pub fn directions() -> Directions {
    let stop = |x| PatrolStop { place: at(x, 400.0), wait_ms: 500, facing: Some(90.0) };
    let leash = Leash { center: Focus::Player(0), radius: 2000.0 };
    Directions {
        control: BotControl { fire: FirePolicy::Return, leash: Some(leash), pace: 0.8, ..BotControl::FREE },
        patrol: Patrol {
            stops: vec![stop(500.0), stop(-500.0)],
            mode: PatrolMode::BackAndForth,
            first_stop: 1,
            starts_backwards: false,
        },
        goals: vec![HostGoal { id: 3, focus: Focus::Player(0), radius: 90.0, score_per_second: 0.01, stay_ms: None }],
        actions: vec![Action::Look(Focus::Place(at(0.0, 900.0)))],
    }
}

#[test]
fn directions_are_in_both_parts_of_a_save() {
    let mut game = Game::new();
    let bot = game.host.handles.bots[0];
    game.session.direct(bot, &directions()).unwrap();
    let game = game.played_to(12);
    let save = game.session.save();

    let mut rebuilt = empty_session();
    rebuilt.load(&save, LoadOptions { durable_only: true, ..LoadOptions::default() }).unwrap();
    assert_eq!(rebuilt.directions(bot).unwrap(), directions());

    let mut session = empty_session();
    assert_eq!(session.load(&save, LoadOptions::default()).unwrap().resumption, Resumption::Exact);
    let resumed = Game { session, host: game.host.clone() };
    assert_eq!(resumed.played_to(100).host.hash, game.played_to(100).host.hash);
}

/// Every later release must read these names.
#[test]
fn directions_read_as_they_were_first_written() {
    let json = r#"{
        "control": {"fire": "Return", "never_retreats": false, "is_manual": false, "target": null,
            "leash": {"center": {"Player": 0}, "radius": 2000.0}, "pace": 0.8, "fight_pace": 1.0, "facing": null,
            "sight_range": null, "field_of_view": null, "hearing_range": null},
        "patrol": {"mode": "BackAndForth", "first_stop": 1, "stops": [
            {"place": [500.0, 400.0, 24.125], "wait_ms": 500, "facing": 90.0},
            {"place": [-500.0, 400.0, 24.125], "wait_ms": 500, "facing": 90.0}]},
        "goals": [{"id": 3, "focus": {"Player": 0}, "radius": 90.0, "score_per_second": 0.01, "stay_ms": null}],
        "actions": [{"Look": {"Place": [0.0, 900.0, 24.125]}}]
    }"#;
    assert_eq!(serde_json::from_str::<Directions>(json).unwrap(), directions());
    let written = serde_json::to_string(&directions()).unwrap();
    let keys = |json: &str| {
        let value: serde_json::Value = serde_json::from_str(json).unwrap();
        value["control"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };
    assert!(keys(json).iter().all(|key| keys(&written).contains(key)));
}
