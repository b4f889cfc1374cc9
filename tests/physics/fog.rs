//! A compiled map's fog, and its density.

use std::io::{Cursor, Write};

use ringer::level::{Level, SmokeShape};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::levels::block;
use crate::map_file::MapFile;

const SCRIPT: &str = "// textures/mist { fogparms ( 0 0 0 ) 1 }
textures/other { qer_editorimage textures/mist
    fogparms ( 1 1 1 ) 2
    { map unclosed.tga
Textures/Mist // the one
{
    { map mist.tga }
    FogParms ( .3 .3 .3 ) 350 // thick
}";

fn foggy_map() -> Vec<u8> {
    let mut map = MapFile { foggy: true, ..MapFile::floor() };
    map.boxes.push(block([-900, -100, 0], [900, 100, 200]));
    map.bytes()
}

#[test]
fn a_fog_brush_becomes_smoke_whose_density_is_guessed_until_a_script_gives_it() {
    let mut level = Level::from_bsp(&foggy_map()).unwrap();
    assert_eq!(level.solids().len(), 1);
    assert_eq!(level.smoke().len(), 1);
    assert_eq!(level.smoke()[0].shape, SmokeShape::Box(block([-900, -100, 0], [900, 100, 200])));
    for malformed in
        ["", "textures/mist {", "textures/mist { fogparms ( 1 1 1 ) -4 }", "textures/mist { } fogparms ( ) 4"]
    {
        level.read_shader_scripts(malformed.as_bytes());
        assert_eq!(level.smoke()[0].sight_distance, 600.0, "{malformed}");
    }
    level.read_shader_scripts(SCRIPT.as_bytes());
    assert_eq!(level.smoke()[0].sight_distance, 350.0);
}

#[test]
fn an_archives_own_scripts_are_read() {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in [("maps/a.bsp", &foggy_map()[..]), ("scripts/A.shader", SCRIPT.as_bytes())] {
        writer.start_file(path, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    let level = Level::from_pk3(&writer.finish().unwrap().into_inner(), None).unwrap();
    assert_eq!(level.smoke()[0].sight_distance, 350.0);
}
