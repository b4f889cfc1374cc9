//! What the fuzzer runs, and `tests/physics/mutants.rs` too. Each target reads its input and then uses what it read.

mod assembler;
mod bytecode;
mod calls;
mod court;
mod json_edits;
mod levels;
mod multiview;
mod navigation;
mod play;
pub mod replay;
mod saves;
mod text;

#[derive(Clone, Copy)]
pub struct Target {
    pub name: &'static str,
    /// Whether the input was accepted. Any panic is a finding.
    pub run: fn(&[u8]) -> bool,
    /// Inputs that are accepted.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: [Target; 16] = [
    Target { name: "bsp", run: levels::bsp, seeds: levels::bsp_seeds },
    Target { name: "obj", run: levels::obj, seeds: levels::obj_seeds },
    Target { name: "gltf", run: levels::gltf, seeds: levels::gltf_seeds },
    Target { name: "rules", run: text::rules, seeds: text::rules_seeds },
    Target { name: "game_mod", run: text::game_mod, seeds: text::game_mod_seeds },
    Target { name: "roster", run: text::roster, seeds: text::roster_seeds },
    Target { name: "tuning", run: text::tuning, seeds: text::tuning_seeds },
    Target { name: "cache", run: navigation::cache, seeds: navigation::cache_seeds },
    Target { name: "replay", run: replay::replay, seeds: replay::replay_seeds },
    Target { name: "multiview", run: multiview::multiview, seeds: multiview::multiview_seeds },
    Target { name: "save", run: saves::save, seeds: saves::save_seeds },
    Target { name: "save_values", run: saves::save_values, seeds: saves::save_values_seeds },
    Target { name: "chat", run: text::chat, seeds: text::chat_seeds },
    Target { name: "phrasebook", run: text::phrasebook, seeds: text::phrasebook_seeds },
    Target { name: "qvm", run: bytecode::qvm, seeds: bytecode::qvm_seeds },
    Target { name: "calls", run: calls::calls, seeds: calls::calls_seeds },
];

/// What was read, unless it was refused, which must be with a message that a person could read.
fn accepted<T>(read: Result<T, impl std::fmt::Display>) -> Option<T> {
    let message = read.as_ref().err().map(ToString::to_string);
    assert!(message.as_ref().is_none_or(|message| (8..4096).contains(&message.len())), "{message:?}");
    read.ok()
}

/// True for one input in so many, so that slow checks leave time for the reader itself.
fn one_in(count: u32, input: &[u8]) -> bool {
    crc32fast::hash(input).is_multiple_of(count)
}
