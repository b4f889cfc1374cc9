//! Sequences of C calls: any function of the header, in any order, with any values.

// A host is on the unsafe side of the C interface.
#![allow(unsafe_code)]

mod header;
mod inputs;
mod tape;

use std::collections::BTreeMap;

use ringer::ffi::status::{RINGER_STATUS_OK, RINGER_STATUS_POISONED};
use ringer::math::Rng;

use header::{Function, Variable, function, functions, layout};
use tape::Tape;

/// Made with ordinary values before the tape starts, so that most calls find something to work on.
const OPENING: [&str; 15] = [
    "ringer_mod_create_built_in",
    "ringer_rules_create",
    "ringer_rules_get_movement",
    "ringer_rules_get_vitals",
    "ringer_rules_get_timing",
    "ringer_level_create_from_bsp",
    "ringer_cache_load",
    "ringer_builder_create",
    "ringer_builder_add_box",
    "ringer_scene_create",
    "ringer_history_create",
    "ringer_session_create",
    "ringer_replay_create",
    "ringer_miner_create",
    "ringer_tuning_create",
];
const MOST_CALLS: usize = 400;
/// Of each type.
const MOST_OBJECTS: usize = 4;
/// Follows every output, and must still be there after the call.
const FENCE: [u8; 16] = [0xa5; 16];

#[derive(Default)]
struct Host<'a> {
    tape: Tape<'a>,
    clock: i64,
    calls: usize,
    /// Live objects, and handles whether stale or not, by type.
    held: BTreeMap<&'static str, Vec<u64>>,
    /// By type: the last struct that came out, and the last array that went in and was accepted.
    given: BTreeMap<&'static str, Vec<u8>>,
    arrays: BTreeMap<&'static str, Vec<Vec<u8>>>,
    /// All the bytes that have come out: a recording, a cache or a blob.
    taken: Vec<u8>,
    // What follows is of the call that is being made.
    calling: &'static str,
    lent: Vec<Vec<u8>>,
    offered: Vec<(&'static str, Vec<Vec<u8>>)>,
    /// Of the last array.
    count: usize,
    /// The last point.
    place: [f32; 3],
}

impl Host<'_> {
    /// Mostly the newest.
    fn held(&mut self, kind: &str) -> u64 {
        let (all, age) = (self.held.get(kind).map_or(&[][..], Vec::as_slice), self.tape.pick(&[0, 0, 0, 1, 2, 3]));
        all.iter().rev().cycle().nth(age).copied().unwrap_or(0)
    }

    fn lend(&mut self, mut bytes: Vec<u8>) -> u64 {
        bytes.extend(FENCE);
        self.lent.push(bytes);
        self.lent.last_mut().unwrap().as_mut_ptr() as u64
    }

    /// As [`Self::input`], for somewhere to write to; `None` for a struct that goes in as well.
    fn output(&mut self, variables: &[Variable]) -> Option<Vec<u64>> {
        let (variable, next) = (&variables[0], variables.get(1).map_or("", |next| next.name));
        let grows = layout(variable.kind).is_some_and(|layout| layout.grows());
        let usual = if variable.stars == 2 { size_of::<usize>() } else { variable.kind_size() };
        let size = if grows { self.size(usual) } else { usual };
        let capacity = self.tape.pick(&[64, 64, 0, 1, 1024]) * if variable.kind == "void" { 1024 } else { 1 };
        let (room, after) = match next {
            "size" => (size, vec![size]),
            "capacity" => (capacity * size, [capacity].into_iter().chain(grows.then_some(size)).collect()),
            _ if next.ends_with("stride") => (self.count * size, vec![size]),
            _ if grows => return None,
            _ => (size, Vec::new()),
        };
        let pointer = self.lend(vec![0; room]);
        Some(
            [if self.tape.rarely() { 0 } else { pointer }]
                .into_iter()
                .chain(after.iter().map(|it| *it as u64))
                .collect(),
        )
    }

    /// Keeps what an output holds, for later calls to pass back.
    fn keep(&mut self, variable: &Variable, bytes: &[u8]) {
        let word = bytes.first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        match layout(variable.kind) {
            Some(layout) if bytes.len() >= layout.size && word as u32 as usize == layout.size => {
                self.given.insert(layout.name, bytes[..layout.size].into());
            }
            None if variable.kind.starts_with("Ringer") && word != 0 => {
                self.held.entry(variable.kind).or_default().push(word);
            }
            _ => {}
        }
    }

    /// Whether the call succeeded.
    fn call(&mut self, function: &'static Function) -> bool {
        let parameters = &function.parameters;
        let is_glut =
            |it: &Variable| it.stars == 2 && self.held.get(it.kind).is_some_and(|all| all.len() >= MOST_OBJECTS);
        if parameters.iter().any(is_glut) {
            return false;
        }
        (self.calling, self.calls) = (function.name, self.calls + 1);
        let (mut words, mut outputs) = (Vec::new(), Vec::new());
        while let rest @ [variable, ..] = &parameters[words.len()..] {
            let is_output = variable.stars == 2 || (variable.stars == 1 && !variable.constant && !variable.is_object());
            let output = is_output.then(|| self.output(rest)).flatten();
            outputs.extend(output.is_some().then(|| (variable, self.lent.len() - 1)));
            words.extend(output.unwrap_or_else(|| self.input(rest)));
        }
        let is_quick = match function.name {
            "ringer_session_create" => is_surveyed(words[0], words[1]),
            "ringer_loader_wait" => words[0] == 0,
            _ => true,
        };
        // SAFETY: objects are live or null, and all other pointers are null or as long as the call is told.
        let status = is_quick.then(|| unsafe { (function.call)(&words) });
        let (lent, offered) = (std::mem::take(&mut self.lent), std::mem::take(&mut self.offered));
        assert_ne!(status, Some(RINGER_STATUS_POISONED), "{}", function.name);
        assert!(lent.iter().all(|bytes| bytes.ends_with(&FENCE)), "{} wrote past an output", function.name);
        if status != Some(RINGER_STATUS_OK) {
            return false;
        }
        self.arrays.extend(offered);
        for (place, (variable, bytes)) in outputs.iter().enumerate() {
            let bytes = &lent[*bytes][..lent[*bytes].len() - FENCE.len()];
            self.keep(variable, bytes);
            if let ("void", Some((_, count))) = (variable.kind, outputs.get(place + 1)) {
                self.taken.extend(bytes.iter().take(u32::from_le_bytes(*lent[*count].first_chunk().unwrap()) as usize));
            }
        }
        if function.name.ends_with("_destroy") {
            self.held.entry(parameters[0].kind).or_default().retain(|object| *object != words[0]);
        }
        true
    }

    /// With ordinary values, and leaving the tape alone.
    fn call_plainly(&mut self, name: &str) -> bool {
        let tape = std::mem::take(&mut self.tape);
        let succeeded = self.call(function(name));
        self.tape = tape;
        succeeded
    }

    fn open(&mut self) {
        let inits = functions().iter().map(|function| function.name).filter(|name| name.ends_with("_init"));
        inits.chain(OPENING).for_each(|name| assert!(self.call_plainly(name), "{name}"));
        if self.tape.below(2) == 1 {
            self.call(function("ringer_recorder_start"));
        }
        let player = &function("ringer_player_init").parameters[0];
        let players = (0..4).map(|id| self.element(player, id)).collect();
        self.arrays.insert(player.kind, players);
        (0..3).for_each(|_| assert!(self.call_plainly("ringer_bot_add")));
    }
}

