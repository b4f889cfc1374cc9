//! A host's control over each bot: checking what it asks, and passing that on.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::log::Input;
use super::validate::{DAY_MS, LARGEST, check_within};
use super::{Handle, Session, SessionError, validate};
use crate::frame::{
    Action, ActionKind, BotControl, Directions, Focus, HostGoal, MAX_HOST_GOALS, MAX_PATROL_STOPS, Patrol, PlayerId,
    Progress,
};
use crate::math::Vec3;

const HIGHEST_SCORE: f32 = 1000.0;
const NO_ROOM: SessionError = SessionError::Full("goals for this bot");

type Checked = Result<(), SessionError>;

fn check_yaw(what: &str, yaw: Option<f32>) -> Checked {
    check_within(what, yaw.unwrap_or(0.0), -LARGEST, LARGEST)
}

fn check_patrol(patrol: &Patrol) -> Checked {
    check_within("a patrol's number of stops", patrol.stops.len(), 0, MAX_PATROL_STOPS)?;
    check_within("a patrol's first stop", patrol.first_stop as usize, 0, patrol.stops.len().saturating_sub(1))?;
    for (index, stop) in patrol.stops.iter().enumerate() {
        validate::check_point(format_args!("the place of stop {index}"), stop.place)?;
        check_within("a stop's wait_ms", stop.wait_ms, 0, DAY_MS)?;
        check_yaw("a stop's facing", stop.facing)?;
    }
    Ok(())
}

impl Session {
    fn check_other_player(&self, what: &str, bot: Handle, player: PlayerId) -> Checked {
        validate::check_player_id(what, player, &self.settings)?;
        match self.bot(bot)?.player() == player {
            true => Err(SessionError::Invalid(format!("{what} is {player}, which is the bot itself"))),
            false => Ok(()),
        }
    }

    fn check_focus(&self, what: &str, bot: Handle, focus: Focus) -> Checked {
        match focus {
            Focus::Place(place) => validate::check_point(format_args!("{what}'s place"), place),
            Focus::Player(player) => self.check_other_player(what, bot, player),
        }
    }

    fn check_control(&self, bot: Handle, control: &BotControl) -> Checked {
        control.target.map_or(Ok(()), |player| self.check_other_player("the target", bot, player))?;
        if let Some(leash) = control.leash {
            self.check_focus("the leash", bot, leash.center)?;
            check_within("the leash's radius", leash.radius, 0.0, LARGEST)?;
        }
        check_within("pace", control.pace, BotControl::SLOWEST_PACE, 1.0)?;
        check_within("fight_pace", control.fight_pace, BotControl::SLOWEST_PACE, 1.0)?;
        check_yaw("facing", control.facing)?;
        check_within("sight_range", control.sight_range.unwrap_or(0.0), 0.0, LARGEST)?;
        check_within("hearing_range", control.hearing_range.unwrap_or(0.0), 0.0, LARGEST)?;
        check_within("field_of_view", control.field_of_view.unwrap_or(1.0), 1.0, 360.0)
    }

    fn check_goal(&self, bot: Handle, goal: &HostGoal) -> Checked {
        self.check_focus("the goal", bot, goal.focus)?;
        check_within("the goal's radius", goal.radius, 0.0, LARGEST)?;
        check_within("the goal's score_per_second", goal.score_per_second, 0.0, HIGHEST_SCORE)?;
        check_within("the goal's stay_ms", goal.stay_ms.unwrap_or(0), 0, DAY_MS)
    }

    fn check_action(&self, bot: Handle, action: Action) -> Checked {
        match action {
            Action::Walk { to, radius } => {
                self.check_focus("the walk", bot, to)?;
                check_within("the walk's radius", radius, 0.0, LARGEST)
            }
            Action::Look(focus) => self.check_focus("the look", bot, focus),
            Action::Engage(player) => self.check_other_player("the player to engage", bot, player),
        }
    }

    pub fn control(&self, bot: Handle) -> Result<BotControl, SessionError> {
        Ok(*self.bot(bot)?.control())
    }

