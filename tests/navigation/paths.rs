//! Handles, states and the shape of a path.

use ringer::math::Vec3;
use ringer::nav::{PathRequest, PathState, Travel};
use ringer::session::{SessionError, Settings};

use crate::levels::*;
use crate::support::*;

#[test]
fn a_path_is_answered_in_one_step_reported_once_and_stale_when_released() {
    let mut session = session(two_doorways());
    let path = session.find_path(request(WEST, EAST)).unwrap();
    assert_eq!(state(&session, path), PathState::Computing);
    assert_eq!(changes(&mut session), [path]);
    assert_eq!(state(&session, path), PathState::Valid);
    assert_eq!(changes(&mut session), []);
    session.release_path(path).unwrap();
    session.find_path(request(EAST, WEST)).unwrap();
    assert!(matches!(session.path(path), Err(SessionError::StaleHandle(_))));
}

#[test]
fn across_open_ground_a_path_is_one_straight_leg() {
    let mut session = session(level(|builder| _ = solid(builder, [-1500, -1500, -32], [1500, 1500, 0])));
    for (from, to) in [(at(-1400, -900, 0), at(1300, 1200, 0)), (at(1400, -100, 0), at(-1200, 700, 0))] {
        let path = route(&mut session, from, to);
        assert_eq!(path.waypoints().len(), 2, "{:#?}", path.waypoints());
        assert_near(path.seconds, from.distance(to) / RULES.run_speed, 0.01);
    }
}

#[test]
fn a_path_to_where_one_stands_is_only_an_arrival() {
    let path = route(&mut session(two_doorways()), WEST, WEST);
    assert!(matches!(path.waypoints(), [only] if only.travel == Travel::Arrive));
}

#[test]
fn an_onward_path_starts_where_the_earlier_one_ends_even_before_that_is_answered() {
    let mut session = session(two_doorways());
    let first = session.find_path(request(WEST, EAST)).unwrap();
    let second = session.find_path_onward(first, at(-400, 400, 0)).unwrap();
    assert_eq!(changes(&mut session), [first, second]);
    let [first, second] = [first, second].map(|path| session.path(path).unwrap().waypoints());
    assert_eq!(first.last().unwrap().position, second[0].position);
}

#[test]
fn a_path_of_hundreds_of_waypoints_is_whole() {
    let (level, end) = slalom(120);
    assert!(route(&mut session(level), WEST, end).waypoints().len() > 120);
}

#[test]
fn ends_off_the_ground_are_pulled_in_and_those_far_from_it_have_no_path() {
    let mut session = session(two_doorways());
    let path = find(&mut session, request(WEST + Vec3::Z * 200.0, at(-10, -300, 0))).unwrap();
    assert_near(path.waypoints()[0].position.z, STAND, 0.01);
    assert_near(path.waypoints().last().unwrap().position.x, -16.0 - 15.0, CELL);
    assert!(find(&mut session, request(WEST, at(2000, 0, 0))).is_none());
}

#[test]
fn a_radius_moves_corners_off_the_walls_and_narrows_in_a_doorway() {
    let mut session = session(yard(wall_with_doorway));
    let mut bends = |radius: f32| {
        let path = find(&mut session, PathRequest { radius, ..request(at(-200, 400, 0), at(200, 400, 0)) }).unwrap();
        assert_clear(&session, &path, &[]);
        let bends = path.waypoints()[1..path.waypoints().len() - 1].to_vec();
        assert!(!bends.is_empty());
        bends
    };
    // The box's middle has from -49 to 49 in the doorway.
    assert!(bends(0.0).iter().all(|bend| bend.position.y > 49.0 - CELL && bend.radius == 0.0));
    let jamb = block([-16, 64, 0], [16, 640, TALL]).touched_by(RULES.hull);
    for bend in bends(24.0) {
        assert!(bend.radius == 24.0 && jamb.nearest(bend.position).distance(bend.position) >= 24.0, "{bend:?}");
    }
    assert!(bends(200.0).iter().all(|bend| bend.radius <= 64.0));
}

#[test]
fn bad_requests_and_one_path_too_many_are_refused() {
    let mut session = session_with(two_doorways(), Settings { max_paths: 1, ..Settings::default() });
    assert!(matches!(session.find_path(request(Vec3::NAN, EAST)), Err(SessionError::Invalid(_))));
    assert!(session.find_path(PathRequest { radius: -1.0, ..request(WEST, EAST) }).is_err());
    session.find_path(request(WEST, EAST)).unwrap();
    assert!(matches!(session.find_path(request(WEST, EAST)), Err(SessionError::Full(_))));
}
