//! What each table's columns hold. These numbers are the file format, so they may only be added to.

use super::table::{Row, Table};
use crate::frame::{
    Belief, Body, BodyFlags, Explanation, Item, Life, Missile, MoverState, Objective, ObjectiveKind, Player, PlayerId,
};
use crate::math::{Angles, Vec3};
use crate::rules::{ItemKind, MAX_WEAPONS, Powers, WeaponId};

/// Starts a frame, after so many milliseconds.
pub const FRAME: u64 = 0;
/// Events whose positions are offsets from their players'.
pub const EVENTS: u64 = 1;
/// Events whose positions are the level's.
pub const NOTES: u64 = 2;
/// Everyone's name. This, and every other tag below the tables', is followed by its length.
pub const NAMES: u64 = 3;
/// The tag of table 0.
pub const FIRST_TABLE: u64 = 16;

pub const PLAYERS: usize = 0;
pub const MISSILES: usize = 1;
pub const MOVERS: usize = 2;
pub const ITEMS: usize = 3;
pub const MATCH: usize = 4;
pub const GOALS: usize = 5;
pub const PATHS: usize = 6;
pub const BELIEFS: usize = 7;
pub const OBJECTIVES: usize = 8;
pub const TABLES: usize = 9;
pub type Tables = [Table; TABLES];

/// In one frame. The host's notes may make up a quarter.
pub const MOST_EVENTS: usize = 1 << 18;

/// As many as a session can have.
pub fn most_rows(table: usize) -> usize {
    match table {
        PLAYERS | GOALS | OBJECTIVES => 1 << 12,
        _ => 1 << 16,
    }
}

pub fn is_moving(table: usize) -> bool {
    table <= MOVERS
}

/// Steps to a unit, and to a degree, for things in the world.
const FINE: f32 = 8.0;
/// Steps to a unit for places in a bot's mind.
const COARSE: f32 = 1.0 / 16.0;
/// Missiles fly straight, so with a pace this fine they seldom drift the slack, which is under 1/8 unit on a diagonal.
const MISSILE_STEPS: f32 = 256.0;
pub const MISSILE_SLACK: u32 = 17;
/// A bot's guess at health is kept to this many points.
const GUESS_STEP: f32 = 25.0;
/// In the ids of paths and beliefs, the bot's id lies above these bits.
const MIND_BITS: u32 = 12;
const FLAGS: [BodyFlags; 3] = [BodyFlags::GROUNDED, BodyFlags::CROUCHED, BodyFlags::BOT];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Phase {
    #[default]
    Match = 0,
    Warmup = 1,
    /// The match has been decided, and the scores are showing.
    Over = 2,
}

impl Phase {
    pub fn numbered(number: i32) -> Self {
        match number {
            0 => Self::Match,
            1 => Self::Warmup,
            _ => Self::Over,
        }
    }

    pub fn name(self) -> &'static str {
        ["match", "warmup", "over"][self as usize]
    }
}

#[inline]
fn rounded(value: f32) -> i32 {
    (f64::from(value) + 0.5f64.copysign(value.into())) as i32
}

#[inline]
pub fn fine(vector: Vec3) -> [i32; 3] {
    (vector * FINE).to_array().map(rounded)
}

fn coarse(vector: Vec3) -> [i32; 3] {
    (vector * COARSE).to_array().map(rounded)
}

#[inline]
pub fn from_fine(cells: &[i32]) -> Vec3 {
    Vec3::new(cells[0] as f32, cells[1] as f32, cells[2] as f32) / FINE
}

fn from_coarse(cells: &[i32]) -> Vec3 {
    from_fine(cells) * (FINE / COARSE)
}

/// 0 stands for none.
pub fn optional(id: Option<u16>) -> i32 {
    id.map_or(0, |id| i32::from(id) + 1)
}

pub fn from_optional(cell: i32) -> Option<u16> {
    cell.wrapping_sub(1).try_into().ok()
}

fn weapon(cell: i32) -> WeaponId {
    cell as WeaponId % MAX_WEAPONS as WeaponId
}

