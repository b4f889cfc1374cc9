//! Work that does not fit in a step is carried over, and nobody starves.

use ringer::math::Vec3;
use ringer::nav::PathState;
use ringer::session::{Session, Settings};

use crate::levels::*;
use crate::support::*;

/// A session in which the way from [`WEST`] to [`EAST`] takes a search, which crates make a long one.
fn with_detour(path_budget: u32) -> Session {
    let mut session = session_with(two_doorways(), Settings { path_budget, ..Settings::default() });
    session.add_obstacle(NEAR_DOORWAY).unwrap();
    for (x, y) in [-280, -160, 160, 280].into_iter().flat_map(|x| [60, 180, 300].map(|y| (x, y))) {
        session.add_obstacle(block([x, y, 0], [x + 16, y + 16, 40])).unwrap();
    }
    session
}

#[test]
fn requests_over_the_budget_are_answered_later_and_in_order() {
    let mut session = session_with(two_doorways(), Settings { path_budget: 100, ..Settings::default() });
    let asked: Vec<_> = (0..100).map(|_| session.find_path(request(WEST, EAST)).unwrap()).collect();
    let mut answered = Vec::new();
    while answered.len() < asked.len() {
        let batch = changes(&mut session);
        assert!((1..=10).contains(&batch.len()), "{} in one step", batch.len());
        answered.extend(batch);
    }
    assert_eq!(answered, asked);
}

#[test]
fn the_budget_changes_when_a_path_comes_and_not_what_it_is() {
    let [slow, quick] = [1, 50_000].map(|budget| {
        let mut session = with_detour(budget);
        let path = session.find_path(request(WEST, EAST)).unwrap();
        let steps = step_until(&mut session, |session| state(session, path) == PathState::Valid);
        (steps, session.path(path).unwrap().waypoints().to_vec())
    });
    assert!(slow.0 > 20 && quick.0 == 1, "{} and {}", slow.0, quick.0);
    assert_eq!(slow.1, quick.1);
}

#[test]
fn a_search_is_not_starved_by_a_flood_of_look_ups_nor_by_a_restless_obstacle() {
    let mut session = with_detour(40);
    let restless = session.add_obstacle(block([300, -500, 0], [340, -460, 40])).unwrap();
    let search = session.find_path(request(WEST, EAST)).unwrap();
    for step in 0..1000 {
        while session.find_path(request(WEST, at(-300, 0, 0))).is_ok() {}
        session
            .move_obstacle(restless, block([300, -500, 0], [340, -460, 40]).moved(Vec3::X * (step % 9) as f32))
            .unwrap();
        let answered = changes(&mut session);
        if answered.contains(&search) {
            return assert_eq!(state(&session, search), PathState::Valid);
        }
        assert!(!answered.is_empty() || step == 0, "look-ups must go on meanwhile");
        answered.into_iter().for_each(|path| session.release_path(path).unwrap());
    }
    panic!("the search starved");
}

#[test]
fn releasing_a_half_done_search_leaves_the_next_one_its_own_answer() {
    let mut session = with_detour(30);
    let [first, second] = [(WEST, EAST), (EAST, WEST)].map(|(from, to)| session.find_path(request(from, to)).unwrap());
    (0..3).for_each(|_| session.step());
    assert_eq!(state(&session, first), PathState::Computing);
    session.release_path(first).unwrap();
    step_until(&mut session, |session| state(session, second) == PathState::Valid);
    assert_eq!(session.path(second).unwrap().waypoints()[0].position, EAST);
}

#[test]
fn a_half_done_search_is_restored_with_its_session() {
    let mut session = with_detour(10);
    let path = session.find_path(request(WEST, EAST)).unwrap();
    (0..4).for_each(|_| session.step());
    assert_eq!(state(&session, path), PathState::Computing);
    let checkpoint = session.checkpoint();
    let [first, again] = [(); 2].map(|()| {
        session.restore(&checkpoint).unwrap();
        let steps = step_until(&mut session, |session| state(session, path) == PathState::Valid);
        (steps, session.path(path).unwrap().waypoints().to_vec())
    });
    assert_eq!(first, again);
}
