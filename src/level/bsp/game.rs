//! Tells a map of another game from one of Quake 3's, where both have the same format.

use crate::level::ItemSpot;

/// Items that Quake 3 lacks: those of Nexuiz and Xonotic, then those of Warsow and Warfork.
const FOREIGN_ITEMS: &str = "item_cells item_rockets item_bullets item_shells item_strength item_invincible \
    item_armor1 item_armor25 item_armor_small item_armor_medium item_armor_big item_armor_large item_armor_mega \
    item_health1 item_health25 item_health100 item_health_medium item_health_big \
    weapon_uzi weapon_nex weapon_vortex weapon_electro weapon_crylink weapon_hagar weapon_mortar weapon_devastator \
    item_armor_ga item_armor_ya item_armor_ra item_health_ultra item_warshell item_ammopack \
    weapon_riotgun weapon_lasergun weapon_electrobolt ammo_riotgun ammo_lasergun ammo_electrobolt";
/// A Quake 3 map that was converted from another game may keep a few, so it takes one item in this many.
const ONE_IN: usize = 5;

pub(super) fn has_foreign_items(items: &[ItemSpot]) -> bool {
    let foreign = items.iter().filter(|item| FOREIGN_ITEMS.split(' ').any(|class| class == item.class)).count();
    foreign > 0 && ONE_IN * foreign >= items.len()
}
