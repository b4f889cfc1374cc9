//! Reads a movie frame by frame.

use std::borrow::{Borrow, Cow};

use super::bytes::Take;
use super::schema::{self, Goal, Phase, Tables};
use super::table::Table;
use super::{Event, Replay, block};
use crate::frame::{Belief, BodyFlags, Item, Missile, MoverState, Objective, Player, PlayerId};
use crate::math::{Millis, Vec3};

/// In bytes, and well above what a recorder keeps of one. Exports repeat it in every row.
const LONGEST_NAME: usize = 1024;

/// The world as it was recorded at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub time: Millis,
    /// The time since the frame before; `None` at the start, and after a pause or a lost block.
    pub elapsed: Option<Millis>,
    pub events: Vec<Event<'static>>,
    names: Vec<(PlayerId, String)>,
    tables: Tables,
}

impl Frame {
    pub fn phase(&self) -> Phase {
        Phase::numbered(self.tables[schema::MATCH].get(0).map_or(0, |row| row.cells[0]))
    }

    pub fn players(&self) -> impl ExactSizeIterator<Item = Player> {
        self.tables[schema::PLAYERS].rows.iter().map(schema::player)
    }

    pub fn player(&self, id: PlayerId) -> Option<Player> {
        self.tables[schema::PLAYERS].get(id.into()).map(schema::player)
    }

    /// "Player 3", if the host gave none.
    pub fn name(&self, id: PlayerId) -> Cow<'_, str> {
        let named = self.names.iter().find(|named| named.0 == id);
        named.map_or_else(|| format!("Player {id}").into(), |named| named.1.as_str().into())
    }

    /// One of Ringer's, or one that the game flags as a bot.
    pub fn is_bot(&self, player: &Player) -> bool {
        player.body.flags.contains(BodyFlags::BOT) || self.goal(player.id).is_some()
    }

    pub fn missiles(&self) -> impl Iterator<Item = Missile> {
        self.tables[schema::MISSILES].rows.iter().map(schema::missile)
    }

    pub fn missile(&self, id: u32) -> Option<Missile> {
        self.tables[schema::MISSILES].get(id).map(schema::missile)
    }

    pub fn movers(&self) -> impl Iterator<Item = MoverState> {
        self.tables[schema::MOVERS].rows.iter().map(schema::mover)
    }

    pub fn mover(&self, model: u32) -> Option<MoverState> {
        self.tables[schema::MOVERS].get(model).map(schema::mover)
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.tables[schema::ITEMS].rows.iter().map(schema::item)
    }

    pub fn objectives(&self) -> impl Iterator<Item = Objective> {
        self.tables[schema::OBJECTIVES].rows.iter().map(|row| schema::objective(row, &self.tables[schema::PLAYERS]))
    }

    /// Red's and blue's.
    pub fn team_scores(&self) -> [i32; 2] {
        self.tables[schema::MATCH].get(0).map_or([0; 2], |row| [row.cells[1], row.cells[2]])
    }

    /// `None` unless the player is one of Ringer's bots.
    pub fn goal(&self, bot: PlayerId) -> Option<Goal> {
        self.tables[schema::GOALS].get(bot.into()).map(schema::goal)
    }

    /// The next few corners, the nearest first.
    pub fn path(&self, bot: PlayerId) -> impl Iterator<Item = Vec3> {
        schema::of_mind(&self.tables[schema::PATHS], bot).rev().map(schema::corner)
    }

    pub fn beliefs(&self, bot: PlayerId) -> impl Iterator<Item = Belief> {
        let players = &self.tables[schema::PLAYERS];
        schema::of_mind(&self.tables[schema::BELIEFS], bot).map(|row| schema::belief(row, players))
    }

    /// Applies the records up to the next frame's.
    fn read(&mut self, from: &mut Take) -> Option<()> {
        self.events.clear();
        self.tables[..=schema::MOVERS].iter_mut().for_each(Table::coast);
        while from.0.first().is_some_and(|tag| u64::from(*tag) != schema::FRAME) {
            match from.whole()? {
                tag @ (schema::EVENTS | schema::NOTES) => {
                    let anchors = if tag == schema::EVENTS { &self.tables[schema::PLAYERS] } else { &Table::default() };
                    for _ in 0..from.small().filter(|count| *count <= schema::MOST_EVENTS - self.events.len())? {
                        self.events.push(Event::read(self.time, anchors, from)?);
                    }
                }
                schema::NAMES => {
                    let mut names = Take(from.bytes()?);
                    self.names.clear();
                    while !names.0.is_empty() && self.names.len() < schema::most_rows(schema::PLAYERS) {
                        self.names
                            .push((names.small()?, names.text().filter(|name| name.len() <= LONGEST_NAME)?.into()));
                    }
                }
                ..schema::FIRST_TABLE => drop(from.bytes()?),
                tag => {
                    let table = usize::try_from(tag - schema::FIRST_TABLE).ok()?;
                    match self.tables.get_mut(table) {
                        Some(known) => known.read(schema::is_moving(table), schema::most_rows(table), from)?,
                        None => Table::skip(from)?,
                    }
                }
            }
        }
        Some(())
    }
}

pub struct Reel<R> {
    replay: R,
    frame: Frame,
    /// The frame follows on from the one that was read before it.
    rolling: bool,
    next_block: usize,
    content: Vec<u8>,
    read: usize,
}

impl<R: Borrow<Replay>> Reel<R> {
    pub(super) fn new(replay: R) -> Self {
        Self { replay, frame: Frame::default(), rolling: false, next_block: 0, content: Vec::new(), read: 0 }
    }

    pub(super) fn replay(&self) -> &Replay {
        self.replay.borrow()
    }

    pub(super) fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The next frame will be the first of this block, or of the first whole one after it.
    pub(super) fn wind_to(&mut self, block: usize) {
        (self.next_block, self.read, self.rolling) = (block, self.content.len(), false);
    }

    /// The time of the next frame, if it is in the same block.
    pub(super) fn next_time(&self) -> Option<Millis> {
        let mut from = Take(&self.content[self.read..]);
        from.whole().filter(|tag| *tag == schema::FRAME)?;
        self.frame.time.checked_add_unsigned(from.whole()?)
    }

    /// Passes over blocks that are damaged.
    pub fn advance(&mut self) -> Option<&Frame> {
        loop {
            let read = if self.read < self.content.len() {
                self.read_frame()
            } else {
                let entry = *self.replay().movie.get(self.next_block)?;
                self.next_block += 1;
                self.open(&entry)
            };
            if read.is_some() {
                self.rolling = true;
                return Some(&self.frame);
            }
            self.wind_to(self.next_block);
        }
    }

    fn open(&mut self, entry: &block::Entry) -> Option<()> {
        self.content = block::unpack(&self.replay().bytes, entry)?;
        let mut from = Take(&self.content);
        let stated = from.small::<Millis>()? - 1;
        let elapsed = Some(stated).filter(|_| self.rolling && stated == entry.first - self.frame.time);
        self.read = self.content.len() - from.0.len();
        self.frame.time = entry.first;
        self.frame.tables.iter_mut().for_each(|table| table.rows.clear());
        self.read_frame()?;
        self.frame.elapsed = elapsed;
        Some(())
    }

    fn read_frame(&mut self) -> Option<()> {
        let time = self.next_time().filter(|time| *time <= self.replay().movie[self.next_block - 1].last)?;
        let mut from = Take(&self.content[self.read..]);
        (self.frame.time, self.frame.elapsed) = (time, from.whole().and(from.small()));
        self.frame.read(&mut from)?;
        self.read = self.content.len() - from.0.len();
        Some(())
    }
}
