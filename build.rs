//! Writes the C header, the C# bindings and the fuzzer's list of calls to `OUT_DIR`, and builds the probe that
//! lets a test compare C's struct layouts with Rust's.

#[path = "build/calls.rs"]
mod calls;
#[path = "build/csharp.rs"]
mod csharp;
#[path = "build/header.rs"]
mod header;
#[path = "build/probe.rs"]
mod probe;
#[path = "build/source.rs"]
mod source;

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    for entry in fs::read_dir("src")? {
        let path = entry?.path();
        if !path.ends_with("bin") {
            println!("cargo::rerun-if-changed={}", path.display());
        }
    }
    println!("cargo::rustc-env=RINGER_SOURCE_HASH={:016x}", source::hash("src".as_ref())?);

    // The rest is slow, and depends only on the interface.
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rustc-link-search=native={}", out.display());
    let stamp = (source::hash("src/ffi".as_ref())? ^ source::hash("build".as_ref())?).to_string();
    if fs::read_to_string(out.join("stamp")).is_ok_and(|made| made == stamp) {
        return Ok(());
    }
    let sections = header::sections("src/ffi".as_ref())?;
    fs::write(out.join("ringer.h"), header::assemble("src/ffi".as_ref(), &sections)?)?;
    fs::write(out.join("Native.cs"), csharp::bindings(&sections)?)?;
    fs::write(out.join("calls.rs"), calls::listing(&sections)?)?;
    probe::build(&sections, &out)?;
    Ok(fs::write(out.join("stamp"), stamp)?)
}
