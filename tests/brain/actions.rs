//! A bot's parts alone, under a host's behaviour tree.

use crate::stage::*;
use ringer::frame::*;
use ringer::math::{Angles, Vec3};
use ringer::rules::Relation;

fn manual() -> Stage {
    Stage::controlled(&walled(), MACHINEGUN, BotControl { is_manual: true, ..BotControl::FREE })
}

fn start(stage: &mut Stage, action: Action) {
    stage.session.start_action(stage.bots[0], action).unwrap();
}

fn progress(stage: &Stage, kind: ActionKind) -> Option<Progress> {
    stage.session.action_progress(stage.bots[0], kind).unwrap()
}

fn walk(place: Vec3) -> Action {
    Action::Walk { to: Focus::Place(place), radius: 0.0 }
}

#[test]
fn under_manual_control_a_bot_only_senses() {
    let mut stage = manual();
    let enemy = stage.puppet(at(200.0, 100.0), MACHINEGUN);
    stage.step();
    assert!(!stage.belief(enemy).unwrap().is_noticed);
    stage.hit_by(enemy);
    let idle = Command { weapon: MACHINEGUN, ..Command::default() };
    assert_eq!(stage.run(2000).into_iter().find(|command| *command != idle), None);
    let belief = stage.belief(enemy).unwrap();
    assert!(belief.is_noticed && belief.relation == Relation::Hostile);
    assert_eq!((belief.seen_ms_ago, belief.attacked_ms_ago), (Some(0), Some(1950)));
}

#[test]
fn a_walk_is_completed_or_fails_and_may_be_started_on_every_tick() {
    let place = at(500.0, -300.0);
    let mut stage = manual();
    start(&mut stage, walk(place));
    let mut ticking = manual();
    for frame in 0.. {
        start(&mut ticking, walk(place));
        assert_eq!(stage.step(), ticking.step());
        if progress(&stage, ActionKind::Walk) != Some(Progress::Underway) {
            break;
        }
        assert!(frame < 160);
    }
    assert_eq!(progress(&stage, ActionKind::Walk), Some(Progress::Completed));
    stage.run(2000);
    assert!(stage.origin().distance(place) < 40.0);
    start(&mut stage, walk(at(9000.0, 0.0)));
    assert!(stage.until(3000, |stage| progress(stage, ActionKind::Walk) == Some(Progress::Failed)));

    start(&mut stage, walk(at(1100.0, 1100.0)));
    stage.run(500);
    stage.session.stop_action(stage.bots[0], ActionKind::Walk).unwrap();
    stage.run(1500);
    assert_eq!((stage.body(0).velocity, progress(&stage, ActionKind::Walk)), (Vec3::ZERO, None));
    stage.verified_replay();
}

#[test]
fn it_looks_one_way_while_it_walks_another() {
    let mut stage = manual();
    let point = Vec3::new(0.0, 2000.0, 400.0);
    start(&mut stage, Action::Look(Focus::Place(point)));
    start(&mut stage, walk(at(-600.0, 0.0)));
    stage.step();
    assert_eq!(progress(&stage, ActionKind::Look), Some(Progress::Underway));
    assert!(stage.until(1000, |stage| progress(stage, ActionKind::Look) == Some(Progress::Arrived)));
    while progress(&stage, ActionKind::Walk) == Some(Progress::Underway) {
        assert!(stage.step().view.turn_to(Angles::along(point - stage.eye(0))).length() < 5.0);
    }
    assert!(stage.origin().distance(at(-600.0, 0.0)) < 60.0);
}

#[test]
fn it_engages_the_one_that_it_is_told_to_without_moving_until_that_dies() {
    let mut stage = manual();
    stage.puppet(at(150.0, -50.0), MACHINEGUN);
    let chosen = stage.puppet(at(500.0, 300.0), MACHINEGUN);
    start(&mut stage, Action::Engage(chosen as PlayerId));
    let (_, view) = stage.first_shot(1500).unwrap();
    assert!((view.yaw - 31.0).abs() < 8.0, "{view:?}");
    stage.run(6000);
    assert!(stage.origin().distance(at(0.0, 0.0)) < 1.0);
    assert_eq!(progress(&stage, ActionKind::Engage), Some(Progress::Underway));
    stage.snapshot.players[chosen].life = Life::Dead;
    stage.sound(EventKind::Death { killer: Some(0), cause: Cause::Weapon(MACHINEGUN) }, chosen);
    stage.step();
    assert_eq!(progress(&stage, ActionKind::Engage), Some(Progress::Completed));
    assert_eq!(stage.first_shot(1000), None);
    stage.verified_replay();
}

#[test]
fn fair_actions_on_a_hidden_player_do_nothing_and_then_fail() {
    let mut stage = manual();
    let hidden = Focus::Player(stage.puppet(at(500.0, -300.0), MACHINEGUN) as PlayerId);
    let actions = [Action::Walk { to: hidden, radius: 50.0 }, Action::Look(hidden), Action::Engage(1)];
    actions.into_iter().for_each(|action| start(&mut stage, action));
    let idle = Command { weapon: MACHINEGUN, ..Command::default() };
    assert_eq!(stage.run(4900).into_iter().find(|command| *command != idle), None);
    assert_eq!(stage.session.directions(stage.bots[0]).unwrap().actions, actions);
    stage.run(300);
    assert!(actions.iter().all(|action| progress(&stage, action.kind()) == Some(Progress::Failed)));
}

#[test]
fn a_free_bot_lends_its_legs_and_then_goes_its_own_way_again() {
    let mut stage = Stage::controlled(&walled(), MACHINEGUN, BotControl::FREE);
    start(&mut stage, walk(at(-500.0, 0.0)));
    assert!(stage.until(4000, |stage| progress(stage, ActionKind::Walk) == Some(Progress::Completed)));
    assert!(stage.until(4000, |stage| stage.origin().distance(at(-500.0, 0.0)) > 200.0));
    start(&mut stage, walk(at(1100.0, 1100.0)));
    stage.snapshot.players[0].life = Life::Dead;
    stage.step();
    assert_eq!(progress(&stage, ActionKind::Walk), Some(Progress::Failed));
}

#[test]
fn a_walk_is_not_blamed_for_the_failures_of_the_one_that_it_replaces() {
    for frames in 1..20 {
        let mut stage = manual();
        start(&mut stage, walk(at(9000.0, 0.0)));
        stage.run(frames * stage.frame_ms);
        start(&mut stage, walk(at(-200.0, 0.0)));
        assert!(stage.until(3000, |stage| progress(stage, ActionKind::Walk) != Some(Progress::Underway)));
        assert_eq!(progress(&stage, ActionKind::Walk), Some(Progress::Completed), "after {frames} frames");
    }
}

#[test]
fn a_walk_whose_end_keeps_moving_can_fail() {
    let mut stage = manual();
    assert!((0..60).any(|frame| {
        start(&mut stage, walk(at(9000.0, 16.0 * frame as f32)));
        stage.step();
        progress(&stage, ActionKind::Walk) == Some(Progress::Failed)
    }));
}

#[test]
fn actions_fail_when_the_bot_dies_and_respawns_between_two_snapshots() {
    let mut stage = manual();
    start(&mut stage, walk(at(-900.0, 0.0)));
    stage.run(500);
    stage.sound(EventKind::Death { killer: None, cause: Cause::Hazard }, 0);
    stage.snapshot.players[0].teleports += 1;
    stage.step();
    assert_eq!(progress(&stage, ActionKind::Walk), Some(Progress::Failed));
}
