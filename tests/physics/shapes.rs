//! Sweeps of capsules and cylinders, against distances that are worked out another way.

use ringer::collision::{SKIN, World};
use ringer::level::{Contents, LevelBuilder};
use ringer::math::{Bounds, Rng, Vec3};
use ringer::rules::BodyShape;

const RADIUS: f32 = 12.0;
const HALF_HEIGHT: f32 = 28.0;
const HULL: Bounds = Bounds::new(Vec3::new(-RADIUS, -RADIUS, -HALF_HEIGHT), Vec3::new(RADIUS, RADIUS, HALF_HEIGHT));

fn world(add: impl FnOnce(&mut LevelBuilder)) -> World {
    let mut builder = LevelBuilder::new();
    add(&mut builder);
    World::new(builder.build().unwrap())
}

fn anywhere(rng: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| rng.between(-reach, reach)))
}

/// The least of a convex function on 0 to 1, by ternary search.
fn least(function: impl Fn(f32) -> f32) -> f32 {
    let mut range = [0.0, 1.0];
    for _ in 0..24 {
        let third = (range[1] - range[0]) / 3.0;
        let [low, high] = [range[0] + third, range[1] - third];
        range = if function(low) < function(high) { [range[0], high] } else { [low, range[1]] };
    }
    function(range[0])
}

fn gap_to_capsule(point: Vec3, center: Vec3) -> f32 {
    let offset = point - center;
    offset.distance(Vec3::Z * offset.z.clamp(RADIUS - HALF_HEIGHT, HALF_HEIGHT - RADIUS)) - RADIUS
}

fn gap_to_triangle([a, b, c]: [Vec3; 3], center: Vec3) -> f32 {
    least(|along| least(|across| gap_to_capsule(a.lerp(b.lerp(c, across), along), center)))
}

#[test]
fn a_capsule_stops_a_skin_from_a_triangle_and_only_if_it_would_touch() {
    let mut rng = Rng::new(1, 0);
    let mut hits = 0;
    for _ in 0..300 {
        let corners = [(); 3].map(|()| anywhere(&mut rng, 40.0));
        let world = world(|builder| _ = builder.add_mesh(&corners, &[[0, 1, 2]], Contents::SOLID).unwrap());
        let [from, to] = [(); 2].map(|()| anywhere(&mut rng, 70.0));
        let hit = world.scene().sweep_shape(from, to, HULL, BodyShape::Capsule, Contents::SOLID);
        let at_start = gap_to_triangle(corners, from);
        assert!(at_start.abs() < 0.02 || hit.start_solid == (at_start < 0.0), "{at_start} {hit:?}");
        if hit.start_solid || at_start < 2.0 * SKIN {
            continue;
        }
        let nearest = least(|share| gap_to_triangle(corners, from.lerp(hit.end, share)));
        assert!(nearest > 0.25 * SKIN, "{nearest} {corners:?} {hit:?}");
        if hit.fraction < 1.0 {
            hits += 1;
            assert!(nearest < SKIN + 0.03, "{nearest} {corners:?} {hit:?}");
            let gained = gap_to_triangle(corners, hit.end + hit.normal) - nearest;
            assert!(gained > 0.97, "{gained} {corners:?} {hit:?}");
        }
    }
    assert!(hits > 40, "{hits}");
}

#[test]
fn a_round_body_passes_between_corners_where_its_box_would_not() {
    let world = world(|builder| {
        builder
            .add_box(Bounds::new(Vec3::new(-99.0, 9.0, -50.0), Vec3::new(-9.0, 99.0, 50.0)), Contents::SOLID)
            .unwrap();
        builder
            .add_box(Bounds::new(Vec3::new(9.0, -99.0, -50.0), Vec3::new(99.0, -9.0, 50.0)), Contents::SOLID)
            .unwrap();
    });
    let end = Vec3::new(50.0, 50.0, 0.0);
    let passes = |shape| world.scene().sweep_shape(-end, end, HULL, shape, Contents::SOLID).fraction == 1.0;
    assert_eq!([BodyShape::Box, BodyShape::Cylinder, BodyShape::Capsule].map(passes), [false, true, true]);
}

#[test]
fn on_an_edge_a_capsule_sinks_and_a_cylinder_does_not() {
    let ledge = Bounds::new(Vec3::new(-99.0, -99.0, -99.0), Vec3::new(0.0, 99.0, 0.0));
    let world = world(|builder| _ = builder.add_box(ledge, Contents::SOLID).unwrap());
    let past = Vec3::X * 0.6 * RADIUS;
    let drop = |shape| world.scene().sweep_shape(past.with_z(60.0), past, HULL, shape, Contents::SOLID);
    let capsule = drop(BodyShape::Capsule);
    assert!(capsule.normal.abs_diff_eq(Vec3::new(0.6, 0.0, 0.8), 0.01), "{capsule:?}");
    assert!((capsule.end.z - (HALF_HEIGHT - 0.2 * RADIUS)).abs() < 2.0 * SKIN, "{capsule:?}");
    let cylinder = drop(BodyShape::Cylinder);
    assert!(cylinder.normal.z > 0.99 && (cylinder.end.z - HALF_HEIGHT).abs() < 2.0 * SKIN, "{cylinder:?}");
}
