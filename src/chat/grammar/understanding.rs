//! Runs the grammar's stages on a line, and makes one order of those that it gives the same listeners.

use super::addressing::{named_in, sentences, together};
use super::judge::Judge;
use super::matcher::Matcher;
use super::parts::{LinePart, split};
use super::tokens::TypedLine;
use crate::chat::lexicon::Lexicon;
use crate::chat::phrasebook::{PartKind, Phrasebook};
use crate::chat::request::{Addressee, Heard, Request, Thing};
use crate::frame::OrderKind;

/// The first thing that an English line asks, or `None` for ordinary talk. `team` is the speaker's, and a `private` line
/// goes to one player.
pub fn understand(lexicon: &Lexicon, text: &str, team: u32, private: bool) -> Option<Heard> {
    understand_all(&Phrasebook::default(), lexicon, text, team, private).into_iter().next()
}

/// All that a line asks.
pub fn understand_all(book: &Phrasebook, lexicon: &Lexicon, text: &str, team: u32, private: bool) -> Vec<Heard> {
    let Some(line) = TypedLine::new(book, text) else { return Vec::new() };
    let mut matcher = Matcher::new(book, lexicon, &line, team);
    let parts = split(&mut matcher);
    let judge = Judge { matcher: &matcher, parts: &parts, is_private: private };
    let mut heard: Vec<Heard> = greeting(&matcher, &parts).into_iter().collect();
    let mut last_index = 0;
    for sentence in sentences(&matcher, &parts).iter().filter(|_| !judge.doubts_line()) {
        let Some(request) = judge.request(sentence) else { continue };
        let addressee = match sentence.addressee() {
            Addressee::EveryoneBut(excepted) => {
                let busy = heard
                    .iter()
                    .flat_map(|it| if let Addressee::Named(named) = &it.addressee { &named[..] } else { &[] });
                Addressee::EveryoneBut(excepted.iter().chain(busy).copied().collect())
            }
            addressee => addressee.clone(),
        };
        let is_for_later = parts[last_index..sentence.index].iter().any(|part| part.kind == PartKind::Then);
        // "Someone defend, someone attack" is for two.
        let is_for_same = |last: &&mut Heard| last.addressee == addressee && sentence.own != Some(Addressee::Someone);
        match heard.last_mut().filter(is_for_same).filter(|last| is_order(&last.request) && is_order(&request)) {
            Some(last) => last.request = merged(&last.request, request, is_for_later),
            None => heard.push(Heard { addressee, request }),
        }
        last_index = sentence.index;
    }
    heard
}

/// A greeting is answered only if the line has nothing else.
fn greeting(matcher: &Matcher, parts: &[LinePart]) -> Option<Heard> {
    let is_all =
        parts.iter().all(|part| matches!(part.kind, PartKind::Greeting | PartKind::Address | PartKind::Filler));
    let named = parts.iter().filter_map(|part| named_in(matcher, part));
    let addressee = named.fold(None, |all, who| Some(together(all, who))).unwrap_or(Addressee::Nobody);
    let greets = is_all && parts.iter().any(|part| part.kind == PartKind::Greeting);
    greets.then_some(Heard { addressee, request: Request::Greet })
}

fn is_order(request: &Request) -> bool {
    match request {
        Request::Order { kind, .. } => *kind != OrderKind::Report,
        other => matches!(other, Request::Forbid(_) | Request::Unclear(_)),
    }
}

/// A bot holds one order. That is the first, unless it only leads up to the second: "go mid and camp".
fn merged(first: &Request, second: Request, is_for_later: bool) -> Request {
    use OrderKind::*;
    match (first, second) {
        (Request::Forbid(_) | Request::Order { kind: Stop, .. }, second @ Request::Order { .. }) => second,
        (_, second @ Request::Order { kind: Stop, .. }) if !is_for_later => second,
        (Request::Order { kind: GoTo, thing: place, .. }, Request::Order { kind, thing, other, duration_ms })
            if !is_for_later && kind != GoTo =>
        {
            let place = if *place == Thing::Nothing { &Thing::Here } else { place };
            let is_afield = matches!(place, Thing::Middle | Thing::Location(..) | Thing::Item(_) | Thing::Point(_));
            let (kind, thing) = match (kind, thing) {
                (Camp | Guard | Patrol, Thing::Nothing) => (kind, place.clone()),
                (DefendBase, _) if is_afield => (Guard, place.clone()),
                same => same,
            };
            Request::Order { kind, thing, other, duration_ms }
        }
        _ => first.clone(),
    }
}
