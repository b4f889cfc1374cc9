//! Bots of one team acting together.

use crate::stage::*;
use ringer::frame::*;
use ringer::math::Vec3;
use ringer::rules::Rules;
use ringer::session::{BotSettings, SharedLevel};

const HOME: Vec3 = Vec3::new(-1900.0, 0.0, STAND);
const AWAY: Vec3 = Vec3::new(1900.0, 0.0, STAND);

fn team(level: &SharedLevel, seed: u64, skill: f32, places: &[Vec3]) -> Stage {
    let mut rules = Rules::quake3();
    rules.mode.teams = true;
    let mut stage = Stage { free: true, ..Stage::with_rules(level, seed, rules) };
    for place in places {
        let bot = stage.bot(*place, LIGHTNING, BotSettings { skill, ..BotSettings::default() });
        stage.snapshot.players[bot].team = 1;
    }
    stage
}

fn enemy(stage: &mut Stage, origin: Vec3) -> usize {
    let enemy = stage.puppet(origin, MACHINEGUN);
    stage.snapshot.players[enemy].team = 2;
    enemy
}

fn flag(team: u32, position: Vec3, destination: Vec3) -> Objective {
    Objective { id: team, kind: ObjectiveKind::Carry, team, value: 5.0, position, destination, ..Default::default() }
}

fn origin(stage: &Stage, player: usize) -> Vec3 {
    stage.snapshot.players[player].body.origin
}

/// Three lanes between the bases, of which the middle one is a little shorter.
fn lanes() -> SharedLevel {
    static LANES: std::sync::LazyLock<SharedLevel> = std::sync::LazyLock::new(|| {
        platform(24, |builder| {
            solid(builder, [-2000, -600, -64], [2000, 600, 0]);
            solid(builder, [-800, 150, 0], [800, 300, 300]);
            solid(builder, [-800, -300, 0], [800, -150, 300]);
        })
    });
    LANES.clone()
}

#[test]
fn an_expert_attacker_waits_for_a_partner_and_a_beginner_does_not() {
    let gap = |skill| {
        mean((0..6).map(|seed| {
            let mut stage = team(&lanes(), seed, skill, &[at(-700.0, 0.0), HOME]);
            stage.snapshot.objectives = vec![flag(1, AWAY, HOME)];
            assert!(stage.until(30_000, |stage| (0..2).any(|bot| origin(stage, bot).distance(AWAY) < 60.0)));
            origin(&stage, 0).distance(origin(&stage, 1))
        }))
    };
    assert!(gap(5.0) < 500.0 && gap(1.0) > 700.0, "{} and {}", gap(5.0), gap(1.0));
}

fn lane_of(place: Vec3) -> usize {
    usize::from(place.y > -200.0) + usize::from(place.y > 200.0)
}

#[test]
fn attacks_take_every_lane() {
    let mut counts = [0; 3];
    for seed in 0..40 {
        let mut stage = team(&lanes(), seed, 5.0, &[HOME]);
        stage.snapshot.objectives = vec![flag(1, AWAY, HOME)];
        assert!(stage.until(20_000, |stage| stage.origin().x > 0.0));
        counts[lane_of(stage.origin())] += 1;
    }
    assert!(counts.iter().all(|count| (4..=24).contains(count)), "{counts:?}");
}

#[test]
fn a_stream_of_attackers_does_not_hand_one_route_on_for_ever() {
    let mut stage = team(&lanes(), 1, 5.0, &[at(500.0, 0.0), at(-300.0, 0.0), at(-1100.0, 0.0), HOME]);
    stage.snapshot.objectives = vec![flag(1, AWAY, HOME)];
    let mut counts = [0; 3];
    while stage.snapshot.time < 900_000 {
        let before = stage.snapshot.players.clone();
        stage.step();
        let is_anyone_home = before.iter().any(|player| player.life == Life::Alive && player.body.origin.x < -1000.0);
        let next_to_spawn = before.iter().position(|player| player.life == Life::Dead).filter(|_| !is_anyone_home);
        for (player, before) in stage.snapshot.players.iter_mut().zip(before) {
            let place = player.body.origin;
            counts[lane_of(place)] += u32::from(before.body.origin.x < 0.0 && place.x >= 0.0);
            if next_to_spawn == Some(player.id as usize) {
                (player.life, player.body.origin, player.teleports) = (Life::Alive, HOME, player.teleports + 1);
            } else if place.x > 1500.0 {
                player.life = Life::Dead;
            }
        }
    }
    let all: u32 = counts.iter().sum();
    assert!(all > 200 && counts.iter().all(|count| 10 * count <= 6 * all), "{counts:?}");
}

