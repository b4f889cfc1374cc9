//! Keeps each team's [`Channel`] up to date, no faster than people could by talking.

use super::assignment::RoleAssigner;
use super::channel::{Channel, Report, Teammate};
use super::role::Stance;
use crate::brain::time::LONG_AGO;
use crate::brain::tuning::Tuning;
use crate::frame::{EventKind, Life, PlayerId, Snapshot};
use crate::math::Millis;
use crate::rules::{Factions, MAX_TEAMS};

/// No team, red and blue. Any other gets its channel when it first plays.
const USUAL_TEAMS: usize = 3;

/// The teams' blackboards.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Radio {
    /// By team.
    channels: Vec<Channel>,
    /// When any channel was last refreshed.
    pub turned_at: Millis,
    /// A hash of who carries what, so that a change is acted on at once.
    carriers: u64,
    previous_mates: Vec<Teammate>,
    assigner: RoleAssigner,
}

impl Radio {
    pub fn new(players: usize) -> Self {
        Self {
            channels: (0..USUAL_TEAMS).map(|_| Channel::new(players)).collect(),
            turned_at: LONG_AGO,
            carriers: 0,
            previous_mates: Vec::with_capacity(players),
            assigner: RoleAssigner::new(players),
        }
    }

    /// In a game without teams everyone has channel 0, which lists objectives and no mates.
    pub fn channel(&self, team: u32) -> &Channel {
        self.channels.get(team as usize).unwrap_or(&self.channels[0])
    }

    /// Every team that has played is numbered below this.
    pub(crate) fn team_count(&self) -> u32 {
        self.channels.len() as u32
    }

    fn open_channels_up_to(&mut self, team: u32) -> &mut Channel {
        let team = team.min(MAX_TEAMS - 1) as usize;
        self.channels.resize_with(self.channels.len().max(team + 1), || Channel::new(0));
        &mut self.channels[team]
    }

    /// Notes what a person has said that they will play, so that the bots play around it.
    pub fn declare(&mut self, (person, team): (PlayerId, u32), stance: Stance, now: Millis) {
        let declarations = &mut self.open_channels_up_to(team).declarations;
        declarations.retain(|(other, ..)| *other != person);
        declarations.push((person, stance, now));
    }

    /// `report_of` gives what a bot reported in its last frame, and `None` for anyone else.
    pub fn update(&mut self, snapshot: &Snapshot, teams: bool, report_of: impl FnMut(PlayerId) -> Option<Report>) {
        self.update_tuned(snapshot, (teams, &Factions::default()), report_of, |_| None);
    }

    /// As [`Self::update`]. Each channel goes by the tuning of its lowest-numbered bot, which `tuning_of` gives.
    pub(crate) fn update_tuned<'a>(
        &mut self,
        snapshot: &Snapshot,
        (teams, factions): (bool, &Factions),
        mut report_of: impl FnMut(PlayerId) -> Option<Report>,
        tuning_of: impl Fn(PlayerId) -> Option<&'a Tuning>,
    ) {
        let has_news = self.take_news(snapshot);
        let mut is_playing = [false; MAX_TEAMS as usize];
        for player in snapshot.players.iter().filter(|player| teams && player.team as usize >= USUAL_TEAMS) {
            self.open_channels_up_to(player.team);
            is_playing[player.team.min(MAX_TEAMS - 1) as usize] = true;
        }
        for (team, channel) in (0..).zip(&mut self.channels) {
            if team as usize >= USUAL_TEAMS && !is_playing[team as usize] && channel.mates.is_empty() {
                continue;
            }
            let mut members =
                snapshot.players.iter().filter(|player| player.life != Life::Absent && (!teams || player.team == team));
            let tuning = members.find_map(|player| tuning_of(player.id)).unwrap_or(Tuning::DEFAULT);
            let due = snapshot.time - channel.refreshed_at >= tuning.limits.hearing.radio_period_ms;
            if due {
                channel.refreshed_at = snapshot.time;
                self.turned_at = snapshot.time;
            }
            let in_use = (team != 0) == teams;
            if !in_use || !(due || has_news) {
                continue;
            }
            if due && teams {
                channel.refresh_mates(tuning, (snapshot, team), &mut self.previous_mates, &mut report_of);
                channel.declarations.retain(|(.., said_at)| snapshot.time < said_at + tuning.roles.declaration_ms);
            }
            channel.read_objectives(snapshot, team, factions);
            let red_lead = snapshot.team_scores[0].saturating_sub(snapshot.team_scores[1]).signum();
            let lead = match team {
                1 => red_lead,
                2 => -red_lead,
                _ => 0,
            };
            self.assigner.assign(tuning, channel, lead);
        }
    }

    /// Whether the game has just announced a score or a change of carrier.
    fn take_news(&mut self, snapshot: &Snapshot) -> bool {
        let public = snapshot.objectives.iter().filter(|objective| !objective.secret);
        let carriers = public.fold(0u64, |sum, objective| {
            sum.wrapping_mul(31)
                .wrapping_add(u64::from(objective.id) << 17 | objective.carrier.map_or(0, |id| u64::from(id) + 1))
        });
        std::mem::replace(&mut self.carriers, carriers) != carriers
            || snapshot.events.iter().any(|event| event.kind == EventKind::Score)
    }
}
