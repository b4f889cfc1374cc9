//! What the scoreboard and the list of kills tell everyone, and the adaptation that rests on it.

use crate::frame::{EventKind, Life, PlayerId, Snapshot};

/// How far a kill or a death moves the dial for the person concerned, and the furthest that it goes either way.
const DIAL_STEP: f32 = 0.35;
const WIDEST_SHIFT: f32 = 5.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Seat {
    /// Not one of this session's bots.
    #[default]
    Person,
    Bot,
    /// A bot of this skill that adapts to the people whom it fights.
    AdaptiveBot(f32),
}

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    seat: Seat,
    /// `None` for a spectator or an empty slot.
    team: Option<u32>,
    dial_shift: f32,
}

#[derive(Clone, Debug)]
pub struct Scoreboard {
    rows: Vec<Row>,
    /// The players in the game, and how many of them are on each of the first teams.
    playing: Vec<PlayerId>,
    team_sizes: [u32; 3],
}

impl Scoreboard {
    pub fn new(max_players: usize) -> Self {
        Self { rows: vec![Row::default(); max_players], playing: Vec::with_capacity(max_players), team_sizes: [0; 3] }
    }

    pub fn seat(&mut self, player: PlayerId, seat: Seat) {
        let row = &mut self.rows[usize::from(player)];
        (row.seat, row.dial_shift) = (seat, 0.0);
    }

    pub fn read(&mut self, snapshot: &Snapshot) {
        let mut now_playing = snapshot.players.iter().filter(|player| player.life != Life::Absent).peekable();
        for id in self.playing.drain(..) {
            while now_playing.next_if(|player| player.id < id).is_some() {}
            if now_playing.peek().is_none_or(|player| player.id != id) {
                let row = &mut self.rows[usize::from(id)];
                (row.team, row.dial_shift) = (None, 0.0);
            }
        }
        self.team_sizes = [0; 3];
        for player in snapshot.players.iter().filter(|player| player.life != Life::Absent) {
            self.rows[usize::from(player.id)].team = Some(player.team);
            self.playing.push(player.id);
            self.team_sizes.get_mut(player.team as usize).into_iter().for_each(|size| *size += 1);
        }
        for event in &snapshot.events {
            if let (EventKind::Death { killer: Some(killer), .. }, Some(victim)) = (event.kind, event.player) {
                self.shift(killer, victim, DIAL_STEP);
                self.shift(victim, killer, -DIAL_STEP);
            }
        }
    }

    /// The shift stops where the bot's dial would, so that a long streak is not paid back for as long.
    fn shift(&mut self, person: PlayerId, bot: PlayerId, step: f32) {
        let (bot, person) = (self.rows[usize::from(bot)], &mut self.rows[usize::from(person)]);
        if let (Seat::Person, Seat::AdaptiveBot(dial)) = (person.seat, bot.seat) {
            person.dial_shift = (person.dial_shift + step).clamp(-dial, WIDEST_SHIFT - dial);
        }
    }

    /// The skill at which an adaptive bot plays against this player. For a beginner it goes below 1.
    pub fn adapted(&self, dial: f32, opponent: PlayerId) -> f32 {
        (dial + self.rows[usize::from(opponent)].dial_shift).clamp(0.0, WIDEST_SHIFT)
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
        (self.playing.len() as u32).saturating_sub(own_side)
    }
}
