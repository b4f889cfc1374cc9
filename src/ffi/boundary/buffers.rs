//! Snapshots and events converted to C structs, in buffers that the library owns and returns pointers into.

use crate::ffi::event::RingerEvent;
use crate::ffi::objective::*;
use crate::ffi::player::*;
use crate::ffi::replay::RingerReplayEvent;
use crate::ffi::smoke::RingerSmoke;
use crate::ffi::snapshot::{RingerItem, RingerMissile, RingerMover, RingerSnapshot};
use crate::ffi::space::Space;
use crate::frame::{Life, Objective, ObjectiveKind, Player, Snapshot};
use crate::math::Millis;
use crate::replay::{ReplayEvent, ReplayEventKind};
use std::ffi::CString;

/// Storage for the lists of a `RingerSnapshot` that the library has filled. They are valid until it is filled again.
#[derive(Default)]
pub(crate) struct SnapshotBuffer {
    players: Vec<RingerPlayer>,
    missiles: Vec<RingerMissile>,
    items: Vec<RingerItem>,
    movers: Vec<RingerMover>,
    events: Vec<RingerEvent>,
    objectives: Vec<RingerObjective>,
    smoke: Vec<RingerSmoke>,
}

pub(crate) fn or_none(id: Option<u16>) -> u32 {
    id.map_or(RINGER_NONE, u32::from)
}

/// Converts to a C string, truncating at the first NUL.
pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// Stores a string in `kept` and returns a pointer to it. A NUL within it would end it early, and so is replaced.
pub(crate) fn store_text(kept: &mut CString, text: &str) -> *const libc::c_char {
    *kept = c_text(&text.replace('\0', "\u{FFFD}"));
    kept.as_ptr()
}

const fn size<T>() -> u32 {
    size_of::<T>() as u32
}

fn refill<T, U>(list: &mut Vec<U>, from: &[T], convert: impl Fn(&T) -> U) -> (*const U, u32, u32) {
    list.clear();
    list.extend(from.iter().map(convert));
    (list.as_ptr(), list.len() as u32, size::<U>())
}

fn player(player: &Player, now: Millis, space: Space) -> RingerPlayer {
    let Player { team, teleports, health, armor, score, weapon_wait_ms, weapons, ammo, .. } = *player;
    let life = match player.life {
        Life::Alive => RINGER_LIFE_ALIVE,
        Life::Dead => RINGER_LIFE_DEAD,
        Life::Absent => RINGER_LIFE_ABSENT,
    };
    RingerPlayer {
        size: size::<RingerPlayer>(),
        id: player.id.into(),
        team,
        life,
        teleports,
        health,
        armor,
        score,
        weapon: player.weapon.into(),
        weapon_wait_ms,
        weapons,
        ammo,
        powers: player.powers.bits(),
        holdable: or_none(player.holdable),
        class_number: player.class.into(),
        lag_ms: (now - player.moved_at) as i32,
        magazines: player.magazines.map(i32::from),
        reloading: player.is_reloading.into(),
        heat: player.heat,
        shield: player.shield,
        ..RingerPlayer::default()
    }
    .with_body(&player.body, space)
}

fn objective(objective: &Objective, space: Space) -> RingerObjective {
    RingerObjective {
        size: size::<RingerObjective>(),
        id: objective.id,
        kind: match objective.kind {
            ObjectiveKind::Reach => RINGER_OBJECTIVE_REACH,
            ObjectiveKind::Hold => RINGER_OBJECTIVE_HOLD,
            ObjectiveKind::Carry => RINGER_OBJECTIVE_CARRY,
            ObjectiveKind::Defend => RINGER_OBJECTIVE_DEFEND,
            ObjectiveKind::Destroy => RINGER_OBJECTIVE_DESTROY,
            ObjectiveKind::Keep => RINGER_OBJECTIVE_KEEP,
        },
        team: objective.team,
        classes: objective.classes,
        value: objective.value,
        position: space.vector_out(objective.position),
        radius: space.length_out(objective.radius),
        destination: space.vector_out(objective.destination),
        carrier: or_none(objective.carrier),
        secret: objective.secret.into(),
        recovers: objective.recovers.into(),
        letter: objective.letter.into(),
    }
}

