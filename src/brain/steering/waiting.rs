//! Waiting for a door, a lift or a gap in a crusher's round, and giving up on one that does not come.

use super::follower::{MoverWait, PathFollower};
use super::platforms::is_docked;
use crate::brain::context::BotContext;
use crate::brain::lesson::Harm;
use crate::brain::memory::Beliefs;
use crate::collision::Target;
use crate::level::{Activation, ModelId, MoverMotion};
use crate::math::{Vec3, millis};
use crate::movement;
use crate::nav::{BLOCKING, Link, PenaltySubject, Travel, Waypoint};

/// A door's place is this many player widths smaller than what it blocks, so that a bot which touches it is outside.
const DOOR_INSET: f32 = 0.25;

pub enum WaitState {
    /// No mover is in the way.
    Free,
    Waiting,
    GaveUp(ModelId),
}

impl PathFollower {
    /// The door that is in the way, or the platform that `link` needs and that is not there.
    fn awaited_mover(
        &self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        leg: [Waypoint; 2],
        link: Option<&Link>,
    ) -> Option<ModelId> {
        let body = &beliefs.own.body;
        if let Some(link) = link.filter(|link| !link.works_switch()) {
            return [link.reaches, link.leaves].into_iter().find(|end| !is_docked(ctx, beliefs, *end))?.platform();
        } else if leg.iter().all(|waypoint| waypoint.travel != Travel::Door) {
            return None;
        }
        let rules = ctx.movement();
        let beyond =
            self.path.waypoints().get(self.next + 1).filter(|_| leg[1].position.distance(body.origin) < ctx.width());
        let from = body.origin + Vec3::Z * 0.5 * rules.step_height;
        [Some(&leg[1]), beyond].into_iter().flatten().find_map(|waypoint| {
            let ahead = (waypoint.position - body.origin).with_z(0.0).normalize_or_zero() * ctx.width();
            match beliefs.scene(ctx).sweep(from, from + ahead, movement::hull(rules, body), BLOCKING).target {
                Target::Mover(model) => Some(model),
                _ => None,
            }
        })
    }

    /// Whether the bot is held up by a mover, and whether to go on waiting. It learns from one that it gives up on.
    pub fn watch_movers(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        leg: [Waypoint; 2],
        link: Option<&Link>,
    ) -> WaitState {
        let tuning = &ctx.tuning.movers;
        let timed = self.timed_hold.map(|(index, _)| index);
        let awaited = || self.awaited_mover(ctx, beliefs, leg, link).and_then(|model| ctx.knowledge.mover_index(model));
        let Some(index) = timed.or_else(awaited) else { return WaitState::Free };
        let mover = &ctx.knowledge.mover_entities[index];
        let model = mover.model;
        let origin = beliefs.own.body.origin;
        // The two leaves of a door are two movers, and one wait.
        let is_same = |wait: &MoverWait| wait.model == model || wait.place.distance(origin) < ctx.width();
        let goes_on = self.mover_wait.filter(|wait| is_same(wait) && ctx.now - wait.latest < tuning.lateness_ms);
        let (since, place) = goes_on.map_or((ctx.now, origin), |wait| (wait.since, wait.place));
        self.mover_wait = Some(MoverWait { model, place, since, latest: ctx.now });

        let clock = &beliefs.mover_clocks[index];
        let round_ms = millis(clock.round_seconds(mover));
        let switch = self.operated.filter(|switch| {
            switch.starts(ctx, model) && since <= switch.operated_at + switch.patience_ms(ctx) + round_ms
        });
        let asked_at = switch.map_or(since, |switch| switch.operated_at.min(since));
        let due_at = switch.map_or(since, |switch| since.max(switch.operated_at + switch.patience_ms(ctx)));
        let is_at_rest = beliefs.movers[index].origin == mover.rest;
        let has_stirred = clock.moved_at >= asked_at;
        let is_held_up = ctx.now - clock.moved_at > millis(mover.wait_seconds()) + tuning.lateness_ms;
        let patience = match mover.activation {
            Activation::Always => (tuning.rounds_awaited * round_ms as f32) as i64,
            // Whoever stands on a lift, which may be the bot itself, can keep it from coming back.
            _ if is_held_up || self.location.on_mover == Some(model) => 0,
            // It has shut again, or nobody has asked it to open.
            Activation::Switch if is_at_rest => 0,
            _ => round_ms,
        };
        if ctx.now < due_at + patience + tuning.lateness_ms {
            return WaitState::Waiting;
        }
        self.mover_wait = None;
        self.operated = None;
        let is_idle = !has_stirred && (is_at_rest || mover.activation == Activation::Always);
        let idle_mover = Some(model).filter(|_| is_idle);
        let hull = ctx.movement().hull;
        let inset = Vec3::new(-DOOR_INSET, -DOOR_INSET, 0.0) * ctx.width();
        let (subject, harm) = match (switch, self.timed_hold) {
            (Some(switch), _) if is_idle => {
                (PenaltySubject::Switch(switch.bounds), switch.harm_if_dead(ctx, &self.lessons))
            }
            // A player may be keeping the lift away, or may have made the bot late for its door.
            _ if self.is_excused(ctx, beliefs, asked_at) || (link.is_some() && !is_idle) => {
                return WaitState::GaveUp(model);
            }
            (None, None) if mover.activation == Activation::Switch => return WaitState::GaveUp(model),
            (Some(switch), _) => (PenaltySubject::Switch(switch.bounds), Harm::Delay),
            (None, Some((_, swept))) => {
                let harm = if matches!(mover.motion, MoverMotion::Train { .. }) { Harm::Delay } else { Harm::Broken };
                (PenaltySubject::Ground(swept.touched_by(hull).grown(inset)), harm)
            }
            (None, None) if link.is_some() => (PenaltySubject::Platform(model), Harm::Broken),
            (None, None) => {
                (PenaltySubject::Ground(mover.bounds.moved(mover.rest).touched_by(hull).grown(inset)), Harm::Broken)
            }
        };
        self.lessons.learn(ctx, subject, harm, idle_mover);
        WaitState::GaveUp(model)
    }
}
