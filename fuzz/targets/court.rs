//! A level with one of everything, so small that its navigation is built in a moment.

use std::sync::LazyLock;

use ringer::level::Level;
use ringer::math::Vec3;
use ringer::rules::Rules;
use ringer::session::SharedLevel;

use crate::levels::{block, v};
use crate::map_file::MapFile;

const ENTITIES: &str = "
    { 'classname' 'info_player_start' 'origin' '-60 -60 24' 'angle' '45' } // a comment
    { 'classname' 'team_CTF_bluespawn' 'origin' '0 40 24' }
    { 'classname' 'weapon_railgun' 'origin' '100 100 90' 'wait' '12' 'gametype' 'ffa team' }
    { 'classname' 'item_quad' 'origin' '0 0 70' 'spawnflags' '1' }
    { 'classname' 'item_health' 'origin' '-40 0 20' 'notteam' '1' }
    { 'classname' 'trigger_push' 'model' '*1' 'target' 'top' }
    { 'classname' 'target_position' 'targetname' 'top' 'origin' '40 40 160' }
    { 'classname' 'trigger_teleport' 'model' '*2' 'target' 'top' }
    { 'classname' 'trigger_hurt' 'model' '*1' 'origin' '0 64 0' 'dmg' '1' }
    { 'classname' 'trigger_multiple' 'model' '*2' 'origin' '-64 0 0' 'target' 'later' }
    { 'classname' 'func_button' 'model' '*3' 'target' 'later' 'health' '1' }
    { 'classname' 'target_delay' 'targetname' 'later' 'target' 'gate' 'wait' '1' }
    { 'classname' 'func_door' 'model' '*4' 'targetname' 'gate' 'team' 'pair' 'angle' '-1' }
    { 'classname' 'func_plat' 'model' '*5' 'height' '56' }
    { 'classname' 'func_train' 'model' '*6' 'target' 'here' 'speed' '90' }
    { 'classname' 'path_corner' 'targetname' 'here' 'target' 'there' 'origin' '0 -170 0' }
    { 'classname' 'path_corner' 'targetname' 'there' 'target' 'here' 'origin' '90 -170 0' 'wait' '1' }
    { 'classname' 'func_bobbing' 'model' '*7' 'height' '8' }";

pub fn map() -> MapFile {
    let row = |y| [v(-40.0, y, 0.0), v(0.0, y, 40.0), v(40.0, y, 0.0)];
    let models = vec![
        block([-128, -128, 0], [-112, -112, 8]),
        block([112, -128, 0], [128, -112, 64]),
        block([-128, 20, 30], [-120, 36, 46]),
        block([-128, 64, 0], [-48, 72, 96]),
        block([72, 0, 56], [128, 64, 64]),
        block([-32, -32, -8], [32, 32, 0]),
        block([140, -32, -8], [200, 32, 0]),
    ];
    MapFile {
        boxes: vec![block([-128, -128, -16], [128, 128, 0]), block([64, 64, 0], [128, 128, 64])],
        models,
        patch: Some([row(-90.0), row(-70.0), row(-50.0)].as_flattened().try_into().unwrap()),
        entities: ENTITIES.into(),
        visibility: vec![2, 1, 0x0203],
        wide: false,
        gravity: 600,
        foggy: false,
    }
}

/// Without navigation.
pub fn bare() -> SharedLevel {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| Level::from_bsp(&map().bytes()).unwrap());
    SharedLevel::new(LEVEL.clone())
}

/// With navigation for Quake 3's rules, in any mode.
pub static BUILT: LazyLock<SharedLevel> = LazyLock::new(bare);

pub fn cache() -> Vec<u8> {
    BUILT.navigation(&Rules::quake3()).unwrap().to_bytes(BUILT.world().level())
}

/// Where a player's origin is when standing on the floor.
pub fn spot(x: f32, y: f32) -> Vec3 {
    v(x, y, crate::levels::STAND)
}
