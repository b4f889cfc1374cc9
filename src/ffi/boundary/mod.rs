//! What the calls share in crossing from C to Rust. None of it appears in the header.

pub mod background;
pub mod buffers;
pub mod check;
pub mod floats;
pub mod guard;
pub mod marshal;
mod os_thread;
pub mod thread_pool;
