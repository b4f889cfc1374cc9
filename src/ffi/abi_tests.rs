//! Holds the committed header, the C compiler and Rust to one binary interface.

use std::fmt::Write;

const HEADER: &str = include_str!(concat!(env!("OUT_DIR"), "/ringer.h"));
const BINDINGS: &str = include_str!(concat!(env!("OUT_DIR"), "/Native.cs"));

#[link(name = "layout_probe", kind = "static")]
unsafe extern "C" {
    /// The C compiler's offset (column 0) or size (column 1) for a row of [`spans`].
    fn probe_span(row: libc::size_t, column: libc::size_t) -> libc::size_t;
}

/// A struct, or one of its fields.
#[derive(Debug)]
struct Span {
    owner: &'static str,
    field: Option<&'static str>,
    offset: usize,
    size: usize,
}

impl Span {
    fn whole<T>(owner: &'static str) -> Self {
        Self { owner, field: None, offset: 0, size: size_of::<T>() }
    }

    fn field<T, F>(owner: &'static str, field: &'static str, offset: usize, _: fn(&T) -> &F) -> Self {
        Self { owner, field: Some(field), offset, size: size_of::<F>() }
    }
}

fn spans() -> Vec<Span> {
    include!(concat!(env!("OUT_DIR"), "/spans.rs")).into()
}

#[test]
fn the_committed_header_and_bindings_are_the_generated_ones() {
    for (path, generated) in [("include/ringer.h", HEADER), ("hosts/unity/Runtime/Core/Native.cs", BINDINGS)] {
        let committed = std::fs::read_to_string(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
        assert!(committed.replace("\r\n", "\n") == generated, "{path} is out of date: run `make header`");
    }
}

#[test]
fn c_lays_out_every_struct_as_rust_does() {
    let spans = spans();
    assert_eq!(spans.iter().filter(|span| span.field.is_none()).count(), HEADER.matches("typedef struct {").count());
    for (row, span) in spans.iter().enumerate() {
        // SAFETY: the probe's table was generated with the same rows.
        assert_eq!(unsafe { (probe_span(row, 0), probe_span(row, 1)) }, (span.offset, span.size), "{span:?}");
    }
}

#[test]
fn no_struct_has_implicit_padding() {
    for parts in spans().chunk_by(|a, b| a.owner == b.owner) {
        assert_eq!(parts[0].size, parts[1..].iter().map(|field| field.size).sum::<usize>(), "{}", parts[0].owner);
    }
}

/// The header's bits are passed through unconverted, so a flag added inside must be named outside.
#[test]
fn every_flag_has_the_same_value_in_the_header() {
    fn check<F: bitflags::Flags<Bits: Into<u32>>>(family: &str) {
        for flag in F::FLAGS {
            let line = format!("#define RINGER_{family}_{} {}\n", flag.name(), flag.value().bits().into());
            assert!(HEADER.contains(&line), "the header lacks {line}");
        }
    }
    check::<crate::frame::BodyFlags>("BODY");
    check::<crate::frame::Buttons>("BUTTON");
    check::<crate::rules::Powers>("POWER");
    check::<crate::nav::Abilities>("ABILITY");
    check::<crate::nav::Area>("AREA");
    check::<crate::level::Contents>("CONTENTS");
    check::<crate::level::Surface>("SURFACE");
}

/// A line that changes or goes from this snapshot breaks compiled programs. Lines may only be added.
#[test]
#[cfg(target_pointer_width = "64")]
fn the_binary_interface_is_as_recorded() {
    let mut abi = String::new();
    for Span { owner, field, offset, size } in spans() {
        if let Some(field) = field {
            writeln!(abi, "{owner}.{field} at {offset}, {size} bytes").unwrap();
        }
    }
    let code = || HEADER.lines().map(str::trim).filter(|line| !line.starts_with(['/', '*']));
    for constant in code().filter(|line| line.starts_with("#define RINGER_") && !line.contains("RINGER_VERSION")) {
        writeln!(abi, "{constant}").unwrap();
    }
    let declarations = code().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join(" ");
    for function in declarations.split(';').filter(|declaration| declaration.contains("ringer_")) {
        writeln!(abi, "{}", function.trim()).unwrap();
    }
    insta::assert_snapshot!("abi", abi);
}
