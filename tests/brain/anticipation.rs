//! Playing against an enemy who is out of sight, or soon will be.

use crate::stage::*;
use ringer::frame::{Activity, Buttons, Command, Event, EventKind};
use ringer::math::Vec3;
use ringer::session::{BotSettings, SharedLevel};

fn fighter(level: &SharedLevel, seed: u64, skill: f32, weapon: u8, origin: Vec3) -> Stage {
    let mut stage = Stage { free: true, ..Stage::new(level, seed) };
    stage.bot(origin, weapon, BotSettings { skill, ..BotSettings::default() });
    stage
}

fn count(holds: impl Fn(u64) -> bool) -> usize {
    (0..20).filter(|seed| holds(*seed)).count()
}

fn is_in_sight(stage: &Stage, enemy: usize) -> bool {
    stage.session.scene().sees(stage.eye(enemy), stage.eye(0))
}

/// An enemy who is heard behind the wall, making for its end.
fn approach(stage: &mut Stage) -> usize {
    let enemy = stage.puppet(at(380.0, -330.0), MACHINEGUN);
    stage.sound(EventKind::Fire { weapon: MACHINEGUN }, enemy);
    enemy
}

#[test]
fn an_expert_fires_a_rocket_at_the_corner_that_a_sound_is_coming_round() {
    let pre_fires = |skill, weapon, ammo| {
        count(|seed| {
            let mut stage = Stage::new(&walled(), seed);
            stage.post(at(-100.0, -100.0), weapon, skill);
            stage.snapshot.players[0].ammo[usize::from(weapon)] = ammo;
            let enemy = approach(&mut stage);
            let shot = stage.first_shot(2000);
            assert!(!is_in_sight(&stage, enemy));
            // The end of the wall lies 14 degrees to the left.
            shot.inspect(|(_, view)| assert!((10.0..60.0).contains(&view.yaw) && view.pitch > 0.0, "{view:?}"))
                .is_some()
        })
    };
    let expert = pre_fires(5.0, ROCKETS, 10);
    let beginner = pre_fires(1.0, ROCKETS, 10);
    assert!(expert >= 10 && 2 * beginner < expert, "{expert} and {beginner}");
    assert_eq!([pre_fires(5.0, ROCKETS, 2), pre_fires(5.0, RAILGUN, 10)], [0, 0]);
}

#[test]
fn where_an_unheard_enemy_truly_goes_changes_no_shot_or_step() {
    let commands = [200.0, -200.0].map(|speed| {
        let mut stage = fighter(&walled(), 1, 5.0, ROCKETS, at(-100.0, -300.0));
        let enemy = approach(&mut stage);
        stage.body(enemy).velocity = Vec3::Y * speed;
        stage.run(1000)
    });
    assert_eq!(commands[0], commands[1]);
}

#[test]
fn it_lies_still_for_an_enemy_who_is_coming() {
    let waits = count(|seed| {
        let mut stage = fighter(&walled(), seed, 5.0, RAILGUN, at(-150.0, -200.0));
        approach(&mut stage);
        let is_lurking = |stage: &Stage| {
            stage.explain().activity == Activity::Ambushing && stage.snapshot.players[0].body.velocity == Vec3::ZERO
        };
        (0..80).filter(|_| (stage.step(), is_lurking(&stage)).1).count() >= 15
    });
    assert!(waits >= 10, "{waits}");
}

#[test]
fn it_steps_behind_a_corner_while_a_slow_weapon_recovers() {
    let hides = |skill, wait_ms| {
        count(|seed| {
            let mut stage = fighter(&walled(), seed, skill, RAILGUN, at(200.0, 60.0));
            stage.free = false;
            let enemy = stage.puppet(at(800.0, 60.0), LIGHTNING);
            stage.snapshot.players[0].health = 200;
            stage.run(1200);
            stage.free = true;
            stage.snapshot.players[0].weapon_wait_ms = wait_ms;
            (0..20).fold(0, |hidden, _| {
                stage.step();
                let wait = &mut stage.snapshot.players[0].weapon_wait_ms;
                *wait = (*wait - 50).max(0);
                hidden + u32::from(!is_in_sight(&stage, enemy))
            }) >= 8
        })
    };
    let counts = [hides(5.0, 1500), hides(5.0, 0), hides(1.0, 1500)];
    assert!(counts[0] >= 18 && counts[1] <= 5 && counts[2] <= 10, "{counts:?}");
}

