//! Parts and visits, which only the crate can reach. `tests/physics` has the rest.

use std::sync::Arc;

use super::{MoverPose, OccluderCache, Scene, World};
use crate::level::{Contents, LevelBuilder, Plane};
use crate::math::{Bounds, Rng, Vec2, Vec3};

const SOLID: Contents = Contents::SOLID;

fn point(rng: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| rng.between(-reach, reach)))
}

/// Adds the same few solids for the same number. Boxes lie on a grid, so that they tie.
fn add_piece(builder: &mut LevelBuilder, piece: u32) {
    let mut rng = Rng::new(piece.into(), 7);
    let center = point(&mut rng, 600.0) * Vec3::new(1.0, 1.0, 0.2);
    for _ in 0..=piece % 2 {
        let points = [(); 6].map(|()| center + point(&mut rng, 60.0));
        let corner = (center / 64.0).round() * 64.0;
        let contents = [SOLID, SOLID, Contents::PLAYER_CLIP, Contents::WATER][rng.below(4)];
        match rng.below(4) {
            0 => builder.add_box(Bounds::new(corner, corner + 64.0), contents),
            1 => builder.add_convex(&points, contents),
            2 => builder.add_mesh(&points, &[[0, 1, 2], [2, 1, 3], [3, 4, 5]], SOLID),
            _ => builder.add_height_field(center, Vec2::splat(40.0), 3, &points.map(|it| it.z - center.z), SOLID),
        }
        .unwrap();
    }
}

fn world_of(pieces: impl IntoIterator<Item = u32>) -> World {
    let mut builder = LevelBuilder::new();
    pieces.into_iter().for_each(|piece| add_piece(&mut builder, piece));
    World::new(builder.build().unwrap())
}

fn visited(scene: Scene, bounds: Bounds, mask: Contents) -> Vec<(Bounds, Vec<Plane>)> {
    let mut solids = Vec::new();
    scene.visit_solids(bounds, mask, |bounds, planes| solids.push((bounds, planes.to_vec())));
    solids
}

