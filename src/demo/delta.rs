//! A snapshot's player state and entities, as deltas from the snapshot before.

use super::bits::BitWriter;
use super::fields::{ARRAY_LENGTH, ENTITY_FIELDS, FLOAT, PLAYER_ARRAYS, PLAYER_FIELDS, WireField};
use super::frame::{EntityChange, EntityWords, MAX_ENTITIES, PlayerWords, changed_words, entity_changes, set_bits};

const ENTITY_NUMBER_BITS: u32 = 10;
const SHORT_FLOAT_BITS: u32 = 13;
const SHORT_FLOAT_BIAS: f32 = 4096.0;

fn write_value(out: &mut BitWriter, word: u32, width: u8) {
    if width != FLOAT {
        return out.number(word, width.into());
    }
    let value = f32::from_bits(word);
    let is_short = (-SHORT_FLOAT_BIAS..SHORT_FLOAT_BIAS).contains(&value) && value as i32 as f32 == value;
    if out.flag(!is_short) {
        out.number(word, 32);
    } else {
        out.number((value + SHORT_FLOAT_BIAS) as u32, SHORT_FLOAT_BITS);
    }
}

/// The fields up to the last that differs.
fn needed<'a>(fields: &'a [WireField], old: &[u32], new: &[u32]) -> &'a [WireField] {
    let last = fields.iter().rposition(|&(word, _)| old[usize::from(word)] != new[usize::from(word)]);
    &fields[..last.map_or(0, |last| last + 1)]
}

fn write_fields(out: &mut BitWriter, fields: &[WireField], old: &[u32], new: &[u32], flags_zeros: bool) {
    out.byte(fields.len() as u8);
    for &(word, width) in fields {
        let value = new[usize::from(word)];
        if out.flag(value != old[usize::from(word)]) && (!flags_zeros || out.flag(value != 0)) {
            write_value(out, value, width);
        }
    }
}

pub(super) fn write_player(out: &mut BitWriter, PlayerWords(old): &PlayerWords, PlayerWords(new): &PlayerWords) {
    write_fields(out, needed(&PLAYER_FIELDS, old, new), old, new, false);
    let changed = changed_words(old, new);
    let masks = PLAYER_ARRAYS.map(|(first, _)| (changed >> first) as u16);
    if !out.flag(masks != [0; _]) {
        return;
    }
    for ((first, width), mask) in PLAYER_ARRAYS.into_iter().zip(masks) {
        if out.flag(mask != 0) {
            out.number(mask.into(), ARRAY_LENGTH as u32);
            set_bits(mask).for_each(|element| write_value(out, new[usize::from(first) + element], width));
        }
    }
}

fn write_entity(out: &mut BitWriter, old: &EntityWords, new: &EntityWords) {
    out.number(new.number(), ENTITY_NUMBER_BITS);
    out.flag(false);
    let fields = needed(&ENTITY_FIELDS, &old.0, &new.0);
    if out.flag(!fields.is_empty()) {
        write_fields(out, fields, &old.0, &new.0, true);
    }
}

pub(super) fn write_entities(out: &mut BitWriter, old: &[EntityWords], new: &[EntityWords]) {
    for change in entity_changes(old, new) {
        match change {
            EntityChange::Added(new) => write_entity(out, &EntityWords::blank(new.number()), new),
            EntityChange::Changed { old, new } => write_entity(out, old, new),
            EntityChange::Removed(number) => {
                out.number(number, ENTITY_NUMBER_BITS);
                out.flag(true);
            }
        }
    }
    out.number(MAX_ENTITIES as u32, ENTITY_NUMBER_BITS);
}
