//! What every call shares: statuses, messages, axes and units.

pub mod status;

pub mod space;