/// Surveys a level for a while. One that needs longer would only make the fuzzer wait.
fn is_surveyed(level: u64, rules: u64) -> bool {
    let (mut survey, mut progress) = (0usize, 0f32);
    // SAFETY: the level and rules are live or null, and the outputs are of their parameters' types.
    unsafe {
        let create = function("ringer_survey_create");
        let mut words = vec![0; create.parameters.len()];
        (words[0], words[1]) = (level, rules);
        words[create.parameters.iter().position(|it| it.stars == 2).unwrap()] = (&raw mut survey) as u64;
        (create.call)(&words);
        (function("ringer_survey_advance").call)(&[survey as u64, super::play::PATIENCE, (&raw mut progress) as u64]);
        (function("ringer_survey_destroy").call)(&[survey as u64]);
    }
    survey == 0 || progress == 1.0
}

impl Drop for Host<'_> {
    fn drop(&mut self) {
        for destroy in functions().iter().filter(|function| function.name.ends_with("_destroy")) {
            for object in self.held.remove(destroy.parameters[0].kind).unwrap_or_default() {
                // SAFETY: it is live, and is forgotten here.
                unsafe { (destroy.call)(&[object]) };
            }
        }
    }
}

/// It counts as accepted if at least half of the tape's calls succeed.
pub fn calls(input: &[u8]) -> bool {
    let mut host = Host::default();
    host.tape = Tape(input);
    host.open();
    let mut balance = 0;
    while !host.tape.0.is_empty() && host.calls < MOST_CALLS {
        // One choice in five is of no function, and plays a few frames.
        let choice = usize::from(u16::from_le_bytes([host.tape.byte(), host.tape.byte()]));
        match functions().get(choice % (functions().len() * 5 / 4)) {
            Some(function) => balance += if host.call(function) { 1 } else { -1 },
            None if host.tape.rarely() => host.clock = host.tape.time(host.clock),
            None => {
                host.call(function("ringer_session_submit"));
                for _ in 0..=host.tape.below(4) {
                    host.call_plainly("ringer_session_step");
                    host.clock = host.clock.saturating_add(50);
                    host.call_plainly("ringer_session_submit");
                }
            }
        }
    }
    balance >= 0
}

pub fn calls_seeds() -> Vec<Vec<u8>> {
    let mut rng = Rng::new(1, 0);
    let mut byte = move || if rng.chance(0.4) { 0 } else { rng.bits() as u8 };
    let tapes = std::iter::repeat_with(|| (0..1500).map(|_| byte()).collect::<Vec<u8>>());
    tapes.filter(|tape| calls(tape)).take(8).collect()
}
