//! The file format, shared by recording and playing. `docs/replay-format.md` specifies it.

pub mod about;
pub mod block;
pub mod delta;
pub mod event;
pub mod geometry;
pub mod index;
pub mod quantize;
pub mod rows;
pub mod schema;
pub mod varint;
