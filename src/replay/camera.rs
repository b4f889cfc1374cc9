//! Turns snapshots into the content of movie blocks.

use arrayvec::ArrayString;

use super::bytes::Put;
use super::event::{Event, Kind};
use super::schema::{self, Phase, Tables};
use super::table::{Row, Table};
use crate::frame::{Belief, Explanation, PlayerId, Snapshot};
use crate::math::{Millis, Vec3};

/// How often the bots' minds are looked into.
const MIND_MS: Millis = 500;
/// Each is kept at one look in so many.
const MIND_TABLES: [(usize, u32); 3] = [(schema::GOALS, 1), (schema::PATHS, 1), (schema::BELIEFS, 2)];
/// Of a path, only so many of the nearest corners are kept.
const CORNERS: usize = 6;

/// The longest name, in bytes.
const NAME_BYTES: usize = 63;

/// What a movie shows that snapshots do not tell.
#[derive(Clone, Debug, Default)]
pub struct Captions {
    pub phase: Phase,
    /// By player.
    names: Vec<ArrayString<NAME_BYTES>>,
    renamings: u64,
}

impl Captions {
    /// A longer name is cut.
    pub fn set_name(&mut self, player: PlayerId, name: &str) {
        let (place, name) = (usize::from(player), &name[..name.floor_char_boundary(NAME_BYTES)]);
        self.names.resize(self.names.len().max(place + 1), ArrayString::new());
        if self.names[place] != *name {
            self.names[place].clear();
            self.names[place].push_str(name);
            self.renamings += 1;
        }
    }

    fn write_names(&self, scratch: &mut Vec<u8>, out: &mut Vec<u8>) {
        scratch.clear();
        for (player, name) in (0..).zip(&self.names).filter(|(_, name)| !name.is_empty()) {
            scratch.whole(player);
            scratch.bytes(name.as_bytes());
        }
        out.whole(schema::NAMES);
        out.bytes(scratch);
    }
}

/// A bot, as far as a movie shows it.
pub trait Mind {
    fn player(&self) -> PlayerId;
    fn explanation(&self) -> Explanation;
    /// The nearest corner first.
    fn path(&self) -> impl Iterator<Item = Vec3>;
    fn beliefs(&self) -> impl Iterator<Item = Belief>;
}

/// Events in their written form, waiting for the head of their record.
#[derive(Clone)]
struct EventList {
    count: u64,
    bytes: Vec<u8>,
}

impl EventList {
    fn new() -> Self {
        Self { count: 0, bytes: Vec::with_capacity(1 << 16) }
    }

    fn add(&mut self, event: &Event, players: &Table) {
        self.count += 1;
        event.write(players, &mut self.bytes);
    }

    fn flush(&mut self, tag: u64, out: &mut Vec<u8>) {
        if self.count > 0 {
            out.whole(tag);
            out.whole(std::mem::take(&mut self.count));
            out.append(&mut self.bytes);
        }
    }
}

/// The block that is being filmed, and what it has shown so far.
#[derive(Clone)]
pub struct Camera {
    pub content: Vec<u8>,
    /// The times of the block's first and last frames; `None` while it has none.
    pub span: Option<(Millis, Millis)>,
    /// The time of the last frame, unless there has been a pause since.
    pub previous: Option<Millis>,
    tables: Tables,
    minds_at: Millis,
    /// Into the minds, within this block.
    looks: u32,
    renamings: u64,
    phase: Option<Phase>,
    events: EventList,
    notes: EventList,
    rows: [Vec<Row>; schema::TABLES],
}

impl Camera {
    pub fn new(players: usize) -> Self {
        let plenty = Snapshot::plenty_for(players);
        let room = [players, plenty, 256, plenty, 1, players, CORNERS * players, players * players.min(64), plenty];
        Self {
            content: Vec::with_capacity(1 << 19),
            span: None,
            previous: None,
            tables: room.map(|rows| Table { rows: Vec::with_capacity(rows) }),
            minds_at: 0,
            looks: 0,
            renamings: 0,
            phase: None,
            events: EventList::new(),
            notes: EventList::new(),
            rows: room.map(Vec::with_capacity),
        }
    }

    /// Keeps an event for the next frame.
    pub fn note(&mut self, event: &Event) {
        self.notes.add(event, &Table::default());
    }

    pub fn has_room_for_note(&self, most_bytes: usize) -> bool {
        self.notes.bytes.len() < most_bytes && self.notes.count < schema::MOST_EVENTS as u64 / 4
    }

    /// Gives the last frame the events that were waiting for the next.
    pub fn flush_notes(&mut self) {
        if self.span.is_some() {
            self.notes.flush(schema::NOTES, &mut self.content);
        }
    }

