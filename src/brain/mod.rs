//! The bots.

use bumpalo::Bump;

use crate::collision::World;
use crate::frame::{Buttons, Command, Explanation, Life, Player, PlayerId, Snapshot};
use crate::level::Level;
use crate::math::{Dice, Millis, Vec3};
use crate::nav::{Overlay, Router};
use crate::predict::ForecastCache;
use crate::rules::Rules;

pub struct Knowledge {
    pub rules: Rules,
}
impl Knowledge {
    pub fn new(_: &Level, rules: Rules) -> Self {
        Self { rules }
    }
}
pub struct Atlas;
impl Atlas {
    pub fn new(_: &World, _: &Knowledge, _: &Overlay, _: Millis, _: Millis) -> Self {
        Self
    }
}
pub struct Observation;
impl Observation {
    pub fn new(_: &Level, _: usize) -> Self {
        Self
    }
    pub fn of<'a>(&mut self, _: &Atlas, snapshot: &'a Snapshot) -> &'a Snapshot {
        snapshot
    }
}
/// For now it only stands and respawns.
#[derive(Clone)]
pub struct Bot {
    player: PlayerId,
    own: Option<Player>,
}
impl Bot {
    pub fn new(_: &Knowledge, player: PlayerId, _: f32, _: Dice) -> Self {
        Self { player, own: None }
    }
    pub fn player(&self) -> PlayerId {
        self.player
    }
    pub fn send_to(&mut self, _: Option<Vec3>) {}
    pub fn explain(&self, _: &Knowledge) -> Explanation {
        Explanation::default()
    }
    pub fn review(&mut self, _: &Overlay) {}
    pub fn perceive(&mut self, _: &Atlas, view: &&Snapshot) {
        self.own = view.players.iter().find(|player| player.id == self.player).copied();
    }
    pub fn decide(&mut self, _: &Atlas, _: &mut Router) {}
    pub fn find_path(&mut self, _: &Atlas, _: &mut Router, _: &Bump) {}
    pub fn act(&mut self, _: &Atlas, _: &mut ForecastCache) -> Option<Command> {
        let own = self.own?;
        let buttons = if own.life == Life::Dead { Buttons::ATTACK } else { Buttons::empty() };
        Some(Command { view: own.body.view, weapon: own.weapon, buttons, ..Command::default() })
    }
}
