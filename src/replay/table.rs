//! The world is a few tables of whole numbers, and a frame holds only the cells that differ from what was expected.

use super::bytes::{Put, Take, set_bits};

/// The columns that this version knows in any table. A later one's are read past.
pub const COLUMNS: usize = 20;
/// In a table of moving things, the first three columns are expected to change as they did in the frame before.
const PACED: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Row {
    pub id: u32,
    pub cells: [i32; COLUMNS],
    pace: [i32; PACED],
    /// Only a writer with slack uses this.
    course: Course,
}

/// A correction after drifting spoils the pace, so one more exact frame must follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Course {
    #[default]
    Unsure,
    Sure,
    Drifting,
}

impl Row {
    #[inline]
    pub fn new<const N: usize>(id: u32, cells: [i32; N]) -> Self {
        let mut row = Self { id, ..Self::default() };
        row.cells[..N].copy_from_slice(&cells);
        row
    }
}

/// Its rows are in order of id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub rows: Vec<Row>,
}

/// Writes one table's changes. A row that follows the one before it needs no id.
struct Changes<'a> {
    out: &'a mut Vec<u8>,
    next_id: u64,
}

impl Changes<'_> {
    #[inline]
    fn name(&mut self, id: u32, mask: u64, gone: bool) {
        let gap = u64::from(id) - std::mem::replace(&mut self.next_id, u64::from(id) + 1);
        let spelled = gap > 0 || mask == 0;
        self.out.whole(mask << 1 | u64::from(spelled));
        if spelled {
            self.out.whole(gap << 1 | u64::from(gone));
        }
    }

    #[inline]
    fn correct(&mut self, expected: &Row, row: &Row) {
        let differs = |column: usize| u64::from(expected.cells[column] != row.cells[column]) << column;
        let mask = (0..COLUMNS).map(differs).sum();
        self.name(row.id, mask, false);
        set_bits(mask)
            .for_each(|column| self.out.signed(row.cells[column].wrapping_sub(expected.cells[column]).into()));
    }
}

impl Table {
    pub fn get(&self, id: u32) -> Option<&Row> {
        // Ids are often the rows' own places.
        let placed = self.rows.get(id as usize).filter(|row| row.id == id);
        placed.or_else(|| self.rows.binary_search_by_key(&id, |row| row.id).ok().map(|place| &self.rows[place]))
    }

    /// Moves each row on to where it is expected in the next frame.
    pub fn coast(&mut self) {
        for row in &mut self.rows {
            (0..PACED).for_each(|axis| row.cells[axis] = row.cells[axis].wrapping_add(row.pace[axis]));
        }
    }

    /// Becomes `rows`, and writes what that changes under `tag`, if anything. `rows` is left holding the old ones.
    /// A moving row within `slack` of where it is expected is taken to be there.
    pub fn write(&mut self, rows: &mut Vec<Row>, moving: bool, slack: u32, tag: u64, out: &mut Vec<u8>) {
        let start = out.len();
        out.whole(tag);
        let (mut changes, mut old) = (Changes { out, next_id: 0 }, self.rows.iter().peekable());
        for row in rows.iter_mut() {
            while let Some(gone) = old.next_if(|old| old.id < row.id) {
                changes.name(gone.id, 0, true);
            }
            let Some(expected) = old.next_if(|old| old.id == row.id) else {
                changes.correct(&Row::default(), row);
                continue;
            };
            if slack > 0 {
                let is_near = (0..PACED).all(|axis| row.cells[axis].abs_diff(expected.cells[axis]) <= slack);
                row.course = match expected.course {
                    Course::Sure | Course::Drifting if is_near => Course::Drifting,
                    Course::Drifting => Course::Unsure,
                    _ => Course::Sure,
                };
                if row.course == Course::Drifting {
                    row.cells[..PACED].copy_from_slice(&expected.cells[..PACED]);
                }
            }
            if moving {
                let miss = |axis: usize| row.cells[axis].wrapping_sub(expected.cells[axis]);
                row.pace = std::array::from_fn(|axis| expected.pace[axis].wrapping_add(miss(axis)));
            }
            if expected.cells != row.cells {
                changes.correct(expected, row);
            }
        }
        old.for_each(|gone| changes.name(gone.id, 0, true));
        if changes.next_id == 0 {
            out.truncate(start)
        } else {
            out.push(0)
        }
        std::mem::swap(&mut self.rows, rows);
    }

    /// Reads past the changes to a table of a later version.
    pub fn skip(from: &mut Take) -> Option<()> {
        loop {
            match from.whole()? {
                0 => return Some(()),
                head => set_bits(head).try_for_each(|_| from.whole().map(drop))?,
            }
        }
    }

    /// Rows may come before others go, so there is room for twice `most_rows`.
    pub fn read(&mut self, moving: bool, most_rows: usize, from: &mut Take) -> Option<()> {
        let (mut next_id, mut place) = (0u64, 0);
        loop {
            let head = from.whole()?;
            if head == 0 {
                return Some(());
            }
            let spelling = if head & 1 == 1 { from.whole()? } else { 0 };
            let id = u32::try_from(next_id + (spelling >> 1)).ok()?;
            next_id = u64::from(id) + 1;
            place += self.rows[place..].iter().take_while(|row| row.id < id).count();
            let known = self.rows.get(place).is_some_and(|row| row.id == id);
            if spelling & 1 == 1 {
                known.then(|| self.rows.remove(place))?;
                continue;
            }
            if !known {
                (self.rows.len() < 2 * most_rows).then(|| self.rows.insert(place, Row { id, ..Row::default() }))?;
            }
            let row = &mut self.rows[place];
            for column in set_bits(head >> 1) {
                let miss = from.signed()? as i32;
                if column < COLUMNS {
                    row.cells[column] = row.cells[column].wrapping_add(miss);
                }
                if column < PACED && moving && known {
                    row.pace[column] = row.pace[column].wrapping_add(miss);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    #[test]
    fn rows_that_come_go_and_take_any_value_are_read_as_written() {
        let mut rng = Rng::new(1, 1);
        for moving in [false, true] {
            let (mut written, mut read) = (Table::default(), Table::default());
            for _ in 0..500 {
                let mut rows = Vec::new();
                for id in [0, 1, 2, 70, u32::MAX] {
                    let cells = [(); COLUMNS].map(|()| [0, 0, 0, 1, i32::MIN, i32::MAX][rng.bits() as usize % 6]);
                    rows.extend([None, Some(Row::new(id, [])), Some(Row::new(id, cells))][rng.bits() as usize % 3]);
                }
                let mut out = Vec::new();
                written.coast();
                written.write(&mut rows, moving, 0, 9, &mut out);
                read.coast();
                if let [9, changes @ ..] = &out[..] {
                    read.read(moving, 5, &mut Take(changes)).unwrap();
                }
                assert_eq!(read, written);
            }
        }
    }

    #[test]
    fn columns_of_a_later_version_are_read_past() {
        let mut changes = Vec::new();
        changes.whole((1 << 40 | 1) << 1);
        [7, 99, 0].into_iter().for_each(|value| changes.signed(value));
        let mut table = Table::default();
        table.read(false, 1, &mut Take(&changes)).unwrap();
        assert_eq!(table.rows, [Row::new(0, [7])]);
    }
}
