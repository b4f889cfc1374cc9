//! Reads a phrasebook from TOML, over the English one.

use std::collections::BTreeMap;

use toml::de::{DeTable, DeValue};

use super::book::Phrasebook;
use super::keys::{Meaning, pattern_keys};
use super::letters::Letters;
use super::pattern::{PatternCompiler, PatternFault, PatternId, PatternLayer, Patterns};
use super::sayings::SAYINGS;
use super::template::Template;
use crate::chat::words::words;
use crate::text::Document;

const ENGLISH: &str = include_str!("en.toml");
const BUILT_IN: [(&str, &str); 2] = [("en", ENGLISH), ("de", include_str!("de.toml"))];

const LARGEST_FILE: usize = 256 << 10;
/// Of all patterns together, with every list written out. It bounds the work that a line of chat can cause.
const MAX_NODES: usize = 200_000;
/// For one saying.
pub const MAX_LINES: usize = 64;
/// A key that is at least this like a known one (by Jaro-Winkler) is taken for a slip of it.
const ALIKE: f64 = 0.9;
/// The tables whose keys are the writer's own.
const OPEN_TABLES: [&str; 5] = ["letters.", "short_forms.", "lists.", "numbers.", "items."];
const SYNONYMS: &str = "words.synonyms";
const ENGLISH_TOO: &str = "english_too";

/// Why a phrasebook was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PhrasebookError(String);

struct PhraseEntry {
    texts: Vec<String>,
    /// Where its key stands in the file; `None` for one that English has supplied.
    byte: Option<usize>,
}

/// A file's values, by `table.key`.
struct PhraseFile {
    document: Document,
    entries: BTreeMap<String, PhraseEntry>,
    english_too: bool,
}

type Reading<T> = Result<T, PhrasebookError>;

fn texts(value: &DeValue) -> Option<Vec<String>> {
    let each: Option<Vec<&str>> = match value {
        DeValue::Array(array) => array.iter().map(|text| text.get_ref().as_str()).collect(),
        single => single.as_str().map(|text| vec![text]),
    };
    Some(each?.into_iter().map(str::trim).filter(|text| !text.is_empty()).map(String::from).collect())
}

impl PhraseFile {
    fn parse(bytes: &[u8]) -> Reading<Self> {
        let document = Document::new(bytes);
        let at = |(byte, cause): (usize, String)| PhrasebookError(format!("line {}: {cause}", document.line_at(byte)));
        let mut entries = BTreeMap::new();
        let mut english_too = false;
        for (name, value) in DeTable::parse(&document.0).map_err(|error| at(document.fault(&error)))?.get_ref() {
            let table = match (name.get_ref().as_ref(), value.get_ref()) {
                (ENGLISH_TOO, DeValue::Boolean(flag)) => {
                    english_too = *flag;
                    continue;
                }
                (ENGLISH_TOO, _) => {
                    return Err(at((name.span().start, format!("{ENGLISH_TOO} must be true or false"))));
                }
                (_, DeValue::Table(table)) => table,
                (name_text, _) => {
                    return Err(at((
                        name.span().start,
                        format!("{:.60?} must stand under a table's heading", name_text),
                    )));
                }
            };
            for (key, value) in table {
                let path = format!("{:.60}.{:.255}", name.get_ref(), key.get_ref());
                let byte = key.span().start;
                let not_text = || at((byte, format!("{} must be a text in quotes, or a list of them", shown(&path))));
                let texts = texts(value.get_ref()).ok_or_else(not_text)?;
                entries.insert(path, PhraseEntry { texts, byte: Some(byte) });
            }
        }
        Ok(Self { document, entries, english_too })
    }

    fn fault(&self, path: &str, cause: impl std::fmt::Display) -> PhrasebookError {
        let byte = self.entries.get(path).and_then(|entry| entry.byte);
        let line = byte.map(|byte| format!("line {}: ", self.document.line_at(byte))).unwrap_or_default();
        PhrasebookError(format!("{line}{}: {cause}", shown(path)))
    }

    fn texts(&self, path: &str) -> &[String] {
        self.entries.get(path).map_or(&[], |entry| &entry.texts)
    }

