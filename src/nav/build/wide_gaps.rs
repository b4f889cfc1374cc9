//! Link candidates for gaps that are too wide for a running jump, and that a strafe-jump may clear. The far side is
//! looked for in the finished heightfield, which costs far less than another sweep of an arc from every ledge.

use super::candidate::LinkCandidate;
use super::context::BuildContext;
use crate::math::{Vec2, Vec3};
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::SurfaceKind;
use crate::nav::mesh::travel::Travel;

/// The length of a strafe-jump's run-up, in cells.
pub const RUN_UP_CELLS: f32 = 14.0;
/// A gap that takes less than this share of the running speed is left to a plain jump.
const LEAST_SPEED: f32 = 0.92;
/// The far side is between these heights above the ledge, in heights of a jump.
const HEIGHTS: [f32; 2] = [-2.5, 0.8];
/// It is looked for at intervals of this many cells.
const STRIDE_CELLS: f32 = 2.0;

/// The strafe-jump along `heading` from the ledge at `from`, if there is one to try.
pub fn candidate(context: &BuildContext, ground: &Heightfield, from: Vec3, heading: Vec2) -> Option<LinkCandidate> {
    let to = far_side(context, ground, from, heading)?;
    let behind = from.truncate() - heading * (RUN_UP_CELLS * ground.spacing);
    let has_run_up = ground.walk_sparse(ground.beneath(from)?, behind, |cell| cell.area.is_empty()).arrived;
    let lift = Vec3::Z * (0.5 * context.profile.jump_height());
    let is_open = || context.sweep(&context.open_scene(), from + lift, to + lift).fraction == 1.0;
    (has_run_up && is_open())
        .then(|| LinkCandidate::new(Travel::StrafeJump, (from, SurfaceKind::Floor), (to, SurfaceKind::Floor)))
}

/// The first ground that rises out of the gap, beyond a running jump and within a strafe-jump.
fn far_side(context: &BuildContext, ground: &Heightfield, from: Vec3, heading: Vec2) -> Option<Vec3> {
    let profile = &context.profile;
    let flight = profile.flight(Travel::StrafeJump);
    let [low, high] = HEIGHTS.map(|height| height * profile.jump_height());
    let least_speed = LEAST_SPEED * profile.movement.run_speed;
    let stride = STRIDE_CELLS * ground.spacing;
    let strides = |speed: f32, height: f32| (speed * flight.landing_time(height) / stride).min(256.0) as u32;
    let mut last_z = f32::INFINITY;
    for at in strides(least_speed, high)..=strides(flight.speed, low) {
        let distance = at as f32 * stride;
        let column = ground.column_at(from.truncate() + heading * distance);
        let floors = ground.cells_between(column, from.z + low, from.z + high);
        let z = floors.map(|(_, cell)| cell.z).fold(f32::NEG_INFINITY, f32::max);
        if z.is_finite() && z > last_z + STRIDE_CELLS * ground.step {
            let speed = distance / flight.landing_time(z - from.z);
            return (least_speed..=flight.speed).contains(&speed).then(|| ground.place(column, z));
        } else if z > from.z - ground.step {
            return None;
        }
        last_z = z;
    }
    None
}
