//! Packs a movie block's records with an arithmetic coder and a model of what they hold, and unpacks them.
//!
//! The model and `prior.bin` are the file format. Any change to what they predict needs a new version, beside this one.

mod cells;
mod events;
mod model;
mod numbers;
mod players;
mod range;
#[cfg(test)]
mod tests;
mod tracks;

use self::model::{FrameExtras, MovieModel};
use self::numbers::{LOGIT_BITS, NumberCoder, WEIGHT_COUNT, Weights};
use self::range::{BitCoder, RangeReader, RangeWriter};
use super::delta::EntityRow;
use super::event_fields::EventFields;
use super::schema::{self, FrameTables, TABLE_COUNT};
use super::varint::{ByteReader, WriteVarint};

/// Each weight as a block begins, in signed eighths of a doubling, so that five seconds need not teach the model
/// everything. `make replay-prior` trains it.
static PRIOR: &[u8; WEIGHT_COUNT] = include_bytes!("prior.bin");
const PRIOR_SHIFT: u32 = LOGIT_BITS - 3;
const LEARNING_RATE: i32 = 16;

fn load_prior(weights: &mut Weights) {
    weights.iter_mut().zip(PRIOR).for_each(|(weight, byte)| *weight = i32::from(byte.cast_signed()) << PRIOR_SHIFT);
}

fn model<Coder: BitCoder>(coder: Coder, capacities: [usize; TABLE_COUNT]) -> MovieModel<Coder> {
    let weights = vec![0; PRIOR.len()].try_into().expect("it has that length");
    MovieModel::new(NumberCoder { coder, weights, learning_rate: LEARNING_RATE }, capacities)
}

/// Packs a block frame by frame, so that no one frame of the game pays for it all. It reuses its memory.
pub struct MoviePacker {
    model: MovieModel<RangeWriter>,
    /// How many bytes of the block's content it has been through.
    done: usize,
    /// It met a frame that is past the format's limits.
    has_failed: bool,
    tables: FrameTables,
    extras: FrameExtras,
}

impl MoviePacker {
    pub fn new(capacities: [usize; TABLE_COUNT]) -> Self {
        let mut tables = FrameTables::default();
        tables.iter_mut().zip(capacities).for_each(|(table, rows)| table.rows.reserve(2 * rows));
        let events = Vec::with_capacity(capacities[schema::MISSILES]);
        let extras = FrameExtras { elapsed: 0, events, records: Vec::with_capacity(1 << 16) };
        Self {
            model: model(RangeWriter::with_capacity(1 << 18), capacities),
            done: 0,
            has_failed: false,
            tables,
            extras,
        }
    }

    /// Forgets the block, for another or for one that has been cut back.
    pub fn restart(&mut self) {
        self.done = 0;
    }

    /// Takes in the frames that have been added to `content`, which must all be whole.
    pub fn catch_up(&mut self, content: &[u8]) {
        if self.done == 0 {
            self.has_failed = false;
            self.model.numbers.coder.restart();
            load_prior(&mut self.model.numbers.weights);
        }
        self.has_failed = self.has_failed || self.code_new_frames(content).is_none();
    }

    /// Gives the block's body, unless a frame had too many rows. It is then ready for the next block.
    pub fn finish(&mut self, content: &[u8]) -> Option<&[u8]> {
        self.catch_up(content);
        self.restart();
        self.model.has_frame(false);
        (!self.has_failed).then(|| self.model.numbers.coder.finish())
    }

    fn code_new_frames(&mut self, content: &[u8]) -> Option<()> {
        let mut from = ByteReader(&content[self.done..]);
        if std::mem::replace(&mut self.done, content.len()) == 0 {
            self.model.restart();
            self.tables.iter_mut().for_each(|table| table.rows.clear());
            self.model.whole_number(from.read_varint()?);
        }
        while from.read_varint().is_some() {
            let changed = self.read_frame(&mut from)?;
            self.model.has_frame(true);
            self.model.frame(|table| (&self.tables[table].rows, changed[table]), &mut self.extras)?;
        }
        Some(())
    }

    /// Gives which tables have a record.
    fn read_frame(&mut self, from: &mut ByteReader) -> Option<[bool; TABLE_COUNT]> {
        let mut changed = [false; _];
        let FrameExtras { elapsed, events, records } = &mut self.extras;
        *elapsed = from.read_varint()?;
        events.clear();
        records.clear();
        self.tables[..=schema::MOVERS].iter_mut().for_each(|table| table.extrapolate());
        while from.0.first().is_some_and(|tag| u64::from(*tag) != schema::FRAME) {
            let record = from.0;
            match from.read_varint()? {
                schema::RELATIVE_EVENTS => {
                    (0..from.read_varint()?)
                        .try_for_each(|_| EventFields::read(from).map(|(it, _)| events.push(it)))?;
                    continue;
                }
                schema::ABSOLUTE_EVENTS => {
                    (0..from.read_varint()?).try_for_each(|_| EventFields::read(from).map(drop))?
                }
                ..schema::FIRST_TABLE => drop(from.read_bytes()?),
                tag => {
                    let table = (tag - schema::FIRST_TABLE) as usize;
                    self.tables.get_mut(table)?.read(schema::is_moving(table), schema::max_rows(table), from)?;
                    changed[table] = true;
                    continue;
                }
            }
            // Those that follow the game's events must stay after them.
            if !events.is_empty() {
                write_events(events, records);
            }
            records.extend_from_slice(&record[..record.len() - from.0.len()]);
        }
        Some(changed)
    }
}

/// Leaves `events` empty.
fn write_events(events: &mut Vec<EventFields>, out: &mut Vec<u8>) {
    out.write_varint(schema::RELATIVE_EVENTS);
    out.write_varint(events.len() as u64);
    events.drain(..).for_each(|event| event.write([&[]; 2], out));
}

/// Records that give the same frames as those that were packed. `None` if they would be over `limit` bytes.
pub fn unpack(body: &[u8], limit: usize) -> Option<Vec<u8>> {
    let mut model = model(RangeReader::new(body)?, [0; _]);
    load_prior(&mut model.numbers.weights);
    let (mut tables, mut extras) = (FrameTables::default(), FrameExtras::default());
    let (mut content, mut rows) = (Vec::new(), Vec::new());
    content.write_varint(model.whole_number(0));
    while model.has_frame(false) {
        extras.records.clear();
        model.frame(|_| (&[], false), &mut extras)?;
        content.write_varint(schema::FRAME);
        content.write_varint(extras.elapsed);
        for (number, table) in tables.iter_mut().enumerate().filter(|(number, _)| model.is_changed(*number)) {
            let is_moving = schema::is_moving(number);
            if is_moving {
                table.extrapolate();
            }
            rows.clear();
            rows.extend(model.tables[number].iter().map(|row| EntityRow::new(row.id, row.cells)));
            table.write(&mut rows, is_moving, 0, schema::FIRST_TABLE + number as u64, &mut content);
        }
        content.extend(&extras.records);
        if !extras.events.is_empty() {
            write_events(&mut extras.events, &mut content);
        }
        (content.len() <= limit && !model.numbers.coder.is_exhausted()).then_some(())?;
    }
    Some(content)
}
