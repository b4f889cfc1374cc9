//! What the scoreboard and the list of kills tell everyone, and the adaptive skill that rests on it.

use super::tuning::Tuning;
use crate::frame::{EventKind, Life, PlayerId, Snapshot};
use crate::math::Millis;
use crate::rules::{Factions, MAX_TEAMS};

/// An adaptive bot plays at between 0 and this.
const HIGHEST_SKILL: f32 = 5.0;

/// Who plays in a slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Controller {
    /// Not one of this session's bots.
    #[default]
    Person,
    Bot,
    /// A bot of this skill that adapts to the people whom it fights.
    AdaptiveBot(f32),
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct ScoreboardRow {
    controller: Controller,
    /// For an adaptive bot: how far a kill or a death moves a person's `skill_shift`.
    adaptive_step: f32,
    /// `None` for a spectator or an empty slot.
    team: Option<u32>,
    /// For a person: what adaptive bots add to their skill against them.
    skill_shift: f32,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Scoreboard {
    rows: Vec<ScoreboardRow>,
    /// The players in the game, and how many of them are on each team, up to the highest that has had any.
    playing: Vec<PlayerId>,
    team_sizes: Vec<u32>,
    /// Who is against whom now.
    pub(crate) factions: Factions,
    /// Goes up whenever that, or anybody's team, changes.
    pub(crate) sides_version: u32,
    /// How many are alive, and how many of those are not this session's bots.
    pub(crate) alive: usize,
    pub(crate) people_alive: usize,
    /// When someone last died, joined or left.
    pub(crate) changed_at: Millis,
}

impl Scoreboard {
    pub fn new(max_players: usize) -> Self {
        Self {
            rows: vec![ScoreboardRow::default(); max_players],
            playing: Vec::with_capacity(max_players),
            team_sizes: vec![0; 3],
            factions: Factions::default(),
            sides_version: 0,
            alive: 0,
            people_alive: 0,
            changed_at: 0,
        }
    }

    /// Says who plays in a slot from now on.
    pub fn seat(&mut self, player: PlayerId, controller: Controller) {
        let row = &mut self.rows[usize::from(player)];
        row.controller = controller;
        row.skill_shift = 0.0;
        self.tune(player, Tuning::DEFAULT);
    }

    /// Takes what concerns it from the tuning of the bot in a slot.
    pub(crate) fn tune(&mut self, player: PlayerId, tuning: &Tuning) {
        self.rows[usize::from(player)].adaptive_step = tuning.skill.adaptive_step;
    }

    pub fn read(&mut self, snapshot: &Snapshot) {
        let were_playing = self.playing.len();
        let mut now_playing = snapshot.players.iter().filter(|player| player.life != Life::Absent).peekable();
        for id in self.playing.drain(..) {
            while now_playing.next_if(|player| player.id < id).is_some() {}
            if now_playing.peek().is_none_or(|player| player.id != id) {
                let row = &mut self.rows[usize::from(id)];
                row.team = None;
                self.sides_version = self.sides_version.wrapping_add(1);
                row.skill_shift = 0.0;
            }
        }
        self.team_sizes.fill(0);
        self.alive = 0;
        self.people_alive = 0;
        for player in snapshot.players.iter().filter(|player| player.life != Life::Absent) {
            let row = &mut self.rows[usize::from(player.id)];
            if row.team.replace(player.team) != Some(player.team) {
                self.sides_version = self.sides_version.wrapping_add(1);
            }
            self.alive += usize::from(player.life == Life::Alive);
            self.people_alive += usize::from(row.controller == Controller::Person && player.life == Life::Alive);
            self.playing.push(player.id);
            let team = player.team.min(MAX_TEAMS - 1) as usize;
            self.team_sizes.resize(self.team_sizes.len().max(team + 1), 0);
            self.team_sizes[team] += 1;
        }
        if self.playing.len() != were_playing {
            self.changed_at = snapshot.time;
        }
        for event in &snapshot.events {
            if matches!(event.kind, EventKind::Death { .. }) {
                self.changed_at = snapshot.time;
            }
            if let (EventKind::Death { killer: Some(killer), .. }, Some(victim)) = (event.kind, event.player) {
                self.shift(killer, victim, 1.0);
                self.shift(victim, killer, -1.0);
            }
        }
    }

    /// The shift stops where the bot's skill would, so that a long streak is not paid back for as long.
    fn shift(&mut self, person: PlayerId, bot: PlayerId, sign: f32) {
        let bot = self.rows[usize::from(bot)];
        let person = &mut self.rows[usize::from(person)];
        if let (Controller::Person, Controller::AdaptiveBot(skill)) = (person.controller, bot.controller) {
            person.skill_shift = (person.skill_shift + sign * bot.adaptive_step).clamp(-skill, HIGHEST_SKILL - skill);
        }
    }

    /// The skill at which an adaptive bot plays against this player. For a beginner it goes below 1.
    pub fn adapted(&self, skill: f32, opponent: PlayerId) -> f32 {
        (skill + self.rows[usize::from(opponent)].skill_shift).clamp(0.0, HIGHEST_SKILL)
    }

    pub fn team_of(&self, player: PlayerId) -> Option<u32> {
        self.rows[usize::from(player)].team
    }

    pub fn playing(&self) -> usize {
        self.playing.len()
    }

    /// How many are against a player of this team; `None` stands for a game without teams.
    pub fn opponents(&self, team: Option<u32>) -> u32 {
        let own_side = team.and_then(|team| self.team_sizes.get(team as usize)).map_or(1, |size| *size);
        let sides = (0..).zip(&self.team_sizes);
        let at_peace = sides.filter(|(other, _)| self.factions.are_at_peace(team.unwrap_or(0), *other));
        (self.playing.len() as u32).saturating_sub(own_side + at_peace.map(|(_, size)| size).sum::<u32>())
    }
}
