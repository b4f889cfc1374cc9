//! One table of a TOML file, read key by key, so that every error has a key and a position.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::fields::{Field, MAX_NAME_BYTES, Slot};

type TomlValue<'a> = &'a Spanned<DeValue<'a>>;

/// An error's byte offset in the file, and its message.
pub struct TomlFault(pub usize, pub String);
pub type TomlResult<T = ()> = Result<T, TomlFault>;

pub struct Section<'a> {
    /// The table's path for messages, such as "movement."; empty at the top level.
    prefix: String,
    start: usize,
    table: &'a DeTable<'a>,
    /// The keys that have been asked for, which are all that it may have.
    known: Vec<&'static str>,
    /// Library units in one of the file's, if the file has said.
    pub scale: Option<f32>,
}

/// The Jaro-Winkler similarity, in percent, from which a word is taken for a misspelling of another.
const MIN_SIMILARITY: u32 = 85;

fn similarity(typed: &str, known: &str) -> u32 {
    (strsim::jaro_winkler(&typed.to_lowercase(), known) * 100.0) as u32
}

/// Suggests the one of `known` that `word` may be a misspelling of, or else lists them all.
fn suggestion(word: &str, known: &[&str]) -> String {
    match known
        .iter()
        .max_by_key(|known| similarity(word, known))
        .filter(|best| similarity(word, best) >= MIN_SIMILARITY)
    {
        Some(best) => format!("did you mean {best}?"),
        None => format!("there are {}", known.join(", ")),
    }
}

impl<'a> Section<'a> {
    pub fn top(table: &'a DeTable<'a>) -> Self {
        Self { prefix: String::new(), start: 0, table, known: Vec::new(), scale: None }
    }

    /// An error at the key, or at the table's start if it lacks the key.
    pub fn fault(&self, key: &str, words: impl std::fmt::Display) -> TomlFault {
        let start = self.table.get(key).map_or(self.start, |value| value.span().start);
        TomlFault(start, format!("{}{key} {words}", self.prefix))
    }

