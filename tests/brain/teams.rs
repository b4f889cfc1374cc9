//! Orders, roles and what team-mates share.

use crate::stage::*;
use ringer::frame::*;
use ringer::math::Vec3;
use ringer::rules::Rules;
use ringer::session::{BotSettings, SharedLevel};

const FAR_AWAY: Vec3 = Vec3::new(0.0, 0.0, -5000.0);

/// Red bots at these places, and then one blue enemy who is out of everyone's sight.
fn side(level: &SharedLevel, places: &[Vec3]) -> (Stage, usize) {
    let mut rules = Rules::quake3();
    rules.mode.teams = true;
    let mut stage = Stage::with_rules(level, 1, rules);
    for place in places {
        let bot = stage.bot(*place, LIGHTNING, BotSettings { skill: 5.0, ..BotSettings::default() });
        stage.snapshot.players[bot].team = 1;
    }
    let enemy = stage.puppet(FAR_AWAY, MACHINEGUN);
    stage.snapshot.players[enemy].team = 2;
    (stage, enemy)
}

fn mate(stage: &mut Stage, origin: Vec3) -> usize {
    let person = stage.puppet(origin, MACHINEGUN);
    stage.snapshot.players[person].team = 1;
    person
}

fn give(stage: &mut Stage, order: Order) {
    stage.free = true;
    stage.run(700);
    assert_eq!(stage.session.give_order(Audience::Player(0), order).unwrap().len(), 1);
}

fn state(stage: &Stage) -> OrderState {
    stage.session.order_of(stage.bots[0]).unwrap().unwrap().state
}

fn distance_to(stage: &Stage, place: Vec3) -> f32 {
    stage.snapshot.players[0].body.origin.distance(place)
}

fn show_up(stage: &mut Stage, enemy: usize) {
    stage.body(enemy).origin = stage.body(0).origin + (stage.body(0).view.heading() * 250.0).extend(0.0);
    stage.run(800);
}

#[test]
fn guarding_lasts_until_an_enemy_shows_or_for_three_minutes() {
    let (level, post) = (yard(), at(500.0, 500.0));
    for enemy_shows in [false, true] {
        let (mut stage, enemy) = side(&level, &[at(-800.0, 0.0)]);
        give(&mut stage, Order { kind: OrderKind::Guard, place: Some(post), ..Order::default() });
        stage.run(8000);
        for _ in 0..170 {
            stage.run(1000);
            assert!(distance_to(&stage, post) < 400.0 && state(&stage) == OrderState::Underway);
        }
        if enemy_shows {
            show_up(&mut stage, enemy)
        } else {
            drop(stage.run(2100))
        }
        assert_eq!(state(&stage), if enemy_shows { OrderState::EnemyShowed } else { OrderState::Expired });
    }
}

#[test]
fn a_camper_fights_chases_whoever_flees_and_then_goes_back() {
    let post = at(0.0, -200.0);
    let (mut stage, enemy) = side(&screened(|_| {}), &[post]);
    give(&mut stage, Order { kind: OrderKind::Camp, place: Some(post), ..Order::default() });
    stage.snapshot.players[0].health = 200;
    stage.run(3000);
    assert!(distance_to(&stage, post) < 60.0);
    stage.body(enemy).origin = at(330.0, 100.0);
    stage.sound(EventKind::Damage { attacker: Some(enemy as u16), amount: 7 }, 0);
    assert!(stage.run(1200).iter().any(fires));
    assert_eq!(state(&stage), OrderState::Interrupted);
    stage.body(enemy).velocity = Vec3::new(250.0, -200.0, 0.0);
    assert!(stage.until(3000, |stage| stage.explain().activity == Activity::Chasing));
    *stage.body(enemy) = Body::at(FAR_AWAY);
    stage.run(9000);
    assert!(distance_to(&stage, post) < 80.0 && state(&stage) == OrderState::Underway);
    stage.session.give_order(Audience::Everyone(1), Order { kind: OrderKind::Stop, ..Order::default() }).unwrap();
    assert_eq!(state(&stage), OrderState::Cancelled);
}