#[test]
fn hunts_for_a_carrier_who_is_seen_waiting_at_its_base_take_every_lane() {
    let mut counts = [0; 3];
    for seed in 0..40 {
        let mut stage = team(&lanes(), seed, 5.0, &[HOME]);
        stage.snapshot.players[0].ammo.fill(0);
        let carrier = enemy(&mut stage, AWAY - Vec3::X * 100.0);
        stage.run(1000);
        stage.snapshot.objectives = vec![Objective { carrier: Some(carrier as PlayerId), ..flag(2, AWAY, AWAY) }];
        assert!(stage.until(30_000, |stage| stage.origin().x > 0.0));
        counts[lane_of(stage.origin())] += 1;
    }
    assert!(counts.iter().all(|count| (4..=24).contains(count)), "{counts:?}");
}

#[test]
fn an_escort_keeps_with_the_carrier_on_the_way_home() {
    let gap = mean((0..6).map(|seed| {
        let mut stage = team(&lanes(), seed, 5.0, &[AWAY, at(1700.0, 100.0)]);
        stage.snapshot.objectives = vec![Objective { carrier: Some(0), ..flag(1, AWAY, HOME) }];
        assert!(stage.until(20_000, |stage| stage.origin().x < -1000.0));
        stage.origin().distance(origin(&stage, 1))
    }));
    assert!(gap < 500.0, "{gap}");
}

#[test]
fn a_bot_goes_to_the_fight_that_a_team_mate_calls_out() {
    let helps = |assist_worth| {
        let goes = |seed: &u64| {
            let mut stage = team(&walled(), *seed, 5.0, &[at(150.0, -700.0), at(450.0, 100.0)]);
            stage.tune(&[
                ("teamwork.assist_worth", assist_worth),
                ("attack.at_stake_unseen", 0.0),
                ("positions.free_shot", 0.0),
                ("positions.surprise_bonus", 1.0),
            ]);
            stage.session.send_bot(stage.bots[1], Some(at(450.0, 100.0))).unwrap();
            enemy(&mut stage, at(600.0, 100.0));
            stage.until(3000, |stage| stage.explain().activity == Activity::Chasing)
        };
        (0..10).filter(goes).count()
    };
    assert!(helps(0.3) >= 7 && helps(0.0) == 0, "{} and {}", helps(0.3), helps(0.0));
}

#[test]
fn a_team_gathers_for_a_powerup_whose_time_one_of_them_knows() {
    let quad = at(0.0, 0.0);
    let level = platform(1200, |builder| item(builder, "item_quad", quad));
    let mut stage = team(&level, 1, 5.0, &[at(200.0, 0.0), at(-1100.0, 1100.0), at(-1100.0, -1100.0)]);
    let taker = enemy(&mut stage, Vec3::NEG_Z * 5000.0);
    let taken = stage.snapshot.items.pop().unwrap();
    let kind = EventKind::Pickup { item: taken.kind };
    stage.snapshot.events.push(Event { kind, player: Some(taker as u16), position: taken.position });
    stage.run(stage.session.rules().item(taken.kind).unwrap().respawn_ms);
    let distances = [0, 1, 2].map(|bot| origin(&stage, bot).distance(quad));
    assert!(distances.iter().all(|distance| *distance < 400.0), "{distances:?}");
}
