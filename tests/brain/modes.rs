//! Playing to what the mode and the game's options reward.

use crate::stage::*;
use ringer::frame::{Activity, Buttons, EventKind, Life, Objective, ObjectiveKind};
use ringer::rules::{Powers, Rules};
use ringer::session::BotSettings;

fn champion() -> BotSettings {
    BotSettings { skill: 5.0, ..BotSettings::default() }
}

/// A bot that is free to move, in view of two enemies.
fn in_a_crowd(rules: Rules) -> Stage {
    let mut stage = Stage::with_rules(&screened(|_| {}), 1, rules);
    stage.free = true;
    stage.bot(at(400.0, 150.0), LIGHTNING, champion());
    stage.puppet(at(1000.0, 100.0), MACHINEGUN);
    stage.puppet(at(1000.0, -300.0), MACHINEGUN);
    stage
}

fn last_man_standing() -> Rules {
    let mut rules = Rules::quake3();
    rules.mode.elimination = true;
    rules
}

fn is_seen(stage: &Stage) -> bool {
    [1, 2].iter().any(|enemy| stage.session.scene().sees(stage.eye(0), stage.eye(*enemy)))
}

/// The share of ten seconds for which it is in view, after five to get somewhere.
fn exposure(stage: &mut Stage) -> f32 {
    stage.run(5000);
    mean((0..200).map(|_| (stage.step(), f32::from(u8::from(is_seen(stage)))).1))
}

#[test]
fn it_hides_while_others_can_fight_each_other_and_not_for_ever() {
    assert!(exposure(&mut in_a_crowd(Rules::quake3())) > 0.9);
    let mut stage = in_a_crowd(last_man_standing());
    assert!(exposure(&mut stage) < 0.1);
    stage.run(15_000);
    assert!((0..1200).any(|_| (stage.step(), stage.explain().activity == Activity::Fighting).1));
}

#[test]
fn the_last_rival_is_fought() {
    let mut stage = in_a_crowd(last_man_standing());
    stage.snapshot.players[2].life = Life::Absent;
    assert!(exposure(&mut stage) > 0.9);
}

#[test]
fn whoever_keeps_the_objective_hides() {
    let mut stage = in_a_crowd(Rules::quake3());
    stage.snapshot.objectives =
        vec![Objective { kind: ObjectiveKind::Keep, value: 1.0, carrier: Some(0), ..Default::default() }];
    assert!(exposure(&mut stage) < 0.1);
    assert_eq!(stage.explain().activity, Activity::Carrying);
}

fn team_arena() -> Rules {
    Rules::of_built_in_mod("teamarena").unwrap()
}

fn wants(rules: Rules, class: &str, prepare: impl FnOnce(&mut Stage)) -> f32 {
    let mut stage = Stage::with_rules(&platform(600, |builder| item(builder, class, at(200.0, 0.0))), 1, rules);
    stage.bot(at(0.0, 0.0), MACHINEGUN, champion());
    prepare(&mut stage);
    stage.step();
    let choices = stage.session.choices(stage.bots[0]).unwrap();
    choices.iter().find(|choice| choice.item.is_some()).map_or(0.0, |choice| choice.score_per_second)
}

#[test]
fn items_are_worth_what_the_rules_make_of_them() {
    let quad = [1.0, 2.0, 3.0, 6.0].map(|factor| {
        let mut rules = Rules::quake3();
        rules.vitals.power_damage = factor;
        wants(rules, "item_quad", |_| {})
    });
    assert!(quad[0] < 0.1 * quad[2] && quad.is_sorted_by(|a, b| a < b), "{quad:?}");

    let health = [0.0, 10.0].map(|regeneration| {
        let mut rules = Rules::quake3();
        rules.vitals.regeneration = regeneration;
        wants(rules, "item_health", |stage| stage.snapshot.players[0].health = 50)
    });
    assert!(health[1] < 0.6 * health[0], "{health:?}");

    let holding = |powers, class| wants(team_arena(), class, |stage| stage.snapshot.players[0].powers = powers);
    let scout = Powers::HASTE | Powers::NO_ARMOR;
    assert!(holding(scout, "item_doubler") < 0.1 * holding(Powers::HASTE, "item_doubler"));
    assert!(holding(scout, "item_armor_body") < 0.1 * holding(Powers::HASTE, "item_armor_body"));
}

#[test]
fn an_enemy_is_taken_to_have_gained_the_health_that_it_stole() {
    let health = [0.0, 1.0].map(|life_steal| {
        let mut rules = Rules::quake3();
        rules.vitals.life_steal = life_steal;
        let mut stage = Stage::with_rules(&yard(), 1, rules);
        stage.post(at(0.0, 0.0), MACHINEGUN, 5.0);
        stage.puppet(at(400.0, 0.0), RAILGUN);
        stage.run(1000);
        stage.sound(EventKind::Damage { attacker: Some(1), amount: 60 }, 0);
        stage.step();
        stage.belief(1).unwrap().health
    });
    assert_eq!(health[1] - health[0], 60.0);
}

#[test]
fn a_bomb_or_a_shield_is_used_only_when_it_would_tell() {
    for (class, health, distance, wanted) in [
        ("holdable_kamikaze", 20, 300.0, true),
        ("holdable_kamikaze", 100, 300.0, false),
        ("holdable_kamikaze", 20, 900.0, false),
        ("holdable_invulnerability", 50, 900.0, true),
        ("holdable_invulnerability", 100, 300.0, false),
    ] {
        let mut stage = Stage::with_rules(&yard(), 1, team_arena());
        stage.post(at(0.0, 0.0), MACHINEGUN, 5.0);
        stage.puppet(at(distance, 0.0), MACHINEGUN);
        stage.snapshot.players[0].holdable = stage.session.rules().item_named(class);
        stage.snapshot.players[0].health = health;
        assert!(stage.run(1000).iter().all(|command| !command.buttons.contains(Buttons::USE)));
        stage.sound(EventKind::Damage { attacker: Some(1), amount: 7 }, 0);
        assert_eq!(stage.step().buttons.contains(Buttons::USE), wanted, "{class}, {health}, {distance}");
    }
}

#[test]
fn no_shot_is_wasted_on_the_invulnerable() {
    let mut stage = Stage::sentry(&yard(), 1, LIGHTNING, 5.0);
    stage.puppet(at(300.0, 0.0), MACHINEGUN);
    stage.snapshot.players[1].powers = Powers::INVULNERABILITY;
    assert_eq!(stage.first_shot(2000), None);
    stage.snapshot.players[1].powers = Powers::empty();
    assert!(stage.first_shot(2000).is_some());
}
