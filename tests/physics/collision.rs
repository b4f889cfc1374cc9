use ringer::collision::{Blocker, MoverPose, SKIN, Scene, Target, World};
use ringer::level::{Contents, LevelBuilder};
use ringer::math::{Angles, Bounds, Rng, Vec3};
use ringer::movement;

use crate::levels::*;

const SOLID: Contents = Contents::SOLID;

#[test]
fn a_sweep_stops_a_skin_short_and_one_from_inside_is_let_out() {
    let world = yard(|builder| solid(builder, [100, -50, 0], [200, 50, 100]));
    let sweep = |from, to| world.scene().sweep(v(from, 0.0, 30.0), v(to, 0.0, 30.0), RULES.hull, SOLID);
    let hit = sweep(0.0, 128.0);
    assert_eq!((hit.end.x, hit.normal, hit.target, hit.start_solid), (84.875, Vec3::NEG_X, Target::Level, false));
    let leaving = sweep(150.0, 0.0);
    assert!(leaving.start_solid && !leaving.all_solid && leaving.fraction == 1.0);
    for buried in [sweep(150.0, 160.0), sweep(150.0, 150.0)] {
        assert!(buried.all_solid && buried.end.x == 150.0);
    }
}

#[test]
fn masks_and_removal_choose_what_is_there() {
    let mut wall = 0..0;
    let world = yard(|builder| {
        builder.add_box(block([0, -50, 0], [50, 50, 100]), Contents::PLAYER_CLIP).unwrap();
        builder.add_box(block([25, -50, 0], [75, 50, 100]), Contents::LAVA).unwrap();
        wall = builder.add_box(block([100, -50, 0], [110, 50, 100]), SOLID).unwrap();
    });
    let (scene, at) = (world.scene(), |x| v(x, 0.0, 50.0));
    assert_eq!(scene.contents(at(30.0)), Contents::PLAYER_CLIP | Contents::LAVA);
    assert!(scene.overlaps(RULES.hull.moved(at(89.0)), Contents::LIQUID));
    assert!(!scene.overlaps(RULES.hull.moved(at(91.0)), Contents::LIQUID));
    assert!(scene.sees(at(-10.0), at(99.0)) && !scene.sees(at(-10.0), at(200.0)));
    assert!(Scene { removed: &[1 << wall.start], ..scene }.sees(at(-10.0), at(200.0)));
    let within: Vec<u32> = world.solids_within(block([90, -60, -1], [120, 60, 101])).map(|(index, _)| index).collect();
    assert_eq!(within, [wall.start]);
}

#[test]
fn movers_collide_where_they_are_posed() {
    let mut model = 0;
    let world = yard(|builder| {
        model = builder.begin_model().unwrap();
        solid(builder, [0, -4, 0], [128, 4, 8]);
        builder.end_model();
    });
    let ray = |angles, from, to| {
        let movers = [MoverPose { model, origin: v(0.0, 0.0, 200.0), angles }];
        Scene { movers: &movers, ..world.scene() }.sweep(from, to, Bounds::POINT, SOLID)
    };
    let (from, to) = (v(100.0, 64.0, 204.0), v(-100.0, 64.0, 204.0));
    assert_eq!(ray(Vec3::ZERO, from, to).target, Target::Nothing);
    let swung = ray(v(0.0, 90.0, 0.0), from, to);
    assert!(swung.target == Target::Mover(model) && swung.normal.abs_diff_eq(Vec3::X, 1e-6));
    assert_near(swung.end.x, 4.125, 0.001);
    // Pitch tips the front down, and roll tips the top to the right.
    assert_near(ray(v(90.0, 0.0, 0.0), v(100.0, 0.0, 100.0), v(0.0, 0.0, 100.0)).end.x, 8.125, 0.001);
    assert_near(ray(v(0.0, 0.0, 90.0), v(64.0, -100.0, 200.0), v(64.0, 0.0, 200.0)).end.y, -8.125, 0.001);
    assert!(world.scene().sees(v(64.0, 50.0, 4.0), v(64.0, -50.0, 4.0)), "a mover that is not listed is not there");
}

