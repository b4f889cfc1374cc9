//! The questions that are answered at once.

use ringer::math::{Vec2, Vec3};
use ringer::nav::Abilities;

use crate::levels::*;
use crate::support::*;

#[test]
fn a_straight_walk_arrives_or_stops_at_a_wall_a_ledge_or_an_obstacle() {
    let mut session = session(two_doorways());
    let clear = session.overlay().go_straight(WEST, EAST).unwrap();
    assert!(clear.arrived && clear.end.distance(EAST) < 0.01);
    session.add_obstacle(block([100, -50, 0], [200, 50, 40])).unwrap();
    for (from, to, stop, within) in [
        (at(-400, -200, 0), at(400, -200, 0), -16.0 - 15.0, CELL),
        (WEST, at(-900, 0, 0), -512.0 - 15.0, CELL),
        (WEST, EAST, 100.0 - 15.0, 0.25),
    ] {
        let walk = session.overlay().go_straight(from, to).unwrap();
        assert!(!walk.arrived && session.overlay().is_free(walk.end));
        assert_near(walk.end.x, stop, within);
    }
    assert_eq!(session.overlay().go_straight(at(-900, 0, 0), WEST), None);
}

#[test]
fn a_ray_follows_the_ground_and_a_straight_walk_minds_the_floor() {
    let mut session = session(footbridge());
    let ray = session.overlay().cast_ray(WEST, Vec2::ZERO).unwrap();
    assert!(ray.arrived && ray.end.distance(at(0, 0, 128)) < 0.01);
    assert!(!session.overlay().go_straight(WEST, at(0, 0, 0)).unwrap().arrived);
    session.add_obstacle(block([0, -64, 128], [32, 64, 160])).unwrap();
    let ray = session.overlay().cast_ray(WEST, EAST.truncate()).unwrap();
    assert!(!ray.arrived && ray.end.distance(at(-15, 0, 128)) < 0.25, "{ray:?}");
}

#[test]
fn circles_and_triangles_are_clear_until_anything_lies_within() {
    let mut session = session(yard(|builder| _ = solid(builder, [200, -1, 0], [202, 1, TALL])));
    let west = [at(-400, -200, 0), at(-400, 200, 0), at(0, 0, 0)];
    assert!(session.overlay().circle_is_clear(at(0, 0, 0), 175.0));
    assert!(!session.overlay().circle_is_clear(at(0, 0, 0), 400.0), "it holds a post");
    assert!(!session.overlay().circle_is_clear(WEST, 150.0), "it hangs over the ledge");
    assert!(session.overlay().triangle_is_clear(west));
    assert!(!session.overlay().triangle_is_clear([at(0, 0, 0), at(400, -300, 0), at(400, 300, 0)]));
    session.add_obstacle(block([-302, 0, 0], [-300, 2, 2])).unwrap();
    assert!(!session.overlay().triangle_is_clear(west) && !session.overlay().circle_is_clear(at(-250, 0, 0), 100.0));
}

#[test]
fn the_nearest_point_is_free_and_within_the_extent() {
    let mut session = session(footbridge());
    let extent = Vec3::splat(100.0);
    session.add_obstacle(block([-40, 260, 0], [100, 400, 64])).unwrap();
    let nearest = |point| session.overlay().nearest_point(point, extent).map(|place| place.point);
    assert_eq!(nearest(at(3, 5, 100)), Some(at(3, 5, 128)));
    assert_eq!(nearest(at(3, 5, 30)), Some(at(3, 5, 0)));
    assert_eq!(nearest(at(-24, 328, 0)), Some(at(-56, 328, 0)));
    assert_eq!(nearest(at(700, 0, 0)), None);
}

#[test]
fn can_go_sees_a_change_at_once() {
    let mut session = session(two_doorways());
    for (doorway, open) in [(NEAR_DOORWAY, true), (FAR_DOORWAY, false)] {
        session.add_obstacle(doorway).unwrap();
        assert_eq!(session.can_go(WEST, EAST, Abilities::USUAL).unwrap(), open);
    }
}

#[test]
fn travel_time_is_near_the_time_of_the_path() {
    let mut session = session(two_doorways());
    let mut errors = Vec::new();
    for _ in 0..200 {
        let [from, to] = [(); 2].map(|()| session.random_position(None).unwrap().unwrap());
        let estimate = session.travel_time(from, to, Abilities::USUAL).unwrap().unwrap();
        errors.push((estimate - route(&mut session, from, to).seconds).abs());
    }
    errors.sort_by(f32::total_cmp);
    // At worst it takes the doorway that suits the polygons' centres, which are half a tile's diagonal away.
    assert!(errors[100] < 0.05 && errors[199] < 362.0 / RULES.run_speed, "{errors:?}");
    assert_eq!(session.travel_time(WEST, at(3000, 0, 0), Abilities::USUAL).unwrap(), None);
}

#[test]
fn random_positions_are_spread_out_reachable_and_follow_the_seed() {
    let [first, again] = [(); 2].map(|()| {
        let mut session = session(yard(wall_with_doorway));
        (0..20).for_each(|_| session.step());
        let anywhere: Vec<Vec3> = (0..400).map(|_| session.random_position(None).unwrap().unwrap()).collect();
        session.add_obstacle(NEAR_DOORWAY).unwrap();
        assert!((0..100).all(|_| session.random_position(Some(WEST)).unwrap().unwrap().x < 0.0));
        anywhere
    });
    assert_eq!(first, again);
    assert!((150..250).contains(&first.iter().filter(|point| point.x < 0.0).count()));
}