#[inline]
pub fn player_row(player: &Player) -> Row {
    let Body { origin, view, flags, .. } = player.body;
    let ([x, y, z], [pitch, yaw, _]) = (fine(origin), fine(Vec3::new(view.pitch, view.yaw, 0.0)));
    let flags = (0..).zip(FLAGS).map(|(bit, flag)| i32::from(flags.contains(flag)) << bit).sum();
    let life = match player.life {
        Life::Alive => 0,
        Life::Dead => 1,
        Life::Absent => 2,
    };
    let Player { health, armor, score, weapon, team, teleports, weapons, .. } = *player;
    let (ammo, powers) = (player.ammo[usize::from(weapon)], player.powers.bits());
    #[rustfmt::skip]
    let cells = [
        x, y, z, pitch, yaw, flags, ammo, health, armor, weapon.into(), life, team as i32, score, teleports as i32,
        powers as i32, weapons as i32, optional(player.holdable), player.class.into(),
    ];
    Row::new(player.id.into(), cells)
}

/// Without velocity, timers, or ammunition for any weapon but the one in hand.
#[inline]
pub fn player(row: &Row) -> Player {
    let [.., flags, ammo, health, armor, held, life, team, score, teleports, powers, weapons, holdable, class, _, _] =
        row.cells;
    let view = from_fine(&row.cells[3..]);
    let flags = (0..).zip(FLAGS).filter(|(bit, _)| flags >> bit & 1 == 1).map(|(_, flag)| flag).collect();
    let mut player = Player {
        id: row.id as PlayerId,
        team: team as u32,
        life: [Life::Alive, Life::Dead].get(life as usize).copied().unwrap_or(Life::Absent),
        body: Body { view: Angles::new(view.x, view.y), flags, ..Body::at(from_fine(&row.cells)) },
        teleports: teleports as u32,
        health,
        armor,
        score,
        weapon: weapon(held),
        weapons: weapons as u32,
        powers: Powers::from_bits_truncate(powers as u32),
        holdable: from_optional(holdable),
        class: class as u8,
        ..Player::default()
    };
    player.ammo[usize::from(player.weapon)] = ammo;
    player
}

pub fn missile_row(missile: &Missile) -> Row {
    let [x, y, z] = fine(missile.position * (MISSILE_STEPS / FINE));
    Row::new(missile.id, [x, y, z, missile.weapon.into(), optional(missile.owner)])
}

pub fn missile(&Row { id, ref cells, .. }: &Row) -> Missile {
    let (owner, weapon) = (from_optional(cells[4]), weapon(cells[3]));
    Missile { id, owner, weapon, position: from_fine(cells) * (FINE / MISSILE_STEPS), velocity: Vec3::ZERO }
}

pub fn mover_row(mover: &MoverState) -> Row {
    let ([x, y, z], [pitch, yaw, roll]) = (fine(mover.origin), fine(mover.angles));
    Row::new(mover.model, [x, y, z, pitch, yaw, roll])
}

pub fn mover(Row { id, cells, .. }: &Row) -> MoverState {
    MoverState { model: *id, origin: from_fine(cells), angles: from_fine(&cells[3..]), velocity: Vec3::ZERO }
}

#[inline]
pub fn item_row(item: &Item) -> Row {
    let [x, y, z] = fine(item.position);
    Row::new(item.id, [x, y, z, item.kind.into()])
}

pub fn item(row: &Row) -> Item {
    Item { id: row.id, kind: row.cells[3] as ItemKind, position: from_fine(&row.cells) }
}

const OBJECTIVE_KINDS: [ObjectiveKind; 5] =
    [ObjectiveKind::Reach, ObjectiveKind::Hold, ObjectiveKind::Carry, ObjectiveKind::Defend, ObjectiveKind::Destroy];

/// A carried one is wherever its carrier is.
pub fn objective_row(objective: &Objective) -> Row {
    let Objective { id, team, carrier, position, radius, .. } = *objective;
    let [x, y, z] = if carrier.is_some() { [0; 3] } else { fine(position) };
    let kind = OBJECTIVE_KINDS.iter().position(|kind| *kind == objective.kind).unwrap_or(0) as i32;
    Row::new(id, [x, y, z, team as i32, kind, optional(carrier), rounded(radius)])
}

