//! glTF and GLB files: their geometry, their markers and their faults.

use std::f32::consts::FRAC_1_SQRT_2;

use ringer::level::{Contents, Launch, Level, LevelBuilder};
use ringer::math::{Axes, Bounds, Vec3};
use serde_json::{Value, json};

use crate::gltf_file::{FLOAT, FLOOR, GltfFile, SHORT, floats};

/// Turns +Z to +X.
const QUARTER_TURN: [f32; 4] = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];

fn read(file: &GltfFile) -> Level {
    Level::from_gltf(&file.glb(), Axes::GLTF).unwrap()
}

/// The floor, and then these nodes.
fn furnished(nodes: Value) -> GltfFile {
    let mut file = GltfFile::new(nodes);
    file.json["nodes"].as_array_mut().unwrap().push(json!({ "mesh": 0 }));
    file
}

fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Axes::GLTF.inward(Vec3::new(x, y, z))
}

#[track_caller]
fn assert_spans(bounds: Bounds, from: Vec3, to: Vec3) {
    let is_near = bounds.min.abs_diff_eq(from.min(to), 0.01) && bounds.max.abs_diff_eq(from.max(to), 0.01);
    assert!(is_near, "{bounds:?} is not from {from} to {to}");
}

/// In square metres, with the area that faces down taken off.
fn upward_area(level: &Level) -> f32 {
    let doubled: f32 = level.triangles(Contents::SOLID).iter().map(|[a, b, c]| (b - a).cross(c - a).z).sum();
    (doubled / 2.0 / 1024.0).round()
}

#[track_caller]
fn assert_is_the_floor(file: &GltfFile) {
    let level = read(file);
    assert_spans(level.bounds(), Vec3::ZERO, at(8.0, 0.0, 8.0));
    assert_eq!(upward_area(&level), 64.0);
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, words: &str) {
    let message = Level::from_gltf(bytes.as_ref(), Axes::GLTF).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn every_way_of_saving_it_gives_the_level_that_an_obj_gives() {
    let obj = Level::from_obj(b"v 0 0 0\nv 0 0 8\nv 8 0 8\nv 8 0 0\nf 1 2 3 4", Axes::OBJ).unwrap();
    let file = GltfFile::floor();
    let text = file.text();
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [format!("\u{feff}\r\n{text}\r\n\u{1a}"), format!("{text}\0\0"), text].map(String::into_bytes);
    for bytes in texts.into_iter().chain([wide, file.glb(), [file.glb(), vec![0; 9]].concat()]) {
        assert_eq!(Level::from_gltf(&bytes, Axes::GLTF).unwrap().fingerprint(), obj.fingerprint());
    }
}

#[test]
fn lists_strips_and_fans_need_no_indices() {
    for (mode, order) in [(4, &[0, 1, 2, 0, 2, 3][..]), (5, &[0, 1, 3, 2]), (6, &[0, 1, 2, 3])] {
        let mut file = GltfFile::floor();
        let corners: Vec<[f32; 3]> = order.iter().map(|corner| FLOOR[*corner]).collect();
        let positions = file.accessor(&floats(&corners), FLOAT, "VEC3", corners.len());
        let lines = json!({ "attributes": { "POSITION": 2 }, "mode": 1 });
        file.json["meshes"][0]["primitives"] =
            json!([{ "attributes": { "POSITION": positions }, "mode": mode }, lines]);
        assert_is_the_floor(&file);
    }
}

#[test]
fn sparse_accessors_replace_elements_or_zeros() {
    let mut raised = GltfFile::floor();
    raised.make_sparse(&[2], &[[8.0, 3.0, 8.0]]);
    assert_spans(read(&raised).bounds(), Vec3::ZERO, at(8.0, 3.0, 8.0));
    let mut bare = GltfFile::floor();
    bare.make_sparse(&[1, 2, 3], &FLOOR[1..]);
    bare.json["accessors"][0]["bufferView"] = Value::Null;
    assert_is_the_floor(&bare);
}

#[test]
fn quantised_and_interleaved_positions_are_read() {
    let mut file = GltfFile::new(json!([{ "mesh": 0, "scale": [8, 8, 8] }]));
    let shorts = FLOOR.iter().flat_map(|[x, y, z]| [3.0, *x, *y, *z]).map(|metres| (metres / 8.0 * 32767.0) as i16);
    let view = file.view(&shorts.flat_map(i16::to_le_bytes).collect::<Vec<_>>());
    file.json["bufferViews"][view]["byteStride"] = 8.into();
    file.json["accessors"][0] = json!({ "bufferView": view, "byteOffset": 2, "componentType": SHORT, "normalized": true, "type": "VEC3", "count": 4 });
    file.json["extensionsRequired"] = json!(["KHR_mesh_quantization", "KHR_texture_basisu", "KHR_materials_unlit"]);
    assert_is_the_floor(&file);
}

#[test]
fn transforms_compose_down_the_tree() {
    let lifted = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 5, 0, 1];
    let level = read(&GltfFile::new(json!([
        { "translation": [100, 0, 0], "rotation": QUARTER_TURN, "scale": [2, 1, 1], "children": [1] },
        { "matrix": lifted, "mesh": 0 },
    ])));
    assert_spans(level.bounds(), at(100.0, 5.0, -2.0), at(108.0, 5.0, -18.0));
}