#[test]
fn parts_that_come_and_go_answer_as_one_level_of_the_same_solids_does() {
    const KEYS: u32 = 400;
    let base = || KEYS..KEYS + 20;
    let parts: Vec<_> = (0..KEYS).map(|key| Arc::new(world_of([key]))).collect();
    let mut world = world_of(base());
    let mut present = std::collections::BTreeSet::new();
    let mut rng = Rng::new(1, 0);
    let mut lasting_cache = OccluderCache::default();
    let mut hits = 0;
    for share in [0.02, 0.5, 0.95, 0.1, 0.0, 0.6] {
        for _ in 0..3 * KEYS {
            let key = rng.below(parts.len()) as u32;
            if rng.chance(share) {
                world.add_part(key, parts[key as usize].clone());
                present.insert(key);
            } else {
                world.remove_part(key);
                present.remove(&key);
            }
        }
        let whole = world_of(base().chain(present.iter().copied()));
        let mut in_order = world_of(base());
        present.iter().for_each(|key| in_order.add_part(*key, parts[*key as usize].clone()));
        let scenes = [world.scene(), whole.scene()];
        assert_eq!(world.bounds(), whole.bounds());
        assert_eq!(world.has_parts(), !present.is_empty());
        let all = visited(scenes[0], world.bounds(), Contents::all());
        assert_eq!(all.len() as u32, whole.level().solid_count());
        assert_eq!(all, visited(in_order.scene(), world.bounds(), Contents::all()));

        let mut from = Vec3::ZERO;
        for _ in 0..3000 {
            let length = [4.0, 50.0, 700.0][rng.below(3)];
            let to = from + point(&mut rng, length) * [Vec3::ONE, Vec3::X, Vec3::Z][rng.below(3)];
            let hull = Bounds::POINT.grown(Vec3::splat([0.0, 15.0][rng.below(2)]));
            let mask = [SOLID, Contents::all()][rng.below(2)];
            let space = Bounds::around([from, to]);
            let answers = [0, 1].map(|which| {
                let scene = scenes[which];
                let cache = if which == 0 { &mut lasting_cache } else { &mut OccluderCache::default() };
                let sight = [scene.sees(from, to), scene.sees_cached(from, to, cache)];
                let both_ways = scene.sees_both_ways(from, to, cache);
                let fills = (scene.contents(to), scene.overlaps(hull.moved(to), mask), scene.any_solid(space, mask));
                (scene.sweep(from, to, hull, mask), sight, both_ways, fills)
            });
            assert_eq!(answers[0], answers[1], "from {from} to {to}");
            assert_eq!(scenes[0].any_solid(space, mask), !visited(scenes[0], space, mask).is_empty());
            let hit = answers[0].0;
            hits += u32::from(hit.normal != Vec3::ZERO);
            from = if rng.chance(0.7) { hit.end } else { point(&mut rng, 600.0) * Vec3::new(1.0, 1.0, 0.3) };
        }
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn a_removed_part_is_freed_and_a_clone_keeps_its_own() {
    let part = Arc::new(world_of([1]));
    let mut world = world_of([2]);
    world.add_part(9, part.clone());
    let before = world.clone();
    world.remove_part(9);
    assert!(before.has_parts() && !world.has_parts());
    assert!(world.has_same_level(&before) && !world.has_same_level(&world_of([2])));
    drop(before);
    assert_eq!(Arc::strong_count(&part), 1);
}

#[test]
fn a_visit_gives_planes_that_hold_just_the_boxes_that_overlap() {
    let mut builder = LevelBuilder::new();
    (0..150).for_each(|piece| add_piece(&mut builder, piece));
    let model = builder.begin_model().unwrap();
    (150..200).for_each(|piece| add_piece(&mut builder, piece));
    builder.end_model();
    let mut world = World::new(builder.build().unwrap());
    (200..250).for_each(|key| world.add_part(key, Arc::new(world_of([key]))));
    let movers = [MoverPose { model, origin: Vec3::new(90.0, -40.0, 10.0), angles: Vec3::ZERO }];
    let scene = Scene { movers: &movers, removed: &[0x1249_2492_4924_9249; 20], ..world.scene() };
    let mut rng = Rng::new(2, 0);
    let mut overlapping = 0;
    for _ in 0..20_000 {
        let center = point(&mut rng, 600.0) * Vec3::new(1.0, 1.0, 0.2);
        let reach = point(&mut rng, 30.0).abs();
        let space = Bounds::new(center, center).grown(reach);
        let mut depth = f32::MIN;
        scene.visit_solids(space.grown(Vec3::splat(20.0)), SOLID, |_, planes| {
            let inside = planes.iter().map(|plane| reach.dot(plane.normal.abs()) - plane.height(center));
            depth = depth.max(inside.fold(f32::MAX, f32::min));
        });
        assert!(depth.abs() < 0.01 || scene.overlaps(space, SOLID) == (depth > 0.0), "{space:?} is {depth} deep");
        overlapping += u32::from(depth > 0.0);
    }
    assert!((1000..19_000).contains(&overlapping), "{overlapping}");
}

#[test]
fn floors_are_the_tops_of_brushes_and_either_face_of_level_triangles() {
    let mut builder = LevelBuilder::new();
    builder.add_box(Bounds::new(Vec3::ZERO, Vec3::new(10.0, 20.0, 5.0)), SOLID).unwrap();
    builder.add_box(Bounds::new(Vec3::ZERO, Vec3::splat(99.0)), Contents::WATER).unwrap();
    builder.add_height_field(Vec3::Z * 50.0, Vec2::new(4.0, -8.0), 2, &[0.0; 4], SOLID).unwrap();
    let corners = [Vec3::ZERO, Vec3::Y * 6.0, Vec3::X * 6.0, Vec3::Z * 6.0];
    builder.add_mesh(&corners, &[[0, 1, 2], [0, 1, 3]], SOLID).unwrap();
    let mut floors = Vec::new();
    let world = World::new(builder.build().unwrap());
    world.visit_floors(SOLID, 0.7, |center, area| floors.push((center.z.round(), area.round())));
    let wanted = [(5.0, 100.0), (5.0, 100.0), (50.0, 16.0), (50.0, 16.0), (0.0, -18.0)];
    assert_eq!(floors, wanted.map(|(height, area)| (height, Vec3::Z * area)));
}
