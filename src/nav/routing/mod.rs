//! Flow fields: the precomputed and cached routes from every polygon to a goal.

pub mod flow_field;
pub mod solver;
pub mod table;