#[test]
fn a_follower_keeps_up_until_its_leader_leaves() {
    let (mut stage, _) = side(&yard(), &[at(-900.0, 0.0)]);
    let leader = mate(&mut stage, at(-700.0, -700.0));
    give(&mut stage, Order { kind: OrderKind::Follow, player: Some(leader as u16), ..Order::default() });
    stage.body(leader).velocity = Vec3::new(200.0, 200.0, 0.0);
    stage.run(7000);
    let gap = distance_to(&stage, stage.snapshot.players[leader].body.origin);
    assert!(gap < 350.0, "{gap}");
    stage.snapshot.players.pop();
    stage.step();
    assert_eq!(state(&stage), OrderState::PlayerGone);
}

#[test]
fn a_patrol_goes_to_and_fro_and_a_place_with_no_way_to_it_is_given_up() {
    let level = platform(600, |builder| solid(builder, [2000, -200, -64], [2400, 200, 0]));
    let ((mut stage, _), ends) = (side(&level, &[at(0.0, 0.0)]), [at(-400.0, 0.0), at(400.0, 300.0)]);
    give(
        &mut stage,
        Order { kind: OrderKind::Patrol, place: Some(ends[0]), other_place: Some(ends[1]), ..Order::default() },
    );
    let mut visits: Vec<usize> = (0..400)
        .filter_map(|_| (stage.step(), ends.iter().position(|end| distance_to(&stage, *end) < 70.0)).1)
        .collect();
    visits.dedup();
    assert!(visits.len() >= 6, "{visits:?}");
    give(&mut stage, Order { kind: OrderKind::GoTo, place: Some(at(2200.0, 0.0)), ..Order::default() });
    stage.run(10_000);
    assert_eq!(state(&stage), OrderState::Impossible);
}

#[test]
fn fetching_and_hunting_end_with_the_item_and_the_kill() {
    let (mut stage, enemy) =
        side(&platform(1200, |builder| item(builder, "ammo_slugs", at(800.0, 0.0))), &[at(0.0, 0.0)]);
    let slugs = stage.snapshot.items[0].kind;
    give(&mut stage, Order { kind: OrderKind::GetItem, item: Some(slugs), ..Order::default() });
    assert!((0..120).any(|_| (stage.step(), distance_to(&stage, at(800.0, 0.0)) < 36.0).1));
    stage.sound(EventKind::Pickup { item: slugs }, 0);
    stage.step();
    assert_eq!(state(&stage), OrderState::Completed);
    give(&mut stage, Order { kind: OrderKind::Attack, player: Some(enemy as u16), ..Order::default() });
    show_up(&mut stage, enemy);
    assert_eq!(state(&stage), OrderState::Underway);
    stage.sound(EventKind::Death { killer: Some(0), cause: ringer::frame::Cause::Unknown }, enemy);
    stage.step();
    assert_eq!(state(&stage), OrderState::Completed);
}

const HOME: Vec3 = Vec3::new(-1000.0, 0.0, STAND);
const AWAY: Vec3 = Vec3::new(1000.0, 0.0, STAND);

fn flags(stage: &mut Stage) {
    let carry = |id, team, position, destination| Objective {
        id,
        kind: ObjectiveKind::Carry,
        team,
        value: 5.0,
        position,
        destination,
        ..Default::default()
    };
    let defend = Objective { kind: ObjectiveKind::Defend, value: 2.7, radius: 300.0, ..carry(3, 1, HOME, HOME) };
    stage.snapshot.objectives = vec![carry(1, 1, AWAY, HOME), carry(2, 2, HOME, AWAY), defend];
}

/// How many bots are at each of these, after time to settle. The bots cannot move, and would give up a trip after 4 s.
fn count<const N: usize>(stage: &mut Stage, activities: [Activity; N]) -> [usize; N] {
    stage.run(1000);
    let doing = |bot: &ringer::session::Handle| stage.session.choices(*bot).unwrap()[0].activity;
    activities.map(|activity| stage.bots.iter().filter(|bot| doing(bot) == activity).count())
}

