//! The drop-in module on Debian's unmodified server. `make test-server` builds what these need and runs them.

mod commands;
mod events;
mod loading;
mod physics;
mod play;
mod recording;
mod support;