    /// The keys of one of the open tables, each with its whole path.
    fn table<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.entries.keys().filter_map(move |path| Some((path.strip_prefix(prefix)?, path.as_str())))
    }

    fn check_keys(&self) -> Reading<()> {
        let fixed = SAYINGS.iter().map(|(path, _)| *path).chain([SYNONYMS]).map(String::from);
        let known: Vec<String> = pattern_keys().map(|(path, _)| path).chain(fixed).collect();
        let is_known = |path: &String| OPEN_TABLES.iter().any(|table| path.starts_with(table)) || known.contains(path);
        let unknown = self.entries.iter().filter(|(path, _)| !is_known(path));
        let Some((path, _)) = unknown.min_by_key(|(_, entry)| entry.byte) else { return Ok(()) };
        let likenesses = known.iter().map(|other| (strsim::jaro_winkler(&path.to_lowercase(), other), other));
        let likest = likenesses.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(likeness, _)| *likeness >= ALIKE);
        let hint = likest.map(|(_, other)| format!("; did you mean {other}?")).unwrap_or_default();
        Err(self.fault(path, format!("there is no such key{hint}")))
    }

    fn letters(&self) -> Reading<Letters> {
        let each =
            self.table("letters.").map(|(key, path)| {
                let small: Vec<char> = key.to_lowercase().chars().collect();
                match (&small[..], self.texts(path)) {
                    ([letter], []) if !letter.is_ascii() => Ok((*letter, String::new())),
                    ([letter], [other]) if !letter.is_ascii() && other.is_ascii() && other.len() <= 4 => {
                        Ok((*letter, other.to_lowercase()))
                    }
                    _ => Err(self
                        .fault(path, "the key must be one letter that is not ASCII, and the value up to 4 that are")),
                }
            });
        Ok(Letters(each.collect::<Reading<_>>()?))
    }

    fn patterns(&self, letters: &Letters) -> Reading<(Patterns, Vec<(Meaning, PatternId)>)> {
        let lists = self.table("lists.").map(|(name, path)| (name, self.texts(path)));
        let mut compiler = PatternCompiler::new(letters, lists.collect());
        let blame = |path: &str, PatternFault { list, cause }| {
            self.fault(&list.map_or(path.into(), |list| format!("lists.{list}")), cause)
        };
        let mut keys: Vec<(String, Meaning)> = pattern_keys().collect();
        for (key, path) in self.table("numbers.") {
            let number = key.parse().ok().filter(|number: &f32| number.is_finite() && *number >= 0.0);
            keys.push((path.into(), Meaning::Number(number.ok_or_else(|| self.fault(path, "it is not a number"))?)));
        }
        let mut meanings = Vec::new();
        let mut nodes = 0usize;
        for (path, meaning) in keys.into_iter().filter(|(path, _)| !self.texts(path).is_empty()) {
            let pattern = compiler.any_of(self.texts(&path)).map_err(|fault| blame(&path, fault))?;
            let layer = match meaning {
                Meaning::Word(_) | Meaning::Number(_) => PatternLayer::Words,
                Meaning::Part(_) => PatternLayer::Sentences,
                _ => PatternLayer::Things,
            };
            nodes = nodes.saturating_add(pattern.size);
            if pattern.layer > layer {
                return Err(self.fault(&path, "it holds a slot that this table cannot use"));
            } else if nodes > MAX_NODES {
                return Err(self.fault(&path, format!("with their lists, the patterns have over {MAX_NODES} parts")));
            }
            meanings.push((meaning, pattern.id));
        }
        // A fault in a list that nothing uses yet is better told now.
        for (name, path) in self.table("lists.").filter(|(_, path)| self.entries[*path].byte.is_some()) {
            compiler.list(name).map_err(|fault| blame(path, fault))?;
        }
        Ok((compiler.patterns, meanings))
    }

    fn lines(&self) -> Reading<Vec<Vec<Template>>> {
        let of_saying = |(path, fields): &(&str, &[&'static str])| match self.texts(path) {
            texts if texts.len() > MAX_LINES => Err(self.fault(path, format!("it has over {MAX_LINES} lines"))),
            texts => {
                texts.iter().map(|text| Template::parse(text, fields).map_err(|why| self.fault(path, why))).collect()
            }
        };
        SAYINGS.iter().map(of_saying).collect()
    }

    fn compile(self) -> Reading<Phrasebook> {
        self.check_keys()?;
        let letters = self.letters()?;
        let (patterns, meanings) = self.patterns(&letters)?;
        let names = |path| self.texts(path).iter().flat_map(|text| text.split('|')).map(|name| name.trim().into());
        let split = |text: &str| words(&letters.respell(text));
        let short_form = |(word, path)| (split(word).concat(), split(&self.texts(path).join(" ")));
        Ok(Phrasebook {
            short_forms: self.table("short_forms.").map(short_form).collect(),
            is_ascii: false,
            patterns,
            meanings,
            synonyms: self.texts(SYNONYMS).iter().map(|group| split(group)).collect(),
            items: self.table("items.").map(|(class, path)| (class.into(), names(path).collect())).collect(),
            lines: self.lines()?,
            fallback: self.english_too.then(|| Phrasebook::default().into()),
            letters,
            file: self.document.0,
        })
    }
}

fn shown(path: &str) -> String {
    format!("{:.100}", path.escape_debug().to_string())
}

/// English.
impl Default for Phrasebook {
    fn default() -> Self {
        PhraseFile::parse(ENGLISH.as_bytes()).and_then(PhraseFile::compile).expect("the English phrasebook is valid")
    }
}

impl Phrasebook {
    /// The code of its language, if it is one that is built in.
    pub(crate) fn built_in_code(&self) -> Option<&'static str> {
        BUILT_IN.iter().find(|(_, file)| *file == self.file).map(|(code, _)| *code)
    }

    /// The codes of the languages that are built in.
    pub fn languages() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(code, _)| *code)
    }

    /// One of [`Self::languages`].
    pub fn built_in(language: &str) -> Result<Self, PhrasebookError> {
        let (_, file) = BUILT_IN.iter().find(|(code, _)| code.eq_ignore_ascii_case(language)).ok_or_else(|| {
            let known = Self::languages().collect::<Vec<_>>().join(", ");
            PhrasebookError(format!("no language \"{}\" is built in; there are: {known}", shown(language)))
        })?;
        Self::from_toml(file.as_bytes())
    }

    /// A key that the file lacks keeps its English value. An error names the line.
    pub fn from_toml(bytes: &[u8]) -> Result<Self, PhrasebookError> {
        if bytes.len() > LARGEST_FILE {
            return Err(PhrasebookError(format!("the file has {} bytes, and may have {LARGEST_FILE}", bytes.len())));
        }
        let mut file = PhraseFile::parse(bytes)?;
        for (path, entry) in PhraseFile::parse(ENGLISH.as_bytes())?.entries {
            file.entries.entry(path).or_insert(PhraseEntry { byte: None, ..entry });
        }
        file.compile()
    }
}
