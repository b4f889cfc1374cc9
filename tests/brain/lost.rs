//! Places where a bot could come to a standstill.

use crate::stage::*;
use ringer::frame::{Body, BodyFlags};
use ringer::level::{Activation, Contents, Motion, Mover};
use ringer::math::{Angles, Bounds, Rng, Vec3};
use ringer::session::BotSettings;

#[test]
fn it_jumps_from_a_button_in_the_void() {
    let level = platform(300, |builder| {
        solid(builder, [800, -200, -900], [832, 200, 0]);
        let model = builder.begin_model().unwrap();
        solid(builder, [796, -32, -664], [800, 32, -600]);
        let motion = Motion::Slide { travel: Vec3::X * 2.0, speed: 40.0, wait_seconds: 1.0 };
        let (rest, bounds, activation) = (Vec3::ZERO, builder.end_model(), Activation::Switch);
        let button = Mover { model, rest, bounds, motion, activation, crushes: false, modes: Default::default() };
        builder.entities_mut().movers.push(button);
    });
    let mut stage = Stage::new(&level, 1);
    stage.bot(Vec3::new(784.5, 0.0, STAND - 600.0), MACHINEGUN, BotSettings::default());
    assert!(stage.run(4000).iter().any(|command| command.up > 0 && (command.forward, command.right) != (0, 0)));
}

#[test]
fn out_of_breath_it_swims_on_under_a_roof_that_it_has_ducked_beneath_or_cannot_see() {
    for (contents, height, depth) in [(Contents::SOLID, 45.0, 45.0), (Contents::PLAYER_CLIP, 70.0, 150.0)] {
        let level = platform(600, |builder| {
            let slab = |reach: f32, from, to| Bounds::new(Vec3::new(-reach, -reach, from), Vec3::new(reach, reach, to));
            builder.add_box(slab(600.0, 0.0, depth), Contents::WATER).unwrap();
            builder.add_box(slab(100.0, height, height + 16.0), contents).unwrap();
        });
        let mut stage = Stage::new(&level, 1);
        stage.bot(at(0.0, 0.0), MACHINEGUN, BotSettings::default());
        stage.body(0).flags.set(BodyFlags::CROUCHED, contents == Contents::SOLID);
        stage.session.send_bot(stage.bots[0], Some(at(400.0, 0.0))).unwrap();
        stage.run(10_000);
        assert!(stage.run(2000).iter().any(|command| (command.forward, command.right) != (0, 0)), "{contents:?}");
    }
}

#[test]
fn it_neither_circles_before_a_narrow_doorway_nor_catches_on_the_jamb() {
    let level = platform(900, |builder| {
        solid(builder, [300, -900, 0], [400, -24, 300]);
        solid(builder, [300, 24, 0], [400, 900, 300]);
    });
    let (mut rng, mut slow) = (Rng::new(1, 1), 0);
    for _ in 0..2000 {
        let (start, yaw) = (at(rng.between(100.0, 280.0), rng.between(-150.0, 150.0)), rng.between(0.0, 360.0));
        let mut stage = Stage { free: true, ..Stage::new(&level, 1) };
        stage.bot(start, MACHINEGUN, BotSettings::default());
        stage.body(0).velocity = Angles::new(0.0, yaw).forward() * 350.0;
        stage.session.send_bot(stage.bots[0], Some(at(600.0, 300.0))).unwrap();
        stage.run(3500);
        slow += u32::from(stage.body(0).origin.x < 400.0);
        stage.run(2000);
        assert!(stage.body(0).origin.x > 400.0, "from {start} heading {yaw}");
    }
    // A hop that overshoots the doorway costs a second try.
    assert!(slow <= 4, "{slow} were slow");
}

#[test]
fn fallen_from_a_quay_into_the_water_it_turns_at_once_for_the_steps() {
    let level = platform(900, |builder| {
        builder
            .add_box(Bounds::new(Vec3::new(-900.0, -900.0, 0.0), Vec3::new(900.0, 900.0, 150.0)), Contents::WATER)
            .unwrap();
        solid(builder, [-600, 100, 0], [600, 300, 256]);
        (1..16).for_each(|step| solid(builder, [-600 - 18 * step, 100, 0], [-600, 300, 256 - 16 * step]));
    });
    let mut stage = Stage { free: true, ..Stage::new(&level, 1) };
    let quay = |x: f32| at(x, 200.0) + Vec3::Z * 256.0;
    stage.bot(quay(-300.0), MACHINEGUN, BotSettings::default());
    stage.session.send_bot(stage.bots[0], Some(quay(500.0))).unwrap();
    stage.run(500);
    *stage.body(0) = Body::at(Vec3::new(-100.0, 60.0, 120.0));
    stage.run(1000);
    assert!(stage.body(0).origin.x < -130.0, "{}", stage.body(0).origin);
}
