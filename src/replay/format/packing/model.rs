//! Codes a movie's frames, each by what the block's earlier frames and its own earlier tables predict.

use super::events::Expectations;
use super::numbers::{NumberCoder, length};
use super::range::BitCoder;
use super::tracks::{self, RowContext, RowTrack, TrackTables, field};
use crate::replay::format::delta::EntityRow;
use crate::replay::format::event_fields::EventFields;
use crate::replay::format::rows::BOT_ID_SHIFT;
use crate::replay::format::schema::{self, TABLE_COUNT};

/// Stands for a table in the names of fields.
const FRAMES: usize = 30;
const MAX_RECORD_BYTES: usize = 64 << 20;

/// A frame, less its tables. A writer is given it, and a reader fills it in.
#[derive(Default)]
pub struct FrameExtras {
    pub elapsed: u64,
    /// Its relative events, which have no text.
    pub events: Vec<EventFields>,
    /// Its other records, as they are.
    pub records: Vec<u8>,
}

pub struct MovieModel<Coder> {
    pub numbers: NumberCoder<Coder>,
    pub tables: TrackTables,
    /// Counts from 1.
    frame: u32,
    elapsed: i32,
    /// By table: the frame in which it last changed, and the last row that was added.
    changed_at: [u32; TABLE_COUNT],
    last_rows: [RowTrack; TABLE_COUNT],
    /// The time since the keyframe.
    time: u32,
    expectations: Expectations,
    /// The table that is being coded, as it was.
    before: Vec<RowTrack>,
    rows: Vec<RowTrack>,
}

impl<Coder: BitCoder> MovieModel<Coder> {
    pub fn new(numbers: NumberCoder<Coder>, capacities: [usize; TABLE_COUNT]) -> Self {
        let most = capacities.into_iter().max().unwrap_or(0);
        Self {
            numbers,
            tables: capacities.map(Vec::with_capacity),
            frame: 0,
            elapsed: 0,
            changed_at: [0; _],
            last_rows: Default::default(),
            time: 0,
            expectations: Expectations::with_capacity(most),
            before: Vec::with_capacity(most),
            rows: Vec::with_capacity(most),
        }
    }

    pub fn restart(&mut self) {
        self.tables.iter_mut().for_each(Vec::clear);
        (self.frame, self.elapsed, self.changed_at, self.last_rows, self.time) = Default::default();
        self.expectations.clear();
    }

    /// Whether the table was coded in the last frame.
    pub fn is_changed(&self, table: usize) -> bool {
        self.changed_at[table] == self.frame
    }

    pub fn has_frame(&mut self, has_frame: bool) -> bool {
        self.numbers.flag(field(FRAMES, 0, false), [0], has_frame)
    }

    pub fn whole_number(&mut self, value: u64) -> u64 {
        let high = self.numbers.number(field(FRAMES, 1, false), [0], [0; 2], (value >> 32) as i32);
        let low = self.numbers.number(field(FRAMES, 2, false), [self.frame.min(3)], [self.elapsed; 2], value as i32);
        self.elapsed = if self.frame == 1 { self.elapsed } else { low };
        u64::from(high as u32) << 32 | u64::from(low as u32)
    }

    /// `wanted` gives a writer's rows of each table, and whether the frame has a record for it. `None` if a reader finds more than a frame can have.
    pub fn frame<'a>(
        &mut self,
        wanted: impl Fn(usize) -> (&'a [EntityRow], bool),
        extras: &mut FrameExtras,
    ) -> Option<()> {
        self.frame += 1;
        extras.elapsed = self.whole_number(extras.elapsed);
        self.time = self.time.wrapping_add(extras.elapsed as u32);
        let mut changes = 0;
        for table in 0..TABLE_COUNT {
            let (rows, has_record) = wanted(table);
            // The bots' tables are sampled at these periods.
            let on_beat = [500, 1000].map(|period| u32::from(self.time % period < extras.elapsed as u32));
            let contexts = [
                self.frame.min(2) << 8 | length((self.frame - self.changed_at[table]) as i32),
                changes << 2 & 15 | on_beat[0] << 1 | on_beat[1],
            ];
            let is_moving = schema::is_moving(table) && !self.tables[table].is_empty();
            let is_coded = is_moving || self.numbers.flag(field(table, 24, false), contexts, has_record);
            if is_coded {
                self.table(table, rows, on_beat[0] + on_beat[1])?;
                self.changed_at[table] = self.frame;
            }
            changes = changes << 1 | u32::from(is_coded);
        }
        self.numbers.events(
            &mut self.expectations,
            (&mut self.tables[schema::PLAYERS], self.frame),
            &mut extras.events,
        )?;
        self.bytes(&mut extras.records)
    }

