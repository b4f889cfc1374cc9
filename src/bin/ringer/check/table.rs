//! A CSV file as programs and spreadsheets really save one.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};
use ringer::math::Vec3;
use ringer::text::decode;

use crate::input;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// Invisible characters that exporters leave. Dropping NULs also reads UTF-16 without a byte-order mark, since every
/// column that is read is ASCII.
const INVISIBLE: [char; 4] = ['\u{feff}', '\u{200b}', '\u{1a}', '\0'];
/// Titles and notes may come before the header, within this many records.
const HEADER_WITHIN: usize = 50;

pub struct CsvTable {
    name: String,
    /// In lower case.
    header: Vec<String>,
    /// Each with its line in the file.
    records: Vec<(u64, StringRecord)>,
    /// Numbers are written as 1,5.
    decimal_comma: bool,
}

impl CsvTable {
    /// Columns may come in any order and letter case, and those not asked for are ignored.
    pub fn read(path: &Path, required: &[&str]) -> Result<Self> {
        let name = path.display().to_string();
        Self::parse(&input::read(path)?, required, name.clone()).context(name)
    }

    fn parse(bytes: &[u8], required: &[&str], name: String) -> Result<Self> {
        ensure!(!bytes.starts_with(b"PK\x03\x04"), "this is a workbook or a zip archive; save it as CSV");
        ensure!(!bytes.starts_with(&[0x1f, 0x8b]), "this is a gzip file; unpack it first");
        let text = decode(bytes).replace(INVISIBLE, "").replace("\r\n", "\n").replace('\r', "\n");
        ensure!(!text.trim().is_empty(), "the file is empty");
        let missing = |header: &[String]| -> Vec<&str> {
            required.iter().copied().filter(|column| !header.iter().any(|name| name == column)).collect()
        };
        let candidates = DELIMITERS.iter().flat_map(|&delimiter| {
            let first_records = records(&text, delimiter).take(HEADER_WITHIN).enumerate();
            first_records.map(move |(index, (_, record))| (delimiter, index, column_names(&record)))
        });
        let (delimiter, index, header) =
            candidates.min_by_key(|(_, _, header)| missing(header).len()).context("the file has no header")?;
        ensure!(missing(&header).is_empty(), "the header lacks these columns: {}", missing(&header).join(", "));
        if let Some(twice) = required.iter().find(|column| header.iter().filter(|name| name == column).count() > 1) {
            bail!("the header has two columns named {twice}");
        }

        let is_row = |record: &StringRecord| {
            let repeats_header = record.len() == header.len()
                && record[0].eq_ignore_ascii_case(&header[0])
                && column_names(record) == header;
            record.iter().any(|cell| !cell.is_empty()) && !record[0].starts_with('#') && !repeats_header
        };
        let records: Vec<_> = records(&text, delimiter).skip(index + 1).filter(|(_, record)| is_row(record)).collect();
        ensure!(!records.is_empty(), "there are no rows under the header");
        if let Some((line, _)) =
            records.iter().find(|(_, row)| row.iter().skip(header.len()).any(|cell| !cell.is_empty()))
        {
            bail!("line {line} has more cells than the header has columns");
        }
        // Thousands come in threes, so any other count of digits after a comma makes it a decimal mark.
        let cells = || records.iter().flat_map(|(_, record)| record.iter());
        let decimal_comma = cells().filter_map(|cell| cell.rsplit_once(',')).any(|(whole, rest)| {
            rest.len() != 3
                && rest.bytes().all(|byte| byte.is_ascii_digit())
                && whole.ends_with(|c: char| c.is_ascii_digit())
        });
        Ok(Self { name, header, records, decimal_comma })
    }

