//! Moments on the host's clock.

use crate::math::Millis;

/// Long before any game's start, yet safe to subtract from.
pub const LONG_AGO: Millis = Millis::MIN / 4;