#[test]
fn bodies_block_in_any_order_and_only_when_asked_for() {
    let world = yard(|_| {});
    let body = |id, y| Blocker { id, bounds: RULES.hull.moved(v(100.0, y, STAND)) };
    let sweep = |bodies: &[Blocker], mask| {
        Scene { bodies, ..world.scene() }.sweep(v(0.0, 0.0, STAND), v(128.0, 0.0, STAND), RULES.hull, mask)
    };
    let hit = sweep(&[body(7, 20.0), body(3, -20.0)], Contents::BODY);
    assert_eq!((hit.end.x, hit.target), (69.875, Target::Body(3)));
    assert_eq!(hit, sweep(&[body(3, -20.0), body(7, 20.0)], Contents::BODY));
    assert_eq!(sweep(&[body(3, 0.0)], SOLID).fraction, 1.0);
}

#[test]
fn bevels_let_a_box_pass_close_by_a_sharp_edge() {
    // A thin spike along a diagonal. Without bevels its faces, pushed out, would reach far past its tip.
    let spike = [v(0.0, 0.0, 300.0), v(-200.0, -190.0, 290.0), v(-190.0, -200.0, 290.0), v(-195.0, -195.0, 310.0)];
    let world = yard(|builder| {
        builder.add_convex(&spike, SOLID).unwrap();
    });
    let fall = |x| world.scene().sweep(v(x, x, 400.0), v(x, x, 200.0), RULES.hull, SOLID).fraction;
    assert!(fall(14.0) < 1.0 && fall(16.0) == 1.0);
}

/// Checks by rays from around its middle that a prism keeps its faces, wherever it stands and however it is turned.
fn assert_prism_keeps_its_shape(sides: u32, radius: f32, half_length: f32, turns: u32) {
    let mut rng = Rng::new(1, 0);
    let around = |step: f32| Angles::new(0.0, 360.0 * step / sides as f32).forward();
    let to_a_side = radius * around(0.5).x;
    for middle in [0.0, 3000.0, 12_000.0].map(|far| v(far, 0.7 * far, 0.1 * far)).repeat(turns as usize) {
        let z = point_within(&mut rng, 1.0).normalize();
        let (x, y) = z.any_orthonormal_pair();
        let place = |point: Vec3| middle + (x * point.x + y * point.y + z * point.z);
        let ends = |step| [-half_length, half_length].map(|z| place((around(step as f32) * radius).with_z(z)));
        let mut builder = LevelBuilder::new();
        builder.add_convex(&(0..sides).flat_map(ends).collect::<Vec<_>>(), SOLID).unwrap();
        let world = World::new(builder.build().unwrap());
        let flanks = (0..sides).map(|step| (around(step as f32 + 0.5), to_a_side));
        for (outward, depth) in flanks.chain([(Vec3::Z, half_length), (Vec3::NEG_Z, half_length)]) {
            let hit = world.scene().sweep(place(outward * (depth + 100.0)), middle, Bounds::POINT, SOLID);
            assert_near(hit.end.distance(middle), depth + SKIN, 0.05);
        }
    }
}

#[test]
fn a_tilted_solid_keeps_its_faces_far_from_the_origin_and_however_narrow_they_are() {
    for (radius, half_length) in [(90.0, 64.0), (128.0, 4.0), (6.0, 64.0)] {
        assert_prism_keeps_its_shape(4, radius, half_length, 20);
    }
    assert_prism_keeps_its_shape(64, 2.0, 15.0, 1);
}

#[test]
fn many_points_that_are_all_but_on_a_line_or_in_one_place_are_refused() {
    let mut rng = Rng::new(1, 0);
    let line: Vec<Vec3> = (0..256).map(|step| Vec3::splat(1000.0) + v(0.31, 0.17, 0.23) * step as f32).collect();
    let speck: Vec<Vec3> = (0..256).map(|_| point_within(&mut rng, 0.002)).collect();
    for points in [line, speck] {
        assert!(LevelBuilder::new().add_convex(&points, SOLID).unwrap_err().to_string().contains("one plane"));
    }
}

