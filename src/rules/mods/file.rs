//! A mod from a TOML file: a built-in mod, and what differs from it. `docs/mod-files.md` describes the format.

use super::built_in::{FILES, ROOT};
use super::{
    DeathMeans, MAX_WORD_BYTES, MOD_NUMBERS, Mod, ModEvent, ModMode, ModObjective, ModPowerup, PersistantSlots,
    STATE_SLOTS, StatSlots,
};
use crate::rules::fields::{Field, Slot};
use crate::rules::file::{RulesError, read_document, read_rules};
use crate::rules::section::{Section, TomlResult};
use crate::rules::{MAX_WEAPONS, Powers, Rules, WeaponId};

const EVENTS: [(&str, ModEvent); 10] = [
    ("footstep", ModEvent::Footstep),
    ("land", ModEvent::Land),
    ("pad", ModEvent::Pad),
    ("jump", ModEvent::Jump),
    ("pickup", ModEvent::Pickup),
    ("fire", ModEvent::Fire),
    ("teleport", ModEvent::Teleport),
    ("explosion", ModEvent::Explosion),
    ("pain", ModEvent::Pain),
    ("death", ModEvent::Death),
];

const CAUSES: [(&str, DeathMeans); 9] = [
    ("unknown", DeathMeans::Unknown),
    ("fall", DeathMeans::Fall),
    ("lava", DeathMeans::Lava),
    ("slime", DeathMeans::Slime),
    ("drowning", DeathMeans::Drowning),
    ("crushing", DeathMeans::Crushing),
    ("telefrag", DeathMeans::Telefrag),
    ("hazard", DeathMeans::Hazard),
    ("suicide", DeathMeans::Suicide),
];

const OBJECTIVES: [(&str, ModObjective); 7] = [
    ("none", ModObjective::None),
    ("two_flags", ModObjective::TwoFlags),
    ("one_flag", ModObjective::OneFlag),
    ("obelisks", ModObjective::Obelisks),
    ("skulls", ModObjective::Skulls),
    ("points", ModObjective::Points),
    ("kept_flag", ModObjective::KeptFlag),
];

const POWERUPS: [(&str, ModPowerup); 15] = [
    ("unknown", ModPowerup::Unknown),
    ("damage", ModPowerup::Power(Powers::DAMAGE)),
    ("protection", ModPowerup::Power(Powers::PROTECTION)),
    ("haste", ModPowerup::Power(Powers::HASTE)),
    ("invisibility", ModPowerup::Power(Powers::INVISIBILITY)),
    ("regeneration", ModPowerup::Power(Powers::REGENERATION)),
    ("flight", ModPowerup::Power(Powers::FLIGHT)),
    ("scout", ModPowerup::Power(Powers::HASTE.union(Powers::NO_ARMOR))),
    ("double_damage", ModPowerup::Power(Powers::DOUBLE_DAMAGE)),
    ("toughness", ModPowerup::Power(Powers::TOUGHNESS)),
    ("resupply", ModPowerup::Power(Powers::RESUPPLY)),
    ("invulnerability", ModPowerup::Power(Powers::INVULNERABILITY)),
    ("red_flag", ModPowerup::RedFlag),
    ("blue_flag", ModPowerup::BlueFlag),
    ("neutral_flag", ModPowerup::NeutralFlag),
];

/// A name that is short enough for a cvar or the console.
fn word(section: &mut Section, key: &'static str) -> TomlResult<Option<String>> {
    match section.name(key)? {
        Some(word) if word.len() > MAX_WORD_BYTES || word.contains(char::is_control) => {
            Err(section.fault(key, format_args!("must be one line of at most {MAX_WORD_BYTES} bytes")))
        }
        word => Ok(word.map(String::from)),
    }
}