    pub fn rows(&self) -> impl Iterator<Item = CsvRow<'_>> {
        self.records.iter().map(|(line, record)| CsvRow { table: self, line: *line, record })
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (u64, StringRecord)> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    // Text in memory, with rows of any length, leaves the reader no way to fail.
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok).map(|record| {
        // The reader gives a record the position of the empty lines before it.
        let (line, start) = record.position().map_or((0, 0), |position| (position.line(), position.byte() as usize));
        (line + text.as_bytes()[start..].iter().take_while(|byte| **byte == b'\n').count() as u64, record)
    })
}

fn column_names(record: &StringRecord) -> Vec<String> {
    record.iter().map(|name| name.trim_matches(['#', '"', ' ']).to_lowercase().replace([' ', '-'], "_")).collect()
}

pub struct CsvRow<'a> {
    table: &'a CsvTable,
    line: u64,
    record: &'a StringRecord,
}

impl CsvRow<'_> {
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn has(&self, column: &str) -> bool {
        self.table.header.iter().any(|name| name == column)
    }

    pub fn optional(&self, column: &str) -> Result<Option<f32>> {
        self.has(column).then(|| self.float(column)).transpose()
    }

    pub fn vector(&self, [x, y, z]: [&str; 3]) -> Result<Vec3> {
        Ok(Vec3::new(self.float(x)?, self.float(y)?, self.float(z)?))
    }

    pub fn fraction(&self, column: &str) -> Result<f32> {
        let fraction = self.number(column).filter(|fraction| (0.0..=1.0).contains(fraction));
        fraction.map(|fraction| fraction as f32).ok_or_else(|| self.fault(column, "a number from 0 to 1"))
    }

    pub fn integer(&self, column: &str, range: RangeInclusive<i32>) -> Result<i32> {
        let whole =
            self.number(column).filter(|number| f64::from(*number as i32) == *number).map(|number| number as i32);
        let expected = || format!("a whole number from {} to {}", range.start(), range.end());
        whole.filter(|whole| range.contains(whole)).ok_or_else(|| self.fault(column, &expected()))
    }

    pub fn boolean(&self, column: &str) -> Result<bool> {
        match (self.number(column), self.cell(column).to_lowercase().as_str()) {
            (Some(1.0), _) | (_, "true" | "yes") => Ok(true),
            (Some(0.0), _) | (_, "false" | "no") => Ok(false),
            _ => Err(self.fault(column, "0 or 1")),
        }
    }

    /// An index into `choices`.
    pub fn choice(&self, column: &str, choices: &[&str]) -> Result<usize> {
        let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(self.cell(column)));
        index.ok_or_else(|| self.fault(column, &choices.join(" or ")))
    }

    fn float(&self, column: &str) -> Result<f32> {
        /// Beyond this, squares overflow.
        const MAX_MAGNITUDE: f64 = 1e9;
        let number = self.number(column).filter(|number| number.abs() <= MAX_MAGNITUDE);
        number.map(|number| number as f32).ok_or_else(|| self.fault(column, "a number such as -1234.5"))
    }

    /// `None` for anything with a thousands mark, which could be misread.
    fn number(&self, column: &str) -> Option<f64> {
        let cell = self.cell(column);
        if self.table.decimal_comma && cell.contains('.') {
            return None;
        }
        let respell =
            || if self.table.decimal_comma { cell.replace(',', ".") } else { cell.into() }.replace('\u{2212}', "-");
        cell.parse().or_else(|_| respell().parse()).ok()
    }

    fn cell(&self, column: &str) -> &str {
        let index = self.table.header.iter().position(|name| name == column);
        index.and_then(|index| self.record.get(index)).unwrap_or_default().trim_matches('"')
    }

    fn fault(&self, column: &str, expected: &str) -> anyhow::Error {
        let name = &self.table.name;
        let line = self.line;
        let cell = self.cell(column);
        let note =
            if self.table.decimal_comma && cell.contains('.') { " (other cells have decimal commas)" } else { "" };
        anyhow!("{name}: line {line}: {column} should be {expected}, but is {cell:?}{note}")
    }
}
