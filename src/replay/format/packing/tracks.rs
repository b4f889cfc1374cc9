//! What the model remembers of the rows of a block's tables, and knows when it codes one.

use crate::replay::format::delta::COLUMNS;
use crate::replay::format::schema;

pub type Cells = [i32; COLUMNS];

/// The steps of a missile's position in one of a player's, and of a player's in one of a goal's, as powers of 2.
pub const MISSILE_SHIFT: u32 = 5;
const COARSE_SHIFT: u32 = 7;

/// Position, pitch and yaw.
pub const MOTION_COLUMNS: usize = 5;
// A player's columns.
pub const PITCH: usize = 3;
pub const YAW: usize = 4;
pub const FLAGS: usize = 5;
pub const AMMO: usize = 6;
pub const HEALTH: usize = 7;
pub const ARMOR: usize = 8;
pub const WEAPON: usize = 9;
pub const LIFE: usize = 10;
pub const TELEPORTS: usize = 13;

/// A row, and its recent past.
#[derive(Clone, Copy, Default)]
pub struct RowTrack {
    pub id: u32,
    pub cells: [i32; COLUMNS],
    /// The changes in the last three frames that it was coded in, the latest first.
    pub steps: [[i32; MOTION_COLUMNS]; 3],
    /// How many of those are known.
    pub age: u32,
    /// For a player: the frames in which it last fired, took a step, was hurt and lost health by the clock.
    pub fired_at: u32,
    pub stepped_at: u32,
    pub hurt_at: u32,
    pub drained_at: u32,
    pub attacker: i32,
    /// For a missile or a goal: the frame in which it was put where it is.
    pub placed_at: u32,
}

impl RowTrack {
    pub fn position(&self) -> [i32; 3] {
        [self.cells[0], self.cells[1], self.cells[2]]
    }

    pub fn is_grounded(&self) -> bool {
        self.cells[FLAGS] & 1 == 1
    }

    /// How its step changed, so many frames ago.
    pub fn acceleration(&self, ago: usize, column: usize) -> i32 {
        if self.age as usize > ago + 1 { self.steps[ago][column].wrapping_sub(self.steps[ago + 1][column]) } else { 0 }
    }

    pub fn push_step(&mut self, step: [i32; MOTION_COLUMNS]) {
        self.steps = [step, self.steps[0], self.steps[1]];
        self.age = (self.age + 1).min(3);
    }
}

/// By table, each in order of id.
pub type TrackTables = [Vec<RowTrack>; schema::TABLE_COUNT];

pub fn find(rows: &[RowTrack], id: u32) -> Option<usize> {
    let direct = Some(id as usize).filter(|index| rows.get(*index).is_some_and(|row| row.id == id));
    direct.or_else(|| rows.binary_search_by_key(&id, |row| row.id).ok())
}

pub fn get(rows: &[RowTrack], id: u32) -> Option<&RowTrack> {
    find(rows, id).map(|index| &rows[index])
}

/// Names what is being coded, so that it has weights of its own: a table's column, or with 20 and up something else.
pub fn field(table: usize, column: usize, is_new: bool) -> u32 {
    ((table * 32 + column) * 2 + usize::from(is_new)) as u32
}

pub fn coarse(row: &RowTrack) -> [i32; 3] {
    row.position().map(|at| at.wrapping_add(1 << COARSE_SHIFT >> 1) >> COARSE_SHIFT)
}

/// What is known when a row is coded.
pub struct RowContext<'a> {
    pub table: usize,
    pub is_new: bool,
    pub frame: u32,
    /// The tables before this one are of this frame.
    pub tables: &'a TrackTables,
    /// The last row that was added to this table, in any frame.
    pub last: &'a RowTrack,
    /// The rows before this one, in this frame.
    pub earlier: &'a [RowTrack],
    /// What this table's rows were before this frame.
    pub before: &'a [RowTrack],
}

impl RowContext<'_> {
    pub fn field(&self, column: usize) -> u32 {
        field(self.table, column, self.is_new)
    }

    pub fn player(&self, id: u32) -> Option<&RowTrack> {
        get(&self.tables[schema::PLAYERS], id)
    }

    pub fn coarse_position(&self, player: u32) -> [i32; 3] {
        self.player(player).map_or([0; 3], coarse)
    }
}
