//! Lists every struct and field of the header twice: for the C compiler to measure, and for Rust's.

use crate::header::Section;
use std::{error::Error, fmt::Write, fs, path::Path};

pub fn build(sections: &[Section], out: &Path) -> Result<(), Box<dyn Error>> {
    let mut c = String::new();
    let mut rust = String::new();
    for Section { module, text } in sections {
        for (name, fields) in structs(text) {
            let path = format!("crate::ffi::{module}::{name}");
            writeln!(c, "{{0, sizeof({name})}},")?;
            writeln!(rust, "FieldLayout::whole::<{path}>({name:?}),")?;
            for (_, field) in fields {
                writeln!(c, "{{offsetof({name}, {field}), sizeof((({name} *)0)->{field})}},")?;
                let offset = format!("std::mem::offset_of!({path}, {field})");
                writeln!(rust, "FieldLayout::field({name:?}, {field:?}, {offset}, |it: &{path}| &it.{field}),")?;
            }
        }
    }
    fs::write(out.join("spans.rs"), format!("[\n{rust}]\n"))?;
    let probe = out.join("probe.c");
    fs::write(
        &probe,
        format!(
            "#include \"ringer.h\"\nstatic const size_t spans[][2] = {{\n{c}}};\n\
             size_t probe_span(size_t row, size_t column) {{ return spans[row][column]; }}\n"
        ),
    )?;
    // Only the test links the probe, so a cross build with no C compiler for its target loses nothing else.
    if let Err(error) = cc::Build::new().file(probe).cargo_metadata(false).try_compile("layout_probe") {
        println!("cargo::warning=the layout test will not link, because its C probe did not build: {error}");
    }
    Ok(())
}

/// The names of the structs in cbindgen's output, each with its fields' declarations and names.
pub fn structs(text: &str) -> impl Iterator<Item = (&str, Vec<(&str, &str)>)> {
    text.split("typedef struct {\n").skip(1).filter_map(|rest| {
        let (body, after) = rest.split_once("\n} ")?;
        let declarations = body.lines().filter(|line| !line.trim_start().starts_with("//"));
        let fields = declarations.filter_map(|line| {
            let code = line.trim().split(';').next()?;
            Some((code, code.split('[').next()?.rsplit([' ', '*']).next()?))
        });
        Some((after.split_once(';')?.0, fields.collect()))
    })
}
