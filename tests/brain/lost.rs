//! Standing where no path starts.

use crate::stage::*;
use ringer::level::{Activation, Motion, Mover};
use ringer::math::Vec3;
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
