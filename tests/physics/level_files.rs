//! How `ringer nav` takes the files that people give it.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::gltf_file::GltfFile;

/// The exit code, and what was printed.
fn nav_in(folder: &Path, name: &str, bytes: impl AsRef<[u8]>, options: &[&str]) -> (i32, String) {
    fs::write(folder.join(name), bytes).unwrap();
    let mut tool = Command::new(env!("CARGO_BIN_EXE_ringer"));
    let output = tool.current_dir(folder).args(["nav", name]).args(options).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn nav(name: &str, bytes: impl AsRef<[u8]>, options: &[&str]) -> (i32, String) {
    nav_in(tempfile::tempdir().unwrap().path(), name, bytes, options)
}

#[track_caller]
fn assert_says((code, text): (i32, String), wanted_code: i32, words: &str) {
    assert!(code == wanted_code && text.contains(words), "{code}: {text}");
}

fn yard() -> GltfFile {
    GltfFile::new(json!([
        { "mesh": 0 },
        { "name": "spawn", "translation": [1, 1, 1] },
        { "name": "item_item_quad", "translation": [6, 1, 6] },
    ]))
}

#[test]
fn gltf_is_known_by_its_content() {
    assert_says(nav("yard.glb", yard().glb(), &[]), 0, "1 of 1 items");
    assert_says(nav("yard.txt", yard().text(), &["--units-per-metre", "0.5"]), 0, "1 of 1 items");
    assert_says(nav("yard.gltf", "", &[]), 2, "not a level: this is an empty file");
    assert_says(nav("yard.gltf", &yard().text()[..40], &[]), 2, "JSON is malformed");
}

#[test]
fn a_buffer_is_read_from_beside_its_gltf_file() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("art");
    fs::create_dir(&folder).unwrap();
    let run = || nav_in(&folder, "yard.gltf", yard().naming(Some("my%20yard.bin")), &[]);
    let buffer = folder.join("my yard.bin");
    assert_says(run(), 2, "\"my yard.bin\", which cannot be read");
    fs::write(&buffer, yard().buffer).unwrap();
    assert_says(run(), 0, "1 of 1 items");
    #[cfg(unix)]
    {
        let moved = outer.path().join("moved.bin");
        fs::rename(&buffer, &moved).unwrap();
        std::os::unix::fs::symlink(&moved, &buffer).unwrap();
        assert_says(run(), 2, "leads out of the folder");
    }
}

#[test]
fn a_short_obj_may_end_in_padding() {
    for padding in ["\0".into(), "\u{1a}".into(), "\r\n\u{1a}\r\n".into(), "\0".repeat(1000)] {
        assert_says(nav("floor.obj", format!("v 0 0 0\nv 0 0 8\nv 8 0 8\nf 1 2 3{padding}"), &[]), 0, "Built");
    }
}

#[test]
fn a_mesh_with_no_ground_fails_and_suggests_what_gives_it_some() {
    let z_up = "v 0 0 0\nv 20 0 0\nv 20 20 0\nv 0 20 0\nf 1 2 3 4";
    let y_up = "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4";
    let in_centimetres = ["--units-per-metre", "100"];
    assert_says(nav("a.obj", z_up, &[]), 2, "try --up z\n");
    assert_says(nav("a.obj", y_up, &["--up", "z"]), 2, "try --up y\n");
    assert_says(nav("a.obj", z_up, &in_centimetres), 2, "try --up z --units-per-metre 1\n");
    assert_says(nav("a.obj", z_up, &["--up", "z", "--units-per-metre", "1"]), 0, "Built");
    assert_says(nav("a.obj", "v 0 0 0\nv 0 0 20\nv 0 20 20\nf 1 2 3", &[]), 2, "check --up and --units-per-metre");
    let astray = GltfFile::new(json!([{ "mesh": 0 }, { "name": "spawn", "translation": [50, 1, 50] }]));
    assert_says(nav("a.glb", astray.glb(), &[]), 2, "none of its spawns");
}
