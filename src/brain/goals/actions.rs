//! The actions that a host's behaviour tree runs: walking, looking and engaging. None is scored, and each goes only by what
//! the bot believes.

use super::approach::{Approach, go_within, has_reached};
use super::situation::Situation;
use super::travel::MoveRequest;
use crate::brain::context::BotContext;
use crate::brain::memory::Beliefs;
use crate::frame::{Action, ActionKind, Focus, PlayerId, Progress};
use crate::math::{Angles, Millis, Vec3};

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct StartedAction {
    action: Action,
    progress: Progress,
    /// The time of the first frame in which it ran.
    began_at: Option<Millis>,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Actions {
    /// By kind.
    latest: [Option<StartedAction>; 3],
    approach: Approach,
    /// The point to look at in this frame.
    pub gaze: Option<Vec3>,
}

impl Action {
    fn focus(self) -> Focus {
        match self {
            Self::Walk { to: focus, .. } | Self::Look(focus) => focus,
            Self::Engage(player) => Focus::Player(player),
        }
    }
}

impl StartedAction {
    /// How it has ended, if the bot has died, or the player that it is about has died, left or been lost.
    fn outcome(&mut self, ctx: &BotContext, beliefs: &Beliefs) -> Option<Progress> {
        let began_at = *self.began_at.get_or_insert(ctx.now);
        // With an instant respawn, only the announcement tells of a death.
        let has_died = !beliefs.is_alive() || beliefs.news.killed_by_level.is_some();
        let lost = has_died.then_some(Progress::Failed);
        let Focus::Player(id) = self.action.focus() else { return lost };
        let contact = beliefs.contact(id);
        if contact.is_some_and(|contact| contact.died_at == ctx.now) {
            return Some(if self.action.kind() == ActionKind::Engage { Progress::Completed } else { Progress::Failed });
        }
        let known_at = contact.map_or(began_at, |contact| contact.sensed_at.max(began_at));
        let is_lost = ctx.now - known_at > ctx.tuning.control.lost_ms && beliefs.mate_at(ctx, id).is_none();
        lost.or((is_lost || ctx.scoreboard.team_of(id).is_none()).then_some(Progress::Failed))
    }
}

impl Actions {
    fn running(&self, kind: ActionKind) -> Option<Action> {
        self.latest[kind as usize].filter(|started| started.progress.is_live()).map(|started| started.action)
    }

    pub fn all_running(&self) -> impl Iterator<Item = Action> {
        self.latest.iter().flatten().filter(|started| started.progress.is_live()).map(|started| started.action)
    }

    /// Replaces the action of its kind. False if that very one is running already, which then carries on.
    pub fn start(&mut self, action: Action) -> bool {
        let kind = action.kind();
        let before = self.running(kind);
        if before == Some(action) {
            return false;
        }
        // A walk whose end keeps moving is one walk, and must be able to fail.
        if kind == ActionKind::Walk && before.is_none() {
            self.approach = Approach::default();
        }
        self.latest[kind as usize] = Some(StartedAction { action, progress: Progress::Underway, began_at: None });
        true
    }

    /// False if none was running.
    pub fn stop(&mut self, kind: ActionKind) -> bool {
        self.latest[kind as usize].take().is_some_and(|started| started.progress.is_live())
    }

    pub fn progress(&self, kind: ActionKind) -> Option<Progress> {
        self.latest[kind as usize].map(|started| started.progress)
    }

    pub fn engaged(&self) -> Option<PlayerId> {
        if let Action::Engage(player) = self.running(ActionKind::Engage)? { Some(player) } else { None }
    }

    /// Runs in every frame, dead or alive.
    pub fn observe(&mut self, ctx: &BotContext, beliefs: &Beliefs) {
        self.gaze = None;
        for started in self.latest.iter_mut().flatten().filter(|started| started.progress.is_live()) {
            if let Some(outcome) = started.outcome(ctx, beliefs) {
                started.progress = outcome;
            } else if let Action::Look(focus) = started.action {
                let rise = if matches!(focus, Focus::Player(_)) { ctx.movement().eye_height } else { 0.0 };
                self.gaze = beliefs.locate(ctx, focus).map(|point| point + Vec3::Z * rise);
                let turn = |point: Vec3| beliefs.own.body.view.turn_to(Angles::along(point - beliefs.eye(ctx)));
                let is_on = self.gaze.is_some_and(|point| turn(point).length() < ctx.tuning.control.look_tolerance);
                started.progress = if is_on { Progress::Arrived } else { Progress::Underway };
            }
        }
    }

    /// What the walk asks of steering, if one is running, and whether that is to start afresh. `is_current` says that the
    /// latest trip was for a walk.
    pub fn walk(&mut self, situation: &Situation, is_current: bool) -> Option<(MoveRequest, bool)> {
        let Action::Walk { to, radius } = self.running(ActionKind::Walk)? else { return None };
        let point = situation.beliefs.locate(situation.ctx, to);
        let has_failed = is_current && self.approach.review(situation, point, radius);
        let Some(point) = point else { return Some((MoveRequest::Halt, true)) };
        let outcome = match has_reached(situation, point, radius, is_current) {
            true => Progress::Completed,
            false if self.approach.has_given_up(situation) => Progress::Failed,
            false => return Some((go_within(situation, point, radius), has_failed)),
        };
        self.latest[ActionKind::Walk as usize].as_mut()?.progress = outcome;
        None
    }
}
