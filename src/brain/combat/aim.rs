//! Where to look, and what a shot from there would be meant to hit.

use super::blind_fire::heard_through_smoke;
use super::hand::{Gaze, bearing_rate};
use super::lead::{AimSolution, Shooter};
use super::pre_fire::pre_fire;
use crate::brain::context::BotContext;
use crate::brain::goals::Decision;
use crate::brain::memory::{Beliefs, Posture};
use crate::brain::skill::Skill;
use crate::brain::steering::Look;
use crate::frame::PlayerId;
use crate::math::{Angles, Rng, Vec2, Vec3};
use crate::predict::ForecastCache;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Aim {
    /// Between where the bot believes the target is and where it truly is, in standard deviations.
    wander: Vec2,
    /// Whom it engaged in the last frame, and how.
    engaged: Option<(PlayerId, AimIntent)>,
}

/// Where the bot wants to look in this frame, and the shot that it has in mind.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct AimIntent {
    pub gaze: Gaze,
    /// Worth firing if the view comes within this many degrees of the gaze.
    pub shot: Option<(AimSolution, f32)>,
}

impl AimIntent {
    fn exact(view: Angles) -> Self {
        Self { gaze: Gaze { view, ..Gaze::default() }, shot: None }
    }
}

/// Where the eye will be when a shot leaves, since a command moves the bot before it fires.
pub fn muzzle(ctx: &BotContext, beliefs: &Beliefs) -> Vec3 {
    beliefs.eye(ctx) + beliefs.own.body.velocity * ctx.frame_seconds()
}

impl Aim {
    /// `None` if nothing needs aiming at, and the eyes are free.
    pub fn update(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        skill: &Skill,
        (decision, look, posture): (&Decision, Look, Posture),
        rng: &mut Rng,
        forecasts: &mut ForecastCache,
    ) -> Option<AimIntent> {
        let own = &beliefs.own;
        let eye = muzzle(ctx, beliefs);
        let engaged = self.engaged.take();
        if let Look::Must(view) = look {
            return Some(AimIntent::exact(view));
        }
        if let Some((_, view)) = decision.tactic.throw {
            return Some(AimIntent::exact(view));
        }
        // Where commands run in slot order, a late slot cannot know whom the earlier ones are about to kill. To keep the slots
        // equal, an early one fires on for a frame at a target that a later one has killed.
        if let Some((_, intent)) = engaged.filter(|(id, _)| beliefs.news.killed_after_own_turn == Some(*id)) {
            let view = intent.gaze.view.turned(intent.gaze.rate * ctx.frame_seconds());
            return Some(AimIntent { gaze: Gaze { view, ..intent.gaze }, ..intent });
        }
        let in_view = decision.target.filter(|target| beliefs.has_in_view(ctx, target));
        let is_noticed = in_view.is_some_and(|target| target.seen_at >= target.noticed_at);
        let is_blind = in_view.is_none() && !ctx.control.is_manual;
        let entrance =
            decision.entrance.filter(|_| !is_noticed && !ctx.control.is_manual && decision.siege_point.is_none());
        if let Some((entrance, weapon)) = entrance.zip(ctx.rules().weapon(own.weapon)) {
            let shooter = Shooter { ctx, beliefs, weapon, eye, movement: ctx.movement(), spread: weapon.spread };
            if let Some(solution) = pre_fire(&shooter, entrance).filter(|_| !matches!(look, Look::Shoot(_))) {
                return Some(self.engage(&shooter, solution, true, skill, rng));
            }
        }
        let heard = (is_blind && ctx.knowledge.is_tactical).then(|| heard_through_smoke(ctx, beliefs)).flatten();
        if let Some((target, weapon)) = decision.target.filter(|_| heard.is_none()).zip(ctx.rules().weapon(own.weapon))
        {
            let movement = &ctx.class(target.class).movement;
            let shooter = Shooter { ctx, beliefs, weapon, eye, movement, spread: posture.spread(weapon) };
            let is_worth_following = decision.tactic.watched.is_none() || in_view.is_some();
            if let Some(solution) = is_worth_following.then(|| shooter.lead(target, skill, forecasts)).flatten() {
                // It takes a reaction to let go of a trigger, as it does to pull one.
                let is_late = in_view.is_none()
                    && weapon.is_streaming()
                    && !ctx.knowledge.is_tactical
                    && engaged.is_some_and(|(id, intent)| id == target.id && intent.shot.is_some())
                    && ((ctx.now - target.seen_at) as f32) < ctx.tuning.trigger.release_reactions * skill.reaction_ms;
                let solution = AimSolution { open: solution.open || is_late, ..solution };
                let intent = self.engage(&shooter, solution, is_noticed || is_late, skill, rng);
                self.engaged = Some((target.id, intent));
                return Some(intent);
            }
        }
        let watched = decision.tactic.watched.filter(|_| !matches!(look, Look::Shoot(_)));
        if let Some((point, weapon)) = decision.siege_point.or(heard).or(watched).zip(ctx.rules().weapon(own.weapon)) {
            let shooter =
                Shooter { ctx, beliefs, weapon, eye, movement: ctx.movement(), spread: posture.spread(weapon) };
            let assault = &ctx.tuning.assault;
            let is_in_burst = || ctx.now.rem_euclid(assault.suppress_period_ms) < assault.suppress_ms;
            let fires = decision.siege_point.or(heard).is_some()
                || (decision.tactic.suppresses && is_in_burst() && beliefs.has_line(ctx, eye, point));
            if let Some(solution) = shooter.at_rest(point) {
                return Some(self.engage(&shooter, solution, fires, skill, rng));
            }
        }
        let Look::Shoot(point) = look else { return None };
        let solution = AimSolution { direction: point - eye, point, flight_ms: 0, velocity: Vec3::ZERO, open: true };
        let shot = Some((solution, ctx.tuning.trigger.switch_tolerance));
        Some(AimIntent { shot, ..AimIntent::exact(Angles::along(point - eye)) })
    }

