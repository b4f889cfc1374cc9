//! What crosses the boundary each frame: a snapshot in, commands out.

pub mod player;

pub mod event;

pub mod objective;

pub mod smoke;

pub mod snapshot;

pub mod command;
