//! Delta-encodes snapshots into movie blocks. A block's first frame is a keyframe; each later one holds only changes.

use super::bots::{BotSampler, MAX_PATH_CORNERS};
use super::input::{FrameInput, RecordedBot};
use crate::frame::Snapshot;
use crate::level::MAX_SMOKE;
use crate::math::Millis;
use crate::replay::format::delta::{DeltaTable, EntityRow};
use crate::replay::format::event::{ReplayEvent, ReplayEventKind};
use crate::replay::format::rows;
use crate::replay::format::schema::{self, FrameTables, Phase};
use crate::replay::format::varint::WriteVarint;

/// Encoded events, buffered because their record starts with their count.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct EventList {
    count: u64,
    bytes: Vec<u8>,
}

impl EventList {
    fn new() -> Self {
        Self { count: 0, bytes: Vec::with_capacity(1 << 16) }
    }

    fn add(&mut self, event: &ReplayEvent, players: &DeltaTable) {
        self.count += 1;
        event.write(players, &mut self.bytes);
    }

    fn flush(&mut self, tag: u64, out: &mut Vec<u8>) {
        if self.count > 0 {
            out.write_varint(tag);
            out.write_varint(std::mem::take(&mut self.count));
            out.append(&mut self.bytes);
        }
    }
}

/// Encodes frames into the current movie block, and remembers the state that the next frame is a delta against.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct FrameEncoder {
    pub content: Vec<u8>,
    /// The times of the block's first and last frames; `None` while it has none.
    pub span: Option<(Millis, Millis)>,
    /// The time of the last frame, unless there has been a pause since.
    pub previous: Option<Millis>,
    tables: FrameTables,
    bots: BotSampler,
    names_version: u64,
    phase: Option<Phase>,
    /// The game's events, with positions relative to their players.
    events: EventList,
    /// Events from outside the snapshot, such as chat, joins and the host's own, with absolute positions.
    queued: EventList,
    /// Scratch space for each table's next rows.
    rows: [Vec<EntityRow>; schema::TABLE_COUNT],
}

impl FrameEncoder {
    /// Plenty of rows for each table.
    pub fn capacities(players: usize) -> [usize; schema::TABLE_COUNT] {
        let plenty = Snapshot::plenty_for(players);
        let corners = MAX_PATH_CORNERS * players;
        let beliefs = players * players.min(64);
        [players, plenty, 256, plenty, 1, players, corners, beliefs, plenty, MAX_SMOKE, 64, 64]
    }

    pub fn new(players: usize) -> Self {
        let capacities = Self::capacities(players);
        Self {
            content: Vec::with_capacity(1 << 19),
            span: None,
            previous: None,
            tables: capacities.map(|rows| DeltaTable { rows: Vec::with_capacity(rows) }),
            bots: BotSampler::new(players),
            names_version: 0,
            phase: None,
            events: EventList::new(),
            queued: EventList::new(),
            rows: capacities.map(Vec::with_capacity),
        }
    }

    /// Sets the next frame's obstacles, which must be sorted by id, and its destroyed solids.
    pub fn set_scenery(&mut self, obstacles: impl Iterator<Item = EntityRow>, removed: &[u64]) {
        self.rows[schema::OBSTACLES].clear();
        self.rows[schema::OBSTACLES].extend(obstacles);
        self.rows[schema::DESTROYED].clear();
        self.rows[schema::DESTROYED].extend(rows::destroyed_rows(removed));
    }

    /// Queues an event to be written with the next frame.
    pub fn queue_event(&mut self, event: &ReplayEvent) {
        self.queued.add(event, &DeltaTable::default());
    }

    pub fn has_queue_room(&self, max_bytes: usize) -> bool {
        self.queued.bytes.len() < max_bytes && self.queued.count < schema::MAX_EVENTS as u64 / 4
    }

    /// Writes the queued events into the latest frame, if the block has one.
    pub fn flush_queued(&mut self) {
        if self.span.is_some() {
            self.queued.flush(schema::ABSOLUTE_EVENTS, &mut self.content);
        }
    }

