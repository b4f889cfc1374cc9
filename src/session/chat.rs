//! Players' names, the footprints that their orders refer to, and what the bots are about to say.

use arrayvec::{ArrayString, ArrayVec};

use crate::brain::Bot;
use crate::brain::talk::{Footprints, SmallTalk, plain};
use crate::frame::{BodyFlags, Life, PlayerId, Remark, Snapshot};
use crate::math::{Millis, Rng};

/// A bot takes this long to type, and a second one this much longer.
const TYPING_MS: (Millis, Millis) = (700, 400);
const MOST_REMARKS: usize = 32;
/// Footprints are kept for so many people.
const MOST_PEOPLE: usize = 64;

pub type Name = ArrayString<47>;

#[derive(Clone)]
pub struct Chat {
    /// By player.
    pub names: Vec<Name>,
    /// By team.
    pub leaders: [Option<PlayerId>; 3],
    /// In the last step.
    pub said: ArrayVec<Remark, MOST_REMARKS>,
    typing: ArrayVec<(Millis, Remark), MOST_REMARKS>,
    footprints: Box<ArrayVec<(PlayerId, Footprints), MOST_PEOPLE>>,
    small_talk: SmallTalk,
}

/// As much of the text as fits, without colour codes or control characters.
pub fn shortened<const BYTES: usize>(text: &str) -> ArrayString<BYTES> {
    let mut kept = ArrayString::new();
    let _ = plain(text).try_for_each(|letter| kept.try_push(letter));
    kept
}

impl Chat {
    pub fn new(players: usize, rng: Rng) -> Self {
        Self {
            names: vec![Name::new(); players],
            leaders: [None; 3],
            said: ArrayVec::new(),
            typing: ArrayVec::new(),
            footprints: Box::default(),
            small_talk: SmallTalk::new(rng),
        }
    }

    pub fn footprints(&self, person: PlayerId) -> Footprints {
        self.footprints.iter().find(|(id, _)| *id == person).map(|(_, prints)| prints.clone()).unwrap_or_default()
    }

    /// With too much waiting to be said already, the remark is dropped.
    fn queue(&mut self, now: Millis, remark: Remark) {
        let _ = self.typing.try_push((now + TYPING_MS.0 + TYPING_MS.1 * self.typing.len() as Millis, remark));
    }

    pub fn tell_team(&mut self, now: Millis, speaker: PlayerId, text: &str) {
        self.queue(now, Remark { speaker, team_only: true, text: shortened(text) });
    }

    pub fn follow<'a>(&mut self, snapshot: &Snapshot, bot_of: impl Fn(PlayerId) -> Option<&'a Bot>) {
        let is_there = |id: PlayerId| {
            snapshot
                .players
                .binary_search_by_key(&id, |player| player.id)
                .is_ok_and(|at| snapshot.players[at].life != Life::Absent)
        };
        self.footprints.retain(|(id, _)| is_there(*id));
        self.leaders = self.leaders.map(|leader| leader.filter(|id| is_there(*id)));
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
            let is_chatty = |id| bot_of(id).is_some_and(|bot| bot.settings().chatty);
            if let Some(remark) = self.small_talk.react(event, snapshot.time, is_chatty) {
                self.queue(snapshot.time, remark);
            }
        }
        let due = |(at, _): &(Millis, Remark)| *at <= snapshot.time;
        self.said.extend(
            self.typing.iter().filter(|line| due(line) && bot_of(line.1.speaker).is_some()).map(|(_, remark)| *remark),
        );
        self.typing.retain(|line| !due(line));
    }
}
