//! Compiled maps of games other than Quake 3.

use ringer::level::Level;
use ringer::nav::Obstruction;

use crate::map_file::MapFile;
use crate::support::*;

/// For an item of each class, placed right on the floor: the height at which it rests, or why it cannot be had.
fn fates(map: MapFile, classes: &[&str]) -> Vec<Result<f32, Obstruction>> {
    let item = |(at, class)| format!("{{ 'classname' '{class}' 'origin' '{} 0 0' }} ", 64 * at);
    let items: String = classes.iter().enumerate().map(item).collect();
    let entities = items + "{ 'classname' 'info_player_deathmatch' 'origin' '0 200 32' }";
    let session = session(Level::from_bsp(&MapFile { entities, ..map }.bytes()).unwrap());
    let navigation = session.overlay().navigation();
    navigation.items.iter().map(|site| navigation.item_reach(site).map(|_| site.position.z.round())).collect()
}

#[test]
fn only_quake_3_removes_an_item_that_is_placed_at_floor_level() {
    let buried = Err(Obstruction::Buried);
    assert_eq!(fates(MapFile::floor(), &["weapon_shotgun", "item_health"]), [buried; 2]);
    assert_eq!(fates(MapFile::floor(), &["weapon_shotgun", "item_cells"]), [Ok(15.0); 2]);
    assert_eq!(fates(MapFile { wide: true, ..MapFile::floor() }, &["weapon_shotgun"]), [Ok(15.0)]);
    let converted = ["item_cells", "item_health", "item_health", "item_quad", "ammo_cells", "ammo_slugs"];
    assert_eq!(fates(MapFile::floor(), &converted), [buried; 6]);
}

#[test]
fn jedi_academys_terrain_is_ground() {
    const TERRAIN: u32 = 0x1000;
    let mut bytes = MapFile { wide: true, ..MapFile::floor() }.bytes();
    bytes[..4].copy_from_slice(b"RBSP");
    let shader = u32::from_le_bytes(bytes[16..20].try_into().unwrap()) as usize;
    bytes[shader + 68..][..4].copy_from_slice(&TERRAIN.to_le_bytes());
    route(&mut session(Level::from_bsp(&bytes).unwrap()), crate::levels::WEST, crate::levels::EAST);
}
