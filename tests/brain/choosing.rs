//! Weapons, items, tactics and character.

use crate::stage::*;
use ringer::frame::{Activity, EventKind, Slope};
use ringer::session::{BotSettings, Personality};

fn armed(stage: &mut Stage, weapons: &[u8]) {
    for weapon in weapons {
        stage.snapshot.players[0].weapons |= 1 << weapon;
        stage.snapshot.players[0].ammo[usize::from(*weapon)] = 100;
    }
}

fn champion(personality: Personality) -> BotSettings {
    BotSettings { skill: 5.0, personality, ..BotSettings::default() }
}

#[test]
fn the_weapon_suits_the_range_and_needs_ammunition() {
    let level = yard();
    for (distance, lightning_ammo, wanted) in [(250.0, 100, LIGHTNING), (1100.0, 100, RAILGUN), (250.0, 0, RAILGUN)] {
        let mut stage = Stage::sentry(&level, 1, GAUNTLET, 5.0);
        armed(&mut stage, &[LIGHTNING, MACHINEGUN, RAILGUN]);
        // It draws the railgun before it has noticed anyone, and would keep that for a near thing.
        stage.tune(&[("weapons.loyalty", 1.0)]);
        stage.snapshot.players[0].ammo[usize::from(LIGHTNING)] = lightning_ammo;
        stage.puppet(at(distance, 0.0), MACHINEGUN);
        assert_eq!(stage.run(1000).pop().unwrap().weapon, wanted, "at {distance}");
    }
}

#[test]
fn a_weapon_that_keeps_missing_is_put_away() {
    let mut stage = Stage::sentry(&yard(), 1, LIGHTNING, 5.0);
    armed(&mut stage, &[MACHINEGUN]);
    stage.puppet(at(300.0, 0.0), MACHINEGUN);
    assert_eq!(stage.run(1000).pop().unwrap().weapon, LIGHTNING);
    let shots = (0..4000).position(|_| {
        stage.sound(EventKind::Fire { weapon: LIGHTNING }, 0);
        stage.step().weapon == MACHINEGUN
    });
    let [row] = stage.session.accuracy(stage.bots[0]).unwrap().collect::<Vec<_>>()[..] else { panic!("not one row") };
    assert_eq!((row.weapon, row.range, row.slope, row.hits), (LIGHTNING, 250.0, Slope::Level, 0));
    assert!(row.shots > 100 && row.shots as usize == shots.unwrap() + 1, "{row:?}");
}

#[test]
fn a_favourite_weapon_wins_a_close_call() {
    let level = yard();
    for favourite in [ROCKETS, LIGHTNING] {
        let mut stage = Stage::new(&level, 1);
        stage.bot(
            at(0.0, 0.0),
            MACHINEGUN,
            champion(Personality { favourite_weapons: 1 << favourite, ..Default::default() }),
        );
        armed(&mut stage, &[ROCKETS, LIGHTNING]);
        stage.puppet(at(300.0, 0.0), MACHINEGUN);
        assert_eq!(stage.run(1000).pop().unwrap().weapon, favourite);
    }
}

#[test]
fn nobody_runs_for_ammunition_that_they_cannot_use() {
    let level = platform(600, |builder| item(builder, "ammo_rockets", at(200.0, 0.0)));
    for owns_launcher in [false, true] {
        let mut stage = Stage::new(&level, 1);
        stage.bot(at(0.0, 0.0), MACHINEGUN, champion(Personality::default()));
        stage.snapshot.players[0].weapons |= u32::from(owns_launcher) << ROCKETS;
        let wanted = (0..200).any(|_| (stage.step(), stage.explain().item.is_some()).1);
        assert_eq!(wanted, owns_launcher);
    }
}

#[test]
fn a_row_of_small_items_beats_a_lone_one_that_is_nearer() {
    let level = platform(1200, |builder| {
        item(builder, "item_health_small", at(-250.0, 0.0));
        (0..3).for_each(|index| item(builder, "item_armor_shard", at(350.0 + 60.0 * index as f32, 0.0)));
    });
    for seed in 0..20 {
        let mut stage = Stage::new(&level, seed);
        stage.bot(at(0.0, 0.0), MACHINEGUN, champion(Personality::default()));
        stage.step();
        let choices = stage.session.choices(stage.bots[0]).unwrap();
        assert!(choices.is_sorted_by(|a, b| a.score_per_second >= b.score_per_second));
        assert_eq!(choices.iter().find_map(|choice| choice.item), stage.session.rules().item_named("item_armor_shard"));
    }
}

