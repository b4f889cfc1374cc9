//! Writes the C header to `OUT_DIR`, and builds the probe that lets a test compare C's struct layouts with Rust's.

#[path = "build/header.rs"]
mod header;
#[path = "build/probe.rs"]
mod probe;

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/ffi");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let sections = header::sections("src/ffi".as_ref())?;
    fs::write(out.join("ringer.h"), header::assemble("src/ffi".as_ref(), &sections)?)?;
    probe::build(&sections, &out)
}
