//! The form in which bytecode is run: three-address operations whose registers are the words of the current stack frame.
//!
//! A frame holds, from its lowest address: a zero; its own address; the arguments of the calls that it makes and its
//! locals, as the compiler laid them out; two spare words; and a temporary for each place on the operand stack. Above that
//! is the caller's frame.

use super::opcode::Opcode;

/// A word of the current frame.
pub type Register = u16;
/// The file's format keeps these two words for return addresses, which are held outside the sandbox here.
pub const ZERO: Register = 0;
pub const FRAME_ADDRESS: Register = 1;
/// Where, in a frame, the arguments of the calls that it makes begin.
pub const FIRST_ARGUMENT: usize = 2;

/// A register plus a constant. That one form covers constants, locals, their addresses and the fields of structs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, packed(2))]
pub struct Operand {
    pub register: Register,
    pub offset: i32,
}

impl Operand {
    pub fn constant(value: i32) -> Self {
        Self { register: ZERO, offset: value }
    }

    pub fn register(register: Register) -> Self {
        Self { register, offset: 0 }
    }

    pub fn as_constant(self) -> Option<i32> {
        (self.register == ZERO).then_some(self.offset)
    }

    pub fn plus(self, amount: i32) -> Self {
        Self { offset: self.offset.wrapping_add(amount), ..self }
    }
}

/// What an instruction of the same opcode does, on `a` and `b` in place of the stack. Besides that:
///
/// - `Const` copies `a` to its result.
/// - `Load1` extends the byte's sign if `b` is the constant 1.
/// - `Undefined` stops the machine: it stands where an instruction made no sense.
#[derive(Clone, Copy, Debug)]
pub struct Operation {
    pub opcode: Opcode,
    /// `Const` or `Load4`, and `Eq` or `Ne`. They are over half of all that is run, and a plain test for them is cheaper
    /// than a jump table.
    pub is_move: bool,
    pub tests_equality: bool,
    pub a: Operand,
    pub b: Operand,
    /// The register for its result; the operation that a branch leads to; or the bytes of a block or a frame.
    pub c: u32,
}

/// Stands for an instruction that cannot be reached by a jump or a call.
pub const NO_ENTRY: u32 = u32::MAX;

pub struct Program {
    pub operations: Vec<Operation>,
    /// By instruction: its first operation, if the operand stack is empty before it.
    pub entries: Vec<u32>,
    /// By operation: the instruction that it came from, for messages.
    pub sources: Vec<u32>,
}
