//! What a host passes in: any values at all, but through pointers that keep the header's promises.

use std::sync::LazyLock;

use super::super::{bytecode, court, levels, replay, saves, text};
use super::Host;
use super::header::{Layout, Variable, layout};

const WORDS: [&str; 13] = [
    "item_quad",
    "weapon_railgun",
    "team",
    "",
    "Ada",
    "Ada follow me",
    "everyone guard the railgun for 9 minutes",
    "all report",
    "get the flag",
    "patrol from quad to rail",
    "^1é^",
    "a",
    "dodging.shortest_ms",
];

/// Each is the usual one for the calls whose names hold its word.
static FILES: LazyLock<[(&str, Vec<u8>); 13]> = LazyLock::new(|| {
    [
        ("bsp", court::map().bytes()),
        ("pk3", levels::bsp_seeds().swap_remove(2)),
        ("obj", levels::obj_seeds().swap_remove(0)),
        ("gltf", levels::gltf_seeds().swap_remove(0)),
        ("tuning", text::tuning_seeds().swap_remove(0)),
        ("phrasebook", text::phrasebook_seeds().swap_remove(0)),
        ("qvm", bytecode::qvm_seeds().swap_remove(0)),
        ("_mod_", text::game_mod_seeds().swap_remove(1)),
        ("toml", text::rules_seeds().swap_remove(0)),
        ("roster", text::roster_seeds().swap_remove(0)),
        ("cache", court::cache()),
        ("replay", replay::recording(true)),
        ("session_load", saves::busy_match().session.save_durable()),
    ]
});

/// Where `_init` leaves a player unable to fight.
const ARMED: [(&str, u32); 3] = [("health", 100), ("weapons", 0x3fe), ("ammo", 20)];

pub fn put(bytes: &mut [u8], size: usize, word: u64) {
    bytes[..size].copy_from_slice(&word.to_le_bytes()[..size]);
}

