//! Compares two sets of matches, by rates, so that the sets may differ in length.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::stats::PhaseStats;

/// A difference of this many standard errors comes about by chance one time in 370, so seldom even among a report's
/// dozens of rows.
const CLEAR_ERRORS: f64 = 3.0;

/// One figure of both sets.
#[derive(Serialize)]
pub struct FigureChange {
    pub group: &'static str,
    pub name: String,
    pub baseline: f64,
    pub now: f64,
    /// Whether the difference is more than chance would often give, taking each event as independent.
    pub clear: bool,
}

/// So many events in so much of something: minutes, shots or kills.
type Rate = (u64, f64);
type EventCount = fn(&PhaseStats) -> u64;

/// Tests two Poisson rates, by how the events divide between the sets.
fn change(group: &'static str, name: &str, [(before, in_before), (now, in_now)]: [Rate; 2]) -> Option<FigureChange> {
    let events = before as f64 + now as f64;
    let share = in_now / (in_before + in_now);
    let error = (events * share * (1.0 - share)).sqrt();
    (events > 0.0 && in_before > 0.0 && in_now > 0.0).then(|| FigureChange {
        group,
        name: name.into(),
        baseline: before as f64 / in_before,
        now: now as f64 / in_now,
        clear: (now as f64 - events * share).abs() > CLEAR_ERRORS * error,
    })
}

fn names<'a, T: 'a>(maps: [&'a BTreeMap<String, T>; 2]) -> BTreeSet<&'a String> {
    maps.into_iter().flat_map(BTreeMap::keys).collect()
}

/// Every figure that can be had from both sets, group by group.
pub fn compare(baseline: &PhaseStats, now: &PhaseStats) -> Vec<FigureChange> {
    let sets = [baseline, now];
    let hours = |it: &PhaseStats| it.player_seconds / 3600.0;
    let totals: [(&str, EventCount); 7] = [
        ("deaths", |it| it.deaths),
        ("team kills", |it| it.players.values().map(|player| player.team_kills).sum()),
        ("takes", |it| it.players.values().map(|player| player.takes).sum()),
        ("returns", |it| it.players.values().map(|player| player.returns).sum()),
        ("objectives scored", |it| it.players.values().map(|player| player.scores).sum()),
        ("quits", |it| it.quits_by_streak.values().sum()),
        ("bots stuck", |it| it.times_stuck),
    ];
    let mut changes = Vec::new();
    for (name, count) in totals {
        changes.extend(change("Events in a player's hour", name, sets.map(|it| (count(it), hours(it)))));
    }
    for cause in names(sets.map(|it| &it.causes)) {
        let rates = sets.map(|it| (it.causes.get(cause).copied().unwrap_or(0), it.deaths as f64 / 100.0));
        changes.extend(change("Causes of 100 deaths", cause, rates));
    }
    for weapon in names(sets.map(|it| &it.weapons)) {
        let used = sets.map(|it| it.weapons.get(weapon).copied().unwrap_or_default());
        changes.extend(change("Hits in 100 shots", weapon, used.map(|it| (it.hits, it.shots as f64 / 100.0))));
    }
    for item in names(sets.map(|it| &it.items)) {
        let rates = sets.map(|it| (it.items.get(item).map_or(0, |item| item.pickups), hours(it)));
        changes.extend(change("Pickups in a player's hour", item, rates));
    }
    changes
}
