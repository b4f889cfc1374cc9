//! Matches a pattern against typed words. All the ways through it advance together, as in Thompson's simulation of a
//! regular expression, so the work grows only with the size of the pattern.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::tokens::TypedLine;
use crate::chat::lexicon::Lexicon;
use crate::chat::phrasebook::{PatternId, PatternNode, Phrasebook, SlotKind};
use crate::chat::request::{Addressee, Thing};

/// Of two readings, the one that costs less is meant. Words that a pattern spells out cost nothing.
pub const SLOT_COST: usize = 1;
pub const PART_COST: usize = 3;
pub const SLIP_COST: usize = 5;
/// For each word that `{anything}` takes, and for each that nothing does.
const WILDCARD_COST: usize = 12;
pub const UNKNOWN_COST: usize = 18;

#[derive(Clone, Debug)]
pub enum SlotValue {
    /// Whether it is the speaker's.
    Side(bool),
    Number(f32),
    Seconds(f32),
    Thing(Thing),
    Who(Addressee),
}

impl SlotValue {
    pub fn thing(&self) -> Option<&Thing> {
        if let Self::Thing(thing) = self { Some(thing) } else { None }
    }
}

/// Some words that can fill a slot.
#[derive(Clone, Debug)]
pub struct Mention {
    pub slot: SlotKind,
    pub span: Range<usize>,
    pub cost: usize,
    pub value: SlotValue,
}

/// One way through a pattern.
#[derive(Clone, Debug, Default)]
pub struct PatternMatch {
    /// The next word.
    pub end: usize,
    pub cost: usize,
    /// The mentions that have filled its slots.
    pub filled: ArrayVec<usize, 6>,
    /// The first of the words that were not made out, which go on to its end.
    pub unread_from: Option<usize>,
}

pub struct Matcher<'a> {
    pub book: &'a Phrasebook,
    pub lexicon: &'a Lexicon,
    pub line: &'a TypedLine,
    /// The speaker's.
    pub team: u32,
    pub mentions: Vec<Mention>,
}

/// Keeps the cheapest way to each word, and of equals the first.
fn add(ways: &mut Vec<PatternMatch>, way: PatternMatch) {
    match ways.iter_mut().find(|other| other.end == way.end) {
        Some(other) if other.cost <= way.cost => {}
        Some(other) => *other = way,
        None => ways.push(way),
    }
}

impl Matcher<'_> {
    /// The best match of each length that starts at a word. Only a name goes on past punctuation.
    pub fn matches(&self, pattern: PatternId, start: usize) -> Vec<PatternMatch> {
        let mut ways = Vec::new();
        let from = [PatternMatch { end: start, ..PatternMatch::default() }];
        self.advance(pattern, start, &from, &mut ways);
        ways.retain(|way| way.end > start);
        ways
    }

    pub fn values<'a>(&'a self, found: &'a PatternMatch) -> impl Iterator<Item = &'a SlotValue> {
        found.filled.iter().map(|mention| &self.mentions[*mention].value)
    }

    pub fn things<'a>(&'a self, found: &'a PatternMatch) -> impl Iterator<Item = &'a Thing> {
        self.values(found).filter_map(SlotValue::thing)
    }

    pub fn number(&self, found: &PatternMatch) -> Option<f32> {
        self.values(found).find_map(|value| if let SlotValue::Number(number) = value { Some(*number) } else { None })
    }

    fn advance(&self, pattern: PatternId, start: usize, from: &[PatternMatch], to: &mut Vec<PatternMatch>) {
        let words = self.line.words.len();
        let open = from
            .iter()
            .filter(|way| way.end == start || (way.end < words && self.line.clause_of(way.end).start < way.end));
        match &self.book.patterns.nodes[pattern] {
            PatternNode::Word(word) => {
                for way in open {
                    if let Some((_, slips)) = self.line.readings[way.end].iter().find(|(id, _)| id == word) {
                        add(to, PatternMatch { end: way.end + 1, cost: way.cost + SLIP_COST * slips, ..way.clone() });
                    }
                }
            }
            PatternNode::Slot(SlotKind::Anything) => {
                for way in open {
                    let end = self.line.clause_of(way.end).end;
                    let cost = way.cost + WILDCARD_COST * (end - way.end);
                    add(to, PatternMatch { end, cost, unread_from: Some(way.end), ..way.clone() });
                }
            }
            PatternNode::Slot(slot) => open.for_each(|way| self.fill(*slot, way, to)),
            PatternNode::Choice(choices) => choices.iter().for_each(|choice| self.advance(*choice, start, from, to)),
            PatternNode::Sequence(steps) => {
                let mut ways: Option<Vec<PatternMatch>> = None;
                for step in steps {
                    let mut next = Vec::new();
                    self.advance(*step, start, ways.as_deref().unwrap_or(from), &mut next);
                    if next.is_empty() {
                        return;
                    }
                    ways = Some(next);
                }
                ways.as_deref().unwrap_or(from).iter().for_each(|way| add(to, way.clone()));
            }
        }
    }

    fn fill(&self, slot: SlotKind, way: &PatternMatch, to: &mut Vec<PatternMatch>) {
        for (index, mention) in self.mentions.iter().enumerate() {
            if mention.slot == slot && mention.span.start == way.end {
                let mut next = PatternMatch { end: mention.span.end, cost: way.cost + mention.cost, ..way.clone() };
                let _no_sentence_needs_more = next.filled.try_push(index);
                add(to, next);
            }
        }
    }
}
