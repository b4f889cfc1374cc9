//! One decoded frame of a movie, and typed access to its tables.

use std::borrow::Cow;

use crate::frame::{Belief, BodyFlags, Item, Missile, MoverState, Objective, Player, PlayerId};
use crate::level::Smoke;
use crate::math::{Millis, Vec3};
use crate::replay::format::delta::DeltaTable;
use crate::replay::format::event::{ReplayEvent, ReplayEventKind};
use crate::replay::format::rows::{self, RecordedGoal};
use crate::replay::format::schema::{self, FrameTables, Phase};
use crate::replay::format::varint::ByteReader;

/// The longest player name accepted, in bytes: well above what a recorder writes. Exports repeat it in every row.
const MAX_NAME_BYTES: usize = 1024;

/// The world as it was recorded at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub time: Millis,
    /// The time since the frame before; `None` at the start, and after a pause or a lost block.
    pub elapsed: Option<Millis>,
    pub events: Vec<ReplayEvent<'static>>,
    names: Vec<(PlayerId, String)>,
    pub(super) tables: FrameTables,
}

impl Frame {
    pub fn phase(&self) -> Phase {
        Phase::numbered(self.tables[schema::MATCH].get(0).map_or(0, |row| row.cells[0]))
    }

    pub fn players(&self) -> impl ExactSizeIterator<Item = Player> {
        self.tables[schema::PLAYERS].rows.iter().map(rows::player)
    }

    pub fn player(&self, id: PlayerId) -> Option<Player> {
        self.tables[schema::PLAYERS].get(id.into()).map(rows::player)
    }

    /// The player's name, or one such as "Player 3" if the host gave none.
    pub fn name(&self, id: PlayerId) -> Cow<'_, str> {
        let named = self.names.iter().find(|named| named.0 == id);
        named.map_or_else(|| format!("Player {id}").into(), |named| named.1.as_str().into())
    }

    /// Whether the player is one of Ringer's bots, or is flagged as a bot by the game.
    pub fn is_bot(&self, player: &Player) -> bool {
        player.body.flags.contains(BodyFlags::BOT) || self.goal(player.id).is_some()
    }

    /// Whether one of this frame's events is a death at the hands of a teammate.
    pub(crate) fn is_team_kill(&self, event: &ReplayEvent) -> bool {
        let team = |id: Option<PlayerId>| Some(self.player(id?)?.team).filter(|team| *team != 0);
        let is_kill = event.kind == ReplayEventKind::DEATH && event.other != event.player;
        is_kill && team(event.player).is_some_and(|victims| team(event.other) == Some(victims))
    }

    pub fn missiles(&self) -> impl Iterator<Item = Missile> {
        self.tables[schema::MISSILES].rows.iter().map(rows::missile)
    }

    pub fn missile(&self, id: u32) -> Option<Missile> {
        self.tables[schema::MISSILES].get(id).map(rows::missile)
    }

    pub fn movers(&self) -> impl Iterator<Item = MoverState> {
        self.tables[schema::MOVERS].rows.iter().map(rows::mover)
    }

    pub fn mover(&self, model: u32) -> Option<MoverState> {
        self.tables[schema::MOVERS].get(model).map(rows::mover)
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.tables[schema::ITEMS].rows.iter().map(rows::item)
    }

    pub fn objectives(&self) -> impl Iterator<Item = Objective> {
        self.tables[schema::OBJECTIVES].rows.iter().map(|row| rows::objective(row, &self.tables[schema::PLAYERS]))
    }

    /// The snapshot's, and not the level's.
    pub fn smoke(&self) -> impl Iterator<Item = Smoke> {
        self.tables[schema::SMOKE].rows.iter().map(rows::smoke)
    }

    /// The red team's score, then the blue team's.
    pub fn team_scores(&self) -> [i32; 2] {
        self.tables[schema::MATCH].get(0).map_or([0; 2], |row| [row.cells[1], row.cells[2]])
    }

    /// `None` unless the player is one of Ringer's bots.
    pub fn goal(&self, bot: PlayerId) -> Option<RecordedGoal> {
        self.tables[schema::GOALS].get(bot.into()).map(rows::goal)
    }

    /// The next few corners of the bot's path, nearest first.
    pub fn path(&self, bot: PlayerId) -> impl Iterator<Item = Vec3> {
        rows::rows_of_bot(&self.tables[schema::PATHS], bot).rev().map(rows::corner)
    }

    pub fn beliefs(&self, bot: PlayerId) -> impl Iterator<Item = Belief> {
        let players = &self.tables[schema::PLAYERS];
        rows::rows_of_bot(&self.tables[schema::BELIEFS], bot).map(|row| rows::belief(row, players))
    }

    /// Applies this frame's records, stopping at the tag that starts the next frame.
    pub(super) fn read(&mut self, from: &mut ByteReader) -> Option<()> {
        self.events.clear();
        self.tables[..=schema::MOVERS].iter_mut().for_each(DeltaTable::extrapolate);
        while from.0.first().is_some_and(|tag| u64::from(*tag) != schema::FRAME) {
            match from.read_varint()? {
                tag @ (schema::RELATIVE_EVENTS | schema::ABSOLUTE_EVENTS) => {
                    let anchors = if tag == schema::RELATIVE_EVENTS {
                        &self.tables[schema::PLAYERS]
                    } else {
                        &DeltaTable::default()
                    };
                    for _ in 0..from.read_as().filter(|count| *count <= schema::MAX_EVENTS - self.events.len())? {
                        self.events.push(ReplayEvent::read(self.time, anchors, from)?);
                    }
                }
                schema::NAMES => {
                    let mut names = ByteReader(from.read_bytes()?);
                    self.names.clear();
                    while !names.0.is_empty() && self.names.len() < schema::max_rows(schema::PLAYERS) {
                        self.names.push((
                            names.read_as()?,
                            names.read_text().filter(|name| name.len() <= MAX_NAME_BYTES)?.into(),
                        ));
                    }
                }
                ..schema::FIRST_TABLE => drop(from.read_bytes()?),
                tag => {
                    let table = usize::try_from(tag - schema::FIRST_TABLE).ok()?;
                    match self.tables.get_mut(table) {
                        Some(known) => known.read(schema::is_moving(table), schema::max_rows(table), from)?,
                        None => DeltaTable::skip(from)?,
                    }
                }
            }
        }
        Some(())
    }
}
