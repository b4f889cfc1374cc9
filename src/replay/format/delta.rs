//! Delta compression with dead reckoning. The world is a few tables of integers, and a frame stores only the cells that
//! differ from their prediction: the previous value, plus for positions the previous velocity.

use super::varint::{ByteReader, WriteVarint, set_bits};

/// The most columns that this version knows in any table. Extra columns from a later version are skipped.
pub const COLUMNS: usize = 20;
/// In a table of moving things, this many leading columns are predicted to change as they did in the frame before.
const POSITION_COLUMNS: usize = 3;

/// One entity's quantized state.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct EntityRow {
    pub id: u32,
    pub cells: [i32; COLUMNS],
    velocity: [i32; POSITION_COLUMNS],
    /// Used only when encoding with a tolerance.
    drift: DriftState,
}

/// Whether a row's velocity can be trusted for extrapolation. Correcting accumulated drift distorts the velocity, so
/// one more exact frame must follow a correction.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
enum DriftState {
    #[default]
    Unverified,
    Exact,
    Drifting,
}

impl EntityRow {
    #[inline]
    pub fn new<const N: usize>(id: u32, cells: [i32; N]) -> Self {
        let mut row = Self { id, ..Self::default() };
        row.cells[..N].copy_from_slice(&cells);
        row
    }
}

/// The entities of one kind, sorted by id.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct DeltaTable {
    pub rows: Vec<EntityRow>,
}

/// Writes one table's changes. A row whose id is one more than the last one written needs no id.
struct DeltaWriter<'a> {
    out: &'a mut Vec<u8>,
    next_id: u64,
}

impl DeltaWriter<'_> {
    #[inline]
    fn write_row_header(&mut self, id: u32, mask: u64, removed: bool) {
        let gap = u64::from(id) - std::mem::replace(&mut self.next_id, u64::from(id) + 1);
        let has_id = gap > 0 || mask == 0;
        self.out.write_varint(mask << 1 | u64::from(has_id));
        if has_id {
            self.out.write_varint(gap << 1 | u64::from(removed));
        }
    }

    #[inline]
    fn write_delta(&mut self, predicted: &EntityRow, row: &EntityRow) {
        let differs = |column: usize| u64::from(predicted.cells[column] != row.cells[column]) << column;
        let mask = (0..COLUMNS).map(differs).sum();
        self.write_row_header(row.id, mask, false);
        set_bits(mask)
            .for_each(|column| self.out.write_signed(row.cells[column].wrapping_sub(predicted.cells[column]).into()));
    }
}

impl DeltaTable {
    pub fn get(&self, id: u32) -> Option<&EntityRow> {
        // A row's id is often its index, which saves the binary search.
        let direct = self.rows.get(id as usize).filter(|row| row.id == id);
        direct.or_else(|| self.rows.binary_search_by_key(&id, |row| row.id).ok().map(|index| &self.rows[index]))
    }

    /// Advances each row by its velocity, to where it is predicted to be in the next frame.
    pub fn extrapolate(&mut self) {
        for row in &mut self.rows {
            (0..POSITION_COLUMNS).for_each(|axis| row.cells[axis] = row.cells[axis].wrapping_add(row.velocity[axis]));
        }
    }

