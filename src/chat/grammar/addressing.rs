//! Works out whom each sentence of a line is for.

use super::matcher::{Matcher, SlotValue};
use super::mentions::several;
use super::parts::LinePart;
use crate::chat::phrasebook::{PartKind, SlotKind};
use crate::chat::request::{Addressee, Thing};

/// A part that asks something of the bots, with what the parts around it add.
#[derive(Debug)]
pub struct Sentence {
    /// Among the parts.
    pub index: usize,
    /// Whom the words beside it name.
    pub own: Option<Addressee>,
    /// Whom the line was speaking to before it.
    pub inherited: Addressee,
    /// Different people are named on its two sides.
    pub is_muddled: bool,
}

impl Sentence {
    pub fn addressee(&self) -> &Addressee {
        self.own.as_ref().unwrap_or(&self.inherited)
    }
}

pub fn named_in(matcher: &Matcher, part: &LinePart) -> Option<Addressee> {
    let who =
        matcher.values(&part.found).find_map(|it| if let SlotValue::Who(who) = it { Some(who.clone()) } else { None });
    let counts_players = matches!(part.kind, PartKind::Request | PartKind::Order(..));
    who.or_else(|| matcher.number(&part.found).filter(|_| counts_players).map(several))
}

/// Names add up. Otherwise the last word counts, as in "guys, someone defend".
pub fn together(earlier: Option<Addressee>, later: Addressee) -> Addressee {
    match (earlier, later) {
        (Some(Addressee::Named(mut all)), Addressee::Named(more)) => {
            all.extend(more.into_iter().filter(|id| !all.contains(id)).collect::<Vec<_>>());
            Addressee::Named(all)
        }
        // "Tenor and Treble, you two defend."
        (Some(named @ Addressee::Named(_)), Addressee::Several(_)) => named,
        (_, later) => later,
    }
}

/// Whether an address belongs to what came before it: "cover me Tenor, Treble defend".
fn trails(matcher: &Matcher, parts: &[LinePart], index: usize) -> bool {
    let clause = matcher.line.clause_of(parts[index].start);
    let follows_in_clause = parts[..index].iter().any(|part| !part.is_glue() && part.found.end > clause.start);
    let ends_clause = parts[index..].iter().take_while(|part| part.start < clause.end).all(LinePart::is_glue);
    let is_last = !parts[index..].iter().any(LinePart::is_sentence);
    is_last || (parts[index].kind == PartKind::Address && follows_in_clause && ends_clause)
}

/// The name that ends some words which were not made out, as in "that was close Bob".
fn name_at_end(matcher: &Matcher, part: &LinePart) -> Option<Addressee> {
    let mut names = matcher.mentions.iter().filter(|it| it.slot == SlotKind::Name && it.span.end == part.found.end);
    names.find_map(|it| {
        if let SlotValue::Thing(Thing::Player(id)) = it.value { Some(Addressee::Named(vec![id])) } else { None }
    })
}

pub fn sentences(matcher: &Matcher, parts: &[LinePart]) -> Vec<Sentence> {
    let mut sentences: Vec<Sentence> = Vec::new();
    let mut leading = None;
    let mut trailing = None;
    let mut current = Addressee::Nobody;
    let mut was_led = false;
    for (index, part) in parts.iter().enumerate() {
        match named_in(matcher, part) {
            Some(who) if part.is_glue() && !trails(matcher, parts, index) => leading = Some(together(leading, who)),
            Some(who) if part.is_glue() => {
                current = together(trailing, who);
                trailing = Some(current.clone());
                let is_last = !parts[index..].iter().any(LinePart::is_sentence);
                let is_beside =
                    |last: &&mut Sentence| is_last || parts[last.index + 1..index].iter().all(LinePart::is_glue);
                match sentences.last_mut().filter(is_beside) {
                    // "Someone defend, guys" is still for one.
                    Some(last) if was_led => {
                        last.is_muddled = matches!(current, Addressee::Named(_)) && last.own.as_ref() != Some(&current)
                    }
                    Some(last) => last.own = Some(current.clone()),
                    None => {}
                }
            }
            _ if part.is_glue() => {}
            inner if part.is_sentence() => {
                let own = inner.or(leading.take());
                was_led = own.is_some();
                sentences.push(Sentence { index, own: own.clone(), inherited: current.clone(), is_muddled: false });
                current = own.unwrap_or(current);
                (leading, trailing) = (None, None);
            }
            _ => {
                let unknown = Some(part).filter(|part| part.kind == PartKind::Unknown);
                current = leading.take().or_else(|| name_at_end(matcher, unknown?)).unwrap_or(current);
                trailing = None;
            }
        }
    }
    sentences
}
