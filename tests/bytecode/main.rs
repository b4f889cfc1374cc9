//! The sandbox for Quake 3 bytecode, on programs that the tests assemble.

#[path = "../../fuzz/targets/assembler.rs"]
mod assembler;
#[allow(dead_code)]
#[path = "../../fuzz/targets/bytecode.rs"]
mod bytecode;
mod instructions;
mod sandbox;

use assembler::assemble;
use bytecode::Qvm;

fn accepted<T>(result: Result<T, String>) -> Option<T> {
    result.ok()
}

/// Loads an entry point with a frame of 64 bytes, and so with its arguments from `LOCAL 72`.
fn load(body: &str, data: &[u8]) -> Qvm {
    Qvm::load(&assemble(2, &format!("ENTER 64; {body}"), data)).unwrap()
}

fn run(body: &str) -> Result<i32, String> {
    load(body, b"\0\0\0\0hello\0").call([0; 4], &mut |number, _| number)
}
