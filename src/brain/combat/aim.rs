//! Where to look, and what a shot from there would be meant to hit.

use super::blind_fire::heard_through_smoke;
use super::hand::Gaze;
use super::lead::{AimSolution, Shooter};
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
    fn watch(view: Angles, slack: f32) -> Self {
        Self { gaze: Gaze { view, rate: Vec2::ZERO, slack }, shot: None }
    }
}

/// Where the eye will be when a shot leaves, since a command moves the bot before it fires.
pub fn muzzle(ctx: &BotContext, beliefs: &Beliefs) -> Vec3 {
    beliefs.eye(ctx) + beliefs.own.body.velocity * ctx.frame_seconds()
}

impl Aim {
    pub fn update(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        skill: &Skill,
        (decision, look, posture): (&Decision, Look, Posture),
        rng: &mut Rng,
        forecasts: &mut ForecastCache,
    ) -> AimIntent {
        let own = &beliefs.own;
        let eye = muzzle(ctx, beliefs);
        let engaged = self.engaged.take();
        if let Look::Must(view) = look {
            return AimIntent::watch(view, 0.0);
        }
        if let Some((_, view)) = decision.tactic.throw {
            return AimIntent::watch(view, 0.0);
        }
        // Where commands run in slot order, a late slot cannot know whom the earlier ones are about to kill. To keep the slots
        // equal, an early one fires on for a frame at a target that a later one has killed.
        if let Some((_, intent)) = engaged.filter(|(id, _)| beliefs.news.killed_after_own_turn == Some(*id)) {
            let view = intent.gaze.view.turned(intent.gaze.rate * ctx.frame_seconds());
            return AimIntent { gaze: Gaze { view, ..intent.gaze }, ..intent };
        }
        let is_blind = ctx.knowledge.is_tactical && !decision.target.is_some_and(|it| beliefs.has_in_view(ctx, it));
        let heard = (is_blind && !ctx.control.is_manual).then(|| heard_through_smoke(ctx, beliefs)).flatten();
        if let Some((target, weapon)) = decision.target.filter(|_| heard.is_none()).zip(ctx.rules().weapon(own.weapon))
        {
            let movement = &ctx.class(target.class).movement;
            let shooter = Shooter { ctx, beliefs, weapon, eye, movement, spread: posture.spread(weapon) };
            let is_worth_following = decision.tactic.watched.is_none() || beliefs.has_in_view(ctx, target);
            if let Some(solution) = is_worth_following.then(|| shooter.lead(target, skill, forecasts)).flatten() {
                let noticed = beliefs.has_in_view(ctx, target) && target.seen_at >= target.noticed_at;
                let intent = self.engage(&shooter, solution, noticed, skill, rng);
                self.engaged = Some((target.id, intent));
                return intent;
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
                return self.engage(&shooter, solution, fires, skill, rng);
            }
        }
        look_around(ctx, beliefs, decision.corner, look)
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
        let level = offset.truncate().length().max(1.0);
        // How fast the direction to the target turns, as yaw and pitch.
        let relative = solution.velocity - beliefs.own.body.velocity;
        let climb =
            (relative.z * level - offset.z * relative.truncate().dot(offset.truncate()) / level) / (range * range);
        let rate =
            Vec2::new(offset.truncate().perp_dot(relative.truncate()) / (level * level), -climb) * 1f32.to_degrees();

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

/// With nobody to shoot at: towards a switch, a noise, the corner that is being watched, or the way ahead.
fn look_around(ctx: &BotContext, beliefs: &Beliefs, corner: Option<Vec3>, look: Look) -> AimIntent {
    let tuning = &ctx.tuning.gaze;
    let now = ctx.now;
    let eye = muzzle(ctx, beliefs);
    let toward = |point: Vec3| Angles::along(point - eye);
    let sensed = beliefs.enemies(now).filter(|enemy| now - enemy.sensed_at < tuning.startled_ms);
    let alarming = sensed.filter(|enemy| corner.is_none() || now - enemy.hurt_me_at < tuning.startled_ms);
    let nearest =
        alarming.map(|enemy| enemy.position).min_by(|a, b| a.distance_squared(eye).total_cmp(&b.distance_squared(eye)));
    match (look, nearest.or(corner)) {
        (Look::Shoot(point), _) => {
            let solution =
                AimSolution { direction: point - eye, point, flight_ms: 0, velocity: Vec3::ZERO, open: true };
            AimIntent {
                shot: Some((solution, ctx.tuning.trigger.switch_tolerance)),
                ..AimIntent::watch(toward(point), 0.0)
            }
        }
        (_, Some(point)) => AimIntent::watch(toward(point), tuning.corner_slack),
        (Look::Sweep(view), None) => AimIntent::watch(view, 0.0),
        (Look::Ahead(point), None) => {
            let view = toward(point);
            let upward =
                if ctx.movement().ladder_speed > 0.0 { tuning.pitch_among_ladders } else { tuning.travel_pitch };
            AimIntent::watch(
                Angles { pitch: view.pitch.clamp(-upward, tuning.travel_pitch), ..view },
                tuning.travel_slack,
            )
        }
        (Look::Anywhere | Look::Must(_), None) => {
            AimIntent::watch(Angles { pitch: 0.0, ..beliefs.own.body.view }, tuning.travel_slack)
        }
    }
}
