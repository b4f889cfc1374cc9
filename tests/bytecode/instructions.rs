//! Bytecode computes what C would.

use ringer::math::Rng;

use crate::{load, run};

const AWKWARD: [i32; 9] = [0, 1, -1, 7, -13, 33, 0x1234_80f0, i32::MAX, i32::MIN];

type Operator = (&'static str, fn(i32, i32) -> i32);
type Comparison = (&'static str, fn(i32, i32) -> bool);

fn float(bits: i32) -> f32 {
    f32::from_bits(bits as u32)
}

const OPERATORS: [Operator; 10] = [
    ("ADD", i32::wrapping_add),
    ("SUB", i32::wrapping_sub),
    ("MULI", i32::wrapping_mul),
    ("MULU", i32::wrapping_mul),
    ("BAND", |a, b| a & b),
    ("BOR", |a, b| a | b),
    ("BXOR", |a, b| a ^ b),
    ("LSH", |a, b| a << (b & 31)),
    ("RSHI", |a, b| a >> (b & 31)),
    ("RSHU", |a, b| (a as u32 >> (b & 31)) as i32),
];

#[test]
fn each_operator_works_on_constants_and_on_variables() {
    let divisions: [Operator; 4] = [
        ("DIVI", i32::wrapping_div),
        ("MODI", i32::wrapping_rem),
        ("DIVU", |a, b| (a as u32 / b as u32) as i32),
        ("MODU", |a, b| (a as u32 % b as u32) as i32),
    ];
    for (mnemonic, operator) in OPERATORS.into_iter().chain(divisions) {
        for b in AWKWARD.into_iter().filter(|b| *b != 0 || !["DIV", "MOD"].contains(&&mnemonic[..3])) {
            for right in [format!("CONST {b}"), "LOCAL 80; LOAD4".into()] {
                let qvm = load(&format!("LOCAL 76; LOAD4; {right}; {mnemonic}; LEAVE 64"), b"");
                for a in AWKWARD {
                    assert_eq!(qvm.call([0, a, b, 0], &mut |_, _| 0), Ok(operator(a, b)), "{a} {mnemonic} {b}");
                }
            }
        }
    }
}

#[test]
fn each_branch_compares_in_its_own_type() {
    let comparisons: [Comparison; 16] = [
        ("EQ", |a, b| a == b),
        ("NE", |a, b| a != b),
        ("LTI", |a, b| a < b),
        ("LEI", |a, b| a <= b),
        ("GTI", |a, b| a > b),
        ("GEI", |a, b| a >= b),
        ("LTU", |a, b| (a as u32) < b as u32),
        ("LEU", |a, b| a as u32 <= b as u32),
        ("GTU", |a, b| a as u32 > b as u32),
        ("GEU", |a, b| a as u32 >= b as u32),
        ("EQF", |a, b| float(a) == float(b)),
        ("NEF", |a, b| float(a) != float(b)),
        ("LTF", |a, b| float(a) < float(b)),
        ("LEF", |a, b| float(a) <= float(b)),
        ("GTF", |a, b| float(a) > float(b)),
        ("GEF", |a, b| float(a) >= float(b)),
    ];
    for (mnemonic, holds) in comparisons {
        let qvm = load(
            &format!("LOCAL 76; LOAD4; LOCAL 80; LOAD4; {mnemonic} yes; CONST 0; LEAVE 64; yes: CONST 1; LEAVE 64"),
            b"",
        );
        for (a, b) in AWKWARD.into_iter().flat_map(|a| AWKWARD.map(|b| (a, b))) {
            assert_eq!(qvm.call([0, a, b, 0], &mut |_, _| 0), Ok(holds(a, b).into()), "{a} {mnemonic} {b}");
        }
    }
}

#[test]
fn conversions_floats_and_memory() {
    for (body, wanted) in [
        ("CONST 384; SEX8", -128),
        ("CONST 98304; SEX16", -32768),
        ("CONST 5; NEGI; BCOM", 4),
        ("CONST 7; CVIF; CONST 0.5; ADDF; CONST 3.0; MULF; CONST 1.5; SUBF; CONST 2.0; DIVF; NEGF; CVFI", -10),
        ("CONST 3e10; CVFI", i32::MIN),
        ("CONST NaN; CVFI", i32::MIN),
        ("CONST 5; LOAD4", i32::from_le_bytes(*b"ello")),
        ("CONST 7; LOAD2", i32::from_le_bytes(*b"lo\0\0")),
        ("CONST 5; CONST 65; STORE1; CONST 7; CONST 16962; STORE2; CONST 4; LOAD4", i32::from_le_bytes(*b"hAlB")),
        ("LOCAL 21; CONST 4; BLOCK_COPY 5; LOCAL 22; LOAD4", i32::from_le_bytes(*b"ello")),
        ("CONST 5; CONST 4; BLOCK_COPY 4; CONST 5; LOAD4", i32::from_le_bytes(*b"hell")),
        ("CONST 100; CONST two; STORE4; CONST 100; LOAD4; JUMP; CONST 1; LEAVE 64; two: CONST 2", 2),
    ] {
        assert_eq!(run(&format!("{body}; LEAVE 64")), Ok(wanted), "{body}");
    }
}

#[test]
fn operands_survive_recursion() {
    let fibonacci = "CONST 15; ARG 8; CONST fib; CALL; LEAVE 64;
        fib: ENTER 12; LOCAL 20; LOAD4; CONST 2; GEI more; LOCAL 20; LOAD4; LEAVE 12;
        more: LOCAL 20; LOAD4; CONST 1; SUB; ARG 8; CONST fib; CALL;
        LOCAL 20; LOAD4; CONST 2; SUB; ARG 8; CONST fib; CALL; ADD; LEAVE 12";
    assert_eq!(run(fibonacci), Ok(610));
}

/// Writes a random expression over four locals, and gives its value. Some parts change a local that others have read.
fn expression(rng: &mut Rng, depth: u32, locals: &mut [i32; 4], code: &mut String) -> i32 {
    let local = rng.below(4);
    let address = 32 + 4 * local;
    match rng.below(if depth == 0 { 2 } else { 7 }) {
        0 => {
            let value = AWKWARD[rng.below(AWKWARD.len())];
            *code += &format!("CONST {value};");
            value
        }
        1 => {
            // The second way hides from translation which local it is.
            *code +=
                &[format!("LOCAL {address}; LOAD4;"), format!("LOCAL {address}; CONST 0; BOR; LOAD4;")][rng.below(2)];
            locals[local]
        }
        2 => {
            *code += &format!("LOCAL {address};{}", ["", "CONST 0; BOR;"][rng.below(2)]);
            locals[local] = expression(rng, depth - 1, locals, code);
            *code += "STORE4;";
            expression(rng, depth - 1, locals, code)
        }
        3 => {
            let value = expression(rng, depth - 1, locals, code);
            *code += &format!("ARG 12; LOCAL {address}; ARG 8; CONST exchange; CALL;");
            std::mem::replace(&mut locals[local], value)
        }
        _ => {
            let (mnemonic, operator) = OPERATORS[rng.below(OPERATORS.len()).saturating_sub(3 * rng.below(3))];
            let a = expression(rng, depth - 1, locals, code);
            let b = expression(rng, depth - 1, locals, code);
            *code += &format!("{mnemonic};");
            operator(a, b)
        }
    }
}

#[test]
fn translation_keeps_the_order_of_reads_and_writes() {
    const EXCHANGE: &str =
        "exchange: ENTER 8; LOCAL 16; LOAD4; LOAD4; LOCAL 16; LOAD4; LOCAL 20; LOAD4; STORE4; LEAVE 8";
    for seed in 0..2000 {
        let mut locals = [0; 4];
        let mut code = String::new();
        let value = expression(&mut Rng::new(seed, 0), 5, &mut locals, &mut code);
        let sum = "LOCAL 32; LOAD4; BXOR; LOCAL 36; LOAD4; SUB; LOCAL 40; LOAD4; BXOR; LOCAL 44; LOAD4; ADD";
        let wanted = ((value ^ locals[0]).wrapping_sub(locals[1]) ^ locals[2]).wrapping_add(locals[3]);
        assert_eq!(run(&format!("{code} {sum}; LEAVE 64; {EXCHANGE}")), Ok(wanted), "{code}");
    }
}
