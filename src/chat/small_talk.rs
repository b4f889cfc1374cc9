//! A remark now and then, and never the same one twice until all of its kind have been used.

use std::sync::Arc;

use super::phrasebook::{MAX_LINES, Phrasebook, Saying};
use crate::brain::Tuning;
use crate::frame::{Event, EventKind, PlayerId, Remark};
use crate::math::{Millis, Rng};

const OCCASIONS: [Saying; 4] = [Saying::OnKill, Saying::OnDeath, Saying::OnOwnFault, Saying::OnScore];
const _: () = assert!(MAX_LINES <= u64::BITS as usize);

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct SmallTalk {
    #[serde(skip, default = "Phrasebook::blank")]
    book: Arc<Phrasebook>,
    rng: Rng,
    quiet_until: Option<Millis>,
    /// For each kind of occasion, a bit for each line that has been said.
    used: [u64; OCCASIONS.len()],
}

impl SmallTalk {
    /// In English.
    pub fn new(rng: Rng) -> Self {
        Self { book: Arc::default(), rng, quiet_until: None, used: [0; OCCASIONS.len()] }
    }

    pub(super) fn phrasebook(&self) -> &Arc<Phrasebook> {
        &self.book
    }

    pub(super) fn reattach_phrasebook(&mut self, book: Arc<Phrasebook>) {
        self.book = book;
    }

    pub(super) fn set_phrasebook(&mut self, book: Arc<Phrasebook>) {
        self.book = book;
        self.used = Default::default();
    }

    fn silence(&mut self, tuning: &Tuning, now: Millis) -> Millis {
        now + crate::math::millis(self.rng.between(tuning.chat.shortest_silence, tuning.chat.longest_silence))
    }

    pub fn react(&mut self, event: &Event, now: Millis, is_chatty: impl Fn(PlayerId) -> bool) -> Option<Remark> {
        self.react_tuned(event, now, |player| is_chatty(player).then_some(Tuning::DEFAULT))
    }

    /// As [`Self::react`]. `chatty` gives the tuning of each bot that makes remarks, and `None` for anyone else.
    pub(super) fn react_tuned<'a>(
        &mut self,
        event: &Event,
        now: Millis,
        chatty: impl Fn(PlayerId) -> Option<&'a Tuning>,
    ) -> Option<Remark> {
        let (occasion, speaker) = match (event.kind, event.player?) {
            (EventKind::Death { killer: Some(killer), .. }, victim) if killer != victim => {
                if chatty(killer).is_some_and(|tuning| self.rng.chance(tuning.chat.boast_chance)) {
                    (0, killer)
                } else {
                    (1, victim)
                }
            }
            (EventKind::Death { .. }, victim) => (2, victim),
            (EventKind::Score, scorer) => (3, scorer),
            _ => return None,
        };
        let tuning = chatty(speaker);
        let quiet_until = self.quiet_until.unwrap_or_else(|| self.silence(tuning.unwrap_or(Tuning::DEFAULT), now));
        self.quiet_until = Some(quiet_until);
        let tuning = tuning.filter(|_| now >= quiet_until)?;
        let lines = Some(self.book.line_count(OCCASIONS[occasion])).filter(|lines| *lines > 0)?;
        // A saying's only line has always just been used.
        let used = if lines > 1 { self.used[occasion] } else { 0 };
        let fresh = self.rng.below(lines - used.count_ones() as usize);
        let line = (0..lines).filter(|line| used >> line & 1 == 0).nth(fresh)?;
        self.used[occasion] = if used.count_ones() as usize + 1 == lines { 1 << line } else { used | 1 << line };
        self.quiet_until = Some(self.silence(tuning, now));
        Some(Remark { speaker, team_only: false, text: self.book.say(OCCASIONS[occasion], line, &[]) })
    }
}
