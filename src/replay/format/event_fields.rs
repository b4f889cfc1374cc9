//! An event as a movie stores it: a kind, a mask, and a field for each bit of the mask.

use super::varint::{ByteReader, WriteVarint, set_bits};

// The places of the fields.
pub const PLAYER: usize = 0;
pub const THING: usize = 1;
pub const OTHER: usize = 2;
pub const AMOUNT: usize = 3;
pub const POSITION: usize = 4;
/// These two are strings, and their cells are their lengths.
pub const TEXT: usize = 7;
const PAYLOAD: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EventFields {
    pub kind: u32,
    pub cells: [i32; 12],
}

impl EventFields {
    #[inline]
    pub fn write(&self, [text, payload]: [&[u8]; 2], out: &mut Vec<u8>) {
        let mask = (0..).zip(self.cells).map(|(bit, cell)| u64::from(cell != 0) << bit).sum();
        out.write_varint(self.kind.into());
        out.write_varint(mask);
        set_bits(mask).for_each(|bit| match bit {
            TEXT => out.write_bytes(text),
            PAYLOAD => out.write_bytes(payload),
            _ => out.write_signed(self.cells[bit].into()),
        });
    }

    /// Also gives its text and its payload. A later version's fields are skipped.
    #[inline]
    pub fn read<'a>(from: &mut ByteReader<'a>) -> Option<(Self, [&'a [u8]; 2])> {
        let mut event = Self { kind: from.read_as()?, cells: [0; _] };
        let mut strings: [&[u8]; 2] = [&[]; 2];
        for bit in set_bits(from.read_varint()?) {
            match bit {
                TEXT | PAYLOAD => {
                    strings[bit - TEXT] = from.read_bytes()?;
                    event.cells[bit] = strings[bit - TEXT].len() as i32;
                }
                0..12 => event.cells[bit] = from.read_signed()? as i32,
                _ => drop(from.read_varint()?),
            }
        }
        Some((event, strings))
    }
}
