//! Keeping to the right where the way is wide enough for two streams, but not for each to pick its own line.

use super::input::AvoidanceInput;
use crate::math::Vec2;

/// The offset to a point in the right-hand lane of the narrowest place just ahead, if that is a passage.
pub(super) fn right_lane(input: &AvoidanceInput) -> Option<Vec2> {
    let tuning = input.tuning;
    let ground = input.ground();
    let width = input.own.width;
    let widest = tuning.widest_passage * width;
    let start = input.foothold()?;
    let leg = input.legs(tuning.queue_range * width).find(|leg| leg.length > width)?;
    let right = -leg.direction.perp();
    let sections = (1..=(leg.length / width) as u32).filter_map(|step| {
        let ahead = leg.from.truncate() + leg.direction * (step as f32 * width);
        let walk = Some(ground.walk_sparse(start, ahead, |_| true)).filter(|walk| walk.arrived)?;
        let to_right = input.open_ground(walk.last, right, widest);
        let span = to_right + input.open_ground(walk.last, -right, widest - to_right);
        let lane = input.offset_to(ground.position(walk.last)) + right * (to_right - tuning.lane_margin * span);
        (span < widest - ground.spacing).then_some((span, lane))
    });
    // The farthest of those that are about as narrow, so that the turn into the lane is gentle.
    sections.reduce(|best, next| if next.0 < best.0 + width { next } else { best }).map(|(_, lane)| lane)
}