    /// The snapshot's lists must be in order of id.
    pub fn shoot<M: Mind>(&mut self, shot: &Shot, minds: impl Iterator<Item = M>) {
        let Snapshot { time, players, missiles, items, movers, objectives, team_scores: [red, blue], .. } =
            shot.snapshot;
        self.note_changes(shot);
        let opening = self.span.is_none();
        if opening {
            self.looks = 0;
            self.content.clear();
            self.content.whole(self.previous.map_or(0, |previous| time.abs_diff(previous) + 1));
            self.tables.iter_mut().for_each(|table| table.rows.clear());
        }
        let (first, last) = self.span.unwrap_or((*time, *time));
        (self.span, self.previous) = (Some((first, *time)), Some(*time));
        self.content.whole(schema::FRAME);
        self.content.whole(time.abs_diff(last));
        if std::mem::replace(&mut self.renamings, shot.captions.renamings) != self.renamings || opening {
            shot.captions.write_names(&mut self.events.bytes, &mut self.content);
            self.events.bytes.clear();
        }
        self.update(schema::PLAYERS, players.iter().map(schema::player_row));
        self.update(schema::MISSILES, missiles.iter().map(schema::missile_row));
        self.update(schema::MOVERS, movers.iter().map(schema::mover_row));
        self.update(schema::ITEMS, items.iter().map(schema::item_row));
        self.update(schema::MATCH, [Row::new(0, [shot.captions.phase as i32, *red, *blue])]);
        self.update(schema::OBJECTIVES, objectives.iter().map(schema::objective_row));
        if opening || time - self.minds_at >= MIND_MS {
            self.minds_at = *time;
            self.read_minds(minds);
        }
        self.flush_notes();
        for event in shot.fresh_events {
            self.events.add(&Event::of(event, *time), &self.tables[schema::PLAYERS]);
        }
        self.events.flush(schema::EVENTS, &mut self.content);
    }

    /// Who has come and gone, and a new phase.
    fn note_changes(&mut self, Shot { snapshot, captions, .. }: &Shot) {
        let (before, nobody) = (&self.tables[schema::PLAYERS], &Table::default());
        if !before.rows.iter().map(|row| row.id).eq(snapshot.players.iter().map(|player| u32::from(player.id))) {
            let is_gone = |row: &&Row| snapshot.players.binary_search_by_key(&row.id, |it| it.id.into()).is_err();
            let left = before.rows.iter().filter(is_gone).map(|row| (Kind::LEAVE, schema::player(row)));
            let joined = snapshot.players.iter().filter(|player| before.get(player.id.into()).is_none());
            for (kind, player) in left.chain(joined.map(|player| (Kind::JOIN, *player))) {
                let event = Event { kind, player: Some(player.id), position: player.body.origin, ..Event::default() };
                self.notes.add(&event, nobody);
            }
        }
        if self.phase.replace(captions.phase) != Some(captions.phase) {
            self.note(&Event { kind: Kind::PHASE, amount: captions.phase as i32, ..Event::default() });
        }
    }

    fn read_minds<M: Mind>(&mut self, minds: impl Iterator<Item = M>) {
        let due = MIND_TABLES.map(|(table, every)| self.looks.is_multiple_of(every).then_some(table));
        self.looks += 1;
        for mind in minds {
            let (bot, known) = (mind.player(), &self.tables[schema::BELIEFS]);
            self.rows[schema::GOALS].push(schema::goal_row(bot, &mind.explanation()));
            if due.contains(&Some(schema::PATHS)) {
                let corners = (0..mind.path().count()).rev().zip(mind.path()).take(CORNERS);
                self.rows[schema::PATHS].extend(corners.map(|(after, corner)| schema::corner_row(bot, after, corner)));
            }
            if due.contains(&Some(schema::BELIEFS)) {
                self.rows[schema::BELIEFS].extend(mind.beliefs().map(|belief| schema::belief_row(bot, &belief, known)));
            }
        }
        for table in due.into_iter().flatten() {
            self.rows[table].sort_unstable_by_key(|row| row.id);
            self.update(table, []);
        }
    }

    /// The table's new rows are `more`, after any that have been gathered for it.
    #[inline]
    fn update(&mut self, table: usize, more: impl IntoIterator<Item = Row>) {
        let (rows, moving) = (&mut self.rows[table], schema::is_moving(table));
        rows.extend(more);
        if moving {
            self.tables[table].coast();
        }
        let slack = if table == schema::MISSILES { schema::MISSILE_SLACK } else { 0 };
        self.tables[table].write(rows, moving, slack, schema::FIRST_TABLE + table as u64, &mut self.content);
        rows.clear();
    }
}

/// One frame, as the recorder is given it.
pub struct Shot<'a> {
    pub snapshot: &'a Snapshot,
    pub fresh_events: &'a [crate::frame::Event],
    pub captions: &'a Captions,
}