    /// Aims at a solution as well as the hand allows.
    fn engage(
        &mut self,
        shooter: &Shooter,
        solution: AimSolution,
        in_view: bool,
        skill: &Skill,
        rng: &mut Rng,
    ) -> AimIntent {
        let Shooter { ctx, beliefs, weapon, eye, .. } = *shooter;
        let hand = &ctx.tuning.limits.hand;
        let trigger = &ctx.tuning.trigger;
        let offset = solution.point - eye;
        let range = offset.length().max(1.0);
        let rate = bearing_rate(offset, solution.velocity - beliefs.own.body.velocity);

        // The wander is an Ornstein-Uhlenbeck process with a standard deviation of 1.
        let keep = libm::expf(-ctx.frame_seconds() / hand.wander_seconds);
        self.wander = self.wander * keep + Vec2::new(rng.gaussian(), rng.gaussian()) * (1.0 - keep * keep).sqrt();
        // The hand can be held still for a moment, but not for a stream.
        let unsteadiness = if weapon.is_streaming() { 1.0 } else { hand.single_shot_wander };
        let still = unsteadiness * (skill.tremor + (hand.wander_per_width * ctx.width() / range).to_degrees());
        let spread = Vec2::new(still, hand.vertical_wander * still)
            + rate.abs().min(Vec2::splat(hand.fastest_tracking)) * skill.mistiming_with(ctx.tuning, weapon);
        let view = Angles::along(solution.direction).turned(self.wander * spread);

        // A quick weapon is held down while the aim is roughly right; a slow one waits for a good shot.
        let eagerness = if weapon.is_streaming() { trigger.stream_tolerance } else { trigger.single_shot_tolerance };
        let forgiveness = 0.5 * ctx.width() + trigger.splash_tolerance * weapon.splash_radius;
        let tolerance =
            (eagerness * forgiveness / range).to_degrees() + trigger.spread_tolerance * weapon.spread + skill.tremor;
        let worthwhile = in_view && solution.open && range <= weapon.range + ctx.width();
        AimIntent { gaze: Gaze { view, rate, slack: 0.0 }, shot: worthwhile.then_some((solution, tolerance)) }
    }
}
