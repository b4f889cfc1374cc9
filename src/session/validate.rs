//! Checks what the host passes in, and puts a snapshot into an order that does not depend on the host's.

use super::{MAX_PATHS, MAX_PLAYERS, SessionError, Settings};
use crate::frame::{Event, EventKind, Objective, Player, PlayerId, Snapshot};
use crate::level::{Level, MAX_SMOKE};
use crate::math::{Bounds, Millis, Vec3};
use crate::nav::AreaCosts;
use crate::rules::{ItemKind, MAX_WEAPONS, Rules, WeaponId};

/// No position or velocity is larger, so that their squares and sums stay exact enough.
pub const LARGEST: f32 = 1e7;
const LATEST: Millis = 1 << 52;
/// The longest order, wait or stay.
pub const DAY_MS: Millis = crate::rules::fields::MAX_WAIT_MS as Millis;
/// Of each of missiles, items, movers and events.
const MAX_ENTITIES: usize = 65_536;
const MAX_OBJECTIVES: usize = 4096;
/// Of a name, a line of chat, or an event's payload, in bytes.
const LONGEST_TEXT: usize = 65_536;
const MAX_VITALS: u32 = 1_000_000;

type Validity = Result<(), SessionError>;

fn require(holds: bool, message: impl FnOnce() -> String) -> Validity {
    if holds { Ok(()) } else { Err(SessionError::Invalid(message())) }
}

pub fn check_settings(settings: &Settings) -> Validity {
    let Settings { max_players, max_paths, path_budget, rebuild_budget, .. } = *settings;
    require((1..=MAX_PLAYERS).contains(&max_players), || {
        format!("max_players must be from 1 to {MAX_PLAYERS}, not {max_players}")
    })?;
    require(max_paths <= MAX_PATHS, || format!("max_paths must be at most {MAX_PATHS}, not {max_paths}"))?;
    require(path_budget > 0 && rebuild_budget > 0, || "path_budget and rebuild_budget must be above 0".into())
}

pub fn check_point(what: impl std::fmt::Display, point: Vec3) -> Validity {
    require(point.abs().cmple(Vec3::splat(LARGEST)).all(), || {
        format!("{what} must be finite and within {LARGEST} of zero, not {point}")
    })
}

pub fn check_bounds(what: &str, bounds: Bounds) -> Validity {
    check_point(format_args!("{what}'s lower corner"), bounds.min)?;
    check_point(format_args!("{what}'s upper corner"), bounds.max)?;
    require(!bounds.is_empty(), || {
        format!("{what}'s lower corner {} is above its upper corner {}", bounds.min, bounds.max)
    })
}

pub fn check_within<T: PartialOrd + std::fmt::Display>(what: &str, value: T, least: T, most: T) -> Validity {
    require(value >= least && value <= most, || format!("{what} must be from {least} to {most}, not {value}"))
}

pub fn check_amount(what: &str, amount: f32, most: f32) -> Validity {
    check_within(what, amount, 0.0, most)
}

pub fn check_time(what: &str, time: Millis) -> Validity {
    require((-LATEST..=LATEST).contains(&time), || format!("{what} {time} is out of range"))
}

pub fn check_text(what: &str, text: &[u8]) -> Validity {
    require(text.len() <= LONGEST_TEXT, || format!("{what} has {} bytes, and may have {LONGEST_TEXT}", text.len()))
}

pub fn check_player_id(what: &str, id: PlayerId, settings: &Settings) -> Validity {
    let limit = settings.max_players;
    require(usize::from(id) < limit, || format!("{what} is {id}, but the session's players are numbered below {limit}"))
}

fn check_weapon(what: &str, weapon: WeaponId) -> Validity {
    require(usize::from(weapon) < MAX_WEAPONS, || {
        format!("{what} is {weapon}, but weapons are numbered below {MAX_WEAPONS}")
    })
}

fn check_item(what: &str, kind: ItemKind, rules: &Rules) -> Validity {
    require(rules.item(kind).is_some(), || {
        format!("{what} is {kind}, but the rules have {} kinds of item", rules.items.len())
    })
}

fn check_player(player: &Player, settings: &Settings, rules: &Rules) -> Validity {
    let id = player.id;
    let body = &player.body;
    check_player_id("a player's id", id, settings)?;
    check_point(format_args!("player {id}'s origin"), body.origin)?;
    check_point(format_args!("player {id}'s velocity"), body.velocity)?;
    check_point(format_args!("player {id}'s view"), Vec3::new(body.view.pitch, body.view.yaw, 0.0))?;
    check_weapon("a player's weapon", player.weapon)?;
    require(usize::from(player.class) <= rules.classes.len(), || {
        format!("player {id} is of class {}, which the rules do not have", player.class)
    })?;
    require((-LATEST..=LATEST).contains(&player.moved_at), || {
        format!("player {id} moved at an impossible time, {}", player.moved_at)
    })?;
    let vitals = player.health.unsigned_abs().max(player.armor.unsigned_abs()).max(player.shield.unsigned_abs());
    require(vitals <= MAX_VITALS, || {
        format!("player {id}'s health, armor and shield must be within {MAX_VITALS} of zero")
    })?;
    check_amount("a player's heat", player.heat, 1.0)?;
    player.holdable.map_or(Ok(()), |kind| check_item("a player's holdable", kind, rules))
}

fn check_objective(objective: &Objective, settings: &Settings) -> Validity {
    check_point("an objective's position", objective.position)?;
    check_point("an objective's destination", objective.destination)?;
    check_amount("an objective's value", objective.value, LARGEST)?;
    check_amount("an objective's radius", objective.radius, LARGEST)?;
    objective.carrier.map_or(Ok(()), |id| check_player_id("an objective's carrier", id, settings))
}

