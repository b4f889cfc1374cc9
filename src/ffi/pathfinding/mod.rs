//! The navmesh: finding paths on it, changing it, querying it and building it.

pub mod travel;

pub mod path;

pub mod crowd;

pub mod change;

pub mod shape;

pub mod streaming;

pub mod query;

pub mod cover;

pub mod mesh;

pub mod navigation;

pub mod loader;