#[test]
fn a_mirrored_floor_still_faces_up() {
    for scale in [[-1, 1, 1], [-1, 1, -1]] {
        let file = GltfFile::new(json!([{ "scale": scale, "children": [1] }, { "mesh": 0 }]));
        for axes in [Axes::GLTF, Axes::new(true, true, 1.0)] {
            assert_eq!(upward_area(&Level::from_gltf(&file.glb(), axes).unwrap()), 64.0);
        }
    }
}

#[test]
fn only_the_default_scene_is_read_with_each_instance() {
    let mut file = GltfFile::new(json!([{ "mesh": 0, "scale": [2, 1, 1] }, { "mesh": 1 }, { "mesh": 1, "skin": 0 }]));
    file.json["scenes"] = json!([{ "nodes": [1] }, { "nodes": [0, 2] }, {}]);
    file.json["scene"] = 1.into();
    file.make_instanced(&[[0.0; 3], [8.0, 0.0, 0.0]]);
    let level = read(&file);
    assert_spans(level.bounds(), Vec3::ZERO, at(32.0, 0.0, 8.0));
    assert_eq!(upward_area(&level), 256.0);
}

#[test]
fn a_deep_tree_needs_no_deep_stack() {
    let chain = (1..50_000).map(|child| json!({ "children": [child] }));
    assert_is_the_floor(&GltfFile::new(chain.chain([json!({ "mesh": 0 })]).collect()));
}

#[test]
fn empty_nodes_are_markers_by_their_names() {
    let level = read(&furnished(json!([
        { "name": "Spawn", "translation": [1, 2, 3] },
        { "name": "spawn_red.001", "rotation": QUARTER_TURN },
        { "name": "SPAWN-Blue_02 (1)" },
        { "name": "spawn7" },
        { "name": "item_weapon_railgun.012", "translation": [4, 1, 4] },
        { "name": "location:Red base 2", "translation": [5, 0, 5] },
        { "name": "spawn_room" },
        { "name": "item_shelf", "mesh": 1 },
        { "name": "item_group", "children": [9] },
        { "name": "pad_light", "extras": ["another tool's"] },
    ])));
    let entities = level.entities();
    let spawns: Vec<_> = entities.spawns.iter().map(|spawn| (spawn.team, spawn.yaw.round())).collect();
    assert_eq!(spawns, [(0, -90.0), (1, 0.0), (2, -90.0), (0, -90.0)]);
    assert_eq!(entities.spawns[0].position, at(1.0, 2.0, 3.0));
    assert_eq!((&*entities.items[0].class, entities.items[0].position), ("weapon_railgun", at(4.0, 1.0, 4.0)));
    assert_eq!((&*level.locations()[0].name, level.locations()[0].position), ("Red base 2", at(5.0, 0.0, 5.0)));
    assert_eq!(entities.count(), 5);
    assert_eq!(level.triangles(Contents::SOLID).len(), 6);
}

