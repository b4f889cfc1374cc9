//! The header reads as a manual: one section for each public module of `src/ffi`, in their declared order.
//! cbindgen alone would sort it into all constants, all types and all functions, so it is run once a module.

use std::{error::Error, fs, io, path::Path};

pub struct Section {
    pub module: String,
    pub text: String,
}

/// Every section, in order: `mod.rs` re-exports one folder for each chapter, which declares one module a section.
pub fn sections(ffi: &Path) -> Result<Vec<Section>, Box<dyn Error>> {
    let mut sections = Vec::new();
    for chapter in names_between(&ffi.join("mod.rs"), "pub use ", "::*;")? {
        let folder = ffi.join(chapter);
        for module in names_between(&folder.join("mod.rs"), "pub mod ", ";")? {
            let text = section(&folder.join(format!("{module}.rs")))?;
            sections.push(Section { module, text });
        }
    }
    Ok(sections)
}

/// The middle of each line of `file` that starts with `prefix` and ends with `suffix`.
fn names_between(file: &Path, prefix: &str, suffix: &str) -> io::Result<Vec<String>> {
    let source = fs::read_to_string(file)?;
    Ok(source.lines().filter_map(|line| line.strip_prefix(prefix)?.strip_suffix(suffix)).map(String::from).collect())
}

pub fn assemble(ffi: &Path, sections: &[Section]) -> Result<String, Box<dyn Error>> {
    let introduction = banner(&fs::read_to_string(ffi.join("mod.rs"))?);
    let body: Vec<&str> = sections.iter().map(|section| section.text.as_str()).collect();
    Ok(format!(
        "/* Generated from src/ffi by `make header`. SPDX-License-Identifier: MIT OR Apache-2.0 */\n\n{introduction}\n\
         #ifndef RINGER_H\n#define RINGER_H\n\n#include <stddef.h>\n#include <stdint.h>\n\n\
         #ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{}\n#ifdef __cplusplus\n}}\n#endif\n\n#endif\n",
        body.join("\n")
    ))
}

fn section(file: &Path) -> Result<String, Box<dyn Error>> {
    let source = fs::read_to_string(file)?;
    let mut config = cbindgen::Config {
        language: cbindgen::Language::C,
        style: cbindgen::Style::Type,
        documentation_style: cbindgen::DocumentationStyle::C99,
        no_includes: true,
        usize_is_size_t: true,
        line_length: 120,
        tab_width: 4,
        ..Default::default()
    };
    // A type that no function of its own module names would be left out.
    config.export.include = source.lines().filter_map(declared_type).collect();
    let mut declarations = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(file).generate()?.write(&mut declarations);
    Ok(format!("{}\n{}\n", banner(&source), grouped(String::from_utf8(declarations)?.trim())))
}

/// Closes the gaps between the constants of one family, such as `RINGER_TEAM_*`.
fn grouped(declarations: &str) -> String {
    let mut text = String::new();
    let mut previous = None;
    for block in declarations.split("\n\n") {
        let family = block.split_once("#define RINGER_").and_then(|(_, name)| name.split(['_', ' ']).next());
        if !text.is_empty() {
            text += if family.is_some() && family == previous { "\n" } else { "\n\n" };
        }
        text += block;
        previous = family;
    }
    text
}

fn declared_type(line: &str) -> Option<String> {
    let rest = line.strip_prefix("pub struct ").or(line.strip_prefix("pub type "))?;
    Some(rest.chars().take_while(char::is_ascii_alphanumeric).collect())
}

/// A module's own documentation, as a C comment.
fn banner(source: &str) -> String {
    let lines = source.lines().map_while(|line| line.strip_prefix("//!")).filter(|line| !line.starts_with(" ```"));
    let lines: String = lines.map(|line| format!(" *{line}\n")).collect();
    format!("/*{}\n{lines} */\n", "*".repeat(118))
}
