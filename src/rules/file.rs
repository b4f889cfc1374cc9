//! Rules from a TOML file: a preset, and what differs from it. `docs/rules.md` describes the format.

use toml::de::DeTable;

use super::fields::{Field, HULL_SIZES, MAX_ITEMS, Slot};
use super::section::{Section, TomlFault, TomlResult};
use super::{
    BodyShape, ItemEffect, ItemRules, MAX_CLASSES, MAX_TEAMS, MAX_WEAPONS, MovementKind, MovementRules, Powers, Rules,
    WeaponId, WeaponRules,
};
use crate::math::{Axes, UNITS_PER_METRE};
use crate::text::Document;

const MAX_FILE_BYTES: usize = 1 << 20;

const EFFECTS: [(&str, ItemEffect); 9] = [
    ("health", ItemEffect::Health { amount: 0, limit: 0 }),
    ("armor", ItemEffect::Armor { amount: 0, limit: 0 }),
    ("weapon", ItemEffect::Weapon { weapon: 0, ammo: 0 }),
    ("ammo", ItemEffect::Ammo { weapon: 0, amount: 0 }),
    ("powerup", ItemEffect::Powerup { powers: Powers::empty(), duration_ms: 0 }),
    ("holdable", ItemEffect::Holdable { heals_to: 0, escapes: false }),
    ("rune", ItemEffect::Rune { powers: Powers::empty() }),
    ("bomb", ItemEffect::Bomb { damage: 0, radius: 0.0 }),
    ("shield", ItemEffect::Shield { duration_ms: 0 }),
];

const POWERS: [(&str, Powers); 11] = [
    ("damage", Powers::DAMAGE),
    ("protection", Powers::PROTECTION),
    ("haste", Powers::HASTE),
    ("invisibility", Powers::INVISIBILITY),
    ("regeneration", Powers::REGENERATION),
    ("flight", Powers::FLIGHT),
    ("double_damage", Powers::DOUBLE_DAMAGE),
    ("toughness", Powers::TOUGHNESS),
    ("resupply", Powers::RESUPPLY),
    ("no_armor", Powers::NO_ARMOR),
    ("invulnerability", Powers::INVULNERABILITY),
];

const SHAPES: [(&str, BodyShape); 3] =
    [("box", BodyShape::Box), ("cylinder", BodyShape::Cylinder), ("capsule", BodyShape::Capsule)];
const MODELS: [(&str, MovementKind); 2] = [("quake3", MovementKind::Quake3), ("kinematic", MovementKind::Kinematic)];

/// Why a rules file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct RulesError {
    pub line: usize,
    pub cause: String,
}

fn movement(section: &mut Section, rules: &mut MovementRules) -> TomlResult {
    let hull = &mut rules.hull;
    let (least, most) = HULL_SIZES.into_inner();
    let mut half_width = hull.max.x;
    section.fields(vec![
        Field::new("half_width", Slot::Length(&mut half_width), least / 2.0..=most / 2.0),
        Field::new("bottom", Slot::Length(&mut hull.min.z), -most..=0.0),
    ])?;
    hull.min.x = -half_width;
    hull.min.y = -half_width;
    hull.max.x = half_width;
    hull.max.y = half_width;
    let tops = (hull.min.z + least).max(1.0)..=hull.min.z + most;
    section.fields(vec![Field::new("top", Slot::Length(&mut hull.max.z), tops.clone())])?;
    section.fields(rules.fields())?;
    rules.shape = section.choice("shape", &SHAPES)?.unwrap_or(rules.shape);
    rules.model = section.choice("model", &MODELS)?.unwrap_or(rules.model);
    let mut slope_limit = 0.0;
    section.fields(vec![Field::new("slope_limit", Slot::Number(&mut slope_limit), 0.0..=84.0)])?;
    if section.has("slope_limit") && section.has("min_ground_normal") {
        return Err(section.fault("slope_limit", "and min_ground_normal say the same thing, so give only one"));
    } else if section.has("slope_limit") {
        // A ramp at exactly the limit counts, whatever the rounding.
        rules.min_ground_normal = libm::cosf(slope_limit.to_radians()) - 1e-3;
    }
    section.refuse_others()?;
    if rules.no_crouch {
        rules.crouch_top = rules.crouch_top.min(rules.hull.max.z).max(rules.hull.min.z + 1.0);
        rules.crouch_eye_height = rules.crouch_eye_height.min(rules.hull.max.z).max(rules.hull.min.z);
    }

    // A new box may not hold the heights that the file has left as they were.
    let mut top = rules.hull.max.z;
    for field in [Field::new("top", Slot::Length(&mut top), tops)].iter().chain(&rules.fields()) {
        field.check_held(section.scale.unwrap_or(1.0)).map_err(|words| section.fault(field.name, words))?;
    }
    rules.check().map_err(|words| section.fault("", words))
}

