//! The columns of each table: how players, missiles, items and bot state become rows of integers, and back. The order
//! of the columns is the file format, so it may only be added to.

use super::delta::{DeltaTable, EntityRow};
use super::quantize::{
    FINE_STEPS, decode_id, dequantize, dequantize_coarse, encode_id, quantize, quantize_coarse, rounded,
};
use crate::frame::{
    Belief, Body, BodyFlags, Explanation, Item, Life, Missile, MoverState, Objective, ObjectiveKind, Player, PlayerId,
};
use crate::level::{Smoke, SmokeShape};
use crate::math::{Angles, Bounds, Vec3};
use crate::rules::{ItemKind, MAX_WEAPONS, Powers, WeaponId};

/// Quantization steps per unit for missiles. They fly straight, so a velocity this precise seldom needs correcting.
const MISSILE_STEPS: f32 = 256.0;
/// How many steps a missile may drift on each axis before it is corrected: under 1/8 unit on a diagonal.
pub const MISSILE_TOLERANCE: u32 = 17;
/// A bot's estimate of another's health or armour is rounded to this many points.
const ESTIMATE_STEP: f32 = 25.0;
/// In the row ids of paths and beliefs, the bot's id lies above this many bits.
pub const BOT_ID_SHIFT: u32 = 12;
const FLAGS: [BodyFlags; 3] = [BodyFlags::GROUNDED, BodyFlags::CROUCHED, BodyFlags::BOT];
/// The bit after those.
const RELOADING: i32 = 1 << FLAGS.len();

fn weapon(cell: i32) -> WeaponId {
    cell as WeaponId % MAX_WEAPONS as WeaponId
}

#[inline]
pub fn player_row(player: &Player) -> EntityRow {
    let Body { origin, view, flags, .. } = player.body;
    let [x, y, z] = quantize(origin);
    let [pitch, yaw, _] = quantize(Vec3::new(view.pitch, view.yaw, 0.0));
    let flags = (0..).zip(FLAGS).map(|(bit, flag)| i32::from(flags.contains(flag)) << bit).sum::<i32>()
        | (i32::from(player.is_reloading) * RELOADING);
    let life = match player.life {
        Life::Alive => 0,
        Life::Dead => 1,
        Life::Absent => 2,
    };
    let Player { health, armor, score, weapon, team, teleports, weapons, .. } = *player;
    let ammo = player.ammo[usize::from(weapon)];
    let powers = player.powers.bits();
    #[rustfmt::skip]
    let cells = [
        x, y, z, pitch, yaw, flags, ammo, health, armor, weapon.into(), life, team as i32, score, teleports as i32,
        powers as i32, weapons as i32, encode_id(player.holdable), player.class.into(),
        player.magazines[usize::from(weapon)].into(), player.shield,
    ];
    EntityRow::new(player.id.into(), cells)
}

/// Decodes a player. Velocity, timers, heat, and ammunition for any weapon but the one in hand are not recorded.
#[inline]
pub fn player(row: &EntityRow) -> Player {
    let [.., flags, ammo, health, armor, held, life, team, score, teleports, powers, weapons, holdable, class, _, _] =
        row.cells;
    let [.., magazine, shield] = row.cells;
    let is_reloading = flags & RELOADING != 0;
    let view = dequantize(&row.cells[3..]);
    let flags = (0..).zip(FLAGS).filter(|(bit, _)| flags >> bit & 1 == 1).map(|(_, flag)| flag).collect();
    let mut player = Player {
        id: row.id as PlayerId,
        team: team as u32,
        life: [Life::Alive, Life::Dead].get(life as usize).copied().unwrap_or(Life::Absent),
        body: Body { view: Angles::new(view.x, view.y), flags, ..Body::at(dequantize(&row.cells)) },
        teleports: teleports as u32,
        health,
        armor,
        score,
        weapon: weapon(held),
        weapons: weapons as u32,
        powers: Powers::from_bits_truncate(powers as u32),
        holdable: decode_id(holdable),
        class: class as u8,
        is_reloading,
        shield,
        ..Player::default()
    };
    player.ammo[usize::from(player.weapon)] = ammo;
    player.magazines[usize::from(player.weapon)] = magazine as u16;
    player
}

pub fn missile_row(missile: &Missile) -> EntityRow {
    let [x, y, z] = quantize(missile.position * (MISSILE_STEPS / FINE_STEPS));
    EntityRow::new(missile.id, [x, y, z, missile.weapon.into(), encode_id(missile.owner)])
}

pub fn missile(&EntityRow { id, ref cells, .. }: &EntityRow) -> Missile {
    let owner = decode_id(cells[4]);
    let weapon = weapon(cells[3]);
    Missile { id, owner, weapon, position: dequantize(cells) * (FINE_STEPS / MISSILE_STEPS), velocity: Vec3::ZERO }
}

