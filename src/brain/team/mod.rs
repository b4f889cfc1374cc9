//! What team-mates share: where each is, what each has called out, and who plays which role.
//!
//! Nothing here comes from an enemy's state, but for what the game announces and what a bot has reported.

mod duty;
mod orders;
mod roles;

use self::roles::Captain;
use crate::frame::{EventKind, Life, Objective, PlayerId, Snapshot};
use crate::math::{Millis, Vec3};

pub(super) use duty::{Duty, Manner, choose_duty};
pub(super) use orders::Standing;
pub use roles::{Job, Role, Stance};

/// The radio is brought up to date this often. A call-out is heard a turn after the one that takes it in.
const TURN_MS: Millis = 600;
/// What a person says that they will do is believed for this long.
const DECLARATION_MS: Millis = 60_000;
const MOST_SECRETS: usize = 32;
/// No team, red and blue.
const TEAMS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub enemy: PlayerId,
    pub position: Vec3,
    pub at: Millis,
}

/// What one bot tells its team.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    pub sighting: Option<Sighting>,
    /// A secret objective that it has come upon.
    pub found: Option<Objective>,
    /// The item that it is going for, and what that is worth to it a second.
    pub claim: Option<(usize, f32)>,
    /// What its order leaves it free to be given.
    pub stance: Stance,
}

/// One line of the display that a game shows of one's own team.
#[derive(Clone, Copy, Debug)]
pub struct Mate {
    pub id: PlayerId,
    pub alive: bool,
    pub position: Vec3,
    pub class: u8,
    pub health: i32,
    pub armor: i32,
    /// `None` for anyone but the session's bots.
    pub report: Option<Report>,
    pub role: Option<Role>,
}

#[derive(Clone, Debug)]
pub struct Channel {
    /// By id.
    pub mates: Vec<Mate>,
    /// Heard in the latest turn.
    pub call_outs: Vec<Sighting>,
    /// The side's own, and the other side's that are being carried in the open. Of carried ones, only the destination
    /// is known.
    pub objectives: Vec<Objective>,
    secrets: Vec<Objective>,
    declarations: Vec<(PlayerId, Stance, Millis)>,
}

#[derive(Clone, Debug)]
pub struct Radio {
    channels: [Channel; TEAMS],
    /// When the latest turn was.
    pub turned_at: Millis,
    /// Sums up who carries what, so that a change is acted on at once.
    carriers: u64,
    before: Vec<Mate>,
    captain: Captain,
}

impl Channel {
    fn new(players: usize) -> Self {
        Self {
            mates: Vec::with_capacity(players),
            call_outs: Vec::with_capacity(players),
            objectives: Vec::with_capacity(Snapshot::USUAL_OBJECTIVES + players),
            secrets: Vec::with_capacity(MOST_SECRETS),
            declarations: Vec::new(),
        }
    }

    pub fn mate(&self, id: PlayerId) -> Option<&Mate> {
        find(&self.mates, id)
    }

    pub fn objective(&self, id: u32) -> Option<&Objective> {
        self.objectives.iter().find(|objective| objective.id == id)
    }

    /// Passes on what was reported a turn ago.
    fn relay(&mut self, snapshot: &Snapshot) {
        self.call_outs.clear();
        self.secrets.retain(|known| snapshot.objectives.iter().any(|still| still.id == known.id && still.secret));
        for report in self.mates.iter().filter_map(|mate| mate.report) {
            self.call_outs.extend(report.sighting);
            if let Some(found) = report.found {
                self.secrets.retain(|known| known.id != found.id);
                self.secrets.extend(Some(found).filter(|_| self.secrets.len() < MOST_SECRETS));
            }
        }
    }

    fn read_objectives(&mut self, snapshot: &Snapshot, team: u32) {
        self.objectives.clear();
        let known = snapshot.objectives.iter().filter_map(|objective| {
            let carried = Objective { position: objective.destination, ..*objective };
            let by_a_mate = objective.carrier.is_some_and(|carrier| team != 0 && find(&self.mates, carrier).is_some());
            match (objective.carrier, objective.secret) {
                (Some(_), secret) => (by_a_mate || !secret).then_some(carried),
                (None, _) if !objective.is_for(team) => None,
                (None, false) => Some(*objective),
                (None, true) => self.secrets.iter().find(|known| known.id == objective.id).copied(),
            }
        });
        self.objectives.extend(known);
    }
}

fn find(mates: &[Mate], id: PlayerId) -> Option<&Mate> {
    mates.binary_search_by_key(&id, |mate| mate.id).ok().map(|at| &mates[at])
}

impl Radio {
    pub fn new(players: usize) -> Self {
        let (channels, before) = (std::array::from_fn(|_| Channel::new(players)), Vec::with_capacity(players));
        Self { channels, turned_at: super::beliefs::LONG_AGO, carriers: 0, before, captain: Captain::new(players) }
    }

    /// In a game without teams everyone has channel 0, which lists objectives and no mates.
    pub fn channel(&self, team: u32) -> &Channel {
        &self.channels[(team as usize).min(TEAMS - 1)]
    }

    pub fn declare(&mut self, (person, team): (PlayerId, u32), stance: Stance, now: Millis) {
        let declarations = &mut self.channels[(team as usize).min(TEAMS - 1)].declarations;
        declarations.retain(|(other, ..)| *other != person);
        declarations.push((person, stance, now + DECLARATION_MS));
    }

    /// `report_of` gives what a bot reported in its last frame, and `None` for anyone else.
    pub fn update(&mut self, snapshot: &Snapshot, teams: bool, mut report_of: impl FnMut(PlayerId) -> Option<Report>) {
        let public = snapshot.objectives.iter().filter(|objective| !objective.secret);
        let carriers = public.fold(0u64, |sum, objective| {
            sum.wrapping_mul(31)
                .wrapping_add(u64::from(objective.id) << 17 | objective.carrier.map_or(0, |id| u64::from(id) + 1))
        });
        let news = std::mem::replace(&mut self.carriers, carriers) != carriers
            || snapshot.events.iter().any(|event| event.kind == EventKind::Score);
        let due = snapshot.time - self.turned_at >= TURN_MS;
        if !due && !news {
            return;
        }
        for (team, channel) in (0..).zip(&mut self.channels).filter(|(team, _)| (*team != 0) == teams) {
            if due && teams {
                channel.relay(snapshot);
                std::mem::swap(&mut self.before, &mut channel.mates);
                channel.mates.clear();
                let players =
                    snapshot.players.iter().filter(|player| player.team == team && player.life != Life::Absent);
                channel.mates.extend(players.map(|player| Mate {
                    id: player.id,
                    alive: player.life == Life::Alive,
                    position: player.body.origin,
                    class: player.class,
                    health: player.health,
                    armor: player.armor,
                    report: report_of(player.id),
                    role: find(&self.before, player.id).and_then(|mate| mate.role),
                }));
                channel.declarations.retain(|(.., until)| snapshot.time < *until);
            }
            channel.read_objectives(snapshot, team);
            let lead = snapshot.team_scores[0].saturating_sub(snapshot.team_scores[1]).signum()
                * if team == 1 { 1 } else { -1 };
            self.captain.assign(channel, lead);
        }
        if due {
            self.turned_at = snapshot.time;
        }
    }
}
