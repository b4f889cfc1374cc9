//! Passes names and lines of chat to `chat`, and carries out what it makes of them.

use super::log::Input;
use super::{Session, SessionError, validate};
use crate::chat::{self, ChatContext, ChatScope, Effect, Response};
use crate::frame::{PlayerId, Remark};

impl Session {
    /// The name by which others can speak to a player, or of one, and that replays show.
    pub fn set_name(&mut self, player: PlayerId, name: &str) -> Result<(), SessionError> {
        validate::check_text("a name", name.as_bytes())?;
        self.log(Input::SetName(player, name.into()));
        validate::check_player_id("the player", player, &self.settings)?;
        self.record_name(player, name);
        self.state.chat.set_name(player, name);
        Ok(())
    }

    /// What the bots said in the last step.
    pub fn remarks(&self) -> &[Remark] {
        &self.state.chat.said
    }

    /// Tells the bots, and any recording, of a line of chat. The bots act only on what a person says to their own
    /// team, or to one of them.
    pub fn hear_chat(&mut self, speaker: PlayerId, scope: ChatScope, text: &str) -> Result<(), SessionError> {
        validate::check_text("a line of chat", text.as_bytes())?;
        self.log(Input::HearChat(speaker, scope, text.into()));
        validate::check_player_id("the speaker", speaker, &self.settings)?;
        self.record_chat(speaker, scope, text);
        let Some(Response { effect, mut answer }) = self.with_chat(|ctx| chat::respond(ctx, speaker, scope, text))
        else {
            return Ok(());
        };
        match effect {
            Effect::None => {}
            Effect::Leader { team, leader } => self.state.chat.set_leader(team, leader),
            Effect::Declare { team, stance } => {
                self.state.radio.declare((speaker, team), stance, self.state.snapshot.time)
            }
            Effect::Order { listeners, order, thing } => {
                listeners.iter().for_each(|id| self.instruct(*id, order));
                answer = self.with_chat(|ctx| chat::acknowledgement(ctx, speaker, &listeners, &order, &thing));
            }
        }
        if let Some((bot, text)) = answer {
            self.tell_team(bot, &text);
        }
        Ok(())
    }

    /// Has a bot say what it is doing.
    pub(super) fn report(&mut self, bot: PlayerId) {
        if let Some(text) = self.with_chat(|ctx| chat::status_report(ctx, bot)) {
            self.tell_team(bot, &text);
        }
    }

    fn tell_team(&mut self, speaker: PlayerId, text: &str) {
        let state = &mut self.state;
        if let Some(bot) = state.bots.get(state.seats[usize::from(speaker)]) {
            state.chat.tell_team(state.snapshot.time, bot, text);
        }
    }

    fn with_chat<R>(&self, work: impl FnOnce(&ChatContext) -> R) -> R {
        let state = &self.state;
        let frame = self.frame_context();
        work(&ChatContext { frame, snapshot: &state.snapshot, chat: &state.chat, bot_of: &|id| self.bot_playing(id) })
    }
}
