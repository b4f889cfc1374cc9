//! The drop-in module on Debian's unmodified server. `make test-server` builds what these need and runs them.

mod background;
mod bytecode;
mod cache;
mod chat;
mod client;
mod commands;
mod demos;
mod duels;
mod errands;
mod events;
mod fairness;
mod habits;
mod installing;
#[allow(dead_code, reason = "only its boxes are wanted")]
#[path = "../navigation/levels.rs"]
mod levels;
mod live;
mod loading;
#[path = "../physics/map_file.rs"]
mod map_file;
mod mining;
mod modes;
mod mods;
mod nav_tool;
mod options;
mod people;
mod physics;
mod play;
mod prepare;
mod recording;
mod replays;
mod seating;
mod soak;
mod strength;
mod support;
mod traps;
mod tuning;
mod version_1;
mod votes;
