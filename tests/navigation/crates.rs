//! Many obstacles, obstacles that move, and marked areas.

use ringer::math::{Bounds, Rng, Vec3};
use ringer::nav::{AreaCosts, Path, PathState};
use ringer::session::{Handle, Session, Settings, SharedLevel};

use crate::field::*;
use crate::levels::{self, EAST, FAR_DOORWAY, NEAR_DOORWAY, WEST, at, block};
use crate::support::*;

fn yard_session(side: f32, settings: Settings) -> Session {
    Session::new(&SharedLevel::new(pillared_yard(side)), soldier(), settings).unwrap()
}

fn corners(bounds: Bounds) -> Vec<Vec3> {
    (0..8).map(|bits| Vec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), bounds.max, bounds.min)).collect()
}

#[test]
fn among_hundreds_of_crates_a_bot_sets_off_at_once_and_arrives() {
    const SIDE: f32 = 64.0;
    for (seed, count) in [(1, 10), (2, 100), (3, 500)] {
        let mut host = Host::new(yard_session(SIDE, Settings::default()));
        let mut rng = Rng::new(seed, 0);
        let crates: Vec<Bounds> = (0..count).map(|_| random_crate(SIDE, &mut rng)).collect();
        crates.iter().for_each(|bounds| _ = host.session.add_obstacle(*bounds).unwrap());
        let start = metres(2.0, 2.0, WAIST + 0.01);
        let goal = metres(SIDE - 2.0, SIDE - 2.0, WAIST);
        host.add_bot(start, goal);
        host.play_until_at(goal, 0.5, |_| {});
        assert!(host.origin(0).distance(start) > 0.5 * METRE, "{count} crates");
        let keeps_out =
            |host: &mut Host| assert!(crates.iter().all(|it| !it.contains(host.origin(0))), "{count} crates");
        assert!(host.play_until_at(goal, 40.0, keeps_out).is_some(), "{count} crates");
    }
}

#[test]
fn a_bot_walks_the_best_part_so_far_while_a_long_search_goes_on() {
    let (level, end) = levels::slalom(30);
    let mut host = Host::new(session(level));
    host.session.add_obstacle(block([-500, -120, 0], [-480, -100, 40])).unwrap();
    settle(&mut host.session);
    host.add_bot(WEST, end);
    let stingy = ringer::brain::Tuning::from_toml(b"[walking]\npath_budget = 50").unwrap();
    host.session.set_tuning(host.bots[0], stingy.0.into()).unwrap();
    host.play_until_at(end, 0.5, |_| {});
    assert!(host.origin(0).x > WEST.x + 50.0, "{}", host.origin(0));
    assert!(host.play_until_at(end, 60.0, |_| {}).is_some());
}

#[test]
fn an_obstacle_that_keeps_moving_is_gone_round_without_a_rebuild_and_is_cut_out_when_it_rests() {
    let mut session = session(levels::yard(|_| {}));
    let place = |step: i32| block([-40, step * 4 - 60, 0], [40, step * 4 + 20, 64]);
    let obstacle = session.add_obstacle(place(0)).unwrap();
    let has_ground = |session: &Session| session.overlay().navigation().ground.at(0, 0, WEST.z).is_some();
    for step in 1..16 {
        session.move_obstacle(obstacle, place(step)).unwrap();
        let path = find(&mut session, request(WEST, EAST)).unwrap();
        assert_clear(&session, &path, &[place(step)]);
        assert!(has_ground(&session) || step < 9, "its first cut stays only while it is near");
    }
    (0..18).for_each(|_| session.step());
    assert!(!has_ground(&session));
}

#[test]
fn a_path_is_answered_while_an_obstacle_shuffles_in_its_doorway() {
    let mut session = session_with(levels::two_doorways(), Settings { path_budget: 20, ..Settings::default() });
    let obstacle = session.add_obstacle(NEAR_DOORWAY).unwrap();
    let path = session.find_path(request(WEST, EAST)).unwrap();
    let answered = (0..200).any(|step| {
        session.move_obstacle(obstacle, NEAR_DOORWAY.moved(Vec3::Y * (step % 2 * 6 - 3) as f32)).unwrap();
        session.step();
        state(&session, path) == PathState::Valid
    });
    assert!(answered && session.path(path).unwrap().waypoints().iter().any(|it| it.position.y > FAR_DOORWAY.min.y));
}

#[test]
fn a_bot_steers_round_an_obstacle_that_moves() {
    let mut host = Host::new(yard_session(32.0, Settings::default()));
    let goal = metres(30.0, 14.0, WAIST);
    let mut bounds = Bounds::new(metres(20.0, 13.0, 0.0), metres(23.0, 15.0, 2.0));
    let truck = host.session.add_obstacle(bounds).unwrap();
    host.add_bot(metres(2.0, 14.0, WAIST + 0.01), goal);
    let drive = |host: &mut Host| {
        bounds = bounds.moved(metres(-0.1, 0.0, 0.0));
        host.session.move_obstacle(truck, bounds).unwrap();
        assert!(!bounds.overlaps(soldier().movement.hull.moved(host.origin(0))), "{}", host.origin(0) / METRE);
    };
    assert!(host.play_until_at(goal, 8.0, drive).is_some());
}

fn priced(session: &mut Session, kind: usize, cost: f32) -> Handle {
    let mut costs = AreaCosts::EQUAL;
    costs.0[kind] = cost;
    let path = session.find_priced_path(request(WEST, EAST), costs).unwrap();
    step_until(session, |session| state(session, path) != PathState::Computing);
    session.changed_paths().for_each(drop);
    path
}

fn widest(path: &Path) -> f32 {
    path.waypoints().iter().map(|point| point.position.y.abs()).fold(0.0, f32::max)
}

#[test]
fn mud_is_crossed_while_it_is_cheaper_than_the_way_round_and_a_road_is_gone_out_of_the_way_for() {
    let mut session = session_with(levels::yard(|_| {}), Settings { rebuild_budget: 100, ..Settings::default() });
    session.add_area(&corners(block([-100, -200, 0], [100, 200, 1])), 1).unwrap();
    session.add_area(&corners(block([-450, 240, 0], [450, 300, 1])), 2).unwrap();
    for (kind, cost, detour) in
        [(1, AreaCosts::FORBIDDEN, 200.0), (1, 1.2, 0.0), (1, 3.0, 200.0), (2, 0.9, 0.0), (2, 0.2, 240.0)]
    {
        let path = priced(&mut session, kind, cost);
        assert_near(widest(session.path(path).unwrap()), detour, 3.0 * CELL);
    }
}

#[test]
fn a_new_area_touches_only_the_paths_that_cross_it_and_pay_for_it() {
    let mut session = session(levels::yard(|_| {}));
    let [wary, _careless] = [1, 2].map(|kind| priced(&mut session, kind, AreaCosts::FORBIDDEN));
    session.add_area(&[at(0, 300, -24)], 1).unwrap();
    assert_eq!(changes(&mut session), []);
    let across = session.add_area(&corners(block([-50, -600, 0], [50, 600, 1])), 1).unwrap();
    assert_eq!(changes(&mut session), [wary]);
    session.repath(wary, WEST).unwrap();
    session.step();
    assert_eq!(state(&session, wary), PathState::NoPath);
    session.remove_area(across).unwrap();
    settle(&mut session);
    assert_eq!(state(&session, wary), PathState::NeedsRepathing);
}
