//! Loading a level from a map, or building one in code.

pub mod level;

pub mod entity;

pub mod builder;

pub mod gltf;

pub mod height_field;

pub mod mover;
