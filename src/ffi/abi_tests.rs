//! Holds the committed header, the C compiler and Rust to one binary interface.

use super::status::RINGER_VERSION;

const HEADER: &str = include_str!(concat!(env!("OUT_DIR"), "/ringer.h"));
const ADAPTER_HEADER: &str = include_str!("../../hosts/quake3/ringer_q3.h");
const BINDINGS: &str = include_str!(concat!(env!("OUT_DIR"), "/Native.cs"));

#[link(name = "layout_probe", kind = "static")]
unsafe extern "C" {
    /// The C compiler's offset (column 0) or size (column 1) for a row of [`spans`].
    fn probe_span(row: libc::size_t, column: libc::size_t) -> libc::size_t;
}

/// A struct, or one of its fields.
#[derive(Debug)]
struct FieldLayout {
    owner: &'static str,
    field: Option<&'static str>,
    offset: usize,
    size: usize,
    alignment: usize,
}

impl FieldLayout {
    fn whole<T>(owner: &'static str) -> Self {
        Self { owner, field: None, offset: 0, size: size_of::<T>(), alignment: align_of::<T>() }
    }

    fn field<T, F>(owner: &'static str, field: &'static str, offset: usize, _: fn(&T) -> &F) -> Self {
        Self { owner, field: Some(field), offset, size: size_of::<F>(), alignment: align_of::<F>() }
    }
}

fn spans() -> Vec<FieldLayout> {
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

/// A header's declarations, without comments or line breaks. A struct's opening is part of its first field's.
fn declarations(header: &str) -> Vec<String> {
    let code = header.lines().map(str::trim).filter(|line| !line.starts_with(['/', '*', '#']));
    let code: Vec<_> = code.filter(|line| !["extern \"C\" {", "}", ""].contains(line)).collect();
    code.join(" ").split(';').map(|declaration| declaration.trim().into()).collect()
}

/// One line for each thing that a compiled program depends on.
fn interface() -> Vec<String> {
    let constants = HEADER.lines().filter(|line| line.starts_with("#define RINGER_") && !line.contains("_VERSION "));
    let mut lines: Vec<String> = constants.map(String::from).collect();
    let mut spans = spans().into_iter().peekable();
    for declaration in [HEADER, ADAPTER_HEADER].into_iter().flat_map(declarations) {
        let declaration = match declaration.strip_prefix("typedef struct { ") {
            Some(first_field) => {
                let FieldLayout { owner, size, alignment, .. } = spans.next().unwrap();
                lines.push(format!("{owner} is aligned to {alignment}"));
                lines.extend((first_field != "uint32_t size").then(|| format!("{owner} has {size} bytes")));
                first_field
            }
            None => &declaration,
        };
        match spans.next_if(|span| span.field.is_some()) {
            Some(FieldLayout { field: Some("reserved"), .. }) => {}
            Some(FieldLayout { owner, offset, .. }) => lines.push(format!("{owner} at {offset}: {declaration}")),
            None if declaration.is_empty() || declaration.starts_with('}') => {}
            None => lines.push(declaration.into()),
        }
    }
    lines
}

/// `make freeze` appends what is new to the record. Nothing else may ever change it.
#[test]
#[cfg(target_pointer_width = "64")]
fn all_that_has_been_released_is_still_there() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/ffi-tests/released.txt");
    let record = std::fs::read_to_string(path).unwrap();
    let mut current = interface();
    let (versions, released): (Vec<_>, Vec<_>) = record.lines().partition(|line| line.starts_with("Version "));
    let lost: Vec<_> = released.iter().filter(|line| !current.iter().any(|kept| kept == *line)).collect();
    assert!(lost.is_empty(), "compiled programs depend on these, which have changed or gone: {lost:#?}");

    current.retain(|line| !released.contains(&line.as_str()));
    let version = versions.len() + usize::from(!current.is_empty());
    assert_eq!(RINGER_VERSION as usize, version, "RINGER_VERSION rises by one for a release that adds {current:#?}");
    if std::env::var_os("FREEZE").is_some() && !current.is_empty() {
        std::fs::write(path, format!("{record}Version {version}\n{}\n", current.join("\n"))).unwrap();
    }
}
