//! Players' names, the footprints that their orders refer to, and what the bots are about to say.

use std::fmt::Display;
use std::sync::Arc;

use arrayvec::{ArrayString, ArrayVec};

use super::pacing::{Callout, CalloutPacing};
use super::phrasebook::{Phrasebook, Said, Saying};
use super::places::Footprints;
use super::small_talk::SmallTalk;
use super::words::plain;
use crate::brain::{Bot, FrameContext, Tuning};
use crate::frame::{BodyFlags, Life, Player, PlayerId, Remark, Snapshot};
use crate::math::{Millis, Rng};

/// No team, red and blue. Any other gets its place when it first needs one.
const USUAL_TEAMS: usize = 3;
const MAX_REMARKS: usize = 32;
/// Footprints are kept for so many people.
const MAX_PEOPLE: usize = 64;

type PlayerName = ArrayString<47>;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Chat {
    /// By player.
    names: Vec<PlayerName>,
    /// By team.
    leaders: Vec<Option<PlayerId>>,
    /// In the last step.
    pub said: ArrayVec<Remark, MAX_REMARKS>,
    typing: ArrayVec<(Millis, Remark), MAX_REMARKS>,
    footprints: Box<ArrayVec<(PlayerId, Footprints), MAX_PEOPLE>>,
    small_talk: SmallTalk,
    #[serde(skip, default = "Phrasebook::blank")]
    book: Arc<Phrasebook>,
    /// By team.
    pacing: Vec<CalloutPacing>,
}

pub trait BotFinder {
    fn bot_of(&self, player: PlayerId) -> Option<&Bot>;
}

/// The game as chat sees it.
pub struct ChatContext<'a> {
    /// For class 0.
    pub frame: FrameContext<'a>,
    pub snapshot: &'a Snapshot,
    pub chat: &'a Chat,
    pub bots: &'a dyn BotFinder,
}

impl ChatContext<'_> {
    pub fn bot_of(&self, player: PlayerId) -> Option<&Bot> {
        self.bots.bot_of(player)
    }

    /// One of a saying's lines. The time picks it, so that a match repeats.
    pub fn say(&self, saying: Saying, values: &[(&str, &dyn Display)]) -> Said {
        let pick = Rng::new(self.snapshot.time.cast_unsigned(), saying as u64).bits() as u16;
        self.chat.book.say(saying, pick.into(), values)
    }

    pub fn is_person(&self, player: &Player) -> bool {
        player.life != Life::Absent && !player.body.flags.contains(BodyFlags::BOT) && self.bot_of(player.id).is_none()
    }

    pub fn people(&self, team: u32) -> impl Iterator<Item = &Player> {
        self.snapshot.players.iter().filter(move |player| player.team == team && self.is_person(player))
    }

    /// The session's bots that are in the game for a team.
    pub fn bots(&self, team: u32) -> impl Iterator<Item = (&Player, &Bot)> {
        let members = self.snapshot.players.iter().filter(move |it| it.team == team && it.life != Life::Absent);
        members.filter_map(|player| Some((player, self.bot_of(player.id)?)))
    }
}

/// As much of the text as fits, without colour codes or control characters.
pub fn shortened<const BYTES: usize>(text: &str) -> ArrayString<BYTES> {
    let mut kept = ArrayString::new();
    let _ = plain(text).try_for_each(|letter| kept.try_push(letter));
    kept
}

fn of_team<T: Default>(by_team: &mut Vec<T>, team: u32) -> &mut T {
    by_team.resize_with(by_team.len().max(team as usize + 1), T::default);
    &mut by_team[team as usize]
}

impl Chat {
    pub fn new(players: usize, rng: Rng) -> Self {
        let small_talk = SmallTalk::new(rng);
        Self {
            names: vec![PlayerName::new(); players],
            leaders: vec![None; USUAL_TEAMS],
            said: ArrayVec::new(),
            typing: ArrayVec::new(),
            footprints: Box::default(),
            book: small_talk.phrasebook().clone(),
            small_talk,
            pacing: vec![CalloutPacing::default(); USUAL_TEAMS],
        }
    }