/// `seen` has a bit for each weapon that the file has named so far.
fn weapon(section: &mut Section, rules: &mut Rules, seen: &mut u32) -> TomlResult {
    section.require(&["number"])?;
    let number = section.index("number", MAX_WEAPONS)?.unwrap_or_default();
    if std::mem::replace(seen, *seen | 1 << number) & 1 << number != 0 {
        return Err(section.fault("number", format_args!("is {number}, as an earlier weapon's is")));
    }
    if section.flag("remove")? {
        rules.weapons[number].take().ok_or_else(|| section.fault("number", "names no weapon of the preset"))?;
        rules.items.retain(|item| item.effect.weapon() != Some(number as WeaponId));
        return Ok(());
    }
    let is_new = rules.weapons[number].is_none();
    section.fields(rules.weapons[number].get_or_insert_with(WeaponRules::plain).fields())?;
    section.require(if is_new { &["damage", "range"] } else { &[] })
}

fn weapon_reference(section: &mut Section, rules: &Rules, weapon: &mut WeaponId) -> TomlResult {
    let Some(number) = section.index("weapon", MAX_WEAPONS)? else { return Ok(()) };
    *weapon = number as WeaponId;
    let missing = || section.fault("weapon", format_args!("is {number}, but the rules have no such weapon"));
    rules.weapon(*weapon).map(drop).ok_or_else(missing)
}

fn read_powers(section: &mut Section, powers: &mut Powers) -> TomlResult {
    let listed = section.choices("powers", &POWERS)?;
    *powers = if section.has("powers") { listed.into_iter().collect() } else { *powers };
    Ok(())
}

/// Reads the keys that an effect has, and names those that a new one cannot do without.
fn effect(section: &mut Section, rules: &Rules, effect: &mut ItemEffect) -> TomlResult<&'static [&'static str]> {
    match effect {
        ItemEffect::Health { amount, limit } | ItemEffect::Armor { amount, limit } => {
            section.fields(vec![Field::amount("amount", amount), Field::amount("limit", limit)])?;
            Ok(&["amount", "limit"])
        }
        ItemEffect::Weapon { weapon, ammo: amount } | ItemEffect::Ammo { weapon, amount } => {
            weapon_reference(section, rules, weapon)?;
            section.fields(vec![Field::amount("amount", amount)])?;
            Ok(&["weapon", "amount"])
        }
        ItemEffect::Powerup { powers, duration_ms } => {
            read_powers(section, powers)?;
            section.fields(vec![Field::wait("duration_ms", duration_ms)])?;
            Ok(&["powers", "duration_ms"])
        }
        ItemEffect::Holdable { heals_to, escapes } => {
            section.fields(vec![Field::amount("limit", heals_to), Field::switch("escapes", escapes)])?;
            Ok(&[])
        }
        ItemEffect::Rune { powers } => {
            read_powers(section, powers)?;
            Ok(&["powers"])
        }
        ItemEffect::Bomb { damage, radius } => {
            section.fields(vec![Field::amount("amount", damage), Field::distance("radius", radius)])?;
            Ok(&["amount", "radius"])
        }
        ItemEffect::Shield { duration_ms } => {
            section.fields(vec![Field::wait("duration_ms", duration_ms)])?;
            Ok(&["duration_ms"])
        }
    }
}

/// `seen` holds the classes that the file has named so far.
fn item(section: &mut Section, rules: &mut Rules, seen: &mut Vec<String>) -> TomlResult {
    section.require(&["class_name"])?;
    let class = section.name("class_name")?.unwrap_or_default();
    if seen.iter().any(|earlier| earlier.eq_ignore_ascii_case(class)) {
        return Err(section.fault("class_name", format_args!("is {class:?}, as an earlier item's is")));
    }
    seen.push(class.into());
    let kind = rules.item_named(class).map(usize::from);
    if section.flag("remove")? {
        rules.items.remove(kind.ok_or_else(|| section.fault("class_name", "names no item of the preset"))?);
        return Ok(());
    }
    section.require(if kind.is_none() { &["effect", "respawn_ms"] } else { &[] })?;
    let blank = || ItemRules { class: class.into(), effect: EFFECTS[0].1, respawn_ms: 0 };
    let mut item = kind.map_or_else(blank, |kind| rules.items[kind].clone());
    let is_other = |named: &ItemEffect| std::mem::discriminant(named) != std::mem::discriminant(&item.effect);
    let fresh = section.choice("effect", &EFFECTS)?.filter(|named| kind.is_none() || is_other(named));
    item.effect = fresh.unwrap_or(item.effect);
    section.fields(vec![Field::wait("respawn_ms", &mut item.respawn_ms)])?;
    let needed = effect(section, rules, &mut item.effect)?;
    section.require(if fresh.is_some() { needed } else { &[] })?;
    match kind {
        Some(kind) => rules.items[kind] = item,
        None if rules.items.len() < MAX_ITEMS => rules.items.push(item),
        None => {
            return Err(section.fault("class_name", format_args!("is one more than the {MAX_ITEMS} that rules hold")));
        }
    }
    Ok(())
}

