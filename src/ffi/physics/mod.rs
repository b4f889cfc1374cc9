//! Collision, player movement and prediction, for hosts that want them without bots.

pub mod scene;

pub mod movement;

pub mod history;

pub mod prediction;

pub mod flight;
