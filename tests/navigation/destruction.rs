//! Solids that the host destroys, and the rebuild that follows.

use ringer::nav::{PathState, Travel};
use ringer::session::{Session, Settings};

use crate::levels::*;
use crate::support::*;

pub fn rebuild(session: &mut Session) -> u32 {
    step_until(session, |session| !session.overlay().is_rebuilding())
}

#[test]
fn a_breach_opens_a_way_in_slices_while_the_old_mesh_serves() {
    let steps = [50, 1000].map(|rebuild_budget| {
        let level = yard(|builder| {
            wall_with_doorway(builder);
            builder.add_box(NEAR_DOORWAY, ringer::level::Contents::SOLID).unwrap();
            spawn(builder, EAST);
        });
        let mut session = session_with(level, Settings { rebuild_budget, ..Settings::default() });
        let [across, local] = [EAST, at(-100, 400, 0)].map(|to| find_and_keep(&mut session, request(WEST, to)));
        assert_eq!(state(&session, across), PathState::NoPath);
        assert_eq!(session.destroy_within(NEAR_DOORWAY.grown(ringer::math::Vec3::ONE)).unwrap(), 1);
        route(&mut session, WEST, at(-100, -400, 0));
        assert!(session.overlay().is_rebuilding());
        let steps = rebuild(&mut session);
        assert_eq!([across, local].map(|path| state(&session, path)), [PathState::NeedsRepathing, PathState::Valid]);
        assert_near(route(&mut session, WEST, EAST).length(), 800.0, 1.0);
        steps
    });
    assert!(steps[0] > 5 * steps[1], "{steps:?}");
}

#[test]
fn a_hole_in_the_floor_touches_only_the_paths_over_it_and_is_then_jumped() {
    for half_width in [24, 64] {
        let mut plank = 0..0;
        let mut session = session(level(|builder| {
            walkway(builder, -512, -half_width, 0);
            plank = walkway(builder, -half_width, half_width, 0);
            walkway(builder, half_width, 512, 0);
        }));
        let [over, _short] = [EAST, at(-half_width - 8, 0, 0)].map(|to| find_and_keep(&mut session, request(WEST, to)));
        session.destroy_solids(plank).unwrap();
        rebuild(&mut session);
        assert_eq!(session.changed_paths().collect::<Vec<_>>(), [over]);
        assert!(matches!(moves(&route(&mut session, WEST, EAST))[..], [Travel::Jump | Travel::Drop]));
    }
}

#[test]
fn what_is_destroyed_during_a_rebuild_is_not_lost() {
    let mut walls = Vec::new();
    let level = yard(|builder| walls.extend([-200, 200].map(|x| solid(builder, [x, -640, 0], [x + 16, 640, TALL]))));
    let mut session = session_with(level, Settings { rebuild_budget: 500, ..Settings::default() });
    for wall in walls {
        session.destroy_solids(wall).unwrap();
        (0..3).for_each(|_| session.step());
        assert!(session.overlay().is_rebuilding());
    }
    rebuild(&mut session);
    assert_near(route(&mut session, WEST, EAST).length(), 800.0, 1.0);
    assert!(session.destroy_solids(2..9).is_err());
}

#[test]
fn a_path_keeps_its_jump_through_a_rebuild_elsewhere() {
    let mut pillar = 0..0;
    let mut session = session(level(|builder| {
        walkway(builder, -1500, -80, 0);
        walkway(builder, 80, 512, 0);
        pillar = solid(builder, [-1200, -32, 0], [-1136, 32, TALL]);
    }));
    let path = find_and_keep(&mut session, request(WEST, EAST));
    session.destroy_solids(pillar).unwrap();
    rebuild(&mut session);
    assert_eq!(state(&session, path), PathState::Valid);
    let start = session.path(path).unwrap().waypoints().iter().find(|point| point.link.is_some()).unwrap();
    assert_eq!(session.overlay().navigation().mesh.link(start.link.unwrap()).from, start.position);
}
