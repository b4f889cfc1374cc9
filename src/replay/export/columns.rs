//! The columns of the exported tables, and the values that they hold.

use std::borrow::Cow;

use crate::math::Millis;

/// Which table to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    Events,
    /// A row for each living player, at this interval in milliseconds.
    Positions(Millis),
}

/// The type of a column: integer, floating point or text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    Whole,
    Real,
    Text,
}

/// One value of an exported row.
#[derive(Clone, Debug, PartialEq)]
pub enum ExportValue<'a> {
    Empty,
    Whole(i64),
    Real(f32),
    Text(Cow<'a, str>),
}

/// The columns that event rows and position rows both start with.
pub const SHARED_COLUMNS: [(&str, ColumnType); 14] = [
    ("match_id", ColumnType::Text),
    ("map", ColumnType::Text),
    ("time_ms", ColumnType::Whole),
    ("phase", ColumnType::Text),
    ("type", ColumnType::Text),
    ("player", ColumnType::Whole),
    ("name", ColumnType::Text),
    ("team", ColumnType::Whole),
    ("x", ColumnType::Real),
    ("y", ColumnType::Real),
    ("z", ColumnType::Real),
    ("pitch", ColumnType::Real),
    ("yaw", ColumnType::Real),
    ("roll", ColumnType::Real),
];

pub const EVENT_COLUMNS: [(&str, ColumnType); 6] = [
    ("detail", ColumnType::Text),
    ("other", ColumnType::Whole),
    ("other_name", ColumnType::Text),
    ("amount", ColumnType::Whole),
    ("text", ColumnType::Text),
    ("payload", ColumnType::Text),
];

const POSITION_COLUMNS: [(&str, ColumnType); 3] =
    [("weapon", ColumnType::Text), ("health", ColumnType::Whole), ("armor", ColumnType::Whole)];

impl Rows {
    pub fn columns(self) -> Vec<(&'static str, ColumnType)> {
        [&SHARED_COLUMNS[..], if self == Self::Events { &EVENT_COLUMNS[..] } else { &POSITION_COLUMNS }].concat()
    }

    /// The index of a column, which must be one of these rows'.
    pub(super) fn column_index(self, column: &str) -> usize {
        self.columns().iter().position(|(name, _)| *name == column).expect("the column exists")
    }
}

impl ExportValue<'_> {
    pub fn as_text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub(super) fn json(&self) -> serde_json::Value {
        match self {
            Self::Empty => serde_json::Value::Null,
            Self::Whole(number) => (*number).into(),
            // Goes through its shortest decimal form, since a plain cast to f64 would add spurious digits.
            Self::Real(number) => number.to_string().parse::<f64>().unwrap_or_default().into(),
            Self::Text(text) => (**text).into(),
        }
    }
}
