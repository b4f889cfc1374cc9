//! The formats that have one row to a line.

use std::io::{Result, Write};

use super::{Cell, Export, Rows};

/// Text that a spreadsheet would take for a formula gets an apostrophe before it.
fn csv_cell(cell: &Cell, out: &mut impl Write) -> Result<()> {
    match cell {
        Cell::Empty => Ok(()),
        Cell::Whole(number) => write!(out, "{number}"),
        Cell::Real(number) => write!(out, "{number}"),
        Cell::Text(text) => {
            let is_formula =
                text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@']);
            write!(out, "\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
        }
    }
}

pub fn csv(export: &Export, rows: Rows, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{}", rows.columns().iter().map(|column| column.0).collect::<Vec<_>>().join(","))?;
    export.each(rows, |row| {
        row.iter().enumerate().try_for_each(|(place, cell)| {
            csv_cell(cell, out)?;
            out.write_all(if place + 1 < row.len() { b"," } else { b"\n" })
        })
    })
}

pub fn json_lines(export: &Export, rows: Rows, out: &mut impl Write) -> Result<()> {
    let columns = rows.columns();
    export.each(rows, |row| {
        for (place, ((name, _), cell)) in columns.iter().zip(row).enumerate() {
            write!(out, "{}\"{name}\":{}", if place == 0 { '{' } else { ',' }, cell.json())?;
        }
        out.write_all(b"}\n")
    })
}

/// The time is in seconds, and a host's event has its own name for a type.
pub fn lines(export: &Export, rows: Rows, out: &mut impl Write) -> Result<()> {
    let ([time, kind, pose], detail) =
        (["time_ms", "type", "x"].map(|name| rows.place(name)), Rows::Events.place("detail"));
    export.each(rows, |row| {
        let name = row[if row[kind].as_text() == "host" { detail } else { kind }].as_text();
        let name = name.replace(|letter: char| letter == '#' || letter.is_control(), "_");
        write!(out, "{:.3}#{name}", row[time].json().as_f64().unwrap_or_default() / 1000.0)?;
        for (cell, separator) in row[pose..].iter().zip("#__#__".chars()) {
            write!(out, "{separator}")?;
            csv_cell(cell, out)?;
        }
        writeln!(out)
    })
}
