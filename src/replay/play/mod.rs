//! Playing: from the bytes of a replay to frames, in order or at any time.

pub mod decoder;
pub mod file;
pub mod frame;
pub mod objective_events;
pub mod sampler;
mod touching;
