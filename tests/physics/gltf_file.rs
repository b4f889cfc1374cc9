//! Writes small glTF and GLB files.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

pub const FLOAT: u32 = 5126;
pub const SHORT: u32 = 5122;
pub const UNSIGNED_BYTE: u32 = 5121;

/// The corners of a floor 8 m square, in the order of a fan that faces up.
pub const FLOOR: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [0.0, 0.0, 8.0], [8.0, 0.0, 8.0], [8.0, 0.0, 0.0]];

#[derive(Clone)]
pub struct GltfFile {
    pub json: Value,
    pub buffer: Vec<u8>,
}

pub fn floats<const N: usize>(elements: &[[f32; N]]) -> Vec<u8> {
    elements.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect()
}

impl GltfFile {
    /// Mesh 0 is the floor, of accessors 0 and 1. Mesh 1 is a tetrahedron that spans the unit cube.
    pub fn new(nodes: Value) -> Self {
        let meshes =
            [0, 2].map(|at| json!({ "primitives": [{ "attributes": { "POSITION": at }, "indices": at + 1 }] }));
        let json = json!({ "asset": { "version": "2.0" }, "nodes": nodes, "meshes": meshes, "accessors": [], "bufferViews": [] });
        let mut file = Self { json, buffer: Vec::new() };
        file.accessor(&floats(&FLOOR), FLOAT, "VEC3", 4);
        file.accessor(&[0, 1, 2, 0, 2, 3], UNSIGNED_BYTE, "SCALAR", 6);
        file.accessor(&floats(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]), FLOAT, "VEC3", 4);
        file.accessor(&[0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3], UNSIGNED_BYTE, "SCALAR", 12);
        file
    }

    pub fn floor() -> Self {
        Self::new(json!([{ "mesh": 0 }]))
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({ "bufferView": view, "componentType": component, "type": shape, "count": count }))
    }

    /// Replaces some of accessor 0's elements.
    pub fn make_sparse(&mut self, indices: &[u8], values: &[[f32; 3]]) {
        self.json["accessors"][0]["sparse"] = json!({
            "count": indices.len(),
            "indices": { "bufferView": self.view(indices), "componentType": UNSIGNED_BYTE },
            "values": { "bufferView": self.view(&floats(values)) },
        });
    }

    /// Gives node 0 a copy at each place.
    pub fn make_instanced(&mut self, places: &[[f32; 3]]) {
        let places = self.accessor(&floats(places), FLOAT, "VEC3", places.len());
        self.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = places.into();
    }

    /// The JSON, with its buffer at `uri`.
    pub fn naming(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.buffer.len(), "uri": uri }]);
        json.to_string()
    }

    pub fn text(&self) -> String {
        self.naming(Some(&format!("data:application/octet-stream;base64,{}", STANDARD.encode(&self.buffer))))
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.naming(None).into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + json.len() + self.buffer.len()), word(json.len()), *b"JSON"];
        [header.as_flattened(), &json, &word(self.buffer.len()), b"BIN\0", &self.buffer].concat()
    }
}