    /// Goes through the old rows, and before each through the new ones that lie between it and the last.
    fn table(&mut self, table: usize, mut wanted: &[EntityRow], beat: u32) -> Option<()> {
        let Self { numbers, tables, before, rows, expectations, frame, .. } = self;
        before.clone_from(&tables[table]);
        rows.clear();
        let old_ids = before.iter().map(|row| row.id);
        let is_reshaped = numbers.flag(
            field(table, 25, false),
            [length(before.len() as i32), beat],
            !old_ids.eq(wanted.iter().map(|row| row.id)),
        );
        let last = &mut self.last_rows[table];
        // The lowest id that a new row can have, and what became of the two rows before.
        let (mut free, mut fates) = (0u64, 0);
        for old in before.iter().map(Some).chain([None]) {
            let end = old.map_or(1 << 32, |row| u64::from(row.id));
            let same_bot = |free: u64| u32::from(end >> BOT_ID_SHIFT == free.wrapping_sub(1) >> BOT_ID_SHIFT);
            while is_reshaped && free < end {
                let next = wanted.first().filter(|row| u64::from(row.id) < end);
                let contexts = [(*frame).min(2) << 8 | fates, length((end - free).min(1 << 30) as i32) << 2 | beat];
                if !numbers.flag(field(table, 26, false), contexts, next.is_some()) {
                    break;
                }
                (rows.len() < 2 * schema::max_rows(table) && !numbers.coder.is_exhausted()).then_some(())?;
                let next = wanted.split_off_first().copied().unwrap_or_default();
                let run = rows
                    .iter()
                    .rev()
                    .take(7)
                    .take_while(|row| u64::from(row.id >> BOT_ID_SHIFT) == free >> BOT_ID_SHIFT)
                    .count() as u32;
                let id = numbers.new_id(table, [fates, run], free as u32, next.id);
                (free..end).contains(&id.into()).then_some(())?;
                let mut row = RowTrack { id, ..RowTrack::default() };
                let context = RowContext { table, is_new: true, frame: *frame, tables, last, earlier: rows, before };
                numbers.row(&context, &mut row, &next.cells);
                expectations.note(table, None, Some(&mut row), tables, *frame);
                rows.push(row);
                (*last, free, fates) = (row, u64::from(id) + 1, fates << 2 & 15 | 3);
            }
            let Some(old) = old else { break };
            let next = wanted.first().filter(|row| row.id == old.id);
            let group = if [schema::PATHS, schema::BELIEFS].contains(&table) { same_bot(free) } else { old.age + 2 };
            let goal = tracks::get(&tables[schema::GOALS], old.id >> BOT_ID_SHIFT).filter(|_| table >= schema::PATHS);
            let news =
                goal.map_or(0, |goal| 1 + u32::from(goal.placed_at == *frame) + 2 * u32::from(goal.cells[6] == 0));
            let contexts = [group << 4 | fates, (group << 3 | news) << 2 | beat];
            free = end + 1;
            if is_reshaped && numbers.flag(field(table, 27, false), contexts, next.is_none()) {
                expectations.note(table, Some(old), None, tables, *frame);
                fates = fates << 2 & 15 | 2;
                continue;
            }
            let cells = wanted.split_off_first().map_or(&old.cells, |row| &row.cells);
            let mut row = *old;
            let predicted = |column: usize| old.cells[column].wrapping_add(old.steps[0][column]);
            let is_steady = schema::is_moving(table);
            let differs = if is_steady {
                (0..3).any(|axis| cells[axis] != predicted(axis)) || cells[3..] != old.cells[3..]
            } else {
                *cells != old.cells
            };
            let contexts = if table == schema::MISSILES {
                [old.age << 8 | u32::from(old.acceleration(0, 2) != 0), old.cells[3] as u32]
            } else {
                contexts
            };
            let is_changed = table == schema::PLAYERS || numbers.flag(field(table, 28, false), contexts, differs);
            if is_changed {
                let context = RowContext { table, is_new: false, frame: *frame, tables, last, earlier: rows, before };
                numbers.row(&context, &mut row, cells);
                expectations.note(table, Some(old), Some(&mut row), tables, *frame);
            } else if is_steady {
                (0..3).for_each(|axis| row.cells[axis] = predicted(axis));
                row.push_step(old.steps[0]);
            } else {
                (row.steps, row.age) = Default::default();
            }
            rows.push(row);
            fates = fates << 2 & 15 | u32::from(is_changed);
        }
        (rows.len() <= 2 * schema::max_rows(table)).then(|| tables[table].clone_from(rows))
    }

    /// Each byte is coded knowing the one before.
    fn bytes(&mut self, bytes: &mut Vec<u8>) -> Option<()> {
        let count = self.numbers.number(field(FRAMES, 3, false), [self.frame.min(2)], [0; 2], bytes.len() as i32);
        let mut last = [0; 2];
        for place in 0..usize::try_from(count).ok().filter(|count| *count <= MAX_RECORD_BYTES)? {
            (!self.numbers.coder.is_exhausted()).then_some(())?;
            let byte = self.numbers.number(
                field(FRAMES, 4, false),
                [0, last[0] as u32],
                [0; 2],
                bytes.get(place).map_or(0, |it| (*it).into()),
            );
            last = [byte, last[0]];
            bytes.extend((place == bytes.len()).then_some(byte as u8));
        }
        Some(())
    }
}

impl<Coder: BitCoder> NumberCoder<Coder> {
    /// An id of at least `free`, as the bots that it skips and then its place within that bot's ids.
    fn new_id(&mut self, table: usize, contexts: [u32; 2], free: u32, id: u32) -> u32 {
        let [first, wanted] = [free, id].map(|id| (id >> BOT_ID_SHIFT) as i32);
        let bot = self.number(field(table, 29, false), contexts, [first; 2], wanted);
        let start = if bot == first { free } else { (bot as u32) << BOT_ID_SHIFT };
        let contexts = [u32::from(bot == first) << 4 | contexts[0], u32::from(bot == first) << 4 | contexts[1]];
        self.number(field(table, 30, false), contexts, [start as i32; 2], id as i32) as u32
    }
}
