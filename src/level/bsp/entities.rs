//! Reads Quake 3's entities as spawns, items, jump pads, teleporters and hazards.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use super::text::EntityKeys;
use crate::level::builder::within_limit;
use crate::level::{
    Entities, Hazard, ItemSpot, Launch, LevelError, ModelId, Modes, Pad, Spawn, Switch, SwitchTeleporter, Teleporter,
    TeleporterExit, Volume,
};
use crate::math::{Bounds, Vec3};

/// The game lifts an arriving player by these, to clear the floor. In units.
const SPAWN_LIFT: f32 = 9.0;
const TELEPORT_LIFT: f32 = 1.0;
const DEADLY: f32 = 100_000.0;
/// The most `target` links that are followed. Many entities can share a name, so links can grow quadratically.
const MAX_LINKS: usize = 1 << 18;

/// A map's entities as a graph, in which each `target` key leads to the entities with that `targetname`.
pub(super) struct EntityGraph<'a> {
    pub all: Vec<&'a EntityKeys>,
    by_name: BTreeMap<String, Vec<usize>>,
    models: &'a [Bounds],
    links: Cell<usize>,
}

impl<'a> EntityGraph<'a> {
    pub fn new(records: &'a [EntityKeys], models: &'a [Bounds]) -> Self {
        let all: Vec<&EntityKeys> = records.iter().filter(|keys| keys.nonzero("notq3a").is_none()).collect();
        let mut by_name = BTreeMap::<String, Vec<usize>>::new();
        for (index, keys) in all.iter().enumerate().filter(|(_, keys)| !keys.text("targetname").is_empty()) {
            by_name.entry(keys.text("targetname").to_ascii_lowercase()).or_default().push(index);
        }
        Self { all, by_name, models, links: Cell::new(0) }
    }

    pub fn entities(&self) -> Result<Entities, LevelError> {
        let mut entities = Entities::default();
        for keys in &self.all {
            entities.spawns.extend(spawn(keys));
            entities.items.extend(item(keys));
            if keys.class().starts_with("trigger_")
                && let Some(volume) = self.volume(keys)?
            {
                self.add_trigger(keys, volume, &mut entities);
            }
            self.add_switch_teleporters(keys, &mut entities)?;
        }
        super::movers::add(self, &mut entities)?;
        within_limit(self.links.get(), MAX_LINKS, "links between its entities")?;
        Ok(entities)
    }