    fn mistyped(&self, key: &str, value: TomlValue, wanted: &str) -> TomlFault {
        let found = value.get_ref().type_str();
        let article = if found.starts_with(['a', 'i']) { "an" } else { "a" };
        TomlFault(value.span().start, format!("{}{key} must be {wanted}, and is {article} {found}", self.prefix))
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    fn take(&mut self, key: &'static str) -> Option<TomlValue<'a>> {
        self.known.push(key);
        self.table.get(key)
    }

    fn within(&self, key: &str, value: TomlValue<'a>, wanted: &str) -> TomlResult<Self> {
        let table = value.get_ref().as_table().ok_or_else(|| self.mistyped(key, value, wanted))?;
        Ok(Self {
            prefix: format!("{}{key}.", self.prefix),
            start: value.span().start,
            scale: self.scale,
            ..Self::top(table)
        })
    }

    fn elements(&mut self, key: &'static str, wanted: &str) -> TomlResult<Vec<TomlValue<'a>>> {
        let Some(value) = self.take(key) else { return Ok(Vec::new()) };
        Ok(value.get_ref().as_array().ok_or_else(|| self.mistyped(key, value, wanted))?.iter().collect())
    }

    /// Reads the table under `key`, if there is one.
    pub fn table(&mut self, key: &'static str, read: impl FnOnce(&mut Self) -> TomlResult) -> TomlResult {
        let Some(value) = self.take(key) else { return Ok(()) };
        self.within(key, value, &format!("a table, written [{}{key}]", self.prefix))?.read_whole(read)
    }

    pub fn tables(&mut self, key: &'static str, mut read: impl FnMut(&mut Self) -> TomlResult) -> TomlResult {
        let wanted = format!("a list of tables, each written [[{key}]]");
        self.elements(key, &wanted)?.into_iter().try_for_each(|it| self.within(key, it, &wanted)?.read_whole(&mut read))
    }

    /// Runs `read`, and then refuses any key that it has not asked for.
    pub fn read_whole(mut self, read: impl FnOnce(&mut Self) -> TomlResult) -> TomlResult {
        read(&mut self)?;
        self.refuse_others()
    }

    pub fn refuse_others(&self) -> TomlResult {
        let unknown = self.table.keys().filter(|key| !self.known.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
        let hint = suggestion(key.get_ref(), &self.known);
        Err(TomlFault(key.span().start, format!("{}{} is not a key here; {hint}", self.prefix, key.get_ref())))
    }

    fn assign(&self, field: &mut Field, value: TomlValue) -> TomlResult {
        let number = match value.get_ref() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|it| it as f64),
            DeValue::Float(fraction) => fraction.as_str().parse().ok(),
            _ => None,
        };
        let (number, wanted) = match field.slot {
            Slot::Switch(_) => {
                (value.get_ref().as_bool().map(f64::from).or(number.filter(|it| it.fract() == 0.0)), "true or false")
            }
            Slot::Number(_) | Slot::Length(_) => (number, "a number"),
            _ => (number.filter(|number| number.fract() == 0.0), "a whole number"),
        };
        let number = number.ok_or_else(|| self.mistyped(field.name, value, wanted))?;
        if self.scale.is_none() && matches!(field.slot, Slot::Length(_)) {
            let advice = "needs units: put units_per_metre at the top of the file, 1 for metres or 32 for Quake's";
            return Err(self.fault(field.name, advice));
        }
        let set = field.set(number, self.scale.unwrap_or(1.0));
        set.map_err(|words| TomlFault(value.span().start, format!("{}{} {words}", self.prefix, field.name)))
    }

    /// Sets those of `fields` that the table has.
    pub fn fields(&mut self, mut fields: Vec<Field>) -> TomlResult {
        for group in fields.chunk_by_mut(|a, b| a.name == b.name) {
            let key = group[0].name;
            let wanted = format!("a list of {} numbers", group.len());
            let values = if group.len() == 1 { Vec::from_iter(self.take(key)) } else { self.elements(key, &wanted)? };
            if self.has(key) && values.len() != group.len() {
                return Err(self.fault(key, format_args!("must be {wanted}")));
            }
            group.iter_mut().zip(values).try_for_each(|(field, value)| self.assign(field, value))?;
        }
        Ok(())
    }

    /// A number from 0 and below `limit`.
    fn index_in(&self, key: &'static str, value: TomlValue, limit: usize) -> TomlResult<usize> {
        let mut index = 0;
        self.assign(&mut Field::new(key, Slot::Count(&mut index), 0.0..=(limit - 1) as f32), value)?;
        Ok(index as usize)
    }

    pub fn index(&mut self, key: &'static str, limit: usize) -> TomlResult<Option<usize>> {
        self.take(key).map(|value| self.index_in(key, value, limit)).transpose()
    }

    pub fn indices(&mut self, key: &'static str, limit: usize) -> TomlResult<Vec<usize>> {
        self.elements(key, "a list of numbers")?.into_iter().map(|value| self.index_in(key, value, limit)).collect()
    }

    pub fn flag(&mut self, key: &'static str) -> TomlResult<bool> {
        let mut flag = false;
        self.fields(vec![Field::switch(key, &mut flag)])?;
        Ok(flag)
    }

    fn name_in(&self, key: &str, value: TomlValue<'a>) -> TomlResult<&'a str> {
        let name = value.get_ref().as_str().ok_or_else(|| self.mistyped(key, value, "text in quotation marks"))?;
        if !(1..=MAX_NAME_BYTES).contains(&name.len()) || name.contains('\0') {
            return Err(self.fault(key, format_args!("must have 1 to {MAX_NAME_BYTES} bytes, and no zero among them")));
        }
        Ok(name)
    }

    pub fn name(&mut self, key: &'static str) -> TomlResult<Option<&'a str>> {
        self.take(key).map(|value| self.name_in(key, value)).transpose()
    }

    pub fn names(&mut self, key: &'static str) -> TomlResult<Vec<&'a str>> {
        self.elements(key, "a list of names")?.into_iter().map(|value| self.name_in(key, value)).collect()
    }

    fn pick<T: Copy>(&self, key: &str, value: TomlValue, choices: &[(&str, T)]) -> TomlResult<T> {
        let word = value.get_ref().as_str().ok_or_else(|| self.mistyped(key, value, "text in quotation marks"))?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
        found.map(|(_, choice)| *choice).ok_or_else(|| {
            let hint = suggestion(word, &choices.iter().map(|(name, _)| *name).collect::<Vec<_>>());
            TomlFault(value.span().start, format!("{}{key} is {word:?}, which is unknown; {hint}", self.prefix))
        })
    }

    /// A word, in any letter case.
    pub fn choice<T: Copy>(&mut self, key: &'static str, choices: &[(&str, T)]) -> TomlResult<Option<T>> {
        self.take(key).map(|value| self.pick(key, value, choices)).transpose()
    }

    pub fn choices<T: Copy>(&mut self, key: &'static str, choices: &[(&str, T)]) -> TomlResult<Vec<T>> {
        self.elements(key, "a list of words")?.into_iter().map(|value| self.pick(key, value, choices)).collect()
    }

    /// A list in which words stand for `choices`, and numbers below `limit` for what `numbered` makes of them.
    pub fn choices_or_indices<T: Copy>(
        &mut self,
        key: &'static str,
        choices: &[(&str, T)],
        (limit, numbered): (usize, impl Fn(usize) -> T),
    ) -> TomlResult<Vec<T>> {
        let values = self.elements(key, "a list of words and numbers")?.into_iter();
        let read = |value: TomlValue| match value.get_ref() {
            DeValue::String(_) => self.pick(key, value, choices),
            _ => self.index_in(key, value, limit).map(&numbered),
        };
        values.map(read).collect()
    }

    /// Refuses a table that lacks any of `keys`. If another key looks like a misspelling of it, the error names that
    /// one.
    pub fn require(&self, keys: &[&str]) -> TomlResult {
        let Some(missing) = keys.iter().find(|key| !self.has(key)) else { return Ok(()) };
        let mut others = self.table.keys().map(|key| key.get_ref().as_ref()).filter(|key| !self.known.contains(key));
        match others.find(|key| similarity(key, missing) >= MIN_SIMILARITY) {
            Some(key) => Err(self.fault(key, format_args!("is not a key here; did you mean {missing}?"))),
            None => Err(self.fault(missing, "is missing")),
        }
    }
}
