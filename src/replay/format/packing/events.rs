//! Codes a frame's events. Most of them show in its tables, as a shot does in the ammunition, so those make a list of
//! expected events, and it is enough to say which came true.

use super::numbers::{NumberCoder, length, size};
use super::range::BitCoder;
use super::tracks::*;
use crate::replay::format::event::ReplayEventKind as Kind;
use crate::replay::format::event_fields::{AMOUNT, EventFields, OTHER, PLAYER, POSITION, TEXT, THING};
use crate::replay::format::schema::{self, ITEMS, MISSILES, PLAYERS};

/// Stands for a table in the names of fields.
const EVENTS: usize = 31;
const MAX_EXPECTED: usize = 1 << 14;

#[derive(Clone, Copy, Default)]
pub struct ExpectedEvent {
    kind: u32,
    /// Guesses at the fields up to the position. For a pickup, the player is only a guess too.
    cells: [i32; TEXT],
    /// How the position may be further on.
    reach: [i32; 3],
    /// Tells likely events from unlikely ones.
    evidence: u32,
}

impl ExpectedEvent {
    fn new(kind: Kind, player: Option<u32>, evidence: u32) -> Self {
        let mut cells = [0; TEXT];
        cells[PLAYER] = player.map_or(0, |id| id.wrapping_add(1) as i32);
        Self { kind: kind.0, cells, reach: [0; 3], evidence }
    }

    fn with(mut self, place: usize, value: i32) -> Self {
        self.cells[place] = value;
        self
    }

    fn at(mut self, position: [i32; 3], player: Option<&RowTrack>) -> Self {
        let anchor = player.map_or([0; 3], RowTrack::position);
        (0..3).for_each(|axis| self.cells[POSITION + axis] = position[axis].wrapping_sub(anchor[axis]));
        self
    }

    fn matches(&self, event: &EventFields) -> bool {
        (self.kind, self.cells[PLAYER]) == (event.kind, event.cells[PLAYER])
    }
}

#[derive(Default)]
pub struct Expectations(Vec<ExpectedEvent>);

