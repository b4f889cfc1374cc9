//! Quake 3 and OpenArena as rows of numbers.

use super::{
    GrappleRules, ItemEffect, ItemRules, MAX_WEAPONS, ModeRules, MovementRules, Powers, Rules, VitalRules, WeaponId,
    WeaponRules,
};
use crate::math::Millis;

const GAUNTLET: WeaponId = 1;
const MACHINEGUN: WeaponId = 2;
const SHOTGUN: WeaponId = 3;
const GRENADES: WeaponId = 4;
const ROCKETS: WeaponId = 5;
const LIGHTNING: WeaponId = 6;
const RAILGUN: WeaponId = 7;
const PLASMA: WeaponId = 8;
const BFG: WeaponId = 9;
const NAILGUN: WeaponId = 11;
const MINES: WeaponId = 12;
const CHAINGUN: WeaponId = 13;

fn gun(damage: f32, refire_ms: Millis, spread: f32) -> WeaponRules {
    let common = WeaponRules { pellets: 1, range: 8192.0, ammo_per_shot: 1, max_ammo: 200, ..Default::default() };
    WeaponRules { damage, refire_ms, spread, ..common }
}

fn launcher(damage: f32, refire_ms: Millis, speed: f32, splash_damage: f32, splash_radius: f32) -> WeaponRules {
    WeaponRules { speed, splash_damage, splash_radius, fuse_ms: 10_000, ..gun(damage, refire_ms, 0.0) }
}

fn lobbed(weapon: WeaponRules, bounce: f32, fuse_ms: Millis) -> WeaponRules {
    WeaponRules { gravity: 800.0, loft: 0.2, range: 800.0, bounce, fuse_ms, ..weapon }
}

type Preset = fn() -> Rules;

impl Rules {
    /// The first release's presets, by the names that rules files and the tool use.
    pub const PRESETS: [(&str, Preset); 4] = [
        ("quake3", Self::quake3),
        ("baseq3", Self::quake3),
        ("openarena", Self::openarena),
        ("unarmed", Self::unarmed),
    ];

    /// Those, and the ones that have been added since. The length of `PRESETS` is part of its type, so it cannot grow.
    pub fn presets() -> Vec<(&'static str, Preset)> {
        [&Self::PRESETS[..], &[("cpm", Self::cpm), ("character", Self::character)]].concat()
    }

    /// Quake 3 with Challenge ProMode's movement.
    pub fn cpm() -> Self {
        Self { movement: MovementRules::CPM, ..Self::quake3() }
    }

    /// A capsule that an engine's character controller moves, for a game that brings its own weapons and items.
    pub fn character() -> Self {
        Self { movement: MovementRules::CHARACTER, ..Self::unarmed() }
    }

    /// Quake 3's movement and health, for a game that brings its own weapons and items.
    pub fn unarmed() -> Self {
        Self { weapons: [None; MAX_WEAPONS], items: Vec::new(), ..Self::quake3() }
    }