/// A sheet of small triangles through `height`.
fn sheet(height: impl Fn(f32, f32) -> f32) -> World {
    const SIDE: u32 = 41;
    let place = |index: u32| index as f32 * 37.3 - 746.0;
    let vertices: Vec<Vec3> =
        (0..SIDE * SIDE).map(|i| (place(i % SIDE), place(i / SIDE))).map(|(x, y)| v(x, y, height(x, y))).collect();
    let cells = (0..SIDE * (SIDE - 1)).filter(|i| i % SIDE != SIDE - 1);
    let triangles: Vec<_> = cells.flat_map(|i| [[i, i + 1, i + SIDE], [i + 1, i + SIDE + 1, i + SIDE]]).collect();
    let mut builder = LevelBuilder::new();
    builder.add_mesh(&vertices, &triangles, SOLID).unwrap();
    World::new(builder.build().unwrap())
}

#[test]
fn a_runner_crosses_a_mesh_as_if_it_were_one_solid() {
    for (east, north) in [(0.0, 0.0), (0.3, 0.0), (0.21, -0.37)] {
        let height = |x: f32, y: f32| 100.3 + east * x + north * y;
        let corners = [(-800.0, -800.0), (800.0, -800.0), (-800.0, 800.0), (800.0, 800.0)];
        let mut slab = LevelBuilder::new();
        slab.add_convex(corners.map(|(x, y)| [v(x, y, height(x, y)), v(x, y, -900.0)]).as_flattened(), SOLID).unwrap();
        let worlds = [sheet(height), World::new(slab.build().unwrap())];
        for yaw in (0..360).step_by(15) {
            let [on_mesh, on_slab] = worlds.each_ref().map(|world| {
                let mut body = standing(0.0, 130.0);
                hold(world, &mut body, keys(0, 0, 0), 20);
                for _ in 0..200 {
                    let report = movement::step(&world.scene(), &RULES, &mut body, &running(yaw as f32), 8);
                    assert!(!report.blocked && body.grounded(), "snagged at {} going {yaw}", body.origin);
                }
                body.origin
            });
            assert!(on_mesh.distance(on_slab) < 1.0, "{on_mesh} against {on_slab}, going {yaw}");
        }
    }
}

#[test]
fn a_runner_slides_along_a_wall_of_triangles_without_snagging() {
    let along = v(0.8, 0.6, 0.0);
    let vertices: Vec<Vec3> =
        (0..120).map(|i| along * (i / 2) as f32 * 23.0 + Vec3::Z * (i % 2) as f32 * 128.0).collect();
    let triangles: Vec<[u32; 3]> = (0..118).map(|i| [i, i + 1, i + 2]).collect();
    let world = yard(|builder| {
        builder.add_mesh(&vertices, &triangles, SOLID).unwrap();
    });
    let mut body = standing(60.0, 0.0);
    hold(&world, &mut body, running(60.0), 15);
    let speed = body.velocity.dot(along);
    for _ in 0..300 {
        movement::step(&world.scene(), &RULES, &mut body, &running(60.0), 8);
        assert!(body.velocity.dot(along) > 0.9 * speed && speed > 250.0, "snagged at {}", body.origin);
    }
}

#[test]
fn no_ray_slips_through_a_seam_from_either_side() {
    let height = |x: f32, y: f32| (x * x - y * y) / 4000.0;
    let (world, mut rng) = (sheet(height), Rng::new(1, 0));
    for _ in 0..20_000 {
        let [x, y] = [(); 2].map(|()| (3 + rng.below(35)) as f32 * 37.3 - 746.0);
        let (corner, way) = (v(x, y, height(x, y)), point_within(&mut rng, 50.0).with_z(100.0));
        assert!(!world.scene().sees(corner + way, corner - way) && !world.scene().sees(corner - way, corner + way));
    }
}

