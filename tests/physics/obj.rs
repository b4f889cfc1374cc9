//! Wavefront OBJ, as programs and people write it.

use ringer::collision::World;
use ringer::level::{Contents, Level};
use ringer::math::{Axes, Bounds, Vec3};

const CLEAN: &str = "v 0 0 0\nv 0 0 8.5\nv 8 0 8.5\nv 8 0 0\nv 8 3 0\nf 1 2 3\nf 1 3 4\nf 3 5 4\n";

fn fingerprint(bytes: impl AsRef<[u8]>) -> u64 {
    Level::from_obj(bytes.as_ref(), Axes::OBJ).unwrap().fingerprint()
}

#[test]
fn y_up_metres_become_z_up_units() {
    let level = Level::from_obj(CLEAN.as_bytes(), Axes::OBJ).unwrap();
    assert_eq!(level.bounds(), Bounds::new(Vec3::new(0.0, -272.0, 0.0), Vec3::new(256.0, 0.0, 96.0)));
    assert_eq!(level.solids().len(), 3);
}

#[test]
fn every_way_of_saving_it_gives_the_same_level() {
    let wide = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\r\r\n"),
        CLEAN.replace('\n', " # a remark, \\\n\n"),
        CLEAN.replace(' ', " \t"),
        CLEAN.replace('.', ","),
        CLEAN.replace("8.5", "+85E-1"),
        CLEAN.to_uppercase(),
        CLEAN.trim_end().into(),
        format!("\u{feff}{CLEAN}\u{1a}"),
        format!("mtllib C:\\art\\\n{CLEAN}o room\ng floor\nusemtl stone\ns off\nvt 0 1\nvn 0 1 0\nl 1 2\n"),
        CLEAN.replace("f 1 2 3\nf 1 3 4", "f 1 2 3 4"),
        CLEAN.replace("f 1 2 3", "f 1/1/1 2//1 \\\n 3/2"),
        CLEAN.replace("f 3 5 4", "f -3 -1 -2"),
        CLEAN.replace("v 8 3 0\n", "") + "v 8 3 0 1 0.5 0.5\n",
    ];
    let others = [wide(u16::to_le_bytes), wide(u16::to_be_bytes), [b"# caf\xe9\n", CLEAN.as_bytes()].concat()];
    for bytes in texts.map(String::into_bytes).into_iter().chain(others) {
        assert_eq!(fingerprint(&bytes), fingerprint(CLEAN), "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_concave_face_keeps_its_notch_from_whichever_corner_it_starts() {
    let corners = [(0, 0), (0, 9), (3, 9), (3, 3), (6, 3), (6, 9), (9, 9), (9, 0)];
    let vertices: String = corners.iter().map(|(x, z)| format!("v {x} 0 {z}\n")).collect();
    for first in 0..corners.len() {
        let face: String = (0..corners.len()).map(|at| format!(" {}", (first + at) % corners.len() + 1)).collect();
        let level = Level::from_obj(format!("{vertices}f{face}").as_bytes(), Axes::OBJ).unwrap();
        let upward: f32 = level.triangles(Contents::SOLID).iter().map(|[a, b, c]| (b - a).cross(c - a).z / 2.0).sum();
        assert!((upward / 1024.0 - 63.0).abs() < 0.1, "{upward}");
        let world = World::new(level);
        let is_open =
            |x, z| world.scene().sees(Axes::OBJ.inward(Vec3::new(x, 1.0, z)), Axes::OBJ.inward(Vec3::new(x, -1.0, z)));
        assert!(is_open(4.5, 4.0) && is_open(4.5, 8.0) && !is_open(4.5, 2.0) && !is_open(7.0, 8.0));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, words) in [
        (CLEAN.replace("v 8 0 0", "v 8 0"), "line 4 of the OBJ file: a vertex needs three numbers, and has 2"),
        (
            CLEAN.replace("v 8 0 0", "v 8 nan 0").replace('\n', "\r\n"),
            "line 4 of the OBJ file: \"nan\" is not a finite",
        ),
        (CLEAN.replace("v 8 0 0", "v 9000 0 0"), "are the units per metre right?"),
        (CLEAN.replace("f 1 3 4", "f 1 3 6"), "line 7 of the OBJ file: a face names vertex 6, but the file has 5"),
        (CLEAN.replace("f 1 3 4", "f 1 3 -6"), "vertex -6, but only 5 come before it"),
        (CLEAN.replace("f 1 3 4", "f 0 2 3"), "counted from 1"),
        (CLEAN.replace("f 1 3 4", "f 1 3 x"), "\"x\" is not the number of a vertex"),
        (CLEAN.replace("f 3 5 4\n", "f 3 5"), "line 8 of the OBJ file: a face needs 3"),
        (format!("{CLEAN}surf 0 1 0 1 1 2 3 4"), "export them as polygons"),
        ("v 0 0 0\n".into(), "points with no faces"),
        ("solid cube\n".into(), "not an OBJ mesh: this is text of another kind"),
        ("glTF\x02\0\0\0".into(), "a glTF model"),
        ("version https://git-lfs.github.com/spec/v1\n".into(), "Git LFS"),
    ] {
        let message = Level::from_obj(text.as_bytes(), Axes::OBJ).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
