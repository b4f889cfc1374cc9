//! A player holds its keys; an onlooker who sees only motion must say where it will be half a second later.

use ringer::collision::{MoverPose, Scene, World};
use ringer::frame::{Body, BodyFlags, Command};
use ringer::level::{Contents, Launch, Pad, Teleporter, TeleporterExit};
use ringer::math::{Angles, Vec3};
use ringer::predict::{Forecast, ForecastCache, History, InferredMotion, Sample};

use crate::levels::*;

/// Watches for some frames, the last of which is at time 0.
fn watch(world: &World, body: &mut Body, command: Command, frames: i64) -> InferredMotion {
    let mut history = History::default();
    for frame in 1 - frames..=0 {
        hold(world, body, command, 1);
        history.record(Sample::new(50 * frame, body, 0));
    }
    InferredMotion::infer(&history, 0, &RULES).unwrap()
}

/// Gives where the player really ends up.
#[track_caller]
fn beats_a_straight_line(world: &World, mut body: Body, command: Command, frames: i64, tolerance: f32) -> Vec3 {
    let predicted =
        Forecast::new(watch(world, &mut body, command, frames)).through(&world.scene(), &RULES).position(500);
    let extrapolated = body.origin + body.velocity * 0.5;
    hold(world, &mut body, command, 10);
    assert!(predicted.distance(body.origin) < tolerance, "predicted {predicted}, but it went to {}", body.origin);
    assert!(extrapolated.distance(body.origin) > 20.0, "a straight line would have done: {extrapolated}");
    body.origin
}

#[test]
fn at_the_foot_of_a_staircase() {
    assert!(beats_a_straight_line(&yard(stairs), standing(-170.0, 0.0), running(0.0), 10, 0.1).z > 80.0);
}

#[test]
fn past_a_ledge() {
    let world = yard(|builder| solid(builder, [-999, -999, 0], [0, 999, 400]));
    assert!(beats_a_straight_line(&world, standing(-170.0, 400.0), running(0.0), 10, 0.1).z < 400.0);
}

#[test]
fn up_a_slope() {
    let world = yard(|builder| ramp(builder, 0.0, 400.0, 200.0));
    assert!(beats_a_straight_line(&world, standing(-170.0, 0.0), running(0.0), 10, 0.1).z > 70.0);
}

#[test]
fn along_a_wall() {
    let world = yard(|builder| solid(builder, [0, -999, 0], [64, 999, 200]));
    assert_near(beats_a_straight_line(&world, standing(-150.0, 0.0), running(40.0), 10, 0.1).x, -15.125, 0.1);
}

#[test]
fn into_water() {
    let world = yard(|builder| {
        builder.add_box(block([0, -999, 0], [999, 999, 200]), Contents::WATER).unwrap();
    });
    beats_a_straight_line(&world, standing(-170.0, 0.0), running(0.0), 10, 0.1);
}

#[test]
fn under_water_and_in_flight() {
    let pool = yard(|builder| {
        builder.add_box(block([-999, -999, 0], [999, 999, 999]), Contents::WATER).unwrap();
    });
    let climbing = Command { view: Angles::new(-40.0, 20.0), ..keys(127, 0, 0) };
    let swimmer = Body::at(v(0.0, 0.0, 300.0));
    beats_a_straight_line(&pool, swimmer, climbing, 2, 1.0);
    beats_a_straight_line(&yard(|_| {}), Body { flags: BodyFlags::FLYING, ..swimmer }, climbing, 2, 1.0);
}

#[test]
fn onto_a_pad() {
    let world = yard(|builder| {
        let volume = builder.add_volume(block([0, -32, 0], [64, 32, 8])).unwrap();
        let launch = Launch::Arc { from: volume.bounds.center(), apex: v(400.0, 0.0, 400.0) };
        builder.entities_mut().pads.push(Pad { volume, launch });
    });
    assert!(beats_a_straight_line(&world, standing(-170.0, 0.0), running(0.0), 10, 0.1).z > 250.0);
}

#[test]
fn through_a_teleporter_and_never_between_its_ends() {
    let world = yard(|builder| {
        let volume = builder.add_volume(block([0, -32, 0], [16, 32, 96])).unwrap();
        let exits = vec![TeleporterExit { position: v(2000.0, 0.0, 25.0), pitch: 0.0, yaw: 0.0 }];
        builder.entities_mut().teleporters.push(Teleporter { volume, exits });
    });
    assert!(beats_a_straight_line(&world, standing(-170.0, 0.0), running(0.0), 10, 0.1).x > 2000.0);
    let mut forecast = Forecast::new(watch(&world, &mut standing(-170.0, 0.0), running(0.0), 10));
    let mut prediction = forecast.through(&world.scene(), &RULES);
    assert!((0..500).all(|time| !(20.0..2000.0).contains(&prediction.position(time).x)));
}

#[test]
fn a_change_of_keys_shows_after_one_frame() {
    let (world, mut body) = (yard(|_| {}), standing(0.0, 0.0));
    hold(&world, &mut body, keys(0, 127, 0), 20);
    for command in [keys(0, -127, 0), keys(0, 0, 0), keys(127, 0, 0), keys(-64, 0, 0)] {
        beats_a_straight_line(&world, body, command, 2, 1.0);
    }
}

#[test]
fn a_jumper_lands_and_runs_on() {
    let (world, mut body) = (yard(|_| {}), standing(0.0, 0.0));
    hold(&world, &mut body, running(0.0), 20);
    hold(&world, &mut body, keys(127, 0, 127), 7);
    beats_a_straight_line(&world, body, running(0.0), 3, 0.1);
}

#[test]
fn the_cache_shares_equal_sightings_and_changes_no_answer() {
    let mut model = 0;
    let world = yard(|builder| {
        stairs(builder);
        model = builder.begin_model().unwrap();
        solid(builder, [0, -99, 0], [8, 99, 400]);
    });
    let motions = [0.0, 10.0, 20.0].map(|yaw| watch(&world, &mut standing(-170.0, 0.0), running(yaw), 10));
    let doors = [MoverPose { model, origin: Vec3::X * 40.0, angles: Vec3::ZERO }; 40];
    for (capacity, held) in [(1, 0..2), (2, 0..3), (64, 9..10)] {
        let (mut cache, mut rng) = (ForecastCache::new(capacity), ringer::math::Rng::new(5, 0));
        for _ in 0..300 {
            let scene = Scene { movers: &doors[..[0, 1, 40][rng.below(3)]], ..world.scene() };
            let (motion, time) = (motions[rng.below(3)], rng.below(2500) as i64);
            let alone = Forecast::new(motion).through(&scene, &RULES).at(time);
            assert_eq!(cache.predict(&scene, &RULES, &motion).at(time), alone);
        }
        assert!(held.contains(&cache.held()), "{}", cache.held());
    }
}
