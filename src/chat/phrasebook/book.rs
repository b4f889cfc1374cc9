//! A phrasebook, ready for use.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use super::keys::{Meaning, WordClass};
use super::letters::Letters;
use super::pattern::{PatternId, Patterns};
use super::sayings::{SAYINGS, Saying};
use super::template::{Said, Template};
use crate::chat::words::words;
use crate::rules::nicknames;

/// What the bots understand and say, in one language. `docs/phrasebooks.md` describes its file.
#[derive(Clone, Debug)]
pub struct Phrasebook {
    pub(super) file: String,
    pub(super) is_ascii: bool,
    pub(super) letters: Letters,
    pub(in crate::chat) patterns: Patterns,
    /// In order of precedence.
    pub(in crate::chat) meanings: Vec<(Meaning, PatternId)>,
    /// Groups of words that stand for each other in the names of locations.
    pub(super) synonyms: Vec<Vec<String>>,
    /// By the word as people shorten it: the words that it may stand for.
    pub(in crate::chat) short_forms: BTreeMap<String, Vec<String>>,
    /// By class: names besides the usual nicknames.
    pub(super) items: BTreeMap<String, Vec<String>>,
    /// By saying.
    pub(super) lines: Vec<Vec<Template>>,
    /// For the lines that this one cannot make out.
    pub(in crate::chat) fallback: Option<Box<Phrasebook>>,
}

impl Phrasebook {
    /// It knows no word and says nothing. Unlike the default, it costs no parsing.
    pub(in crate::chat) fn blank() -> Arc<Self> {
        Arc::new(Self {
            file: String::new(),
            is_ascii: false,
            letters: Letters::default(),
            patterns: Patterns::default(),
            meanings: Vec::new(),
            synonyms: Vec::new(),
            short_forms: BTreeMap::new(),
            items: BTreeMap::new(),
            lines: vec![Vec::new(); SAYINGS.len()],
            fallback: None,
        })
    }

    /// The text that it was read from.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// For a game that shows only ASCII: the bots then write other letters as the file's `[letters]` spell them.
    pub fn in_ascii(mut self) -> Self {
        let letters = &self.letters;
        self.lines.iter_mut().flatten().for_each(|line| line.respell(|text| letters.respell(text)));
        self.items.values_mut().flatten().for_each(|name| *name = letters.respell(name));
        Self { is_ascii: true, ..self }
    }

    pub(crate) fn is_ascii(&self) -> bool {
        self.is_ascii
    }

    /// As words are compared: in lower case, and in the spelling of `[letters]`.
    pub(in crate::chat) fn words(&self, text: &str) -> Vec<String> {
        words(&self.letters.respell(text))
    }

    pub(in crate::chat) fn knows(&self, word: &str) -> bool {
        self.patterns.vocabulary.contains_key(word) || self.short_forms.contains_key(word)
    }

    pub(in crate::chat) fn is_of_class(&self, word: &str, class: WordClass) -> bool {
        let mut patterns = self.meanings.iter().filter(|(meaning, _)| *meaning == Meaning::Word(class));
        self.patterns.vocabulary.get(word).is_some_and(|word| patterns.any(|(_, id)| self.patterns.offers(*id, *word)))
    }

    pub(in crate::chat) fn synonyms_of<'a>(&'a self, word: &'a String) -> impl Iterator<Item = &'a String> {
        self.synonyms.iter().filter(|group| group.contains(word)).flatten()
    }

    pub(in crate::chat) fn own_item_names(&self, class: &str) -> &[String] {
        self.items.get(class).map_or(&[], Vec::as_slice)
    }

    /// What bots call an item, if it has any name but its class.
    pub(in crate::chat) fn item_name(&self, class: &str) -> Option<&str> {
        self.own_item_names(class).first().map(String::as_str).or(nicknames(class).first().copied())
    }

    pub(in crate::chat) fn line_count(&self, saying: Saying) -> usize {
        self.lines[saying as usize].len()
    }

    /// One of a saying's lines, by any number. It is empty if the saying has none.
    pub(in crate::chat) fn say(&self, saying: Saying, pick: usize, values: &[(&str, &dyn Display)]) -> Said {
        let lines = &self.lines[saying as usize];
        pick.checked_rem(lines.len()).map(|line| lines[line].fill(values)).unwrap_or_default()
    }
}