impl Expectations {
    pub fn with_capacity(events: usize) -> Self {
        Self(Vec::with_capacity(events))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn add(&mut self, is_expected: bool, event: impl FnOnce() -> ExpectedEvent) {
        if is_expected && self.0.len() < MAX_EXPECTED {
            self.0.push(event());
        }
    }

    /// Notes a row that has been coded, added or removed, and for a player whether it has fired or been hurt.
    pub fn note(
        &mut self,
        table: usize,
        old: Option<&RowTrack>,
        new: Option<&mut RowTrack>,
        tables: &TrackTables,
        frame: u32,
    ) {
        match (table, old, new) {
            (PLAYERS, Some(old), Some(new)) => self.note_player(old, new, frame),
            (MISSILES, Some(missile), None) => {
                let owner = (missile.cells[4] as u32).checked_sub(1);
                let event = ExpectedEvent::new(Kind::EXPLOSION, owner, missile.age).with(THING, missile.cells[3]);
                let event = event.at(
                    missile.position().map(|at| at >> MISSILE_SHIFT),
                    owner.and_then(|id| get(&tables[PLAYERS], id)),
                );
                let event =
                    ExpectedEvent { reach: [0, 1, 2].map(|axis| missile.steps[0][axis] >> MISSILE_SHIFT), ..event };
                self.add(true, || event);
            }
            (ITEMS, Some(item), None) => {
                let distance = |it: &&RowTrack| (0..3).map(|axis| it.cells[axis].abs_diff(item.cells[axis])).max();
                let taker = tables[PLAYERS].iter().take(64).min_by_key(distance);
                let evidence = length(taker.as_ref().and_then(distance).unwrap_or(0) as i32);
                let event =
                    ExpectedEvent::new(Kind::PICKUP, taker.map(|it| it.id), evidence).with(THING, item.cells[3]);
                self.add(true, || event.at(item.position(), taker));
            }
            (ITEMS, None, Some(item)) => self.add(frame > 1, || {
                let is_on_grid = (item.cells[0] | item.cells[1]) & 7 == 0;
                let event = ExpectedEvent::new(Kind::ITEM_RESPAWN, None, is_on_grid.into());
                event.with(THING, item.cells[3]).at(item.position(), None)
            }),
            _ => {}
        }
    }

    #[inline]
    fn note_player(&mut self, old: &RowTrack, new: &mut RowTrack, frame: u32) {
        let change = |column: usize| new.cells[column].wrapping_sub(old.cells[column]);
        let event = |kind, evidence| ExpectedEvent::new(kind, Some(new.id), evidence);
        let rise = new.steps[0][2].wrapping_sub(old.steps[0][2]);
        let since = |then: u32| if then == 0 { 0 } else { (frame - then).min(31) };
        let is_alive = new.cells[LIFE] == 0;
        self.add(new.is_grounded() && is_alive, || event(Kind::FOOTSTEP, since(new.stepped_at)));
        self.add(old.is_grounded() && !new.is_grounded() || rise > 32, || {
            event(
                Kind::JUMP,
                size(new.steps[0][2].max(0)) << 2 | u32::from(old.is_grounded()) << 1 | u32::from(new.is_grounded()),
            )
        });
        self.add(!old.is_grounded() && new.is_grounded(), || event(Kind::LAND, size(old.steps[0][2])));
        self.add(change(TELEPORTS) != 0, || event(Kind::TELEPORT, 0));
        let has_fired = change(AMMO) < 0 && change(WEAPON) == 0;
        self.add(has_fired, || event(Kind::FIRE, 0).with(THING, new.cells[WEAPON]));
        let damage = change(HEALTH).wrapping_add(change(ARMOR).min(0)).wrapping_neg();
        let is_hurt = change(HEALTH) < 0;
        let evidence = length(change(HEALTH)).min(3) << 1 | u32::from(is_alive);
        self.add(is_hurt, || {
            event(Kind::PAIN, evidence << 5 | since(new.hurt_at).min(15)).with(AMOUNT, new.cells[HEALTH])
        });
        self.add(is_hurt, || event(Kind::DAMAGE, evidence).with(AMOUNT, damage).with(OTHER, new.attacker));
        self.add(change(LIFE) != 0 && !is_alive, || event(Kind::DEATH, 0).with(OTHER, new.attacker));
        if has_fired {
            new.fired_at = frame;
        }
    }
}

impl<Coder: BitCoder> NumberCoder<Coder> {
    /// A writer is given the `events`, and a reader fills them in. Those that nobody expected go in their places.
    pub fn events(
        &mut self,
        Expectations(expected): &mut Expectations,
        (players, frame): (&mut [RowTrack], u32),
        events: &mut Vec<EventFields>,
    ) -> Option<()> {
        // The order in which a session sorts them.
        expected.sort_unstable_by_key(|it| (it.kind, it.cells[PLAYER], it.cells, it.reach, it.evidence));
        let wanted = events.len();
        let mut done = 0;
        let is_surprise = |event: &EventFields, next: Option<&ExpectedEvent>| {
            next.is_none_or(|next| (event.kind, event.cells[PLAYER]) < (next.kind, next.cells[PLAYER]))
        };
        let has_surprises = {
            let mut rest = expected.iter().peekable();
            events.iter().any(|event| {
                while rest.next_if(|next| !next.matches(event) && !is_surprise(event, Some(next))).is_some() {}
                rest.next_if(|next| next.matches(event)).is_none()
            })
        };
        let has_surprises =
            self.flag(field(EVENTS, 20, false), [frame.min(2) | u32::from(expected.is_empty()) << 2], has_surprises);
        let mut shooters = [0; 2];
        for place in 0..=expected.len() {
            let next = expected.get(place);
            let upcoming = |events: &[EventFields], done: usize| events[..wanted].get(done).copied();
            while has_surprises
                && self.flag(
                    field(EVENTS, 21, false),
                    [next.map_or(99, |it| it.kind), frame.min(2)],
                    upcoming(events, done).is_some_and(|it| is_surprise(&it, next)),
                )
            {
                (done < schema::MAX_EVENTS && !self.coder.is_exhausted()).then_some(())?;
                let event = upcoming(events, done).unwrap_or_default();
                let kind =
                    self.number(field(EVENTS, 22, false), [next.map_or(99, |it| it.kind)], [0; 2], event.kind as i32)
                        as u32;
                let player = self.number(field(EVENTS, PLAYER, true), [kind], [0, shooters[0]], event.cells[PLAYER]);
                let weapon = get(players, (player as u32).wrapping_sub(1)).map_or(0, |it| it.cells[WEAPON]);
                let guess = ExpectedEvent { kind, ..ExpectedEvent::default() }.with(PLAYER, player).with(THING, weapon);
                let event = self.event(&guess, true, (players, frame), &mut shooters, event);
                put(events, &mut done, event);
            }
            let Some(next) = next else { break };
            let event = upcoming(events, done).filter(|it| next.matches(it));
            if self.flag(field(EVENTS, 23, false), [next.kind << 16 | next.evidence], event.is_some()) {
                let event = self.event(next, false, (players, frame), &mut shooters, event.unwrap_or_default());
                put(events, &mut done, event);
            }
        }
        expected.clear();
        Some(())
    }

