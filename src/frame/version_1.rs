//! Snapshots as release 1.0 wrote them into exact logs, where fields have no names and so none can be left out.

use serde::Deserialize;

use super::{Event, Item, Missile, MoverState, Objective, Player, Snapshot};
use crate::math::Millis;
use crate::rules::OlderLayout;

#[derive(Deserialize)]
pub(crate) struct SnapshotV1 {
    time: Millis,
    players: Vec<OlderLayout<Player>>,
    missiles: Vec<Missile>,
    items: Vec<Item>,
    movers: Vec<MoverState>,
    events: Vec<Event>,
    objectives: Vec<Objective>,
    team_scores: [i32; 2],
}

impl From<SnapshotV1> for Snapshot {
    fn from(old: SnapshotV1) -> Self {
        let SnapshotV1 { time, players, missiles, items, movers, events, objectives, team_scores } = old;
        let players = players.into_iter().map(|player| player.0).collect();
        Self { time, players, missiles, items, movers, events, objectives, team_scores, smoke: Vec::new() }
    }
}
