//! Why a QVM was refused or stopped.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum QvmError {
    #[error("{0}")]
    BadFile(String),
    /// The bytecode did something that it must not. `instruction` counts from 0, as the assembler's map file does.
    #[error("{cause}, at instruction {instruction}")]
    Fault { cause: String, instruction: u32 },
    /// The caller did.
    #[error("{0}")]
    Misuse(&'static str),
}
