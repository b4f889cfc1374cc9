//! Rows as a Parquet file.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Context, Result};
use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType, FloatType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use ringer::replay::export::{ColumnType, Export, ExportValue, Rows};

const GROUP_ROWS: usize = 1 << 17;

/// One column of a row group. Only the vector of the column's own type is filled.
#[derive(Default)]
struct Column {
    present: Vec<i16>,
    wholes: Vec<i64>,
    reals: Vec<f32>,
    texts: Vec<ByteArray>,
}

impl Column {
    fn push(&mut self, cell: &ExportValue) {
        self.present.push((*cell != ExportValue::Empty).into());
        match cell {
            ExportValue::Empty => {}
            ExportValue::Whole(number) => self.wholes.push(*number),
            ExportValue::Real(number) => self.reals.push(*number),
            ExportValue::Text(text) => self.texts.push((**text).into()),
        }
    }
}

fn write_group(
    file: &mut SerializedFileWriter<impl Write + Send>,
    columns: &mut [(usize, ColumnType, Column)],
) -> Result<()> {
    let mut group = file.next_row_group()?;
    for (_, kind, column) in columns {
        let Column { present, wholes, reals, texts } = std::mem::take(column);
        let mut writer = group.next_column()?.context("the schema has every column")?;
        match kind {
            ColumnType::Whole => writer.typed::<Int64Type>().write_batch(&wholes, Some(&present), None)?,
            ColumnType::Real => writer.typed::<FloatType>().write_batch(&reals, Some(&present), None)?,
            ColumnType::Text => writer.typed::<ByteArrayType>().write_batch(&texts, Some(&present), None)?,
        };
        writer.close()?;
    }
    Ok(group.close().map(drop)?)
}

/// The file's folder gives the column `map`, but cuts a long name. So the whole name is the last column, `map_name`.
pub fn write(export: &Export, rows: Rows, out: impl Write + Send) -> Result<()> {
    let mut fields = String::new();
    let mut columns = Vec::new();
    let (map, others): (Vec<_>, Vec<_>) = rows.columns().into_iter().enumerate().partition(|(_, it)| it.0 == "map");
    for (place, (name, kind)) in others.into_iter().chain(map) {
        let name = if name == "map" { "map_name" } else { name };
        fields += &match kind {
            ColumnType::Whole => format!("optional int64 {name};"),
            ColumnType::Real => format!("optional float {name};"),
            ColumnType::Text => format!("optional binary {name} (STRING);"),
        };
        columns.push((place, kind, Column::default()));
    }
    let schema = parse_message_type(&format!("message ringer {{ {fields} }}"))?;
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut file = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties))?;
    export.each(rows, |row| {
        columns.iter_mut().for_each(|(place, _, column)| column.push(&row[*place]));
        if columns[0].2.present.len() == GROUP_ROWS { write_group(&mut file, &mut columns) } else { Ok(()) }
    })?;
    if !columns[0].2.present.is_empty() {
        write_group(&mut file, &mut columns)?;
    }
    Ok(file.close().map(drop)?)
}
