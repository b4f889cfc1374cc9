//! Asking a session for paths, and checking them against the level's own collision.

use ringer::level::{Contents, Level};
use ringer::math::{Bounds, Vec3};
use ringer::nav::{Path, PathRequest, PathState, Travel};
use ringer::rules::{MovementRules, Rules};
use ringer::session::{Handle, Session, Settings, SharedLevel};

pub const RULES: MovementRules = MovementRules::OPENARENA;
/// Between the places where the ground is sampled, and so how nearly a path is right.
pub const CELL: f32 = 8.0;
const MAX_STEPS: u32 = 100_000;

pub fn session(level: Level) -> Session {
    session_with(level, Settings::default())
}

pub fn session_with(level: Level, settings: Settings) -> Session {
    Session::new(&SharedLevel::new(level), Rules::openarena(), settings).unwrap()
}

pub fn request(from: Vec3, to: Vec3) -> PathRequest {
    PathRequest { from, to, ..PathRequest::default() }
}

pub fn state(session: &Session, path: Handle) -> PathState {
    session.path(path).unwrap().state
}

/// Steps until `done`, and says how many steps that took.
pub fn step_until(session: &mut Session, done: impl Fn(&Session) -> bool) -> u32 {
    let steps = (1..MAX_STEPS).find(|_| {
        session.step();
        done(session)
    });
    steps.expect("it never ends")
}

/// Asks for a path and waits for the answer, which is not left among the changed paths.
pub fn find_and_keep(session: &mut Session, request: PathRequest) -> Handle {
    let path = session.find_path(request).unwrap();
    step_until(session, |session| state(session, path) != PathState::Computing);
    session.changed_paths().for_each(drop);
    path
}

pub fn find(session: &mut Session, request: PathRequest) -> Option<Path> {
    let handle = find_and_keep(session, request);
    let path = session.path(handle).unwrap().clone();
    session.release_path(handle).unwrap();
    (path.state == PathState::Valid).then_some(path)
}

/// A path that must exist, checked against the solids.
#[track_caller]
pub fn route(session: &mut Session, from: Vec3, to: Vec3) -> Path {
    let path = find(session, request(from, to)).expect("there is no path");
    assert!(path.waypoints().last().unwrap().position.distance(to) < 2.0 * CELL, "{:#?}", path.waypoints());
    assert_clear(session, &path, &[]);
    path
}

/// Its moves other than walking, without repeats.
pub fn moves(path: &Path) -> Vec<Travel> {
    let mut moves: Vec<Travel> = path.waypoints().iter().map(|waypoint| waypoint.travel).collect();
    moves.retain(|travel| !matches!(travel, Travel::Walk | Travel::Arrive));
    moves.dedup();
    moves
}

/// Steps and gives the paths that changed.
pub fn changes(session: &mut Session) -> Vec<Handle> {
    session.step();
    session.changed_paths().collect()
}

/// Carries the player's box along each leg on foot, with no help from navigation. Less a cell at the sides, it must
/// meet no wall; more a cell, it must have a floor; and as it is, it must keep out of every one of `barriers`.
#[track_caller]
pub fn assert_clear(session: &Session, path: &Path, barriers: &[Bounds]) {
    const STRIDE: f32 = 2.0;
    let scene = session.scene();
    let sideways = Vec3::new(CELL, CELL, 0.0);
    let step = Vec3::Z * (RULES.step_height + 0.5);
    for leg in path.waypoints().windows(2).filter(|leg| leg[0].link.is_none()) {
        let hull = if leg[0].travel == Travel::Walk { RULES.hull } else { RULES.crouch_hull() };
        let from = leg[0].position;
        let to = leg[1].position;
        let mut z = from.z;
        let strides = (from.distance(to) / STRIDE) as u32 + 1;
        for stride in 0..=strides {
            let point = from.lerp(to, stride as f32 / strides as f32).with_z(z);
            let lower = |hull: Bounds| {
                let hits = [step, Vec3::ZERO]
                    .map(|lift| scene.sweep(point + lift, point - step, hull, Contents::SOLID | Contents::PLAYER_CLIP));
                hits.into_iter().find(|hit| !hit.start_solid)
            };
            let fail = |fault: &str| -> ! { panic!("{fault} at {point} on {:?} for {:?}", leg, path.trip.request) };
            let Some(slim) = lower(hull.grown(-sideways)) else { fail("a solid") };
            let fits = [Some(slim), lower(hull), lower(hull.grown(sideways))];
            match fits.iter().flatten().find(|hit| hit.fraction < 1.0) {
                Some(floor) => z = floor.end.z,
                // Beside a wall, only a box that is too wide for the gap would find the floor.
                None if fits[2].is_none() => {}
                None => fail("no floor"),
            }
            if barriers.iter().any(|barrier| barrier.overlaps(hull.grown(Vec3::splat(-0.1)).moved(point.with_z(z)))) {
                fail("a barrier");
            }
        }
    }
}

#[track_caller]
pub fn assert_near(value: f32, wanted: f32, tolerance: f32) {
    assert!((value - wanted).abs() <= tolerance, "{value} is not within {tolerance} of {wanted}");
}
