//! `ringer install` on stand-ins for the engines: small programs with their telltale strings, which print their arguments.
//! `tests/server/installing.rs` starts a real one.

mod checking;
mod placing;
mod support;
