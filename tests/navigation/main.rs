//! The pathfinder, through a session, on levels made in code.

mod budget;
mod cache;
mod changes;
mod destruction;
mod levels;
mod links;
mod meshes;
mod paths;
mod properties;
mod queries;
mod support;
