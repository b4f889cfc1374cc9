//! Where a bot looks when it has nothing to aim at: at a noise, at the corner that an enemy may come round, or along its way,
//! with a glance now and then at an exit, at an item or behind.

use super::aim::muzzle;
use super::hand::{Gaze, bearing_rate};
use super::manner::Manner;
use crate::brain::context::BotContext;
use crate::brain::goals::Decision;
use crate::brain::memory::{Beliefs, corner_towards};
use crate::brain::steering::Look;
use crate::math::{Angles, Millis, Rng, Vec2, Vec3};

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Scan {
    /// What the eyes dwell on, and until when.
    fixation: Option<(Vec3, Millis)>,
    next_glance_at: Option<Millis>,
}

/// Something worth a glance: the way behind, or a random item if that shows, or else the exit that leads to it.
fn draw_glance(ctx: &BotContext, beliefs: &Beliefs, rng: &mut Rng) -> Option<Vec3> {
    let tuning = &ctx.tuning.gaze;
    let body = &beliefs.own.body;
    if rng.chance(tuning.behind_share) {
        return Some(body.origin - body.velocity.with_z(0.0).try_normalize()? * ctx.tuning.limits.sight.detail_range);
    }
    let spots = &ctx.knowledge.spots;
    let drawn = (0..2.min(spots.len())).map(|_| rng.below(spots.len()));
    let (place, _) = ctx.navigation.approach(ctx.site(drawn.max_by_key(|spot| spots[*spot].major)?))?;
    let point = corner_towards(ctx, beliefs, ctx.place_under(body.origin)?, place);
    let is_ahead = (point - body.origin).normalize_or_zero().dot(body.view.forward()) > tuning.widest_glance;
    (is_ahead || body.velocity == Vec3::ZERO).then_some(point)
}

/// The nearest enemy who has just made itself known, unless the bot is watching a `corner` and has not been hit.
fn noise(ctx: &BotContext, beliefs: &Beliefs, corner: Option<Vec3>) -> Option<(Vec3, bool)> {
    let is_recent = |at: Millis| ctx.now - at < ctx.tuning.gaze.startled_ms;
    let sensed = beliefs.enemies(ctx.now).filter(|enemy| is_recent(enemy.sensed_at));
    let alarming = sensed.map(|enemy| (enemy.position, is_recent(enemy.hurt_me_at)));
    let alarming = alarming.filter(|(_, has_hurt)| *has_hurt || corner.is_none());
    alarming.min_by_key(|(position, _)| position.distance_squared(beliefs.own.body.origin) as u32)
}

impl Scan {
    pub fn gaze(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        manner: Manner,
        (&Decision { corner, is_on_guard, .. }, look): (&Decision, Look),
        rng: &mut Rng,
    ) -> Gaze {
        let tuning = &ctx.tuning.gaze;
        let body = &beliefs.own.body;
        let eye = muzzle(ctx, beliefs);
        let pitch = manner.resting_pitch(ctx.tuning);
        let watch = |point: Vec3, slack: f32| Gaze {
            view: Angles::along(point - eye).turned(Vec2::Y * pitch),
            rate: bearing_rate(point - eye, -body.velocity.with_z(0.0)),
            slack,
        };
        // Watching the place where it stands would be staring at its feet.
        let corner = corner.filter(|corner| (*corner - body.origin).truncate().length() > ctx.width());
        let noise = noise(ctx, beliefs, corner);
        if let Some((attacker, true)) = noise {
            self.fixation = None;
            return Gaze { view: Angles::along(attacker - eye), ..Gaze::default() };
        }
        if let (Look::Carve(view), None) = (look, noise) {
            let rate = body.view.turn_to(view) / ctx.frame_seconds();
            let tilt = manner.tilt(ctx.tuning) * rate.x + tuning.carving_pitch_gain * (pitch - view.pitch);
            let view = view.turned(Vec2::Y * tilt * ctx.frame_seconds());
            return Gaze { view, rate: rate + Vec2::Y * tilt, slack: 0.0 };
        }
        // What the bot is running past would swing the view round.
        let is_over = |point: Vec3| point.distance(eye) < ctx.tuning.tracking.nearest_corner * ctx.width();
        self.fixation.take_if(|(point, until)| ctx.now >= *until || is_over(*point));
        if let Some(point) = noise.map(|(point, _)| point).or(corner) {
            self.next_glance_at = None;
            let held = self.fixation.get_or_insert((point, ctx.now + tuning.dwell_ms));
            return watch(held.0, if is_on_guard { tuning.guard_slack } else { tuning.corner_slack });
        }
        let mean_ms = tuning.glance_period_ms / manner.restlessness(ctx.tuning);
        let due_at = *self.next_glance_at.get_or_insert_with(|| ctx.now + (mean_ms * rng.between(0.2, 1.8)) as Millis);
        if ctx.now >= due_at && !matches!(look, Look::Sweep(_)) {
            self.next_glance_at = None;
            self.fixation = draw_glance(ctx, beliefs, rng).map(|point| (point, ctx.now + tuning.glance_ms));
        }
        let loosely = |view: Angles, slack: f32| Gaze { view, rate: Vec2::ZERO, slack };
        match (look, self.fixation) {
            (_, Some((point, _))) => watch(point, tuning.glance_slack),
            (Look::Sweep(view), None) => loosely(Angles { pitch, ..view }, tuning.strafe_slack),
            (Look::Ahead(point), None) => {
                let view = Angles::along(point - eye);
                let has_ladders = ctx.movement().ladder_speed > 0.0;
                let upward = if has_ladders { tuning.pitch_among_ladders } else { tuning.travel_pitch };
                let slope = view.pitch.clamp(-upward, tuning.travel_pitch);
                loosely(Angles { pitch: slope + pitch, ..view }, tuning.travel_slack)
            }
            (_, None) => loosely(Angles { pitch, ..body.view }, tuning.travel_slack),
        }
    }
}