impl Host<'_> {
    /// The words for the first of `variables`, and for the count and stride that go with it.
    pub fn input(&mut self, variables: &[Variable]) -> Vec<u64> {
        let variable = &variables[0];
        let follows = |place: usize, ends: &[&str]| {
            variables.get(place).is_some_and(|it| it.stars == 0 && ends.iter().any(|end| it.name.ends_with(end)))
        };
        let (counted, strided) = (follows(1, &["count", "length"]), follows(2, &["stride"]));
        let mut words = match variable.kind {
            _ if variable.stars == 0 => return vec![self.number(variable)],
            // No file is ever touched.
            "char" if variable.name.ends_with("path") => vec![0],
            "char" => vec![self.text()],
            "void" => self.file(),
            _ if variable.is_object() => vec![self.held(variable.kind)],
            "uint32_t" if counted => {
                let count = self.tape.below(8);
                let triangles = (0..3 * count).flat_map(|_| self.tape.whole().to_le_bytes()).collect();
                vec![self.lend(triangles), count as u64]
            }
            _ if counted && strided => self.array(variable),
            _ => {
                let element = self.element(variable, self.calls % 4);
                let element = self.resized(variable, element);
                vec![self.lend(element)]
            }
        };
        if self.tape.rarely() {
            words[0] = 0;
        }
        words
    }

    fn number(&mut self, variable: &Variable) -> u64 {
        match variable.kind {
            "float" => self.tape.real().to_bits().into(),
            "double" => (self.tape.time(self.clock) as f64 + f64::from(self.tape.real())).to_bits(),
            "int64_t" => self.tape.time(self.clock).cast_unsigned(),
            kind if kind.starts_with("Ringer") => {
                if self.tape.rarely() {
                    self.tape.bits().into()
                } else {
                    self.held(kind)
                }
            }
            _ => u64::from(match (variable.name, self.tape.whole()) {
                ("contents" | "mask", whole) => whole ^ 1,
                // A large budget only asks for a long wait.
                (name, whole) if name.ends_with("budget") => whole.wrapping_mul(999) % 100_000,
                (name, whole @ ..=255) if name.ends_with("_ms") => whole * 100,
                (_, whole) => whole,
            }),
        }
    }

    fn text(&mut self) -> u64 {
        let mut text = match self.tape.byte() {
            ..200 => self.tape.pick(&WORDS).into(),
            200..254 => (0..self.tape.below(40)).map(|_| self.tape.byte()).collect(),
            254.. => vec![b'x'; self.tape.pick(&[31, 64, 256, 513, 65_537])],
        };
        text.push(0);
        self.lend(text)
    }

    fn file(&mut self) -> Vec<u64> {
        let usual = FILES.iter().find(|(word, _)| self.calling.contains(word)).map_or(&[7][..], |(_, file)| file);
        let file: Vec<u8> = match self.tape.byte() {
            ..128 => usual.into(),
            128..224 => self.taken.clone(),
            224..240 => usual[..usual.len() * self.tape.below(16) / 16].into(),
            240.. => FILES[self.tape.below(FILES.len())].1.clone(),
        };
        let length = file.len() as u64;
        vec![self.lend(file), length]
    }

    /// The array that was last accepted, with a few changes, as one frame follows from another.
    fn array(&mut self, variable: &Variable) -> Vec<u64> {
        let mut elements = self.arrays.get(variable.kind).cloned().unwrap_or_default();
        for _ in 0..self.tape.pick(&[0, 0, 0, 1, 1, 4]) {
            let place = self.tape.below(elements.len());
            match (self.tape.below(4), layout(variable.kind)) {
                (0 | 1, Some(layout)) if !elements.is_empty() => self.stir(layout, &mut elements[place]),
                (2, _) if !elements.is_empty() => drop(elements.remove(place)),
                _ if elements.len() < 16 => elements.push(self.element(variable, elements.len())),
                _ => {}
            }
        }
        let sent: Vec<Vec<u8>> = elements.iter().map(|element| self.resized(variable, element.clone())).collect();
        let stride = sent.iter().map(Vec::len).max().unwrap_or(0) + self.tape.pick(&[0, 0, 1, 8]);
        let padded = sent.into_iter().flat_map(|element| element.into_iter().chain(std::iter::repeat(0)).take(stride));
        self.count = elements.len();
        self.offered.push((variable.kind, elements));
        vec![self.lend(padded.collect()), self.count as u64, if self.tape.rarely() { 4 } else { stride as u64 }]
    }

    /// What the library last gave of this type, with a few fields changed.
    pub fn element(&mut self, variable: &Variable, index: usize) -> Vec<u8> {
        let mut bytes = self.given.get(variable.kind).cloned().unwrap_or_else(|| vec![0; variable.kind_size()]);
        let Some(layout) = layout(variable.kind).filter(|layout| layout.grows()) else {
            self.fill(variable, &mut bytes);
            return bytes;
        };
        put(&mut bytes, 4, layout.size as u64);
        for field in &layout.fields {
            let bytes = &mut bytes[field.offset..];
            let armed = ARMED.iter().find(|(name, _)| *name == field.name && layout.name == "RingerPlayer");
            match (field.name, armed) {
                ("id" | "player", _) => put(bytes, 4, index as u64),
                ("time_ms", _) => put(bytes, 8, self.clock.cast_unsigned()),
                ("origin" | "position" | "from" | "to" | "min" | "max", _) => self.fill(field, bytes),
                (_, Some((_, value))) => (0..field.length).for_each(|at| put(&mut bytes[4 * at..], 4, (*value).into())),
                _ => {}
            }
        }
        (0..self.tape.below(4)).for_each(|_| self.stir(layout, &mut bytes));
        bytes
    }

    fn stir(&mut self, layout: &Layout, bytes: &mut [u8]) {
        let field = &layout.fields[self.tape.below(layout.fields.len())];
        if field.stars == 0 && field.name != "size" {
            let offset = field.offset + self.tape.below(field.length) * field.size();
            self.fill(field, &mut bytes[offset..]);
        }
    }

    fn fill(&mut self, variable: &Variable, bytes: &mut [u8]) {
        if variable.kind != "RingerVec3" {
            return put(bytes, variable.kind_size().min(8), self.number(variable));
        }
        let mut place = self.tape.place();
        if variable.name.ends_with("max") {
            place = [0, 1, 2].map(|axis| self.place[axis] + place[axis].abs() + 8.0);
        }
        self.place = place;
        bytes[..12].copy_from_slice(place.map(f32::to_le_bytes).as_flattened());
    }

    /// With its pointers made good, and at times the size of an older or a newer header.
    fn resized(&mut self, variable: &Variable, mut bytes: Vec<u8>) -> Vec<u8> {
        let Some(layout) = layout(variable.kind).filter(|layout| layout.grows()) else { return bytes };
        for (place, _) in layout.fields.iter().enumerate().filter(|(_, field)| field.stars > 0) {
            for (field, word) in layout.fields[place..].iter().zip(self.input(&layout.fields[place..])) {
                put(&mut bytes[field.offset..], field.size(), word);
            }
        }
        let size = self.size(layout.size);
        bytes.resize(size.max(4), 0);
        put(&mut bytes, 4, size as u64);
        bytes
    }

    pub fn size(&mut self, usual: usize) -> usize {
        if self.tape.rarely() { self.tape.below(usual + 16) } else { usual }
    }
}