    /// Replaces the table's rows with `rows`, and writes the changes, if any, under `tag`. `rows` is left holding the
    /// old ones. A moving row within `tolerance` of its predicted position is taken to be there.
    pub fn write(&mut self, rows: &mut Vec<EntityRow>, moving: bool, tolerance: u32, tag: u64, out: &mut Vec<u8>) {
        let start = out.len();
        out.write_varint(tag);
        let mut changes = DeltaWriter { out, next_id: 0 };
        let mut old = self.rows.iter().peekable();
        for row in rows.iter_mut() {
            while let Some(removed) = old.next_if(|old| old.id < row.id) {
                changes.write_row_header(removed.id, 0, true);
            }
            let Some(predicted) = old.next_if(|old| old.id == row.id) else {
                changes.write_delta(&EntityRow::default(), row);
                continue;
            };
            if tolerance > 0 {
                let is_near =
                    (0..POSITION_COLUMNS).all(|axis| row.cells[axis].abs_diff(predicted.cells[axis]) <= tolerance);
                row.drift = match predicted.drift {
                    DriftState::Exact | DriftState::Drifting if is_near => DriftState::Drifting,
                    DriftState::Drifting => DriftState::Unverified,
                    _ => DriftState::Exact,
                };
                if row.drift == DriftState::Drifting {
                    row.cells[..POSITION_COLUMNS].copy_from_slice(&predicted.cells[..POSITION_COLUMNS]);
                }
            }
            if moving {
                let error = |axis: usize| row.cells[axis].wrapping_sub(predicted.cells[axis]);
                row.velocity = std::array::from_fn(|axis| predicted.velocity[axis].wrapping_add(error(axis)));
            }
            if predicted.cells != row.cells {
                changes.write_delta(predicted, row);
            }
        }
        old.for_each(|removed| changes.write_row_header(removed.id, 0, true));
        if changes.next_id == 0 {
            out.truncate(start)
        } else {
            out.push(0)
        }
        std::mem::swap(&mut self.rows, rows);
    }

    /// Skips the changes to a table that only a later version knows.
    pub fn skip(from: &mut ByteReader) -> Option<()> {
        loop {
            match from.read_varint()? {
                0 => return Some(()),
                header => set_bits(header).try_for_each(|_| from.read_varint().map(drop))?,
            }
        }
    }

    /// Applies one frame's changes. Rows may be added before others are removed, so twice `max_rows` are allowed.
    pub fn read(&mut self, moving: bool, max_rows: usize, from: &mut ByteReader) -> Option<()> {
        let mut next_id = 0u64;
        let mut index = 0;
        loop {
            let header = from.read_varint()?;
            if header == 0 {
                return Some(());
            }
            let id_field = if header & 1 == 1 { from.read_varint()? } else { 0 };
            let id = u32::try_from(next_id + (id_field >> 1)).ok()?;
            next_id = u64::from(id) + 1;
            index += self.rows[index..].iter().take_while(|row| row.id < id).count();
            let known = self.rows.get(index).is_some_and(|row| row.id == id);
            if id_field & 1 == 1 {
                known.then(|| self.rows.remove(index))?;
                continue;
            }
            if !known {
                (self.rows.len() < 2 * max_rows)
                    .then(|| self.rows.insert(index, EntityRow { id, ..EntityRow::default() }))?;
            }
            let row = &mut self.rows[index];
            for column in set_bits(header >> 1) {
                let error = from.read_signed()? as i32;
                if column < COLUMNS {
                    row.cells[column] = row.cells[column].wrapping_add(error);
                }
                if column < POSITION_COLUMNS && moving && known {
                    row.velocity[column] = row.velocity[column].wrapping_add(error);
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
            let mut written = DeltaTable::default();
            let mut read = DeltaTable::default();
            for _ in 0..500 {
                let mut rows = Vec::new();
                for id in [0, 1, 2, 70, u32::MAX] {
                    let cells = [(); COLUMNS].map(|()| [0, 0, 0, 1, i32::MIN, i32::MAX][rng.bits() as usize % 6]);
                    rows.extend(
                        [None, Some(EntityRow::new(id, [])), Some(EntityRow::new(id, cells))][rng.bits() as usize % 3],
                    );
                }
                let mut out = Vec::new();
                written.extrapolate();
                written.write(&mut rows, moving, 0, 9, &mut out);
                read.extrapolate();
                if let [9, changes @ ..] = &out[..] {
                    read.read(moving, 5, &mut ByteReader(changes)).unwrap();
                }
                assert_eq!(read, written);
            }
        }
    }

    #[test]
    fn columns_of_a_later_version_are_read_past() {
        let mut changes = Vec::new();
        changes.write_varint((1 << 40 | 1) << 1);
        [7, 99, 0].into_iter().for_each(|value| changes.write_signed(value));
        let mut table = DeltaTable::default();
        table.read(false, 1, &mut ByteReader(&changes)).unwrap();
        assert_eq!(table.rows, [EntityRow::new(0, [7])]);
    }
}