fn line_up(count: usize) -> Vec<Vec3> {
    (0..count).map(|row| at(-200.0, 100.0 * row as f32)).collect()
}

#[test]
fn roles_follow_the_score_and_the_flags() {
    use Activity::*;
    let (mut stage, enemy) = side(&yard(), &line_up(4));
    flags(&mut stage);
    assert_eq!(count(&mut stage, [Attacking, Defending]), [3, 1]);
    stage.snapshot.team_scores = [0, 1];
    assert_eq!(count(&mut stage, [Attacking, Defending]), [4, 0]);
    stage.snapshot.team_scores = [0, 0];
    stage.snapshot.objectives[0].carrier = Some(0);
    assert_eq!(count(&mut stage, [Carrying, Defending]), [1, 1]);
    stage.snapshot.objectives[1].carrier = Some(enemy as u16);
    assert_eq!(count(&mut stage, [Carrying, Escorting, Intercepting]), [1, 0, 3]);
}

#[test]
fn roles_fit_around_what_a_person_is_doing() {
    for (person_at, defenders) in [(HOME, 0), (AWAY, 1)] {
        let (mut stage, _) = side(&yard(), &line_up(3));
        mate(&mut stage, person_at);
        flags(&mut stage);
        assert_eq!(count(&mut stage, [Activity::Defending]), [defenders]);
    }
}

#[test]
fn where_a_carrier_or_a_dropped_flag_truly_is_changes_nothing_until_someone_finds_it() {
    let level = screened(|_| {});
    let commands = [at(600.0, -300.0), at(900.0, -700.0)].map(|hidden| {
        let (mut stage, enemy) = side(&level, &[at(0.0, -400.0), at(-300.0, -400.0)]);
        flags(&mut stage);
        stage.body(enemy).origin = hidden;
        stage.snapshot.objectives[1] =
            Objective { carrier: Some(enemy as u16), position: hidden, ..stage.snapshot.objectives[1] };
        let dropped = Objective {
            id: 9,
            team: 1,
            value: 8.0,
            position: hidden,
            secret: true,
            recovers: true,
            ..Default::default()
        };
        stage.snapshot.objectives.push(dropped);
        stage.run(4000)
    });
    assert_eq!(commands[0], commands[1]);
}

#[test]
fn a_sighting_reaches_a_team_mate_after_a_call_outs_delay() {
    let (mut stage, enemy) = side(&screened(|_| {}), &[at(0.0, -500.0), at(500.0, 100.0)]);
    for (bot, place) in [(0, at(0.0, -500.0)), (1, at(500.0, 100.0))] {
        stage.session.send_bot(stage.bots[bot], Some(place)).unwrap();
    }
    stage.run(1000);
    stage.body(enemy).origin = at(800.0, 0.0);
    let frames = (0..60).position(|_| (stage.step(), stage.belief(enemy).is_some()).1).unwrap();
    assert!((16..=32).contains(&frames), "{frames}");
    let error = stage.belief(enemy).unwrap().position.distance(at(800.0, 0.0));
    assert!(error > 1.0 && error < 250.0, "{error}");
}

#[test]
fn an_item_is_left_to_a_person_who_needs_it_more() {
    let level = platform(1200, |builder| {
        item(builder, "item_armor_body", at(400.0, 0.0));
        item(builder, "item_armor_combat", at(-400.0, 0.0));
    });
    for (their_armor, class) in [(150, "item_armor_body"), (0, "item_armor_combat")] {
        let (mut stage, _) = side(&level, &[at(0.0, 0.0)]);
        let person = mate(&mut stage, at(500.0, 200.0));
        (stage.snapshot.players[0].armor, stage.snapshot.players[person].armor) = (20, their_armor);
        stage.run(100);
        assert_eq!(stage.explain().item, stage.session.rules().item_named(class));
    }
}
