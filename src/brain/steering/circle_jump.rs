//! The circle jump: a short curve on the ground, which gains speed as strafing does in the air, before the first of a run
//! of strafe-jumps. The bot veers out from its line, unless a corner has left it so, and then swings back in.

use super::intent::{Look, MoveIntent};
use crate::brain::context::BotContext;
use crate::brain::skill::Skill;
use crate::frame::Body;
use crate::math::{Angles, Millis, Rng, Vec2, Vec3, lerp};
use crate::movement::{self, MovementModel};
use crate::nav::{CellId, Steering};

/// The angle between two neighbouring directions that keys give.
const KEY_DEGREES: f32 = 45.0;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct CircleJump {
    /// The point that the jump will make for.
    toward: Vec3,
    /// 1 while it curves to the left, -1 to the right.
    pub side: f32,
    is_veering_out: bool,
    /// The fastest that the hand follows the curve, in degrees a second.
    turn_rate: f32,
    ends_by: Millis,
}

/// From the way to `point` round to the velocity, in degrees to the left.
fn bearing(body: &Body, point: Vec3) -> f32 {
    Angles::along(point - body.origin).turn_to(Angles::along(body.velocity)).x
}

impl CircleJump {
    /// `None` if there is room for the curve on neither side of the way from `start`, the cell under the body.
    pub fn begin(
        ctx: &BotContext,
        (body, start): (&Body, CellId),
        toward: Vec3,
        skill: &Skill,
        rng: &mut Rng,
    ) -> Option<Self> {
        let tuning = &ctx.tuning.circle_jumping;
        let way = (toward - body.origin).truncate().normalize_or_zero();
        let bearing = bearing(body, toward);
        let has_room = |outside: &f32| {
            let bulge = (way * tuning.length + way.perp() * outside * tuning.room) * ctx.width();
            let walk = ctx.ground().walk_sparse(start, body.origin.truncate() + bulge, |cell| cell.area.is_empty());
            walk.arrived
                && walk.safety >= ctx.tuning.strafe_jumping.safety
                && !ctx.overlay.blocks(body.origin, body.origin + bulge.extend(0.0))
        };
        let sides = if bearing.abs() < 0.5 * tuning.veer { 2 } else { 1 };
        let outside = [bearing.signum(), -bearing.signum()].into_iter().take(sides).find(has_room)?;
        let turn_rate = lerp(tuning.beginner_turn, tuning.expert_turn, skill.level.max(0.0))
            * rng.between(1.0 - tuning.turn_spread, 1.0 + tuning.turn_spread);
        Some(Self { toward, side: outside, is_veering_out: true, turn_rate, ends_by: ctx.now + tuning.longest_ms })
    }

    /// Moves on from the veer to the swing. Returns whether that is over too, so that it is time to jump.
    pub fn advance(&mut self, ctx: &BotContext, body: &Body) -> bool {
        let tuning = &ctx.tuning.circle_jumping;
        let bearing = bearing(body, self.toward);
        if self.is_veering_out && bearing * self.side >= tuning.veer {
            self.is_veering_out = false;
            self.side = -self.side;
        }
        // One more frame would overshoot by more than is left.
        let is_on_line = -bearing * self.side <= 0.5 * self.turn_rate * ctx.frame_seconds();
        (is_on_line && !self.is_veering_out) || ctx.now >= self.ends_by
    }

    pub fn steer(&self, ctx: &BotContext, body: &Body) -> Option<MoveIntent> {
        let dt = ctx.frame_seconds();
        let velocity = body.velocity.truncate();
        let along = movement::model(ctx.movement()).ground_strafe(velocity.length(), dt)?.cosine;
        let steering = Steering::strafe(velocity, along, self.side);
        // The hand brings whichever key is nearest into line with the wish.
        let to_wish = body.view.turn_to(Angles::along(steering.wish.extend(0.0))).x;
        let to_key = to_wish - KEY_DEGREES * libm::roundf(to_wish / KEY_DEGREES);
        let view = body.view.turned(Vec2::X * to_key.clamp(-self.turn_rate * dt, self.turn_rate * dt));
        Some(MoveIntent { homing: true, look: Look::Carve(view), ..MoveIntent::keys(steering) })
    }
}
