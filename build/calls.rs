//! Lists every function and struct of the header for `fuzz/`, so that a new call is fuzzed from the day it is added.

use crate::header::Section;
use std::{error::Error, fmt::Write};

/// A Rust expression: the functions, and the structs.
pub fn listing(sections: &[Section]) -> Result<String, Box<dyn Error>> {
    let mut functions = String::new();
    let mut structs = String::new();
    for Section { module, text } in sections {
        let code: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.starts_with(['/', '*', '#'])).collect();
        for (result, name, parameters) in code.join(" ").split(';').filter_map(prototype) {
            let words: String = (0..parameters.len()).map(|place| format!("Word::of(words[{place}]), ")).collect();
            let status = if result.ends_with("RingerStatus") { "" } else { "; 0" };
            let call = format!("|words| unsafe {{ ringer::ffi::{module}::{name}({words}){status} }}");
            writeln!(functions, "Function::new({name:?}, &{parameters:?}, {call}),")?;
        }
        for (name, fields) in crate::probe::structs(text) {
            let path = format!("ringer::ffi::{module}::{name}");
            let placed = |(code, field)| format!("({code:?}, std::mem::offset_of!({path}, {field})), ");
            let fields: String = fields.into_iter().map(placed).collect();
            writeln!(structs, "Layout::new({name:?}, size_of::<{path}>(), &[{fields}]),")?;
        }
    }
    Ok(format!("(vec![\n{functions}], vec![\n{structs}])\n"))
}

/// The result, name and parameters of a declaration that is a function's.
fn prototype(code: &str) -> Option<(&str, &str, Vec<&str>)> {
    let (head, parameters) = code.strip_suffix(')')?.rsplit_once('(')?;
    let (result, name) = head.rsplit_once([' ', '*'])?;
    Some((result, name, parameters.split(',').map(str::trim).filter(|parameter| *parameter != "void").collect()))
}