/// With only what it takes to draw it.
pub fn objective(Row { id, cells, .. }: &Row, players: &Table) -> Objective {
    let carrier = from_optional(cells[5]);
    Objective {
        id: *id,
        kind: OBJECTIVE_KINDS.get(cells[4] as usize).copied().unwrap_or_default(),
        team: cells[3] as u32,
        position: from_fine(carrier.and_then(|id| players.get(id.into())).map_or(cells, |carrier| &carrier.cells)),
        radius: cells[6] as f32,
        carrier,
        ..Objective::default()
    }
}

/// By the number that a goal's `activity` holds.
#[rustfmt::skip]
pub const ACTIVITIES: [&str; 16] = [
    "idle", "dead", "roaming", "collecting", "fighting", "chasing", "retreating", "sent", "arrived", "ambushing",
    "obeying", "attacking", "defending", "carrying", "escorting", "intercepting",
];

/// What a bot was up to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// The number of an [`Activity`](crate::frame::Activity), perhaps one of a later release.
    pub activity: u32,
    /// Where it was going, to within 8 units.
    pub place: Option<Vec3>,
    pub item: Option<ItemKind>,
    /// Whom it was fighting.
    pub target: Option<PlayerId>,
}

pub fn goal_row(bot: PlayerId, mind: &Explanation) -> Row {
    let ([x, y, z], target) = (coarse(mind.goal.unwrap_or_default()), mind.target.map(|target| target.0));
    let going = mind.goal.is_some().into();
    Row::new(bot.into(), [x, y, z, mind.activity as i32, optional(target), optional(mind.item), going])
}

pub fn goal(Row { cells, .. }: &Row) -> Goal {
    let (target, item) = (from_optional(cells[4]), from_optional(cells[5]));
    Goal { activity: cells[3] as u32, place: (cells[6] != 0).then(|| from_coarse(cells)), item, target }
}

fn mind_id(bot: PlayerId, part: usize) -> u32 {
    u32::from(bot) << MIND_BITS | part as u32 & ((1 << MIND_BITS) - 1)
}

/// The rows of paths or beliefs that are one bot's.
pub fn of_mind(table: &Table, bot: PlayerId) -> impl DoubleEndedIterator<Item = &Row> {
    table.rows.iter().filter(move |row| row.id >> MIND_BITS == u32::from(bot))
}

/// Corners are numbered from the path's end, so that passing one changes no other.
pub fn corner_row(bot: PlayerId, corners_after: usize, corner: Vec3) -> Row {
    Row::new(mind_id(bot, corners_after), coarse(corner))
}

pub fn corner(row: &Row) -> Vec3 {
    from_coarse(&row.cells)
}

/// Someone in view is where the players' table has them, so the place is left as it last was.
pub fn belief_row(bot: PlayerId, belief: &Belief, known: &Table) -> Row {
    let id = mind_id(bot, belief.player.into());
    let last = || known.get(id).map_or([0; 3], |row| [row.cells[0], row.cells[1], row.cells[2]]);
    let [x, y, z] = if belief.in_view { last() } else { coarse(belief.position) };
    let [health, armor] = [belief.health, belief.armor].map(|points| rounded(points / GUESS_STEP));
    Row::new(id, [x, y, z, i32::from(belief.in_view) | i32::from(belief.enemy) << 1, health, armor])
}

/// Without its age or weapon.
pub fn belief(Row { id, cells, .. }: &Row, players: &Table) -> Belief {
    let (player, in_view) = (id & ((1 << MIND_BITS) - 1), cells[3] & 1 != 0);
    let seen = players.get(player).filter(|_| in_view).map(|row| from_fine(&row.cells));
    Belief {
        player: player as PlayerId,
        enemy: cells[3] & 2 != 0,
        in_view,
        position: seen.unwrap_or(from_coarse(cells)),
        health: cells[4] as f32 * GUESS_STEP,
        armor: cells[5] as f32 * GUESS_STEP,
        ..Belief::default()
    }
}