#[test]
fn extras_make_markers_whose_meshes_do_not_collide() {
    let level = read(&furnished(json!([
        { "mesh": 1, "children": [1], "extras": { "ringer": "spawn", "team": "Blue", "yaw": "45" } },
        { "mesh": 1 },
        { "extras": { "Ringer": "Item", "class": "item_quad", "suspended": 1, "respawn_seconds": 90 } },
        { "name": "Tower.003", "translation": [4, 6, 4], "rotation": QUARTER_TURN, "extras": { "ringer": "location" } },
        { "mesh": 1, "scale": [2, 1, 2], "extras": { "ringer": "pad", "target": "Tower.003" } },
        { "translation": [7, 1, 7], "extras": { "ringer": "teleporter", "target": "Tower.003" } },
        { "extras": { "ringer": "hazard", "damage_per_second": 30 } },
    ])));
    let entities = level.entities();
    let tower = at(4.0, 6.0, 4.0);
    assert_eq!(level.triangles(Contents::SOLID).len(), 2);
    assert_eq!((entities.spawns[0].team, entities.spawns[0].yaw), (2, 45.0));
    let item = &entities.items[0];
    assert_eq!((&*item.class, item.suspended, item.respawn_seconds), ("item_quad", true, Some(90.0)));
    assert_eq!(level.locations()[0].name, "Tower");
    assert_eq!(entities.pads[0].launch, Launch::Arc { from: at(1.0, 0.5, 1.0), apex: tower });
    assert_spans(entities.teleporters[0].volume.bounds, at(6.0, 0.0, 6.0), at(8.0, 2.0, 8.0));
    let exit = entities.teleporters[0].exits[0];
    assert_eq!((exit.position, exit.yaw.round()), (tower, 0.0));
    assert_eq!(entities.hazards[0].damage_per_second, 30.0);
}

#[test]
fn a_suffix_sets_the_contents_of_a_node_and_its_children() {
    let file = furnished(json!([
        { "name": "Plants-nocol", "mesh": 1, "children": [1, 2] },
        { "name": "Fern", "mesh": 1 },
        { "name": "Trunk-solid", "mesh": 1 },
        { "name": "Rail-CLIP.001", "mesh": 1 },
        { "mesh": 0, "extras": { "ringer": "botclip" } },
        { "name": "Pool-water", "mesh": 1 },
        { "name": "paper_clip", "mesh": 1 },
    ]));
    let level = read(&file);
    let kinds = [Contents::SOLID, Contents::PLAYER_CLIP, Contents::BOT_CLIP, Contents::WATER];
    assert_eq!(kinds.map(|contents| level.triangles(contents).len()), [10, 4, 2, 12]);
    assert_eq!(LevelBuilder::new().add_gltf(&file.glb(), Axes::GLTF, Contents::SOLID).unwrap().len(), 17);
}

#[test]
fn a_bad_marker_is_named_and_changes_nothing() {
    for (extras, words) in [
        (json!({ "ringer": "spwan" }), "\"spwan\" for \"ringer\", which must be one of solid, nocol"),
        (json!({ "ringer": "spawn", "team": "green" }), "must be red, blue or free"),
        (json!({ "ringer": "spawn", "yaw": "north" }), "must be a number"),
        (json!({ "ringer": "item" }), "needs a \"class\""),
        (json!({ "ringer": "location", "name": " " }), "not be blank"),
        (json!({ "ringer": "teleporter", "target": "Exit" }), "\"Exit\", which is not in the scene"),
        (json!({ "ringer": "pad", "target": "Odd" }), "above its centre"),
        (json!({ "ringer": "hazard", "damage_per_second": -1 }), "from 0 to"),
    ] {
        let file = furnished(json!([{ "name": "spawn" }, { "name": "Odd", "extras": extras }]));
        let mut builder = LevelBuilder::from(read(&GltfFile::floor()));
        let message = builder.add_gltf(&file.glb(), Axes::GLTF, Contents::SOLID).unwrap_err().to_string();
        assert!(message.contains("node \"Odd\"") && message.contains(words), "{message}");
        assert_eq!(builder.build().unwrap().fingerprint(), read(&GltfFile::floor()).fingerprint());
    }
}

