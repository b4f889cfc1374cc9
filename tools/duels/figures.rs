//! What is measured of one side.

use std::collections::BTreeMap;
use std::ops::AddAssign;

/// How often something succeeded, and how often it was tried.
#[derive(Clone, Copy, Default)]
pub struct Ratio {
    pub part: u32,
    pub whole: u32,
}

impl Ratio {
    pub fn count(&mut self, is_part: bool) {
        *self += Self { part: is_part.into(), whole: 1 };
    }
}

impl AddAssign for Ratio {
    fn add_assign(&mut self, other: Self) {
        self.part += other.part;
        self.whole += other.whole;
    }
}

#[derive(Clone, Default)]
pub struct Figures {
    /// Summed over the side's players.
    pub minutes: f64,
    /// Of the other side, by weapon or other cause.
    pub kills: BTreeMap<String, u32>,
    /// Deaths that the other side did not cause.
    pub own_faults: BTreeMap<String, u32>,
    pub captures: u32,
    /// Hits among shots, for each hitscan weapon.
    pub accuracy: BTreeMap<String, Ratio>,
    /// Rockets fired with no enemy in the shooter's line of sight, among all.
    pub blind_rockets: Ratio,
    /// Those of them that hurt an enemy.
    pub blind_hits: u32,
    /// Flag grabs with a team-mate near, among all.
    pub escorted_grabs: Ratio,
    /// In a duel: each time from a clear line to the first hitscan hit.
    pub first_hits_ms: Vec<i64>,
}

fn add_by_name<T: AddAssign + Copy + Default>(sums: &mut BTreeMap<String, T>, more: &BTreeMap<String, T>) {
    more.iter().for_each(|(name, value)| *sums.entry(name.clone()).or_default() += *value);
}

impl Figures {
    pub fn kill_count(&self) -> u32 {
        self.kills.values().sum()
    }

    /// Each side's figures over all these matches.
    pub fn totals(matches: &[[Self; 2]]) -> [Self; 2] {
        let mut totals: [Self; 2] = Default::default();
        for sides in matches {
            totals.iter_mut().zip(sides).for_each(|(total, side)| total.add(side));
        }
        totals
    }

    fn add(&mut self, other: &Self) {
        self.minutes += other.minutes;
        add_by_name(&mut self.kills, &other.kills);
        add_by_name(&mut self.own_faults, &other.own_faults);
        self.captures += other.captures;
        add_by_name(&mut self.accuracy, &other.accuracy);
        self.blind_rockets += other.blind_rockets;
        self.blind_hits += other.blind_hits;
        self.escorted_grabs += other.escorted_grabs;
        self.first_hits_ms.extend(&other.first_hits_ms);
    }
}
