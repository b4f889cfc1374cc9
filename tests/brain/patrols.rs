//! A host's patrols.

use crate::stage::*;
use ringer::frame::*;
use ringer::math::{Millis, Vec3};

fn patrolling(places: &[Vec3], wait_ms: Millis, mode: PatrolMode) -> Stage {
    let mut stage = Stage::controlled(&walled(), MACHINEGUN, BotControl::FREE);
    let stops = places.iter().map(|place| PatrolStop { place: *place, wait_ms, facing: Some(-90.0) }).collect();
    stage.session.set_patrol(stage.bots[0], Patrol { stops, mode, ..Patrol::default() }).unwrap();
    stage
}

fn status(stage: &Stage) -> (Progress, u32) {
    stage.session.patrol_status(stage.bots[0]).unwrap().unwrap()
}

const PLACES: [Vec3; 3] =
    [Vec3::new(100.0, -200.0, STAND), Vec3::new(500.0, -200.0, STAND), Vec3::new(-100.0, 300.0, 0.0)];

#[test]
fn stops_are_visited_in_the_order_of_the_mode_and_waited_at() {
    for (mode, order) in [
        (PatrolMode::Loop, &[0, 1, 2, 0, 1][..]),
        (PatrolMode::BackAndForth, &[0, 1, 2, 1, 0, 1]),
        (PatrolMode::Once, &[0, 1, 2]),
    ] {
        let mut stage = patrolling(&PLACES, 1500, mode);
        for stop in order {
            assert!(stage.until(8000, |stage| status(stage).0 == Progress::Arrived), "{mode:?}");
            assert_eq!(status(&stage).1, *stop, "{mode:?}");
            assert!(!stage.until(1400, |stage| status(stage).0 != Progress::Arrived));
            assert!(stage.origin().distance(PLACES[*stop as usize]) < 60.0);
            assert!((stage.body(0).view.yaw + 90.0).abs() < 15.0);
            assert_eq!(stage.explain().activity, Activity::Patrolling);
            assert!(stage.until(500, |stage| status(stage).0 != Progress::Arrived));
        }
        assert_eq!(status(&stage).0 == Progress::Completed, mode == PatrolMode::Once);
        stage.verified_replay();
    }
}

#[test]
fn a_long_patrol_without_waits_is_walked_to_its_end() {
    let places: Vec<Vec3> = (0..40).map(|row| at(-100.0 - 20.0 * row as f32, 150.0 * (row % 2) as f32)).collect();
    let mut stage = patrolling(&places, 0, PatrolMode::Once);
    for place in places {
        assert!(stage.until(2000, |stage| stage.origin().distance(place) < 60.0), "{place}");
    }
    assert!(stage.until(1000, |stage| status(stage).0 == Progress::Completed));
}

#[test]
fn a_fight_breaks_a_patrol_off_and_it_goes_on_from_the_same_stop() {
    let mut stage = patrolling(&[at(-900.0, 0.0), at(0.0, 900.0)], 1000, PatrolMode::Loop);
    stage.run(500);
    let enemy = stage.puppet(at(-700.0, 100.0), MACHINEGUN);
    assert!(stage.first_shot(2000).is_some());
    stage.run(500);
    assert_eq!(status(&stage), (Progress::Interrupted, 0));
    stage.snapshot.players[enemy].life = Life::Absent;
    assert!(stage.until(8000, |stage| status(stage) == (Progress::Arrived, 0)));
    assert_eq!(stage.session.directions(stage.bots[0]).unwrap().patrol.stops.len(), 2);
}

#[test]
fn a_stop_that_cannot_be_reached_is_skipped_and_with_none_left_the_patrol_fails() {
    let nowhere = at(9000.0, 0.0);
    let mut stage = patrolling(&[nowhere, PLACES[0]], 1000, PatrolMode::Loop);
    assert!(stage.until(6000, |stage| status(stage) == (Progress::Arrived, 1)));
    let mut stage = patrolling(&[nowhere, -nowhere], 1000, PatrolMode::Loop);
    assert!(stage.until(10_000, |stage| status(stage).0 == Progress::Failed));
}

#[test]
fn a_bot_that_is_thrown_off_its_stop_goes_back() {
    for (places, wait_ms) in [(&PLACES[..1], 0), (&PLACES[..], 60_000)] {
        let mut stage = patrolling(places, wait_ms, PatrolMode::Loop);
        assert!(stage.until(4000, |stage| status(stage) == (Progress::Arrived, 0)));
        stage.body(0).origin = at(-400.0, 0.0);
        assert!(stage.until(500, |stage| status(stage) == (Progress::Underway, 0)));
        assert!(stage.until(4000, |stage| status(stage) == (Progress::Arrived, 0)));
        assert!(stage.origin().distance(PLACES[0]) < 60.0);
    }
}

#[test]
fn a_save_keeps_the_way_that_a_patrol_is_going() {
    let mut stage = patrolling(&PLACES, 500, PatrolMode::BackAndForth);
    assert!(stage.until(15_000, |stage| status(stage) == (Progress::Arrived, 2)));
    assert!(stage.until(1000, |stage| status(stage).1 == 1));
    stage.session.load(&stage.session.save_durable(), Default::default()).unwrap();
    assert!(stage.until(8000, |stage| status(stage).1 != 1));
    assert_eq!(status(&stage).1, 0);
}
