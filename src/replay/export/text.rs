//! The formats that have one row to a line.

use std::io::{Result, Write};

use super::{Export, ExportValue, Rows};

/// Text that a spreadsheet would take for a formula gets an apostrophe before it.
fn csv_cell(cell: &ExportValue, out: &mut impl Write) -> Result<()> {
    match cell {
        ExportValue::Empty => Ok(()),
        ExportValue::Whole(number) => write!(out, "{number}"),
        ExportValue::Real(number) => write!(out, "{number}"),
        ExportValue::Text(text) => {
            let is_formula =
                text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@']);
            write!(out, "\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
        }
    }
}

pub fn csv(export: &Export, rows: Rows, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{}", rows.columns().iter().map(|column| column.0).collect::<Vec<_>>().join(","))?;
    export.each(rows, |row| {
        row.iter().enumerate().try_for_each(|(index, cell)| {
            csv_cell(cell, out)?;
            out.write_all(if index + 1 < row.len() { b"," } else { b"\n" })
        })
    })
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
            csv_cell(cell, out)?;
        }
        writeln!(out)
    })
}