#[test]
fn it_walks_near_an_enemy_who_has_not_seen_it_but_only_in_a_game_with_footsteps() {
    let walks = |has_footsteps| {
        count(|seed| {
            let mut stage = fighter(&walled(), seed, 5.0, RAILGUN, at(100.0, -500.0));
            stage.tune(&[("positions.free_shot", 0.0), ("positions.surprise_bonus", 1.0)]);
            stage.free = false;
            stage.run(500);
            if has_footsteps {
                stage.sound(EventKind::Footstep, 0);
            }
            approach(&mut stage);
            stage.run(400);
            stage.free = true;
            stage.run(1500).iter().any(|command: &Command| command.buttons.contains(Buttons::WALK))
        })
    };
    assert!(walks(true) >= 15 && walks(false) == 0, "{} and {}", walks(true), walks(false));
}

#[test]
fn armour_that_was_only_just_missed_is_not_gone_back_for_until_it_can_be_there() {
    let armor = at(600.0, 0.0);
    let level = platform(1200, |builder| item(builder, "item_armor_body", armor));
    let mut stage = Stage::sentry(&level, 1, RAILGUN, 5.0);
    stage.run(2000);
    stage.snapshot.items.clear();
    stage.run(2000);
    stage.session.send_bot(stage.bots[0], None).unwrap();
    stage.free = true;
    let began = stage.snapshot.time;
    assert!(stage.until(30_000, |stage| stage.explain().item.is_some()));
    // It takes 25 s to return, and the yard at most 7 s to cross.
    assert!((14_000..24_000).contains(&(stage.snapshot.time - began)), "{}", stage.snapshot.time - began);
}

#[test]
fn the_stronger_comes_early_for_armour_whose_time_the_enemy_knows() {
    let armor = at(0.0, 300.0);
    let level = screened(|builder| item(builder, "item_armor_body", armor));
    let arrival = |early_seconds: f32| {
        mean((0..10).map(|seed| {
            let mut stage = fighter(&level, seed, 5.0, RAILGUN, at(0.0, 0.0));
            stage.tune(&[("items.early_seconds", early_seconds)]);
            stage.snapshot.players[0].health = 300;
            let enemy = stage.puppet(Vec3::NEG_Z * 5000.0, MACHINEGUN);
            let taken = stage.snapshot.items.pop().unwrap();
            let kind = EventKind::Pickup { item: taken.kind };
            stage.snapshot.events.push(Event { kind, player: Some(enemy as u16), position: taken.position });
            let began = stage.snapshot.time;
            stage.run(16_000);
            assert!(
                stage.until(15_000, |stage| stage.explain().item.is_some() && stage.origin().distance(armor) < 60.0)
            );
            (stage.snapshot.time - began) as f32
        }))
    };
    assert!(arrival(3.0) + 1500.0 < arrival(0.0), "{} and {}", arrival(3.0), arrival(0.0));
}

#[test]
fn it_holds_a_railgun_in_the_open_and_a_shorter_weapon_in_a_cell() {
    let cell = platform(140, |builder| {
        for (min, max) in [
            ([-140, -140], [140, -120]),
            ([-140, 120], [140, 140]),
            ([-140, -140], [-120, 140]),
            ([120, -140], [140, 140]),
        ] {
            solid(builder, [min[0], min[1], 0], [max[0], max[1], 300]);
        }
    });
    let held = [yard(), cell].map(|level| {
        let mut stage = Stage::sentry(&level, 1, GAUNTLET, 5.0);
        for weapon in [LIGHTNING, RAILGUN] {
            stage.snapshot.players[0].weapons |= 1 << weapon;
            stage.snapshot.players[0].ammo[usize::from(weapon)] = 100;
        }
        stage.run(3000).pop().unwrap().weapon
    });
    assert_eq!(held, [RAILGUN, LIGHTNING]);
}
