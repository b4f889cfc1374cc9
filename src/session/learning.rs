//! Lets the bots correct the rules by what they see, and passes on what they learn.

use std::sync::Arc;

use super::log::Input;
use super::{Session, State};
use crate::collision::Scene;
use crate::learning::{Calibration, Calibrator, Handling, MovementFit, WeaponLearner, Weapons};
use crate::math::Millis;
use crate::rules::{MAX_WEAPONS, WeaponId, WeaponRules};

/// What a session compares with the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Learning {
    /// Bots correct the weapons' numbers, and try those that the rules lack.
    pub weapons: bool,
    /// Their steps are compared with the movement rules, and with the presets.
    pub movement: bool,
    /// All players' running, jumps and steps are measured.
    pub calibration: bool,
}

impl Session {
    /// Switching one off forgets what it has learned.
    pub fn set_learning(&mut self, learning: Learning) {
        self.log(Input::SetLearning(learning));
        let state = &mut self.state;
        let new_learner = || Box::new(WeaponLearner::new(&self.knowledge.rules, self.settings.max_players));
        state.weapon_learner = learning.weapons.then(|| state.weapon_learner.take().unwrap_or_else(new_learner));
        state.movement_check = learning.movement.then(|| state.movement_check.take().unwrap_or_default());
        let new_calibrator = || Box::new(Calibrator::new(&self.knowledge.rules, self.settings.max_players));
        state.calibrator = learning.calibration.then(|| state.calibrator.take().unwrap_or_else(new_calibrator));
        self.share_weapons_with_bots();
    }

    /// How a class of player really moves. `None` unless calibration is on, and the rules have that class.
    pub fn calibration(&self, class: u8) -> Option<Calibration> {
        self.state.calibrator.as_ref()?.calibration(self.rules(), class)
    }

    /// A weapon as the bots now take it to be, if that is not as the rules gave it.
    pub fn learned_weapon(&self, id: WeaponId) -> Option<&WeaponRules> {
        self.rules().weapon(id).filter(|weapon| self.given_weapons[usize::from(id)] != Some(**weapon))
    }

    pub(crate) fn movement_fit(&self, handling: Handling) -> MovementFit {
        self.state.movement_check.as_deref().map(|check| check.fit(handling)).unwrap_or_default()
    }

    /// Before the bots think: sees what came of their last commands.
    pub(super) fn learn(&mut self, frame_ms: Millis) {
        let State { snapshot, commands, overlay, weapon_learner, movement_check, calibrator, .. } = &mut self.state;
        let scene = Scene { removed: overlay.removed_solids(), ..self.world.scene() };
        let rules = &self.knowledge.rules;
        if let Some(check) = movement_check {
            check.observe(&scene, rules, snapshot);
        }
        if let Some(calibrator) = calibrator {
            calibrator.observe(&scene, rules, snapshot.players.iter().copied());
        }
        if let Some(learner) = weapon_learner {
            let commands = commands.iter().map(|made| (made.player, &made.command));
            learner.observe(&scene, rules, (snapshot, frame_ms), commands);
            if learner.take_change() {
                self.share_weapons_with_bots();
            }
        }
    }

    /// After they have thought: picks the command whose outcome the next frame checks.
    pub(super) fn choose_step_to_check(&mut self) {
        let State { snapshot, commands, movement_check, .. } = &mut self.state;
        let at = |index: usize| Some((*snapshot.player_in_game(commands[index].player)?, commands[index].command));
        if let Some(check) = movement_check {
            check.choose(commands.len(), at);
        }
    }

    /// Brings the rules into line with the state, and gives the weapons as they were if that changed them.
    pub(super) fn share_weapons(&mut self) -> Option<Weapons> {
        let weapons = self.state.weapon_learner.as_ref().map_or(&*self.given_weapons, |learner| learner.weapons());
        if *weapons == self.knowledge.rules.weapons {
            return None;
        }
        let before = self.knowledge.rules.weapons;
        self.classes.iter_mut().for_each(|class| Arc::make_mut(&mut class.knowledge).rules.weapons = *weapons);
        self.knowledge = self.classes[0].knowledge.clone();
        Some(before)
    }

    fn share_weapons_with_bots(&mut self) {
        let Some(before) = self.share_weapons() else { return };
        for id in (0..MAX_WEAPONS).filter(|id| before[*id] != self.knowledge.rules.weapons[*id]) {
            self.state.bots.iter_mut().for_each(|(_, bot)| bot.reassess_weapon(&self.knowledge, id as WeaponId));
        }
    }
}
