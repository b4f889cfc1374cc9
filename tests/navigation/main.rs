//! The pathfinder, through a session, on levels made in code.

mod bodies;
mod budget;
mod cache;
mod cache_folder;
mod calibration;
mod changes;
mod crates;
mod destruction;
mod field;
mod ladders;
mod large;
mod levels;
mod links;
#[path = "../physics/map_file.rs"]
mod map_file;
mod meshes;
mod other_games;
mod paths;
mod properties;
mod queries;
mod streaming;
mod support;