#[test]
fn the_builder_names_what_it_refuses_and_keeps_what_it_had() {
    let mut builder = LevelBuilder::new();
    assert!(builder.check().unwrap_err().to_string().contains("no fixed solids"));
    solid(&mut builder, [0; 3], [8; 3]);
    let before = builder.clone().build().unwrap().fingerprint();
    let square = [Vec3::ZERO, Vec3::X, Vec3::Y, v(1.0, 1.0, 0.0)];
    for (refusal, cause) in [
        (builder.add_box(block([9; 3], [0; 3]), SOLID), "minimum above"),
        (builder.add_box(Bounds::new(Vec3::NAN, Vec3::ONE), SOLID), "not finite"),
        (builder.add_box(block([0; 3], [1 << 20; 3]), SOLID), "beyond"),
        (builder.add_convex(&square, SOLID), "one plane"),
        (builder.add_mesh(&square, &[[0, 1, 2], [0, 1, 4]], SOLID), "vertex 4"),
        (builder.add_mesh(&square, &[[0, 1, 2]], Contents::WATER), "no inside"),
    ] {
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(builder.clone().build().unwrap().fingerprint(), before);
    builder.set_gravity(Some(100.0));
    assert_ne!(builder.build().unwrap().fingerprint(), before);
}

#[test]
fn the_triangles_of_a_level_enclose_its_volume() {
    let world = yard(|builder| ramp(builder, 0.0, 300.0, 100.0));
    let triangles = world.level().triangles(SOLID);
    let volume: f64 = triangles.iter().map(|[a, b, c]| f64::from(a.dot(b.cross(*c))) / 6.0).sum();
    assert_eq!(triangles.len(), 12 + 8);
    assert_near((volume - 8192.0 * 8192.0 * 64.0) as f32, 300.0 * 100.0 * 256.0, 5000.0);
}

#[test]
fn remembering_what_blocked_the_last_line_of_sight_changes_no_answer() {
    let mut rng = Rng::new(9, 9);
    let world = rubble(&mut rng, true);
    let (scene, mut occluders, mut blocked) = (world.scene(), ringer::collision::OccluderCache::default(), 0);
    for _ in 0..200 {
        let (from, mut to) = (point_within(&mut rng, 500.0), point_within(&mut rng, 500.0));
        for _ in 0..100 {
            to += point_within(&mut rng, 10.0);
            assert_eq!(scene.sees_cached(from, to, &mut occluders), scene.sees(from, to));
            assert_eq!(
                scene.sees_both_ways(from, to, &mut occluders),
                scene.sees_both_ways(to, from, &mut Default::default())
            );
            blocked += u32::from(!scene.sees(from, to));
        }
    }
    assert!((2000..18_000).contains(&blocked), "{blocked}");
}

#[test]
fn a_line_that_grazes_an_edge_is_open_both_ways_only_if_each_end_sees_the_other() {
    let world = yard(|builder| solid(builder, [0, 0, 0], [64, 64, 200]));
    let (scene, mut one_way_only) = (world.scene(), 0);
    for step in -200..200 {
        let gap = 0.005 * step as f32;
        let (one, other) = (v(-400.0, 100.0 - gap, 50.0), v(400.0, -100.0 - gap, 50.0));
        let (there, back) = (scene.sees(one, other), scene.sees(other, one));
        let is_open = scene.sees_both_ways(one, other, &mut Default::default());
        assert!(if is_open { there && back } else { gap < 0.5 }, "{gap}");
        one_way_only += u32::from(there != back);
    }
    assert!(one_way_only > 10, "{one_way_only}");
}

#[test]
fn one_solid_blocks_sight_among_thousands_whose_boxes_the_line_crosses() {
    for blocking in [None, Some(0), Some(1234), Some(4999)] {
        let world = yard(|builder| {
            for index in 0..5000 {
                let (x, top) = (index as f32 - 2500.0, if blocking == Some(index) { 300.0 } else { 100.0 });
                builder.add_mesh(&[v(x, -50.0, 0.0), v(x, 50.0, 0.0), v(x, 50.0, top)], &[[0, 1, 2]], SOLID).unwrap();
            }
        });
        let is_open = world.scene().sees_cached(v(-3000.0, 0.0, 90.0), v(3000.0, 0.0, 90.0), &mut Default::default());
        assert_eq!(is_open, blocking.is_none());
    }
}
