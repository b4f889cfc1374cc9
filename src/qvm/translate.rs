//! Turns stack instructions into register operations, by running each function on a stack of symbolic operands. About four
//! instructions become one operation.
//!
//! It relies on the operand stack being empty at every jump, as it is in compiled C. Code that breaks that rule, or makes no
//! sense, becomes an operation that stops the machine: patched mods hold such code where it is never run.

use super::opcode::{Instruction, Opcode};
use super::program::{FRAME_ADDRESS, NO_ENTRY, Operand, Operation, Program, Register, ZERO};

/// The most operands that a function may have on the stack, as in the engine.
const MAX_DEPTH: usize = 256;
/// A mod that overruns a local by a little hits only a return address in the engine, which its compilers never read. These
/// bytes take such a blow here.
const SPARE_BYTES: i32 = 8;
/// With its temporaries, a frame must leave its caller's arguments within reach of a register.
const MAX_FRAME_BYTES: i32 = 200 << 10;

pub fn translate(instructions: &[Instruction]) -> Program {
    let mut program =
        Program { operations: Vec::new(), entries: Vec::with_capacity(instructions.len()), sources: Vec::new() };
    for function in instructions.chunk_by(|_, next| next.opcode != Opcode::Enter) {
        FunctionTranslator::run(&mut program, function);
    }
    // Each function ends in an operation that stops the machine, so the last one serves for a branch to nowhere.
    let nowhere = program.operations.len() as u32 - 1;
    for branch in program.operations.iter_mut().filter(|operation| operation.opcode.is_branch()) {
        let is_enter = instructions.get(branch.c as usize).is_none_or(|target| target.opcode == Opcode::Enter);
        branch.c = if is_enter { nowhere } else { program.entries[branch.c as usize].min(nowhere) };
    }
    program
}

struct FunctionTranslator<'a> {
    program: &'a mut Program,
    /// The frame's size in the file, and what is added to it, in bytes.
    frame_size: i32,
    growth: i32,
    stack: Vec<Operand>,
}

/// An upper bound, since the stack is emptied wherever it makes no sense.
fn greatest_depth(function: &[Instruction]) -> usize {
    let depths = function.iter().scan(0, |depth: &mut usize, Instruction { opcode, .. }| {
        *depth = depth.saturating_sub(opcode.inputs()) + usize::from(opcode.has_output());
        Some(*depth)
    });
    depths.max().unwrap_or(0).min(MAX_DEPTH)
}

