//! The statistics of one phase of play (match or warm-up), summed over replays.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use crate::frame::PlayerId;
use crate::math::Vec3;

/// The side of a heatmap's cubes, in units.
pub const HEATMAP_CELL_SIZE: f32 = 64.0;
/// Each list keeps only this many of its most notable entries.
const MAX_LISTED: usize = 100;
/// Highlights are what people look through, so far more of them are kept.
const MAX_HIGHLIGHTS: usize = 10_000;
/// The most cubes of a map for which a death is remembered.
const MAX_FIRST_DEATHS: usize = 1 << 14;
/// The most cubes in one heatmap.
const MAX_HEATMAP_CELLS: usize = 1 << 20;

#[derive(Default, Serialize)]
pub struct PhaseStats {
    pub seconds: f64,
    pub player_seconds: f64,
    /// Deaths by any cause.
    pub deaths: u64,
    pub causes: BTreeMap<String, u64>,
    pub weapons: BTreeMap<String, WeaponAccuracy>,
    pub items: BTreeMap<String, ItemControl>,
    pub players: BTreeMap<String, PlayerStats>,
    /// How many left during play, by the length of their losing streak.
    pub quits_by_streak: BTreeMap<u32, u64>,
    pub quits: Vec<Quit>,
    pub highlights_by_kind: BTreeMap<&'static str, u64>,
    pub highlights: Vec<Highlight>,
    pub stuck_seconds: f64,
    pub times_stuck: u64,
    pub stuck: Vec<Stuck>,
    pub heatmaps: BTreeMap<String, Heatmap>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct WeaponAccuracy {
    pub shots: u64,
    /// Shots that hurt another player, by splash too.
    pub hits: u64,
    pub damage: u64,
    pub kills: u64,
}

#[derive(Default, Serialize)]
pub struct ItemControl {
    pub pickups: u64,
    pub by_player: BTreeMap<String, u64>,
    pub by_red: u64,
    pub by_blue: u64,
    /// How many pickups followed a recorded respawn, and how long the item had waited for those in total.
    pub timed_pickups: u64,
    pub waited_seconds: f64,
}

#[derive(Default, Serialize)]
pub struct PlayerStats {
    /// Kills of opponents; suicides and team kills do not count.
    pub kills: u64,
    pub team_kills: u64,
    pub deaths: u64,
    /// Captures, and other objectives scored.
    pub scores: u64,
    /// Of flags, tokens and points.
    pub takes: u64,
    pub returns: u64,
}

/// Where and when something happened, so that it can be found in its replay.
#[derive(Serialize)]
pub struct ReplayMoment {
    pub file: String,
    pub map: String,
    /// Seconds from the replay's start.
    pub at_seconds: f64,
    pub player: String,
    /// The player's id in that replay.
    pub slot: PlayerId,
    /// In the host's space.
    pub position: Vec3,
}

#[derive(Serialize)]
pub struct Quit {
    #[serde(flatten)]
    pub at: ReplayMoment,
    /// Deaths since the player's last kill.
    pub streak: u32,
    pub bot: bool,
}

#[derive(Serialize)]
pub struct Highlight {
    #[serde(flatten)]
    pub at: ReplayMoment,
    /// When it began, where `at` is when it ended: the first of the kills, or the take of the flag.
    pub from_seconds: f64,
    /// `mid_air`, `multi_kill` or `capture`.
    pub kind: &'static str,
    pub what: String,
    /// The higher, the more worth watching.
    pub merit: f32,
}

#[derive(Serialize)]
pub struct Stuck {
    #[serde(flatten)]
    pub at: ReplayMoment,
    pub seconds: f64,
}

/// For each cube of a map: how many players died there, and how many milliseconds living players spent there.
#[derive(Default, Serialize)]
pub struct Heatmap {
    #[serde(serialize_with = "cells")]
    pub deaths: FxHashMap<[i32; 3], u64>,
    #[serde(serialize_with = "cells")]
    pub traffic_ms: FxHashMap<[i32; 3], u64>,
    /// A death to show for each cube.
    #[serde(skip)]
    pub first_deaths: FxHashMap<[i32; 3], ReplayMoment>,
}

impl Heatmap {
    /// Adds to the cube at `position`. Once a heatmap is full, only its existing cubes are added to.
    pub(crate) fn add(cells: &mut FxHashMap<[i32; 3], u64>, position: Vec3, amount: u64) {
        let cell = Self::cell(position);
        if cells.len() < MAX_HEATMAP_CELLS || cells.contains_key(&cell) {
            let sum = cells.entry(cell).or_default();
            *sum = sum.saturating_add(amount);
        }
    }

    pub(super) fn remember_death(&mut self, position: Vec3, moment: impl FnOnce() -> ReplayMoment) {
        if self.first_deaths.len() < MAX_FIRST_DEATHS {
            self.first_deaths.entry(Self::cell(position)).or_insert_with(moment);
        }
    }

    fn cell(position: Vec3) -> [i32; 3] {
        // Truncating is far quicker than flooring, and the same above zero.
        const ABOVE_ZERO: i32 = 1 << 20;
        position
            .to_array()
            .map(|part| (f64::from(part / HEATMAP_CELL_SIZE) + f64::from(ABOVE_ZERO)) as i32 - ABOVE_ZERO)
    }
}

/// Serializes cubes as a sorted list of `[x, y, z, value]`, at their centres.
fn cells<S: Serializer>(cells: &FxHashMap<[i32; 3], u64>, to: S) -> Result<S::Ok, S::Error> {
    let centre = |index: i32| i64::from(index) * HEATMAP_CELL_SIZE as i64 + HEATMAP_CELL_SIZE as i64 / 2;
    let mut rows: Vec<_> = cells.iter().map(|(&[x, y, z], sum)| (centre(x), centre(y), centre(z), sum)).collect();
    rows.sort_unstable();
    rows.serialize(to)
}

/// Like `entry(name).or_default()`, but allocates no string for a name that is already there.
pub(crate) fn entry_named<'a, T: Default>(map: &'a mut BTreeMap<String, T>, name: &str) -> &'a mut T {
    if !map.contains_key(name) {
        map.insert(name.into(), T::default());
    }
    map.get_mut(name).expect("it has just been put there")
}

impl PhaseStats {
    /// Keeps the lists from growing with a replay's length.
    pub(crate) fn prune(&mut self) {
        if self.quits.len().max(self.stuck.len()) > 4 * MAX_LISTED || self.highlights.len() > 2 * MAX_HIGHLIGHTS {
            self.rank();
        }
    }

    pub(crate) fn rank(&mut self) {
        fn rank<T>(list: &mut Vec<T>, kept: usize, merit: impl Fn(&T) -> f64) {
            list.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
            list.truncate(kept);
        }
        rank(&mut self.quits, MAX_LISTED, |quit| quit.streak.into());
        rank(&mut self.highlights, MAX_HIGHLIGHTS, |highlight| highlight.merit.into());
        rank(&mut self.stuck, MAX_LISTED, |stuck| stuck.seconds);
    }
}