pub fn mover_row(mover: &MoverState) -> EntityRow {
    let [x, y, z] = quantize(mover.origin);
    let [pitch, yaw, roll] = quantize(mover.angles);
    EntityRow::new(mover.model, [x, y, z, pitch, yaw, roll])
}

pub fn mover(EntityRow { id, cells, .. }: &EntityRow) -> MoverState {
    MoverState { model: *id, origin: dequantize(cells), angles: dequantize(&cells[3..]), velocity: Vec3::ZERO }
}

#[inline]
pub fn item_row(item: &Item) -> EntityRow {
    let [x, y, z] = quantize(item.position);
    EntityRow::new(item.id, [x, y, z, item.kind.into()])
}

pub fn item(row: &EntityRow) -> Item {
    Item { id: row.id, kind: row.cells[3] as ItemKind, position: dequantize(&row.cells) }
}

const OBJECTIVE_KINDS: [ObjectiveKind; 6] = [
    ObjectiveKind::Reach,
    ObjectiveKind::Hold,
    ObjectiveKind::Carry,
    ObjectiveKind::Defend,
    ObjectiveKind::Destroy,
    ObjectiveKind::Keep,
];

/// A carried objective's position is left as zero, since it is its carrier's.
pub fn objective_row(objective: &Objective) -> EntityRow {
    let Objective { id, team, carrier, position, radius, .. } = *objective;
    let [x, y, z] = if carrier.is_some() { [0; 3] } else { quantize(position) };
    let kind = OBJECTIVE_KINDS.iter().position(|kind| *kind == objective.kind).unwrap_or(0) as i32;
    let load = if carrier.is_some() { rounded(objective.value * FINE_STEPS) } else { 0 };
    EntityRow::new(id, [x, y, z, team as i32, kind, encode_id(carrier), rounded(radius), load])
}

/// Decodes an objective. Only the fields needed to draw it are recorded, and its value while it is carried.
pub fn objective(EntityRow { id, cells, .. }: &EntityRow, players: &DeltaTable) -> Objective {
    let carrier = decode_id(cells[5]);
    Objective {
        id: *id,
        kind: OBJECTIVE_KINDS.get(cells[4] as usize).copied().unwrap_or_default(),
        team: cells[3] as u32,
        position: dequantize(carrier.and_then(|id| players.get(id.into())).map_or(cells, |carrier| &carrier.cells)),
        radius: cells[6] as f32,
        value: cells[7] as f32 / FINE_STEPS,
        carrier,
        ..Objective::default()
    }
}

pub fn smoke_row(smoke: &Smoke) -> EntityRow {
    let bounds = smoke.shape.bounds();
    let [x, y, z] = quantize(bounds.center());
    let [length, width, height] = quantize(bounds.size() / 2.0);
    let is_box = matches!(smoke.shape, SmokeShape::Box(_)).into();
    EntityRow::new(smoke.id, [x, y, z, length, width, height, is_box, rounded(smoke.sight_distance)])
}

pub fn smoke(EntityRow { id, cells, .. }: &EntityRow) -> Smoke {
    let center = dequantize(cells);
    let half_size = dequantize(&cells[3..]).abs();
    let shape = match cells[6] {
        0 => SmokeShape::Sphere { center, radius: half_size.x },
        _ => SmokeShape::Box(Bounds::new(center - half_size, center + half_size)),
    };
    Smoke { id: *id, shape, sight_distance: cells[7].max(1) as f32 }
}

/// An obstacle as a prism, in whole units: its bottom and top, then its furthest point in each of eight directions,
/// anticlockwise. That is exact for a box, and a little small for a rounder shape.
pub fn obstacle_row(id: u32, points: &[Vec3]) -> EntityRow {
    const DIRECTIONS: [[f32; 2]; 8] =
        [[5.0, 2.0], [2.0, 5.0], [-2.0, 5.0], [-5.0, 2.0], [-5.0, -2.0], [-2.0, -5.0], [2.0, -5.0], [5.0, -2.0]];
    let bounds = Bounds::around(points.iter().copied());
    let mut row = EntityRow::new(id, [rounded(bounds.min.z), rounded(bounds.max.z)]);
    for (cells, [x, y]) in row.cells[2..].chunks_mut(2).zip(DIRECTIONS) {
        let along = |point: &Vec3| point.x * x + point.y * y;
        let furthest = points.iter().max_by(|a, b| along(a).total_cmp(&along(b))).copied().unwrap_or_default();
        cells.copy_from_slice(&[rounded(furthest.x), rounded(furthest.y)]);
    }
    row
}

