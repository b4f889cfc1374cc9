//! The game's rules as numbers: movement, weapons, items and the mode.

pub mod rules;

pub mod movement_rules;

pub mod weapon_rules;

pub mod grapple_rules;

pub mod item_rules;

pub mod match_rules;

pub mod mods;
