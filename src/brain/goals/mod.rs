//! Goals: whom to fight, with what, and where to go. It is a utility system. Every goal is scored in points of score a
//! second, and the best is pursued.
//!
//! A goal is one file with one [`evaluator::GoalEvaluator`]. The stage's output is a [`Decision`] and a [`MoveRequest`].

mod duties;
mod evaluator;
mod foe;
mod items;
mod odds;
mod position_search;
mod selector;
mod situation;
mod stage;
mod tactic;
mod target;
mod travel;
mod weapon;

mod attack;
mod cover;
mod dropped_item;
mod duty;
mod errand;
mod escape;
mod flank;
mod hide;
mod item;
mod position;
mod roam;
mod throw;

pub use stage::{Decision, Goals};
pub use travel::{Destination, MoveRequest, TripState, TripStatus};
