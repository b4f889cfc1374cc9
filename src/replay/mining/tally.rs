//! The figures of one phase of play, summed over replays.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use crate::math::Vec3;

/// The side of a heatmap's cubes, in units.
pub const CELL: f32 = 64.0;
/// Each list keeps only so many of its most notable entries.
const LISTED: usize = 100;
/// Of one heatmap.
const MOST_CELLS: usize = 1 << 20;

#[derive(Default, Serialize)]
pub struct Tally {
    pub seconds: f64,
    pub player_seconds: f64,
    /// By any cause.
    pub deaths: u64,
    pub causes: BTreeMap<String, u64>,
    pub weapons: BTreeMap<String, Accuracy>,
    pub items: BTreeMap<String, ItemControl>,
    pub players: BTreeMap<String, PlayerTally>,
    /// How many left during play, by the length of their losing streak.
    pub quits_by_streak: BTreeMap<u32, u64>,
    pub quits: Vec<Quit>,
    pub highlights_by_kind: BTreeMap<&'static str, u64>,
    pub highlights: Vec<Highlight>,
    pub stuck_seconds: f64,
    pub stuck: Vec<Stuck>,
    pub heatmaps: BTreeMap<String, Heat>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Accuracy {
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
    /// Of the pickups that followed a respawn, and how long the item had lain there in all.
    pub timed_pickups: u64,
    pub waited_seconds: f64,
}

#[derive(Default, Serialize)]
pub struct PlayerTally {
    /// Of other players.
    pub kills: u64,
    pub deaths: u64,
    pub scores: u64,
}

/// A moment to look at.
#[derive(Serialize)]
pub struct Where {
    pub file: String,
    pub map: String,
    /// From the replay's start.
    pub at_seconds: f64,
    pub player: String,
    /// In the host's space.
    pub position: Vec3,
}

#[derive(Serialize)]
pub struct Quit {
    #[serde(flatten)]
    pub at: Where,
    /// Deaths since the player's last kill.
    pub streak: u32,
    pub bot: bool,
}

#[derive(Serialize)]
pub struct Highlight {
    #[serde(flatten)]
    pub at: Where,
    /// `mid_air`, `multi_kill` or `capture`.
    pub kind: &'static str,
    pub what: String,
    /// The higher, the more worth watching.
    pub merit: f32,
}

#[derive(Serialize)]
pub struct Stuck {
    #[serde(flatten)]
    pub at: Where,
    pub seconds: f64,
}

/// By cube: how many died there, and how many milliseconds the living spent there.
#[derive(Default, Serialize)]
pub struct Heat {
    #[serde(serialize_with = "cells")]
    pub deaths: FxHashMap<[i32; 3], u64>,
    #[serde(serialize_with = "cells")]
    pub traffic_ms: FxHashMap<[i32; 3], u64>,
}

impl Heat {
    /// Once a map has too many cubes, only those that it has are added to.
    pub(super) fn add(cells: &mut FxHashMap<[i32; 3], u64>, position: Vec3, amount: u64) {
        let cell = Self::cell(position);
        if cells.len() < MOST_CELLS || cells.contains_key(&cell) {
            let sum = cells.entry(cell).or_default();
            *sum = sum.saturating_add(amount);
        }
    }

    fn cell(position: Vec3) -> [i32; 3] {
        // Truncating is far quicker than flooring, and the same above zero.
        const ABOVE_ZERO: i32 = 1 << 20;
        position.to_array().map(|part| (f64::from(part / CELL) + f64::from(ABOVE_ZERO)) as i32 - ABOVE_ZERO)
    }
}

/// As a sorted list of `[x, y, z, value]`, for the cubes' centres.
fn cells<S: Serializer>(cells: &FxHashMap<[i32; 3], u64>, to: S) -> Result<S::Ok, S::Error> {
    let centre = |index: i32| i64::from(index) * CELL as i64 + CELL as i64 / 2;
    let mut rows: Vec<_> = cells.iter().map(|(&[x, y, z], sum)| (centre(x), centre(y), centre(z), sum)).collect();
    rows.sort_unstable();
    rows.serialize(to)
}

/// Without making a string for a name that is there already.
pub(super) fn named<'a, T: Default>(map: &'a mut BTreeMap<String, T>, name: &str) -> &'a mut T {
    if !map.contains_key(name) {
        map.insert(name.into(), T::default());
    }
    map.get_mut(name).expect("it has just been put there")
}

impl Tally {
    /// Keeps the lists from growing with a replay's length.
    pub(super) fn prune(&mut self) {
        if self.quits.len().max(self.highlights.len()).max(self.stuck.len()) > 4 * LISTED {
            self.rank();
        }
    }

    pub(super) fn rank(&mut self) {
        fn rank<T>(list: &mut Vec<T>, merit: impl Fn(&T) -> f64) {
            list.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
            list.truncate(LISTED);
        }
        rank(&mut self.quits, |quit| quit.streak.into());
        rank(&mut self.highlights, |highlight| highlight.merit.into());
        rank(&mut self.stuck, |stuck| stuck.seconds);
    }
}
