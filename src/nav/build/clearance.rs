//! A distance transform of a flood-filled heightfield, by breadth-first search from its edges: how far each cell is from a wall or
//! ledge, and from a deadly edge.

use std::collections::VecDeque;

use crate::nav::mesh::cell::{CellId, MAX_CLEARANCE, NEIGHBOURS};
use crate::nav::mesh::heightfield::Heightfield;

#[derive(Clone, Default)]
pub struct ClearancePass {
    checked: usize,
    front: VecDeque<CellId>,
}

impl ClearancePass {
    /// Does one small piece of work and says whether any may be left.
    pub fn advance(&mut self, ground: &mut Heightfield) -> bool {
        const BATCH: usize = 64;
        if self.checked < ground.cells.len() {
            let end = (self.checked + BATCH).min(ground.cells.len());
            for id in self.checked as CellId..end as CellId {
                let at_edge = NEIGHBOURS.iter().any(|side| ground.beside(id, *side).is_none());
                let cell = &mut ground.cells[id as usize];
                cell.room = if at_edge { 0 } else { MAX_CLEARANCE };
                cell.safety = if at_edge && cell.safety == 0 { 0 } else { MAX_CLEARANCE };
                self.front.extend(at_edge.then_some(id));
            }
            self.checked = end;
            return true;
        }
        for _ in 0..BATCH {
            let Some(id) = self.front.pop_front() else { return false };
            let room = ground.get(id).room + 1;
            let safety = ground.get(id).safety + 1;
            for side in NEIGHBOURS {
                let Some(next) = ground.beside(id, side) else { continue };
                let cell = &mut ground.cells[next as usize];
                if room < cell.room || safety < cell.safety {
                    cell.room = cell.room.min(room);
                    cell.safety = cell.safety.min(safety);
                    self.front.push_back(next);
                }
            }
        }
        true
    }
}
