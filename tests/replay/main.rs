//! Recording, playing, rewinding, mining and exporting, on scripted matches.

mod damage;
mod export;
mod golden;
mod mining;
mod movies;
mod objectives;
mod rewind;
mod sample_match;
mod scripted_host;
mod tool;
mod viewer;