    /// Quake 3 Arena, free for all.
    pub fn quake3() -> Self {
        let mut rules = Self {
            movement: MovementRules::QUAKE3,
            weapons: [None; MAX_WEAPONS],
            items: Vec::new(),
            classes: Vec::new(),
            vitals: VitalRules::default(),
            mode: ModeRules::default(),
            weapon_switch_ms: 450,
            missile_head_start_ms: 50,
            missiles_hit_previous_frame: false,
            commands_run_in_slot_order: true,
            grapple: GrappleRules::default(),
            factions: Default::default(),
        };
        rules.weapons[usize::from(GAUNTLET)] =
            Some(WeaponRules { range: 46.0, ammo_per_shot: 0, ..gun(50.0, 400, 0.0) });
        rules.add_item("weapon_gauntlet", ItemEffect::Weapon { weapon: GAUNTLET, ammo: 0 }, 5);
        rules.arm(MACHINEGUN, gun(7.0, 100, 1.4), ("machinegun", 40), ("bullets", 50));
        rules.arm(SHOTGUN, WeaponRules { pellets: 11, ..gun(10.0, 1000, 4.9) }, ("shotgun", 10), ("shells", 10));
        let grenades = lobbed(launcher(100.0, 800, 700.0, 100.0, 150.0), 0.65, 2500);
        rules.arm(GRENADES, grenades, ("grenadelauncher", 10), ("grenades", 5));
        rules.arm(ROCKETS, launcher(100.0, 800, 900.0, 100.0, 120.0), ("rocketlauncher", 10), ("rockets", 5));
        rules.arm(LIGHTNING, WeaponRules { range: 768.0, ..gun(8.0, 50, 0.0) }, ("lightning", 100), ("lightning", 60));
        rules.arm(RAILGUN, gun(100.0, 1500, 0.0), ("railgun", 10), ("slugs", 10));
        rules.arm(PLASMA, launcher(20.0, 100, 2000.0, 15.0, 20.0), ("plasmagun", 50), ("cells", 30));
        rules.arm(BFG, launcher(100.0, 200, 2000.0, 100.0, 120.0), ("bfg", 20), ("bfg", 15));
        for (class, amount, limit) in [("_small", 5, 200), ("", 25, 100), ("_large", 50, 100), ("_mega", 100, 200)] {
            rules.add_item(&format!("item_health{class}"), ItemEffect::Health { amount, limit }, 35);
        }
        for (class, amount) in [("shard", 5), ("combat", 50), ("body", 100)] {
            rules.add_item(&format!("item_armor_{class}"), ItemEffect::Armor { amount, limit: 200 }, 25);
        }
        for (class, powers) in [
            ("item_quad", Powers::DAMAGE),
            ("item_enviro", Powers::PROTECTION),
            ("item_haste", Powers::HASTE),
            ("item_invis", Powers::INVISIBILITY),
            ("item_regen", Powers::REGENERATION),
            ("item_flight", Powers::FLIGHT),
        ] {
            rules.add_item(class, ItemEffect::Powerup { powers, duration_ms: 30_000 }, 120);
        }
        rules.add_item("holdable_medkit", ItemEffect::Holdable { heals_to: 125, escapes: false }, 60);
        rules.add_item("holdable_teleporter", ItemEffect::Holdable { heals_to: 0, escapes: true }, 60);
        rules
    }

    /// OpenArena 0.8.8, free for all.
    pub fn openarena() -> Self {
        let mut rules = Self { movement: MovementRules::OPENARENA, ..Self::quake3() };
        let nails = WeaponRules { pellets: 15, spread: 3.5, ..launcher(20.0, 1000, 1455.0, 0.0, 0.0) };
        rules.arm(NAILGUN, nails, ("nailgun", 10), ("nails", 20));
        let mines = lobbed(launcher(0.0, 800, 700.0, 100.0, 150.0), 0.0, 3000);
        rules.arm(MINES, mines, ("prox_launcher", 5), ("mines", 10));
        rules.arm(CHAINGUN, gun(7.0, 30, 4.2), ("chaingun", 80), ("belt", 100));
        rules
    }

    fn arm(&mut self, weapon: WeaponId, numbers: WeaponRules, pickup: (&str, i32), ammo: (&str, i32)) {
        self.weapons[usize::from(weapon)] = Some(numbers);
        self.add_item(&format!("weapon_{}", pickup.0), ItemEffect::Weapon { weapon, ammo: pickup.1 }, 5);
        self.add_item(&format!("ammo_{}", ammo.0), ItemEffect::Ammo { weapon, amount: ammo.1 }, 40);
    }

    fn add_item(&mut self, class: &str, effect: ItemEffect, respawn_seconds: Millis) {
        self.items.push(ItemRules { class: class.into(), effect, respawn_ms: respawn_seconds * 1000 });
    }
}