/// Replaces what `list` has from the table's `first` on, as inserting into a C enum does.
fn replace_from<T: Default>(
    section: &mut Section,
    (key, limit): (&'static str, usize),
    list: &mut Vec<T>,
    new: Vec<T>,
) -> TomlResult {
    let first = section.index("first", limit)?.unwrap_or_default();
    section.require(&["first", key])?;
    if first + new.len() > limit {
        return Err(section.fault(key, format_args!("goes past {}, the highest number in Quake 3", limit - 1)));
    }
    list.resize_with(first, T::default);
    list.extend(new);
    Ok(())
}

fn weapons(section: &mut Section, game: &mut Mod) -> TomlResult {
    let ignored = section.indices("ignored", MAX_WEAPONS)?;
    if section.has("ignored") {
        game.ignored_weapons = ignored.iter().fold(0, |bits, weapon| bits | 1 << weapon);
    }
    let commands = section.names("commands")?;
    if commands.len() > MOD_NUMBERS {
        return Err(section.fault("commands", format_args!("may have at most {MOD_NUMBERS} entries")));
    }
    if section.has("commands") {
        game.arming_commands = commands.into_iter().map(String::from).collect();
    }
    Ok(())
}

/// Each key replaces the numbers of its kind of event. A number that it takes from another kind is no longer that.
fn events(section: &mut Section, game: &mut Mod) -> TomlResult {
    section.fields(vec![Field::new("entity_type", Slot::Count(&mut game.event_entity_type), 1.0..=255.0)])?;
    let mut given = [None; MOD_NUMBERS];
    for (key, event) in EVENTS {
        for number in section.indices(key, MOD_NUMBERS)? {
            if let Some((other, _)) = given[number].replace((key, event)) {
                return Err(section.fault(key, format_args!("has {number}, as {other} has")));
            }
        }
        for inherited in game.events.iter_mut().filter(|kind| section.has(key) && **kind == Some(event)) {
            *inherited = None;
        }
    }
    for (kind, given) in game.events.iter_mut().zip(given) {
        *kind = given.map(|(_, event)| event).or(*kind);
    }
    Ok(())
}

fn slot<'a>(name: &'static str, value: &'a mut u32) -> Field<'a> {
    Field::new(name, Slot::Count(value), 1.0..=(STATE_SLOTS - 1) as f32)
}

fn persistant(section: &mut Section, slots: &mut PersistantSlots) -> TomlResult {
    section.fields(vec![
        slot("team", &mut slots.team),
        slot("spawn_count", &mut slots.spawn_count),
        slot("attacker", &mut slots.attacker),
        slot("captures", &mut slots.captures),
    ])
}

fn stats(section: &mut Section, stats: &mut StatSlots) -> TomlResult {
    // Slots that a file states are exact, unless it says otherwise.
    stats.may_shift = section.flag("may_shift")?;
    section.fields(vec![
        slot("holdable", &mut stats.holdable),
        slot("weapons", &mut stats.weapons),
        slot("armor", &mut stats.armor),
        slot("max_health", &mut stats.max_health),
    ])?;
    if stats.may_shift && [stats.weapons, stats.armor, stats.max_health].contains(&(STATE_SLOTS as u32 - 1)) {
        return Err(section.fault("may_shift", "would move a stat past the last slot"));
    }
    Ok(())
}

/// `seen` holds the game types that the file has named so far.
fn mode(section: &mut Section, modes: &mut Vec<ModMode>, seen: &mut Vec<u32>) -> TomlResult {
    let gametype = section.index("gametype", MOD_NUMBERS)?.unwrap_or_default() as u32;
    let name = word(section, "name")?.unwrap_or_default();
    let objective = section.choice("objective", &OBJECTIVES)?.unwrap_or(ModObjective::None);
    let mut mode = ModMode { gametype, name, teams: false, items: true, elimination: false, objective };
    section.fields(vec![
        Field::switch("teams", &mut mode.teams),
        Field::switch("items", &mut mode.items),
        Field::switch("elimination", &mut mode.elimination),
    ])?;
    section.require(&["gametype", "name"])?;
    if seen.contains(&gametype) {
        return Err(section.fault("gametype", format_args!("is {gametype}, as an earlier mode's is")));
    }
    seen.push(gametype);
    modes.retain(|inherited| inherited.gametype != gametype);
    modes.push(mode);
    Ok(())
}

fn read_changes(file: &mut Section, game: &mut Mod) -> TomlResult {
    game.name = word(file, "name")?.unwrap_or_default();
    game.detect = None;
    file.fields(vec![Field::switch("openarena_cvars", &mut game.openarena_cvars)])?;
    file.table("detect", |section| {
        let cvar = word(section, "cvar")?.unwrap_or_default();
        game.detect = Some((cvar, word(section, "starts_with")?.unwrap_or_default()));
        section.require(&["cvar"])
    })?;
    file.table("rules", |section| read_rules(section, &mut game.rules, false))?;
    file.table("items", |section| {
        let classes = section.names("classes")?.into_iter().map(String::from).collect();
        replace_from(section, ("classes", MOD_NUMBERS), &mut game.items, classes)
    })?;
    file.table("weapons", |section| weapons(section, game))?;
    file.table("events", |section| events(section, game))?;
    file.table("stats", |section| stats(section, &mut game.stats))?;
    file.table("persistant", |section| persistant(section, &mut game.persistant))?;
    file.table("powerups", |section| {
        let kinds = section.choices("kinds", &POWERUPS)?;
        replace_from(section, ("kinds", STATE_SLOTS), &mut game.powerups, kinds)
    })?;
    file.table("deaths", |section| {
        let weapons = (MAX_WEAPONS, |number| DeathMeans::Weapon(number as WeaponId));
        let causes = section.choices_or_indices("causes", &CAUSES, weapons)?;
        replace_from(section, ("causes", MOD_NUMBERS), &mut game.deaths, causes)
    })?;
    let mut seen = Vec::new();
    file.tables("mode", |section| mode(section, &mut game.modes, &mut seen))?;
    file.require(&["name"])
}

impl Mod {
    fn blank() -> Self {
        Self {
            name: String::new(),
            detect: None,
            openarena_cvars: false,
            rules: Rules::unarmed(),
            items: Vec::new(),
            ignored_weapons: 0,
            arming_commands: Vec::new(),
            event_entity_type: 0,
            events: [None; MOD_NUMBERS],
            stats: StatSlots::default(),
            persistant: PersistantSlots::default(),
            powerups: Vec::new(),
            deaths: Vec::new(),
            modes: Vec::new(),
        }
    }

    pub fn from_toml(bytes: &[u8]) -> Result<Self, RulesError> {
        let mut game = Self::blank();
        read_document(bytes, |file| {
            let base = file.choice("based_on", &FILES)?.unwrap_or(ROOT);
            if bytes != ROOT.as_bytes() {
                game = Self::from_toml(base.as_bytes()).map_err(|error| file.fault("based_on", error))?;
            }
            read_changes(file, &mut game)
        })?;
        Ok(game)
    }

    /// The built-in mods, in the order in which to try detecting them. The last fits any game.
    pub fn built_in(index: usize) -> Option<Result<Self, RulesError>> {
        FILES.get(index).map(|(_, text)| Self::from_toml(text.as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(name: &str) -> Mod {
        Mod::built_in(FILES.iter().position(|file| file.0 == name).unwrap()).unwrap().unwrap()
    }

    fn error(text: &str) -> String {
        Mod::from_toml(text.as_bytes()).unwrap_err().to_string()
    }

    #[test]
    fn each_built_in_file_has_its_name_and_only_the_last_fits_any_game() {
        for (index, (name, _)) in FILES.iter().enumerate() {
            assert_eq!(named(name).name, *name);
            assert_eq!(named(name).detect.is_none(), index == FILES.len() - 1);
        }
    }

    #[test]
    fn the_three_games_have_their_presets_and_numbers() {
        let grapple = crate::rules::GrappleRules { weapon: 10, hook_speed: 800.0, pull_speed: 800.0 };
        assert_eq!(named("quake3").rules, Rules { grapple, ..Rules::quake3() });
        let mut openarena = named("openarena").rules;
        let added = openarena.items.split_off(Rules::openarena().items.len());
        assert_eq!((openarena, added.len()), (Rules { grapple, ..Rules::openarena() }, 6));
        assert_eq!(added[0].effect, crate::rules::ItemEffect::Bomb { damage: 400, radius: 720.0 });
        assert_eq!(named("quake3").items.len(), 36);
        assert_eq!(named("teamarena").items[46], "team_CTF_neutralflag");
        assert_eq!(named("openarena").items[60], "team_dom_pointBlue");
        assert_eq!(named("openarena").deaths[19], DeathMeans::Fall);
        assert_eq!(named("openarena").deaths[24], DeathMeans::Weapon(13));
    }

    #[test]
    fn one_number_means_different_things_in_different_mods() {
        assert!(named("ratmod").mode(13).teams && !named("oax").mode(13).teams);
        assert_eq!(named("oax").events[83..=89], [Some(ModEvent::Footstep); 7]);
        assert_eq!(named("ratmod").events[83], None);
        assert_eq!(named("invasion").events[60], Some(ModEvent::Pain));
        assert_eq!(named("invasion").events[56], None);
        assert_eq!(named("invasion").events[1], Some(ModEvent::Footstep));
    }

    #[test]
    fn a_game_type_that_no_file_has_is_a_team_game() {
        assert!(named("quake3").mode(40).teams);
    }

    #[test]
    fn a_list_replaces_the_rest_of_the_inherited_one() {
        let game = Mod::from_toml(b"name = 'x'\nitems = { first = 3, classes = ['item_cake'] }").unwrap();
        assert_eq!(game.items, ["", "item_armor_shard", "item_armor_combat", "item_cake"]);
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        assert_eq!(error(""), "line 1: name is missing");
        assert!(error("name = 'x'\nbased_on = 'openarnea'").ends_with("did you mean openarena?"));
        assert_eq!(error("name = 'x'\n[events]\njump = [9]\nfire = [9]"), "line 4: events.fire has 9, as jump has");
        assert!(error("name = 'x'\n[stats]\narmor = 16").starts_with("line 3: stats.armor is 16"));
        assert!(error("name = 'x'\n[stats]\narmor = 15\nmay_shift = true").contains("past the last slot"));
        assert!(error("name = 'x'\n[deaths]\nfirst = 255\ncauses = [1, 2]").contains("goes past 255"));
        assert!(error("name = 'x'\n[[rules.weapon]]\nnumber = 5\nsped = 1").ends_with("did you mean speed?"));
        assert!(error("name = 'x'\n[[mode]]\ngametype = 5").ends_with("mode.name is missing"));
    }
}