#[test]
fn a_fault_names_its_cause() {
    for (place, value, words) in [
        ("/asset/version", json!("1.0"), "version 1.0; export it as glTF 2.0"),
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "export it without compression"),
        ("/extensionsRequired", json!(["EXT_meshopt_compression"]), "export it without compression"),
        ("/extensionsRequired", json!(["ACME_voxels"]), "needs the extension ACME_voxels"),
        ("/nodes", json!([{ "mesh": 9 }]), "names mesh 9, but has 2"),
        ("/nodes", json!([{ "children": [1] }, { "children": [2] }, { "children": [1] }]), "its own ancestor"),
        ("/nodes", json!([{ "mesh": 0, "skin": 0 }]), "skins and nocol meshes do not count"),
        ("/nodes", json!([{ "name": "Camera" }]), "no meshes and no markers"),
        ("/nodes", json!([{ "mesh": 0, "scale": [9000, 1, 1] }]), "are the units per metre right?"),
        ("/nodes", json!([{ "mesh": 0, "rotation": [0, 0, 0, 0] }]), "not finite"),
        ("/nodes", json!([{ "mesh": 0, "name": "Sea-water" }]), "a liquid with no depth"),
        ("/nodes", json!([{ "mesh": "floor" }]), "JSON is malformed"),
        ("/accessors/0/count", json!(3), "names vertex 3, but its mesh has 3"),
        ("/accessors/0/count", json!(u64::MAX), "does not fit in buffer view 0"),
        ("/accessors/0/type", json!("VEC2"), "accessor 0 is of the wrong type"),
        ("/accessors/0/bufferView", Value::Null, "accessor 0 has no data"),
        ("/bufferViews/1/byteLength", json!(9999), "buffer 0 is cut short"),
    ] {
        let mut file = GltfFile::floor();
        file.json["extensionsRequired"] = json!([]);
        *file.json.pointer_mut(place).unwrap() = value;
        assert_refused(file.glb(), words);
    }
    let mut file = GltfFile::floor();
    assert_refused("v 0 0 0", "not a glTF model: this is text of another kind");
    assert!(Level::from_obj(file.text().as_bytes(), Axes::OBJ).unwrap_err().to_string().contains("a glTF model"));
    let glb = file.glb();
    assert_refused([b"glTF\x01", &glb[5..]].concat(), "version 1; export it as glTF 2.0");
    (4..glb.len()).for_each(|length| assert_refused(&glb[..length], "cut short"));
    file.make_sparse(&[2, 1], &FLOOR[..2]);
    assert_refused(file.glb(), "indices do not rise");
}

#[test]
fn another_file_is_asked_for_only_within_the_folder() {
    let file = GltfFile::floor();
    assert_refused(file.naming(Some("floor.bin")), "export it as one GLB file");
    let add = |uri: &str| {
        let read_file = |path: &str| {
            assert_eq!(path, "art/my floor.bin");
            Ok(file.buffer.clone())
        };
        LevelBuilder::new().add_gltf_with_files(
            file.naming(Some(uri)).as_bytes(),
            Axes::GLTF,
            Contents::SOLID,
            &read_file,
        )
    };
    assert_eq!(add("art/my%20floor.bin"), Ok(0..2));
    assert_eq!(add("art\\my floor.bin"), Ok(0..2));
    for uri in ["../a.bin", "art/%2e%2e/%2E%2E/a.bin", "..\\a.bin", "/a.bin", "C:\\a.bin", "https://a.invalid/a.bin"] {
        assert!(add(uri).unwrap_err().to_string().contains("outside the file's folder"), "{uri}");
    }
}
