//! Interprets a translated program.

use super::error::QvmError;
use super::file::QvmFile;
use super::memory::QvmMemory;
use super::opcode::Opcode;
use super::program::{FIRST_ARGUMENT, FRAME_ADDRESS, Operand, Program, Register, ZERO};
use super::system_call::{CallChecker, CallOutcome, MAX_ARGUMENTS};
use super::translate::translate;

/// The server calls back into the game from some system calls, but never this deeply.
const MAX_NESTING: usize = 32;
/// What a system call that leaves the sandbox costs in work, and how many bytes of a block cost as much as a jump.
const SYSTEM_CALL_WORK: i64 = 16;
const BYTES_PER_WORK: u32 = 16;
/// The frame from which the entry point is called holds only its arguments.
const ENTRY_FRAME_BYTES: u32 = 4 * (FIRST_ARGUMENT + MAX_ARGUMENTS) as u32;

#[derive(Clone, Copy, Debug)]
pub struct MachineLimits {
    /// The server's client slots.
    pub max_clients: u32,
    /// The jumps and calls that one call of the entry point may make, after which it is taken to be in an endless loop.
    pub max_work: u32,
}

pub enum QvmStop {
    Returned(i32),
    /// The caller makes it, and gives [`Machine::resume`] the result. It may call the machine afresh in between.
    /// This is its number, and [`Machine::arguments`] has the rest.
    SystemCall(u32),
}

/// A place in the program: the next operation, and the address of its frame.
#[derive(Clone, Copy)]
struct Position {
    next: usize,
    frame: u32,
}

/// A call of the entry point that has not returned.
#[derive(Clone, Copy)]
struct PendingCall {
    /// How many return addresses belong to the calls before it.
    base: usize,
    /// Just after the system call that it is stopped at.
    position: Position,
    work_left: i64,
}

pub struct Machine {
    program: Program,
    memory: QvmMemory,
    /// The stack may grow down to here.
    stack_limit: u32,
    max_work: u32,
    checker: CallChecker,
    return_addresses: Vec<Position>,
    pending_calls: Vec<PendingCall>,
    /// After one, its memory is in no state to run on.
    fault: Option<QvmError>,
}

impl Machine {
    pub fn load(bytes: &[u8], limits: MachineLimits) -> Result<Self, QvmError> {
        let file = QvmFile::read(bytes)?;
        let program = translate(&file.instructions);
        if program.operations[0].opcode != Opcode::Enter {
            return Err(QvmError::BadFile("its code does not start with a function".into()));
        }
        Ok(Self {
            program,
            memory: QvmMemory::new(file.data, file.data_size),
            stack_limit: file.data_size as u32,
            max_work: limits.max_work,
            checker: CallChecker::new(limits.max_clients),
            return_addresses: Vec::new(),
            pending_calls: Vec::new(),
            fault: None,
        })
    }

    /// Calls the entry point, `vmMain`. No call from the server has more arguments, so the rest are 0.
    pub fn call(&mut self, arguments: [i32; 4]) -> Result<QvmStop, QvmError> {
        self.fault.clone().map_or(Ok(()), Err)?;

        let top = self.pending_calls.last().map_or(self.memory.size(), |outer| outer.position.frame);
        if self.pending_calls.len() >= MAX_NESTING || top < self.stack_limit + ENTRY_FRAME_BYTES {
            return Err(self.stop_for_good("its stack has overflowed".into(), 0));
        }
        let frame = top - ENTRY_FRAME_BYTES;
        let words = &self.memory.frame(frame)[FIRST_ARGUMENT..][..MAX_ARGUMENTS];
        words.iter().enumerate().for_each(|(index, word)| word.set(arguments.get(index).map_or(0, |it| *it as u32)));
        let position = Position { next: 0, frame };
        self.run(PendingCall { base: self.return_addresses.len(), position, work_left: self.max_work.into() })
    }

