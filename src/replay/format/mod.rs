//! The file format, shared by recording and playing. `docs/replay-format.md` specifies it.

pub mod about;
pub mod block;
pub mod delta;
pub mod event;
mod event_fields;
pub mod geometry;
pub mod index;
mod packing;
pub mod quantize;
pub mod rows;
pub mod schema;
pub mod varint;
