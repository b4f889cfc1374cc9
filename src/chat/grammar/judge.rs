//! Decides whether a sentence is meant as it stands. A wrong order is much worse than a missed one, so any doubt makes it
//! ordinary talk.

use super::addressing::Sentence;
use super::matcher::{Matcher, SlotValue};
use super::parts::LinePart;
use crate::chat::phrasebook::{OrderForm, PartKind, SlotKind, ThingKind, WHO, WordClass};
use crate::chat::request::{Addressee, Request, Thing};
use crate::frame::OrderKind;
use crate::math::{Millis, millis};

pub struct Judge<'a> {
    pub matcher: &'a Matcher<'a>,
    pub parts: &'a [LinePart],
    /// The line goes to one player.
    pub is_private: bool,
}

impl Judge<'_> {
    /// Whether an idiom, or the words that were not made out, hold an "if", a "said" or a "just kidding".
    pub fn doubts_line(&self) -> bool {
        let doubts = self.matcher.spans_of(WordClass::Doubt);
        let idle_words =
            |part: &LinePart| if part.kind == PartKind::Talk { part.start..part.found.end } else { part.unread() };
        self.parts.iter().any(|part| doubts.iter().any(|doubt| idle_words(part).contains(&(doubt.end - 1))))
    }

    pub fn request(&self, sentence: &Sentence) -> Option<Request> {
        let part = &self.parts[sentence.index];
        if sentence.is_muddled || self.clause(part).any(|it| matches!(it.kind, PartKind::Unknown | PartKind::Talk)) {
            return None;
        }
        let is_direct = self.is_private || matches!(sentence.addressee(), Addressee::Named(_));
        let is_negated = self.is_negated(sentence.index);
        let thing = || self.matcher.things(&part.found).next().cloned().unwrap_or(Thing::Nothing);
        let order = |kind| Request::Order { kind, thing: Thing::Nothing, other: Thing::Nothing, duration_ms: None };
        Some(match part.kind {
            PartKind::Order(kind, OrderForm::Imperative, _) if is_negated && self.is_forbidden(sentence.index) => {
                Request::Forbid(kind)
            }
            _ if is_negated => return None,
            PartKind::Order(kind, form, thing) if self.is_order(sentence, form) => {
                self.order(sentence, kind, form, thing)?
            }
            PartKind::StopDoing(_) if is_direct => order(OrderKind::Stop),
            PartKind::StopDoing(kind) => Request::Forbid(kind),
            PartKind::Report => order(OrderKind::Report),
            PartKind::Ask(question) => Request::Ask(question, thing()),
            PartKind::Declare(stance) if self.is_declared(part) => Request::Declare(stance),
            PartKind::Lead(leads) => Request::Lead(leads),
            PartKind::WhoLeads => Request::WhoLeads,
            PartKind::Drop => Request::Drop(thing()),
            PartKind::Unclear(question) if is_direct => Request::Unclear(question),
            _ => return None,
        })
    }

    /// The parts in the same clause as one, itself too.
    fn clause(&self, part: &LinePart) -> impl Iterator<Item = &LinePart> {
        let words = self.matcher.line.clause_of(part.found.end - 1);
        self.parts.iter().filter(move |other| words.contains(&(other.found.end - 1)))
    }

    fn after(&self, part: &LinePart) -> impl Iterator<Item = &LinePart> {
        let end = part.found.end;
        self.clause(part).filter(move |other| other.start >= end)
    }

    /// The glue on the two sides of a part.
    fn beside(&self, index: usize) -> impl Iterator<Item = &LinePart> {
        let before = self.parts[..index].iter().rev().take_while(|part| part.is_glue());
        before.chain(self.parts[index + 1..].iter().take_while(|part| part.is_glue()))
    }

    /// By a negation earlier in its clause, or by one that no sentence follows: "attack... not".
    fn is_negated(&self, index: usize) -> bool {
        let part = &self.parts[index];
        let is_negation = |other: &LinePart| other.kind == PartKind::Negation;
        let last_words = self.parts.iter().rev().take_while(|other| !other.is_sentence());
        self.clause(part).any(|other| other.start < part.start && is_negation(other)) || { last_words }.any(is_negation)
    }

    fn is_forbidden(&self, index: usize) -> bool {
        let part = &self.parts[index];
        let is_next_to = |other: &LinePart| other.found.end == part.start || other.start == part.found.end;
        self.clause(part).any(|other| other.kind == PartKind::Negation && is_next_to(other))
            && !self.matcher.line.is_in_question(part.start)
    }

    /// "Defending" alone is about the speaker, and "three of them attacking" is not.
    fn is_declared(&self, part: &LinePart) -> bool {
        !self.matcher.line.is_in_question(part.start) && (part.length() > 1 || self.clause(part).count() == 1)
    }

    fn is_order(&self, sentence: &Sentence, form: OrderForm) -> bool {
        let part = &self.parts[sentence.index];
        let is_asked = self.beside(sentence.index).any(|it| matches!(it.kind, PartKind::Request | PartKind::Please));
        let is_pointed = self.is_private
            || matches!(sentence.own, Some(Addressee::Named(_) | Addressee::Everyone | Addressee::EveryoneBut(_)));
        let is_named = self.is_private || matches!(sentence.addressee(), Addressee::Named(_));
        // "Tenor, defend?" asks him to. "Tenor, you defend?" and "defend?" only ask.
        let has_opener = self.clause(part).any(|other| other.kind == PartKind::Opener);
        let may_be_question =
            is_asked || form == OrderForm::Plea || (form == OrderForm::Imperative && is_named && !has_opener);
        let is_anyones = sentence.own.is_none() && !self.is_private;
        (may_be_question || !self.matcher.line.is_in_question(part.start))
            && !self.runs_on(part)
            && (form != OrderForm::Terse || ((is_pointed || is_asked) && self.stands_alone(sentence)))
            && !(is_anyones && self.mentions_a_person())
            && !(is_anyones && !is_named && self.is_ambiguous(part))
            && !(is_anyones && form == OrderForm::Imperative && self.continues_statement(sentence.index))
    }

    /// Whether what follows shows it to be the start of something else: "cover you", "camp mid is boring".
    fn runs_on(&self, part: &LinePart) -> bool {
        let next = self.after(part).next();
        let dangles = next.is_some_and(|next| next.kind == PartKind::Opener) && self.after(part).all(LinePart::is_glue);
        let starts_with_slot = |next: &LinePart| {
            next.found.filled.first().is_some_and(|first| self.matcher.mentions[*first].span.start == next.start)
        };
        dangles || next.is_some_and(|next| !next.unread().is_empty() && starts_with_slot(next))
    }

    /// Whether it shares the subject of a statement before it: "I'll get the quad and attack".
    fn continues_statement(&self, index: usize) -> bool {
        let mut before = self.parts[..index].iter().rev();
        let glue = || self.parts[..index].iter().rev().take_while(|part| part.is_glue());
        let is_statement = |part: &LinePart| !part.is_sentence() || matches!(part.kind, PartKind::Declare(_));
        glue().any(|part| matches!(part.kind, PartKind::And | PartKind::Then))
            && glue().all(|part| !matches!(part.kind, PartKind::Request | PartKind::Please | PartKind::Opener))
            && before.find(|part| !part.is_glue()).is_some_and(is_statement)
    }

    /// Beside a remark, a place or an item is more likely where the enemy is: "guys, mid, two of them".
    fn stands_alone(&self, sentence: &Sentence) -> bool {
        let is_remark = |part: &LinePart| !part.is_glue() && !part.is_sentence();
        let names_a_thing = self.matcher.things(&self.parts[sentence.index].found).next().is_some();
        match sentence.own {
            _ if !names_a_thing => !self.clause(&self.parts[sentence.index]).any(is_remark),
            Some(Addressee::Named(_)) => {
                !self.clause(&self.parts[sentence.index]).any(is_remark)
                    && self.parts.iter().all(|part| part.kind != PartKind::Unknown)
            }
            _ => !self.parts.iter().any(is_remark),
        }
    }

    /// Whether a person on the team, for whom the line may be meant, is named in words that were not made out.
    fn mentions_a_person(&self) -> bool {
        let people = &self.matcher.lexicon.people;
        let is_person = |value: &SlotValue| matches!(value, SlotValue::Thing(Thing::Player(id)) if people.contains(id));
        let mut names = self.matcher.mentions.iter().filter(|it| it.slot == SlotKind::Name && is_person(&it.value));
        names.any(|name| self.parts.iter().any(|part| part.unread().contains(&name.span.start)))
    }

    /// One word among others that were not made out may be a noun, and one unknown word a name: "Dave, cover me".
    fn is_ambiguous(&self, order: &LinePart) -> bool {
        let mut unknown = self.parts.iter().filter(|part| part.kind == PartKind::Unknown);
        unknown.any(|part| part.length() == 1 || order.length() == 1)
            || (order.length() == 1 && self.clause(order).any(|part| !part.unread().is_empty()))
    }

    fn duration_ms(&self, index: usize) -> Option<Millis> {
        let before = self.parts[..index].iter().rev().take_while(|part| part.is_glue());
        let after = self.parts[index + 1..].iter().take_while(|part| part.is_glue());
        let is_first = !self.parts[..index].iter().any(LinePart::is_sentence);
        let parts = [&self.parts[index]].into_iter().chain(after).chain(before.filter(|_| is_first));
        let mut values = parts.flat_map(|part| self.matcher.values(&part.found));
        values.find_map(|value| if let SlotValue::Seconds(seconds) = value { Some(millis(*seconds)) } else { None })
    }

    fn order(
        &self,
        sentence: &Sentence,
        kind: OrderKind,
        form: OrderForm,
        given: Option<ThingKind>,
    ) -> Option<Request> {
        use OrderKind::*;
        let mut things = self.matcher.things(&self.parts[sentence.index].found).cloned();
        let thing = match given {
            Some(ThingKind::Base) => Thing::Base(Some(true)),
            Some(ThingKind::Back) => Thing::Back,
            Some(_) => Thing::Carrier(Some(true)),
            None => things.next().unwrap_or(Thing::Nothing),
        };
        let listeners = if let Addressee::Named(named) = sentence.addressee() { &named[..] } else { &[] };
        let kind = match (kind, &thing) {
            (Attack, Thing::Carrier(None | Some(false))) | (Follow, Thing::Carrier(Some(false))) => ReturnFlag,
            (Follow | GoTo, Thing::Carrier(None | Some(true))) => Escort,
            (Attack, Thing::Nothing | Thing::Speaker | Thing::Carrier(_)) | (Escort, Thing::Carrier(Some(false))) => {
                return None;
            }
            (ReturnFlag, Thing::Flag(None | Some(false))) => return None,
            (_, Thing::Player(id)) if listeners == [*id] => return Some(Request::Unclear(WHO)),
            // "Guys, quad!" is news.
            (GetItem, _) if form == OrderForm::Terse && listeners.is_empty() && !self.is_private => return None,
            _ => kind,
        };
        let other = things.next().filter(|_| kind == Patrol).unwrap_or(Thing::Nothing);
        Some(Request::Order { kind, thing, other, duration_ms: self.duration_ms(sentence.index) })
    }
}
