//! A sandbox for Quake 3 game modules in bytecode (QVMs), so that the drop-in module can stand in front of one.
//!
//! A file's stack instructions are translated to register operations when it is loaded, and those are interpreted. A
//! [`Machine`] never calls out: it stops at each system call with the arguments checked, and is resumed with the result.

mod error;
mod file;
mod machine;
mod memory;
mod opcode;
mod program;
mod signatures;
mod system_call;
mod translate;

pub(crate) use error::QvmError;
pub(crate) use machine::{Machine, MachineLimits, QvmStop};
pub(crate) use system_call::MAX_ARGUMENTS;
