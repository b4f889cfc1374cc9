//! Running a Quake 3 game module that comes as bytecode.

pub mod qvm;
