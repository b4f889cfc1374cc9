//! Taking a host's directions, and saying how they are going.

use super::bot::Bot;
use super::context::{BotContext, FrameContext};
use super::eyes::Eyes;
use crate::frame::{Action, ActionKind, BotControl, Directions, Focus, HostGoal, Patrol, Progress};
use crate::math::Vec3;

impl Bot {
    pub(crate) fn control(&self) -> &BotControl {
        &self.control
    }

    /// A host may set the same again in every frame, or move a leash, which costs no more thought.
    pub(crate) fn set_control(&mut self, control: BotControl) {
        let before = std::mem::replace(&mut self.control, control);
        if before.is_manual != control.is_manual {
            self.goals.drop_goal();
            self.timer.hurry();
        }
        // Where one player was last known to be says nothing of another.
        let center = control.leash.map(|leash| leash.center);
        if matches!(center, Some(Focus::Player(_))) && center != before.leash.map(|leash| leash.center) {
            self.goals.leash = None;
        }
    }

    pub(crate) fn set_patrol(&mut self, patrol: Patrol) {
        self.goals.set_patrol(patrol);
        self.timer.hurry();
    }

    /// How its latest patrol is going, and the stop that it is at or is making for.
    pub(crate) fn patrol_status(&self) -> Option<(Progress, u32)> {
        self.goals.selector.patrol.status(self.goals.selector.current.goal)
    }

    /// False if it has no room for another.
    pub(crate) fn set_host_goal(&mut self, goal: HostGoal) -> bool {
        self.goals.selector.host.set(goal)
    }

    pub(crate) fn remove_host_goal(&mut self, id: u32) {
        self.goals.selector.host.remove(id);
    }

    pub(crate) fn host_goal_progress(&self, id: u32) -> Option<Progress> {
        self.goals.selector.host.progress(id, self.goals.selector.current.goal)
    }

    pub(crate) fn start_action(&mut self, action: Action) {
        let was_walking = self.action_progress(ActionKind::Walk).is_some_and(Progress::is_live);
        let is_new = self.goals.actions.start(action);
        self.timer.hurry_if(is_new && action.kind() == ActionKind::Walk && !was_walking);
    }

    pub(crate) fn stop_action(&mut self, kind: ActionKind) {
        let was_running = self.goals.actions.stop(kind);
        self.timer.hurry_if(was_running && kind == ActionKind::Walk);
    }

    pub(crate) fn action_progress(&self, kind: ActionKind) -> Option<Progress> {
        self.goals.actions.progress(kind)
    }

    pub(crate) fn directions(&self) -> Directions {
        Directions {
            control: self.control,
            patrol: self.goals.selector.patrol.remainder(),
            goals: self.goals.selector.host.live().collect(),
            actions: self.goals.actions.all_running().collect(),
        }
    }

    /// Whether a point is in its view, going by the doors and the smoke that it knows of.
    pub(crate) fn sees(&self, frame: &FrameContext, point: Vec3) -> bool {
        let beliefs = &self.memory.beliefs;
        let ctx = BotContext { frame: *frame, tuning: self.tuning(), control: &self.control, forced_target: None };
        beliefs.is_alive()
            && Eyes::new(&ctx, &beliefs.own.body, beliefs.scene(frame), &beliefs.smoke.volumes).sees(point)
    }
}
