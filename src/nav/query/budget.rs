//! Time slicing: each requester's share of the pathfinding work in a frame.

use super::search::PathSearch;
use crate::nav::overlay::Overlay;

/// One requester's pathfinding budget and unfinished search. The host has one, and so has each bot, so that none can
/// delay another.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct PathBudget {
    /// The work left in this frame. Negative after a request that cost more than was left.
    pub credit: i64,
    pub(super) search: PathSearch,
}

impl PathBudget {
    /// Preallocates for searches of `reserved` nodes, and gives up on those of more than `max_nodes`.
    pub fn new(reserved: usize, max_nodes: usize) -> Self {
        Self { credit: 0, search: PathSearch::new(reserved, max_nodes) }
    }

    /// Starts a frame. Debts carry over; savings do not.
    pub fn grant(&mut self, budget: i64) {
        self.credit = self.credit.min(0) + budget;
    }

    /// Call after the overlay has changed. A search goes on unless the change is where it has been.
    pub fn review(&mut self, overlay: &Overlay) {
        if self.search.is_touched_by(&overlay.tiles.changes.touched) {
            self.search.interrupt();
        }
    }

    /// Forgets a half-done search, because its path or the world has changed.
    pub fn abandon(&mut self) {
        self.search.stop();
    }
}
