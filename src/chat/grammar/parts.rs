//! Splits a line into the parts that cost the least in all, by dynamic programming over its words.

use std::ops::Range;

use super::matcher::{Matcher, Mention, PART_COST, PatternMatch, SLOT_COST, SlotValue, UNKNOWN_COST};
use crate::chat::phrasebook::{Meaning, PartKind, SlotKind};
use crate::chat::request::Thing;

#[derive(Clone, Debug)]
pub struct LinePart {
    pub kind: PartKind,
    pub start: usize,
    pub found: PatternMatch,
}

impl LinePart {
    pub fn length(&self) -> usize {
        self.found.end - self.start
    }

    /// Its words that were not made out.
    pub fn unread(&self) -> Range<usize> {
        self.found.unread_from.unwrap_or(self.found.end)..self.found.end
    }

    /// Whether it only joins or softens the others, or says whom they are for.
    pub fn is_glue(&self) -> bool {
        use PartKind::*;
        matches!(self.kind, Greeting | Address | Request | Please | Filler | Opener | And | Then | Negation | Duration)
    }

    /// Whether it asks anything of the bots.
    pub fn is_sentence(&self) -> bool {
        use PartKind::*;
        !self.is_glue() && !matches!(self.kind, Remark | FlagStolen | Talk | Unknown)
    }
}

fn cheapest(matcher: &Matcher) -> Vec<LinePart> {
    let words = matcher.line.words.len();
    // For each word: the cost of all that comes before it, and the last part of that.
    let mut best: Vec<Option<(usize, LinePart)>> = vec![None; words + 1];
    for start in 0..words {
        let Some(before) = best[start].as_ref().map(|(cost, _)| *cost).or((start == 0).then_some(0)) else { continue };
        let known = matcher.book.meanings.iter().flat_map(|(meaning, pattern)| match meaning {
            Meaning::Part(kind) => matcher.matches(*pattern, start).into_iter().map(|found| (*kind, found)).collect(),
            _ => Vec::new(),
        });
        // Words that are not known spoil the rest of their clause, or "he went to guard it" would be an order.
        let end = matcher.line.clause_of(start).end;
        let cost = UNKNOWN_COST * (end - start);
        let unknown = PatternMatch { end, cost, unread_from: Some(start), ..PatternMatch::default() };
        for (kind, found) in known.chain([(PartKind::Unknown, unknown)]) {
            let total = before + PART_COST + found.cost;
            let place = &mut best[found.end];
            if place.as_ref().is_none_or(|(cost, _)| total < *cost) {
                *place = Some((total, LinePart { kind, start, found }));
            }
        }
    }
    let backwards = std::iter::successors(best[words].as_ref(), |(_, part)| best[part.start].as_ref());
    let mut parts: Vec<LinePart> = backwards.map(|(_, part)| part.clone()).collect();
    parts.reverse();
    parts
}

/// A first pass finds what the line speaks of, so that a second can make out "quad is up, get it".
pub fn split(matcher: &mut Matcher) -> Vec<LinePart> {
    let parts = cheapest(matcher);
    let mut topics = Vec::new();
    for part in &parts {
        let is_loose_item = |it: &&Mention| {
            it.slot == SlotKind::ItemName && it.cost == SLOT_COST && part.unread().contains(&it.span.start)
        };
        let loose = matcher.mentions.iter().filter(is_loose_item).map(|mention| &mention.value);
        let mut things: Vec<Thing> =
            matcher.values(&part.found).chain(loose).filter_map(SlotValue::thing).cloned().collect();
        if part.kind == PartKind::FlagStolen {
            things = vec![Thing::Carrier(Some(false)), Thing::Flag(Some(true))];
        }
        // A part's first thing is its subject, and so the likeliest.
        topics.extend(things.into_iter().rev().map(|thing| (part.found.end, thing)));
    }
    if matcher.add_pronouns(&topics) { cheapest(matcher) } else { parts }
}
