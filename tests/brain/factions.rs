//! Any number of teams, and how they stand to each other.

use crate::stage::*;
use ringer::frame::{Audience, Order, OrderKind, OrderState};
use ringer::math::Vec3;
use ringer::rules::{Relation, Rules, WeaponId};

const TOWNSFOLK: u32 = 200;

fn rules() -> Rules {
    let file = "preset = 'quake3'
        [mode]
        teams = true
        [[faction]]
        team = 200
        others = 'neutral'
        hostile = [9]
        [[faction]]
        team = 3
        friendly = [4]";
    Rules::from_toml(file.as_bytes()).unwrap()
}

fn join(stage: &mut Stage, team: u32, origin: Vec3) -> usize {
    let id = stage.puppet(origin, MACHINEGUN);
    stage.snapshot.players[id].team = team;
    id
}

fn sentry_of(team: u32, weapon: WeaponId) -> Stage {
    let mut stage = Stage::with_rules(&yard(), 1, rules());
    stage.record();
    stage.post(at(0.0, 0.0), weapon, 5.0);
    stage.snapshot.players[0].team = team;
    stage
}

#[test]
fn only_the_hostile_are_fought() {
    for (own, other, fights) in
        [(3, 3, false), (3, 4, false), (4, 3, false), (3, 5, true), (3, TOWNSFOLK, false), (9, TOWNSFOLK, true)]
    {
        let mut stage = sentry_of(own, MACHINEGUN);
        let seen = join(&mut stage, other, at(400.0, 0.0));
        assert_eq!(stage.first_shot(1500).is_some(), fights, "{own} and {other}");
        assert_eq!(stage.belief(seen).unwrap().enemy, fights);
    }
}

#[test]
fn a_bystander_is_spared_in_a_mode_without_teams_too() {
    let mut rules = Rules::quake3();
    rules.factions.set(TOWNSFOLK, None, Relation::Neutral).unwrap();
    let mut stage = Stage::with_rules(&yard(), 1, rules);
    stage.post(at(0.0, 0.0), MACHINEGUN, 5.0);
    join(&mut stage, TOWNSFOLK, at(400.0, 0.0));
    assert_eq!(stage.first_shot(1500), None);
    join(&mut stage, 0, at(400.0, 300.0));
    assert!(stage.first_shot(1500).is_some());
}

#[test]
fn a_bystander_is_not_fired_through_or_splashed_even_in_a_crowd() {
    for (weapon, place) in [(MACHINEGUN, at(500.0, 0.0)), (RAILGUN, at(900.0, 0.0)), (ROCKETS, at(700.0, 90.0))] {
        let mut stage = sentry_of(1, weapon);
        join(&mut stage, 2, at(700.0, 0.0));
        let bystander = join(&mut stage, TOWNSFOLK, place);
        // More than a bot keeps track of, and all of them nearer.
        for row in 0..12 {
            join(&mut stage, TOWNSFOLK, at(130.0 + 10.0 * row as f32, if row % 2 == 0 { 120.0 } else { -120.0 }));
        }
        assert_eq!(stage.first_shot(3000), None, "weapon {weapon}");
        assert!(stage.explain().target.is_some());
        stage.body(bystander).origin.y = 400.0;
        assert!(stage.first_shot(2000).is_some(), "weapon {weapon}");
    }
}

#[test]
fn relations_change_during_play_and_are_logged_and_restored() {
    let mut stage = sentry_of(1, MACHINEGUN);
    join(&mut stage, TOWNSFOLK, at(400.0, 0.0));
    assert_eq!(stage.first_shot(1000), None);
    stage.session.set_relation(TOWNSFOLK, Some(1), Relation::Hostile).unwrap();
    assert!(stage.first_shot(1000).is_some());
    let at_war = stage.session.checkpoint();
    stage.session.set_relation(1, None, Relation::Friendly).unwrap();
    assert_eq!(stage.first_shot(1000), None);
    stage.session.restore(&at_war).unwrap();
    assert!(stage.first_shot(1000).is_some());
    let replay = stage.verified_replay();
    assert_eq!(replay.decoder().advance().unwrap().player(1).unwrap().team, TOWNSFOLK);
}

#[test]
fn each_team_has_its_own_radio_and_orders() {
    for (spotters_team, is_told) in [(77, true), (78, false)] {
        let mut stage = Stage::with_rules(&walled(), 1, rules());
        let listener = stage.post(at(0.0, -400.0), MACHINEGUN, 5.0);
        let spotter = stage.post(at(400.0, -300.0), MACHINEGUN, 5.0);
        stage.snapshot.players[listener].team = 77;
        stage.snapshot.players[spotter].team = spotters_team;
        let enemy = join(&mut stage, 255, at(700.0, -300.0));
        stage.run(2500);
        assert_eq!(stage.belief(enemy).is_some(), is_told);
        let follow = Order { kind: OrderKind::Follow, player: Some(1), ..Order::default() };
        assert_eq!(stage.session.give_order(Audience::Everyone(77), follow).unwrap(), stage.bots[..1]);
        let state = stage.session.order_of(stage.bots[0]).unwrap().unwrap().state;
        assert_eq!(state == OrderState::Underway, is_told);
    }
}

#[test]
fn impossible_teams_and_relations_are_refused() {
    for (table, words) in [
        ("team = 256", "line 3: faction.team"),
        ("others = 'neutral'", "faction.team is missing"),
        ("team = 3\nneutral = [3]", "team 3 has no relation to itself"),
        ("team = 3\nneutral = [4]\nfriendly = [4]", "line 5: faction.friendly has 4, which is listed already"),
        ("team = 3\nothers = 'nuetral'", "did you mean neutral?"),
    ] {
        let error = Rules::from_toml(format!("preset = 'quake3'\n[[faction]]\n{table}").as_bytes()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    let mut stage = sentry_of(256, MACHINEGUN);
    // Release 1.0's Rust interface took any number.
    stage.step();
    assert!(stage.session.set_relation(1, Some(256), Relation::Neutral).is_err());
    assert_eq!(*stage.session.factions(), rules().factions);
}