    /// Counts `links` against [`MAX_LINKS`]. Past the limit it returns none, so the work ends soon and the map is
    /// refused.
    pub fn follow<'b, T>(&self, links: &'b [T]) -> &'b [T] {
        self.links.set(self.links.get().saturating_add(links.len()));
        if self.links.get() > MAX_LINKS { &[] } else { links }
    }

    /// The entities that `keys` targets, as indices into `all`.
    pub fn targets(&self, keys: &EntityKeys) -> &[usize] {
        self.follow(self.by_name.get(&keys.text("target").to_ascii_lowercase()).map_or(&[], Vec::as_slice))
    }

    /// Everything that `keys` sets off, directly or through relays and delays, and after how many seconds.
    pub fn effects(&self, keys: &EntityKeys) -> Vec<(&'a EntityKeys, f32)> {
        let mut seen: BTreeSet<usize> = self.targets(keys).iter().copied().collect();
        let mut effects: Vec<(&EntityKeys, f32)> = seen.iter().map(|index| (self.all[*index], 0.0)).collect();
        let mut next = 0;
        while let Some(&(link, delay)) = effects.get(next) {
            next += 1;
            let added = match link.class() {
                "target_relay" | "trigger_multiple" => 0.0,
                // These pass it on when they reach the end of their travel.
                "func_button" | "func_door" => self.stroke_seconds(link),
                "target_delay" => link.number("delay").or(link.number("wait")).filter(|s| *s != 0.0).unwrap_or(1.0),
                _ => continue,
            };
            let fresh = self.targets(link).iter().filter(|index| seen.insert(**index));
            effects.extend(fresh.map(|index| (self.all[*index], delay + added)));
        }
        effects
    }

    fn stroke_seconds(&self, keys: &EntityKeys) -> f32 {
        let volume = self.volume(keys).ok().flatten();
        volume.and_then(|volume| super::movers::mover(self, keys, volume)).map_or(0.0, |mover| mover.stroke_seconds())
    }

    /// A trigger that teleports at once is an ordinary teleporter.
    fn add_switch_teleporters(&self, keys: &EntityKeys, entities: &mut Entities) -> Result<(), LevelError> {
        let is_button = keys.class() == "func_button";
        if !is_button && keys.class() != "trigger_multiple" {
            return Ok(());
        }
        let Some(volume) = self.volume(keys)? else { return Ok(()) };
        for (effect, delay_seconds) in self.effects(keys) {
            let is_wanted = effect.class() == "target_teleporter" && (is_button || delay_seconds > 0.0);
            let Some(teleporter) = is_wanted.then(|| self.teleporter(effect, volume)).flatten() else { continue };
            let shot = is_button && keys.nonzero("health").is_some();
            let button = is_button.then_some(volume.model);
            let switch = Switch { bounds: volume.bounds, shot, button, starts: Vec::new(), delay_seconds };
            entities.switch_teleporters.push(SwitchTeleporter { switch, exit: teleporter.exits[0] });
        }
        Ok(())
    }

    /// `None` for an entity without brushes, which the game cannot touch either.
    pub fn volume(&self, keys: &EntityKeys) -> Result<Option<Volume>, LevelError> {
        let Some(number) = keys.text("model").strip_prefix('*') else { return Ok(None) };
        let missing =
            || LevelError::Corrupt(format!("a {:.64} names model *{number:.64}, which is missing", keys.class()));
        let model: ModelId = number.trim().parse().map_err(|_| missing())?;
        let bounds = self.models.get(model as usize).ok_or_else(missing)?;
        let origin = keys.origin();
        Ok((model > 0 && !bounds.is_empty()).then(|| Volume { model, origin, bounds: bounds.moved(origin) }))
    }

    fn add_trigger(&self, keys: &EntityKeys, volume: Volume, entities: &mut Entities) {
        const SPECTATORS_ONLY: i32 = 1;
        const STARTS_OFF: i32 = 1;
        const SLOW: i32 = 16;
        let pad = |launch: Option<Launch>| launch.map(|launch| Pad { volume, launch });
        match keys.class() {
            "trigger_push" => entities.pads.extend(pad(self.arc(keys, volume.bounds.center()))),
            "trigger_teleport" if !keys.flag(SPECTATORS_ONLY) => {
                entities.teleporters.extend(self.teleporter(keys, volume))
            }
            "trigger_hurt" if !keys.flag(STARTS_OFF) => {
                let hurts_per_second = if keys.flag(SLOW) { 1.0 } else { 10.0 };
                let damage = keys.nonzero("dmg").unwrap_or(5.0).min(DEADLY);
                entities
                    .hazards
                    .extend((damage > 0.0).then_some(Hazard { volume, damage_per_second: damage * hurts_per_second }));
            }
            "trigger_multiple" => {
                for (effect, delay_seconds) in self.effects(keys) {
                    match effect.class() {
                        "target_push" if effect.text("target").is_empty() => {
                            let velocity = effect.direction() * effect.nonzero("speed").unwrap_or(1000.0);
                            entities.pads.extend(pad(Some(Launch::Velocity(velocity))));
                        }
                        "target_push" => entities.pads.extend(pad(self.arc(effect, effect.origin()))),
                        "target_teleporter" if delay_seconds <= 0.0 => {
                            entities.teleporters.extend(self.teleporter(effect, volume))
                        }
                        "target_kill" => entities.hazards.push(Hazard { volume, damage_per_second: DEADLY }),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    fn arc(&self, keys: &EntityKeys, from: Vec3) -> Option<Launch> {
        let apex = self.all[*self.targets(keys).first()?].origin();
        (apex.z > from.z).then_some(Launch::Arc { from, apex })
    }

    fn teleporter(&self, keys: &EntityKeys, volume: Volume) -> Option<Teleporter> {
        /// The game picks among this many at most.
        const MAX_EXITS: usize = 32;
        let exits = self.targets(keys).iter().take(MAX_EXITS).map(|index| {
            let position = self.all[*index].origin() + Vec3::Z * TELEPORT_LIFT;
            let view = self.all[*index].angles();
            TeleporterExit { position, pitch: view.pitch, yaw: view.yaw }
        });
        (exits.len() > 0).then(|| Teleporter { volume, exits: exits.collect() })
    }
}

/// The modes that maps name in their `gametype` keys, and whether each has teams.
pub(in crate::level) const MAP_MODES: [(&str, bool); 13] = [
    ("ffa", false),
    ("tournament", false),
    ("single", false),
    ("team", true),
    ("ctf", true),
    ("oneflag", true),
    ("obelisk", true),
    ("harvester", true),
    ("elimination", true),
    ("lms", false),
    ("dd", true),
    ("dom", true),
    ("pos", false),
];

pub(super) fn modes(keys: &EntityKeys) -> Modes {
    Modes {
        not_free: keys.nonzero("notfree").is_some(),
        not_team: keys.nonzero("notteam").is_some(),
        only: keys.text("gametype").into(),
        except: keys.text("!gametype").into(),
    }
}

fn spawn(keys: &EntityKeys) -> Option<Spawn> {
    let team = match keys.class() {
        "info_player_deathmatch" | "info_player_start" | "info_player_duel" => 0,
        // Quake 3's names, then Warsow's, Xonotic's and Jedi Academy's.
        "team_ctf_redplayer" | "team_ctf_redspawn" => 1,
        "team_ctf_blueplayer" | "team_ctf_bluespawn" => 2,
        "team_ctf_alphaplayer" | "team_ctf_alphaspawn" | "info_player_team1" | "info_player_start_red" => 1,
        "team_ctf_betaplayer" | "team_ctf_betaspawn" | "info_player_team2" | "info_player_start_blue" => 2,
        _ => return None,
    };
    Some(Spawn { position: keys.origin() + Vec3::Z * SPAWN_LIFT, yaw: keys.angles().yaw, team })
}

fn item(keys: &EntityKeys) -> Option<ItemSpot> {
    const SUSPENDED: i32 = 1;
    let class = keys.class();
    let is_pickup = ["weapon_", "item_", "ammo_", "holdable_"].iter().any(|prefix| class.starts_with(prefix));
    let is_flag = class.starts_with("team_ctf_") && class.ends_with("flag");
    // A hint to the stock bots, which nobody can pick up.
    ((is_pickup && class != "item_botroam") || is_flag).then(|| ItemSpot {
        class: class.replace("team_ctf_", "team_CTF_"),
        position: keys.origin(),
        suspended: keys.flag(SUSPENDED),
        respawn_seconds: keys.nonzero("wait"),
        modes: modes(keys),
    })
}
