//! A replay as rows for other tools. Times count from its first frame, and positions are in the host's space.

mod analytics;
mod columns;
mod exporter;
mod text;
mod write;

pub use columns::{ColumnType, ExportValue, Rows};
pub use exporter::Export;
pub use write::Format;

// Not type aliases, through which variants cannot be imported.
#[deprecated(since = "1.1.0", note = "renamed to `ColumnType`")]
#[doc(hidden)]
pub use ColumnType as Type;
#[deprecated(since = "1.1.0", note = "renamed to `ExportValue`")]
#[doc(hidden)]
pub use ExportValue as Cell;
