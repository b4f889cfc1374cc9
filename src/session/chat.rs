//! Passes names and lines of chat to `chat`, and carries out what it makes of them.

use std::sync::Arc;

use super::log::Input;
use super::{Session, SessionError, validate};
use crate::brain::Bot;
use crate::chat::{self, BotFinder, ChatContext, ChatScope, Effect, Phrasebook, Response};
use crate::frame::{PlayerId, Remark};

impl BotFinder for Session {
    fn bot_of(&self, player: PlayerId) -> Option<&Bot> {
        self.bot_playing(player)
    }
}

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
    /// team, or to one of them. In open chat they only return a greeting.
    pub fn hear_chat(&mut self, speaker: PlayerId, scope: ChatScope, text: &str) -> Result<(), SessionError> {
        validate::check_text("a line of chat", text.as_bytes())?;
        self.log(Input::HearChat(speaker, scope, text.into()));
        validate::check_player_id("the speaker", speaker, &self.settings)?;
        self.record_chat(speaker, scope, text);
        let heard = self.with_chat(|ctx| chat::hear(ctx, speaker, scope, text));
        let is_alone = heard.len() == 1;
        for heard in heard {
            if let Some(response) = self.with_chat(|ctx| chat::respond(ctx, speaker, scope, heard, is_alone)) {
                self.carry_out(speaker, response, scope != ChatScope::All);
            }
        }
        Ok(())
    }

    /// What the bots understand and say from now on. It is English at first.
    pub fn set_phrasebook(&mut self, book: Arc<Phrasebook>) {
        self.log(Input::SetPhrasebook(book.file().into(), book.is_ascii()));
        self.state.chat.set_phrasebook(book);
    }

    fn carry_out(&mut self, speaker: PlayerId, Response { effect, mut answer }: Response, team_only: bool) {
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
            self.tell(bot, &text, team_only);
        }
    }

    /// Has a bot say what it is doing.
    pub(super) fn report(&mut self, bot: PlayerId) {
        if let Some(text) = self.with_chat(|ctx| chat::status_report(ctx, bot)) {
            self.tell(bot, &text, true);
        }
    }

    /// Has each team's bots tell its people any news.
    pub(super) fn call_out(&mut self) {
        for team in 1..self.state.radio.team_count() {
            let Some(callout) = self.with_chat(|ctx| chat::next_callout(ctx, team)) else { continue };
            let state = &mut self.state;
            if let Some(bot) = state.bots.get(state.seats[usize::from(callout.speaker)]) {
                state.chat.call_out(state.snapshot.time, bot, &callout);
            }
        }
    }

    fn tell(&mut self, speaker: PlayerId, text: &str, team_only: bool) {
        let state = &mut self.state;
        if let Some(bot) = state.bots.get(state.seats[usize::from(speaker)]) {
            state.chat.tell(state.snapshot.time, bot, text, team_only);
        }
    }

    fn with_chat<R>(&self, work: impl FnOnce(&ChatContext) -> R) -> R {
        let state = &self.state;
        let frame = self.frame_context();
        work(&ChatContext { frame, snapshot: &state.snapshot, chat: &state.chat, bots: self })
    }
}
