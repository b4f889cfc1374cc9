//! The kinematic movement model does what each of its rules says.

use ringer::collision::World;
use ringer::frame::{Body, BodyFlags, Buttons, Command};
use ringer::level::{Contents, LevelBuilder};
use ringer::math::{Bounds, UNITS_PER_METRE as METRE, Vec3};
use ringer::movement;
use ringer::predict::{Forecast, History, InferredMotion, Sample};
use ringer::rules::{BodyShape, MovementKind, MovementRules, Rules};

const FRAME_MS: i32 = 20;
const RUN: Command = Command {
    view: ringer::math::Angles { pitch: 0.0, yaw: 0.0 },
    forward: 127,
    right: 0,
    up: 0,
    buttons: Buttons::empty(),
    weapon: 0,
};

fn rules(keys: &str) -> MovementRules {
    Rules::from_toml(format!("preset = 'character'\nunits_per_metre = 1\n[movement]\n{keys}").as_bytes())
        .unwrap()
        .movement
}

/// A floor at height 0 up to x = 2 m, and beyond it ground that starts at `height` and rises by `slope`.
fn ground(height: f32, slope: f32) -> World {
    let mut builder = LevelBuilder::new();
    let near = Bounds::new(Vec3::new(-50.0, -50.0, -60.0) * METRE, Vec3::new(2.0, 50.0, 0.0) * METRE);
    builder.add_box(near, Contents::SOLID).unwrap();
    let side = [(2.0, -60.0), (2.0, height), (22.0, height + 20.0 * slope), (22.0, -60.0)];
    let corners = side.into_iter().flat_map(|(x, z)| [-50.0, 50.0].map(|y| Vec3::new(x, y, z) * METRE));
    builder.add_convex(&corners.collect::<Vec<_>>(), Contents::SOLID).unwrap();
    World::new(builder.build().unwrap())
}

/// The body after each frame, from rest at the origin.
fn play(world: &World, rules: &MovementRules, frames: usize, keys: impl Fn(usize) -> Command) -> Vec<Body> {
    let mut body = Body { flags: BodyFlags::GROUNDED, ..Body::at(Vec3::Z * 0.125) };
    let step = |frame| {
        movement::step(&world.scene(), rules, &mut body, &keys(frame), FRAME_MS);
        body
    };
    (0..frames).map(step).collect()
}

fn end_in_metres(bodies: &[Body]) -> Vec3 {
    bodies.last().unwrap().origin / METRE
}

fn top_in_metres(bodies: &[Body]) -> f32 {
    bodies.iter().map(|body| body.origin.z / METRE).fold(0.0, f32::max)
}

#[test]
fn speed_is_reached_and_lost_in_the_stated_times() {
    let rules = rules("acceleration_ms = 200\nbraking_ms = 100\nsprint_scale = 1.5");
    let keys = |frame| if frame < 20 { RUN } else { Command::default() };
    let speeds: Vec<f32> =
        play(&ground(0.0, 0.0), &rules, 30, keys).iter().map(|body| body.velocity.x / METRE).collect();
    for (frame, speed) in [(4, 2.5), (9, 5.0), (19, 5.0), (21, 3.0), (24, 0.0)] {
        assert!((speeds[frame] - speed).abs() < 0.01, "{speeds:?}");
    }
    let sprint = play(&ground(0.0, 0.0), &rules, 30, |_| Command { buttons: Buttons::SPRINT, ..RUN });
    assert!((sprint[29].velocity.x / METRE - 7.5).abs() < 0.01);
}

#[test]
fn steps_are_climbed_up_to_the_offset_and_slopes_up_to_the_limit_in_every_shape() {
    for shape in ["box", "cylinder", "capsule"] {
        let rules = rules(&format!("shape = '{shape}'\nslope_limit = 40"));
        let gets_on = |height, degrees: f32| {
            let bodies = play(&ground(height, libm::tanf(degrees.to_radians())), &rules, 100, |_| RUN);
            assert!(bodies.iter().all(Body::grounded), "{shape} leaves the ground at {height} and {degrees}");
            end_in_metres(&bodies).x > 8.0
        };
        let tried =
            [gets_on(0.34, 0.0), gets_on(0.38, 0.0), gets_on(0.0, 39.0), gets_on(0.0, 42.0), gets_on(0.0, -39.0)];
        assert_eq!(tried, [true, false, true, false, true], "{shape}");
    }
}

#[test]
fn a_walker_snaps_down_only_so_far() {
    let rules = rules("shape = 'box'\nsnap_distance = 0.25");
    let stays_down = |height| play(&ground(height, 0.0), &rules, 60, |_| RUN).iter().all(Body::grounded);
    assert_eq!([-0.24, -0.28].map(stays_down), [true, false]);
}

