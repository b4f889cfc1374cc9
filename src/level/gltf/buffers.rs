//! Fetches a glTF file's buffers, each when it is first needed: from the GLB's own chunk, a data URI or another file.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::json::{Buffer, Index};

use super::document::look_up;
use super::fault;
use crate::level::builder::within_limit;
use crate::level::{LevelError, MAX_FILE};

pub(super) type ReadBufferFile<'a> = dyn Fn(&str) -> std::io::Result<Vec<u8>> + 'a;

pub(super) struct GltfBuffers<'a> {
    described: &'a [Buffer],
    binary_chunk: Option<Cow<'a, [u8]>>,
    read_file: &'a ReadBufferFile<'a>,
    fetched: Vec<OnceCell<Vec<u8>>>,
    fetched_bytes: Cell<usize>,
}

/// The path that a URI names, unless it leads out of the file's folder.
fn relative_path(uri: &str) -> Option<String> {
    let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    // A colon marks a URL's scheme or a Windows drive.
    let escapes = path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..");
    (!escapes).then_some(path)
}

impl<'a> GltfBuffers<'a> {
    pub fn new(described: &'a [Buffer], binary_chunk: Option<Cow<'a, [u8]>>, read_file: &'a ReadBufferFile) -> Self {
        let fetched = vec![OnceCell::new(); described.len()];
        Self { described, binary_chunk, read_file, fetched, fetched_bytes: Cell::new(0) }
    }

    pub fn bytes(&self, index: Index<Buffer>) -> Result<&[u8], LevelError> {
        let Some(uri) = &look_up(self.described, index, "buffer")?.uri else {
            let chunk = self.binary_chunk.as_deref().filter(|_| index.value() == 0);
            return chunk.ok_or_else(|| fault(format_args!("buffer {index} has no data")));
        };
        let slot = &self.fetched[index.value()];
        if let Some(bytes) = slot.get() {
            return Ok(bytes);
        }
        let bytes = self.fetch(uri).map_err(|cause| fault(format_args!("buffer {index} {cause}")))?;
        self.fetched_bytes.update(|total| total.saturating_add(bytes.len()));
        within_limit(self.fetched_bytes.get(), MAX_FILE, "bytes in its buffers")?;
        Ok(slot.get_or_init(|| bytes))
    }

    fn fetch(&self, uri: &str) -> Result<Vec<u8>, String> {
        if uri.starts_with("data:") {
            let (_, data) = uri.split_once(";base64,").ok_or("has a data URI that is not base64")?;
            let decoded = STANDARD_NO_PAD.decode(data.trim_end_matches('='));
            return decoded.map_err(|error| format!("has damaged base64: {error}"));
        }
        let path = relative_path(uri).ok_or_else(|| format!("is at \"{uri:.100}\", outside the file's folder"))?;
        (self.read_file)(&path).map_err(|error| format!("is in \"{path:.100}\", which cannot be read: {error}"))
    }
}
