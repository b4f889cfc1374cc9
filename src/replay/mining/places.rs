//! What a heatmap says about a map's layout: its storeys, and where deaths cluster.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::stats::{Heatmap, ReplayMoment};

const MAX_STOREYS: usize = 4;
/// A layer of cubes makes a storey only if it has at least one part in this many of the traffic.
const STOREY_SHARE: u64 = 16;
/// Storeys lie at least this many cubes apart, since a jump reaches the next layer.
const STOREY_SPACING: i32 = 2;
const MAX_CLUSTERS: usize = 10;

/// Deaths in a block of 3 by 3 by 3 cubes.
#[derive(Serialize)]
pub struct DeathCluster<'a> {
    /// The first death in its middle cube.
    #[serde(flatten)]
    pub at: &'a ReplayMoment,
    pub deaths: u64,
    #[serde(skip)]
    pub cell: [i32; 3],
}

pub struct Storey {
    /// Its busiest layer of cubes.
    pub floor: i32,
    pub layers: RangeInclusive<i32>,
}

fn around([x, y, z]: [i32; 3]) -> impl Iterator<Item = [i32; 3]> {
    (0..27).map(move |at| [x.wrapping_add(at % 3 - 1), y.wrapping_add(at / 3 % 3 - 1), z.wrapping_add(at / 9 - 1)])
}

impl Heatmap {
    /// The peaks of traffic by height, from the lowest. Between them they cover every layer.
    pub(super) fn storeys(&self) -> Vec<Storey> {
        let mut layers = BTreeMap::<i32, u64>::new();
        for (cell, ms) in &self.traffic_ms {
            let sum = layers.entry(cell[2]).or_default();
            *sum = sum.saturating_add(*ms);
        }
        let total = layers.values().fold(0u64, |sum, ms| sum.saturating_add(*ms));
        let mut busiest: Vec<_> = layers.into_iter().collect();
        busiest.sort_by_key(|layer| Reverse(layer.1));
        let mut floors: Vec<i32> = Vec::new();
        for (layer, ms) in busiest {
            let is_apart = floors.iter().all(|floor| floor.abs_diff(layer) >= STOREY_SPACING.unsigned_abs());
            if floors.is_empty() || (is_apart && ms >= total / STOREY_SHARE && floors.len() < MAX_STOREYS) {
                floors.push(layer);
            }
        }
        floors.sort_unstable();
        let top = |at: usize| floors.get(at + 1).map_or(i32::MAX, |above| floors[at] + (above - floors[at]) / 2);
        let bottom = |at: usize| at.checked_sub(1).map_or(i32::MIN, |below| top(below) + 1);
        (0..floors.len()).map(|at| Storey { floor: floors[at], layers: bottom(at)..=top(at) }).collect()
    }

    /// The deadliest places that do not overlap, from the worst.
    pub(super) fn death_clusters(&self) -> Vec<DeathCluster<'_>> {
        let cluster = |(cell, at): (&[i32; 3], _)| DeathCluster {
            at,
            deaths: around(*cell).filter_map(|it| self.deaths.get(&it)).sum(),
            cell: *cell,
        };
        let mut clusters: Vec<_> = self.first_deaths.iter().map(cluster).filter(|it| it.deaths >= 2).collect();
        clusters.sort_by_key(|it| (Reverse(it.deaths), Reverse(self.deaths.get(&it.cell)), it.cell));
        let mut claimed = FxHashSet::default();
        let is_apart = |it: &DeathCluster| {
            let is_apart = around(it.cell).all(|cell| !claimed.contains(&cell));
            claimed.extend(around(it.cell).filter(|_| is_apart));
            is_apart
        };
        clusters.into_iter().filter(is_apart).take(MAX_CLUSTERS).collect()
    }
}
