//! A tuning as TOML. `docs/tuning.md` describes the format.

use std::fmt::{self, Write};

use toml::de::{DeTable, DeValue};

use super::tables::{Tuning, TuningError};
use crate::text::Document;

const LARGEST_FILE: usize = 1 << 20;
/// Comments are wrapped to this many letters.
const LINE_WIDTH: usize = 118;
/// A key that is at least this like a known one (by Jaro-Winkler) is taken for a slip of it.
const ALIKE: f64 = 0.92;
/// A file may hold any number of unknown keys. Only so many get a suggestion, which costs a search each.
const MOST_SUGGESTIONS: usize = 32;

const INTRODUCTION: &str = "A tuning for Ringer's bots. A file needs only the keys that it changes. The tables under \
    [limits] hold what a person's senses and hands can do: an optimiser leaves them alone. A unit is about 1/32 of a metre.";

/// A key of a file that this version does not have. It is passed over, so that files outlive the keys that retire.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownKey {
    pub path: String,
    /// Counted from 1.
    pub line: usize,
    /// The key that it may be a slip for.
    pub suggestion: Option<String>,
}

impl fmt::Display for UnknownKey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "line {}: {:.100} is not a key, and is passed over",
            self.line,
            self.path.escape_debug().to_string()
        )?;
        self.suggestion.as_ref().map_or(Ok(()), |known| write!(out, "; did you mean {known}?"))
    }
}

fn suggestion(path: &str) -> Option<String> {
    let typed = format!("{path:.100}").to_lowercase();
    // A key under the wrong table, or under none, is as common a slip as a wrong letter.
    let misplaced = || Tuning::keys().find(|key| typed.rsplit('.').next() == Some(key.name)).map(|key| key.path());
    let likenesses = Tuning::keys().map(|key| (strsim::jaro_winkler(&typed, &key.path()), key));
    let (likeness, best) = likenesses.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness >= ALIKE).then(|| best.path()).or_else(misplaced)
}

/// Reads the values under `prefix`, and lists the unknown keys with the bytes at which they stand.
fn read_table(
    tuning: &mut Tuning,
    prefix: &str,
    table: &DeTable,
    unknown: &mut Vec<(usize, String)>,
) -> Result<(), (usize, String)> {
    for (key, value) in table {
        let path = format!("{prefix:.200}{}", key.get_ref());
        let byte = key.span().start;
        let number = match value.get_ref() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|it| it as f32),
            DeValue::Float(fraction) => fraction.as_str().parse().ok(),
            _ => None,
        };
        match (Tuning::find(&path), value.get_ref().as_table()) {
            (Some(_), _) => {
                let number = number.ok_or_else(|| (byte, format!("{path} must be a number")))?;
                tuning.set(&path, number).map_err(|error| (byte, error.to_string()))?;
            }
            (None, Some(inner)) => read_table(tuning, &format!("{path}."), inner, unknown)?,
            (None, None) => unknown.push((byte, path)),
        }
    }
    Ok(())
}

fn write_comment(out: &mut String, text: &str) -> fmt::Result {
    textwrap::wrap(text, LINE_WIDTH).iter().try_for_each(|line| writeln!(out, "# {line}"))
}

impl Tuning {
    /// The defaults with a file's values over them, and the keys that were passed over. An error names the line.
    pub fn from_toml(bytes: &[u8]) -> Result<(Self, Vec<UnknownKey>), TuningError> {
        if bytes.len() > LARGEST_FILE {
            return Err(TuningError::Invalid(format!(
                "the file has {} bytes, and may have {LARGEST_FILE}",
                bytes.len()
            )));
        }
        let document = Document::new(bytes);
        let at_line = |(byte, cause)| TuningError::Invalid(format!("line {}: {cause}", document.line_at(byte)));
        let table = DeTable::parse(&document.0).map_err(|error| at_line(document.fault(&error)))?;
        let mut tuning = Self::default();
        let mut unknown = Vec::new();
        read_table(&mut tuning, "", table.get_ref(), &mut unknown).map_err(at_line)?;
        unknown.sort_unstable();
        let line_ends: Vec<usize> = document.0.match_indices('\n').map(|(byte, _)| byte).collect();
        let unknown = unknown.into_iter().enumerate().map(|(count, (byte, path))| UnknownKey {
            line: 1 + line_ends.partition_point(|end| *end < byte),
            suggestion: (count < MOST_SUGGESTIONS).then(|| suggestion(&path)).flatten(),
            path,
        });
        Ok((tuning, unknown.collect()))
    }

    /// Every key, under a comment with its reason and beside one with its unit and range.
    pub fn to_toml(&self) -> String {
        let mut out = String::new();
        self.write_toml(&mut out).expect("a string always has room");
        out
    }

    fn write_toml(&self, out: &mut String) -> fmt::Result {
        write_comment(out, INTRODUCTION)?;
        let mut values = self.values();
        for (about, keys) in Self::TABLES {
            writeln!(out)?;
            write_comment(out, about)?;
            writeln!(out, "[{}]", keys[0].table)?;
            for (key, value) in values.by_ref().take(keys.len()) {
                write_comment(out, key.reason)?;
                let point = if !key.whole && value.fract() == 0.0 { ".0" } else { "" };
                writeln!(out, "{} = {value}{point}  # {}; {} to {}", key.name, key.unit, key.min, key.max)?;
            }
        }
        Ok(())
    }
}
