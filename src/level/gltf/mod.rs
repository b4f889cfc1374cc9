//! Reads the meshes and markers of a glTF 2.0 or GLB file. The `gltf` crate parses it. Its validation and its accessor
//! readers panic on some malformed files, so every index and range is checked here.

mod accessor;
mod buffers;
mod document;
mod markers;
mod mesh;
mod role;
mod scene;

use std::fmt::Display;

use super::{Contents, Level, LevelBuilder, LevelError, SolidRange};
use crate::math::Axes;
use accessor::AccessorReader;
use buffers::ReadBufferFile;
use document::GltfDocument;
use role::NodeRole;

fn fault(cause: impl Display) -> LevelError {
    LevelError::Gltf(format!("{:.400}", cause.to_string()))
}

impl Level {
    /// Reads a glTF or GLB file that holds its own buffers. [`Axes::GLTF`] are the axes that the format prescribes.
    pub fn from_gltf(bytes: &[u8], axes: Axes) -> Result<Self, LevelError> {
        let mut builder = LevelBuilder::new();
        builder.add_gltf(bytes, axes, Contents::SOLID)?;
        builder.build()
    }
}

impl LevelBuilder {
    /// Adds the meshes and markers of a glTF or GLB file that holds its own buffers. `contents` are those of the meshes
    /// that are not marked otherwise. The range holds all the file's solids but the volumes of its triggers.
    pub fn add_gltf(&mut self, bytes: &[u8], axes: Axes, contents: Contents) -> Result<SolidRange, LevelError> {
        let no_files = |_: &str| {
            Err(std::io::Error::other("only the glTF file's own bytes were given; export it as one GLB file"))
        };
        self.add_gltf_with_files(bytes, axes, contents, &no_files)
    }

    /// As [`Self::add_gltf`], with `read_file` to fetch the buffers that lie in other files. It is given a path relative
    /// to the glTF file's folder, with no `..` in it, and never a URL.
    pub fn add_gltf_with_files(
        &mut self,
        bytes: &[u8],
        axes: Axes,
        contents: Contents,
        read_file: &ReadBufferFile,
    ) -> Result<SolidRange, LevelError> {
        let (document, binary_chunk) = GltfDocument::parse(bytes)?;
        let reader = AccessorReader::new(&document, binary_chunk, read_file);
        let nodes = scene::flatten(&document, contents)?;
        let meshes = mesh::decode_all(&reader, &nodes)?;
        if meshes.is_empty() && !nodes.iter().any(|placed| matches!(placed.role, NodeRole::Marker(_))) {
            return Err(fault(
                "its scene has no meshes and no markers; points, lines, skins and nocol meshes do not count",
            ));
        }
        // A call that fails must change nothing.
        let mut draft = self.clone();
        let solids = mesh::add_solids(&mut draft, &reader, &nodes, &meshes, axes)?;
        markers::add_all(&mut draft, &nodes, &meshes, axes)?;
        *self = draft;
        Ok(solids)
    }
}
