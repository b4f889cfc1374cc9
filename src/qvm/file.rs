//! Reads a `.qvm` file. All its numbers are little-endian.

use super::error::QvmError;
use super::opcode::{Instruction, OPCODES};

/// The second version only adds a list of jump targets, which translation finds for itself.
const MAGIC_NUMBERS: [u32; 2] = [0x1272_1444, 0x1272_1445];
const MAX_INSTRUCTIONS: usize = 1 << 22;
/// Of initialised and zeroed data together, in bytes.
const MAX_DATA: usize = 255 << 20;

pub struct QvmFile<'a> {
    pub instructions: Vec<Instruction>,
    /// What memory starts with. The rest of `data_size` is zero.
    pub data: &'a [u8],
    pub data_size: usize,
}

fn refuse<T>(cause: impl Into<String>) -> Result<T, QvmError> {
    Err(QvmError::BadFile(cause.into()))
}

impl<'a> QvmFile<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, QvmError> {
        let (words, _) = bytes.as_chunks();
        if words.first().is_none_or(|magic| !MAGIC_NUMBERS.contains(&u32::from_le_bytes(*magic))) {
            return refuse("it is not a QVM");
        }
        let Some(header) = words.first_chunk() else { return refuse("its header is cut short") };
        let [_, count, code_start, code_size, data_start, words_size, text_size, zeroed_size] =
            header.map(|word| u64::from(u32::from_le_bytes(word)));
        let section = |name: &str, start: u64, size: u64| match start + size <= bytes.len() as u64 {
            true => Ok(&bytes[start as usize..][..size as usize]),
            false => refuse(format!("its {name} would end at byte {}, and the file has {}", start + size, bytes.len())),
        };
        let code = section("code", code_start, code_size)?;
        let data = section("data", data_start, words_size + text_size)?;
        let data_size = data.len() as u64 + zeroed_size;
        if data_size > MAX_DATA as u64 {
            return refuse(format!("it asks for {data_size} bytes of memory, and may have {MAX_DATA}"));
        }
        if !(1..=MAX_INSTRUCTIONS as u64).contains(&count) {
            return refuse(format!("it has {count} instructions, and must have 1 to {MAX_INSTRUCTIONS}"));
        }
        Ok(Self { instructions: decode(code, count as usize)?, data, data_size: data_size as usize })
    }
}

fn decode(mut code: &[u8], count: usize) -> Result<Vec<Instruction>, QvmError> {
    let cut_short = |index| refuse(format!("its code ends at instruction {index} of {count}"));
    let mut instructions = Vec::with_capacity(count.min(code.len()));
    for index in 0..count {
        let Some(&number) = code.split_off_first() else { return cut_short(index) };
        let Some(&opcode) = OPCODES.get(usize::from(number)) else {
            return refuse(format!("instruction {index} has the unknown opcode {number}"));
        };
        let Some(given) = code.split_off(..opcode.parameter_size()) else { return cut_short(index) };
        let mut parameter = [0; 4];
        parameter[..given.len()].copy_from_slice(given);
        instructions.push(Instruction { opcode, parameter: i32::from_le_bytes(parameter) });
    }
    Ok(instructions)
}
