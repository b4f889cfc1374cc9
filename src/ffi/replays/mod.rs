//! Recording, playing, rewinding and analysing matches.

pub mod recorder;

pub mod replay;

pub mod rewind;

pub mod mining;

pub mod demo;
