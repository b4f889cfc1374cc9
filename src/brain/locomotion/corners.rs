//! Getting round corners: wide of them by the ground's samples, and along a wall by touch where those are too coarse.

use crate::brain::atlas::Atlas;
use crate::brain::beliefs::Beliefs;
use crate::frame::Body;
use crate::math::{Bounds, Vec2, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::{BLOCKING, Cell};
use crate::rules::MovementRules;

/// The direction nearest to `offset` that does not catch on a corner within the next few steps.
pub fn sidestep(atlas: &Atlas, under: Option<Cell>, from: Vec3, offset: Vec2) -> Vec2 {
    const TURNS: [Vec2; 4] = [Vec2::X, Vec2::new(0.94, 0.34), Vec2::new(0.71, 0.71), Vec2::new(0.17, 0.98)];
    let (ground, direction) = (atlas.ground(), offset.normalize_or_zero());
    let reach = offset.length().min(1.3 * atlas.width());
    if under.is_some_and(|cell| cell.room > 4) {
        return direction;
    }
    let near = Bounds::new(from, from).grown(Vec3::new(1.5 * ground.spacing, 1.5 * ground.spacing, ground.step));
    let (x, y) = ground.column_at(from.truncate());
    let Some(start) = ground.at(x, y, from.z).or_else(|| ground.nearest(from, near, |_| true)) else {
        return direction;
    };
    let is_open = |heading: &Vec2| ground.skim(start, from.truncate() + *heading * reach, |_| true).arrived;
    let headings = TURNS.into_iter().flat_map(|turn| [turn, turn.with_y(-turn.y)]).skip(1);
    let open = headings.map(|turn| direction.rotate(turn)).find(is_open).unwrap_or(direction);
    // Between the last sample and the wall there is no ground to go by, so it leans back towards the sample.
    let lean = if under.is_none() { (ground.position(start) - from).truncate() / ground.spacing } else { Vec2::ZERO };
    (open + lean).normalize_or(direction)
}

/// Whether a curve at full speed would only circle round the point at `offset`.
pub fn is_within_turn(rules: &MovementRules, body: &Body, offset: Vec2) -> bool {
    let radius = movement::model(rules).turn_radius(1.5);
    offset.length_squared() < 2.0 * radius * body.velocity.truncate().normalize_or_zero().perp_dot(offset).abs()
}

/// The way along a wall that the body has caught the very end of, which is too fine for the ground's samples to show.
pub fn round_a_jamb(atlas: &Atlas, beliefs: &Beliefs, offset: Vec2) -> Option<Vec2> {
    let (body, rules, width, direction) = (&beliefs.own.body, atlas.movement(), atlas.width(), offset.try_normalize()?);
    if !body.grounded() || body.velocity.truncate().dot(direction) > 0.25 * rules.run_speed || offset.length() < width {
        return None;
    }
    let (scene, hull) = (beliefs.scene(atlas), movement::hull(rules, body));
    let above_steps = Bounds::new(hull.min + Vec3::Z * rules.step_height.min(0.5 * hull.size().z), hull.max);
    let push = |from: Vec3, by: Vec2| scene.sweep(from, from + by.extend(0.0), above_steps, BLOCKING);
    let wall = Some(push(body.origin, 0.1 * width * direction)).filter(|hit| hit.fraction < 1.0)?;
    let inwards = -wall.normal.truncate().try_normalize()?;
    let mut shifts = [0.25, -0.25, 0.55, -0.55].into_iter().map(|share| share * width * inwards.perp());
    let shift = shifts.find(|shift| push(push(body.origin, *shift).end, 0.5 * width * inwards).fraction == 1.0)?;
    Some((shift.normalize() + inwards).normalize())
}
