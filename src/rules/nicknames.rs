//! What Quake 3's and OpenArena's players call things. Any other item goes by the words of its class.

/// The spoken names of an item's class, in lower case. The first is the one that bots use.
pub fn nicknames(class: &str) -> &'static [&'static str] {
    match class {
        "item_armor_body" => &["red armor", "ra", "red armour", "heavy armor", "body armor", "armor", "armour"],
        "item_armor_combat" => &["yellow armor", "ya", "yellow armour", "armor", "armour"],
        "item_armor_shard" => &["shards", "shard", "armor shards", "armour shards"],
        "item_health_mega" => &["mega", "mh", "mega health", "megahealth"],
        "item_health" | "item_health_large" => &["health", "hp"],
        "item_health_small" => &["bubbles", "small health"],
        "item_quad" => &["quad", "qd", "quad damage", "powerup"],
        "item_enviro" => &["suit", "bs", "battle suit", "battlesuit", "powerup"],
        "item_haste" => &["haste", "speed", "powerup"],
        "item_invis" => &["invis", "invisibility", "powerup"],
        "item_regen" => &["regen", "regeneration", "powerup"],
        "holdable_medkit" => &["medkit", "med kit"],
        "holdable_teleporter" => &["personal teleporter"],
        "weapon_machinegun" => &["machinegun", "mg", "machine gun"],
        "weapon_shotgun" => &["shotgun", "sg", "shotty"],
        "weapon_grenadelauncher" => &["grenade launcher", "gl", "grenades", "nades", "grenade"],
        "weapon_rocketlauncher" => &["rocket launcher", "rl", "rockets", "rocket"],
        "weapon_lightning" => &["lightning gun", "lg", "lightning", "shaft"],
        "weapon_railgun" => &["rail", "rg", "railgun", "rail gun"],
        "weapon_plasmagun" => &["plasma gun", "pg", "plasma", "plasmagun"],
        "weapon_nailgun" => &["nailgun", "ng", "nail gun"],
        "weapon_prox_launcher" => &["prox launcher", "prox", "mines"],
        "weapon_chaingun" => &["chaingun", "cg", "chain gun"],
        "ammo_rockets" => &["rocket ammo"],
        "ammo_grenades" => &["grenade ammo"],
        "ammo_lightning" => &["lightning ammo", "lg ammo"],
        "ammo_slugs" => &["slugs", "rail ammo"],
        "ammo_bfg" => &["bfg ammo"],
        _ => &[],
    }
}
