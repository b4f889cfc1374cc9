//! Cuts a command into steps, and runs the parts of each step in order.

use super::player_move::{JUMP_PRESS, PlayerMove};
use crate::collision::Scene;
use crate::frame::{Body, BodyFlags, Buttons, Command};
use crate::math::Angles;
use crate::movement::body::{clip_mask, hull};
use crate::movement::report::{StepReport, Underfoot};
use crate::rules::MovementRules;

/// The game drops whatever a command lasts beyond this.
pub const MAX_COMMAND_MS: i32 = 1000;
/// What the game takes `up` for in the later steps of a command, once a jump has been used.
const JUMP_KEPT: i8 = 20;

pub(super) fn run_command(
    scene: &Scene,
    rules: &MovementRules,
    body: &mut Body,
    command: &Command,
    msec: i32,
    underfoot: &mut Underfoot,
) -> StepReport {
    let mut left = msec.min(MAX_COMMAND_MS);
    if left <= 0 {
        return StepReport::default();
    }
    body.view = Angles::new(command.view.pitch.max(-rules.max_pitch).min(rules.max_pitch), command.view.yaw);
    if !command.buttons.intersects(Buttons::ATTACK | Buttons::USE) {
        body.flags.remove(BodyFlags::JUST_SPAWNED);
    }
    let mut player_move = PlayerMove {
        scene,
        rules,
        keys: *command,
        heading: body.view.heading(),
        hull: hull(rules, body),
        mask: clip_mask(body),
        seconds: 0.0,
        start: (body.origin, body.velocity),
        support: None,
        underfoot,
        report: StepReport::default(),
        body,
    };
    player_move.measure_water();
    while left > 0 {
        let msec = left.min(rules.max_step_ms.max(1));
        player_move.run(msec);
        left -= msec;
    }
    player_move.report
}

impl PlayerMove<'_> {
    fn run(&mut self, msec: i32) {
        self.seconds = (f64::from(msec) * 0.001) as f32;
        self.start = (self.body.origin, self.body.velocity);
        if self.keys.up < JUMP_PRESS {
            self.body.flags.remove(BodyFlags::JUMP_HELD);
        }
        self.choose_stance();
        self.find_ground();
        if self.body.timer_ms > msec {
            self.body.timer_ms -= msec;
        } else if self.body.timer_ms != 0 {
            self.end_timer();
        }
        self.drive();
        self.find_ground();
        self.measure_water();
        if self.rules.round_velocity {
            self.body.velocity = self.body.velocity.map(round_to_even);
        }
        if self.has(BodyFlags::JUMP_HELD) {
            self.keys.up = JUMP_KEPT;
        }
    }
}

/// Adding and taking away a number too large to have a fraction rounds with no library call, for any speed in a game.
fn round_to_even(speed: f32) -> f32 {
    const NO_FRACTION: f32 = 12_582_912.0;
    (speed + NO_FRACTION) - NO_FRACTION
}