    /// Appends one frame to the block. The snapshot's lists must be sorted by id.
    pub fn encode<B: RecordedBot>(&mut self, input: &FrameInput, bots: impl Iterator<Item = B>) {
        let Snapshot { time, players, missiles, items, movers, objectives, team_scores: [red, blue], .. } =
            input.snapshot;
        self.queue_changes(input);
        let is_keyframe = self.span.is_none();
        if is_keyframe {
            self.content.clear();
            self.content.write_varint(self.previous.map_or(0, |previous| time.abs_diff(previous) + 1));
            self.tables.iter_mut().for_each(|table| table.rows.clear());
        }
        let (first, last) = self.span.unwrap_or((*time, *time));
        self.span = Some((first, *time));
        self.previous = Some(*time);
        self.content.write_varint(schema::FRAME);
        self.content.write_varint(time.abs_diff(last));
        if std::mem::replace(&mut self.names_version, input.captions.names_version) != self.names_version || is_keyframe
        {
            input.captions.write_names(&mut self.events.bytes, &mut self.content);
            self.events.bytes.clear();
        }
        self.update(schema::PLAYERS, players.iter().map(rows::player_row));
        self.update(schema::MISSILES, missiles.iter().map(rows::missile_row));
        self.update(schema::MOVERS, movers.iter().map(rows::mover_row));
        self.update(schema::ITEMS, items.iter().map(rows::item_row));
        self.update(schema::MATCH, [EntityRow::new(0, [input.captions.phase as i32, *red, *blue])]);
        self.update(schema::OBJECTIVES, objectives.iter().map(rows::objective_row));
        self.update(schema::SMOKE, input.snapshot.smoke.iter().map(rows::smoke_row));
        self.update(schema::OBSTACLES, []);
        self.update(schema::DESTROYED, []);
        for table in self.bots.sample((*time, is_keyframe), input.fresh_events, bots, &self.tables, &mut self.rows) {
            self.update(*table, []);
        }
        self.flush_queued();
        for event in input.fresh_events {
            self.events.add(&ReplayEvent::of(event, *time), &self.tables[schema::PLAYERS]);
        }
        self.events.flush(schema::RELATIVE_EVENTS, &mut self.content);
    }

    /// Queues events for players who have joined or left, and for a change of phase.
    fn queue_changes(&mut self, FrameInput { snapshot, captions, .. }: &FrameInput) {
        let before = &self.tables[schema::PLAYERS];
        let no_players = &DeltaTable::default();
        if !before.rows.iter().map(|row| row.id).eq(snapshot.players.iter().map(|player| u32::from(player.id))) {
            let is_gone = |row: &&EntityRow| snapshot.players.binary_search_by_key(&row.id, |it| it.id.into()).is_err();
            let left = before.rows.iter().filter(is_gone).map(|row| (ReplayEventKind::LEAVE, rows::player(row)));
            let joined = snapshot.players.iter().filter(|player| before.get(player.id.into()).is_none());
            for (kind, player) in left.chain(joined.map(|player| (ReplayEventKind::JOIN, *player))) {
                let event = ReplayEvent {
                    kind,
                    player: Some(player.id),
                    position: player.body.origin,
                    ..ReplayEvent::default()
                };
                self.queued.add(&event, no_players);
            }
        }
        if self.phase.replace(captions.phase) != Some(captions.phase) {
            self.queue_event(&ReplayEvent {
                kind: ReplayEventKind::PHASE,
                amount: captions.phase as i32,
                ..ReplayEvent::default()
            });
        }
    }

    /// Encodes one table's changes. Its new rows are those already in the scratch space, followed by `more`.
    #[inline]
    fn update(&mut self, table: usize, more: impl IntoIterator<Item = EntityRow>) {
        let rows = &mut self.rows[table];
        let moving = schema::is_moving(table);
        rows.extend(more);
        if moving {
            self.tables[table].extrapolate();
        }
        let tolerance = if table == schema::MISSILES { rows::MISSILE_TOLERANCE } else { 0 };
        self.tables[table].write(rows, moving, tolerance, schema::FIRST_TABLE + table as u64, &mut self.content);
        rows.clear();
    }
}
