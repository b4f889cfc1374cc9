//! Who plays: a roster of bots to draw from, and advice on keeping a server full.

mod filling;
mod roster;

pub use filling::{Advice, Client, FillChange, Filling, Occupant};
pub use roster::{Character, RosterError, built_in_roster, read_roster};
