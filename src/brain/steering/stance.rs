//! Keeping to a spot behind cover, and stopping or crouching for a better shot.

use super::intent::MoveIntent;
use crate::brain::context::BotContext;
use crate::brain::goals::Decision;
use crate::brain::memory::{Beliefs, Contact, Posture, hit_chance, shots_ready};
use crate::brain::skill::Skill;
use crate::math::{Vec2, Vec3};
use crate::nav::Steering;

/// Whether a shot at the target is worth stopping for, and whether it is worth crouching for too.
fn wants_to_steady(ctx: &BotContext, beliefs: &Beliefs, skill: &Skill, target: &Contact) -> (bool, bool) {
    let tuning = &ctx.tuning.gunplay;
    let own = &beliefs.own;
    let range = target.position.distance(own.body.origin);
    let weapon = ctx.rules().weapon(own.weapon).filter(|weapon| {
        (tuning.least_steady_range * ctx.width()..weapon.range).contains(&range)
            && !own.is_reloading
            && shots_ready(own, own.weapon, weapon) > 0.0
    });
    let Some(weapon) = weapon else { return (false, false) };
    let chance = |posture| hit_chance(ctx, skill, weapon, range, posture);
    let still = chance(Posture::STEADY);
    let stops = still > tuning.stop_gain * chance(Posture { pace: 1.0, ..Posture::STEADY });
    // Crouching steadies a whole burst, and not only its first shot.
    let firing = Posture { bloom: 0.5 * weapon.handling.max_bloom, ..Posture::STEADY };
    let rules = ctx.movement();
    let low_eye = own.body.origin + Vec3::Z * rules.crouch_eye_height;
    let chest = target.position + Vec3::Z * ctx.class(target.class).movement.hull.center().z;
    let crouches = !rules.no_crouch
        && chance(Posture { is_crouched: true, ..firing }) > tuning.crouch_gain * chance(firing)
        && beliefs.has_line(ctx, low_eye, chest);
    (stops, crouches)
}

/// What to do in place of following the path and dodging, if anything.
pub fn hold_stance(ctx: &BotContext, beliefs: &Beliefs, skill: &Skill, decision: &Decision) -> Option<MoveIntent> {
    let tactic = decision.tactic;
    let body = &beliefs.own.body;
    if !(ctx.knowledge.is_tactical || tactic.post.is_some()) || !body.grounded() || decision.is_sent {
        return None;
    }
    let rules = ctx.movement();
    let dt = ctx.frame_seconds();
    let exact = |steering: Steering, crouches: bool| {
        MoveIntent::exact(Steering { lift: if crouches { -1.0 } else { 0.0 }, ..steering })
    };
    let in_view = decision.target.filter(|target| {
        !tactic.is_hiding && ctx.now - target.seen_at < ctx.tuning.limits.sight.blink_ms && ctx.now >= target.noticed_at
    });
    let (stops, crouches) = in_view.map_or((false, false), |target| wants_to_steady(ctx, beliefs, skill, target));
    if stops || tactic.throw.is_some() {
        return Some(exact(Steering::match_velocity(rules, body, Vec2::ZERO, dt), stops && crouches));
    }
    let post = tactic.post?;
    let distance = post.distance(body.origin) / ctx.width();
    let is_settled = distance < ctx.tuning.cover.settled_range;
    let is_near = is_settled
        || (distance < ctx.tuning.cover.post_range
            && ctx.overlay.cast_ray(body.origin, post.truncate()).is_some_and(|ray| ray.arrived));
    let ducks = tactic.ducks && distance < 2.0 * ctx.tuning.cover.settled_range;
    is_near.then(|| exact(Steering::stop_at(rules, body, post, dt), ducks || (is_settled && crouches)))
}
