//! Writes an export in the chosen format, to a stream or to a string.

use std::io::{self, Write};

use super::columns::Rows;
use super::exporter::Export;
use super::{analytics, text};
use crate::replay::error::ReplayError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    JsonLines,
    /// `time#type#x_y_z#pitch_yaw_roll`.
    Lines,
    /// A Google Analytics 4 Measurement Protocol body on each line. It has events only.
    Analytics,
}

/// The largest export that is held in memory, in bytes.
const MAX_TEXT_BYTES: usize = 256 << 20;

/// A buffer that refuses to grow past [`MAX_TEXT_BYTES`].
struct BoundedBuffer(Vec<u8>);

impl Write for BoundedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(&bytes[..bytes.len().min(MAX_TEXT_BYTES - self.0.len())])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Export<'_> {
    pub fn write(&self, rows: Rows, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Csv => text::csv(self, rows, out),
            Format::JsonLines => text::json_lines(self, rows, out),
            Format::Lines => text::lines(self, rows, out),
            Format::Analytics => analytics::bodies(self, out),
        }
    }

    /// The whole export as a string. Unlike [`Self::write`], it has a size limit.
    pub fn text(&self, rows: Rows, format: Format) -> Result<String, ReplayError> {
        let mut buffer = BoundedBuffer(Vec::new());
        let what = "bytes to export at once; the command-line tool has no such limit";
        self.write(rows, format, &mut buffer)
            .map_err(|_| ReplayError::TooLarge { what, limit: MAX_TEXT_BYTES as u64 })?;
        Ok(String::from_utf8_lossy(&buffer.0).into())
    }
}