/// What a bot with this much health is doing a second after it meets an enemy with a lightning gun.
fn stance(health: i32, aggression: f32) -> (Activity, f32) {
    let level = screened(|builder| item(builder, "item_health_large", at(-500.0, -300.0)));
    let mut stage = Stage::new(&level, 1);
    stage.bot(at(0.0, 0.0), LIGHTNING, champion(Personality { aggression, ..Default::default() }));
    stage.snapshot.players[0].health = health;
    stage.puppet(at(400.0, 200.0), LIGHTNING);
    stage.run(1000);
    (stage.explain().activity, stage.explain().odds.unwrap())
}

#[test]
fn it_fights_or_retreats_by_the_odds_and_its_nerve() {
    let [(strong, good_odds), (weak, bad_odds)] = [stance(200, 0.0), stance(25, 0.0)];
    assert_eq!((strong, weak), (Activity::Fighting, Activity::Retreating));
    assert!(good_odds > 0.6 && bad_odds < 0.2, "{good_odds} and {bad_odds}");
    assert_eq!((stance(125, 1.0).0, stance(125, -1.0).0), (Activity::Fighting, Activity::Retreating));
}

#[test]
fn a_bold_bot_goes_after_a_sound_and_a_wary_one_lies_in_wait() {
    let level = screened(|_| {});
    let takes = |aggression: f32, activity: Activity| {
        let does = |seed: &u64| {
            let mut stage = Stage::new(&level, *seed);
            stage.free = true;
            stage.bot(at(100.0, -200.0), LIGHTNING, champion(Personality { aggression, ..Default::default() }));
            let enemy = stage.puppet(at(450.0, -200.0), LIGHTNING);
            stage.snapshot.players[0].health = 125;
            stage.sound(EventKind::Fire { weapon: LIGHTNING }, enemy);
            (0..20).any(|_| (stage.step(), stage.explain().activity == activity).1)
        };
        (0..20).filter(does).count()
    };
    let counts = [1.0, -1.0]
        .map(|aggression| [Activity::Chasing, Activity::Ambushing].map(|activity| takes(aggression, activity)));
    assert!(counts[0][0] > counts[1][0] + 5 && counts[1][1] > counts[0][1] + 5, "{counts:?}");
}

#[test]
fn it_keeps_the_range_that_suits_its_weapon() {
    const SHOTGUN: u8 = 3;
    let level = yard();
    let [near, far] = [SHOTGUN, RAILGUN].map(|weapon| {
        let mut stage = Stage::new(&level, 1);
        stage.free = true;
        stage.bot(at(0.0, 0.0), weapon, champion(Personality { aggression: 1.0, ..Default::default() }));
        stage.snapshot.players[0].health = 200;
        stage.puppet(at(400.0, 0.0), LIGHTNING);
        stage.run(3000);
        mean((0..100).map(|_| (stage.step(), stage.body(0).origin.distance(at(400.0, 0.0))).1))
    });
    assert!(near < 300.0 && far > 600.0, "{near} and {far}");
}

#[test]
fn an_adaptive_bot_eases_off_for_a_person_who_keeps_dying_and_not_for_one_who_does_not() {
    let level = screened(|_| {});
    for adaptive in [false, true] {
        let mut stage = Stage::new(&level, 1);
        stage.bot(at(0.0, 0.0), MACHINEGUN, BotSettings { adaptive, ..BotSettings::default() });
        stage.session.send_bot(stage.bots[0], Some(at(0.0, 0.0))).unwrap();
        let [loser, winner] = [-300.0, -500.0].map(|y| stage.puppet(at(600.0, y), MACHINEGUN));
        for _ in 0..4 {
            stage.sound(EventKind::Death { killer: Some(0), cause: ringer::frame::Cause::Unknown }, loser);
            stage.sound(EventKind::Death { killer: Some(winner as u16), cause: ringer::frame::Cause::Unknown }, 0);
            stage.step();
        }
        let [easy, hard] = [loser, winner].map(|person| {
            let hidden = std::mem::replace(&mut stage.body(person).origin, at(600.0, 100.0));
            stage.run(1500);
            stage.body(person).origin = hidden;
            (stage.explain().skill * 10.0).round()
        });
        assert_eq!((easy, hard), if adaptive { (16.0, 44.0) } else { (30.0, 30.0) });
    }
}
