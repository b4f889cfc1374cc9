//! The drop-in module on Debian's unmodified server. `make test-server` builds what these need and runs them.

mod background;
mod bytecode;
mod cache;
mod commands;
mod errands;
mod events;
mod fairness;
mod installing;
mod loading;
mod modes;
mod mods;
mod nav_tool;
mod people;
mod physics;
mod play;
mod prepare;
mod recording;
mod replays;
mod soak;
mod strength;
mod support;
mod tuning;
mod version_1;
