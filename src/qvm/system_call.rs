//! Checks a system call's arguments and turns its addresses into the host's, or answers it inside the sandbox.

use std::cell::Cell;

use super::memory::QvmMemory;
use super::signatures::{ENTITY_SIZE, PLAYER_STATE_SIZE, Parameter, signature};

pub const MAX_ARGUMENTS: usize = 15;

const LOCATE_GAME_DATA: u32 = 15;
const MEMSET: u32 = 100;
const MEMCPY: u32 = 101;
const STRNCPY: u32 = 102;
const SQRT: u32 = 106;
const FLOOR: u32 = 110;
const CEIL: u32 = 111;
/// The calls from the first to the last of these work on the game's entities, or may.
const FIRST_WORLD_CALL: u32 = 23;
const LAST_WORLD_CALL: u32 = 34;

/// The server indexes the game's arrays up to these, whatever counts the game gives.
const MAX_ENTITIES: i32 = 1024;
const MAX_CLIENTS: u64 = 64;

/// A call's arguments, where the bytecode left them.
type Words = [Cell<u32>; MAX_ARGUMENTS];

pub enum CallOutcome {
    /// With its result, and the bytes that it went through.
    Answered { result: u32, bytes: u32 },
    /// For the server.
    Checked,
}

/// What stands between the bytecode and the server.
pub struct CallChecker {
    /// The server's client slots.
    max_clients: u32,
    has_located_data: bool,
    /// Those of the latest call that was checked, as the server takes them.
    pub arguments: [i64; MAX_ARGUMENTS],
}

impl CallChecker {
    pub fn new(max_clients: u32) -> Self {
        Self { max_clients, has_located_data: false, arguments: [0; MAX_ARGUMENTS] }
    }

    /// The error says what is wrong with the call.
    pub fn take(&mut self, memory: &QvmMemory, number: u32, words: &Words) -> Result<CallOutcome, String> {
        let parameters = signature(number).ok_or_else(|| format!("it made the unknown system call {number}"))?;
        self.arguments = [0; MAX_ARGUMENTS];
        for (index, parameter) in parameters.iter().enumerate() {
            self.arguments[index] = self
                .convert(memory, *parameter, words[index].get(), words)
                .map_err(|fault| format!("argument {} of system call {number} {fault}", index + 1))?;
        }
        let [first, second, third] = std::array::from_fn(|index| words[index].get());
        let float = |function: fn(f32) -> f32| CallOutcome::Answered {
            result: function(f32::from_bits(first)).to_bits(),
            bytes: 0,
        };
        // The server would answer the first three with one of the host's addresses.
        match number {
            MEMSET => memory.fill(first, third, second as u8),
            MEMCPY => memory.copy(first, second, third),
            STRNCPY => {
                let length = (0..third).take_while(|at| memory.byte(second.wrapping_add(*at)) != 0).count() as u32;
                memory.copy(first, second, length);
                memory.fill(first.wrapping_add(length), third - length, 0);
            }
            SQRT => return Ok(float(f32::sqrt)),
            FLOOR => return Ok(float(f32::floor)),
            CEIL => return Ok(float(f32::ceil)),
            LOCATE_GAME_DATA => return self.locate_data(memory, words).map(|()| CallOutcome::Checked),
            FIRST_WORLD_CALL..=LAST_WORLD_CALL if !self.has_located_data => {
                return Err(format!("it made system call {number} before saying where its entities are"));
            }
            _ => return Ok(CallOutcome::Checked),
        }
        Ok(CallOutcome::Answered { result: first, bytes: third })
    }

    fn convert(&self, memory: &QvmMemory, parameter: Parameter, word: u32, words: &Words) -> Result<i64, String> {
        let number = word as i32;
        let pointer = |length: u64| match memory.holds(word, length) {
            true => Ok(memory.pointer(word).expose_provenance() as i64),
            false => Err(format!("is {length} bytes at {word:#x}, which run past the end of its memory")),
        };
        match parameter {
            Parameter::ClientNumber if word >= self.max_clients => {
                Err(format!("is client {number}, and the server has {}", self.max_clients))
            }
            Parameter::EntityNumber if !(-1..MAX_ENTITIES).contains(&number) => {
                Err(format!("is entity {number}, and there are {MAX_ENTITIES}"))
            }
            Parameter::EntityNumber if !self.has_located_data => {
                Err("is an entity, and it has not said where those are".into())
            }
            Parameter::Number | Parameter::ClientNumber | Parameter::EntityNumber => Ok(number.into()),
            Parameter::Optional(_) if word == 0 => Ok(0),
            Parameter::Optional(given) => self.convert(memory, *given, word, words),
            Parameter::Text => pointer(1),
            Parameter::Struct(size) => pointer(size.into()),
            Parameter::Array(size, count_at) => match words[usize::from(count_at)].get() as i32 {
                count if count < 0 => Err(format!("has the length {count}")),
                // Some calls write one element before they look at the count. Memory has room after its end for that.
                count => pointer(u64::from(size) * count as u64),
            },
        }
    }

    /// From now on the server and the adapter reach into these two arrays at any time, so all of each must be inside.
    fn locate_data(&mut self, memory: &QvmMemory, words: &Words) -> Result<(), String> {
        let [entities, count, entity_size, clients, client_size] = std::array::from_fn(|index| words[index].get());
        let is_aligned = [entities, entity_size, clients, client_size].iter().all(|word| word.is_multiple_of(4));
        let is_roomy = entity_size >= ENTITY_SIZE.into() && client_size >= PLAYER_STATE_SIZE.into();
        // A sweep that is to pass through entity -1 reads just before the first.
        let is_inside = (entity_size..memory.size()).contains(&entities)
            && memory.holds(entities, u64::from(entity_size) * MAX_ENTITIES as u64)
            && memory.holds(clients, u64::from(client_size) * MAX_CLIENTS);
        if !(is_aligned && is_roomy && is_inside && count <= MAX_ENTITIES as u32) {
            return Err(format!(
                "it has {count} entities of {entity_size} bytes at {entities:#x} and clients of {client_size} at {clients:#x}, which the server cannot use"
            ));
        }
        self.has_located_data = true;
        Ok(())
    }
}
