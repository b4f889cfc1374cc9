//! Finds all that could fill a slot in a line: first names and single words, then the things that are made of those.

use std::ops::Range;

use super::matcher::{Matcher, Mention, PatternMatch, SLIP_COST, SLOT_COST, SlotValue};
use super::tokens::TypedLine;
use crate::chat::lexicon::{Lexicon, NameMatch};
use crate::chat::phrasebook::{HOUR, Meaning, Phrasebook, SlotKind, ThingKind, WordClass};
use crate::chat::request::{Addressee, Thing};

impl<'a> Matcher<'a> {
    pub fn new(book: &'a Phrasebook, lexicon: &'a Lexicon, line: &'a TypedLine, team: u32) -> Self {
        let mut matcher = Self { book, lexicon, line, team, mentions: Vec::new() };
        matcher.add_names();
        matcher.add_matches(|meaning| matches!(meaning, Meaning::Word(_) | Meaning::Number(_)));
        matcher.add_matches(|meaning| !matches!(meaning, Meaning::Word(_) | Meaning::Number(_) | Meaning::Part(_)));
        matcher
    }

    /// The slots that a thing can fill.
    fn slots_for(&self, thing: &Thing) -> &'static [SlotKind] {
        match thing {
            Thing::Player(id) if !self.lexicon.mates.contains(id) => &[SlotKind::Player, SlotKind::Enemy],
            Thing::Speaker | Thing::Player(_) => &[SlotKind::Player],
            Thing::Carrier(Some(true)) => &[SlotKind::Player, SlotKind::Carrier],
            Thing::Carrier(_) => &[SlotKind::Player, SlotKind::Carrier, SlotKind::Enemy],
            Thing::Item(_) | Thing::ItemOnSide(..) => &[SlotKind::Item, SlotKind::Place],
            Thing::Middle | Thing::Location(..) => &[SlotKind::Location, SlotKind::Place],
            Thing::Point(_) => &[SlotKind::Point, SlotKind::Place],
            Thing::Flag(_) => &[SlotKind::Flag, SlotKind::Place],
            _ => &[SlotKind::Place],
        }
    }

    /// Where the words of a class stand.
    pub fn spans_of(&self, class: WordClass) -> Vec<Range<usize>> {
        let patterns = self.book.meanings.iter().filter(|(meaning, _)| *meaning == Meaning::Word(class));
        let starts = patterns.flat_map(|(_, pattern)| (0..self.line.words.len()).map(|start| (*pattern, start)));
        let each =
            starts.flat_map(|(pattern, start)| self.matches(pattern, start).into_iter().map(move |it| (start, it)));
        each.filter(|(_, found)| found.cost == 0).map(|(start, found)| start..found.end).collect()
    }

    /// Lets "it", "him" and "there" stand for the last of `topics` before them, which are given with where each ends.
    /// Says whether any does.
    pub fn add_pronouns(&mut self, topics: &[(usize, Thing)]) -> bool {
        let before = self.mentions.len();
        for class in [WordClass::It, WordClass::Him, WordClass::There] {
            for span in self.spans_of(class) {
                let is_fit = |thing| self.slots_for(thing).contains(&SlotKind::Player) == (class == WordClass::Him);
                let topic = topics.iter().rfind(|(end, thing)| *end <= span.start && is_fit(thing));
                if let Some((_, thing)) =
                    topic.filter(|(_, thing)| !matches!(thing, Thing::Speaker | Thing::Flag(None)))
                {
                    // It costs nothing, and so wins over where the speaker looks.
                    self.add(span, 0, SlotValue::Thing(thing.clone()));
                }
            }
        }
        self.mentions.len() > before
    }

    fn add(&mut self, span: Range<usize>, cost: usize, value: SlotValue) {
        let slots = match &value {
            SlotValue::Side(true) => &[SlotKind::Ours][..],
            SlotValue::Side(false) => &[SlotKind::Theirs],
            SlotValue::Number(_) => &[SlotKind::Number],
            SlotValue::Seconds(_) => &[SlotKind::Time],
            SlotValue::Who(_) => &[SlotKind::Who],
            SlotValue::Thing(thing) => self.slots_for(thing),
        };
        let mention = |slot: &SlotKind| Mention { slot: *slot, span: span.clone(), cost, value: value.clone() };
        self.mentions.extend(slots.iter().map(mention));
    }

    fn add_matches(&mut self, is_due: fn(&Meaning) -> bool) {
        for (meaning, pattern) in self.book.meanings.iter().filter(|(meaning, _)| is_due(meaning)) {
            for start in 0..self.line.words.len() {
                for found in self.matches(*pattern, start) {
                    if let Some(value) = self.value(*meaning, &found, found.end - start) {
                        self.add(start..found.end, found.cost + SLOT_COST, value);
                    }
                }
            }
        }
    }

    /// What a match of so many words stands for.
    fn value(&self, meaning: Meaning, found: &PatternMatch, length: usize) -> Option<SlotValue> {
        let number = self.number(found).unwrap_or(1.0);
        let named = self.things(found).filter_map(|it| if let Thing::Player(id) = it { Some(*id) } else { None });
        Some(match meaning {
            Meaning::Number(number) => SlotValue::Number(number),
            Meaning::Word(WordClass::Ours) => SlotValue::Side(true),
            Meaning::Word(WordClass::Theirs) => SlotValue::Side(false),
            Meaning::Word(WordClass::Red) => SlotValue::Side(self.team == 1),
            Meaning::Word(WordClass::Blue) => SlotValue::Side(self.team == 2),
            Meaning::Thing(kind) => SlotValue::Thing(self.thing(kind, found, length)?),
            Meaning::Time(each, more) => SlotValue::Seconds((each * number + more).clamp(1.0, HOUR)),
            Meaning::Everyone => SlotValue::Who(Addressee::Everyone),
            Meaning::EveryoneElse => SlotValue::Who(Addressee::EveryoneBut(named.collect())),
            Meaning::Someone => SlotValue::Who(several(number)),
            Meaning::Word(_) | Meaning::Part(_) => return None,
        })
    }

    fn add_name(&mut self, slot: SlotKind, span: Range<usize>, slips: usize, thing: Thing) {
        self.mentions.push(Mention { slot, span, cost: SLOT_COST + SLIP_COST * slips, value: SlotValue::Thing(thing) });
    }

    fn add_names(&mut self) {
        let Self { book, lexicon, line, .. } = *self;
        let words = &line.words;
        for (start, word) in words.iter().enumerate() {
            // An ordinary word is no slip for a name.
            let is_meant = |length: usize, slips: usize| slips == 0 || length > 1 || !book.knows(word);
            for NameMatch { named, length, slips } in lexicon.players_at(&words[start..]) {
                if is_meant(length, slips) {
                    self.add_name(SlotKind::Name, start..start + length, slips, Thing::Player(named));
                    let cost = SLOT_COST + SLIP_COST * slips;
                    self.add(start..start + length, cost, SlotValue::Who(Addressee::Named(vec![named])));
                }
            }
            for NameMatch { named, length, slips } in lexicon.items_at(&words[start..]) {
                if is_meant(length, slips) {
                    self.add_name(SlotKind::ItemName, start..start + length, slips, Thing::Item(named));
                }
            }
            // "Quad's up", and plurals.
            let stem = word.strip_suffix('s').filter(|_| !book.knows(word)).map(|stem| [stem.to_string()]);
            for found in stem.iter().flat_map(|stem| lexicon.items_at(stem)).filter(|found| found.slips == 0) {
                self.add_name(SlotKind::ItemName, start..start + 1, 1, Thing::Item(found.named));
            }
            match word.as_bytes() {
                [letter @ b'a'..=b'z'] => {
                    // A point that this game lacks gives way to a location of that name.
                    let letter = letter.to_ascii_uppercase();
                    let slips = usize::from(!lexicon.points.contains(&letter));
                    self.add_name(SlotKind::Letter, start..start + 1, slips, Thing::Point(letter))
                }
                [b'0'..=b'9', ..] => {
                    let number = word.parse().ok().filter(|number: &f32| number.is_finite());
                    number.into_iter().for_each(|it| self.add(start..start + 1, SLOT_COST, SlotValue::Number(it)))
                }
                _ => {}
            }
        }
        for found in lexicon.locations.find(book, words) {
            self.add_name(SlotKind::LocationName, found.span, found.slips, Thing::Location(found.candidates, None));
        }
    }

    fn thing(&self, kind: ThingKind, found: &PatternMatch, length: usize) -> Option<Thing> {
        let side =
            self.values(found).find_map(|value| if let SlotValue::Side(ours) = value { Some(*ours) } else { None });
        Some(match (kind, self.things(found).next()) {
            (ThingKind::Here, _) => Thing::Here,
            (ThingKind::There, _) => Thing::There,
            (ThingKind::Back, _) => Thing::Back,
            (ThingKind::DoorAhead, _) => Thing::DoorAhead,
            (ThingKind::DoorBehind, _) => Thing::DoorBehind,
            (ThingKind::Base, _) => Thing::Base(side),
            (ThingKind::Flag, _) => Thing::Flag(side),
            (ThingKind::Middle, _) => Thing::Middle,
            (ThingKind::Speaker, _) => Thing::Speaker,
            (ThingKind::Carrier, _) => Thing::Carrier(side),
            (ThingKind::EnemyCarrier, _) => Thing::Carrier(Some(false)),
            (ThingKind::Player, Some(player @ Thing::Player(_))) => player.clone(),
            (ThingKind::Point, Some(Thing::Point(letter))) if length > 1 || self.lexicon.points.contains(letter) => {
                Thing::Point(*letter)
            }
            (ThingKind::Item, Some(Thing::Item(kinds))) => match side {
                Some(ours) => Thing::ItemOnSide(kinds.clone(), ours),
                None => Thing::Item(kinds.clone()),
            },
            (ThingKind::Location, Some(Thing::Location(candidates, _))) => {
                let colour = side.map(|ours| if ours == (self.team == 1) { 1 } else { 2 });
                Thing::Location(
                    Some(self.lexicon.locations.narrow(candidates, colour)).filter(|left| !left.is_empty())?,
                    side,
                )
            }
            _ => return None,
        })
    }
}

pub fn several(count: f32) -> Addressee {
    if count >= 2.0 { Addressee::Several(count as usize) } else { Addressee::Someone }
}