/// Reads a player class. It defaults to the file's common movement, and to every weapon.
fn class(section: &mut Section, rules: &mut Rules) -> TomlResult {
    section.require(&["number"])?;
    let next = rules.classes.len() + 1;
    if section.index("number", MAX_CLASSES)? != Some(next) {
        return Err(section.fault("number", format_args!("must be {next}, since classes count up from 1")));
    }
    let mut class = rules.class(0);
    let weapons = section.indices("weapons", MAX_WEAPONS)?;
    if let Some(missing) = weapons.iter().find(|number| rules.weapons[**number].is_none()) {
        return Err(section.fault("weapons", format_args!("has {missing}, but the rules have no such weapon")));
    }
    if section.has("weapons") {
        class.weapons = weapons.iter().fold(0, |bits, number| bits | 1 << number);
    }
    section.table("movement", |section| movement(section, &mut class.movement))?;
    rules.classes.push(class);
    Ok(())
}

/// Reads a preset, if the table names one, and the changes to it. Without one the changes are to `rules` as they are.
pub(super) fn read_rules(file: &mut Section, rules: &mut Rules, needs_preset: bool) -> TomlResult {
    if let Some(preset) = file.choice("preset", &Rules::presets())? {
        *rules = preset();
    }
    let mut units_per_metre = UNITS_PER_METRE;
    file.fields(vec![Field::new("units_per_metre", Slot::Number(&mut units_per_metre), Axes::UNITS_PER_METRE_RANGE)])?;
    file.scale = file.has("units_per_metre").then_some(UNITS_PER_METRE / units_per_metre);
    file.require(if needs_preset { &["preset"] } else { &[] })?;

    file.table("movement", |section| movement(section, &mut rules.movement))?;
    file.table("vitals", |section| section.fields(rules.vitals.fields()))?;
    file.table("timing", |section| section.fields(rules.timing_fields()))?;
    file.table("mode", |section| {
        let mode = &mut rules.mode;
        mode.name = section.name("name")?.unwrap_or(&mode.name).into();
        section.fields(vec![
            Field::switch("teams", &mut mode.teams),
            Field::switch("friendly_fire", &mut mode.friendly_fire),
            Field::switch("elimination", &mut mode.elimination),
            Field::switch("no_self_damage", &mut mode.no_self_damage),
        ])
    })?;
    file.table("grapple", |section| {
        let grapple = &mut rules.grapple;
        let is_new = grapple.pull_speed == 0.0;
        grapple.weapon = section.index("weapon", MAX_WEAPONS)?.map_or(grapple.weapon, |number| number as WeaponId);
        section.fields(grapple.fields())?;
        section.require(if is_new { &["weapon", "hook_speed", "pull_speed"] } else { &[] })
    })?;
    let mut factions = 0;
    file.tables("faction", |section| {
        factions += 1;
        if factions > MAX_TEAMS {
            return Err(section.fault("team", format_args!("is one more than the {MAX_TEAMS} that there can be")));
        }
        rules.factions.read(section)
    })?;
    let mut weapons = 0;
    let mut items = Vec::new();
    file.tables("weapon", |section| weapon(section, rules, &mut weapons))?;
    file.tables("item", |section| item(section, rules, &mut items))?;
    file.tables("class", |section| class(section, rules))
}

/// Parses a file, and has `read` take the keys of its top level. Any other key is an error.
pub(super) fn read_document(bytes: &[u8], read: impl FnOnce(&mut Section) -> TomlResult) -> Result<(), RulesError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(RulesError { line: 1, cause: "the file has over a megabyte, which no rules need".into() });
    }
    let text = Document::new(bytes);
    let table = DeTable::parse(&text.0).map_err(|error| text.fault(&error)).map_err(|(at, why)| TomlFault(at, why));
    let read = table.and_then(|table| Section::top(table.get_ref()).read_whole(read));
    read.map_err(|TomlFault(byte, cause)| RulesError { line: text.line_at(byte), cause: format!("{cause:.900}") })
}

impl Rules {
    pub fn from_toml(bytes: &[u8]) -> Result<Self, RulesError> {
        let mut rules = Self::unarmed();
        read_document(bytes, |file| read_rules(file, &mut rules, true))?;
        Ok(rules)
    }
}
