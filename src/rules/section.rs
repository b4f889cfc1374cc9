//! One table of a TOML file, read key by key, so that every fault has a key and a place.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::fields::{Field, LONGEST_NAME, Slot};

type Value<'a> = &'a Spanned<DeValue<'a>>;

/// A message, and the byte of the file that it is about.
pub struct Fault(pub usize, pub String);
pub type Read<T = ()> = Result<T, Fault>;

pub struct Section<'a> {
    /// Such as "movement.", and empty at the top.
    prefix: String,
    start: usize,
    table: &'a DeTable<'a>,
    /// The keys that have been asked for, which are all that it may have.
    known: Vec<&'static str>,
    /// Library units in one of the file's, if the file has said.
    pub scale: Option<f32>,
}

/// Words whose likeness is at least this are taken for a slip of each other.
const ALIKE: u32 = 85;

fn likeness(typed: &str, known: &str) -> u32 {
    (strsim::jaro_winkler(&typed.to_lowercase(), known) * 100.0) as u32
}

/// The one of `known` that `word` may be a slip for, or else all of them.
fn suggestion(word: &str, known: &[&str]) -> String {
    match known.iter().max_by_key(|known| likeness(word, known)).filter(|best| likeness(word, best) >= ALIKE) {
        Some(best) => format!("did you mean {best}?"),
        None => format!("there are {}", known.join(", ")),
    }
}

impl<'a> Section<'a> {
    pub fn top(table: &'a DeTable<'a>) -> Self {
        Self { prefix: String::new(), start: 0, table, known: Vec::new(), scale: None }
    }

    /// At the key, or at the table's start if it lacks the key.
    pub fn fault(&self, key: &str, words: impl std::fmt::Display) -> Fault {
        let start = self.table.get(key).map_or(self.start, |value| value.span().start);
        Fault(start, format!("{}{key} {words}", self.prefix))
    }

    fn mistyped(&self, key: &str, value: Value, wanted: &str) -> Fault {
        let found = value.get_ref().type_str();
        let article = if found.starts_with(['a', 'i']) { "an" } else { "a" };
        Fault(value.span().start, format!("{}{key} must be {wanted}, and is {article} {found}", self.prefix))
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    fn take(&mut self, key: &'static str) -> Option<Value<'a>> {
        self.known.push(key);
        self.table.get(key)
    }

    fn within(&self, key: &str, value: Value<'a>, wanted: &str) -> Read<Self> {
        let table = value.get_ref().as_table().ok_or_else(|| self.mistyped(key, value, wanted))?;
        Ok(Self {
            prefix: format!("{}{key}.", self.prefix),
            start: value.span().start,
            scale: self.scale,
            ..Self::top(table)
        })
    }

    fn elements(&mut self, key: &'static str, wanted: &str) -> Read<Vec<Value<'a>>> {
        let Some(value) = self.take(key) else { return Ok(Vec::new()) };
        Ok(value.get_ref().as_array().ok_or_else(|| self.mistyped(key, value, wanted))?.iter().collect())
    }

    /// Reads the table under `key`, if there is one.
    pub fn table(&mut self, key: &'static str, read: impl FnOnce(&mut Self) -> Read) -> Read {
        let Some(value) = self.take(key) else { return Ok(()) };
        self.within(key, value, &format!("a table, written [{}{key}]", self.prefix))?.read_whole(read)
    }

    pub fn tables(&mut self, key: &'static str, mut read: impl FnMut(&mut Self) -> Read) -> Read {
        let wanted = format!("a list of tables, each written [[{key}]]");
        self.elements(key, &wanted)?.into_iter().try_for_each(|it| self.within(key, it, &wanted)?.read_whole(&mut read))
    }

    /// Refuses whatever key `read` has not asked for.
    pub fn read_whole(mut self, read: impl FnOnce(&mut Self) -> Read) -> Read {
        read(&mut self)?;
        self.refuse_others()
    }

    pub fn refuse_others(&self) -> Read {
        let unknown = self.table.keys().filter(|key| !self.known.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
        let hint = suggestion(key.get_ref(), &self.known);
        Err(Fault(key.span().start, format!("{}{} is not a key here; {hint}", self.prefix, key.get_ref())))
    }

    fn assign(&self, field: &mut Field, value: Value) -> Read {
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
        set.map_err(|words| Fault(value.span().start, format!("{}{} {words}", self.prefix, field.name)))
    }

    /// Sets those of `fields` that the table has.
    pub fn fields(&mut self, mut fields: Vec<Field>) -> Read {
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
    fn index_in(&self, key: &'static str, value: Value, limit: usize) -> Read<usize> {
        let mut index = 0;
        self.assign(&mut Field::new(key, Slot::Count(&mut index), 0.0..=(limit - 1) as f32), value)?;
        Ok(index as usize)
    }

    pub fn index(&mut self, key: &'static str, limit: usize) -> Read<Option<usize>> {
        self.take(key).map(|value| self.index_in(key, value, limit)).transpose()
    }

    pub fn indices(&mut self, key: &'static str, limit: usize) -> Read<Vec<usize>> {
        self.elements(key, "a list of numbers")?.into_iter().map(|value| self.index_in(key, value, limit)).collect()
    }

    pub fn flag(&mut self, key: &'static str) -> Read<bool> {
        let mut flag = false;
        self.fields(vec![Field::switch(key, &mut flag)])?;
        Ok(flag)
    }

    pub fn name(&mut self, key: &'static str) -> Read<Option<&'a str>> {
        let Some(value) = self.take(key) else { return Ok(None) };
        let name = value.get_ref().as_str().ok_or_else(|| self.mistyped(key, value, "text in quotation marks"))?;
        if !(1..=LONGEST_NAME).contains(&name.len()) || name.contains('\0') {
            return Err(self.fault(key, format_args!("must have 1 to {LONGEST_NAME} bytes, and no zero among them")));
        }
        Ok(Some(name))
    }

    fn pick<T: Copy>(&self, key: &str, value: Value, choices: &[(&str, T)]) -> Read<T> {
        let word = value.get_ref().as_str().ok_or_else(|| self.mistyped(key, value, "text in quotation marks"))?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
        found.map(|(_, choice)| *choice).ok_or_else(|| {
            let hint = suggestion(word, &choices.iter().map(|(name, _)| *name).collect::<Vec<_>>());
            Fault(value.span().start, format!("{}{key} is {word:?}, which is unknown; {hint}", self.prefix))
        })
    }

    /// A word, in any letter case.
    pub fn choice<T: Copy>(&mut self, key: &'static str, choices: &[(&str, T)]) -> Read<Option<T>> {
        self.take(key).map(|value| self.pick(key, value, choices)).transpose()
    }

    pub fn choices<T: Copy>(&mut self, key: &'static str, choices: &[(&str, T)]) -> Read<Vec<T>> {
        self.elements(key, "a list of words")?.into_iter().map(|value| self.pick(key, value, choices)).collect()
    }

    /// Refuses a table that lacks any of `keys`, unless that is for a slip in spelling one.
    pub fn require(&self, keys: &[&str]) -> Read {
        let Some(missing) = keys.iter().find(|key| !self.has(key)) else { return Ok(()) };
        let mut others = self.table.keys().map(|key| key.get_ref().as_ref()).filter(|key| !self.known.contains(key));
        match others.find(|key| likeness(key, missing) >= ALIKE) {
            Some(key) => Err(self.fault(key, format_args!("is not a key here; did you mean {missing}?"))),
            None => Err(self.fault(missing, "is missing")),
        }
    }
}