    /// Goes on from the latest system call that has not been answered.
    pub fn resume(&mut self, result: i32) -> Result<QvmStop, QvmError> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let call = self.pending_calls.pop().ok_or(QvmError::Misuse("the QVM is not waiting for a system call"))?;
        let Position { next, frame } = call.position;
        self.memory.frame(frame)[usize::from(self.program.operations[next - 1].c as Register)].set(result as u32);
        self.run(call)
    }

    /// Those of the system call that it has just stopped at.
    pub fn arguments(&self) -> &[i64; MAX_ARGUMENTS] {
        &self.checker.arguments
    }

    /// A string in its memory, which is sure to end in a zero.
    pub fn text(&self, address: i32) -> *const u8 {
        self.memory.pointer(address as u32)
    }

    fn stop_for_good(&mut self, cause: String, operation: usize) -> QvmError {
        self.fault.insert(QvmError::Fault { cause, instruction: self.program.sources[operation] }).clone()
    }

    fn run(&mut self, call: PendingCall) -> Result<QvmStop, QvmError> {
        self.interpret(call).map_err(|(cause, operation)| self.stop_for_good(cause, operation))
    }

    /// The error is a cause, and the operation at fault.
    fn interpret(&mut self, call: PendingCall) -> Result<QvmStop, (String, usize)> {
        let Self { program, memory, return_addresses, .. } = self;
        let operations = &program.operations[..];
        let memory = &*memory;
        let PendingCall { base, position: Position { mut next, frame: mut frame_address }, mut work_left } = call;
        let mut frame = memory.frame(frame_address);
        loop {
            let read =
                |operand: Operand| frame[usize::from(operand.register)].get().wrapping_add(operand.offset as u32);
            let (operation, a) = loop {
                let operation = &operations[next];
                next += 1;
                let a = read(operation.a);
                if !operation.is_move {
                    break (operation, a);
                }
                let value = if operation.opcode == Opcode::Const { a } else { memory.word(a) };
                frame[usize::from(operation.c as Register)].set(value);
            };
            let b = read(operation.b);

            macro_rules! fail {
                ($cause:literal $(, $value:expr)*) => {
                    // The values are copied, since to borrow one would keep it in memory on every turn of the loop.
                    return Err((format!($cause $(, { $value })*), next - 1))
                };
            }
            macro_rules! spend {
                ($work:expr) => {
                    work_left -= i64::from($work);
                    if work_left < 0 {
                        fail!("it seems to be in an endless loop");
                    }
                };
            }
            macro_rules! branch_if {
                ($condition:expr) => {{
                    if $condition {
                        spend!(1);
                        next = operation.c as usize;
                    }
                    continue;
                }};
            }
            // The operation at an instruction that was named at run time, if it starts a function just when it should.
            macro_rules! entry {
                ($is_call:expr) => {
                    program.entries.get(a as usize).map(|entry| *entry as usize).filter(|entry| {
                        operations.get(*entry).is_some_and(|first| (first.opcode == Opcode::Enter) == $is_call)
                    })
                };
            }
            macro_rules! enter {
                ($frame_bytes:expr) => {{
                    if frame_address < self.stack_limit + $frame_bytes {
                        fail!("its stack has overflowed");
                    }
                    frame_address -= $frame_bytes;
                    frame = memory.frame(frame_address);
                    frame[usize::from(ZERO)].set(0);
                    frame[usize::from(FRAME_ADDRESS)].set(frame_address);
                    continue;
                }};
            }
            let float = f32::from_bits;
            if operation.tests_equality {
                branch_if!((a == b) == (operation.opcode == Opcode::Eq));
            }

            let result = match operation.opcode {
                Opcode::Load1 if operation.b.offset != 0 => memory.byte(a) as i8 as u32,
                Opcode::Load1 => memory.byte(a).into(),
                Opcode::Load2 => memory.bytes(a, 2),
                Opcode::Store1 => {
                    memory.set_byte(a, b as u8);
                    continue;
                }
                Opcode::Store2 => {
                    memory.set_bytes(a, 2, b);
                    continue;
                }
                Opcode::Store4 => {
                    memory.set_word(a, b);
                    continue;
                }
                Opcode::BlockCopy => {
                    let length = operation.c;
                    if !memory.holds(a, length.into()) || !memory.holds(b, length.into()) {
                        fail!(
                            "it copied {} bytes from {:#x} to {:#x}, which run past the end of its memory",
                            length,
                            b,
                            a
                        );
                    }
                    spend!(length / BYTES_PER_WORK);
                    memory.copy(a, b, length);
                    continue;
                }

                Opcode::Lt => branch_if!((a as i32) < b as i32),
                Opcode::Le => branch_if!(a as i32 <= b as i32),
                Opcode::Gt => branch_if!(a as i32 > b as i32),
                Opcode::Ge => branch_if!(a as i32 >= b as i32),
                Opcode::LtUnsigned => branch_if!(a < b),
                Opcode::LeUnsigned => branch_if!(a <= b),
                Opcode::GtUnsigned => branch_if!(a > b),
                Opcode::GeUnsigned => branch_if!(a >= b),
                Opcode::EqFloat => branch_if!(float(a) == float(b)),
                Opcode::NeFloat => branch_if!(float(a) != float(b)),
                Opcode::LtFloat => branch_if!(float(a) < float(b)),
                Opcode::LeFloat => branch_if!(float(a) <= float(b)),
                Opcode::GtFloat => branch_if!(float(a) > float(b)),
                Opcode::GeFloat => branch_if!(float(a) >= float(b)),
                Opcode::Jump => {
                    spend!(1);
                    let Some(entry) = entry!(false) else {
                        fail!("it jumped to {}, where no statement starts", a as i32)
                    };
                    next = entry;
                    continue;
                }

                Opcode::Call if a as i32 >= 0 => {
                    spend!(1);
                    let Some(entry) = entry!(true) else { fail!("it called {}, where no function starts", a) };
                    return_addresses.push(Position { next, frame: frame_address });
                    next = entry + 1;
                    enter!(operations[entry].c)
                }
                Opcode::Call => {
                    let number = !a;
                    let words = frame[FIRST_ARGUMENT..].first_chunk().expect("a frame's window is far larger");
                    match self.checker.take(memory, number, words).map_err(|cause| (cause, next - 1))? {
                        CallOutcome::Answered { result, bytes } => {
                            spend!(1 + bytes / BYTES_PER_WORK);
                            result
                        }
                        CallOutcome::Checked => {
                            spend!(SYSTEM_CALL_WORK);
                            self.pending_calls.push(PendingCall {
                                base,
                                position: Position { next, frame: frame_address },
                                work_left,
                            });
                            return Ok(QvmStop::SystemCall(number));
                        }
                    }
                }
                Opcode::Enter => enter!(operation.c),
                Opcode::Leave => {
                    let is_outermost = return_addresses.len() == base;
                    let Some(caller) = return_addresses.pop_if(|_| !is_outermost) else {
                        return Ok(QvmStop::Returned(a as i32));
                    };
                    next = caller.next;
                    frame_address = caller.frame;
                    frame = memory.frame(frame_address);
                    frame[usize::from(operations[next - 1].c as Register)].set(a);
                    continue;
                }

                Opcode::SignExtend8 => a as i8 as u32,
                Opcode::SignExtend16 => a as i16 as u32,
                Opcode::Negate => a.wrapping_neg(),
                Opcode::Add => a.wrapping_add(b),
                Opcode::Subtract => a.wrapping_sub(b),
                Opcode::Multiply | Opcode::MultiplyUnsigned => a.wrapping_mul(b),
                Opcode::Divide | Opcode::DivideUnsigned | Opcode::Remainder | Opcode::RemainderUnsigned if b == 0 => {
                    fail!("it divided by zero")
                }
                Opcode::Divide => (a as i32).wrapping_div(b as i32) as u32,
                Opcode::DivideUnsigned => a / b,
                Opcode::Remainder => (a as i32).wrapping_rem(b as i32) as u32,
                Opcode::RemainderUnsigned => a % b,
                Opcode::And => a & b,
                Opcode::Or => a | b,
                Opcode::Xor => a ^ b,
                Opcode::Not => !a,
                Opcode::ShiftLeft => a.wrapping_shl(b),
                Opcode::ShiftRight => (a as i32).wrapping_shr(b) as u32,
                Opcode::ShiftRightUnsigned => a.wrapping_shr(b),
                Opcode::NegateFloat => (-float(a)).to_bits(),
                Opcode::AddFloat => (float(a) + float(b)).to_bits(),
                Opcode::SubtractFloat => (float(a) - float(b)).to_bits(),
                Opcode::MultiplyFloat => (float(a) * float(b)).to_bits(),
                Opcode::DivideFloat => (float(a) / float(b)).to_bits(),
                Opcode::IntToFloat => (a as i32 as f32).to_bits(),
                // Mods were written on x86, where whatever does not fit becomes the lowest integer.
                Opcode::FloatToInt if float(a) < -(i32::MIN as f32) => float(a) as i32 as u32,
                Opcode::FloatToInt => i32::MIN as u32,

                // Only the first of these gets here.
                Opcode::Undefined
                | Opcode::Const
                | Opcode::Load4
                | Opcode::Eq
                | Opcode::Ne
                | Opcode::Ignore
                | Opcode::Break
                | Opcode::Push
                | Opcode::Pop
                | Opcode::Local
                | Opcode::Argument => {
                    fail!("it ran into code that makes no sense, or branched to where no statement starts")
                }
            };
            frame[usize::from(operation.c as Register)].set(result);
        }
    }
}
