//! Goals: whom to fight, with what, and where to go. It is a utility system. Every goal is scored in points of score a
//! second, and the best is pursued.
//!
//! A goal is one file with one [`evaluator::GoalEvaluator`]. The stage's output is a [`Decision`] and a [`MoveRequest`].

mod actions;
mod approach;
mod duties;
mod evaluator;
mod foe;
mod items;
mod odds;
mod position_search;
mod restraint;
mod routes;
mod run;
mod selector;
mod situation;
mod stage;
mod stealth;
mod tactic;
mod target;
mod travel;
mod tricks;
mod watch;
mod weapon;

mod assist;
mod attack;
mod cover;
mod dropped_item;
mod duty;
mod errand;
mod escape;
mod flank;
mod gather;
mod hide;
mod host;
mod item;
mod outlook;
mod patrol;
mod position;
mod regroup;
mod roam;
mod throw;

pub use situation::Territory;
pub use stage::{Decision, Goals};
pub use stealth::Gait;
pub use travel::{Destination, MoveRequest, TripState, TripStatus};
pub use tricks::TrickPrices;
