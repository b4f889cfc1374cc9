//! Compiles sentence patterns: `a|b`, `(a group)`, `[an option]`, `<a_list>` and `{a_slot}`.

use std::collections::BTreeMap;

use super::letters::Letters;
use crate::chat::words::words;

/// Of brackets and lists within each other.
const MAX_DEPTH: usize = 24;

pub type PatternId = usize;
pub type WordId = usize;

/// What the game, and not the phrasebook, supplies words for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotKind {
    Ours,
    Theirs,
    Number,
    Letter,
    Name,
    ItemName,
    LocationName,
    Who,
    Time,
    Place,
    /// A place that has a name of its own, unlike "here" or an item.
    Location,
    Point,
    Item,
    Flag,
    Player,
    /// A player of the other team, or a carrier who may be one.
    Enemy,
    Carrier,
    /// The rest of the clause.
    Anything,
}

/// A pattern can use only the slots that are filled before it is tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum PatternLayer {
    #[default]
    Words,
    Things,
    Sentences,
}

const SLOTS: [(&str, SlotKind, PatternLayer); 18] = [
    ("ours", SlotKind::Ours, PatternLayer::Things),
    ("theirs", SlotKind::Theirs, PatternLayer::Things),
    ("number", SlotKind::Number, PatternLayer::Things),
    ("letter", SlotKind::Letter, PatternLayer::Things),
    ("name", SlotKind::Name, PatternLayer::Things),
    ("item_name", SlotKind::ItemName, PatternLayer::Things),
    ("location_name", SlotKind::LocationName, PatternLayer::Things),
    ("who", SlotKind::Who, PatternLayer::Sentences),
    ("time", SlotKind::Time, PatternLayer::Sentences),
    ("place", SlotKind::Place, PatternLayer::Sentences),
    ("location", SlotKind::Location, PatternLayer::Sentences),
    ("point", SlotKind::Point, PatternLayer::Sentences),
    ("item", SlotKind::Item, PatternLayer::Sentences),
    ("flag", SlotKind::Flag, PatternLayer::Sentences),
    ("player", SlotKind::Player, PatternLayer::Sentences),
    ("enemy", SlotKind::Enemy, PatternLayer::Sentences),
    ("carrier", SlotKind::Carrier, PatternLayer::Sentences),
    ("anything", SlotKind::Anything, PatternLayer::Sentences),
];

#[derive(Clone, Debug)]
pub enum PatternNode {
    Word(WordId),
    Slot(SlotKind),
    /// An empty one matches without taking a word, and so makes a choice optional.
    Sequence(Vec<PatternId>),
    Choice(Vec<PatternId>),
}

/// All of a phrasebook's patterns. A list is compiled once and shared.
#[derive(Clone, Debug, Default)]
pub struct Patterns {
    pub nodes: Vec<PatternNode>,
    /// Every word that occurs in them.
    pub vocabulary: BTreeMap<String, WordId>,
}

