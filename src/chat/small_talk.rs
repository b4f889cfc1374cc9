//! A remark now and then, and never the same one twice until all of its kind have been used.

use crate::brain::Tuning;
use crate::frame::{Event, EventKind, PlayerId, Remark};
use crate::math::{Millis, Rng};

/// For a kill, a death, a death by its own fault, and a score.
const LINES: [&[&str]; 4] = [
    &[
        "got one",
        "that'll do",
        "close one",
        "didn't expect that to hit",
        "saw you coming",
        "next",
        "you nearly had me",
        "lucky angle",
        "heard you a mile off",
        "down you go",
        "that was my last shot",
        "good fight",
    ],
    &[
        "nice shot",
        "ouch",
        "where did that come from?",
        "fair enough",
        "should have gone left",
        "well played",
        "I walked into that",
        "so close",
        "good one",
        "I'll be back",
        "didn't hear a thing",
        "that stung",
    ],
    &[
        "oops",
        "nobody saw that",
        "meant to do that",
        "who put that there?",
        "not my best moment",
        "that looked safer from above",
        "let's not speak of it",
        "I misjudged that",
    ],
    &[
        "home and dry",
        "that's one for us",
        "thanks for the cover",
        "made it",
        "just in time",
        "special delivery",
        "that was a long way",
        "and again?",
    ],
];

#[derive(Clone, Debug)]
pub struct SmallTalk {
    rng: Rng,
    quiet_until: Option<Millis>,
    /// For each kind of occasion, a bit for each line that has been said.
    used: [u32; LINES.len()],
}

impl SmallTalk {
    pub fn new(rng: Rng) -> Self {
        Self { rng, quiet_until: None, used: [0; LINES.len()] }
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
        let lines = LINES[occasion];
        let used = self.used[occasion];
        let fresh = self.rng.below(lines.len() - used.count_ones() as usize);
        let line = (0..lines.len()).filter(|line| used >> line & 1 == 0).nth(fresh)?;
        self.used[occasion] = if used.count_ones() as usize + 1 == lines.len() { 1 << line } else { used | 1 << line };
        self.quiet_until = Some(self.silence(tuning, now));
        Some(Remark { speaker, team_only: false, text: lines[line].try_into().ok()? })
    }
}