fn check_event(event: &Event, settings: &Settings, rules: &Rules) -> Validity {
    check_point("an event's position", event.position)?;
    event.player.map_or(Ok(()), |id| check_player_id("an event's player", id, settings))?;
    match event.kind {
        EventKind::Fire { weapon } | EventKind::Explosion { weapon } => check_weapon("an event's weapon", weapon),
        EventKind::Pickup { item } | EventKind::ItemRespawn { item } => check_item("an event's item", item, rules),
        EventKind::Damage { attacker: Some(id), .. } | EventKind::Death { killer: Some(id), .. } => {
            check_player_id("an event's attacker", id, settings)
        }
        _ => Ok(()),
    }
}

/// Keeps the room that checking needs.
pub struct Validator {
    ids: Vec<u32>,
}

impl Default for Validator {
    fn default() -> Self {
        Self { ids: Vec::with_capacity(MAX_PLAYERS) }
    }
}

impl Validator {
    pub fn check(&mut self, snapshot: &Snapshot, settings: &Settings, rules: &Rules, level: &Level) -> Validity {
        let Snapshot { time, players, missiles, items, movers, events, objectives, smoke, .. } = snapshot;
        check_time("the time", *time)?;
        let longest = missiles.len().max(items.len()).max(movers.len()).max(events.len());
        require(longest <= MAX_ENTITIES, || {
            format!("a snapshot holds at most {MAX_ENTITIES} things of a kind, not {longest}")
        })?;
        players.iter().try_for_each(|player| check_player(player, settings, rules))?;
        for missile in missiles {
            check_point("a missile's position", missile.position)?;
            check_point("a missile's velocity", missile.velocity)?;
            check_weapon("a missile's weapon", missile.weapon)?;
            missile.owner.map_or(Ok(()), |id| check_player_id("a missile's owner", id, settings))?;
        }
        for item in items {
            check_point("an item's position", item.position)?;
            check_item("an item's kind", item.kind, rules)?;
        }
        for mover in movers {
            [mover.origin, mover.angles, mover.velocity]
                .into_iter()
                .try_for_each(|part| check_point("a mover's pose and velocity", part))?;
            let known = (1..level.model_count()).contains(&(mover.model as usize));
            require(known, || format!("a mover is model {}, which the level does not have", mover.model))?;
        }
        require(objectives.len() <= MAX_OBJECTIVES, || {
            format!("a snapshot holds at most {MAX_OBJECTIVES} objectives, not {}", objectives.len())
        })?;
        objectives.iter().try_for_each(|objective| check_objective(objective, settings))?;
        self.check_unique("objective", objectives.iter().map(|objective| objective.id))?;
        require(smoke.len() <= MAX_SMOKE, || {
            format!("a snapshot holds at most {MAX_SMOKE} volumes of smoke, not {}", smoke.len())
        })?;
        for smoke in smoke {
            smoke.check(LARGEST).map_err(|fault| SessionError::Invalid(format!("smoke {} {fault}", smoke.id)))?;
        }
        self.check_unique("smoke", smoke.iter().map(|smoke| smoke.id))?;
        events.iter().try_for_each(|event| check_event(event, settings, rules))?;
        self.check_unique("player", players.iter().map(|player| player.id.into()))?;
        self.check_unique("missile", missiles.iter().map(|missile| missile.id))?;
        self.check_unique("item", items.iter().map(|item| item.id))?;
        self.check_unique("mover", movers.iter().map(|mover| mover.model))
    }

    fn check_unique(&mut self, what: &str, ids: impl Iterator<Item = u32> + Clone) -> Validity {
        if ids.clone().is_sorted_by(|a, b| a < b) {
            return Ok(());
        }
        self.ids.clear();
        self.ids.extend(ids);
        self.ids.sort_unstable();
        let twice = self.ids.windows(2).find(|pair| pair[0] == pair[1]);
        twice.map_or(Ok(()), |pair| Err(SessionError::Invalid(format!("{what} {} is in the snapshot twice", pair[0]))))
    }
}

/// Events are added to those that no step has used yet; everything else is replaced.
pub fn copy_in_order(from: &Snapshot, into: &mut Snapshot) {
    fn replace<T: Copy>(into: &mut Vec<T>, from: &[T], key: impl Fn(&T) -> u32) {
        into.clear();
        into.extend_from_slice(from);
        into.sort_unstable_by_key(key);
    }
    into.time = from.time;
    into.team_scores = from.team_scores;
    replace(&mut into.objectives, &from.objectives, |objective| objective.id);
    replace(&mut into.smoke, &from.smoke, |smoke| smoke.id);
    replace(&mut into.players, &from.players, |player| player.id.into());
    replace(&mut into.missiles, &from.missiles, |missile| missile.id);
    replace(&mut into.items, &from.items, |item| item.id);
    replace(&mut into.movers, &from.movers, |mover| mover.model);
    if into.events.len() + from.events.len() > MAX_ENTITIES {
        into.events.clear();
    }
    let held = into.events.len();
    into.events.extend_from_slice(&from.events);
    into.events[held..]
        .sort_unstable_by_key(|event| (event.kind, event.player, event.position.to_array().map(f32::to_bits)));
}

pub fn check_costs(costs: &AreaCosts) -> Result<(), SessionError> {
    const COSTS: std::ops::RangeInclusive<f32> = 0.1..=100.0;
    match costs.0.iter().enumerate().find(|(_, cost)| **cost != AreaCosts::FORBIDDEN && !COSTS.contains(cost)) {
        Some((kind, cost)) => Err(SessionError::Invalid(format!(
            "the cost of area kind {kind} is {cost}, not 0.1 to 100, or -1 to forbid it"
        ))),
        None => Ok(()),
    }
}
