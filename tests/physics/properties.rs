//! What must hold in any level, tried on seeded random ones.

use ringer::collision::{SKIN, World};
use ringer::frame::{Body, BodyFlags, Command};
use ringer::level::{Contents, Solid};
use ringer::math::{Angles, Bounds, Rng, Vec3};
use ringer::movement;
use ringer::rules::MovementRules;

use crate::levels::*;

#[test]
fn a_step_never_ends_inside_a_solid_and_never_yields_nan() {
    for seed in 0..24 {
        let mut rng = Rng::new(seed, 0);
        let (world, rules) = (rubble(&mut rng, true), [RULES, MovementRules::QUAKE3][seed as usize % 2]);
        let inside = |body: &Body| {
            world.scene().overlaps(movement::hull(&rules, body).moved(body.origin), movement::clip_mask(body))
        };
        let mut free_steps = 0;
        for _ in 0..100 {
            // Some start inside a solid. They need only stay finite, and once out, stay out.
            let mut body = Body::at(point_within(&mut rng, 500.0).with_z(rng.between(20.0, 300.0)));
            body.flags = BodyFlags::from_bits_truncate(rng.bits() as u32 & rng.bits() as u32);
            body.velocity = point_within(&mut rng, [0.0, 400.0, 5000.0][seed as usize % 3]);
            let mut command = Command::default();
            for _ in 0..100 {
                if rng.chance(0.2) {
                    let [forward, right, up] = [(); 3].map(|()| [0, 127, -128, rng.bits() as i8][rng.below(4)]);
                    let view = Angles::new(rng.between(-90.0, 90.0), rng.between(-180.0, 180.0));
                    command = Command { view, ..keys(forward, right, up) };
                }
                let before = body;
                movement::step(&world.scene(), &rules, &mut body, &command, [1, 8, 50, 130][rng.below(4)]);
                assert!(body.origin.is_finite() && body.velocity.is_finite(), "seed {seed}: {before:?} {command:?}");
                assert!(inside(&before) || !inside(&body), "seed {seed}: {before:?} {command:?} {body:?}");
                free_steps += u32::from(!inside(&before));
            }
        }
        assert!(free_steps > 4000, "seed {seed} tried only {free_steps}");
    }
}

/// One solid, one plane at a time, with no SIMD: where it stops a box and with what normal, and if it starts inside.
fn plain_clip(world: &World, solid: &Solid, [from, to, reach]: [Vec3; 3]) -> (Option<(f32, Vec3)>, bool) {
    let (mut enter, mut leave, mut buried) = (None, 1.0f32, true);
    for plane in world.level().sides(solid).iter().map(|side| side.plane) {
        let out = reach * plane.normal.abs();
        let height = |at: Vec3| (at.x + at.y) + (at.z - ((out.x + out.y) + (out.z + plane.distance)));
        let (start, end) = (height(from * plane.normal), height(to * plane.normal));
        buried &= end <= 0.0;
        if start > 0.0 && end >= start.min(SKIN) {
            return (None, false);
        } else if start > 0.0 {
            let fraction = ((start - SKIN) / (start - end)).max(0.0);
            enter = enter.filter(|(latest, _)| *latest >= fraction).or(Some((fraction, plane.normal)));
        } else if end > 0.0 {
            leave = leave.min((start + SKIN) / (start - end));
        }
    }
    match enter {
        None => (buried.then_some((-1.0, Vec3::ZERO)), true),
        Some(_) => (enter.filter(|(fraction, _)| *fraction < leave), false),
    }
}

#[test]
fn the_tree_and_simd_give_the_bits_that_a_plain_loop_over_every_solid_does() {
    for seed in 0..8 {
        let mut rng = Rng::new(seed, 1);
        let (world, mut from, mut hits) = (rubble(&mut rng, false), Vec3::Z * 300.0, 0);
        for _ in 0..10_000 {
            let reach = [Vec3::ZERO, v(15.0, 15.0, 28.0)][rng.below(2)];
            let mask = [Contents::SOLID, Contents::all()][rng.below(2)];
            let length = [4.0, 50.0, 900.0][rng.below(3)];
            let to = from + point_within(&mut rng, length) * [Vec3::ONE, Vec3::X, Vec3::Z][rng.below(3)];
            let (mut first, mut start_solid) = ((1.0, Vec3::ZERO), false);
            for solid in world.level().solids().iter().filter(|solid| solid.contents.intersects(mask)) {
                let (stop, inside) = plain_clip(&world, solid, [from, to, reach]);
                first = stop.filter(|stop| stop.0 < first.0).unwrap_or(first);
                start_solid |= inside;
            }
            let hit = world.scene().sweep(from, to, Bounds::POINT.grown(reach), mask);
            assert_eq!((hit.fraction, hit.normal, hit.start_solid), (first.0.max(0.0), first.1, start_solid));
            let ray = world.scene().sweep(from, to, Bounds::POINT, Contents::SOLID);
            assert_eq!(world.scene().sees(from, to), ray.fraction == 1.0);
            hits += u32::from(hit.normal != Vec3::ZERO);
            // Going on from the end tries the hard case, a start that already touches.
            from = if rng.chance(0.8) { hit.end } else { point_within(&mut rng, 500.0).with_z(150.0) };
        }
        assert!(hits > 1000, "{hits}");
    }
}
