//! The instructions of a QVM file, which work on a stack of operands.

macro_rules! opcodes {
    ($($name:ident)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Opcode { $($name,)+ }

        /// By their numbers in a file.
        pub const OPCODES: &[Opcode] = &[$(Opcode::$name,)+];
    };
}

opcodes! {
    Undefined Ignore Break Enter Leave Call Push Pop Const Local Jump Eq Ne Lt Le Gt Ge LtUnsigned LeUnsigned
    GtUnsigned GeUnsigned EqFloat NeFloat LtFloat LeFloat GtFloat GeFloat Load1 Load2 Load4 Store1 Store2 Store4
    Argument BlockCopy SignExtend8 SignExtend16 Negate Add Subtract Divide DivideUnsigned Remainder
    RemainderUnsigned Multiply MultiplyUnsigned And Or Xor Not ShiftLeft ShiftRight ShiftRightUnsigned NegateFloat
    AddFloat SubtractFloat DivideFloat MultiplyFloat IntToFloat FloatToInt
}

impl Opcode {
    /// Compares two operands, and jumps to the instruction that its parameter names if the comparison holds.
    pub fn is_branch(self) -> bool {
        (Self::Eq..=Self::GeFloat).contains(&self)
    }

    /// The bytes of its parameter in a file.
    pub fn parameter_size(self) -> usize {
        match self {
            Self::Enter | Self::Leave | Self::Const | Self::Local | Self::BlockCopy => 4,
            Self::Argument => 1,
            _ if self.is_branch() => 4,
            _ => 0,
        }
    }

    /// How many operands it takes from the stack.
    pub fn inputs(self) -> usize {
        use Opcode::*;
        match self {
            Undefined | Ignore | Break | Enter | Push | Const | Local => 0,
            Leave | Call | Pop | Jump | Argument | Load1 | Load2 | Load4 => 1,
            SignExtend8 | SignExtend16 | Negate | Not | NegateFloat | IntToFloat | FloatToInt => 1,
            _ => 2,
        }
    }

    /// Whether it leaves a result on the stack.
    pub fn has_output(self) -> bool {
        use Opcode::*;
        matches!(self, Call | Push | Const | Local | Load1 | Load2 | Load4) || self >= SignExtend8
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub opcode: Opcode,
    pub parameter: i32,
}