    pub fn set_control(&mut self, bot: Handle, control: BotControl) -> Checked {
        self.log(Input::SetControl(bot, control));
        self.check_control(bot, &control)?;
        self.bot_mut(bot).map(|bot| bot.set_control(control))
    }

    /// Replaces a bot's patrol.
    pub fn set_patrol(&mut self, bot: Handle, patrol: Patrol) -> Checked {
        // One that is too long would swamp the log.
        check_patrol(&patrol)?;
        self.log(Input::SetPatrol(bot, Cow::Borrowed(&patrol)));
        self.bot_mut(bot).map(|bot| bot.set_patrol(patrol))
    }

    /// How a bot's patrol is going, and the stop that it is at or is making for. `None` if it has none.
    pub fn patrol_status(&self, bot: Handle) -> Result<Option<(Progress, u32)>, SessionError> {
        Ok(self.bot(bot)?.patrol_status())
    }

    /// Changes the bot's live goal of that id, or else adds one. It is weighed when the bot next deliberates.
    pub fn set_goal(&mut self, bot: Handle, goal: HostGoal) -> Checked {
        self.log(Input::SetGoal(bot, goal));
        self.check_goal(bot, &goal)?;
        self.bot_mut(bot)?.set_host_goal(goal).then_some(()).ok_or(NO_ROOM)
    }

    /// It is no error if the bot has no such goal.
    pub fn remove_goal(&mut self, bot: Handle, id: u32) -> Checked {
        self.log(Input::RemoveGoal(bot, id));
        self.bot_mut(bot).map(|bot| bot.remove_host_goal(id))
    }

    /// `None` if the bot has no such goal.
    pub fn goal_progress(&self, bot: Handle, id: u32) -> Result<Option<Progress>, SessionError> {
        Ok(self.bot(bot)?.host_goal_progress(id))
    }

    /// Replaces the bot's action of the same kind. One that is running already carries on.
    pub fn start_action(&mut self, bot: Handle, action: Action) -> Checked {
        self.log(Input::StartAction(bot, action));
        self.check_action(bot, action)?;
        self.bot_mut(bot).map(|bot| bot.start_action(action))
    }

    pub fn stop_action(&mut self, bot: Handle, kind: ActionKind) -> Checked {
        self.log(Input::StopAction(bot, kind));
        self.bot_mut(bot).map(|bot| bot.stop_action(kind))
    }

    /// `None` if none of that kind has been started since the last was stopped.
    pub fn action_progress(&self, bot: Handle, kind: ActionKind) -> Result<Option<Progress>, SessionError> {
        Ok(self.bot(bot)?.action_progress(kind))
    }

    /// Whether a point is in a bot's view, going by the doors and the smoke that it knows of.
    pub fn sees(&self, bot: Handle, point: Vec3) -> Result<bool, SessionError> {
        validate::check_point("the point", point)?;
        let bot = self.bot(bot)?;
        let knowledge = &self.classes[usize::from(bot.class())].knowledge;
        Ok(bot.sees(&crate::brain::FrameContext { knowledge, ..self.frame_context() }, point))
    }

    /// All that has been asked of a bot through these calls, and is not over.
    pub fn directions(&self, bot: Handle) -> Result<Directions, SessionError> {
        Ok(self.bot(bot)?.directions())
    }

    /// Asks all of that, one call after another. If any would be refused, none is made.
    pub fn direct(&mut self, bot: Handle, directions: &Directions) -> Checked {
        self.check_control(bot, &directions.control)?;
        check_patrol(&directions.patrol)?;
        directions.goals.iter().try_for_each(|goal| self.check_goal(bot, goal))?;
        directions.actions.iter().try_for_each(|action| self.check_action(bot, *action))?;
        let held = self.directions(bot)?.goals;
        let ids: BTreeSet<u32> = held.iter().chain(&directions.goals).map(|goal| goal.id).collect();
        if ids.len() > MAX_HOST_GOALS {
            return Err(NO_ROOM);
        }
        self.set_control(bot, directions.control)?;
        self.set_patrol(bot, directions.patrol.clone())?;
        directions.goals.iter().try_for_each(|goal| self.set_goal(bot, *goal))?;
        directions.actions.iter().try_for_each(|action| self.start_action(bot, *action))
    }
}
