//! Decides when each bot's goal, path and beliefs are recorded, and makes their rows.

use super::input::RecordedBot;
use crate::frame::{Event, EventKind, PlayerId};
use crate::math::Millis;
use crate::replay::format::delta::EntityRow;
use crate::replay::format::rows;
use crate::replay::format::schema::{BELIEFS, FrameTables, GOALS, PATHS, TABLE_COUNT};

/// The interval between samples of the bots' goals and paths. Beliefs are recorded at every second one.
const SAMPLE_MS: Millis = 500;
/// Only this many of a path's nearest corners are recorded.
pub const MAX_PATH_CORNERS: usize = 6;

/// Samples every bot at intervals. Between those it records a bot that kills or dies, or that shoots at a target of
/// which the movie says something else, since those are the moments that people stop to look at.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct BotSampler {
    sampled_at: Millis,
    /// How many samples this block has.
    samples: u32,
    /// The bots that are recorded out of turn in this frame.
    urgent: Vec<PlayerId>,
}

/// Whether the movie is wrong about whom the bot is fighting, or about whether it sees them.
fn is_outdated(bot: &impl RecordedBot, known: &FrameTables) -> bool {
    let Some((target, _)) = bot.explanation().target else { return false };
    let recorded_target = known[GOALS].get(bot.player().into()).and_then(|row| rows::goal(row).target);
    let sees = bot.beliefs().any(|belief| belief.player == target && belief.in_view);
    recorded_target != Some(target) || sees != rows::is_in_view(&known[BELIEFS], bot.player(), target)
}

impl BotSampler {
    pub fn new(players: usize) -> Self {
        Self { sampled_at: 0, samples: 0, urgent: Vec::with_capacity(players) }
    }

    /// Fills `next` with all the rows of each table that is to be written in this frame, and gives those tables.
    pub fn sample<B: RecordedBot>(
        &mut self,
        (time, is_keyframe): (Millis, bool),
        events: &[Event],
        bots: impl Iterator<Item = B>,
        known: &FrameTables,
        next: &mut [Vec<EntityRow>; TABLE_COUNT],
    ) -> &'static [usize] {
        if is_keyframe {
            self.samples = 0;
        }
        let goals_due = is_keyframe || time - self.sampled_at >= SAMPLE_MS;
        let beliefs_due = goals_due && self.samples.is_multiple_of(2);
        if goals_due {
            self.sampled_at = time;
            self.samples += 1;
        } else if !events.iter().any(|it| matches!(it.kind, EventKind::Fire { .. } | EventKind::Death { .. })) {
            return &[];
        }
        self.urgent.clear();
        for recorded in bots {
            let bot = recorded.player();
            let fires = |event: &Event| matches!(event.kind, EventKind::Fire { .. }) && event.player == Some(bot);
            let kills_or_dies = |event: &Event| matches!(event.kind, EventKind::Death { killer, .. } if [killer, event.player].contains(&Some(bot)));
            let is_urgent = !beliefs_due
                && (events.iter().any(kills_or_dies) || (events.iter().any(fires) && is_outdated(&recorded, known)));
            self.urgent.extend(is_urgent.then_some(bot));
            if goals_due || is_urgent {
                next[GOALS].push(rows::goal_row(bot, &recorded.explanation()));
            }
            if goals_due {
                let corners = (0..recorded.path().count()).rev().zip(recorded.path()).take(MAX_PATH_CORNERS);
                next[PATHS].extend(corners.map(|(after, corner)| rows::corner_row(bot, after, corner)));
            }
            if beliefs_due || is_urgent {
                next[BELIEFS].extend(recorded.beliefs().map(|belief| rows::belief_row(bot, &belief, &known[BELIEFS])));
            }
        }
        let has_urgent = !self.urgent.is_empty();
        let is_kept = |bot: u32| !self.urgent.contains(&(bot as PlayerId));
        if has_urgent && !goals_due {
            next[GOALS].extend(known[GOALS].rows.iter().filter(|row| is_kept(row.id)));
        }
        if has_urgent {
            next[BELIEFS].extend(known[BELIEFS].rows.iter().filter(|row| is_kept(rows::bot_of(row))));
        }
        let tables: &[usize] = match (goals_due, beliefs_due || has_urgent) {
            (true, true) => &[GOALS, PATHS, BELIEFS],
            (true, false) => &[GOALS, PATHS],
            (false, true) => &[GOALS, BELIEFS],
            (false, false) => &[],
        };
        tables.iter().for_each(|table| next[*table].sort_unstable_by_key(|row| row.id));
        tables
    }
}
