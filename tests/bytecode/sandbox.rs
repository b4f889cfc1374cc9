//! Files, system calls, and all that bytecode must not get away with.

use crate::{Qvm, assemble, load, run};

/// The size of every test program's memory.
const MEMORY: i32 = 2 << 20;

fn system_call(number: u32, arguments: &[i32]) -> String {
    let arguments: String =
        (2..).zip(arguments).map(|(word, value)| format!("CONST {value}; ARG {};", 4 * word)).collect();
    format!("{arguments} SYSCALL {number};")
}

fn locate() -> String {
    system_call(15, &[4096, 64, 600, 700_000, 500]) + "POP;"
}

#[test]
fn both_versions_of_the_file_load() {
    for version in [1, 2] {
        let qvm = Qvm::load(&assemble(version, "ENTER 8; CONST 4; LOAD1; LEAVE 8", b"\0\0\0\0*")).unwrap();
        assert_eq!(qvm.call([0; 4], &mut |_, _| 0), Ok(42));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_fault() {
    let good = assemble(1, "ENTER 8; PUSH; LEAVE 8", b"data");
    let with = |at: usize, word: u32| [&good[..at], &word.to_le_bytes(), &good[at + 4..]].concat();
    for (bytes, fault) in [
        (b"NTVEpak0".to_vec(), "it is not a QVM"),
        (Vec::new(), "it is not a QVM"),
        (good[..20].to_vec(), "its header is cut short"),
        (good[..good.len() - 1].to_vec(), "its data would end at byte 47, and the file has 46"),
        (with(12, u32::MAX), "its code would end at byte"),
        (with(4, 4), "its code ends at instruction 3 of 4"),
        (with(4, u32::MAX), "must have 1 to 4194304"),
        (with(28, u32::MAX), "bytes of memory"),
        (with(32, 60), "instruction 0 has the unknown opcode 60"),
        (assemble(1, "PUSH; LEAVE 8", b""), "does not start with a function"),
        (assemble(1, "ENTER -8; PUSH; LEAVE 8", b""), "does not start with a function"),
    ] {
        let error = Qvm::load(&bytes).err().unwrap();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn addresses_wrap_round_within_its_memory() {
    for wild in [100 + MEMORY, 100 - MEMORY, 100 + i32::MIN] {
        assert_eq!(run(&format!("CONST {wild}; CONST 7; STORE4; CONST 100; LOAD4; LEAVE 64")), Ok(7));
    }
    assert_eq!(run("CONST -1; CONST 513; STORE2; CONST 0; LOAD1; LEAVE 64"), Ok(2));
}

#[test]
fn a_fault_is_named_and_is_final() {
    let trace = |entity| system_call(24, &[100, 200, 0, 0, 200, entity, 1]);
    for (body, fault) in [
        ("CONST 1; CONST 0; DIVI".into(), "it divided by zero, at instruction 3"),
        ("again: CONST again; JUMP".into(), "endless loop"),
        (format!("again: {} POP; CONST again; JUMP", system_call(100, &[0, 0, 1 << 20])), "endless loop"),
        ("CONST 0; CALL".into(), "its stack has overflowed"),
        ("CONST 2; CALL".into(), "it called 2, where no function starts"),
        ("CONST 99; JUMP".into(), "no statement starts"),
        ("CONST 0; JUMP".into(), "no statement starts"),
        ("CONST 0; BCOM; JUMP".into(), "it jumped to -1, where no statement starts"),
        ("ADD".into(), "code that makes no sense, or branched to where no statement starts, at instruction 1"),
        ("ENTER 8; PUSH".into(), "makes no sense"),
        ("CONST 1;".repeat(300), "makes no sense"),
        ("CONST -4; CONST 0; BLOCK_COPY 8".into(), "past the end of its memory"),
        ("CONST 0; CONST 0; BLOCK_COPY -4".into(), "past the end of its memory"),
        (system_call(99, &[]), "the unknown system call 99"),
        (system_call(9, &[0, MEMORY - 8, 9]), "argument 2 of system call 9 is 9 bytes at 0x1ffff8, which run past"),
        (system_call(11, &[0, -1, 1]), "argument 1 of system call 11 has the length -1"),
        (system_call(4, &[MEMORY - 271]), "272 bytes"),
        (system_call(101, &[0, MEMORY - 4, 8]), "argument 2 of system call 101"),
        (locate() + &system_call(32, &[0, 0, 0, 1 << 30]), "4294967296 bytes"),
        (system_call(406, &[8]), "is client 8, and the server has 8"),
        (locate() + &trace(1024), "is entity 1024"),
        (trace(0), "has not said where"),
        (system_call(30, &[4096]), "before saying where its entities are"),
        (system_call(15, &[4096, 64, 4000, 700_000, 500]), "which the server cannot use"),
        (system_call(15, &[4096, 2000, 600, 700_000, 500]), "which the server cannot use"),
        (system_call(15, &[4096, 64, 600, MEMORY - 1000, 500]), "which the server cannot use"),
        (system_call(15, &[4098, 64, 600, 700_000, 500]), "which the server cannot use"),
        (system_call(15, &[4096, 64, 8, 700_000, 500]), "which the server cannot use"),
    ] {
        let qvm = load(&format!("{body}; LEAVE 64"), b"");
        let error = qvm.call([0; 4], &mut |_, _| 0).unwrap_err();
        assert!(error.contains(fault), "{body}: {error}");
        assert_eq!(qvm.call([0; 4], &mut |_, _| panic!("it ran on")), Err(error));
    }
}

#[test]
fn nonsense_that_is_never_run_does_no_harm() {
    assert_eq!(run("CONST on; JUMP; ADD; UNDEF; on: CONST 5; LEAVE 64; ENTER 3; POP"), Ok(5));
}

#[test]
fn the_server_gets_pointers_and_nulls_where_it_expects_them() {
    let body = locate() + &system_call(24, &[100, 4, 0, 0, 0, -1, -7]) + "LEAVE 64";
    let qvm = load(&body, b"\0\0\0\0hello\0");
    let mut last = Vec::new();
    let result = qvm.call([0; 4], &mut |number, arguments| {
        last = arguments[..8].to_vec();
        number + 1
    });
    assert_eq!(result, Ok(25));
    assert_eq!(last, [qvm.pointer(100), qvm.pointer(4), 0, 0, qvm.pointer(0), -1, -7, 0]);
    assert_eq!(qvm.text(last[1]), b"hello");
}

#[test]
fn a_string_ends_even_if_all_memory_is_filled() {
    let qvm = load(&(system_call(100, &[0, 1, 1 << 20]) + "POP; CONST -4; CONST -1; STORE4; PUSH; LEAVE 64"), b"");
    qvm.call([0; 4], &mut |_, _| 0).unwrap();
    assert_eq!(qvm.text(qvm.pointer(-4)), [255; 4]);
}

#[test]
fn the_c_librarys_calls_stay_inside_and_return_its_own_addresses() {
    for (call, text) in [
        (system_call(100, &[101, 120, 6]), &b"xxxxxx"[..]),
        (system_call(101, &[101, 4, 3]), b"hel"),
        (system_call(102, &[101, 4, 4]), b"hell"),
        (system_call(100, &[101, 120, 9]) + "POP;" + &system_call(102, &[101, 4, 8]), b"hello"),
    ] {
        let qvm = load(&(call + "LEAVE 64"), b"\0\0\0\0hello\0");
        assert_eq!(qvm.call([0; 4], &mut |_, _| panic!("the server was asked")), Ok(101));
        assert_eq!(qvm.text(qvm.pointer(101)), text);
    }
    assert_eq!(run("CONST 10.0; ARG 8; SYSCALL 106; ARG 8; SYSCALL 111; CVFI; LEAVE 64"), Ok(4));
}

#[test]
fn the_server_may_call_back_but_not_without_end() {
    fn nest(qvm: &Qvm, depth: i32) -> Result<i32, String> {
        qvm.call([depth, 0, 0, 0], &mut |_, _| if depth > 1 { nest(qvm, depth - 1).unwrap_or(0) } else { 0 })
    }
    let qvm = load("LOCAL 72; LOAD4; SYSCALL 2; ADD; LEAVE 64", b"");
    assert_eq!(nest(&qvm, 4), Ok(10));
    assert!(nest(&qvm, 100).unwrap_err().contains("its stack has overflowed"));
}
