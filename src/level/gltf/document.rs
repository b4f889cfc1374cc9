//! Parses the parts of a glTF file's JSON that bear on geometry, and refuses extensions that would change it.

use std::borrow::Cow;

use gltf::json::{Accessor, Buffer, Index, Mesh, Node, buffer::View};
use serde::Deserialize;

use super::fault;
use crate::level::builder::within_limit;
use crate::level::{LevelError, MAX_FILE, kind};

/// Parsed JSON takes many times the room of its text, so these are counted first.
const MAX_JSON_OBJECTS: usize = 1 << 20;
const MAX_JSON_VALUES: usize = 1 << 23;
const GLB_HEADER_BYTES: usize = 12;

pub(super) const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// An extension with one of these in its name changes only how a scene looks or sounds.
const COSMETIC: [&str; 8] =
    ["_materials_", "_texture_", "_lights_", "_animation_", "_audio", "_technique", "_xmp", "_node_visibility"];

/// Materials, images and animations are passed over, so a fault in one does no harm.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct GltfDocument {
    pub accessors: Vec<Accessor>,
    pub buffers: Vec<Buffer>,
    pub buffer_views: Vec<View>,
    pub meshes: Vec<Mesh>,
    pub nodes: Vec<Node>,
    pub scene: Option<Index<GltfScene>>,
    pub scenes: Vec<GltfScene>,
}

/// The crate's own type insists on `nodes`, which an empty scene lacks.
#[derive(Deserialize)]
pub(super) struct GltfScene {
    #[serde(default)]
    pub nodes: Vec<Index<Node>>,
}

/// What decides whether the rest can be parsed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct GltfPreamble {
    asset: GltfAsset,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(Deserialize)]
struct GltfAsset {
    version: String,
}

impl GltfPreamble {
    fn check(&self) -> Result<(), LevelError> {
        if self.asset.version.split('.').next() != Some("2") {
            return Err(fault(format_args!("it is of version {:.20}; export it as glTF 2.0", self.asset.version)));
        }
        let is_read = |name: &str| [INSTANCING, "KHR_mesh_quantization"].contains(&name);
        let is_harmless = |name: &str| is_read(name) || COSMETIC.iter().any(|word| name.contains(word));
        match self.extensions_required.iter().find(|name| !is_harmless(name)) {
            Some(name) if name.ends_with("_compression") => {
                Err(fault(format_args!("its meshes are packed with {name:.80}; export it without compression")))
            }
            Some(name) => Err(fault(format_args!("it needs the extension {name:.80}, which is not read"))),
            None => Ok(()),
        }
    }
}

type GlbChunk<'a> = Cow<'a, [u8]>;

/// Into its JSON and binary chunks.
fn split_glb(bytes: &[u8]) -> Result<(GlbChunk<'_>, Option<GlbChunk<'_>>), LevelError> {
    let word = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map(|word| u32::from_le_bytes(*word) as usize);
    if let Some(version) = word(4).filter(|version| *version != 2) {
        return Err(fault(format_args!("it is of version {version}; export it as glTF 2.0")));
    }
    // The crate subtracts the header from the stated length unchecked, and takes any padding after it for a chunk.
    let stated = word(8).unwrap_or(0).max(GLB_HEADER_BYTES);
    let cut = || fault(format_args!("it is cut short: it should have {stated} bytes, and has {}", bytes.len()));
    let whole = bytes.get(..stated).ok_or_else(cut)?;
    if stated == GLB_HEADER_BYTES {
        return Err(fault("its GLB header says that it is empty"));
    }
    let glb =
        gltf::Glb::from_slice(whole).map_err(|error| fault(format_args!("its GLB chunks are damaged: {error}")))?;
    Ok((glb.json, glb.bin))
}

impl GltfDocument {
    /// Also gives a GLB file's binary chunk.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Option<GlbChunk<'_>>), LevelError> {
        within_limit(bytes.len(), MAX_FILE, "bytes")?;
        let (json, binary_chunk) = match () {
            () if bytes.starts_with(b"glTF") => split_glb(bytes)?,
            () if kind::starts_as_json(bytes) => (bytes.into(), None),
            () => return Err(LevelError::Foreign { wanted: "a glTF model", found: kind::describe(bytes) }),
        };
        let text = crate::text::decode(&json);
        let text = text.trim_end_matches(|letter: char| letter.is_whitespace() || kind::PADDING.contains(&letter));
        within_limit(text.matches('{').count(), MAX_JSON_OBJECTS, "objects in its JSON")?;
        within_limit(text.matches(',').count() + text.matches('[').count(), MAX_JSON_VALUES, "values in its JSON")?;
        let malformed = |error| fault(format_args!("its JSON is malformed: {error}"));
        serde_json::from_str::<GltfPreamble>(text).map_err(malformed)?.check()?;
        Ok((serde_json::from_str(text).map_err(malformed)?, binary_chunk))
    }
}

/// The item that an index in the file names.
pub(super) fn look_up<'a, T>(items: &'a [T], index: Index<T>, what: &str) -> Result<&'a T, LevelError> {
    items.get(index.value()).ok_or_else(|| fault(format_args!("it names {what} {index}, but has {}", items.len())))
}
