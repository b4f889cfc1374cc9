//! Tells apart players who have the same name at the same time.

use std::collections::BTreeMap;

use crate::frame::PlayerId;
use crate::replay::play::frame::Frame;

/// Calls the second player of a name "Name (2)", and so on. A player keeps the label until leaving or renaming.
#[derive(Default)]
pub struct PlayerLabels {
    /// By player: the name, and the label that it was given.
    given: BTreeMap<PlayerId, (String, String)>,
}

impl PlayerLabels {
    pub fn of(&mut self, frame: &Frame, player: PlayerId) -> String {
        let name = frame.name(player);
        if !self.has(player, &name) {
            // In order of slot, so that it does not matter who is first to do something.
            let earlier = frame.players().map(|it| it.id).filter(|id| *id < player && frame.name(*id) == name);
            earlier.chain([player]).for_each(|id| self.give(id, &name));
        }
        self.given[&player].1.clone()
    }

    pub fn forget(&mut self, player: PlayerId) {
        self.given.remove(&player);
    }

    fn has(&self, player: PlayerId, name: &str) -> bool {
        self.given.get(&player).is_some_and(|given| given.0 == name)
    }

    fn give(&mut self, player: PlayerId, name: &str) {
        if self.has(player, name) {
            return;
        }
        self.forget(player);
        let taken: rustc_hash::FxHashSet<&str> = self.given.values().map(|given| given.1.as_str()).collect();
        let mut labels = (1..).map(|count| if count == 1 { name.into() } else { format!("{name} ({count})") });
        let label = labels.find(|label: &String| !taken.contains(label.as_str())).expect("there is no last number");
        self.given.insert(player, (name.into(), label));
    }
}
