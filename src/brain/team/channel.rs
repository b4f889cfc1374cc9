//! What one team knows in common.

use super::dangers::Dangers;
use super::plan::{ItemCall, RunReport};
use super::role::{Role, Stance};
use crate::brain::lesson::Lesson;
use crate::brain::time::LONG_AGO;
use crate::brain::tuning::Tuning;
use crate::frame::{Life, Objective, PlayerId, Snapshot};
use crate::math::{Millis, Vec3};
use crate::rules::{Factions, Powers};

/// Hidden objectives that a team can keep in mind.
const MAX_SECRETS: usize = 32;
/// A larger team acts together in squads of so many, by id.
const SQUAD_SIZE: usize = 8;

/// Where and when an enemy was seen.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Sighting {
    pub enemy: PlayerId,
    pub position: Vec3,
    pub at: Millis,
}

/// What one bot tells its team.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Report {
    pub sighting: Option<Sighting>,
    /// A secret objective that it has come upon.
    pub found: Option<Objective>,
    /// The item that it is going for, and what that is worth to it a second.
    pub claim: Option<(usize, f32)>,
    /// What its order leaves it free to be given.
    pub stance: Stance,
    /// One of the places or links where it has come to harm.
    pub lesson: Option<Lesson>,
    /// The last major item whose time it learned.
    pub item_call: Option<ItemCall>,
    pub run: Option<RunReport>,
    /// Nothing that a person or the host has asked of it keeps it from joining others.
    pub is_free: bool,
}

/// One line of the display that a game shows of one's own team.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Teammate {
    pub id: PlayerId,
    pub alive: bool,
    pub position: Vec3,
    pub class: u8,
    pub health: i32,
    pub armor: i32,
    /// `None` for anyone but the session's bots.
    pub report: Option<Report>,
    pub role: Option<Role>,
    pub(crate) powers: Powers,
    /// The last enemy that it was heard to call out, while that one lives.
    pub(crate) fight: Option<Sighting>,
    /// Where and when it last died.
    pub(crate) fell: Option<(Vec3, Millis)>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Channel {
    /// By id.
    pub mates: Vec<Teammate>,
    /// Heard at the latest refresh.
    pub call_outs: Vec<Sighting>,
    pub(crate) item_calls: Vec<ItemCall>,
    pub(crate) dangers: Dangers,
    /// The side's own, and the other side's that are being carried in the open. Of carried ones, only the destination
    /// is known.
    pub objectives: Vec<Objective>,
    /// Hidden objectives that a bot has reported.
    secrets: Vec<Objective>,
    /// What people have said that they will play, and when they said it.
    pub(super) declarations: Vec<(PlayerId, Stance, Millis)>,
    pub(in crate::brain) refreshed_at: Millis,
}

impl Channel {
    pub(super) fn new(players: usize) -> Self {
        Self {
            mates: Vec::with_capacity(players),
            call_outs: Vec::with_capacity(players),
            item_calls: Vec::with_capacity(players),
            dangers: Dangers::default(),
            objectives: Vec::with_capacity(Snapshot::USUAL_OBJECTIVES + players),
            secrets: Vec::with_capacity(MAX_SECRETS),
            declarations: Vec::new(),
            refreshed_at: LONG_AGO,
        }
    }

    pub fn mate(&self, id: PlayerId) -> Option<&Teammate> {
        find(&self.mates, id)
    }

    /// The others in a player's squad.
    pub(crate) fn squad(&self, id: PlayerId) -> impl Iterator<Item = &Teammate> + Clone {
        let index = self.mates.binary_search_by_key(&id, |mate| mate.id).ok();
        let squad = index.and_then(|index| self.mates.chunks(SQUAD_SIZE).nth(index / SQUAD_SIZE));
        squad.unwrap_or_default().iter().filter(move |mate| mate.id != id)
    }

    /// An enemy carries something that the team wants back.
    pub fn has_lost_objective(&self) -> bool {
        self.objectives.iter().any(|it| it.stance(|id| self.mate(id).is_some()) == Stance::Recovery)
    }

    pub fn objective(&self, id: u32) -> Option<&Objective> {
        self.objectives.iter().find(|objective| objective.id == id)
    }

    /// Passes on what was reported at the last refresh, and reads the team afresh. `previous` is scratch.
    pub(super) fn refresh_mates(
        &mut self,
        tuning: &Tuning,
        (snapshot, team): (&Snapshot, u32),
        previous: &mut Vec<Teammate>,
        mut report_of: impl FnMut(PlayerId) -> Option<Report>,
    ) {
        self.relay(tuning, snapshot);
        std::mem::swap(previous, &mut self.mates);
        self.mates.clear();
        let players = snapshot.players.iter().filter(|player| player.team == team && player.life != Life::Absent);
        // Every death is announced.
        let lives = |fight: &Sighting| snapshot.player_in_game(fight.enemy).is_some_and(|it| it.life == Life::Alive);
        for player in players {
            let before = find(previous, player.id);
            let alive = player.life == Life::Alive;
            let fell = before.filter(|before| before.alive && !alive).map(|before| (before.position, snapshot.time));
            if let Some((place, at)) = fell {
                self.dangers.note(tuning, place, tuning.routes.death_cost, at);
            }
            self.mates.push(Teammate {
                id: player.id,
                alive,
                position: player.body.origin,
                class: player.class,
                health: player.health,
                armor: player.armor,
                report: report_of(player.id),
                role: before.and_then(|mate| mate.role),
                powers: player.powers,
                fight: before.and_then(|mate| mate.report?.sighting.or(mate.fight)).filter(lives),
                fell: fell.or(before.and_then(|mate| mate.fell)),
            });
        }
    }

    fn relay(&mut self, tuning: &Tuning, snapshot: &Snapshot) {
        self.call_outs.clear();
        self.item_calls.clear();
        self.secrets.retain(|known| snapshot.objectives.iter().any(|still| still.id == known.id && still.secret));
        for report in self.mates.iter().filter_map(|mate| mate.report) {
            self.call_outs.extend(report.sighting);
            self.item_calls.extend(report.item_call);
            if let Some(sighting) = report.sighting {
                self.dangers.note(tuning, sighting.position, tuning.routes.sighting_cost, snapshot.time);
            }
            if let Some(found) = report.found {
                self.secrets.retain(|known| known.id != found.id);
                self.secrets.extend(Some(found).filter(|_| self.secrets.len() < MAX_SECRETS));
            }
        }
    }

    pub(super) fn read_objectives(&mut self, snapshot: &Snapshot, team: u32, factions: &Factions) {
        let is_at_peace = |id| snapshot.player_in_game(id).is_some_and(|other| factions.are_at_peace(team, other.team));
        self.objectives.clear();
        let known = snapshot.objectives.iter().filter_map(|objective| {
            let carried = Objective { position: objective.destination, ..*objective };
            let by_a_mate = objective.carrier.is_some_and(|carrier| team != 0 && find(&self.mates, carrier).is_some());
            match (objective.carrier, objective.secret) {
                (Some(carrier), _) if is_at_peace(carrier) => None,
                (Some(_), secret) => (by_a_mate || !secret).then_some(carried),
                (None, _) if !objective.is_for(team) => None,
                (None, false) => Some(*objective),
                (None, true) => self.secrets.iter().find(|known| known.id == objective.id).copied(),
            }
        });
        self.objectives.extend(known);
    }
}

fn find(mates: &[Teammate], id: PlayerId) -> Option<&Teammate> {
    mates.binary_search_by_key(&id, |mate| mate.id).ok().map(|at| &mates[at])
}