/// A row for each 32 solids of which any is destroyed. `removed` has a bit for each solid.
pub fn destroyed_rows(removed: &[u64]) -> impl Iterator<Item = EntityRow> {
    let halves = removed.iter().flat_map(|word| [*word as i32, (word >> 32) as i32]);
    (0..).zip(halves).filter(|(_, bits)| *bits != 0).map(|(id, bits)| EntityRow::new(id, [bits]))
}

/// The names of the activities, indexed by [`RecordedGoal::activity`].
#[rustfmt::skip]
pub const ACTIVITIES: [&str; 24] = [
    "idle", "dead", "roaming", "collecting", "fighting", "chasing", "retreating", "sent", "arrived", "ambushing",
    "obeying", "attacking", "defending", "carrying", "escorting", "intercepting", "covering", "peeking", "flanking",
    "throwing", "escaping", "patrolling", "pursuing", "returning",
];

/// What a bot was doing at one moment of a replay.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecordedGoal {
    /// The number of an [`Activity`](crate::frame::Activity), perhaps one of a later release.
    pub activity: u32,
    /// Where it was going, to within 8 units.
    pub place: Option<Vec3>,
    pub item: Option<ItemKind>,
    /// Whom it was fighting.
    pub target: Option<PlayerId>,
}

pub fn goal_row(bot: PlayerId, explanation: &Explanation) -> EntityRow {
    let [x, y, z] = quantize_coarse(explanation.goal.unwrap_or_default());
    let target = explanation.target.map(|target| target.0);
    let has_goal = explanation.goal.is_some().into();
    EntityRow::new(
        bot.into(),
        [x, y, z, explanation.activity as i32, encode_id(target), encode_id(explanation.item), has_goal],
    )
}

pub fn goal(EntityRow { cells, .. }: &EntityRow) -> RecordedGoal {
    let target = decode_id(cells[4]);
    let item = decode_id(cells[5]);
    RecordedGoal { activity: cells[3] as u32, place: (cells[6] != 0).then(|| dequantize_coarse(cells)), item, target }
}

fn bot_row_id(bot: PlayerId, part: usize) -> u32 {
    u32::from(bot) << BOT_ID_SHIFT | part as u32 & ((1 << BOT_ID_SHIFT) - 1)
}

/// Whose row of the paths table or the beliefs table this is.
pub fn bot_of(row: &EntityRow) -> u32 {
    row.id >> BOT_ID_SHIFT
}

/// Whether the beliefs table has one player in a bot's view.
pub fn is_in_view(beliefs: &DeltaTable, bot: PlayerId, player: PlayerId) -> bool {
    beliefs.get(bot_row_id(bot, player.into())).is_some_and(|row| row.cells[3] & 1 != 0)
}

/// One bot's rows of the paths table or the beliefs table.
pub fn rows_of_bot(table: &DeltaTable, bot: PlayerId) -> impl DoubleEndedIterator<Item = &EntityRow> {
    table.rows.iter().filter(move |row| bot_of(row) == u32::from(bot))
}

/// Corners are numbered from the path's end, so that passing one changes no other.
pub fn corner_row(bot: PlayerId, corners_after: usize, corner: Vec3) -> EntityRow {
    EntityRow::new(bot_row_id(bot, corners_after), quantize_coarse(corner))
}

pub fn corner(row: &EntityRow) -> Vec3 {
    dequantize_coarse(&row.cells)
}

/// A player in view is where the players' table says, so the believed position is left unchanged, which costs no bytes.
pub fn belief_row(bot: PlayerId, belief: &Belief, known: &DeltaTable) -> EntityRow {
    let id = bot_row_id(bot, belief.player.into());
    let last = || known.get(id).map_or([0; 3], |row| [row.cells[0], row.cells[1], row.cells[2]]);
    let [x, y, z] = if belief.in_view { last() } else { quantize_coarse(belief.position) };
    let [health, armor] = [belief.health, belief.armor].map(|points| rounded(points / ESTIMATE_STEP));
    EntityRow::new(id, [x, y, z, i32::from(belief.in_view) | i32::from(belief.enemy) << 1, health, armor])
}

/// Decodes a belief. Its age and weapon are not recorded.
pub fn belief(EntityRow { id, cells, .. }: &EntityRow, players: &DeltaTable) -> Belief {
    let player = id & ((1 << BOT_ID_SHIFT) - 1);
    let in_view = cells[3] & 1 != 0;
    let seen = players.get(player).filter(|_| in_view).map(|row| dequantize(&row.cells));
    Belief {
        player: player as PlayerId,
        enemy: cells[3] & 2 != 0,
        in_view,
        position: seen.unwrap_or(dequantize_coarse(cells)),
        health: cells[4] as f32 * ESTIMATE_STEP,
        armor: cells[5] as f32 * ESTIMATE_STEP,
        ..Belief::default()
    }
}
