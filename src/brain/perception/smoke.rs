//! Seeing smoke itself.

use super::sensing::Sensing;
use crate::brain::eyes::Eyes;
use crate::level::Smoke;

/// Whether the eyes are in it, or see its near side or its middle.
fn is_in_view(eyes: &Eyes, smoke: &Smoke) -> bool {
    let near_side = smoke.shape.nearest(eyes.at);
    let shows = |point| {
        eyes.faces(point)
            && eyes.reaches_through(point, |other| other.id != smoke.id)
            && eyes.scene.sees(eyes.at, point)
    };
    near_side == eyes.at || shows(near_side) || shows(smoke.shape.bounds().center())
}

impl Sensing<'_> {
    pub(super) fn look_at_smoke(&mut self, eyes: &Eyes) {
        let present = &self.view.snapshot.smoke;
        let is_clear = present.is_empty() && self.beliefs.smoke.volumes.is_empty();
        if is_clear || !self.is_own_turn(self.ctx.tuning.limits.sight.smoke_period_ms) {
            return;
        }
        let now = self.ctx.now;
        let memory_ms = self.ctx.tuning.attention.smoke_memory_ms;
        let known = &mut self.beliefs.smoke;
        known.forget(|smoke, seen_at| now - seen_at >= memory_ms || is_in_view(eyes, smoke));
        present.iter().filter(|smoke| is_in_view(eyes, smoke)).for_each(|smoke| known.note(*smoke, eyes.at, now));
    }
}
