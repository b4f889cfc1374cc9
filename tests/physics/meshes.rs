//! Fixed meshes and height fields, whose triangles are stored without their planes.

use ringer::collision::{Hit, MoverPose, OccluderCache, Scene, Target, World};
use ringer::level::{Contents, Level, LevelBuilder, Shape, Surface};
use ringer::math::{Bounds, Rng, Vec2, Vec3};

use crate::levels::*;

const SOLID: Contents = Contents::SOLID;

/// Hills with a flat top and terraces, a wall, and loose triangles.
fn add_scenery(builder: &mut LevelBuilder, seed: u64, side: u32) {
    let mut rng = Rng::new(seed, 0);
    let spacing = 1000.0 / side as f32;
    let height = |at: u32| {
        let [x, y] = [at % side, at / side].map(|index| index as f32 * spacing);
        (90.0 * libm::sinf(x / 130.0) * libm::cosf(y.min(700.0) / 170.0)).min(50.0)
    };
    let heights: Vec<f32> = (0..side * side).map(height).collect();
    builder.add_height_field(v(-500.0, 500.0, 0.0), Vec2::new(spacing, -spacing), side, &heights, SOLID).unwrap();
    builder.set_surface(Surface::SLICK);
    let wall: Vec<Vec3> =
        (0..40).map(|at| v(24.0, 18.0, 0.0) * (at / 2) as f32 + Vec3::Z * (at % 2) as f32 * 150.0).collect();
    builder.add_mesh(&wall, &(0..38).map(|at| [at, at + 1, at + 2]).collect::<Vec<_>>(), SOLID).unwrap();
    for _ in 0..40 {
        let center = point_within(&mut rng, 500.0) * v(1.0, 1.0, 0.3);
        let points = [(); 5].map(|()| center + point_within(&mut rng, 90.0));
        let contents = [SOLID, Contents::PLAYER_CLIP][rng.below(2)];
        builder.add_mesh(&points, &[[0, 1, 2], [1, 1, 4], [2, 1, 3]], contents).unwrap();
    }
}

#[test]
fn fixed_triangles_answer_as_a_movers_do_whose_planes_are_stored() {
    // The last has enough triangles for the other way of building a tree.
    for (seed, side) in [(0, 8), (1, 31), (2, 100)] {
        let mut builder = LevelBuilder::new();
        add_scenery(&mut builder, seed, side);
        let fixed = World::new(builder.build().unwrap());
        let mut builder = LevelBuilder::new();
        let model = builder.begin_model().unwrap();
        add_scenery(&mut builder, seed, side);
        builder.end_model();
        solid(&mut builder, [9000; 3], [9001; 3]);
        let moving = World::new(builder.build().unwrap());
        let movers = [MoverPose { model, ..MoverPose::default() }];
        let mut rng = Rng::new(seed, 1);
        let removed: Vec<u64> = (0..400).map(|_| rng.bits() & rng.bits() & rng.bits() & rng.bits()).collect();
        let scenes = [(&fixed, &[][..]), (&moving, &movers)].map(|(world, movers)| Scene {
            movers,
            removed: &removed,
            ..world.scene()
        });

        let mut from = Vec3::Z * 200.0;
        let mut cache = OccluderCache::default();
        let mut hits = 0;
        for _ in 0..20_000 {
            let length = [0.0, 4.0, 50.0, 900.0][rng.below(4)];
            let to = from + point_within(&mut rng, length) * [Vec3::ONE, Vec3::X, Vec3::Z][rng.below(3)];
            let hull = [Bounds::POINT, RULES.hull][rng.below(2)];
            // A sweep of no length reports the contents of whichever solid it is first found in.
            let mask = if from == to { SOLID } else { [SOLID, Contents::all()][rng.below(2)] };
            let [hit, wanted] = scenes.map(|scene| scene.sweep(from, to, hull, mask));
            let target = if wanted.target == Target::Nothing { Target::Nothing } else { Target::Level };
            // Of two planes that are one but for rounding, either may be met.
            let is_close = hit.end.distance(wanted.end) < 0.01 && hit.normal.distance(wanted.normal) < 1e-4;
            let rounded = Hit { fraction: hit.fraction, end: hit.end, normal: hit.normal, target, ..wanted };
            assert!(is_close && hit == rounded, "seed {seed}, from {from} to {to}: {hit:?} against {wanted:?}");
            let sees = scenes[1].sees(from, to);
            assert_eq!([scenes[0].sees(from, to), scenes[0].sees_cached(from, to, &mut cache)], [sees; 2]);
            assert_eq!(scenes[0].sees_both_ways(from, to, &mut cache), sees && scenes[1].sees(to, from));
            assert_eq!(scenes[0].overlaps(hull.moved(to), mask), scenes[1].overlaps(hull.moved(to), mask));
            hits += u32::from(hit.normal != Vec3::ZERO);
            from = if rng.chance(0.8) { hit.end } else { point_within(&mut rng, 500.0) * v(1.0, 1.0, 0.3) };
        }
        assert!(hits > 1000, "{hits}");
    }
}

