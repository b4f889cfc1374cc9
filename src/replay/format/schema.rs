//! The record tags and the tables of a movie block. These numbers are the file format, so they may only be added to.

use super::delta::DeltaTable;

/// Starts a frame. It is followed by the milliseconds since the frame before.
pub const FRAME: u64 = 0;
/// Events whose positions are offsets from their players'.
pub const RELATIVE_EVENTS: u64 = 1;
/// Events with absolute positions.
pub const ABSOLUTE_EVENTS: u64 = 2;
/// Everyone's name. This, and every other tag below the tables', is followed by its length.
pub const NAMES: u64 = 3;
/// The tag of table 0.
pub const FIRST_TABLE: u64 = 16;

pub const PLAYERS: usize = 0;
pub const MISSILES: usize = 1;
pub const MOVERS: usize = 2;
pub const ITEMS: usize = 3;
pub const MATCH: usize = 4;
pub const GOALS: usize = 5;
pub const PATHS: usize = 6;
pub const BELIEFS: usize = 7;
pub const OBJECTIVES: usize = 8;
pub const SMOKE: usize = 9;
pub const OBSTACLES: usize = 10;
pub const DESTROYED: usize = 11;
pub const TABLE_COUNT: usize = 12;
pub type FrameTables = [DeltaTable; TABLE_COUNT];

/// The most events in one frame. Events from outside the snapshot may make up a quarter of them.
pub const MAX_EVENTS: usize = 1 << 18;

/// The most rows that a table may have, which is as many as a session can produce.
pub fn max_rows(table: usize) -> usize {
    match table {
        PLAYERS | GOALS | OBJECTIVES => 1 << 12,
        SMOKE => crate::level::MAX_SMOKE,
        DESTROYED => crate::level::MAX_SOLIDS.div_ceil(32),
        _ => 1 << 16,
    }
}

/// Whether the table's first three columns are a position that is extrapolated from frame to frame.
pub fn is_moving(table: usize) -> bool {
    table <= MOVERS
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Phase {
    #[default]
    Match = 0,
    Warmup = 1,
    /// The match has been decided, and the scores are showing.
    Over = 2,
}

impl Phase {
    pub fn numbered(number: i32) -> Self {
        match number {
            0 => Self::Match,
            1 => Self::Warmup,
            _ => Self::Over,
        }
    }

    pub fn name(self) -> &'static str {
        ["match", "warmup", "over"][self as usize]
    }
}
