//! Local avoidance among people on foot, for bots and for the host's own characters.
//!
//! Headings come from the vision heuristics of Moussaïd, Helbing and Theraulaz (2011). Where two cannot pass, there is
//! right of way by direction, as on a single-track railway, with a random back-off for when that fails. It reads only
//! positions and velocities, so each walker decides alone, from what it can see.

mod bottleneck;
mod heading;
mod input;
mod lanes;
mod right_of_way;
mod walker;

pub(crate) use input::{AvoidanceInput, Pedestrian};
pub(crate) use right_of_way::AvoidanceState;
pub(crate) use walker::{PathWalker, WalkerState};
