//! Jumps, off the ground and out of water: the two changes of mode that set the velocity outright.

use super::mode::Mode;
use super::player_move::{JUMP_PRESS, PlayerMove};
use crate::frame::BodyFlags;
use crate::level::Contents;
use crate::math::Vec3;
use crate::movement::body::WAIST_DEEP;

/// What leaves no room on top of a bank.
const OCCUPIED: Contents = Contents::SOLID.union(Contents::PLAYER_CLIP).union(Contents::BODY);

impl PlayerMove<'_> {
    /// Begins any jump that is due from `mode`, and gives the mode that the step then has.
    pub(super) fn take_off(&mut self, mode: Mode) -> Mode {
        let asks_to_jump = self.keys.up >= JUMP_PRESS && !self.has(BodyFlags::JUST_SPAWNED);
        match mode {
            Mode::Walking if asks_to_jump && self.has(BodyFlags::JUMP_HELD) => {
                // A spent key would otherwise take its share of the speed, and slow the run.
                self.keys.up = 0;
                Mode::Walking
            }
            Mode::Walking if asks_to_jump => {
                let kept = if self.rules.additive_jump { self.body.velocity.z.max(0.0) } else { 0.0 };
                self.body.velocity.z = kept + self.rules.jump_speed;
                self.body.flags.insert(BodyFlags::JUMP_HELD);
                self.body.flags.remove(BodyFlags::GROUNDED);
                self.support = None;
                self.report.jumped = true;
                Mode::Airborne
            }
            Mode::Swimming if self.body.timer_ms == 0 && self.report.water_level == WAIST_DEEP && self.faces_bank() => {
                let forward = self.body.view.forward() * self.rules.water_jump_forward_speed;
                self.body.velocity = forward.with_z(self.rules.water_jump_up_speed);
                self.body.flags.insert(BodyFlags::WATER_JUMP);
                self.body.timer_ms = self.rules.water_jump_ms;
                Mode::WaterJump
            }
            _ => mode,
        }
    }

    /// A water jump feels gravity a second time after its travel, and is over at the top of its arc.
    pub(super) fn wear_off_water_jump(&mut self) {
        self.body.velocity.z -= self.fall_per_step();
        if self.body.velocity.z < 0.0 {
            self.end_timer();
        }
    }

    /// Whether there is a ledge just ahead, with room above it.
    fn faces_bank(&self) -> bool {
        let ahead = self.body.origin + self.heading.extend(0.0) * self.rules.water_jump_reach;
        let is_filled = |height: f32, mask| !self.scene.contents_among(ahead + Vec3::Z * height, mask).is_empty();
        let [ledge, above] = self.rules.water_jump_bank;
        is_filled(ledge, Contents::SOLID) && !is_filled(above, OCCUPIED)
    }
}
