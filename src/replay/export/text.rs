//! The formats that have one row to a line.

use std::io::{Error, Result, Write};

use csv::{QuoteStyle, WriterBuilder};

use super::columns::{ExportValue, Rows};
use super::exporter::Export;

/// Text is always quoted and nothing else is, so that a reader can tell the name `007` from a number, and no text from
/// no value. Text that a spreadsheet would take for a formula gets an apostrophe before it.
fn csv_cell(cell: &ExportValue) -> Result<Vec<u8>> {
    Ok(match cell {
        ExportValue::Empty => Vec::new(),
        ExportValue::Whole(number) => number.to_string().into(),
        ExportValue::Real(number) => number.to_string().into(),
        ExportValue::Text(text) => {
            let is_formula =
                text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@']);
            quoted(&format!("{}{text}", if is_formula { "'" } else { "" }))?
        }
    })
}

/// A `csv::Writer` has one quoting style for all its cells, so each text is written as a record of its own.
fn quoted(text: &str) -> Result<Vec<u8>> {
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::Always).buffer_capacity(64).from_writer(Vec::new());
    writer.write_record([text])?;
    let mut line = writer.into_inner().map_err(|error| error.into_error())?;
    line.pop();
    Ok(line)
}

/// Keeps the kind, by which a caller tells a closed pipe from a full disk.
fn io_error(error: csv::Error) -> Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

pub fn csv(export: &Export, rows: Rows, out: &mut impl Write) -> Result<()> {
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::Never).from_writer(out);
    writer.write_record(rows.columns().iter().map(|column| column.0)).map_err(io_error)?;
    export.each(rows, |row| {
        writer.write_record(row.iter().map(csv_cell).collect::<Result<Vec<_>>>()?).map_err(io_error)
    })?;
    writer.flush()
}

pub fn json_lines(export: &Export, rows: Rows, out: &mut impl Write) -> Result<()> {
    let columns = rows.columns();
    export.each(rows, |row| {
        for (index, ((name, _), cell)) in columns.iter().zip(row).enumerate() {
            write!(out, "{}\"{name}\":{}", if index == 0 { '{' } else { ',' }, cell.json())?;
        }
        out.write_all(b"}\n")
    })
}

/// The time is in seconds, and a host's event has its own name for a type.
pub fn lines(export: &Export, rows: Rows, out: &mut impl Write) -> Result<()> {
    let [time, kind, pose] = ["time_ms", "type", "x"].map(|name| rows.column_index(name));
    let detail = Rows::Events.column_index("detail");
    export.each(rows, |row| {
        let name = row[if row[kind].as_text() == "host" { detail } else { kind }].as_text();
        let name = name.replace(|character: char| character == '#' || character.is_control(), "_");
        write!(out, "{:.3}#{name}", row[time].json().as_f64().unwrap_or_default() / 1000.0)?;
        for (cell, separator) in row[pose..].iter().zip("#__#__".chars()) {
            write!(out, "{separator}")?;
            out.write_all(&csv_cell(cell)?)?;
        }
        writeln!(out)
    })
}
