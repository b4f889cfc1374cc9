//! A host's own goals, weighed beside the bot's.

use crate::stage::*;
use ringer::frame::*;
use ringer::math::Vec3;
use ringer::session::SessionError;

fn goal(id: u32, place: Vec3, score_per_second: f32) -> HostGoal {
    HostGoal { id, focus: Focus::Place(place), radius: 0.0, score_per_second, stay_ms: Some(1000) }
}

fn progress(stage: &Stage, id: u32) -> Option<Progress> {
    stage.session.goal_progress(stage.bots[0], id).unwrap()
}

fn pursuing(goals: &[HostGoal]) -> Stage {
    let mut stage = Stage::controlled(&walled(), MACHINEGUN, BotControl::FREE);
    goals.iter().for_each(|goal| stage.session.set_goal(stage.bots[0], *goal).unwrap());
    stage
}

#[test]
fn goals_are_done_by_falling_score_and_each_reports_how_it_goes() {
    let places = [at(-400.0, 0.0), at(500.0, -300.0)];
    let mut stage = pursuing(&[goal(4, places[0], 0.3), goal(8, places[1], 0.6), goal(9, at(9000.0, 0.0), 0.9)]);
    assert!(stage.until(3000, |stage| progress(stage, 9) == Some(Progress::Failed)));
    assert_eq!(progress(&stage, 4), Some(Progress::Interrupted));
    for (id, place) in [(8, places[1]), (4, places[0])] {
        assert_eq!(progress(&stage, id), Some(Progress::Underway));
        assert_eq!((stage.explain().activity, stage.explain().host_goal), (Activity::Pursuing, Some(id)));
        assert_eq!(stage.session.choices(stage.bots[0]).unwrap()[0].host_goal, Some(id));
        assert!(stage.until(8000, |stage| progress(stage, id) == Some(Progress::Arrived)));
        assert!(!stage.until(900, |stage| progress(stage, id) != Some(Progress::Arrived)));
        assert!(stage.origin().distance(place) < 60.0);
        assert!(stage.until(500, |stage| progress(stage, id) == Some(Progress::Completed)));
    }
    stage.session.remove_goal(stage.bots[0], 4).unwrap();
    assert_eq!(progress(&stage, 4), None);
    stage.verified_replay();
}

#[test]
fn a_fight_outweighs_a_small_score_and_not_a_large_one() {
    for (score, wanted) in [(0.001, Progress::Interrupted), (5.0, Progress::Underway)] {
        let mut stage = pursuing(&[goal(1, at(0.0, 1100.0), score)]);
        stage.snapshot.players[0].health = 200;
        stage.puppet(at(280.0, 200.0), MACHINEGUN);
        assert!(stage.first_shot(1500).is_some());
        stage.run(400);
        assert_eq!(progress(&stage, 1), Some(wanted));
    }
}

#[test]
fn fair_a_goal_on_a_player_tells_the_bot_nothing_of_where_that_is() {
    let start = |hidden: Vec3| {
        let mut stage = pursuing(&[HostGoal { focus: Focus::Player(1), radius: 100.0, ..goal(1, Vec3::ZERO, 9.0) }]);
        stage.session.set_goal(stage.bots[0], HostGoal { stay_ms: None, ..goal(2, at(0.0, -300.0), 1.0) }).unwrap();
        stage.puppet(hidden, MACHINEGUN);
        stage
    };
    let mut stage = start(at(400.0, -400.0));
    let mut twin = start(at(700.0, -600.0));
    assert!(stage.run(3000) == twin.run(3000));
    assert_eq!(progress(&stage, 1), Some(Progress::Interrupted));

    // Both hear the same sound, and go to where that was.
    twin.body(1).origin = at(400.0, -400.0);
    stage.sound(EventKind::Jump, 1);
    twin.sound(EventKind::Jump, 1);
    twin.body(1).origin = at(700.0, -600.0);
    assert!(stage.run(1000) == twin.run(1000));
    assert_eq!(progress(&stage, 1), Some(Progress::Underway));
}

#[test]
fn a_bot_holds_only_so_many_goals_and_bad_ones_are_refused() {
    let goals: Vec<HostGoal> = (0..MAX_HOST_GOALS as u32).map(|id| goal(id, at(0.0, 0.0), 1.0)).collect();
    let mut stage = pursuing(&goals);
    let bot = stage.bots[0];
    let another = goal(99, at(0.0, 0.0), 1.0);
    assert!(matches!(stage.session.set_goal(bot, another), Err(SessionError::Full(_))));
    let error = stage.session.set_goal(bot, goal(1, Vec3::ZERO, f32::NAN)).unwrap_err();
    assert!(error.to_string().contains("score_per_second"));
    assert_eq!(stage.session.directions(bot).unwrap().goals, goals);
    stage.run(2000);
    stage.session.set_goal(bot, another).unwrap();
}

#[test]
fn a_goal_that_is_moved_elsewhere_starts_with_no_failures() {
    for frames in 1..20 {
        let mut stage = pursuing(&[goal(1, at(9000.0, 0.0), 1.0)]);
        stage.run(frames * stage.frame_ms);
        stage.session.set_goal(stage.bots[0], goal(1, at(-200.0, 0.0), 1.0)).unwrap();
        assert!(stage.until(3000, |stage| progress(stage, 1) == Some(Progress::Arrived)), "after {frames} frames");
    }
}

#[test]
fn a_goal_that_is_moved_elsewhere_is_at_once_no_longer_arrived_at() {
    let staying = |place| HostGoal { stay_ms: None, ..goal(1, place, 1.0) };
    let mut stage = pursuing(&[staying(at(0.0, 0.0))]);
    assert!(stage.until(1000, |stage| progress(stage, 1) == Some(Progress::Arrived)));
    stage.session.set_goal(stage.bots[0], staying(at(5.0, 0.0))).unwrap();
    assert_eq!(progress(&stage, 1), Some(Progress::Arrived));
    stage.session.set_goal(stage.bots[0], staying(at(-900.0, 0.0))).unwrap();
    assert_eq!(progress(&stage, 1), Some(Progress::Underway));
}

#[test]
fn directions_that_are_refused_change_nothing() {
    let mut stage = pursuing(&[goal(99, Vec3::ZERO, 1.0)]);
    let bot = stage.bots[0];
    let before = stage.session.directions(bot).unwrap();
    let control = BotControl { is_manual: true, ..BotControl::FREE };
    let too_many = (0..MAX_HOST_GOALS as u32).map(|id| goal(id, Vec3::ZERO, 1.0)).collect();
    for bad in [
        Directions { control, actions: vec![Action::Engage(0)], ..Directions::default() },
        Directions { control, goals: too_many, ..Directions::default() },
    ] {
        assert!(stage.session.direct(bot, &bad).is_err());
        assert_eq!(stage.session.directions(bot).unwrap(), before);
    }
}