/// A floor, two triangles and one without area, a mover's box, a height field of two squares, and a box.
fn mixed() -> Level {
    let mut builder = LevelBuilder::new();
    solid(&mut builder, [-500, -500, -10], [500, 500, 0]);
    let square = [v(0.0, 0.0, 50.0), v(64.0, 0.0, 50.0), v(64.0, 64.0, 50.0), v(0.0, 64.0, 50.0)];
    assert_eq!(builder.add_mesh(&square, &[[0, 1, 2], [0, 0, 1], [0, 2, 3]], SOLID), Ok(1..3));
    builder.begin_model().unwrap();
    solid(&mut builder, [0; 3], [8; 3]);
    builder.end_model();
    let field = builder.add_height_field(v(100.0, 0.0, 20.0), Vec2::splat(32.0), 3, &[1.0; 6], SOLID);
    assert_eq!(field, Ok(4..8));
    assert_eq!(builder.add_box(block([200, 0, 0], [264, 64, 70]), SOLID), Ok(8..9));
    builder.build().unwrap()
}

#[test]
fn solids_are_numbered_in_the_order_of_their_adding_and_destroyed_one_by_one() {
    let world = World::new(mixed());
    let level = world.level();
    assert_eq!((level.solid_count(), level.solids().len()), (9, 9));
    for (number, solid) in (0..).zip(level.solids()) {
        assert_eq!(world.solid_bounds(number), solid.bounds);
        assert_eq!(solid.shape == Shape::Triangle, [1, 2, 4, 5, 6, 7].contains(&number));
        assert_eq!(level.faces(solid).count(), if solid.shape == Shape::Triangle { 2 } else { 6 });
    }
    assert!(world.solid_bounds(9).is_empty());
    let within: Vec<u32> = world.solids_within(block([-1; 3], [300; 3])).map(|(number, _)| number).collect();
    assert_eq!(within, [1, 2, 4, 5, 6, 7, 8]);

    let places = [(1, 50.0, 9.0), (2, 9.0, 50.0), (4, 125.0, 5.0), (5, 105.0, 25.0), (7, 137.0, 25.0), (8, 230.0, 9.0)];
    let mut cache = OccluderCache::default();
    for (solid, x, y) in places {
        for (destroyed, ..) in places {
            let scene = Scene { removed: &[1 << destroyed], ..world.scene() };
            let [above, below] = [100.0, 5.0].map(|z| v(x, y, z));
            let is_gone = solid == destroyed;
            assert_eq!(scene.sees_cached(above, below, &mut cache), is_gone);
            assert_eq!(scene.sweep(above, below, block([-1; 3], [1; 3]), SOLID).fraction == 1.0, is_gone);
        }
    }

    let mut longer = LevelBuilder::from(level.clone());
    solid(&mut longer, [0; 3], [1; 3]);
    assert_eq!(longer.build().unwrap().solids().len(), 10);
}

#[test]
fn a_level_is_serialised_with_its_meshes_and_a_damaged_one_is_refused_or_usable() {
    let level = mixed();
    let bytes = postcard::to_allocvec(&level).unwrap();
    let read = |bytes: &[u8]| postcard::from_bytes::<Level>(bytes).ok()?.checked().ok();
    let again = read(&bytes).unwrap();
    assert_eq!((again.fingerprint(), again.solids()), (level.fingerprint(), level.solids()));
    let mut refused = 0;
    for (at, byte) in (0..bytes.len()).flat_map(|at| [0, 1, 9, 127, 255].map(|byte| (at, byte))) {
        let mut damaged = bytes.clone();
        damaged[at] = byte;
        let Some(world) = read(&damaged).map(World::new) else {
            refused += 1;
            continue;
        };
        assert_eq!(world.level().solid_count() as usize, world.level().solids().len());
        assert!(world.scene().sweep(v(0.0, 9.0, 70.0), v(200.0, 9.0, 0.0), RULES.hull, SOLID).end.is_finite());
    }
    assert!(refused > 500, "{refused}");
}

#[test]
fn a_bad_height_field_is_refused_with_its_cause() {
    let add = |spacing: f32, columns, heights: &[f32], contents| {
        LevelBuilder::new().add_height_field(Vec3::ZERO, Vec2::splat(spacing), columns, heights, contents)
    };
    for (refusal, cause) in [
        (add(8.0, 0, &[0.0; 4], SOLID), "at least 2 columns"),
        (add(8.0, 4, &[0.0; 4], SOLID), "and 2 rows"),
        (add(8.0, 2, &[0.0; 5], SOLID), "not whole"),
        (add(0.1, 2, &[0.0; 4], SOLID), "at least 0.25"),
        (add(f32::NAN, 2, &[0.0; 4], SOLID), "spacing has a number that is not finite"),
        (add(8.0, 2, &[0.0, 0.0, f32::NAN, 0.0], SOLID), "sample has a number that is not finite"),
        (add(3e5, 2, &[0.0; 4], SOLID), "beyond"),
        (add(8.0, 2, &[0.0; 4], Contents::WATER), "no inside"),
        (add(8.0, 1500, &vec![0.0; 1500 * 1500], SOLID), "4194304 solids"),
    ] {
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