impl Patterns {
    /// Whether the pattern matches this one word.
    pub fn offers(&self, pattern: PatternId, word: WordId) -> bool {
        match &self.nodes[pattern] {
            PatternNode::Word(own) => *own == word,
            PatternNode::Choice(choices) => choices.iter().any(|choice| self.offers(*choice, word)),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct CompiledPattern {
    pub id: PatternId,
    /// In nodes, with every list written out. The work of matching grows with this.
    pub size: usize,
    pub layer: PatternLayer,
    depth: usize,
}

/// Why a pattern was refused, and the list that it is in, if any.
pub struct PatternFault {
    pub list: Option<String>,
    pub cause: String,
}

impl<T: Into<String>> From<T> for PatternFault {
    fn from(cause: T) -> Self {
        Self { list: None, cause: cause.into() }
    }
}

pub struct PatternCompiler<'a> {
    pub patterns: Patterns,
    letters: &'a Letters,
    lists: BTreeMap<&'a str, &'a [String]>,
    compiled_lists: BTreeMap<&'a str, CompiledPattern>,
    depth: usize,
}

type Compilation = Result<CompiledPattern, PatternFault>;

impl<'a> PatternCompiler<'a> {
    pub fn new(letters: &'a Letters, lists: BTreeMap<&'a str, &'a [String]>) -> Self {
        Self { patterns: Patterns::default(), letters, lists, compiled_lists: BTreeMap::new(), depth: 0 }
    }

    /// One pattern that matches what any of these does.
    pub fn any_of(&mut self, texts: &[String]) -> Compilation {
        let each = texts.iter().map(|text| self.choice(&mut text.as_str(), None)).collect::<Result<_, _>>()?;
        Ok(self.join(each, PatternNode::Choice))
    }

    pub fn list(&mut self, name: &str) -> Compilation {
        let Some((&name, &texts)) = self.lists.get_key_value(name) else {
            return Err(format!("there is no list <{:.40}>", name.escape_debug().to_string()).into());
        };
        if let Some(compiled) = self.compiled_lists.get(name) {
            return Ok(*compiled);
        }
        let compiled =
            self.any_of(texts).map_err(|fault| PatternFault { list: fault.list.or(Some(name.into())), ..fault })?;
        self.compiled_lists.insert(name, compiled);
        Ok(compiled)
    }

    fn leaf(&mut self, node: PatternNode, layer: PatternLayer) -> CompiledPattern {
        self.patterns.nodes.push(node);
        CompiledPattern { id: self.patterns.nodes.len() - 1, size: 1, layer, depth: 0 }
    }

    fn join(&mut self, parts: Vec<CompiledPattern>, make: fn(Vec<PatternId>) -> PatternNode) -> CompiledPattern {
        if let [only] = parts[..] {
            return only;
        }
        let layer = parts.iter().map(|part| part.layer).max().unwrap_or_default();
        CompiledPattern {
            size: parts.iter().fold(1, |size, part| part.size.saturating_add(size)),
            depth: parts.iter().map(|part| part.depth).max().unwrap_or(0),
            ..self.leaf(make(parts.iter().map(|part| part.id).collect()), layer)
        }
    }

    /// Reads up to and with the closing bracket, or to the end if there is none.
    fn choice(&mut self, text: &mut &str, closer: Option<char>) -> Compilation {
        let too_deep = || format!("brackets and lists go over {MAX_DEPTH} deep, or a list holds itself").into();
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(too_deep());
        }
        let mut choices = Vec::new();
        loop {
            let (sequence, end) = self.sequence(text)?;
            choices.push(sequence);
            match (end, closer) {
                (Some('|'), _) => {}
                _ if end == closer => break,
                (Some(stray), _) => return Err(format!("a {stray} closes nothing").into()),
                (None, _) => return Err(format!("a {} is missing", closer.unwrap_or_default()).into()),
            }
        }
        if closer == Some(']') {
            choices.push(self.join(Vec::new(), PatternNode::Sequence));
        }
        self.depth -= 1;
        let joined = self.join(choices, PatternNode::Choice);
        if joined.depth >= MAX_DEPTH {
            Err(too_deep())
        } else {
            Ok(CompiledPattern { depth: joined.depth + 1, ..joined })
        }
    }

    /// Also gives the sign that ended it.
    fn sequence(&mut self, text: &mut &str) -> Result<(CompiledPattern, Option<char>), PatternFault> {
        let mut parts = Vec::new();
        loop {
            let (literal, rest) = text.split_at(text.find(|sign| "|()[]<>{}".contains(sign)).unwrap_or(text.len()));
            for word in literal.split_whitespace().flat_map(|word| words(&self.letters.respell(word))) {
                let count = self.patterns.vocabulary.len();
                let id = *self.patterns.vocabulary.entry(word).or_insert(count);
                parts.push(self.leaf(PatternNode::Word(id), PatternLayer::Words));
            }
            let sign = rest.chars().next();
            *text = rest.get(1..).unwrap_or_default();
            parts.push(match sign {
                Some('(') => self.choice(text, Some(')'))?,
                Some('[') => self.choice(text, Some(']'))?,
                Some('<') => self.list(name_up_to(text, '>')?)?,
                Some('{') => self.slot(name_up_to(text, '}')?)?,
                end => return Ok((self.join(parts, PatternNode::Sequence), end)),
            });
        }
    }

    fn slot(&mut self, name: &str) -> Compilation {
        let (_, slot, layer) = SLOTS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = SLOTS.map(|(known, ..)| known).join(", ");
            format!("there is no slot {{{:.40}}}; the slots are {known}", name.escape_debug().to_string())
        })?;
        Ok(self.leaf(PatternNode::Slot(*slot), *layer))
    }
}

fn name_up_to<'t>(text: &mut &'t str, closer: char) -> Result<&'t str, String> {
    let (name, rest) = text.split_once(closer).ok_or_else(|| format!("a {closer} is missing"))?;
    *text = rest;
    Ok(name.trim())
}
