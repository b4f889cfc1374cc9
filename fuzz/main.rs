//! Coverage-guided fuzzing of the target that `FUZZ_TARGET` names. `make fuzz` builds and runs it.

#![no_main]

#[allow(dead_code)]
#[path = "../tests/physics/gltf_file.rs"]
mod gltf_file;
#[allow(dead_code)]
#[path = "../tests/physics/levels.rs"]
mod levels;
#[allow(dead_code)]
#[path = "../tests/physics/map_file.rs"]
mod map_file;
mod targets;

use std::sync::LazyLock;

use targets::{TARGETS, Target};

static CHOSEN: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let chosen = TARGETS.iter().find(|target| target.name == name);
    chosen.unwrap_or_else(|| panic!("FUZZ_TARGET must be one of {:?}", TARGETS.map(|target| target.name)))
});

/// Puts the target's seeds into the folder that `FUZZ_CORPUS` names, if it names one.
fn sow() {
    let Some(folder) = std::env::var_os("FUZZ_CORPUS") else { return };
    for (number, seed) in (CHOSEN.seeds)().iter().enumerate() {
        std::fs::write(std::path::Path::new(&folder).join(format!("seed-{number}")), seed).expect("FUZZ_CORPUS");
    }
}

// libFuzzer's hook stops at any panic, so one that the C boundary would catch is a finding too.
libfuzzer_sys::fuzz_target!(init: sow(), |input: &[u8]| {
    (CHOSEN.run)(input);
});