#[test]
fn a_capsule_slides_off_an_edge_that_a_box_stands_on() {
    let stays = |shape| {
        let rules = MovementRules { shape, ..MovementRules::CHARACTER };
        let world = ground(-10.0, 0.0);
        let mut body = Body::at(Vec3::new(2.33, 0.0, 0.05) * METRE);
        movement::step(&world.scene(), &rules, &mut body, &Command::default(), 1000);
        body.origin.z > -METRE
    };
    assert_eq!([BodyShape::Box, BodyShape::Capsule].map(stays), [true, false]);
}

#[test]
fn the_air_leaves_its_share_of_the_grip_and_one_more_jump() {
    let flat = ground(0.0, 0.0);
    let jumps = |frames: &'static [usize]| {
        move |frame| Command { up: 127 * i8::from(frames.contains(&frame)), ..Command::default() }
    };
    let double = rules("air_jump_speed = 5");
    assert!((top_in_metres(&play(&flat, &double, 80, jumps(&[0]))) - 1.056).abs() < 0.01);
    assert!((top_in_metres(&play(&flat, &double, 50, jumps(&[0, 16, 28]))) - 1.681).abs() < 0.01);
    assert!((top_in_metres(&play(&flat, &rules(""), 30, jumps(&[0, 16]))) - 1.056).abs() < 0.01);
    let steered = |frame| if frame == 0 { jumps(&[0])(frame) } else { RUN };
    let bodies = play(&flat, &rules("acceleration_ms = 100\nair_grip = 0.2"), 11, steered);
    assert!((bodies[10].velocity.x / METRE - 2.0).abs() < 0.01, "{bodies:?}");
}

#[test]
fn a_ledge_within_reach_is_mantled() {
    let rules = rules("mantle_height = 1.5");
    let height_after =
        |ledge, buttons| end_in_metres(&play(&ground(ledge, 0.0), &rules, 70, |_| Command { buttons, ..RUN })).z;
    assert!((height_after(1.45, Buttons::MANTLE) - 1.45).abs() < 0.01);
    assert!(height_after(1.55, Buttons::MANTLE) < 0.01 && height_after(1.45, Buttons::empty()) < 0.01);
}

#[test]
fn only_a_body_that_can_crouch_does() {
    let crouched = |keys| *play(&ground(0.0, 0.0), &rules(keys), 30, |_| Command { up: -127, ..RUN }).last().unwrap();
    assert_eq!((crouched("").crouched(), crouched("").velocity.x), (false, 5.0 * METRE));
    assert_eq!(
        (crouched("no_crouch = false").crouched(), crouched("no_crouch = false").velocity.x),
        (true, 2.5 * METRE)
    );
}

#[test]
fn a_turn_a_stop_and_a_sprint_are_predicted_from_two_frames() {
    let rules = rules("acceleration_ms = 300\nbraking_ms = 300\nsprint_scale = 1.5");
    let world = ground(0.0, 0.0);
    let changes = [
        (Command { forward: 0, right: 127, ..RUN }, 22),
        (Command::default(), 22),
        (Command { buttons: Buttons::SPRINT, ..RUN }, 35),
    ];
    for (change, seen) in changes {
        let bodies = play(&world, &rules, 70, |frame| if frame < 20 { RUN } else { change });
        let mut history = History::default();
        let time = |frame: usize| frame as i64 * i64::from(FRAME_MS);
        (0..=seen).for_each(|frame| _ = history.record(Sample::new(time(frame), &bodies[frame], 0)));
        let mut forecast = Forecast::new(InferredMotion::infer(&history, time(seen), &rules).unwrap());
        let predicted = forecast.through(&world.scene(), &rules).position(time(seen + 25));
        assert!(
            predicted.distance(bodies[seen + 25].origin) < 0.15 * METRE,
            "{change:?}: {predicted} for {:?}",
            bodies[seen + 25]
        );
    }
}

#[test]
fn a_file_names_the_shape_and_the_model() {
    let read = |keys: &str| Rules::from_toml(format!("preset = 'quake3'\n[movement]\n{keys}").as_bytes());
    let movement = read("shape = 'Cylinder'\nmodel = 'kinematic'\nslope_limit = 60").unwrap().movement;
    assert_eq!((movement.shape, movement.model), (BodyShape::Cylinder, MovementKind::Kinematic));
    assert!((movement.min_ground_normal - 0.5).abs() < 0.002);
    assert!(read("shape = 'capsul'").unwrap_err().cause.contains("did you mean capsule?"));
    assert!(read("slope_limit = 45\nmin_ground_normal = 0.7").unwrap_err().cause.contains("give only one"));
    assert!(read("air_grip = 2").unwrap_err().cause.contains("air_grip is 2, and must be from 0 to 1"));
}