    pub fn phrasebook(&self) -> &Phrasebook {
        &self.book
    }

    pub(crate) fn shared_phrasebook(&self) -> &Arc<Phrasebook> {
        &self.book
    }

    pub fn set_phrasebook(&mut self, book: Arc<Phrasebook>) {
        self.small_talk.set_phrasebook(book.clone());
        self.book = book;
    }

    /// Gives a deserialised chat the phrasebook that it had, which serialising leaves out.
    pub(crate) fn reattach_phrasebook(&mut self, book: Arc<Phrasebook>) {
        self.small_talk.reattach_phrasebook(book.clone());
        self.book = book;
    }

    pub fn pacing(&self, team: u32) -> &CalloutPacing {
        // Nobody calls out to those on no team, so their pacing is always a fresh one.
        self.pacing.get(team as usize).unwrap_or(&self.pacing[0])
    }

    pub fn name(&self, player: PlayerId) -> &str {
        &self.names[usize::from(player)]
    }

    pub fn set_name(&mut self, player: PlayerId, name: &str) {
        self.names[usize::from(player)] = shortened(name);
    }

    pub fn leader(&self, team: u32) -> Option<PlayerId> {
        *self.leaders.get(team as usize)?
    }

    pub fn set_leader(&mut self, team: u32, leader: Option<PlayerId>) {
        *of_team(&mut self.leaders, team) = leader;
    }

    pub fn footprints(&self, person: PlayerId) -> Footprints {
        self.footprints.iter().find(|(id, _)| *id == person).map(|(_, prints)| prints.clone()).unwrap_or_default()
    }

    /// With too much waiting to be said already, the remark is dropped.
    fn queue(&mut self, tuning: &Tuning, now: Millis, remark: Remark) {
        let tuning = &tuning.chat;
        let _ = self.typing.try_push((now + tuning.typing_ms + tuning.queue_ms * self.typing.len() as Millis, remark));
    }

    /// A phrasebook may leave a saying empty, and the bot then says nothing.
    pub fn tell(&mut self, now: Millis, bot: &Bot, text: &str, team_only: bool) {
        if !text.is_empty() {
            self.queue(bot.tuning(), now, Remark { speaker: bot.player(), team_only, text: shortened(text) });
        }
    }

    pub fn call_out(&mut self, now: Millis, bot: &Bot, callout: &Callout) {
        of_team(&mut self.pacing, callout.team).note(now, callout);
        self.tell(now, bot, &callout.text, true);
    }

    /// Takes in a frame: follows people, reacts to events, and moves what has been typed into `said`.
    pub fn update<'a>(&mut self, snapshot: &Snapshot, bot_of: impl Fn(PlayerId) -> Option<&'a Bot>) {
        let is_there = |id: PlayerId| snapshot.player_in_game(id).is_some();
        self.footprints.retain(|(id, _)| is_there(*id));
        self.leaders.iter_mut().for_each(|leader| *leader = leader.filter(|id| is_there(*id)));
        let people = snapshot
            .players
            .iter()
            .filter(|player| !player.body.flags.contains(BodyFlags::BOT) && player.life != Life::Absent);
        for person in people.filter(|player| bot_of(player.id).is_none()) {
            match self.footprints.iter_mut().find(|(id, _)| *id == person.id) {
                Some((_, prints)) => prints.follow(person),
                None => drop(self.footprints.try_push((person.id, Footprints::default()))),
            }
        }
        for event in &snapshot.events {
            let chatty = |id| bot_of(id).filter(|bot| bot.settings().chatty).map(Bot::tuning);
            if let Some(remark) = self.small_talk.react_tuned(event, snapshot.time, chatty)
                && let Some(tuning) = chatty(remark.speaker)
            {
                self.queue(tuning, snapshot.time, Remark { text: shortened(&remark.text), ..remark });
            }
        }
        let due = |(at, _): &(Millis, Remark)| *at <= snapshot.time;
        self.said.extend(
            self.typing.iter().filter(|line| due(line) && bot_of(line.1.speaker).is_some()).map(|(_, remark)| *remark),
        );
        self.typing.retain(|line| !due(line));
    }
}
