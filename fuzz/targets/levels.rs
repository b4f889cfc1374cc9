//! Compiled maps, bare or in an archive, and OBJ and glTF meshes.

use std::io::{Cursor, Write};

use ringer::level::Level;
use ringer::math::Axes;
use ringer::replay::LevelGeometry;
use ringer::rules::Rules;
use ringer::session::SharedLevel;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{accepted, court, one_in, play};
use crate::gltf_file::GltfFile;
use crate::map_file::MapFile;

const MESH: &str = "# A floor, a concave wall and a ramp\r\nmtllib a.mtl\no yard\n\
    v -3 0 -3\nv 3 0 -3\nv 3 0 3 1\nv -3,0 0 3e0\nvn 0 1 0\nf 4//1 3/1/1 2/1 \\\n 1\n\
    v 0 0 0\nv 2 0 0\nv 2 2 0\nv 1 0.5 0\nv 0 2 0\nf -5 -4 -3 -2 -1\nv -2 1 3\nf 4 10 5\n";

fn try_out(level: Level, input: &[u8]) {
    let (level, rules) = (SharedLevel::new(level), Rules::quake3());
    play::sweep(&level, &rules);
    if one_in(16, input) {
        LevelGeometry::of(level.world());
        if play::survey(&level, &rules) {
            play::Match::new(&level, rules).tour();
        }
    }
}

/// An archive's checksum only guards a map, so the bare maps reach all that lies behind it.
pub fn bsp(input: &[u8]) -> bool {
    let read = if input.starts_with(b"PK") { Level::from_pk3(input, None) } else { Level::from_bsp(input) };
    accepted(read).map(|level| try_out(level, input)).is_some()
}

pub fn bsp_seeds() -> Vec<Vec<u8>> {
    let packed = |method| {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        writer.start_file("maps/a.bsp", SimpleFileOptions::default().compression_method(method)).unwrap();
        writer.write_all(&MapFile::floor().bytes()).unwrap();
        writer.finish().unwrap().into_inner()
    };
    let maps = [court::map(), MapFile { wide: true, ..court::map() }].map(|map| map.bytes());
    [maps, [CompressionMethod::Deflated, CompressionMethod::Stored].map(packed)].concat()
}

pub fn obj(input: &[u8]) -> bool {
    accepted(Level::from_obj(input, Axes::new(true, false, 1.0))).map(|level| try_out(level, input)).is_some()
}

pub fn obj_seeds() -> Vec<Vec<u8>> {
    let wide = "\u{feff}".encode_utf16().chain(MESH.encode_utf16()).flat_map(u16::to_le_bytes);
    vec![MESH.into(), wide.collect()]
}

pub fn gltf(input: &[u8]) -> bool {
    accepted(Level::from_gltf(input, Axes::GLTF)).map(|level| try_out(level, input)).is_some()
}

pub fn gltf_seeds() -> Vec<Vec<u8>> {
    let mut file = GltfFile::new(serde_json::json!([
        { "mesh": 0, "scale": [-1, 1, 1], "children": [1, 2] },
        { "name": "spawn_red.001", "translation": [1, 1, 1], "rotation": [0, 0.6, 0, 0.8] },
        { "name": "pool-water", "mesh": 1, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 6, 0, 6, 1] },
        { "name": "top", "translation": [-4, 3, 4], "extras": { "ringer": "item", "class": "item_quad" } },
        { "mesh": 1, "translation": [-6, 0, 1], "extras": { "ringer": "pad", "target": "top" } },
    ]));
    file.json["scenes"] = serde_json::json!([{ "nodes": [0, 3, 4] }]);
    file.make_sparse(&[2], &[[8.0, 0.5, 8.0]]);
    file.make_instanced(&[[0.0; 3], [8.0, 0.0, 0.0]]);
    vec![file.glb(), file.text().into()]
}