fn replay_event(event: &ReplayEvent, space: Space) -> RingerReplayEvent {
    let is_item = matches!(event.kind, ReplayEventKind::PICKUP | ReplayEventKind::ITEM_RESPAWN);
    let thing = u32::from(event.thing);
    let died = event.kind == ReplayEventKind::DEATH;
    RingerReplayEvent {
        kind: event.kind.0,
        time_ms: event.time,
        player: or_none(event.player),
        other: or_none(event.other),
        weapon: if is_item { 0 } else { thing },
        item: if is_item { thing } else { 0 },
        amount: if died { 0 } else { event.amount },
        cause: if died { event.amount as u32 } else { 0 },
        position: space.vector_out(event.position),
        pitch: event.rotation.x,
        yaw: space.yaw_out(event.rotation.y),
        roll: event.rotation.z,
        ..RingerReplayEvent::default()
    }
}

impl SnapshotBuffer {
    pub fn fill(&mut self, from: &Snapshot, space: Space) -> RingerSnapshot {
        let mut to = RingerSnapshot { time_ms: from.time, ..RingerSnapshot::default() };
        (to.players, to.player_count, to.player_stride) =
            refill(&mut self.players, &from.players, |it| player(it, from.time, space));
        (to.missiles, to.missile_count, to.missile_stride) =
            refill(&mut self.missiles, &from.missiles, |it| RingerMissile {
                size: size::<RingerMissile>(),
                id: it.id,
                owner: or_none(it.owner),
                weapon: it.weapon.into(),
                position: space.vector_out(it.position),
                velocity: space.vector_out(it.velocity),
            });
        (to.items, to.item_count, to.item_stride) = refill(&mut self.items, &from.items, |it| RingerItem {
            size: size::<RingerItem>(),
            id: it.id,
            kind: it.kind.into(),
            position: space.vector_out(it.position),
        });
        (to.movers, to.mover_count, to.mover_stride) = refill(&mut self.movers, &from.movers, |it| RingerMover {
            size: size::<RingerMover>(),
            model: it.model,
            origin: space.vector_out(it.origin),
            pitch: it.angles.x,
            yaw: space.yaw_out(it.angles.y),
            roll: it.angles.z,
            velocity: space.vector_out(it.velocity),
        });
        (to.events, to.event_count, to.event_stride) = refill(&mut self.events, &from.events, |it| {
            let RingerReplayEvent { kind, player, other, position, weapon, item, amount, cause, .. } =
                replay_event(&ReplayEvent::of(it, from.time), space);
            RingerEvent { size: size::<RingerEvent>(), kind, player, other, position, weapon, item, amount, cause }
        });
        (to.objectives, to.objective_count, to.objective_stride) =
            refill(&mut self.objectives, &from.objectives, |it| objective(it, space));
        (to.smoke, to.smoke_count, to.smoke_stride) =
            refill(&mut self.smoke, &from.smoke, |it| RingerSmoke::of(it, space));
        [to.red_score, to.blue_score] = from.team_scores;
        to
    }
}

/// Storage for the texts and payloads that `RingerReplayEvent`s point to.
#[derive(Default)]
pub(crate) struct EventBuffer(Vec<(CString, ReplayEvent<'static>)>);

impl EventBuffer {
    pub fn new(events: Vec<ReplayEvent<'static>>) -> Self {
        Self(events.into_iter().map(|event| (c_text(&event.text), event)).collect())
    }

    pub fn to_c(&self, space: Space) -> impl ExactSizeIterator<Item = RingerReplayEvent> {
        self.0.iter().map(move |(text, event)| RingerReplayEvent {
            text: text.as_ptr(),
            payload: event.payload.as_ptr().cast(),
            payload_length: event.payload.len() as u32,
            ..replay_event(event, space)
        })
    }
}
