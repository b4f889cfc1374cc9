//! The durable part of a save: all that the host has put into a session, as JSON.
//!
//! Every later release must read it by the names of these fields, and of the fields and variants within them. A new field
//! anywhere among them needs `#[serde(default)]`. `tests/saves/golden.rs` fails otherwise.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::SaveError;
use super::identity::{self, LevelOutline};
use crate::brain::{Bot, Tuning};
use crate::chat::Phrasebook;
use crate::frame::{Directions, OrderStatus, PlayerId};
use crate::level::LevelSolids;
use crate::math::{Millis, Vec3};
use crate::nav::{AreaCosts, MAX_NAVIGATION_BYTES, PathRequest};
use crate::replay::BUILD;
use crate::rules::Factions;
use crate::session::changes::{WorldChange, key};
use crate::session::{BotSettings, Handle, Learning, Session};

#[derive(Serialize, Deserialize)]
pub struct DurableSave {
    pub build: String,
    pub level: LevelOutline,
    pub rules: serde_json::Value,
    pub seed: u64,
    pub time_ms: Millis,
    /// The count that handles had reached.
    pub generations: u64,
    pub learning: Learning,
    pub factions: Factions,
    phrasebook: SavedPhrasebook,
    pub names: Vec<(PlayerId, String)>,
    /// Each has the keys that differ from the defaults.
    tunings: Vec<Vec<(String, f32)>>,
    pub bots: Vec<SavedBot>,
    pub paths: Vec<SavedPath>,
    pub changes: Vec<SavedChange>,
    /// Solids' numbers, rising.
    pub destroyed: Vec<Range<u32>>,
    /// In bytes. `None` for the most that there can be.
    pub navigation_limit: Option<usize>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct SavedPhrasebook {
    source: PhrasebookSource,
    is_ascii: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PhrasebookSource {
    /// By its code, so that a later release uses its own.
    Language(String),
    File(String),
}

#[derive(Serialize, Deserialize)]
pub struct SavedBot {
    pub handle: Handle,
    pub settings: BotSettings,
    /// Its place among the save's tunings. `None` for the defaults.
    pub tuning: Option<usize>,
    pub order: Option<OrderStatus>,
    pub sent_to: Option<Vec3>,
    pub area_costs: SavedCosts,
    #[serde(default)]
    pub directions: Directions,
}

#[derive(Serialize, Deserialize)]
pub struct SavedPath {
    pub handle: Handle,
    pub request: PathRequest,
    pub area_costs: SavedCosts,
    pub class: u8,
}

#[derive(Serialize, Deserialize)]
pub struct SavedChange {
    pub handle: Handle,
    pub change: WorldChange,
    /// Of a section that has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solids: Option<LevelSolids>,
    /// Of an obstacle.
    #[serde(default)]
    pub is_opaque: bool,
}

/// The kinds of area whose cost is not 1, so that a release may have more kinds.
#[derive(Serialize, Deserialize)]
pub struct SavedCosts(Vec<(usize, f32)>);

impl SavedCosts {
    fn of(costs: AreaCosts) -> Self {
        Self(costs.0.into_iter().enumerate().filter(|(_, cost)| *cost != 1.0).collect())
    }

    pub fn read(&self) -> Result<AreaCosts, SaveError> {
        let mut costs = AreaCosts::EQUAL;
        for &(kind, cost) in &self.0 {
            *costs.0.get_mut(kind).ok_or_else(|| SaveError::damaged(format_args!("no area is of kind {kind}")))? = cost;
        }
        Ok(costs)
    }
}

/// The runs of set bits.
fn runs(words: &[u64]) -> Vec<Range<u32>> {
    let mut runs: Vec<Range<u32>> = Vec::new();
    for bit in (0..64 * words.len() as u32).filter(|bit| words[*bit as usize / 64] >> (bit % 64) & 1 == 1) {
        match runs.last_mut() {
            Some(run) if run.end == bit => run.end += 1,
            _ => runs.push(bit..bit + 1),
        }
    }
    runs
}

impl SavedPhrasebook {
    fn of(book: &Phrasebook) -> Self {
        let source = match book.built_in_code() {
            Some(code) => PhrasebookSource::Language(code.into()),
            None => PhrasebookSource::File(book.file().into()),
        };
        Self { source, is_ascii: book.is_ascii() }
    }
}

impl SavedBot {
    /// Adds its tuning to `tunings`, unless that has it.
    fn of<'a>(handle: Handle, bot: &'a Bot, tunings: &mut Vec<&'a Tuning>) -> Self {
        let tuning = Some(bot.tuning()).filter(|tuning| *tuning != Tuning::DEFAULT).map(|tuning| {
            tunings.iter().position(|known| *known == tuning).unwrap_or_else(|| {
                tunings.push(tuning);
                tunings.len() - 1
            })
        });
        Self {
            handle,
            settings: *bot.settings(),
            tuning,
            order: bot.order(),
            sent_to: bot.errand(),
            area_costs: SavedCosts::of(bot.area_costs()),
            directions: bot.directions(),
        }
    }
}

impl DurableSave {
    pub fn of(session: &Session) -> Self {
        let state = &session.state;
        let names = (0..session.settings.max_players as PlayerId).map(|player| (player, state.chat.name(player)));
        let mut tunings = Vec::new();
        let bots = state.bots.iter().map(|(handle, bot)| SavedBot::of(handle, bot, &mut tunings)).collect();
        let paths = state.paths.slots.iter().map(|(handle, held)| SavedPath {
            handle,
            request: held.path.trip.request,
            area_costs: SavedCosts::of(held.path.trip.costs),
            class: held.class,
        });
        let changes = state.changes.iter().map(|(handle, change)| SavedChange {
            handle,
            change: change.clone(),
            solids: session.world.part(key(handle)).map(|part| LevelSolids::of(part.level())),
            is_opaque: state.overlay.is_opaque(key(handle)),
        });
        Self {
            build: BUILD.into(),
            level: LevelOutline::of(session.world.level()),
            rules: identity::describe_rules(&session.given_rules()),
            seed: session.settings.seed,
            time_ms: session.time(),
            generations: session.generations.0,
            learning: Learning {
                weapons: state.weapon_learner.is_some(),
                movement: state.movement_check.is_some(),
                calibration: state.calibrator.is_some(),
            },
            factions: session.factions().clone(),
            phrasebook: SavedPhrasebook::of(state.chat.phrasebook()),
            names: names.filter(|(_, name)| !name.is_empty()).map(|(player, name)| (player, name.into())).collect(),
            tunings: tunings.into_iter().map(Tuning::changes).collect(),
            bots,
            paths: paths.collect(),
            changes: changes.collect(),
            destroyed: runs(state.overlay.removed_solids()),
            navigation_limit: Some(state.overlay.memory_limit()).filter(|limit| *limit != MAX_NAVIGATION_BYTES),
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("it is plain data")
    }

    pub fn from_json(json: &[u8]) -> Result<Self, SaveError> {
        serde_json::from_slice(json).map_err(SaveError::damaged)
    }

    /// Parsing one is slow, so the session's own serves if it is the same.
    pub fn phrasebook(&self, session: &Session) -> Result<Arc<Phrasebook>, SaveError> {
        let own = session.state.chat.shared_phrasebook();
        if SavedPhrasebook::of(own) == self.phrasebook {
            return Ok(own.clone());
        }
        let book = match &self.phrasebook.source {
            PhrasebookSource::Language(code) => Phrasebook::built_in(code).map_err(SaveError::damaged)?,
            PhrasebookSource::File(file) => Phrasebook::from_toml(file.as_bytes()).map_err(SaveError::damaged)?,
        };
        Ok(Arc::new(if self.phrasebook.is_ascii { book.in_ascii() } else { book }))
    }

    /// For each bot that has one. Bots that had equal tunings share one.
    pub fn tunings(&self) -> Result<Vec<(Handle, Arc<Tuning>)>, SaveError> {
        if self.tunings.len() > self.bots.len().min(crate::session::MAX_PLAYERS) {
            return Err(SaveError::damaged("it has more tunings than bots"));
        }
        let tunings: Vec<_> = self.tunings.iter().map(|changes| Arc::new(Tuning::with_changes(changes))).collect();
        let tuned = self.bots.iter().filter_map(|bot| Some((bot.handle, bot.tuning?)));
        let found = tuned.map(|(bot, place)| Some((bot, tunings.get(place)?.clone())));
        found.collect::<Option<_>>().ok_or_else(|| SaveError::damaged("a bot's tuning is missing"))
    }
}
