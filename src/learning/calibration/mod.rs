//! Calibration: measures how the game's players really run, jump and step, and gives the rules that would fit.

mod fit;
mod flight;
mod histogram;
mod track;

pub use fit::{Calibration, MeasuredRule, Measurement};
use track::{MovementEvidence, PlayerTrack};

use crate::collision::Scene;
use crate::frame::{Life, Player};
use crate::rules::Rules;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Calibrator {
    /// By player id.
    tracks: Vec<PlayerTrack>,
    /// By class.
    evidence: Vec<MovementEvidence>,
}

impl Calibrator {
    pub fn new(rules: &Rules, max_players: usize) -> Self {
        Self {
            tracks: vec![Default::default(); max_players],
            evidence: vec![Default::default(); rules.classes.len() + 1],
        }
    }

    /// Takes in one frame. Each player's `moved_at` must be set.
    pub fn observe(&mut self, scene: &Scene, rules: &Rules, players: impl Iterator<Item = Player>) {
        for player in players {
            let Some(track) = self.tracks.get_mut(usize::from(player.id)) else { continue };
            match self.evidence.get_mut(usize::from(player.class)).filter(|_| player.life == Life::Alive) {
                Some(evidence) => track.observe(scene, &rules.class(player.class).movement, &player, evidence),
                None => track.forget(),
            }
        }
    }

    /// `None` for a class that the rules lack.
    pub fn calibration(&self, rules: &Rules, class: u8) -> Option<Calibration> {
        Some(Calibration::of(self.evidence.get(usize::from(class))?, &rules.class(class).movement))
    }
}
