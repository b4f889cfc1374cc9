//! What a bot knows that its team-mates may want to hear in chat.

use super::bot::Bot;
use crate::frame::{Objective, PlayerId};
use crate::math::{Millis, Vec3};
use crate::rules::Powers;

/// An enemy as a bot last knew it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeenEnemy {
    pub id: PlayerId,
    pub position: Vec3,
    pub powers: Powers,
    pub seen_at: Millis,
}

impl Bot {
    /// The living enemies that it has seen since a time, for long enough to notice them.
    pub(crate) fn enemies_seen_since(&self, time: Millis) -> impl Iterator<Item = SeenEnemy> {
        let contacts = self.memory.beliefs.contacts.iter();
        contacts.filter(move |it| it.enemy && it.seen_at >= time && it.seen_at >= it.noticed_at).map(|contact| {
            SeenEnemy { id: contact.id, position: contact.position, powers: contact.powers, seen_at: contact.seen_at }
        })
    }

    /// When the item of a spot comes back, if the bot saw or heard it taken.
    pub(crate) fn item_due_at(&self, spot: usize) -> Option<Millis> {
        self.memory.beliefs.items.get(spot).filter(|timer| timer.timed).map(|timer| timer.due_at)
    }

    /// When it last saw the item of a spot, unless it has found that gone since.
    pub(crate) fn item_seen_at(&self, spot: usize) -> Option<Millis> {
        let timer = self.memory.beliefs.items.get(spot)?;
        (!timer.timed && timer.misses == 0 && timer.due_at <= timer.checked_at).then_some(timer.checked_at)
    }

    pub(crate) fn carrying(&self) -> Option<&Objective> {
        self.memory.beliefs.carrying.as_ref()
    }
}
