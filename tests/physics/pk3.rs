//! Maps inside archives.

use std::io::{Cursor, Write};

use ringer::level::Level;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::map_file::MapFile;

/// A map that is known by the X of its only spawn.
fn map(number: usize) -> Vec<u8> {
    MapFile { entities: format!("{{ 'classname' 'info_player_start' 'origin' '{number} 0 32' }}"), ..MapFile::floor() }
        .bytes()
}

pub fn archive(paths: &[&str], method: CompressionMethod) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (number, path) in paths.iter().enumerate() {
        writer.start_file(*path, SimpleFileOptions::default().compression_method(method)).unwrap();
        writer.write_all(&map(number)).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn opened(paths: &[&str], name: Option<&str>) -> Result<usize, String> {
    let level =
        Level::from_pk3(&archive(paths, CompressionMethod::Deflated), name).map_err(|error| error.to_string())?;
    Ok(level.entities().spawns[0].position.x as usize)
}

#[test]
fn a_map_is_found_however_it_was_packed_or_is_asked_for() {
    let wanted = Level::from_bsp(&map(0)).unwrap().fingerprint();
    for method in [CompressionMethod::Stored, CompressionMethod::Deflated] {
        assert_eq!(Level::from_pk3(&archive(&["maps/a.bsp"], method), None).unwrap().fingerprint(), wanted);
    }
    for path in ["MAPS/Yard.BSP", "maps\\yard.bsp", "my mod/maps/yard.bsp", "yard.bsp"] {
        assert_eq!(opened(&["readme.txt", "__MACOSX/maps/._yard.bsp", path], None), Ok(2), "{path}");
    }
    for name in ["yard", "YARD", "yard.bsp", "maps/yard.bsp"] {
        assert_eq!(opened(&["old/yard.bsp", "maps/yard.bsp", "maps/backyard.bsp"], Some(name)), Ok(1), "{name}");
    }
}

#[test]
fn each_name_that_is_listed_opens_its_map() {
    let paths = ["maps/sub/c.bsp", "maps/other/c.bsp", "old/d.bsp", "d.bsp"];
    assert_eq!(
        opened(&paths, None).unwrap_err(),
        "the archive holds several maps, so name one: d, old/d, other/c, sub/c"
    );
    for (number, name) in ["sub/c", "other/c", "old/d", "d"].into_iter().enumerate() {
        assert_eq!(opened(&paths, Some(name)), Ok(number), "{name}");
    }
}

#[test]
fn an_unclear_choice_lists_the_maps() {
    let two = ["maps/b.bsp", "maps/a.bsp"];
    assert_eq!(opened(&two, None).unwrap_err(), "the archive holds several maps, so name one: a, b");
    assert_eq!(opened(&two, Some("c")).unwrap_err(), "the archive has no map called \"c\", only a, b");
    assert_eq!(opened(&["maps/a.aas"], None).unwrap_err(), "the archive holds no compiled map (.bsp)");
    assert!(Level::from_pk3(&map(0), None).unwrap_err().to_string().contains("this is a compiled Quake 3 map"));
}

#[test]
fn a_damaged_archive_never_gives_another_level() {
    let (bytes, wanted) = (archive(&["maps/a.bsp"], CompressionMethod::Deflated), Level::from_bsp(&map(0)).unwrap());
    for at in 2..bytes.len() {
        assert!(Level::from_pk3(&bytes[..at], None).unwrap_err().to_string().contains("cut short"), "at {at}");
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x55;
        assert!(Level::from_pk3(&damaged, None).ok().is_none_or(|level| level.fingerprint() == wanted.fingerprint()));
    }
}