impl FunctionTranslator<'_> {
    fn run(program: &mut Program, function: &[Instruction]) {
        let frame_size = function[0].parameter;
        let growth = SPARE_BYTES + 4 * greatest_depth(function) as i32;
        let is_sound =
            function[0].opcode == Opcode::Enter && (8..=MAX_FRAME_BYTES).contains(&frame_size) && frame_size % 4 == 0;
        let mut this = FunctionTranslator { program, frame_size, growth, stack: Vec::new() };
        for instruction in function {
            let is_entry = is_sound && this.stack.is_empty();
            this.program.entries.push(if is_entry { this.program.operations.len() as u32 } else { NO_ENTRY });
            if is_sound && this.instruction(*instruction).is_none() {
                this.stop();
            }
        }
        this.stop();
    }

    fn emit(&mut self, opcode: Opcode, a: Operand, b: Operand, c: u32) {
        let is_move = matches!(opcode, Opcode::Const | Opcode::Load4);
        let tests_equality = matches!(opcode, Opcode::Eq | Opcode::Ne);
        self.program.operations.push(Operation { opcode, is_move, tests_equality, a, b, c });
        self.program.sources.push(self.program.entries.len() as u32 - 1);
    }

    fn stop(&mut self) {
        self.stack.clear();
        self.emit(Opcode::Undefined, Operand::default(), Operand::default(), 0);
    }

    /// The register for a place on the operand stack.
    fn temporary(&self, depth: usize) -> Register {
        ((self.frame_size + SPARE_BYTES) / 4) as Register + depth as Register
    }

    fn push(&mut self, operand: Operand) -> Option<()> {
        (self.stack.len() < MAX_DEPTH).then(|| self.stack.push(operand))
    }

    fn push_result(&mut self, opcode: Opcode, a: Operand, b: Operand) -> Option<()> {
        let result = self.temporary(self.stack.len());
        self.emit(opcode, a, b, result.into());
        self.push(Operand::register(result))
    }

    /// Reads the locals that the stack refers to, before something that may change them.
    fn spill(&mut self) {
        for depth in 0..self.stack.len() {
            let operand = self.stack[depth];
            let temporary = self.temporary(depth);
            if ![ZERO, FRAME_ADDRESS, temporary].contains(&{ operand.register }) {
                self.emit(Opcode::Const, operand, Operand::default(), temporary.into());
                self.stack[depth] = Operand::register(temporary);
            }
        }
    }

    /// The register that lies at an address, if one does.
    fn register_at(address: Operand) -> Option<Register> {
        let is_aligned_local = address.register == FRAME_ADDRESS && address.offset % 4 == 0;
        Register::try_from(address.offset / 4).ok().filter(|register| is_aligned_local && *register > FRAME_ADDRESS)
    }

    fn store_word(&mut self, address: Operand, value: Operand) {
        self.spill();
        let Some(register) = Self::register_at(address) else { return self.emit(Opcode::Store4, address, value, 0) };
        // A result that has just been worked out can go straight to its place.
        let is_temporary = value.offset == 0
            && value.register >= self.temporary(0)
            && value.register <= self.temporary(self.stack.len() + 1);
        match self.program.operations.last_mut() {
            Some(last) if is_temporary && last.opcode.has_output() && last.c == u32::from(value.register) => {
                last.c = register.into()
            }
            _ => self.emit(Opcode::Const, value, Operand::default(), register.into()),
        }
    }

    /// If the last operation loaded a byte into this temporary, makes it a signed load, as C's `char` needs.
    fn extend_last_load(&mut self, value: Operand) -> bool {
        let temporary = self.temporary(self.stack.len());
        let is_that_load = |last: &&mut Operation| {
            last.opcode == Opcode::Load1 && last.c == u32::from(temporary) && value == Operand::register(temporary)
        };
        self.program.operations.last_mut().filter(is_that_load).map(|load| load.b = Operand::constant(1)).is_some()
    }

    /// `None` for one that makes no sense where it stands.
    fn instruction(&mut self, Instruction { opcode, parameter }: Instruction) -> Option<()> {
        let none = Operand::default();
        let b = if opcode.inputs() == 2 { self.stack.pop()? } else { none };
        let a = match opcode {
            Opcode::Leave => self.stack.pop().unwrap_or_default(),
            _ if opcode.inputs() > 0 => self.stack.pop()?,
            _ => none,
        };
        let local = |offset: i32| Operand { register: FRAME_ADDRESS, offset };
        match (opcode, b.as_constant()) {
            (Opcode::Undefined, _) => return None,
            (Opcode::Ignore | Opcode::Break | Opcode::Pop, _) => {}
            (Opcode::Enter, _) => self.emit(opcode, none, none, (self.frame_size + self.growth) as u32),
            (Opcode::Leave, _) => {
                self.stack.clear();
                self.emit(opcode, a, none, 0);
            }
            (Opcode::Push | Opcode::Const, _) => self.push(Operand::constant(parameter))?,
            // The function's own arguments lie beyond its frame, which has grown.
            (Opcode::Local, _) => {
                self.push(local(parameter).plus(if parameter >= self.frame_size { self.growth } else { 0 }))?
            }
            (Opcode::Add, Some(amount)) => self.push(a.plus(amount))?,
            (Opcode::Subtract, Some(amount)) => self.push(a.plus(amount.wrapping_neg()))?,
            (Opcode::Load4, _) => match Self::register_at(a) {
                Some(register) => self.push(Operand::register(register))?,
                None => self.push_result(opcode, a, none)?,
            },
            (Opcode::SignExtend8, _) if self.extend_last_load(a) => self.push(a)?,
            (Opcode::Store4, _) => self.store_word(a, b),
            (Opcode::Argument, _) => self.store_word(local(parameter), a),
            (Opcode::Store1 | Opcode::Store2 | Opcode::BlockCopy, _) => {
                self.spill();
                self.emit(opcode, a, b, parameter as u32);
            }
            (Opcode::Call, _) => {
                self.spill();
                self.push_result(opcode, a, none)?;
            }
            _ if opcode.has_output() => self.push_result(opcode, a, b)?,
            _ if !self.stack.is_empty() => return None,
            // A jump to a known place is a branch that is always taken.
            (Opcode::Jump, _) if a.register == ZERO => self.emit(Opcode::Eq, none, none, a.offset as u32),
            _ => self.emit(opcode, a, b, parameter as u32),
        }
        Some(())
    }
}
