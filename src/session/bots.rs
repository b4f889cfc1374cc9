//! Adding, changing and questioning bots.

use std::sync::Arc;

use super::log::Input;
use super::{BotSettings, Handle, Session, SessionError, validate};
use crate::brain::{Bot, Controller, Tuning};
use crate::frame::{Accuracy, Belief, Choice, DebugLine, Explanation, PlayerId, Trouble};
use crate::math::{Rng, Vec3};
use crate::nav::AreaCosts;

const STALE: SessionError = SessionError::StaleHandle("bot");

fn check(bot: &BotSettings) -> Result<Controller, SessionError> {
    let traits = &bot.personality;
    validate::check_within("a bot's skill", bot.skill, 1.0, 5.0)?;
    validate::check_within("a bot's aggression", traits.aggression, -1.0, 1.0)?;
    validate::check_within("a bot's reaction", traits.reaction, -1.0, 1.0)?;
    validate::check_within("a bot's hand", traits.hand, -1.0, 1.0)?;
    Ok(if bot.adaptive { Controller::AdaptiveBot(bot.skill) } else { Controller::Bot })
}

impl Session {
    pub fn add_bot(&mut self, settings: BotSettings) -> Result<Handle, SessionError> {
        self.log(Input::AddBot(settings));
        let player = settings.player;
        let controller = check(&settings)?;
        validate::check_player_id("a bot's player", player, &self.settings)?;
        if self.bot_playing(player).is_some() {
            return Err(SessionError::Invalid(format!("player {player} already has a bot")));
        }
        let bot = Bot::new(&self.knowledge, settings, Rng::new(self.settings.seed, player.into()));
        let handle = self.state.bots.insert(&mut self.generations, bot).ok_or(SessionError::Full("bots"))?;
        self.state.scoreboard.seat(player, controller);
        self.state.seats[usize::from(player)] = handle;
        Ok(handle)
    }

    pub fn remove_bot(&mut self, bot: Handle) -> Result<(), SessionError> {
        self.log(Input::RemoveBot(bot));
        let player = self.bot(bot)?.player();
        self.state.bots.remove(bot);
        self.state.scoreboard.seat(player, Controller::Person);
        self.state.commands.retain(|command| command.bot != bot);
        Ok(())
    }

    pub fn bot_settings(&self, bot: Handle) -> Result<BotSettings, SessionError> {
        Ok(*self.bot(bot)?.settings())
    }

    /// Changes a bot's skill and personality. What it has learned stays.
    pub fn retune_bot(&mut self, bot: Handle, settings: BotSettings) -> Result<(), SessionError> {
        self.log(Input::RetuneBot(bot, settings));
        let player = self.bot(bot)?.player();
        let controller = check(&settings)?;
        if player != settings.player {
            return Err(SessionError::Invalid(format!(
                "the bot plays as {player}, and cannot become {}",
                settings.player
            )));
        }
        let bot = self.state.bots.get_mut(bot).ok_or(STALE)?;
        bot.retune(settings);
        self.state.scoreboard.seat(player, controller);
        self.state.scoreboard.tune(player, bot.tuning());
        Ok(())
    }

    /// Gives a bot the numbers that shape its behaviour, in place of the defaults. What it has learned stays.
    pub fn set_tuning(&mut self, bot: Handle, tuning: Arc<Tuning>) -> Result<(), SessionError> {
        self.log(Input::SetTuning(bot, tuning.changes()));
        let bot = self.state.bots.get_mut(bot).ok_or(STALE)?;
        self.state.scoreboard.tune(bot.player(), &tuning);
        bot.set_tuning(&self.knowledge, tuning);
        Ok(())
    }

    pub fn tuning(&self, bot: Handle) -> Result<&Tuning, SessionError> {
        Ok(self.bot(bot)?.tuning())
    }

    /// Sends a bot to a place, where it then stays; or with `None` lets it go its own way again.
    pub fn send_bot(&mut self, bot: Handle, place: Option<Vec3>) -> Result<(), SessionError> {
        self.log(Input::SendBot(bot, place));
        place.map_or(Ok(()), |place| validate::check_point("the destination", place))?;
        self.bot_mut(bot)?.send_to(place);
        Ok(())
    }

    /// Sets what a bot's paths pay for each kind of area.
    pub fn set_area_costs(&mut self, bot: Handle, costs: AreaCosts) -> Result<(), SessionError> {
        self.log(Input::SetAreaCosts(bot, costs));
        validate::check_costs(&costs)?;
        self.bot_mut(bot)?.set_area_costs(costs);
        Ok(())
    }

    pub fn area_costs(&self, bot: Handle) -> Result<AreaCosts, SessionError> {
        Ok(self.bot(bot)?.area_costs())
    }

    pub(super) fn bot(&self, bot: Handle) -> Result<&Bot, SessionError> {
        self.state.bots.get(bot).ok_or(STALE)
    }

    pub(super) fn bot_mut(&mut self, bot: Handle) -> Result<&mut Bot, SessionError> {
        self.state.bots.get_mut(bot).ok_or(STALE)
    }

    pub fn explain(&self, bot: Handle) -> Result<Explanation, SessionError> {
        Ok(self.bot(bot)?.explain(&self.knowledge))
    }

    /// The bots whose trouble began, changed or ended when they last thought, by player. One that still wants to
    /// respawn is listed again every few seconds.
    pub fn trouble_news(&self) -> impl Iterator<Item = (Handle, PlayerId, Option<Trouble>)> + Clone {
        self.commands().iter().filter_map(|command| {
            let trouble = self.state.bots.get(command.bot)?.trouble_told_at(self.state.thought_at?)?;
            Some((command.bot, command.player, trouble))
        })
    }

    /// All that a bot weighed when it last deliberated, the best first.
    pub fn choices(&self, bot: Handle) -> Result<&[Choice], SessionError> {
        Ok(self.bot(bot)?.choices())
    }

    pub fn beliefs(&self, bot: Handle) -> Result<impl Iterator<Item = Belief>, SessionError> {
        Ok(self.bot(bot)?.beliefs(&self.knowledge))
    }

    pub fn accuracy(&self, bot: Handle) -> Result<impl Iterator<Item = Accuracy>, SessionError> {
        Ok(self.bot(bot)?.accuracy())
    }

    pub fn debug_lines(&self, bot: Handle) -> Result<impl Iterator<Item = DebugLine>, SessionError> {
        Ok(self.bot(bot)?.debug_lines(&self.knowledge))
    }
}