    /// `shooters` are the last two players whose shots or explosions have been coded in this frame.
    fn event(
        &mut self,
        guess: &ExpectedEvent,
        is_surprise: bool,
        (players, frame): (&mut [RowTrack], u32),
        shooters: &mut [i32; 2],
        mut event: EventFields,
    ) -> EventFields {
        let kind = guess.kind;
        let field = |place| field(EVENTS, place, is_surprise);
        (event.kind, event.cells[PLAYER]) = (kind, guess.cells[PLAYER]);
        let mut guesses = [0; _];
        guesses[..TEXT].copy_from_slice(&guess.cells);
        if self.flag(field(24), [kind], event.cells != guesses) {
            let other =
                if shooters.contains(&guesses[OTHER]) || shooters[0] == 0 { guesses[OTHER] } else { shooters[0] };
            let second = if other == shooters[0] { shooters[1] } else { shooters[0] };
            let other = if [Kind::DAMAGE.0, Kind::DEATH.0].contains(&kind) { [other, second] } else { [0; 2] };
            event.cells[OTHER] = self.number(field(OTHER), [kind], other, event.cells[OTHER]);
            let weapon = get(players, (event.cells[OTHER] as u32).wrapping_sub(1)).map_or(0, |it| it.cells[WEAPON]);
            event.cells[THING] = self.number(field(THING), [kind], [guesses[THING], weapon], event.cells[THING]);
            event.cells[AMOUNT] = self.number(field(AMOUNT), [kind], [guesses[AMOUNT], 0], event.cells[AMOUNT]);
            // How far along its flight it is on the longest axis tells where it is on the others.
            let longest = (0..3).rev().max_by_key(|axis| guess.reach[*axis].unsigned_abs()).unwrap_or(0);
            let mut along = 0i64;
            for (order, axis) in [longest, (longest + 1) % 3, (longest + 2) % 3].into_iter().enumerate() {
                let [reach, whole] = [axis, longest].map(|axis| i64::from(guess.reach[axis]));
                let offset = if order == 0 { reach / 2 } else { (along * reach).checked_div(whole).unwrap_or(0) };
                let start = guesses[POSITION + axis];
                let contexts = [kind << 8 | length(whole as i32), kind << 8 | length(along as i32)];
                let value = self.number(
                    field(POSITION + order),
                    contexts,
                    [start.wrapping_add(offset as i32); 2],
                    event.cells[POSITION + axis],
                );
                along = if order == 0 { value.wrapping_sub(start).into() } else { along };
                event.cells[POSITION + axis] = value;
            }
            if self.flag(field(25), [kind], event.cells[TEXT..].iter().any(|cell| *cell != 0)) {
                (TEXT..guesses.len()).for_each(|place| {
                    event.cells[place] = self.number(field(place), [kind], [0; 2], event.cells[place])
                });
            }
        } else {
            event.cells = guesses;
        }
        if let Some(index) = find(players, (event.cells[PLAYER] as u32).wrapping_sub(1)) {
            let player = &mut players[index];
            match Kind(kind) {
                Kind::FOOTSTEP => player.stepped_at = frame,
                Kind::FIRE | Kind::EXPLOSION => *shooters = [event.cells[PLAYER], shooters[0]],
                Kind::DAMAGE => (player.hurt_at, player.attacker) = (frame, event.cells[OTHER]),
                _ => {}
            }
        }
        event
    }
}

/// A reader appends the event; a writer has it already.
fn put(events: &mut Vec<EventFields>, done: &mut usize, event: EventFields) {
    if *done == events.len() {
        events.push(event);
    }
    *done += 1;
}
