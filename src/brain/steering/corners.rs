//! Getting round corners: wide of them by the ground's samples, and along a wall by touch where those are too coarse.

use crate::brain::context::BotContext;
use crate::brain::memory::Beliefs;
use crate::frame::Body;
use crate::math::{Bounds, Vec2, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::{BLOCKING, Cell};
use crate::rules::BodyShape;

/// A wall within this many player widths is being pressed against.
const TOUCHING_WIDTHS: f32 = 0.1;

/// The direction nearest to `offset` that does not catch on a corner within the next few steps.
pub fn sidestep(ctx: &BotContext, under: Option<Cell>, from: Vec3, offset: Vec2) -> Vec2 {
    let tuning = &ctx.tuning.walking;
    /// No turn, and about 20, 45 and 80 degrees.
    const TURNS: [Vec2; 4] = [Vec2::X, Vec2::new(0.94, 0.34), Vec2::new(0.71, 0.71), Vec2::new(0.17, 0.98)];
    let ground = ctx.ground();
    let direction = offset.normalize_or_zero();
    let reach = offset.length().min(tuning.corner_probe * ctx.width());
    if under.is_some_and(|cell| cell.room > tuning.open_room) {
        return direction;
    }
    let near = Bounds::new(from, from).grown(Vec3::new(1.5 * ground.spacing, 1.5 * ground.spacing, ground.step));
    let (x, y) = ground.column_at(from.truncate());
    let Some(start) = ground.at(x, y, from.z).or_else(|| ground.nearest(from, near, |_| true)) else {
        return direction;
    };
    let is_open = |heading: &Vec2| ground.walk_sparse(start, from.truncate() + *heading * reach, |_| true).arrived;
    let headings = TURNS.into_iter().flat_map(|turn| [turn, turn.with_y(-turn.y)]).skip(1);
    let open = headings.map(|turn| direction.rotate(turn)).find(is_open).unwrap_or(direction);
    // Between the last sample and the wall there is no ground to go by, so it leans back towards the sample.
    let lean = if under.is_none() { (ground.position(start) - from).truncate() / ground.spacing } else { Vec2::ZERO };
    (open + lean).normalize_or(direction)
}

/// Whether a curve at full speed would only circle round the point at `offset`.
pub fn is_within_turn(ctx: &BotContext, body: &Body, offset: Vec2) -> bool {
    let radius = movement::model(ctx.movement()).turn_radius(ctx.tuning.walking.turn_margin);
    offset.length_squared() < 2.0 * radius * body.velocity.truncate().normalize_or_zero().perp_dot(offset).abs()
}

/// The way along a wall that the body has caught the very end of, which is too fine for the ground's samples to show.
pub fn slip_past_snag(ctx: &BotContext, beliefs: &Beliefs, offset: Vec2) -> Option<Vec2> {
    let tuning = &ctx.tuning.walking;
    let body = &beliefs.own.body;
    let rules = ctx.movement();
    let width = ctx.width();
    let direction = offset.try_normalize()?;
    // A round body slips past by itself.
    if !body.grounded()
        || rules.shape != BodyShape::Box
        || body.velocity.truncate().dot(direction) > tuning.snagged_speed * rules.run_speed
        || offset.length() < width
    {
        return None;
    }
    let scene = beliefs.scene(ctx);
    let hull = movement::hull(rules, body);
    let above_steps = Bounds::new(hull.min + Vec3::Z * rules.step_height.min(0.5 * hull.size().z), hull.max);
    let sweep = |from: Vec3, by: Vec2| scene.sweep(from, from + by.extend(0.0), above_steps, BLOCKING);
    let wall = Some(sweep(body.origin, TOUCHING_WIDTHS * width * direction)).filter(|hit| hit.fraction < 1.0)?;
    let inwards = -wall.normal.truncate().try_normalize()?;
    let mut shifts = [tuning.snag_small_shift, tuning.snag_large_shift]
        .into_iter()
        .flat_map(|shift| [shift, -shift])
        .map(|share| share * width * inwards.perp());
    let shift = shifts.find(|shift| sweep(sweep(body.origin, *shift).end, 0.5 * width * inwards).fraction == 1.0)?;
    Some((shift.normalize() + inwards).normalize())
}
